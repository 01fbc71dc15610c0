"""Comparing states, whatever a designer keeps in them."""

import enum
import numbers
import types
from typing import Any

from playground.engine.cards import Card, Zone
from playground.engine.game import Game, state_values
from playground.engine.play.copying import SeatCopier, is_shared, parts_of
from playground.engine.values import ATOMS, is_graph


def digest(value: Any, faces: bool = True, above: tuple[int, ...] = ()) -> Any:
    """Reduce a state to plain values, which are equal when two states read the same."""
    kind = type(value)
    if kind in ATOMS:
        return value if value == value else "nan"
    if id(value) in above:
        return above.index(id(value))
    rest = faces, (*above, id(value))
    if kind is list or kind is tuple or isinstance(value, Zone):
        return [item if type(item) in (int, str) else digest(item, *rest) for item in value]
    if kind is set or kind is frozenset:
        return sorted(repr(digest(item, *rest)) for item in value)
    if kind is dict:  # Its order is left out: it may come from a set's.
        return {repr(digest(key, *rest)): digest(item, *rest) for key, item in value.items()}
    if isinstance(value, Card):
        return (value._seen, digest(list(vars(value).values()), *rest)) if faces else "a card"
    if isinstance(value, Game):
        return digest(state_values(value), *rest)
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, numbers.Number) or getattr(value, "shape", None) == ():
        return repr(value)  # Such as a Decimal, or one of NumPy's scalars.
    if kind in (types.FunctionType, types.MethodType) or is_shared(value):
        return getattr(value, "__qualname__", kind.__qualname__)
    if is_graph(value):  # Its own fields include caches, which reading fills.
        return digest([dict(value.nodes(data=True)), list(value.edges(data=True))], *rest)
    if hasattr(value, "__array_interface__") and hasattr(value, "tolist"):
        return digest(value.tolist(), *rest)  # However it lies in memory.
    return digest(parts_of(value)[1:], *rest)


def sight(seat: int, *values: Any) -> Any:
    """Reduce values to what a seat sees of them."""
    return digest(SeatCopier(seat)(values))
