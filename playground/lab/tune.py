"""Searching for the parameters that meet a designer's goals, with Optuna."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.arguments import whole_number
from playground.bots.names import Bots
from playground.engine.errors import ParameterError, PlaygroundError, unknown
from playground.engine.game import Game, as_rules, parameters
from playground.engine.params import BaseParam
from playground.engine.values import is_number
from playground.lab.data import statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import Measures
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors
from playground.lab.sweep import listed
from playground.markup import html

if TYPE_CHECKING:
    import pandas as pd

FINALISTS, MISS = 3, 0.5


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
    `seat_gap` (best win rate less worst), `turns`, `draws`, `stalled`, `wins_0`…, `ends_<ending>`
    or a measure: `{"seat_gap": (0, 0.02), "turns": (20, 30)}`. By default, seats are evened out.
    """
    base, runner = as_rules(rules), Runner(seed, workers, executor)
    space = _space(base, values)
    aims = _aims({"seat_gap": (0, 0.02)} if goals is None else goals, base, measures or {})
    study = _study(seed)
    tried: dict[Game, _Try] = {}

    def judge(candidates: list[Game], count: int, title: str, skip: int = 0) -> list[_Try]:
        played = play(
            runner, [trial(c, bots, measures, runner) for c in candidates], count, title, skip
        )
        return [_Try(results, [aim.measure(results) for aim in aims]) for results in played]

    if whole_number(trials, "trials") < 1:
        raise ParameterError(f"trials must be 1 or more, not {trials}.")
    refusal, final = None, None
    with contextlib.suppress(KeyboardInterrupt):
        for _ in range(4 * trials):  # Settings that are refused, or were tried, cost nothing.
            suggestion = study.ask()
            try:
                candidate = base.replace(
                    **{n: _suggest(suggestion, n, s) for n, s in space.items()}
                )
            except ParameterError as error:
                refusal = error
                study.tell(suggestion, math.inf)
                continue
            if candidate not in tried:
                (tried[candidate],) = judge(
                    [candidate], games, f"Setting {len(tried) + 1} of {trials}"
                )
            study.tell(suggestion, tried[candidate].distance)
            if len(tried) == trials:
                break
        if not tried and refusal:
            raise refusal
        # The best of many was lucky too, so a run-off picks, and yet other seeds give the figures.
        best = sorted(tried, key=lambda candidate: tried[candidate].distance)[:FINALISTS]
        winner = min(judge(best, 3 * games, "Run-off", games), key=lambda t: t.distance)
        (final,) = judge([winner.results.rules], 5 * games, "Confirming", 4 * games)
    if not tried:
        raise KeyboardInterrupt
    return Tuning(list(space), list(tried.values()), final)


class Goal(NamedTuple):
    """A range that a figure should lie in, and what was found."""

    name: str
    low: float
    high: float
    estimate: Estimate | None = None

    def measure(self, results: Playtest) -> Goal:
        kind, _, which = self.name.partition("_")
        if self.name in ("turns", *results._games.measures):
            found = results.mean(self.name)
        elif self.name in ("seat_gap", "draws"):
            found = statistics.seat_gap(results) if kind == "seat" else results.draw_rate()
        else:
            found = (
                results.win_rate(int(which))
                if kind == "wins"
                else results.ending_rate(which or kind)
            )
        return self._replace(estimate=found)

    @property
    def distance(self) -> float:
        """How far off it is, in tolerances. Within the range, the middle is a little better.

        A miss costs something by itself, or that liking would outweigh a miss of a wide range.
        """
        e = self.estimate
        if e is None or math.isnan(e.value):
            return math.inf
        middle = 0 if self.low <= 0 and e.is_share else (self.low + self.high) / 2
        width = self.high - self.low if math.isfinite(middle) else 0
        unit = max(
            width, 0.05 if e.is_share else 0.05 * abs(min(self.low, self.high, key=abs)) or 0.05
        )
        outside = max(self.low - e.value, e.value - self.high, 0)
        off_centre = 0.1 * abs(e.value - middle) if width else 0
        return MISS * (outside > 0) + (outside + off_centre) / unit

    @property
    def status(self) -> str:
        """ "met" or "missed" if the whole interval says so, or else what is likely."""
        e = self.estimate
        if e is None or e.high < self.low or e.low > self.high:
            return "missed"
        if self.low <= e.low and e.high <= self.high:
            return "met"
        return "probably met" if self.low <= e.value <= self.high else "probably missed"

    @property
    def aim(self) -> str:
        scale, unit = (100, "%") if self.estimate and self.estimate.is_share else (1, "")
        return f"{self.low * scale:g} to {self.high * scale:g}{unit}"


class _Try(NamedTuple):
    results: Playtest
    goals: list[Goal]

    @property
    def distance(self) -> float:
        return sum(goal.distance for goal in self.goals)


class Tuning(Tabled):
    """The best `rules` found, and how its `goals` stand in `results`, on seeds of their own."""

    def __init__(self, names: list[str], tried: list[_Try], final: _Try | None) -> None:
        self._names, self._tried = names, sorted(tried, key=lambda attempt: attempt.distance)
        self.confirmed = final is not None
        self.results, self.goals = final or self._tried[0]
        self.rules = self.results.rules

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each setting that was tried, nearest to the goals first."""
        import pandas as pd

        return pd.DataFrame(
            {name: getattr(attempt.results.rules, name) for name in self._names}
            | {g.name: g.estimate.value for g in attempt.goals if g.estimate}
            | {"distance": attempt.distance}
            for attempt in self._tried
        )

    def _heading(self) -> str:
        how = "fresh games" if self.confirmed else "games, unconfirmed since it was interrupted"
        best = f"Best of {len(self._tried)} settings: {self.rules!r}."
        return f"{best} On {len(self.results):,} {how}, with {self.results.bots}:"

    def __repr__(self) -> str:
        lines = (f"  {g.name} {g.aim}: {g.status}, at {g.estimate}" for g in self.goals)
        return "\n".join([self._heading(), *lines])

    def _repr_html_(self) -> str:
        rows = [
            [g.name, g.aim, html("lab.figure", g.estimate), g.status]
            for g in self.goals
            if g.estimate
        ]
        return str(html("lab.titled", self._heading(), ["Goal", "Aim", "Found", ""], rows))


def _space(rules: Game, values: Any) -> dict[str, list[Any] | BaseParam[Any]]:
    """Give each parameter its list of values, or its declared range."""
    given = (
        values
        if isinstance(values, Mapping)
        else dict.fromkeys([values] if isinstance(values, str) else values)
    )
    params, space = parameters(type(rules)), dict[str, list[Any] | BaseParam[Any]]()
    for name, choices in given.items():
        if name not in params:
            raise ParameterError(unknown("parameter", name, params))
        param = params[name]
        if choices is None and param.low is not None and param.high is not None:
            space[name] = param
        else:
            declared = (False, True) if isinstance(param.default, bool) else param.choices
            space[name] = listed(name, declared if choices is None else choices)
    if not space:
        raise ParameterError(f"Name the parameters to tune, among: {', '.join(params)}.")
    return space


def _aims(goals: Any, rules: Game, measures: Measures) -> list[Goal]:
    known = [
        "seat_gap",
        "turns",
        "draws",
        "stalled",
        *(f"wins_{s}" for s in range(rules.players)),
        *measures,
    ]
    if not isinstance(goals, Mapping) or not goals:
        raise ParameterError('goals is a dict of ranges, such as {"turns": (20, 30)}.')
    for name, span in goals.items():
        if name not in known and not str(name).startswith("ends_"):
            raise ParameterError(unknown("goal", name, [*known, "ends_<ending>"]))
        pair = isinstance(span, list | tuple) and len(span) == 2 and all(map(is_number, span))
        if not pair or span[0] > span[1]:
            raise ParameterError(f"The goal for {name} must be (low, high), not {span!r}.")
        if name not in ("turns", *measures) and span[1] > 1:
            raise ParameterError(f"{name} is a share, from 0 to 1: for 2 in 100, write 0.02.")
    return [Goal(name, *span) for name, span in goals.items()]


def _suggest(suggestion: Any, name: str, choices: list[Any] | BaseParam[Any]) -> Any:
    if isinstance(choices, BaseParam) and choices.whole:
        return suggestion.suggest_int(name, choices.low, choices.high)
    if isinstance(choices, BaseParam):
        return float(f"{suggestion.suggest_float(name, choices.low, choices.high):.3g}")
    if all(map(is_number, choices)):  # Near places then mean near values.
        return sorted(choices)[suggestion.suggest_int(name, 0, len(choices) - 1)]
    return choices[suggestion.suggest_categorical(name, range(len(choices)))]


def _study(seed: int) -> Any:
    try:
        import optuna
    except ImportError:
        raise PlaygroundError("Tuning needs Optuna. Install it with: pip install optuna") from None
    loudness = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        return optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    finally:
        optuna.logging.set_verbosity(loudness)
