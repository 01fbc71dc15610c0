"""Worlds that a seat cannot tell from the true one.

The turn is replayed to the decision, so that its local variables exist, and there the faces that
the seat has not seen are dealt afresh. Cards stay where they are, so the variables follow.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from playground.engine.cards import LOOSE, TEMPLATE, Card
from playground.engine.errors import PlaygroundError, RulesError
from playground.engine.game import Game
from playground.engine.play.chance import Stream
from playground.engine.play.comparing import sight
from playground.engine.play.copying import Copier, inventory
from playground.engine.play.decisions import Answer, Decision
from playground.engine.play.deduction import Inquiry
from playground.engine.play.masks import Knowledge, Masks, cards_of
from playground.engine.play.run import Chooser, Run, Step, stop_there
from playground.engine.play.snapshots import Snapshot, Turn
from playground.engine.play.witness import Tracker

SECRET_TRIES = 50
Resume = Callable[[Game, int, Snapshot, Sequence[Step]], Any]  # Makes an imagined `pg.Match`.


class Situation(NamedTuple):
    """The truth behind a view."""

    state: Game
    decision: Decision | None
    chosen: Sequence[tuple[int, Any]]
    route: Callable[[], tuple[Snapshot, Sequence[Step]]]  # The turn's start, and the steps since.
    resume: Resume


@dataclass
class Redraw:
    """Deals afresh the faces that a seat has not seen, as far as what it knows allows."""

    seat: int
    seed: int
    block: int
    outside: bool  # Whether `self` refers to unseen cards other than through zones.
    turn: Turn  # As far as here.

    def apply(self, run: Run) -> None:
        if not run.zones and not self.outside:
            return
        rng, cards = Stream(self.seed, 1), cards_of(run.zones)
        if self.outside:
            cards += dict.fromkeys(c for c in inventory(run.state).held if c._batch == LOOSE)
        masks = Masks(recall(self.turn, self.seat), cards, self.seat)
        masks.deal(rng)
        if self.outside:
            like = {c: [x for x in masks if masks[x] & masks[c]] for c in run.strays if c in masks}
            _repoint(run, {id(card): rng.choice(others) for card, others in like.items()})


@dataclass
class Reseed:
    """Replaces the chance to come."""

    seed: int
    block: int

    def apply(self, run: Run) -> None:
        run.reseed(self.seed)


def _repoint(run: Run, stand_ins: dict[int, Card]) -> None:
    """Make `self` refer to other cards in place of those that it followed through a shuffle."""
    fixed = {id(x): x for zone in run.zones for x in (zone, *zone)} | {id(run.state): run.state}
    copy, values = Copier(), vars(run.state)
    copy.memo = fixed | stand_ins
    for name, value in values.items():
        if any(id(card) in stand_ins for card in inventory(value).held):
            values[name] = copy(value)
    run.replace_strays(stand_ins)


def recall(now: Turn, seat: int) -> Knowledge:
    """Work out what a seat knows by now. It thinks about each turn only once."""
    known: Knowledge = {}
    for turn in () if seat in now.known else (*now.start.past, now):
        if seat not in turn.known:
            turn.known[seat] = _think(turn, seat, known, turn is not now)
        known = turn.known[seat]
    return now.known[seat]


def _think(turn: Turn, seat: int, known: Knowledge, over: bool) -> Knowledge:
    if any(c._batch == LOOSE and not c._seen >> seat & 1 for c in inventory(turn.start.state).held):
        return {}  # A card that lies in no zone cannot be followed.
    first = max((n + 1 for n, step in enumerate(turn.steps) if type(step) is Redraw), default=0)
    if first:  # In a world, the other seats start from what an onlooker knew.
        redraw, onlooker = turn.steps[first - 1], turn.start.state.players
        known = recall(redraw.turn, seat if seat == redraw.seat else onlooker)
    seen = Tracker(seat, turn.start, turn.steps[:first], known)
    run, masks = seen.replay(stop_there, turn.steps[first:]), seen.masks
    if seen.events and not seen.picked and not seen.reads.isdisjoint(masks):
        wrong = Inquiry(seen).ruled_out()
        for card in (card for card in masks if wrong.get(seen.numbers[card])):
            masks[card] = frozenset(f for f in masks[card] if f[0] not in wrong[seen.numbers[card]])
    run.snapshot(copy := Copier())
    cards = cards_of([zone for zone in run.zones if not over or id(zone) in copy.memo])
    return {place: masks[card] for place, card in enumerate(cards) if card in masks}


class Worlds:
    """Makes runs that reach a seat's present decision in worlds that it finds possible."""

    def __init__(self, situation: Situation, seat: int) -> None:
        if situation.decision is None:
            raise PlaygroundError("The game is over: there is nothing left to imagine.")
        self.state, self.seat, self.decision = situation.state, seat, situation.decision
        self.start, steps = situation.route()
        # Inside `together`, a world parts from the true one as the block opens.
        block = self.decision.block
        inside = [s for s in steps if block and s.block == block and not isinstance(s, Redraw)]
        self.before = steps[: len(steps) - len(inside)]
        self.own = [step for step in inside if isinstance(step, Answer) and step.player == seat]
        self.public = [step for step in self.before if not self._is_secret(step)]
        found = inventory(self.state)
        self.outside = any(not card._seen >> seat & 1 for card in found.held)
        self.has_cards = any(found.zones) or any(card._batch != TEMPLATE for card in found.held)
        self.now = Turn(self.start, self.before, {})

    def world(self, seed: int, chooser: Chooser, rivals: Chooser | None = None, **more: Any) -> Run:
        """Return a run, not yet played, whose `chooser` takes over at the decision.

        The sealed choices that rivals have already made come from `rivals`, or are random.
        `more` are arguments of `Run`.
        """
        rng, block, own = Stream(seed, 2), self.decision.block, self.own[::-1]
        redraw = Redraw(self.seat, seed, block, self.outside, self.now)
        arrived = False

        def approach(run: Run, decision: Decision) -> int | str:
            nonlocal arrived
            if arrived:
                return chooser(run, decision)
            if block and decision.block == block and run.state.turns == self.state.turns:
                if own and decision.admits(own[-1]):
                    return own.pop().value
                if own or decision.player != self.decision.player:
                    return rivals(run, decision) if rivals else decision.at_random(rng)
            run.apply(Reseed(seed, decision.block))
            arrived = True
            return chooser(run, decision)

        return Run(self.start, seed, approach, [*self._with_other_secrets(rng), redraw], **more)

    def _is_secret(self, step: Step) -> bool:
        return isinstance(step, Answer) and step.secret and step.player != self.seat

    def _with_other_secrets(self, rng: Stream) -> Sequence[Step]:
        """Draw rivals' secret choices anew, until they lead to what the seat sees now."""
        if len(self.public) == len(self.before):
            return self.before
        tries, seen = Stream(rng.getrandbits(62)), self._seen(self.state, self.decision)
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
        left, found, goal = self.public[::-1], None, self.decision

        def answer(run: Run, decision: Decision) -> int | str:
            nonlocal found
            secret = decision.secret and decision.player != self.seat
            there = decision.block == goal.block and (goal.block or decision.player == goal.player)
            if secret and (left or not there):
                return decision.at_random(rng)
            while left and not isinstance(effect := left[-1], Answer):
                left.pop()
                run.apply(effect)
            if not left:
                found = self._seen(run.state, decision)
            elif isinstance(step := left.pop(), Answer) and decision.admits(step):
                return step.value
            run.stop()

        run = Run(self.start, 0, answer)
        run.play()
        return run.steps, found

    def _seen(self, state: Any, decision: Decision) -> Any:
        question = () if decision.block else (decision.player, decision.prompt, decision.options)
        return sight(self.seat, state, decision.block, question)
