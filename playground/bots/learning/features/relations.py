"""Where else a value appears in a view: what is on that cell, or how many cards have that rank.

This lets a bot learn of "a card like those in my hand" once, rather than once for each card.
"""

import functools
from collections import Counter
from collections.abc import Hashable, Mapping

from playground.bots.learning.features.places import Atlas, coordinates, grid_distances
from playground.bots.learning.features.tokens import Features, number

FAR = 9  # Steps, beyond which all distances are alike.


class Relations:
    """The tables of one view, each of which gives an amount for some values."""

    def __init__(self) -> None:
        self.atlas: Atlas | None = None
        self.tables: list[tuple[str, Mapping[Hashable, float]]] = []
        self.piles: list[tuple[str, dict[str, Counter[Hashable]]]] = []
        self.numbers: list[tuple[str, int]] = []
        self._boards: list[tuple[str, Mapping[Hashable, float]]] | None = None

    def add(self, path: str, amounts: Mapping[Hashable, float]) -> None:
        if amounts:
            self.tables.append((path, amounts))

    def note_number(self, path: str, value: int) -> None:
        self.numbers.append((path, value))

    def describe(self, path: str, value: Hashable, found: Features, field: str = "") -> None:
        """Add what the view says of a value. A card's `field` is looked for in that field alone."""
        if type(value) is not tuple:
            for where, counts in self.piles:
                for name in (field,) if field else counts:
                    if name in counts and value in counts[name]:
                        found.update(_copies(path, where, name, counts[name][value]))
        for where, amounts in self.tables:
            if (amount := amounts.get(value)) and where != path:
                found[f"{path} in {where}"] = amount
        if field in ("", "name"):
            self._describe_surroundings(path, value, found)

    def _describe_surroundings(self, path: str, place: Hashable, found: Features) -> None:
        if not (boards := self._tables_of_places()):
            return
        if self.atlas and place in self.atlas.touching:
            steps_to = self.atlas.distances(place).get
            found[f"{path} ways"] = len(self.atlas.touching[place])
        elif square := coordinates(place):
            steps_to = grid_distances(square).__getitem__  # type: ignore[assignment]
        else:
            return
        for where, amounts in boards:
            steps = [n for n in map(steps_to, amounts) if n is not None]
            if steps and where != path:
                found[f"{path} near {where}"] = max(0, FAR - min(steps)) / FAR
                if beside := steps.count(1):
                    found[f"{path} beside {where}"] = beside

    def _tables_of_places(self) -> list[tuple[str, Mapping[Hashable, float]]]:
        if self._boards is None:
            named = [(path, counts["name"]) for path, counts in self.piles if "name" in counts]
            places = self.atlas.touching if self.atlas else {}
            self._boards = [
                (path, amounts)
                for path, amounts in [*self.tables, *named]
                if (key := next(iter(amounts), None)) in places or coordinates(key)
            ]
        return self._boards


@functools.lru_cache(1 << 14)
def _copies(path: str, pile: str, field: str, count: int) -> Features:
    return number(f"{path} in {pile}.{field}", count)
