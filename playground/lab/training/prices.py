"""What things cost in one game, counted in calls and lines so that a seed repeats on any machine.

A unit of work is about a microsecond of a usual core.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from types import FrameType
from typing import Any, NamedTuple

from playground.bots.learning.learners.learner import Log
from playground.bots.learning.learners.stage import Stage
from playground.bots.seating import Bot, random_bot
from playground.bots.sides import judged
from playground.engine.cards import seen_by
from playground.engine.game import Game
from playground.engine.places import is_designers
from playground.engine.play.chance import Stream, first_state
from playground.engine.play.decisions import Answer, Decision
from playground.engine.play.run import Run, stop_there
from playground.engine.play.snapshots import opening
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Situation, Worlds
from playground.lab.running.batches import Trial
from playground.match import Match, resume
from playground.scores import judge_of

SECOND = 1_000_000
CALL, LINE = 0.45, 0.04
COUNTED = ("playground.engine.", "playground.bots.se", "playground.bots.greedy")
POSITIONS = 6


class Prices(NamedTuple):
    move: float  # The rules' own work, from one decision to the next.
    view: float  # Copying the whole of a view, and working out its scores.
    imagining: float  # A world, with thinking back on what the seat knows.
    world: float  # Replaying one, up to the decision.
    lead: float  # Working out every seat's true score.

    def of(self, log: Log) -> float:
        """Give the work of a seat's decisions."""
        plans = log.worlds * (self.world + self.move + self.lead) + log.stages * self.imagining
        return log.work + log.views * self.view + len(log.leads) * self.lead + plans


def work_of(job: Callable[[], object]) -> float:
    """Count the work of the rules and the engine. A first, uncounted go fills their caches."""
    job()
    steps = steps_of(job, COUNTED)
    return LINE * steps.lines + CALL * (steps.calls + steps.own_calls)


@dataclass
class Steps:
    lines: int = 0  # Of the designer's code.
    calls: int = 0  # Likewise.
    own_calls: int = 0  # Of playground's modules that are counted.


def steps_of(job: Callable[[], object], counted: tuple[str, ...]) -> Steps:
    steps, tracer = Steps(), sys.gettrace()

    def line(frame: FrameType, event: str, argument: Any) -> Any:
        steps.lines += 1
        return line

    def call(frame: FrameType, event: str, argument: Any) -> Any:
        if str(frame.f_globals.get("__name__")).startswith(counted):
            steps.own_calls += 1
        elif is_designers(frame.f_globals):
            steps.calls += 1
            return line
        return None

    collecting = gc.isenabled()
    gc.disable()  # Closing the generators of earlier games would be counted, at random.
    sys.settrace(call)
    try:
        job()
    finally:
        sys.settrace(tracer)
        if collecting:
            gc.enable()
    return steps


class PriceList:
    """Prices a game, and any bot, at a few positions of one random game."""

    def __init__(self, rules: Game) -> None:
        whole = Match(rules).finish()
        moves = len(whole.moves)
        stops = sorted({moves * (2 * n + 1) // (2 * POSITIONS) for n in range(POSITIONS)})
        self.positions = [at for stop in stops if (at := whole.at(stop)).options]
        trial = Trial(rules, [_any_option] * rules.players)
        run = trial.run(0)
        answers = [step for step in run.steps if isinstance(step, Answer)]
        self.sealed = sum(bool(x.block or x.secret) for x in answers) / max(1, len(answers))
        self.has_luck = run.chance.state != first_state(0)
        self.has_secrets = self.sealed > 0 or any(seen_by(zone) != -1 for zone in run.zones)
        if (imagining := _price_of_imagining(rules, 4)) < SECOND / 200:  # A longer look is cheap.
            imagining = _price_of_imagining(rules, 24)
        self.prices = Prices(
            move=15 + work_of(partial(trial.run, 0)) / max(1, run.moves),
            view=self._mean(lambda at: partial(_read_all, at)),
            imagining=imagining,
            world=self._mean(lambda at: partial(_replay, worlds_of(at.view(at.player)))),
            lead=5 + work_of(partial(judged, run, "outlook", "score")),
        )

    def of_bot(self, bot: Bot) -> tuple[float, float]:
        """Give the price of one decision, and the work that it took to find that."""
        costs: list[float] = []
        for at in self.positions[1::2] + self.positions[::2]:
            if bot is not random_bot and sum(costs) < SECOND / 10:
                costs.append(work_of(partial(_ask, bot, at.view(at.player))))
        return self.prices.view / 2 + fmean(costs or [0]), 4 * sum(costs)

    def _mean(self, job_at: Callable[[Match], Callable[[], object]]) -> float:
        return fmean([work_of(job_at(at)) for at in self.positions] or [0])


def _any_option(view: View, options: list[Any], rng: Random) -> Any:
    """Play at random, but through a view as a learner does."""
    return rng.choice(options)


def _ask(bot: Bot, view: View) -> None:
    bot(view, list(view.options), Stream())


def _read_all(match: Match) -> None:
    view = match.view(match.player)
    if judge := judge_of(type(match.rules), "outlook", "score"):
        for seat in range(view.players):
            with suppress(Exception):  # It may need a secret.
                judge(view, seat)


def _replay(worlds: Worlds) -> None:
    Run(worlds.start, 0, stop_there, worlds.before).play()


def _price_of_imagining(rules: Game, moves: int) -> float:
    """Imagine at each of a game's first decisions. A seat thinks about each turn only once."""
    made = 0

    def answer(run: Run, decision: Decision) -> int | str:
        nonlocal made
        if (made := run.moves) >= moves:
            run.stop()
        situation = Situation(run.state, decision, run.chosen, run.route, resume)
        Stage.imagined(worlds_of(View(situation, decision.player)), 0).play(stop_there)
        return decision.at_random(Stream(made))

    return work_of(lambda: Run(opening(rules, 0), 0, answer).play()) / max(1, made)
