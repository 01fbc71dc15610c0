"""Restricted play: what a seat loses when it may not use an action or a card."""

from __future__ import annotations

from dataclasses import replace

from playground.bots.habit import Habit, Options, labels_of
from playground.bots.names import Bots, default_bot
from playground.engine.errors import ParameterError, listing, unknown
from playground.engine.game import Game, as_rules, seat_name, seat_number
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.data import estimates, statistics
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import NoteTaker
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors
from playground.markup import html


def restricted_play(
    rules: Game | type[Game],
    barred: Options,
    seat: int | None = None,
    games: int = 400,
    bots: Bots | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executors = None,
) -> Restriction:
    """Play the same seeds with and without a ban on one seat; with no `seat`, on each in turn.

    `barred` is what a `Habit` would `never` take. The bots are the game's own, or else greedy.
    """
    rules = as_rules(rules)
    runner = Runner(seed, workers, executor)
    free = trial(rules, bots or default_bot(type(rules)), runner=runner)
    place = 0 if seat is None else seat_number(rules, seat, "The seat", ParameterError)
    free = replace(free, rotate=seat is None, note_taker=_Offers)
    labels, seated = () if callable(barred) else labels_of(barred), list(free.bots)
    seated[place] = Habit(seated[place], never=labels or barred)
    bound = replace(free, bots=seated, note_taker=None)
    results = play(runner, [free, bound], games, "Restricted play")
    offered = sorted(set().union(*results[0]._games.notes))
    if labels and not set(labels) & set(offered):
        raise ParameterError(unknown("option in these games called", labels[0], offered))
    return Restriction(results[0], results[1], seat, listing(labels) if labels else "these options")


class _Offers(NoteTaker):
    def __init__(self) -> None:
        self.labels: set[str] = set()

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if not decision.forced:
            self.labels.update(map(str, decision.options))

    def notes(self, run: Run) -> set[str]:
        return self.labels


class Restriction:
    """The wins of the seat's side when `free` and when `barred`, and the `loss` between them."""

    def __init__(self, free: Playtest, barred: Playtest, seat: int | None, what: str) -> None:
        before, after = (
            statistics.first_bots_wins(side) if seat is None else statistics.team_wins(side, seat)
            for side in (free, barred)
        )
        self.results = barred
        self.free, self.barred = before.estimate(), after.estimate()
        self.loss = estimates.change(after.values, before.values, is_share=True)
        who = "a seat" if seat is None else seat_name(free.rules, seat)
        if not free._sides.all_rivals and free.rules.players > 1:
            what, who = f"{what} for {who}", "the table" if free._sides.together else "its side"
        self._figures = (
            f"Without {what}, {who} wins {self.barred.headline}, against {self.free.headline}: "
            f"it is worth {self.loss.headline} (95% interval {self.loss.interval}, "
            f"{len(free):,} games, {free.bots})."
        )

    @property
    def verdict(self) -> str:
        if self.loss.low > 0:
            return f"It matters. {self._figures}"
        if self.loss.high < 0:
            return f"These bots do better without it. {self._figures}"
        return f"Too close to call. {self._figures}"

    def __repr__(self) -> str:
        return self.verdict

    def _repr_html_(self) -> str:
        return str(html("common.paragraph", self.verdict))
