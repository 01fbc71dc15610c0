"""Following what is read from hidden cards, to see whether it reaches those who must not know."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any, Self

from playground.checking.source import Mistake, Source, peek, targets
from playground.engine.cards import Card, seen_by
from playground.engine.places import Place
from playground.engine.play.copying import inventory


class Name(str):
    """A card's name, which notes each time that it is written into other text."""

    card: Card
    uses: list[Name]

    def _used(self) -> str:
        self.uses.append(self)
        return str.__str__(self)

    def __str__(self) -> str:
        return self._used()

    def __format__(self, spec: str) -> str:
        return format(self._used(), spec)

    def __add__(self, other: str) -> str:
        return self._used() + other

    def __radd__(self, other: str) -> str:
        return other + self._used()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Secrets:
    def __init__(self, players: int) -> None:
        self.everyone = (1 << players) - 1
        self.ever_seen: dict[Card, int] = {}
        self.uses: list[Name] = []  # Since the last call to the engine.
        self.read: dict[tuple[FrameType, str], tuple[list[Card], Place]] = {}  # By local variable.

    def look(self, cards: Iterable[Card]) -> None:
        """Take note of new cards, and of who has seen which."""
        for card in cards:
            if card not in self.ever_seen and type(card.name) is str:
                card.name = Name(card.name)
                card.name.card, card.name.uses = card, self.uses
            self.ever_seen[card] = self.ever_seen.get(card, 0) | seen_by(card)

    def given_away(self, value: Any, readers: int) -> Card | None:
        """Find a card that some reader has never seen, but whose name is in a text or a list."""
        for text in _texts(value):
            for name in [text] if isinstance(text, Name) else [n for n in self.uses if n in text]:
                if readers & ~(self.ever_seen.get(name.card, -1) | seen_by(name.card)):
                    return name.card
        return None

    def assigning(self, assignment: Any, frame: FrameType) -> None:
        """Remember which cards' faces a statement is about to put into local variables."""
        nodes = list(ast.walk(assignment.value)) if assignment.value else []
        cards: list[Card] = []
        for node in nodes if (names := targets(assignment)) else ():
            if isinstance(node, ast.Attribute) and node.attr != "back":
                loops = (n for n in nodes if isinstance(n, ast.comprehension))
                over = [n.iter for n in loops if ast.unparse(n.target) == ast.unparse(node.value)]
                found = peek(over[0] if over else node.value, frame)
                held = found if isinstance(found, list) else [found]
                cards += [c for c in held if isinstance(c, Card) and node.attr in vars(c)]
        for name in names:
            self.read[frame, name] = cards, Place.of(frame)

    def kept_across(self, seat: int, frame: FrameType, source: Source) -> Iterator[Mistake]:
        """Find variables that hold what a seat about to choose has not seen, and are used later."""
        for (owner, name), (cards, place) in self.read.items():
            hidden = owner is frame and any(not seen_by(card) >> seat & 1 for card in cards)
            if (
                hidden
                and not inventory(frame.f_locals.get(name)).held
                and source.is_read_after(name, frame)
            ):
                text = (
                    f"`{name}` is read from a hidden card before a choice, so bots that "
                    "imagine other deals would still get the true value. Keep the card in a "
                    "variable, and read it after the choice."
                )
                yield Mistake(text, place)


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif type(value) in (list, tuple, set, dict) and depth < 4:
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(item, depth + 1)
