"""Trying a seat's next choices in one imagined world, and judging the positions that follow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple

from playground.bots.learning.aims import Aims
from playground.bots.learning.features.reading import Reading
from playground.bots.learning.features.tokens import Features
from playground.bots.learning.learners.learner import Log
from playground.bots.learning.learners.stage import Stage
from playground.bots.sides import Ending
from playground.engine.play.chance import Stream, first_state
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Situation

UNSETTLED = 60  # Further worlds, for choices that do nothing until the next one is made.
CLOSE = 0.01  # Chance picks among values so near, or a game with no luck would never vary.


class Prospect(NamedTuple):
    """Where a plan leads. It has no features if the game is over."""

    plan: tuple[int, ...]
    value: float
    lead: float
    features: Features
    options: int = 0  # Of the seat's next choice, if nothing has changed and that comes at once.


class Planner:
    """All plans meet the same world and the same dice, so luck hardly tells them apart."""

    def __init__(
        self, view: View, aims: Aims, worth: Callable[[Features], float], seed: int, log: Log
    ) -> None:
        self.worlds, self.now = worlds_of(view), Reading(view, log.state)
        self.stage = Stage.imagined(self.worlds, seed)
        self.aims, self.worth, self.log = aims, worth, log
        if len(aims.sides) != view.players:  # It was trained at a table of another size.
            seats = range(view.players)
            self.aims = aims._replace(sides=tuple(0 if aims.together else seat for seat in seats))
        log.views += 1
        log.stages += 1

    def elsewhere(self, number: int) -> Planner:
        """Give a planner for the same decision, in another world."""
        other = copy(self)
        other.stage = Stage.imagined(self.worlds, self.stage.seed + number)
        self.log.work += 500
        return other

    def prospects(self, places: Sequence[int]) -> list[Prospect]:
        """Give the best prospect of each option."""
        ends, spare = [self.prospect((place,)) for place in places], UNSETTLED
        while waiting := [end for end in ends if 0 < end.options <= spare]:
            ends.remove(end := max(waiting, key=_value))
            ends += [self.prospect((*end.plan, place)) for place in range(end.options)]
            spare -= end.options
        best = {end.plan[0]: end for end in sorted(ends, key=_value)}
        return [best[place] for place in places]

    def prospect(self, plan: tuple[int, ...], whole: bool = False) -> Prospect:
        found: list[Prospect] = []
        run = self.follow(plan, lambda run, at: found.append(self._judge(run, at, plan)), whole)
        if found:
            return found[0]
        merit = self.aims.merit(Ending.of(run), self.worlds.seat)
        return Prospect(plan, merit, merit, {})

    def follow(
        self,
        plan: tuple[int, ...],
        arrive: Callable[[Run, Decision], None],
        whole: bool,
        marks: bool = False,
    ) -> Run:
        """Play a plan, and `arrive` at the next decision unless the game ends first.

        Rivals make their sealed choices at random or, for a `whole` turn, all their choices in it.
        """
        seat, turn = self.worlds.seat, self.worlds.state.turns
        left, rng = list(plan), Stream(self.stage.seed, 3)

        def answer(run: Run, decision: Decision) -> int | str:
            if left:
                return left.pop(0)
            inside = decision.block or (whole and run.state.turns == turn)
            if decision.task is not None or (inside and decision.player != seat):
                return decision.at_random(rng)
            arrive(run, decision)
            run.stop()

        self.log.worlds += 1
        return self.stage.play(answer, marks)

    def _judge(self, run: Run, decision: Decision, plan: tuple[int, ...]) -> Prospect:
        seat = self.worlds.seat
        situation = Situation(run.state, decision, run.chosen, run.route, _no_match)
        lead = self.aims.standing(run, seat)
        reading = run.consult(lambda state: Reading(View(situation, seat), state))
        self.log.views += 1
        self.log.work += 130 + 1.8 * len(reading.features)
        unsettled = (
            decision.player == seat
            and run.chance.state == first_state(self.stage.seed)
            and reading.position == self.now.position
        )
        value = lead + self.worth(reading.features)
        options = len(decision.options) if unsettled else 0
        return Prospect(plan, value, lead, reading.features, options)


def _value(prospect: Prospect) -> float:
    return prospect.value


def _no_match(*route: object) -> None:
    """A position that is only being judged is never imagined from."""
