"""Parameters: the numbers and switches that a designer can tweak."""

from __future__ import annotations

import dataclasses
import enum
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from playground.engine.cards import Card
from playground.engine.errors import ParameterError, listing
from playground.engine.places import Place, is_designers
from playground.engine.values import FrozenDict, is_graph, is_number, needs_two

T = TypeVar("T")


class BaseParam(Generic[T]):
    """All of `pg.Param`, but for holding a graph and having parts."""

    def __init__(
        self,
        default: T,
        low: float | None = None,
        high: float | None = None,
        choices: Iterable[Any] | None = None,
        check: Callable[..., object] | None = None,
        doc: str = "",
        custom: Callable[[Any], Any] | None = None,
        assumed: bool | Iterable[Any] = False,
    ) -> None:
        caller = sys._getframe(1)
        self.place = Place.of(caller) if is_designers(caller.f_globals) else None
        self.default: T = self.freeze(default)
        self.low, self.high, self.check, self.custom = low, high, check, custom
        self.choices = tuple(map(self.freeze, () if choices is None else choices))
        self.assumed, self.doc = assumed, f"{doc} (assumed)".lstrip() if assumed else doc
        self.ranged = low is not None or high is not None
        self.whole = not any(isinstance(number, float) for number in (default, low, high))

    if TYPE_CHECKING:

        @overload
        def __get__(self, game: None, owner: type) -> Self: ...
        @overload
        def __get__(self, game: object, owner: type) -> T: ...
        def __get__(self, game: object, owner: type) -> Any: ...

    def freeze(self, value: Any) -> Any:
        """Return a value in a form that cannot change."""
        return freeze(value)

    def with_part(self, name: str, value: Any, path: str, part: Any) -> Any:
        """Return a value with the part changed that a dotted name reaches."""
        raise NotImplementedError

    def changes(self, name: str, value: Any) -> dict[str, Any]:
        """Return the arguments that turn the default into a value."""
        raise NotImplementedError

    def expected(self) -> str:
        """Say in words which values are allowed."""
        kinds = []
        if self.ranged or (is_number(self.default) and not self.choices):
            low = "" if self.low is None else f" from {self.low}"
            high = "" if self.high is None else f" {'to' if low else 'up to'} {self.high}"
            kinds.append(f"a {'whole number' if self.whole else 'number'}{low}{high}")
        if self.choices:
            kinds.append(f"one of {listing(map(repr, self.choices))}")
        like = "True or False" if isinstance(self.default, bool) else f"like {self.default!r}"
        return ", or ".join(kinds) or like

    def accept(self, name: str, value: Any) -> Any:
        """Return the value frozen, or refuse it."""
        try:
            value = self.freeze(value)
            for choice in self.choices:
                if (type(value) is bool) == (type(choice) is bool) and same_value(value, choice):
                    return choice
            if self._fits(value):
                return value
            if self.custom:
                return self.freeze(self.custom(value))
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


def freeze(value: Any, graph: Callable[[Any], Any] | None = None) -> Any:
    """Turn lists into tuples, and so on all the way down. `graph` does the same for a graph.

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
    if graph and is_graph(value):
        return graph(value)
    if isinstance(value, Mapping):
        return FrozenDict({freeze(key, graph): freeze(item, graph) for key, item in value.items()})
    if isinstance(value, set | frozenset):
        return frozenset(freeze(item, graph) for item in value)
    if isinstance(value, list | tuple | range):
        return getattr(value, "_make", tuple)(freeze(item, graph) for item in value)
    if dataclasses.is_dataclass(value) and vars(type(value))["__dataclass_params__"].frozen:
        return value
    if hasattr(value, "tolist"):
        return freeze(value.tolist(), graph)
    if hasattr(value, "__fspath__"):
        return str(value)
    raise ParameterError(
        f"a parameter holds numbers, text, cards, graphs, and lists or dicts of them, "
        f"not a {type(value).__name__}."
    )


def same_value(a: Any, b: Any) -> bool:
    """Compare the values of a parameter. There, a card is its face, and a graph its content."""
    return bool(a == b or _content(a) == _content(b))


def _content(value: Any) -> Any:
    if isinstance(value, Card):
        return Card, _content(vars(value))
    if is_graph(value):
        return [*value.nodes(data=True)], value.adj, value.graph, value.is_directed()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return type(value), [_content(getattr(value, f.name)) for f in dataclasses.fields(value)]
    if isinstance(value, dict):
        return {_key(key): _content(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(repr, map(_content, value)))
    return [*map(_content, value)] if isinstance(value, tuple | list) else value


def _key(key: Any) -> Any:
    return repr(vars(key)) if isinstance(key, Card) else key
