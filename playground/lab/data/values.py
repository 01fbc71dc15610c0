"""Any ordinary value, taken apart into numbers and words. Workers import this: it stays light."""

import dataclasses
import enum
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from playground.engine.cards import Card, Zone
from playground.engine.game import Game, seat_name
from playground.engine.values import is_graph

Path = tuple[str, ...]
DEEPEST, LONGEST = 4, 12
SHEET = object()  # Stands at the path of a dict. A key that it lacks counts as 0.


def is_amount(value: object) -> bool:
    """Recognise any kind of number, a yes or no among them."""
    return hasattr(value, "__float__") and not isinstance(value, Collection)


def leaves(value: Any, rules: Game) -> Iterator[tuple[Path, Any]]:
    """Yield each number or word in a value, with the way to it. A heap of things is its size.

    >>> [leaf for leaf in leaves([{"gold": 2}, {7, 8}], Pig()) if leaf[1] is not SHEET]
    [(('P1', 'gold'), 2), (('P2', 'count'), 2)]
    """
    for path, thing in things_in(value, rules):
        if isinstance(thing, enum.Enum):
            yield path, thing.name
        elif thing is None or thing is SHEET or is_amount(thing):
            yield path, thing
        elif isinstance(thing, Collection) and not isinstance(thing, str | bytes):
            yield (*path, "count"), len(thing)
        else:
            yield path, str(thing)


def things_in(value: Any, rules: Game, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Take a value apart, as far as its parts have names."""
    if type(value) in (int, float, bool, str):
        yield path, value
    elif value is None or len(path) > DEEPEST or is_graph(value) or isinstance(value, Game):
        return
    elif isinstance(value, Collection) and hasattr(value, "tolist"):  # From NumPy or pandas.
        yield from things_in(getattr(value, "to_dict", value.tolist)(), rules, path)
    elif (named := _named_parts(value, rules)) is None:
        yield path, value
    else:
        if isinstance(value, Mapping):
            yield path, SHEET
        for name, part in named.items():
            inner = (*path, str(name))
            yield from [(inner, None)] if part is None else things_in(part, rules, inner)


def _named_parts(value: Any, rules: Game) -> Mapping[Any, Any] | None:
    seats = range(rules.players)
    if isinstance(value, Mapping):
        by_seat = len(value) == len(seats) and all(seat in value for seat in seats)
        return {seat_name(rules, seat): value[seat] for seat in seats} if by_seat else value
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Zone | Card | str | bytes | enum.Enum) or is_amount(value):
        return None
    if not isinstance(value, Sequence):
        fields = {} if callable(value) else getattr(value, "__dict__", {})
        return {name: part for name, part in fields.items() if not name.startswith("_")} or None
    if len(value) == len(seats):
        return {seat_name(rules, seat): item for seat, item in enumerate(value)}
    is_heap = any(isinstance(item, Card | str) for item in value) or not 0 < len(value) <= LONGEST
    return None if is_heap else dict(enumerate(value))
