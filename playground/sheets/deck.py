"""A deck that was loaded: it shows what was read, and its file can be read again."""

from __future__ import annotations

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from playground.engine.cards import Card
from playground.engine.errors import SheetError
from playground.engine.values import is_number
from playground.files import read_bytes
from playground.markup import html
from playground.sheets.reading import Reading

MOST_ROWS, MOST_NOTES, MOST_BARS, MOST_KEPT = 60, 12, 20, 32
COSTS = "cost", "price", "mana", "coût", "cout", "prix"


class Deck(list[Card]):
    """A plain list in all but its display."""

    __slots__ = ()
    __saved_as__ = list

    def _repr_html_(self) -> str:
        if not self or not all(isinstance(card, Card) for card in self):
            return str(html("common.preformatted", repr(self)))
        kinds, sheet = kinds_of(self), next((x for x in _sheets if x.cards is self), None)
        keys = dict.fromkeys(key for face, _ in kinds for key in face)
        columns = {key: [face.get(key) for face, _ in kinds] for key in keys}
        if not any(columns["back"]):
            del columns["back"]
        types = {key: type_of(values) for key, values in columns.items()}
        told = (sheet.name, sheet.doubts, sheet.notes) if sheet else ("", (), ())
        limits = MOST_ROWS, MOST_NOTES
        return str(
            html("sheets.deck", len(self), kinds, types, _curve(self, types), *told, *limits)
        )


def kinds_of(cards: Iterable[Card]) -> list[tuple[dict[str, Any], int]]:
    """Give each run of equal cards as a face and a count."""
    return [(face, len(list(run))) for face, run in groupby(map(vars, cards))]


def type_of(values: list[Any]) -> str:
    names = {bool: "yes or no", int: "number", float: "number", tuple: "list"}
    kinds = Counter(names.get(type(value), "text") for value in values if value is not None)
    blanks = f", {count} blank" if (count := values.count(None)) else ""
    return " or ".join(kind for kind, _ in kinds.most_common()) + blanks if kinds else "blank"


def _curve(cards: Sequence[Card], types: dict[str, str]) -> tuple[str, dict[Any, int]] | None:
    """Count the cards at each cost."""
    key = next((x for x in types if set(x.split("_")) & set(COSTS) and "number" in types[x]), None)
    if key is None:
        return None
    counts = Counter[Any](cost for card in cards if is_number(cost := vars(card).get(key)))
    low, high = min(counts), max(counts)
    steps = (
        range(low, high) if all(type(x) is int for x in counts) and high - low < MOST_BARS else ()
    )
    costs = sorted({*counts, *steps})
    return (key, {cost: counts[cost] for cost in costs}) if len(costs) <= 2 * MOST_BARS else None


class Sheet(NamedTuple):
    """A file as it was last read, and how to read it again."""

    cards: Deck
    path: str
    digest: int
    options: tuple[str | None, str | None]
    read: Callable[[Reading], Deck]
    doubts: list[str]
    notes: list[str]

    @property
    def name(self) -> str:
        return os.path.basename(self.path)

    def again(self) -> Sheet | None:
        """Read it again, if it has changed."""
        if hash(content := read_bytes(self.path, SheetError)) == self.digest:
            return None
        remember(Reading(self.path, content, *self.options), self.read)
        return _sheets[-1]


_sheets: deque[Sheet] = deque(maxlen=MOST_KEPT)


def remember(reading: Reading, read: Callable[[Reading], Deck]) -> Deck:
    deck, path = read(reading), os.path.abspath(os.path.expanduser(reading.path))
    how = hash(reading.content), (reading.sheet, reading.encoding), read
    _sheets.append(Sheet(deck, path, *how, reading.doubts, reading.notes))
    return deck


def sheets_behind(cards: Iterable[Card]) -> list[Sheet]:
    """Find the files that some cards were lately read from."""
    known = {*map(id, cards)}
    return [sheet for sheet in _sheets if not known.isdisjoint(map(id, sheet.cards))]
