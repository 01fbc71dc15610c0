"""What a game uses, told from watching a few random games: its cards, its dice, its state."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from playground.bots.seating import random_bot
from playground.drawing.suits import playing_card
from playground.engine.cards import Card, Zone
from playground.engine.game import Game, param_values, state_values
from playground.engine.play.copying import Copier, cards_in
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.lab.running.batches import Trial
from playground.pages.components import cards_among, constants
from playground.rooms.source import digest

SETUPS, GAMES, MOVES, MOST_STATES = 120, 30, 6000, 400
MOST_DICE, MOST_SIDES = 12, 100  # A larger die only seeds something.


class Face(NamedTuple):
    """A card as it was made. Its `mark` changes with anything that is printed on it."""

    name: str
    back: str
    fields: str  # As JSON.

    @classmethod
    def of(cls, card: Card) -> Face:
        fields = {k: v for k, v in vars(card).items() if k not in ("name", "back") and k[0] != "_"}
        return cls(str(card.name), str(card.back or ""), json.dumps(fields, default=_in_words))

    @property
    def mark(self) -> str:
        return digest(repr(self))[:5]


def _in_words(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if callable(value):  # An effect: its docstring says what it does.
        return (value.__doc__ or "").strip() or getattr(value, "__name__", "").strip("<>")
    return getattr(value, "name", None) or str(value)


class Inventory(Observer):
    """`cards` has the most of each that were in the game at once, and `dice` likewise by sides."""

    def __init__(self, rules: Game) -> None:
        self.rules, self._seen = rules, Counter[Face]()
        self.dice, self.lots = Counter[int](), 0
        self.has_tasks = self.has_secret_choices = False
        self.states: list[list[dict[str, Any]]] = []  # For each game, after some of its turns.
        self.sources: dict[str, None] = {}  # Of points.
        self._faces: dict[int, tuple[Card, Face]] = {}
        self._thrown, self._is_whole = Counter[int](), True
        trial, moves = Trial(rules, [random_bot] * rules.players), 0
        for seed in range(SETUPS):
            self._is_whole = seed < GAMES and moves < MOVES
            if not self._is_whole and not self._seen:
                break
            self._faces, self._thrown = {}, Counter()
            self.states += [[]] if self._is_whole else []
            run = trial.run(seed, [self])
            moves += run.moves + run.state.turns

    def moved(self, run: Run, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        if source is None:
            self._count(cards)

    def drawn(self, run: Run, verb: str, options: Sequence[Any], result: Any) -> None:
        if verb == "roll":
            self._thrown[len(options)] += 1
            self.dice |= Counter({len(options): min(MOST_DICE, self._thrown[len(options)])})
        elif not isinstance(options, Zone):
            self.lots = max(self.lots, len(options))

    def asked(self, run: Run, decision: Decision) -> None:
        self._thrown.clear()
        self.has_tasks |= decision.task is not None
        self.has_secret_choices |= bool(decision.block and not cards_in(decision.options))

    def turn_ends(self, run: Run) -> None:
        self._thrown.clear()
        values = state_values(run.state)
        self._count(cards_in(values))
        if not self._is_whole:
            run.stop()
        if sum(map(len, self.states)) < MOST_STATES or run.ending:
            self.states[-1].append(Copier()(values))
        if run.ending and hasattr(run.state, "score"):
            sheets = run.consult(lambda state: [*map(state.score, range(state.players))])
            self.sources |= {str(k): None for x in sheets if isinstance(x, Mapping) for k in x}

    def _count(self, cards: Sequence[Card]) -> None:
        for card in cards:
            if id(card) not in self._faces:
                self._faces[id(card)] = card, Face.of(card)
        self._seen |= Counter(self._faces[key][1] for key in {id(card): None for card in cards})

    @cached_property
    def written(self) -> list[list[Card]]:
        """The sets of cards that the parameters and the code's constants hold."""
        values = [*param_values(self.rules).values(), *constants(type(self.rules)).values()]
        return [cards for value in values if (cards := cards_among(value))]

    @cached_property
    def cards(self) -> Counter[Face]:
        """A set that never enters the game as cards, such as a list of prices, is as written."""
        found, names = self._seen.copy(), {face.name for face in self._seen}
        for cards in self.written:
            if names.isdisjoint(faces := [str(card.name) for card in cards]):
                found |= Counter(map(Face.of, cards))
                names.update(faces)
        order = {Face.of(card): None for cards in self.written for card in cards} | dict.fromkeys(
            found
        )
        found |= self._supplies({face.name: face for face in order})
        return Counter({face: found[face] for face in order if found[face]})

    def _supplies(self, faces: dict[str, Face]) -> Counter[Face]:
        """A dict that counts cards by name is a supply: they are made as they are taken."""
        found, start = Counter[Face](), self.states[0][0] if self.states[0] else {}
        for value in start.values():
            is_counts = isinstance(value, dict) and all(type(n) is int for n in value.values())
            if is_counts and value.keys() <= faces.keys() and any(value.values()):
                dealt = Counter(str(card.name) for card in cards_in(start))
                found |= Counter({faces[name]: n + dealt[name] for name, n in value.items()})
        return found

    @property
    def unused(self) -> list[str]:
        names = {face.name for face in self.cards}
        written = (str(x.name) for cards in self.written for x in cards if not playing_card(x))
        return [name for name in dict.fromkeys(written) if name not in names]

    @property
    def to_fetch(self) -> list[str]:
        dice = [
            f"{count} {'dice' if count > 1 else 'die'} of {sides} sides"
            if sides > 2
            else f"{count} coin{'s' if count > 1 else ''} to toss"
            for sides, count in sorted(self.dice.items())
            if 1 < sides <= MOST_SIDES
        ]
        others = {
            f"A way to draw lots, among up to {self.lots}": self.lots > 1,
            "Paper and a pencil each, to write choices in secret": self.has_secret_choices,
            "A stopwatch, and whatever the rules' mini-games need": self.has_tasks,
        }
        return [*dice, *(thing for thing, is_needed in others.items() if is_needed)]
