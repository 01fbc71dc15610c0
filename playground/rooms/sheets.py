"""Following the spreadsheets that a game's cards were read from."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from playground.engine.cards import Card
from playground.engine.errors import PlaygroundError, listing
from playground.engine.game import Game, param_values
from playground.engine.params import same_value
from playground.pages.components import cards_among
from playground.parts import cells
from playground.rooms.sitting import Sitting
from playground.rooms.source import Source
from playground.rooms.versions import short
from playground.sheets.deck import Sheet, sheets_behind


class Followed:
    """A file, the `parameters` and `names` that hold just its cards, and any `news` of it."""

    def __init__(self, sheet: Sheet, parameters: list[str], names: list[Name]) -> None:
        self.sheet, self.parameters, self.names = sheet, parameters, names
        self.offered: Sheet | None = None
        self.news = ""
        self._seen: object = _stamp(sheet.path)
        self._read: object = None

    def look(self) -> bool:
        """Read the file once it has stayed as it is between two looks. Tell if there is news."""
        stamp, seen, before = _stamp(self.sheet.path), self._seen, self.news
        self._seen = stamp
        if stamp != seen or stamp == self._read:
            return False
        self._read, self.offered, self.news = stamp, None, ""
        try:
            found = self.sheet.again()
        except PlaygroundError as error:
            self.news = f"The cards stay as they were. {error}"
            return self.news != before
        if found and not same_value(tuple(found.cards), tuple(self.sheet.cards)):
            self.offered = found if self.parameters or self.names else None
            way = "" if self.offered else "The code builds on it, so run its cell again."
            changed = f"{found.name} has changed: {changes(self.sheet.cards, found.cards)}."
            self.news = " ".join(filter(None, [changed, *found.doubts, way]))
        return self.news != before

    def take(self, sitting: Sitting) -> None:
        """Play with the new cards. The rules as they just were become the baseline."""
        if (found := self.offered) is None:
            return
        rules = sitting.up_to_date(sitting.room.rules)
        rules.replace(**(decks := dict.fromkeys(self.parameters, found.cards)))  # It may refuse.
        for name in self.names:
            name.bind(found.cards)
        sitting.revise(decks)
        self.sheet, self.offered, self.news = found, None, ""


class Name(NamedTuple):
    """A global, in its module's scope; or an attribute of a class."""

    owner: Any
    name: str

    def bind(self, value: object) -> None:
        if isinstance(self.owner, type):
            setattr(self.owner, self.name, value)
        else:
            self.owner[self.name] = value


def followed_by(rules: Game) -> list[Followed]:
    game, values = type(rules), dict(param_values(rules))
    named = [(Name(scope, name), value) for scope, name, value in Source(game).bindings]
    named += [(Name(x, name), value) for x in game.__mro__ for name, value in vars(x).items()]
    held = [*values.values(), *(value for _, value in named)]
    found = []
    for sheet in sheets_behind(cards_among(held)):
        parameters = [name for name, value in values.items() if _is_just(value, sheet)]
        names = [name for name, value in named if _is_just(value, sheet)]
        parts = (cards_among(value) for value in held if not _is_just(value, sheet))
        is_built_on = any(sheet in sheets_behind(cards) for cards in parts)
        found.append(Followed(sheet, *(([], []) if is_built_on else (parameters, names))))
    return found


def changes(old: list[Card], new: list[Card]) -> str:
    """Say what differs between two decks."""
    before, after = (cells(tuple(deck), "") for deck in (old, new))
    had, has = ({str(card.name): None for card in deck} for deck in (old, new))
    said = [f"{name} is new" for name in has if name not in had]
    said += [f"{name} is gone" for name in had if name not in has]
    said += [
        f"{' '.join(key[1:].rsplit('.', 1))} {short(before[key])} → {short(value)}"
        for key, value in after.items()
        if before.get(key, value) != value
    ]
    return listing(said, 5) if said else "its columns or its order"


def _is_just(value: Any, sheet: Sheet) -> bool:
    return isinstance(value, list | tuple) and [*map(id, value)] == [*map(id, sheet.cards)]


def _stamp(path: str) -> object:
    try:
        return (found := os.stat(path)).st_mtime_ns, found.st_size
    except OSError:
        return "missing"
