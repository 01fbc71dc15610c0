"""Guessing how a designer has laid out the state: its names, its grids and its maps."""

import functools
from collections.abc import Hashable, Mapping
from typing import Any

from playground.bots.learning.features.places import Atlas, atlas_in, is_map, printed_atlas
from playground.bots.learning.features.tokens import number
from playground.engine.game import RESERVED, Game, param_values, parameters
from playground.engine.values import ATOMS


@functools.lru_cache(1 << 14)
def labels_of(value: Hashable, seat: int, seats: int) -> tuple[str, ...]:
    """Say what sort of thing a short value is. A number may be a seat, counted from `seat`."""
    if isinstance(value, int | float):
        size = list(number("", value))[-1]
        may_be_a_seat = type(value) is int and 0 <= value < seats > 1
        return (size, f"@{(int(value) - seat) % seats}") if may_be_a_seat else (size,)
    if isinstance(value, tuple) and all(type(x) is int and 0 <= x < seats for x in value):
        return ("@" + "".join(sorted(str((x - seat) % seats) for x in value)),)
    return () if value is None else (f"={value}"[:40],)


def is_grid(items: list[Any]) -> bool:
    """Recognise rows of one length, or stacks of numbers that grow side by side."""
    if len(items) < 3 or any(type(row) is not list for row in items):
        return False
    if len(items) > 3 and all(type(cell) is int for row in items for cell in row):
        return True
    return all(len(row) == len(items[0]) > 2 for row in items)


def lists_places(entries: Mapping[Any, Any]) -> bool:
    """Recognise a map that the rules keep in the state, which lists no number as a place."""
    return all(type(key) is not int for key in entries) and is_map(entries)


@functools.lru_cache(256)
def state_names(game: type[Game], names: tuple[str, ...]) -> list[str]:
    """Pick the state's names: no method, parameter or constant, though a plain default may be."""
    members = {name: x for owner in game.__mro__[::-1] for name, x in vars(owner).items()}
    defaults = {k for k, x in members.items() if x is None or isinstance(x, int | float | str)}
    defaults = {name for name in defaults if not name.isupper()}
    found = ({*names} - members.keys() | defaults) - parameters(game).keys() - RESERVED
    return sorted(name for name in found | {"turns"} if not name.startswith("__"))


def given_atlas(source: Game) -> Atlas | None:
    """Find a map among the parameters, or else the constants."""
    game: type = source.__class__
    values = (x for x in param_values(source).values() if type(x) not in ATOMS)
    return next(filter(None, map(atlas_in, values)), None) or printed_atlas(game)
