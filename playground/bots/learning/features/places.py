"""How far apart two places are: on the game's map if it has one, or else on a grid."""

import functools
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from playground.bots.learning.features.tokens import Features, token
from playground.engine.game import Game
from playground.engine.values import is_graph

SQUARE = re.compile(r"([a-zA-Z])(\d\d?)")
MAPS_KEPT = 64
LONGEST_ROW = 5


class Atlas:
    """Who touches whom on a map, and the distances that were asked for so far."""

    def __init__(self, touching: Mapping[Any, Any]) -> None:
        self.touching = {token(place): [*map(token, touching[place])] for place in touching}
        self._distances: dict[Hashable, dict[Hashable, int]] = {}

    def distances(self, start: Hashable) -> dict[Hashable, int]:
        if start not in self._distances:
            found, queue = {start: 0}, [start]
            for place in queue:
                for other in self.touching.get(place, ()):
                    if other not in found:
                        found[other] = found[place] + 1
                        queue.append(other)
            self._distances[start] = found
        return self._distances[start]


_atlases: dict[int, tuple[Any, Atlas | None]] = {}  # Holding the value keeps its id its own.


def atlas_in(value: Any) -> Atlas | None:
    """Find the map that a value is, or that it holds as a field. The value must not change."""
    if (known := _atlases.get(id(value))) is None:
        fields = [field for name, field in getattr(value, "__dict__", {}).items() if name[0] != "_"]
        maps = [value] if is_graph(value) else [*filter(is_map, [value, *fields])]
        maps.sort(key=is_graph)  # A plain table is likelier to have the names that the rules use.
        if len(_atlases) >= MAPS_KEPT:
            _atlases.clear()
        known = _atlases[id(value)] = value, Atlas(maps[0]) if maps else None
    return known[1]


def is_map(value: Any) -> bool:
    """Recognise a graph, or a dict that lists each of its keys' neighbours."""
    if not isinstance(value, Mapping) or len(value) < 4:
        return is_graph(value)
    lists = all(isinstance(near, list | tuple | set | frozenset) for near in value.values())
    places = {token(place) for near in value.values() for place in near} if lists else set()
    return 2 * len(places) > len(value) and places <= set(map(token, value))


@functools.lru_cache(32)
def printed_atlas(game: type[Game]) -> Atlas | None:
    """Find a map among the constants that a game's methods use. Like the rules, it is public."""
    return next((atlas_in(value) for value in _constants(game) if is_map(value)), None)


def _constants(game: type[Game]) -> Iterator[Any]:
    for owner in game.__mro__[: game.__mro__.index(Game)]:
        for _, member in sorted(vars(owner).items()):
            yield member
            function = getattr(member, "__wrapped__", member)
            codes = [function.__code__] if hasattr(function, "__code__") else []
            for code in codes:
                codes += [inner for inner in code.co_consts if hasattr(inner, "co_names")]
                yield from map(function.__globals__.get, code.co_names)


@functools.lru_cache(4096)
def coordinates(place: Hashable) -> tuple[int, int] | None:
    """Read a pair of whole numbers, or the name of a square.

    >>> coordinates((2, 0)), coordinates("c1"), coordinates("Paris")
    ((2, 0), (2, 1), None)
    """
    if isinstance(place, tuple) and [*map(type, place)] == [int, int]:
        return place[0], place[1]
    if isinstance(place, str) and (square := SQUARE.fullmatch(place)):
        return ord(square[1].lower()) - ord("a"), int(square[2])
    return None


@functools.lru_cache(1 << 12)
def rows_in(path: str, places: tuple[Hashable, ...]) -> Features:
    """Count the unbroken rows that some squares make, straight or slanting, by their length.

    >>> rows_in("mine", ("a1", "b2", "c3", "c4"))
    {'mine rows of 2': 1, 'mine rows of 3': 1}
    """
    squares = {square for square in map(coordinates, places) if square}
    lengths: Counter[int] = Counter()
    for x, y in squares:
        for across, up in (1, 0), (0, 1), (1, 1), (1, -1):
            if (x + across, y + up) in squares and (x - across, y - up) not in squares:
                length = 2
                while length < LONGEST_ROW and (x + length * across, y + length * up) in squares:
                    length += 1
                lengths[length] += 1
    return {f"{path} rows of {length}": lengths[length] for length in sorted(lengths)}


class GridDistances(dict[Hashable, int | None]):
    """The steps along rows and columns from one square, worked out as they are asked for."""

    def __init__(self, start: tuple[int, int]) -> None:
        self.start = start

    def __missing__(self, place: Hashable) -> int | None:
        end, start = coordinates(place), self.start
        steps = self[place] = end and abs(end[0] - start[0]) + abs(end[1] - start[1])
        return steps


grid_distances = functools.lru_cache(512)(GridDistances)
