"""A state, sorted into what each seat has and what lies in the middle."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playground.drawing.shapes import UNTAGGED
from playground.engine.cards import Card, Zone
from playground.engine.game import VIEW_NAMES, param_values
from playground.engine.play.view import View, game_of
from playground.engine.values import ATOMS, is_graph
from playground.kit.choices import Move
from playground.pages.components import cards_by_name
from playground.words import counted, spoken

MOST_CARDS, MOST_ENTRIES, MOST_CELLS, MOST_LETTERS = 16, 30, 25, 60
PILE = re.compile("deck|discard|pile|trash|bag|stock|pioche|d[eé]fausse", re.IGNORECASE)


class Chip(NamedTuple):
    """A value in a few words. With no `text`, it is the heading of the chips that follow."""

    label: str
    text: str
    tip: str = ""
    option: Any = UNTAGGED
    is_entry: bool = False  # Of a dict.


class Cards(NamedTuple):
    """A row of cards. In a supply, each has a count, and may stand for an option."""

    label: str
    cards: list[Card]
    counts: Sequence[Any] = ()
    options: Sequence[Any] = ()


class Grid(NamedTuple):
    label: str
    rows: list[list[Any]]
    corner: tuple[int, int] = (0, 0)  # The row and column of the first cell.


Item = Chip | Cards | Grid


def attributes(view: View) -> dict[str, Any]:
    skipped = {*param_values(view), *VIEW_NAMES, "next_player", "turns"}
    return {k: v for k, v in vars(view).items() if k not in skipped and not k.startswith("_")}


def by_seat(view: View, value: Any) -> list[Any] | None:
    """Give each seat's part of a value, if it has one for each."""
    seats = range(view.players)
    if isinstance(value, Mapping):
        is_theirs = len(value) == len(seats) and all(seat in value for seat in seats)
        return [value[seat] for seat in seats] if is_theirs else None
    return list(value) if type(value) is list and len(value) == len(seats) else None


class Contents:
    def __init__(self, view: View, values: Mapping[str, Any]) -> None:
        self._view, self._known = view, cards_by_name(view, game_of(view))
        self.seats: list[list[Item]] = [[] for _ in range(view.players)]
        self.middle: list[Item] = []
        for name, value in values.items():
            if (parts := by_seat(view, value)) is None:
                self.middle += self._items(spoken(name), value)
            for items, part in zip(self.seats, parts or (), strict=False):
                label = spoken(name.removesuffix("s") if isinstance(part, Zone) else name)
                for item in self._items("" if _fields(part) else label, part):
                    items.append(item._replace(option=UNTAGGED) if isinstance(item, Chip) else item)

    def _items(self, label: str, value: Any, depth: int = 0) -> Iterator[Item]:
        value = value.tolist() if hasattr(type(value), "tolist") else value
        if isinstance(value, Card):
            yield Cards(label, [value])
        elif isinstance(value, Zone) or (type(value) is list and _are_cards(value)):
            yield _zone(label, value)
        elif _is_grid(value):
            yield Grid(label, value)
        elif grid := _placed(label, value):
            yield grid
        elif is_graph(value):
            yield Chip(label, counted(len(value), "place"))
        elif isinstance(value, Mapping) and value and depth < 3:
            yield from self._entries(label, value, depth)
        elif (parts := _fields(value) or _numbered(value)) and depth < 3:
            for key, part in list(parts.items())[:MOST_ENTRIES]:
                yield from self._items(f"{label} {spoken(str(key))}".strip(), part, depth + 1)
        elif not callable(value):
            yield _chip(label, value)

    def _entries(self, label: str, entries: Mapping[Any, Any], depth: int) -> Iterator[Item]:
        keys = list(entries)[:MOST_ENTRIES]
        supply = [stack for key in keys if (stack := self._stack(key, entries[key]))]
        if len(supply) == len(keys):
            cards, counts = zip(*supply, strict=True)
            yield Cards(label, list(cards), counts, [option_about(self._view, key) for key in keys])
        elif all(_is_brief(entries[key]) for key in keys):
            yield Chip(label, "", is_entry=True)
            for key in keys:
                chip = _chip(text_of(key), entries[key])
                yield chip._replace(option=option_about(self._view, key), is_entry=True)
        else:
            for key in keys:
                yield from self._items(f"{label}: {text_of(key)}", entries[key], depth + 1)
        if len(entries) > len(keys):
            yield Chip("and", f"{len(entries) - len(keys)} more", is_entry=True)

    def _stack(self, key: Any, value: Any) -> tuple[Card, Any] | None:
        """Read a dict's entry as a pile of one kind of card, with its size."""
        card = key if isinstance(key, Card) else self._known.get(str(key))
        if isinstance(value, Zone) and all(x.name == key for x in value):
            card, value = value[-1] if value else card, len(value)
        return (card, value) if card and type(value) is int else None


def option_about(view: View, thing: Any) -> Any:
    """Find the one option that is a thing, or is about it."""
    found = [option for option in view.options if str(thing) in _mentioned(option)]
    return found[0] if len(found) == 1 else UNTAGGED


def _mentioned(option: Any) -> list[str]:
    if isinstance(option, Card):  # It is tagged where it lies.
        return []
    parts = vars(option).values() if isinstance(option, Move) else ()
    return [str(option), *map(str, option if isinstance(option, tuple) else parts)]


def _zone(label: str, cards: list[Card]) -> Item:
    seen = Counter(str(card) for card in cards if card.name is not None)
    if seen and len(cards) <= MOST_CARDS and not PILE.search(label):
        return Cards(label, cards)
    listed = [f"{name} × {count}" if count > 1 else name for name, count in sorted(seen.items())]
    if seen and cards[-1].name is not None:
        listed.insert(0, f"On top: {cards[-1]}")
    return Chip(label, counted(len(cards), "card"), "\n".join(listed[:MOST_ENTRIES]))


def _chip(label: str, value: Any) -> Chip:
    text = text_of(value)
    if len(text) <= MOST_LETTERS:
        return Chip(label, text)
    return Chip(label, f"{text[: MOST_LETTERS - 1]}…", f"{text:.600}")


def text_of(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {text_of(item)}" for key, item in value.items()) or "none"
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list):
        return ", ".join(map(text_of, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.4g}"
    words = "–" if value is None else str(value) or "–"
    return type(value).__name__ if " at 0x" in words else words


def _fields(value: Any) -> dict[str, Any]:
    """Give the fields of an object that has no words of its own."""
    has_words = any("__str__" in vars(owner) for owner in type(value).__mro__[:-1])
    if has_words or callable(value) or isinstance(value, Card | Move | Mapping | list):
        return {}
    return {k: v for k, v in getattr(value, "__dict__", {}).items() if not k.startswith("_")}


def _numbered(value: Any) -> dict[int, Any]:
    is_deep = type(value) in (list, tuple) and not all(map(_is_brief, value))
    return dict(enumerate(value, 1)) if is_deep else {}


def _is_brief(value: Any) -> bool:
    if isinstance(value, list | tuple | set | frozenset) and not isinstance(value, Zone):
        return all(map(_is_brief, value))
    return not isinstance(value, Card | Zone | Mapping) and not _fields(value)


def _are_cards(value: list[Any]) -> bool:
    return bool(value) and all(isinstance(card, Card) for card in value)


def _placed(label: str, value: Any) -> Grid | None:
    """Read a dict by (row, column) as a grid, with a margin for what may be laid next."""
    keys = value if isinstance(value, Mapping) else ()
    if not keys or any(type(key) is not tuple or [*map(type, key)] != [int, int] for key in keys):
        return None
    rows, columns = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*keys, strict=True))
    if max(len(rows), len(columns)) > MOST_CELLS:
        return None
    cells = [[value.get((row, column)) for column in columns] for row in rows]
    return Grid(label, cells, (rows[0], columns[0]))


def _is_grid(value: Any) -> bool:
    return (
        type(value) is list
        and 1 < len(value) <= MOST_CELLS
        and all(type(row) is list and len(row) == len(value[0]) for row in value)
        and 1 < len(value[0]) <= MOST_CELLS
        and all(type(cell) in ATOMS or isinstance(cell, Card) for row in value for cell in row)
    )
