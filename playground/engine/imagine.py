"""Worlds that a seat cannot tell from the true one.

The turn is replayed to the decision, so that its local variables exist, and there the faces that
the seat has not seen are dealt afresh. Cards stay where they are, so the variables follow.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from playground.engine.cards import LOOSE, Card
from playground.engine.chance import Stream, first_state
from playground.engine.copying import Copier, Veil, digest
from playground.engine.decisions import Answer, Decision, Effect, Step
from playground.engine.errors import PlaygroundError, RulesError
from playground.engine.run import Chooser, Run
from playground.engine.view import Sight

SECRET_TRIES = 50


@dataclass
class Redraw(Effect):
    """Deals the faces that a seat has not seen among the cards with the same back."""

    seat: int
    seed: int
    block: int
    survey: bool  # Whether `self` refers to unseen cards other than through zones.
    live: set[int]  # The batches of cards that are still in play, and may stand for one another.

    def apply(self, run: Run) -> None:
        if not run.zones and not self.survey:
            return
        rng, bit = Stream(self.seed, 1), 1 << self.seat
        # Places in a fixed order, and faces sorted: nothing of the true deal may show through.
        cards = [card for zone in reversed(run.zones) for card in zone]
        if self.survey:
            cards += [card for card in _held(run.state) if card._batch == LOOSE]
        pools: dict[tuple[str, bool], list[Card]] = {}
        for card in dict.fromkeys(cards):
            if not card._seen & bit:
                pools.setdefault(self._pool(card), []).append(card)
        for _, pool in sorted(pools.items()):
            faces = [(card.__dict__, type(card)) for card in pool]
            faces.sort(key=lambda face: str(face[0]["name"]))
            if any(a != b and a["name"] == b["name"] for (a, _), (b, _) in pairwise(faces)):
                faces.sort(key=repr)
            rng.shuffle(faces)
            for card, face in zip(pool, faces, strict=True):
                card.__dict__, card.__class__ = face
        if self.survey:
            strays = [card for card in run.strays if not card._seen & bit]
            _repoint(run, {id(card): rng.choice(pools[self._pool(card)]) for card in strays})

    def _pool(self, card: Card) -> tuple[str, bool]:
        return str(card.back), card._batch in self.live


@dataclass
class Reseed(Effect):
    """Replaces the chance to come."""

    seed: int
    block: int

    def apply(self, run: Run) -> None:
        run.chance.state = first_state(self.seed)


def _held(value: Any) -> list[Card]:
    survey = Copier()
    survey(value)
    return survey.held


def _repoint(run: Run, stand_ins: dict[int, Card]) -> None:
    """Make `self` refer to other cards in place of those that it followed through a shuffle."""
    fixed = {id(x): x for zone in run.zones for x in (zone, *zone)} | {id(run.state): run.state}
    copy, values = Copier(), vars(run.state)
    copy.memo = fixed | stand_ins
    for name, value in values.items():
        if any(id(card) in stand_ins for card in _held(value)):
            values[name] = copy(value)
    run.strays = [stand_ins.get(id(card), card) for card in run.strays]


class Imagination:
    """Makes runs that reach a seat's present decision in worlds that it finds possible."""

    def __init__(self, sight: Sight, seat: int) -> None:
        if sight.decision is None:
            raise PlaygroundError("The game is over: there is nothing left to imagine.")
        self.sight, self.seat, self.decision = sight, seat, sight.decision
        self.start, steps = sight.route()
        # Inside `together`, a world parts from the true one as the block opens.
        block = self.decision.block
        inside = [s for s in steps if block and s.block == block and not isinstance(s, Redraw)]
        self.before = steps[: len(steps) - len(inside)]
        self.own = [step for step in inside if isinstance(step, Answer) and step.player == seat]
        self.public = [step for step in self.before if not self._is_secret(step)]
        survey = Copier()
        survey(sight.state)
        self.survey = any(not card._seen >> seat & 1 for card in survey.held)
        batches = {copy._batch for copy in survey.memo.values() if isinstance(copy, Card)}
        self.live, self.has_cards = batches | {sight.state.turns, LOOSE}, bool(batches)

    def world(self, seed: int, chooser: Chooser, rivals: Chooser | None = None) -> Run:
        """Return a run, not yet played, whose `chooser` takes over at the decision.

        The sealed choices that rivals have already made come from `rivals`, or are random.
        """
        rng, block, own = Stream(seed, 2), self.decision.block, self.own[::-1]
        redraw = Redraw(self.seat, seed, block, self.survey, self.live)
        run = Run(self.start, seed, [*self._with_other_secrets(rng), redraw])

        def approach(run: Run, decision: Decision) -> int | str:
            if block and decision.block == block and run.state.turns == self.sight.state.turns:
                if own and decision.admits(own[-1]):
                    return own.pop().value
                if own or decision.player != self.decision.player:
                    return rivals(run, decision) if rivals else decision.at_random(rng)
            run.apply(Reseed(seed, decision.block))
            run.chooser, run.moves = chooser, 0
            return chooser(run, decision)

        run.chooser = approach
        return run

    def _is_secret(self, step: Step) -> bool:
        return isinstance(step, Answer) and step.secret and step.player != self.seat

    def _with_other_secrets(self, rng: Stream) -> Sequence[Step]:
        """Draw rivals' secret choices anew, until they lead to what the seat sees now."""
        if len(self.public) == len(self.before):
            return self.before
        tries, seen = Stream(rng.getrandbits(62)), self._seen(self.sight.state, self.decision)
        for _ in range(SECRET_TRIES):
            try:
                steps, found = self._try_secrets(tries)
            except RulesError:
                continue
            if found == seen:
                return steps
        return self.before

    def _try_secrets(self, rng: Stream) -> tuple[Sequence[Step], Any]:
        """Replay the public steps with random secrets; return all steps and what the seat sees."""
        run, left, found, goal = Run(self.start, 0), self.public[::-1], None, self.decision

        def answer(run: Run, decision: Decision) -> int | str:
            nonlocal found
            secret = decision.secret and decision.player != self.seat
            there = decision.block == goal.block and (goal.block or decision.player == goal.player)
            if secret and (left or not there):
                return decision.at_random(rng)
            while left and isinstance(effect := left[-1], Effect):
                left.pop()
                run.apply(effect)
            if not left:
                found = self._seen(run.state, decision)
            elif isinstance(step := left.pop(), Answer) and decision.admits(step):
                return step.value
            run.stop()

        run.chooser = answer
        run.play()
        return run.steps, found

    def _seen(self, state: Any, decision: Decision) -> Any:
        question = () if decision.block else (decision.player, decision.prompt, decision.options)
        return digest(Veil(self.seat)([state, decision.block, question]))
