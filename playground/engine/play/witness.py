"""Replaying a turn through the eyes of one seat, to follow the cards that it cannot see."""

import functools
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from playground.engine.cards import _DEALER, Card, Zone, minted
from playground.engine.errors import RulesError
from playground.engine.play.comparing import sight
from playground.engine.play.decisions import Decision
from playground.engine.play.masks import Knowledge, Masks, cards_of, face_of
from playground.engine.play.observers import Observer
from playground.engine.play.run import Chooser, Run, Step
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.story import RawLine


class Witness(Observer):
    """Notes what a seat can tell of a turn. Cards go by numbers, which a shuffle changes."""

    def __init__(self, seat: int, start: Snapshot, skipped: Sequence[Step]) -> None:
        self.seat, self.bit, self.start, self.skipped = seat, 1 << seat, start, skipped
        self.block = skipped[-1].block if skipped else 0
        self.events: list[Any] = []
        self.numbers: dict[Card, int] = {}
        self.counter = count()

    def replay(self, chooser: Chooser, steps: Sequence[Step]) -> Run:
        """Play the `skipped` steps, which lead into an imagined world, and watch from there."""
        run = Run(self.start, 0, chooser, [*self.skipped, self, *steps] if self.skipped else steps)
        if not self.skipped:
            self.apply(run)
        with suppress(RulesError):  # Rules may well fail on faces that they could never meet.
            run.play()
        return run

    def apply(self, run: Run) -> None:
        run.observe(self)
        self.number(cards_of(run.zones))

    def number(self, cards: list[Card]) -> None:
        self.numbers.update(zip(cards, self.counter, strict=False))

    def note(self, run: Run, event: Any) -> None:
        self.events.append(event)

    def question(self, decision: Decision) -> str:
        return f"{len(self.events)} {decision.player} {sight(self.seat, decision.options)}"

    def asked(self, run: Run, decision: Decision) -> None:
        if decision.player == self.seat:
            self.note(run, sight(self.seat, run.state, decision))

    def said(self, run: Run, template: str, values: dict[str, Any]) -> None:
        line = RawLine(template, {"player": self.start.state.next_player, **values}, 0, 0)
        if not run.block:
            self.note(run, line.words(run.state, self.seat))

    def taken(self, run: Run, card: Card, source: Zone) -> None:
        self.note(run, self.numbers[card])

    def mixed(self, run: Run, zone: Zone) -> None:
        self.note(run, None)
        self.number([card for card in zone if not card._seen & self.bit])

    def turn_ends(self, run: Run) -> None:
        self.note(run, sight(self.seat, run.state, run.ending))
        run.stop()


class Tracker(Witness):
    """Keeps a seat's masks up to date over the true steps of a turn."""

    def __init__(self, seat: int, start: Snapshot, skipped: Sequence[Step], known: Knowledge):
        super().__init__(seat, start, skipped)
        self.known, self.lucky, self.picked = known, False, False
        self.answers: dict[str, int | str] = {}  # Those that the seat may know of, by question.
        self.faces: dict[str, Card] = {}  # A card for each face that was hidden.
        self.turned_up: dict[int, Card] = {}  # By number.
        self.reads: set[Card] = set()
        self.made: dict[str, list[Card]] = {}  # New hidden cards that luck may have shared out.

    def apply(self, run: Run) -> None:
        self.masks = Masks(self.known, cards_of(run.zones), self.seat)
        super().apply(run)

    def number(self, cards: list[Card]) -> None:
        super().number(cards)
        for card in filter(self.masks.__contains__, cards):
            self.faces[face_of(card)] = card
            card.__class__ = spied(type(card), *vars(card))  # type: ignore[arg-type]

    def read(self, run: Run, card: Card, field: str) -> None:
        self.reads.add(card)

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        self.lucky |= (rival := decision.player != self.seat)
        if decision.task or not (rival and (decision.secret or decision.block)):
            self.answers[self.question(decision)] = answer

    def drawn(self, run: Run, verb: str, options: Sequence[Any], result: Any) -> None:
        self.lucky |= verb == "pick" or not isinstance(options, Zone)
        self.picked |= verb == "pick"

    def shown(self, run: Run, card: Card) -> None:
        if card._seen & self.bit and card in self.masks:
            self.turned_up[self.numbers[card]] = minted(card)
            self.masks.look(card)

    def taken(self, run: Run, card: Card, source: Zone) -> None:
        """If the seat cannot tell which card it is, it gets the number of the last that may be."""
        if not card._seen & self.bit:
            row = [c for c in source if c.back == card.back and not c._seen & self.bit]
            self.masks.mix(row)
            numbers = [self.numbers[c] for c in row]
            self.numbers.update(zip(sorted(row, key=lambda c: c is card), numbers, strict=True))
        super().taken(run, card, source)

    def moved(self, run: Run, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        if source is None:
            self._admit(run, to)
        for card in cards:
            self.shown(run, card)

    def mixed(self, run: Run, zone: Zone) -> None:
        self.masks.mix(zone)
        super().mixed(run, zone)

    def _admit(self, run: Run, zone: Zone) -> None:
        """A new zone's faces are known, unless luck or the faces of older cards had a part."""
        if old := self.masks.keys() & zone:
            self.masks.mix(cards_of([z for z in run.zones if not old.isdisjoint(z)]))
        self.masks.mix(new := [card for card in cards_of(run.zones) if card not in self.numbers])
        self.number(new)
        faces = str([*map(face_of, zone)])  # Luck does not make two decks alike.
        if self.lucky and not zone._seen & self.bit and (len(zone) < 5 or faces not in self.made):
            self.made.setdefault(faces, []).extend(new)
            self.masks.mix(card for cards in self.made.values() for card in cards)


@functools.cache
def spied(kind: type[Card], *fields: str) -> type[Card]:
    """Make a class of cards that tell a witness when a field is read."""

    def spy(field: str) -> property:
        def read(card: Card) -> Any:
            _DEALER.get().tell("read", card, field)
            return vars(card)[field]

        return property(read, lambda card, value: vars(card).update({field: value}))

    spies = {field: spy(field) for field in fields if field != "back"}
    return type(kind.__name__, (kind,), {"__slots__": (), **spies})
