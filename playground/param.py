"""`pg.Param`: the engine's parameter, which may also hold a board, and has parts."""

from typing import Any, TypeVar

from playground import parts
from playground.boards import values as graphs
from playground.engine.params import BaseParam, freeze
from playground.engine.values import is_number

T = TypeVar("T")


class Param(BaseParam[T]):
    """A tweakable rule. Its control, its validation and its place in a record come from here.

    With both a range and `choices`, a value may come from either. `check(value)` or
    `check(value, rules)` adds a condition: it refuses by returning False or a reason.
    `custom(value)` lets in values beyond `choices`, such as a board of one's own: it returns the
    value to keep, or raises `ValueError`. A rule that is `assumed` is a guess, whose other
    readings `pg.audit` tries: those listed, or if it is True, those that suggest themselves.

    >>> Param(1, low=0, high=3, choices=["unlimited"]).expected()
    "a whole number from 0 to 3, or one of 'unlimited'"
    """

    @property
    def readings(self) -> list[Any]:
        """With no list, they are its choices, or its number less and more by about a third."""
        if not isinstance(self.assumed, bool):
            return [self.default, *map(self.freeze, self.assumed)]
        usual: Any = self.default
        others = [not usual] if isinstance(usual, bool) else [*self.choices]
        if is_number(usual) and not others:
            step = max(1, round(abs(usual) / 3)) if self.whole else abs(usual) / 3
            low, high = (
                usual + n * step if x is None else x for n, x in ((-1, self.low), (1, self.high))
            )
            others = [round(max(low, usual - step), 4), round(min(high, usual + step), 4)]
        return [usual, *(x for x in others if x != usual)] if self.assumed else []

    def freeze(self, value: Any) -> Any:
        return freeze(value, graphs.freeze)

    def with_part(self, name: str, value: Any, path: str, part: Any) -> Any:
        return self.accept(name, parts.with_part(value, path, part, name))

    def changes(self, name: str, value: Any) -> dict[str, Any]:
        return parts.differences(name, self.default, value)
