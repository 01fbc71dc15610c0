"""Parameters: the numbers and switches that a designer can tweak."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, overload

from playground.engine import hooks
from playground.engine.cards import Card
from playground.engine.errors import ParameterError, Place, listing

T = TypeVar("T")


class Param(Generic[T]):
    """A tweakable rule. Its control, its validation and its place in a record come from here.

    With both a range and `choices`, a value may come from either. `check(value)` or
    `check(value, rules)` adds a condition: it refuses by returning False or a reason.
    `custom(value)` lets in values beyond `choices`, such as a board of one's own: it returns the
    value to keep, or raises `ValueError`.

    >>> Param(1, low=0, high=3, choices=["unlimited"]).expected()
    "a whole number from 0 to 3, or one of 'unlimited'"
    """

    def __init__(
        self,
        default: T,
        low: float | None = None,
        high: float | None = None,
        choices: Iterable[Any] | None = None,
        check: Callable[..., object] | None = None,
        doc: str = "",
        custom: Callable[[Any], Any] | None = None,
    ) -> None:
        caller = sys._getframe(1)
        self.place, self.module = Place.of(caller), caller.f_globals.get("__name__", "")
        self.default: T = freeze(default)
        self.low, self.high, self.check, self.doc, self.custom = low, high, check, doc, custom
        self.choices = tuple(map(freeze, () if choices is None else choices))
        self.ranged = low is not None or high is not None
        self.whole = not any(isinstance(number, float) for number in (default, low, high))

    if TYPE_CHECKING:

        @overload
        def __get__(self, game: None, owner: type) -> Self: ...
        @overload
        def __get__(self, game: object, owner: type) -> T: ...
        def __get__(self, game: object, owner: type) -> Any: ...

    def expected(self) -> str:
        """Say in words which values are allowed."""
        kinds = []
        if self.ranged or (is_number(self.default) and not self.choices):
            low = "" if self.low is None else f" from {self.low}"
            high = "" if self.high is None else f" {'to' if low else 'up to'} {self.high}"
            kinds.append(f"a {'whole ' * self.whole}number{low}{high}")
        if self.choices:
            kinds.append(f"one of {listing(map(repr, self.choices))}")
        like = "True or False" if isinstance(self.default, bool) else f"like {self.default!r}"
        return ", or ".join(kinds) or like

    def accept(self, name: str, value: Any) -> Any:
        """Return the value frozen, or refuse it."""
        try:
            value = freeze(value)
            for choice in self.choices:
                if value == choice and isinstance(value, bool) == isinstance(choice, bool):
                    return choice
            if self._fits(value):
                return value
            if self.custom:
                return freeze(self.custom(value))
        except ValueError as error:
            raise ParameterError(f"{name} cannot be {value!r:.80}: {error}") from error
        raise ParameterError(f"{name} cannot be {value!r:.80}: it must be {self.expected()}.")

    def _fits(self, value: Any) -> bool:
        if self.ranged and not is_number(value):
            return bool(self.check) and not self.choices and not isinstance(value, bool)
        if not self.ranged and (self.choices or self.custom):
            return False
        if not self.ranged and (self.check or self.default is None):
            return True
        if not self.ranged and not is_number(self.default):
            return isinstance(value, type(self.default))
        return (
            is_number(value)
            and (isinstance(value, int) or not self.whole)
            and (self.low is None or value >= self.low)
            and (self.high is None or value <= self.high)
        )

    def verify(self, name: str, value: Any, rules: object) -> None:
        """Apply `check`, once every parameter has its value."""
        if self.check is None:
            return
        try:
            verdict = self.check(value, rules) if needs_two(self.check) else self.check(value)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            verdict = str(error) or False
        if isinstance(verdict, str) or (verdict is not None and not verdict):
            reason = verdict or f"it fails its check. {self.doc}".strip()
            raise ParameterError(f"{name} cannot be {value!r:.80}: {reason}")


class FrozenDict(dict[Any, Any]):
    """A parameter's dict, which cannot be changed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ParameterError("A parameter cannot be changed. Work on a copy: dict(value).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def freeze(value: Any) -> Any:
    """Turn lists into tuples, and so on all the way down, so that a rule set cannot change.

    >>> freeze({"costs": [1, 2]})
    {'costs': (1, 2)}
    """
    if value is None or isinstance(value, bool | str | enum.Enum | Card | type):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        if math.isnan(value):
            raise ValueError("it is not a number.")
        return float(value)
    if hooks.graphs.is_graph(value):
        return hooks.graphs.freeze(value)
    if isinstance(value, Mapping):
        return FrozenDict({freeze(key): freeze(item) for key, item in value.items()})
    if isinstance(value, set | frozenset):
        return frozenset(map(freeze, value))
    if isinstance(value, list | tuple | range):
        return getattr(value, "_make", tuple)(map(freeze, value))
    if dataclasses.is_dataclass(value) and vars(type(value))["__dataclass_params__"].frozen:
        return value
    if hasattr(value, "tolist"):
        return freeze(value.tolist())
    if hasattr(value, "__fspath__"):
        return str(value)
    raise ParameterError(
        f"a parameter holds numbers, text, cards, graphs, and lists or dicts of them, "
        f"not a {type(value).__name__}."
    )


def needs_two(function: Callable[..., Any]) -> bool:
    """Tell whether a designer's function, which is given one argument, asks for a second."""
    try:
        arguments = inspect.signature(function).parameters.values()
    except ValueError:  # A built-in function may have no signature.
        return False
    return sum(a.default is a.empty and a.kind < a.VAR_POSITIONAL for a in arguments) > 1
