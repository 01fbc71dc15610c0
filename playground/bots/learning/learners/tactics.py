"""Searching a whole turn, and the next rival's answer to it.

The search takes a win if the turn holds one. Otherwise it takes the best-looking way through the
turn after which that rival cannot win at once.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from playground.bots.learning.features.options import take_apart
from playground.bots.learning.learners.plans import CLOSE, Planner
from playground.bots.learning.learners.stage import Stage
from playground.bots.sides import Ending
from playground.engine.cards import seen_by
from playground.engine.play.chance import Stream
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run

WORLDS = 1200  # For the ways through one turn.
WIDEST = 300  # Plans of one length.
NARROW = 40  # Beyond so many plans, those that seem to meet again are taken for one.
JUDGED = 40  # Lines, the best by their lead, whose positions are read in full.
ANSWERS = 3000  # Worlds for the rival's answers, over all lines.
THREATS = 4  # Answers that won against earlier lines, and are tried first.
OTHERS = 4  # Further worlds in which a line must be safe.
UNKNOWN = 0.9  # The risk of a line that there was no time to look into.

Plan = tuple[int, ...]


class Line(NamedTuple):
    """Where a seat's choices lead."""

    plan: Plan
    questions: tuple[Hashable, ...]  # That it is asked after the first choice.
    lead: float  # Or the merit of the ending.
    options: int = 0  # Of its next choice, if that comes at once and no luck has a part.
    ending: Ending | None = None


def question(turn: int, prompt: str, about: Any, options: Sequence[Any]) -> Hashable:
    """Give what a decision is recognised by."""
    return turn, prompt, take_apart(about)[0], tuple([take_apart(x)[0] for x in options])


class Tactics:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.aims, self.log = planner, planner.aims, planner.log
        self.seat = planner.worlds.seat
        self.threats: list[Plan] = []

    def ranked(self, places: Sequence[int]) -> list[Line]:
        """Give the ways through the turn that begin with these options, the best first."""
        stage, lines = self.planner.stage, list[Line]()
        for line in self._lines(stage, self.seat, places):
            if self._wins(line, self.seat) and not self.aims.together:
                return [line, *lines]
            lines.append(line)
        (rng := Stream(stage.seed, 4)).shuffle(lines)
        lines.sort(key=lambda line: -line.lead)
        lines[:JUDGED] = sorted(
            lines[:JUDGED], key=lambda x: 4 * CLOSE * rng.random() - self._value(x)
        )
        last, risks = self.log.worlds + ANSWERS, list[float]()
        for line in lines:
            risks.append(self._risk(line))
            if not risks[-1] or self.log.worlds > last:
                break
        risks += [UNKNOWN] * (len(lines) - len(risks))
        return [lines[place] for place in sorted(range(len(lines)), key=risks.__getitem__)]

    def _lines(self, stage: Stage, seat: int, places: Sequence[int]) -> Iterator[Line]:
        """Yield a seat's lines as they end, the shortest first."""
        plans: list[Plan] = [(place,) for place in places]
        left = WORLDS
        while plans:
            going = []
            for plan in plans:
                if (line := self._try(stage, seat, plan)).options:
                    going.append(line)
                else:
                    yield line
            if sum(line.options for line in going) > NARROW:
                going = list({(line.questions[-1], line.lead): line for line in going}.values())
            going.sort(key=lambda line: -line.lead)
            left -= len(plans)
            plans = []
            for line in going:
                if len(plans) + line.options <= min(WIDEST, left):
                    plans += [(*line.plan, place) for place in range(line.options)]
                else:
                    yield line

    def _try(self, stage: Stage, seat: int, plan: Plan) -> Line:
        """Follow a plan to the seat's next choice, or the next turn. Others choose at random."""
        left, rng = list(plan), Stream(stage.seed, 3)
        questions: list[Hashable] = []
        turn, luck, found = 0, None, None

        def answer(run: Run, decision: Decision) -> int | str:
            nonlocal turn, luck, found
            if len(left) == len(plan):
                turn, luck = run.state.turns, _luck(run, seat)
            elif run.state.turns > turn:
                found = Line(plan, tuple(questions), self.aims.standing(run, seat))
                run.stop()
            elif decision.player != seat or decision.task is not None:
                luck = None
                return decision.at_random(rng)
            else:
                questions.append(question(turn, decision.prompt, decision.about, decision.options))
            if left and left[0] < len(decision.options):
                return left.pop(0)
            options = len(decision.options) if luck == _luck(run, seat) else 0
            found = Line(plan, tuple(questions), self.aims.standing(run, seat), options)
            run.stop()

        run = stage.play(answer)
        self.log.worlds += 1
        self.log.work += 25 * len(plan)
        if found is None:
            ending = Ending.of(run)
            return Line(plan, tuple(questions), self.aims.merit(ending, seat), ending=ending)
        return found

    def _value(self, line: Line) -> float:
        return line.lead if line.ending else self.planner.prospect(line.plan, whole=True).value

    def _risk(self, line: Line) -> float:
        """Give the share of worlds in which a line loses, or lets the rival who is next win."""
        if line.ending:
            return float(bool(line.ending.winners) and self.seat not in line.ending.winners)
        stage, decision = self._after(self.planner, line.plan)
        if decision is None or self.aims.sides[decision.player] == self.aims.sides[self.seat]:
            return 0.0
        rival, answers = decision.player, list[Line]()
        if self._any_wins(stage, rival, self.threats):
            return 1.0
        for answer in self._lines(stage, rival, range(min(WIDEST, len(decision.options)))):
            if self._wins(answer, rival):
                self.threats = [answer.plan, *self.threats][:THREATS]
                return 1.0
            answers.append(answer)
        # It may have been saved by a lucky draw, so the strongest answers are tried elsewhere.
        plans = [answer.plan for answer in sorted(answers, key=lambda x: -x.lead)[:THREATS]]
        elsewhere = (self._after(planner, line.plan) for planner in self.others)
        lost = [
            self._any_wins(there, rival, plans + self.threats)
            for there, asked in elsewhere
            if asked and asked.player == rival
        ]
        return sum(lost) / (1 + OTHERS)

    @cached_property
    def others(self) -> list[Planner]:
        return [self.planner.elsewhere(number) for number in range(1, 1 + OTHERS)]

    def _any_wins(self, stage: Stage, seat: int, plans: Sequence[Plan]) -> bool:
        return any(self._wins(self._try(stage, seat, plan), seat) for plan in plans)

    def _after(self, planner: Planner, plan: Plan) -> tuple[Stage, Decision | None]:
        """Set the stage for the decision at which a plan ends, if the rules get so far."""
        found: list[Decision] = []
        run = planner.follow(plan, lambda run, at: found.append(at), whole=True, marks=True)
        return Stage(run.start, run.steps, planner.stage.seed), found[0] if found else None

    def _wins(self, line: Line, seat: int) -> bool:
        return line.ending is not None and self.aims.win(line.ending, seat) == 1


def _luck(run: Run, seat: int) -> tuple[int, int]:
    """Give what changes with a roll or a draw. Past one, a plan would rest on how it fell."""
    unseen = [card for zone in run.zones for card in zone if not seen_by(card) >> seat & 1]
    return run.chance.state, len(unseen)
