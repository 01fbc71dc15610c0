"""Ruling out faces: a card cannot have one with which the turn would have looked different.

The turn is replayed with other faces painted on the unseen cards. No replay starts from the true
deal, nor uses a choice that the seat did not see, so the verdict cannot give them away.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from playground.engine.cards import Card, Zone, minted
from playground.engine.play.chance import Stream
from playground.engine.play.copying import cards_in
from playground.engine.play.decisions import Decision
from playground.engine.play.masks import cards_of
from playground.engine.play.run import Run
from playground.engine.play.witness import Tracker, Witness

REPLAYS = 400  # Of one turn. What is not ruled out by then stays possible.
WAYS = 16  # Of making the unseen choices, in one paint. A turn with more is given up.
ALL = -1  # In a paint, the cards that it does not name.
Paint = dict[int, str]  # Faces, by the numbers of cards.


class Inquiry:
    """Tries paints against what a seat noted of a turn."""

    def __init__(self, seen: Tracker) -> None:
        self.seen, self.replays, self.faces = seen, REPLAYS, sorted(seen.faces)
        self.spares = {seen.faces[face].back: seen.faces[face] for face in self.faces}
        self.read: set[int] = set()  # The painted cards that the rules have read.
        self.fields: set[str] = set()
        self.tried: dict[frozenset[tuple[int, str]], bool] = {}

    def ruled_out(self) -> dict[int, set[str]]:
        """Give the faces that each card cannot have, whatever the others have."""
        kinds: dict[Any, str] = {}
        fit = {f: self.fits({ALL: kinds.setdefault(self.look(f), f)}) for f in self.faces}
        faces, read, rng = [*kinds.values()], sorted(self.read), Stream()
        failing, bases = [f for f in faces if not fit[f]], [{ALL: f} for f in faces if fit[f]]
        guesses = ({n: rng.choice(faces) for n in (ALL, *read)} for _ in range(REPLAYS // 2))
        bases += islice(filter(self.fits, guesses), max(0, 3 - len(bases)))
        wrong: dict[int, set[str]] = {n: set() for n in read}
        for n, face in self.blame(failing, bases, read) if bases else ():
            wrong[n].update(f for f in self.faces if self.look(f) == self.look(face))
        return wrong

    def blame(self, faces: list[str], bases: list[Paint], read: list[int]) -> Iterator[Any]:
        """Yield each card that cannot have one of these faces, with that face."""
        base, suspects = bases[0], list[int]()
        for face in faces:
            rest = {n: face for n in read if n not in suspects}
            alone = (base | {n: face} for n in suspects[:1] + suspects[-1:])
            if not self.fits(base | rest) or any(map(self.fits, alone)):  # Not the same ones again.
                suspects = [n for n in read if not self.fits(base | {n: face})]
            sure = [n for n in suspects[:1] + suspects[-1:] if self.is_sure(n, face, bases)]
            if len(sure) == 2:
                yield from ((n, face) for n in suspects)

    def is_sure(self, n: int, face: str, bases: list[Paint]) -> bool:
        """Make sure that a fault is one card's own, and not between cards, as with "has a 7"."""
        own = bases[0].get(n) or bases[0][ALL]
        beside = [bases[0] | {other: own} for other in (n - 1, n + 1)]
        doubts = [bases[len(bases) // 2], bases[-1], *beside]
        return not any(self.fits(paint | {n: face}) for paint in doubts)

    def look(self, face: str) -> Any:
        """Faces that look the same to the rules share a verdict."""
        card = self.seen.faces[face]
        return card.back, *(repr(vars(card).get(field)) for field in sorted(self.fields))

    def fits(self, paint: Paint) -> bool:
        """Tell whether some choices that the seat did not see make the turn look as it did."""
        key, untried, last = frozenset(paint.items()), [list[int]()], self.replays - WAYS
        while key not in self.tried:
            self.replays = self.replays - 1 if self.replays > last else -1
            if self.replays < 0 or Probe(self, paint, untried).agrees:
                self.tried[key] = True
            elif not untried:
                self.tried[key] = False
        return self.tried[key]


class Probe(Witness):
    """Replays a turn in paint, until it parts from what was seen.

    It makes the unseen choices in one of the `untried` ways, and adds those that it passes by.
    """

    def __init__(self, inquiry: Inquiry, paint: Paint, untried: list[list[int]]) -> None:
        self.inquiry, self.seen, self.paint, self.untried = inquiry, inquiry.seen, paint, untried
        super().__init__(self.seen.seat, self.seen.start, self.seen.skipped)
        self.way, self.made = untried.pop(), list[int]()
        self.agrees = self.peeked = False
        self.replay(self.choose, ())

    def number(self, cards: list[Card]) -> None:
        super().number(cards)
        for card in (card for card in cards if not card._seen & self.bit):
            n, paint = self.numbers[card], self.paint
            model = self.seen.turned_up.get(n) or self.seen.faces[paint.get(n) or paint[ALL]]
            model = model if model.back == card.back else self.inquiry.spares[card.back]
            card.__dict__, card.__class__ = vars(minted(model)), type(model)

    def note(self, run: Run, event: Any) -> None:
        self.events.append(event)
        self.agrees = self.events == self.seen.events
        if self.agrees or event != self.seen.events[len(self.events) - 1]:
            run.stop()

    def read(self, run: Run, card: Card, field: str) -> None:
        self.peeked |= not card._seen & self.bit
        if not card._seen & self.bit and self.numbers[card] not in self.seen.turned_up:
            self.inquiry.read.add(self.numbers[card])
            self.inquiry.fields.add(field)

    def moved(self, run: Run, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        if source is None:
            self.number([card for card in cards_of(run.zones) if card not in self.numbers])

    def mixed(self, run: Run, zone: Zone) -> None:
        if not zone._seen & self.bit:  # The true order is secret.
            list.sort(zone, key=self.numbers.__getitem__)
        super().mixed(run, zone)

    def choose(self, run: Run, decision: Decision) -> int | str:
        """A rival's answer is secret if its options are cards, or may come from hidden faces."""
        secret, self.peeked = self.peeked or cards_in(decision.options), False
        answer = self.seen.answers.get(self.question(decision))
        if answer is not None and (decision.player == self.seat or decision.task or not secret):
            return answer
        if not self.way:
            *others, last = self._likely(decision.options) or run.stop()
            self.untried += [[*self.made, index] for index in others]
            self.way = [last]
        self.made.append(self.way.pop(0))
        return self.made[-1]

    def _likely(self, options: Sequence[Any]) -> list[int]:
        """If a card is about to move, the cards that stay were not chosen."""
        left = self.seen.events[len(self.events) :]
        stay = [
            c for c in cards_in(options) if type(left[0]) is int and self.numbers.get(c) not in left
        ]
        return [index for index, option in enumerate(options) if not any(option is c for c in stay)]
