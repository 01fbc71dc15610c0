"""A decision in one imagined world, from which any number of plans can be tried."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from playground.bots.learning.learners.learner import Log
from playground.bots.seating import indices
from playground.engine.errors import RulesError
from playground.engine.play.chance import first_state
from playground.engine.play.decisions import Decision
from playground.engine.play.masks import cards_of
from playground.engine.play.run import Chooser, Run, Step, stop_there
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Redraw, Worlds

FEW = 12  # Options.


class Stage(NamedTuple):
    """The start of a turn, and the steps from there to the decision."""

    start: Snapshot
    steps: Sequence[Step]
    seed: int

    @classmethod
    def imagined(cls, worlds: Worlds, seed: int) -> Stage:
        run = worlds.world(seed, stop_there)
        run.play()
        steps = [SameDeal(x) if isinstance(x, Redraw) and not x.outside else x for x in run.steps]
        return cls(run.start, steps, seed)

    def play(self, chooser: Chooser, marks: bool = False) -> Run:
        """Reach the decision, and let a chooser go on from there.

        Rules may break in a world that could not have come about. That run just has no ending.
        """
        run = Run(self.start, self.seed, chooser, self.steps, marks=marks)
        with suppress(RulesError):
            run.play()
        return run


def sure_win(view: View, options: Sequence[Any], log: Log) -> int | None:
    """Find an option that wins outright and at once, with no luck, among a few."""
    if len(options) > FEW:
        return None
    stage = Stage.imagined(worlds_of(view), 0)
    log.stages, log.worlds = log.stages + 1, log.worlds + len(options)
    for place, offered in enumerate(indices(options, view.options)):
        run = stage.play(partial(_once, [offered]))
        if run.winners == (view.seat,) and run.chance.state == first_state(stage.seed):
            return place
    return None


def _once(answers: list[int], run: Run, decision: Decision) -> int:
    return answers.pop() if answers else run.stop()


class SameDeal:
    """Deals the unseen faces once, which is slow, and from then on repeats that deal."""

    def __init__(self, redraw: Redraw) -> None:
        self.redraw, self.block = redraw, redraw.block
        self.sources: list[int] | None = None  # For each card, the one whose face it gets.

    def apply(self, run: Run) -> None:
        cards = cards_of(run.zones)
        faces = [(vars(card), type(card)) for card in cards]
        if self.sources is None:
            self.redraw.apply(run)
            places = {id(fields): place for place, (fields, _) in enumerate(faces)}
            self.sources = [places[id(vars(card))] for card in cards]
        for card, source in zip(cards, self.sources, strict=True):
            card.__dict__, card.__class__ = faces[source]
