"""Trying a seat's next choices in one imagined world, the most promising first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from playground.bots.learning.aims import Aims, Ending
from playground.bots.learning.features.reading import Reading
from playground.bots.learning.features.tokens import Features
from playground.bots.learning.learners.learner import Log
from playground.engine.play.chance import Stream, first_state
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Situation

UNSETTLED = 60  # Further worlds, for choices that do nothing until the next one is made.


class Prospect(NamedTuple):
    """Where a plan leads. It has no features if the game is over."""

    plan: tuple[int, ...]
    value: float
    lead: float
    features: Features
    options: int = 0  # Of the seat's next choice, if that comes at once and no luck has a part.
    settled: bool = True  # Whether the state has changed.


class Planner:
    """All plans meet the same world and the same dice, so luck hardly tells them apart."""

    def __init__(
        self, view: View, aims: Aims, worth: Callable[[Features], float], seed: int, log: Log
    ) -> None:
        self.worlds, self.now = worlds_of(view), Reading(view, log.state)
        self.aims, self.worth, self.seed, self.log = aims, worth, seed, log
        if len(aims.sides) != view.players:  # It was trained at a table of another size.
            seats = range(view.players)
            self.aims = aims._replace(sides=tuple(0 if aims.together else seat for seat in seats))
        log.views += 1
        log.worlds += 1

    def prospects(self, places: Sequence[int], search: int) -> list[Prospect]:
        """Give the best prospect of each option, with so many more worlds to follow up the best."""
        ends = [self._try((place,)) for place in places]
        spare = UNSETTLED
        while waiting := [end for end in ends if not end.settled and 0 < end.options <= spare]:
            spare -= self._follow(max(waiting, key=_value), ends)
        while waiting := [end for end in ends if 0 < end.options <= search]:
            search -= self._follow(max(waiting, key=_value), ends)
        best = {end.plan[0]: end for end in sorted(ends, key=_value)}
        return [best[place] for place in places]

    def _follow(self, end: Prospect, ends: list[Prospect]) -> int:
        ends.remove(end)
        ends += [self._try((*end.plan, place)) for place in range(end.options)]
        return end.options

    def _try(self, plan: tuple[int, ...]) -> Prospect:
        seat, left, rng = self.worlds.seat, list(plan), Stream(self.seed, 3)
        found: Prospect | None = None

        def answer(run: Run, decision: Decision) -> int | str:
            nonlocal found
            if left:
                return left.pop(0)
            if decision.task is not None or (decision.block and decision.player != seat):
                return decision.at_random(rng)
            found = self._judge(run, decision, plan)
            run.stop()

        run = self.worlds.world(self.seed, answer)
        run.play()
        self.log.worlds += 1
        if found is None:
            merit = self.aims.merit(Ending.of(run), seat)
            return Prospect(plan, merit, merit, {})
        return found

    def _judge(self, run: Run, decision: Decision, plan: tuple[int, ...]) -> Prospect:
        seat = self.worlds.seat
        situation = Situation(run.state, decision, run.chosen, run.route, _no_match)
        lead = self.aims.standing(run, seat)
        reading = run.consult(lambda state: Reading(View(situation, seat), state))
        self.log.views += 1
        self.log.work += 130 + 1.8 * len(reading.features)
        # Past a roll or a draw, a plan would rest on how it fell in this one world.
        sure = run.chance.state == first_state(self.seed) and reading.unseen == self.now.unseen
        goes_on = sure and decision.player == seat and run.state.turns == self.worlds.state.turns
        return Prospect(
            plan,
            lead + self.worth(reading.features),
            lead,
            reading.features,
            len(decision.options) if goes_on else 0,
            reading.position != self.now.position,
        )


def _value(prospect: Prospect) -> float:
    return prospect.value


def _no_match(*route: object) -> None:
    """A position that is only being judged is never imagined from."""
