"""`pg.tune`: the search, and what it found."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from playground.arguments import whole_number
from playground.bots.names import Bots
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.lab.data import statistics
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import Measures, Trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.tuning.goals import Goal, goals_from
from playground.lab.tuning.space import Attempt, Space
from playground.markup import html
from playground.parts import setting
from playground.words import joined

if TYPE_CHECKING:
    import pandas as pd

FINALISTS = 5
GLANCE = 50  # The fewest games on which a setting is given up.
DISTANCE = attrgetter("distance")


def tune(
    rules: Game | type[Game],
    values: Iterable[str] | Mapping[str, Iterable[Any] | None],
    goals: Mapping[str, tuple[float, float]] | None = None,
    trials: int = 30,
    games: int = 400,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Tuning:
    """Search some parameters for rules that meet goals, and confirm the best on fresh seeds.

    `values` names the parameters, or gives each a list to choose from. A goal is a range for
    `seat_gap` (best win rate less worst), `turns`, `draws`, `stalled`, `wins_0`…, `table_wins`,
    `team_wins_0`…, `ends_<ending>` or a measure: `{"seat_gap": (0, 0.02), "turns": (20, 30)}`.
    By default, seats are evened out.
    """
    base, runner = as_rules(rules), Runner(seed, workers, executor)
    space = Space(base, values, runner.seed)
    aims = goals_from({"seat_gap": (0, 0.02)} if goals is None else goals, base, measures or {})
    if whole_number(trials, "trials") < 1:
        raise ParameterError(f"trials must be 1 or more, not {trials}.")
    seeds_for(seed, games)
    tried: dict[Game, Attempt] = {}
    refusal, final = None, None
    with contextlib.suppress(KeyboardInterrupt):
        for _ in range(4 * trials):  # Settings that are refused, or were tried, cost nothing.
            try:
                candidate = base.replace(**space.ask())
            except ParameterError as error:
                refusal = error
                space.tell(None)
                continue
            if candidate not in tried:
                one = trial(candidate, bots, measures, runner)
                title = f"Setting {len(tried) + 1} of {trials}"
                tried[candidate] = _screened(runner, one, games, aims, title)
            space.tell(tried[candidate])
            if len(tried) == trials:
                break
        if not tried and refusal:
            raise refusal
        # The best of many was lucky too, so a run-off picks, and yet other seeds give the figures.
        best = [x.results._trial for x in sorted(tried.values(), key=DISTANCE)[:FINALISTS]]
        saved = sum(games - len(attempt.results) for attempt in tried.values())
        count = 2 * games + min(4 * games, saved // FINALISTS)
        run_off = [_attempt(x, aims) for x in play(runner, best, count, "Run-off", games)]
        winner = min(run_off, key=DISTANCE).results._trial
        final = _attempt(play(runner, [winner], 5 * games, "Confirming", games + count)[0], aims)
    if not tried:
        raise KeyboardInterrupt
    return Tuning(list(space.axes), list(tried.values()), final)


def _attempt(results: Playtest, goals: list[Goal]) -> Attempt:
    return Attempt(results, [goal.measure(results) for goal in goals])


def _screened(runner: Runner, one: Trial, games: int, goals: list[Goal], title: str) -> Attempt:
    """Play a quarter of the games, and the rest only if no goal is plainly missed."""
    (first,) = play(runner, [one], min(games, max(GLANCE, games // 4)), title)
    attempt = _attempt(first, goals)
    if len(first) == games or runner.interrupted or any(g.is_far for g in attempt.goals):
        return attempt
    (rest,) = play(runner, [one], games - len(first), title, len(first))
    return _attempt(first._followed_by(rest), goals)


class Tuning(Tabled):
    """The best `rules` found, and how its `goals` stand in `results`, on seeds of their own."""

    def __init__(self, names: list[str], tried: list[Attempt], final: Attempt | None) -> None:
        self._names, self._tried = names, sorted(tried, key=DISTANCE)
        self.confirmed = final is not None
        self.results, self.goals = final or self._tried[0]
        self.rules = self.results.rules

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each setting that was tried, nearest to the goals first."""
        import pandas as pd

        return pd.DataFrame(
            {name: setting(attempt.results.rules, name) for name in self._names}
            | {self._column(g.name): g.estimate.value for g in attempt.goals if g.estimate}
            | {"distance": attempt.distance}
            for attempt in self._tried
        )

    def _column(self, goal: str) -> str:
        return statistics.apart(goal) if goal in (*self._names, "distance") else goal

    @property
    def out_of_reach(self) -> list[str]:
        """The goals that the best rules miss, and that every other setting plainly missed too."""
        return [
            goal.name
            for number, goal in enumerate(self.goals)
            if all(x.status == "missed" for x in (goal, *self._history(number)))
        ]

    @property
    def verdict(self) -> str:
        missed = [goal.name for goal in self.goals if goal.status.endswith("missed")]
        if not missed:
            sure = all(goal.status == "met" for goal in self.goals)
            return f"Every goal is {'met' if sure else 'met, or probably met'}."
        said = [self._beyond(n) for n, g in enumerate(self.goals) if g.name in self.out_of_reach]
        if said:
            return " ".join([*said, "Try a wider range, finer steps or another parameter."])
        if len(self.goals) > 1:
            return f"No setting met all the goals at once: the best misses {joined(missed)}."
        return "The goal was not met, but may be within reach: try more trials, or more games."

    def _history(self, number: int) -> list[Goal]:
        return [attempt.goals[number] for attempt in self._tried]

    def _beyond(self, number: int) -> str:
        goal = self.goals[number]
        found = sorted((x.estimate for x in self._history(number) if x.estimate), key=float)
        under = [e.headline for e in found if e.value < goal.low]
        over = [e.headline for e in found if e.value > goal.high]
        if under and over:
            how = f"it jumps from {under[-1]} to {over[0]}"
        else:
            how = f"the nearest was {(under[-1:] + over + ['?'])[0]}"
        return f"{goal.name} of {goal.aim} is out of reach among these settings: {how}."

    def _heading(self) -> str:
        how = "fresh games" if self.confirmed else "games, unconfirmed since it was interrupted"
        best = f"Best of {len(self._tried)} settings: {self.rules!r}."
        return f"{best} On {len(self.results):,} {how}, with {self.results.bots}:"

    def __repr__(self) -> str:
        lines = (f"  {g.name} {g.aim}: {g.status}, at {g.estimate}" for g in self.goals)
        return "\n".join([self._heading(), *lines, self.verdict])

    def _repr_html_(self) -> str:
        rows = [
            [g.name, g.aim, html("lab.figure", g.estimate), g.status]
            for g in self.goals
            if g.estimate
        ]
        table = html("lab.titled", self._heading(), ["Goal", "Aim", "Found", ""], rows)
        return str(html("common.paragraph", html("common.bold", self.verdict)) + table)
