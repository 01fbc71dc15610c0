"""One or two parameters through a range of values, all on the same seeds."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.bots.names import Bots
from playground.drawing.colours import SEATS, seat_colour
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules
from playground.engine.values import is_number
from playground.lab.data import statistics
from playground.lab.data.bars import BLUE
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import Measures
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.parts import setting

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart

MAX_SETTINGS = 1000


def sweep(
    rules: Game | type[Game],
    values: Mapping[str, Iterable[Any]],
    games: int = 400,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Sweep:
    """Playtest every combination of the values of one or two parameters.

    >>> sweep(Pig, {"target": [20, 40]}, games=20).table.target.tolist()
    [20, 40]
    """
    if not isinstance(values, Mapping) or not 1 <= len(values) <= 2:
        raise ParameterError('Sweep one or two parameters, such as {"target": [50, 100]}.')
    axes = {name: listed(name, choices) for name, choices in values.items()}
    settings = list(itertools.islice(itertools.product(*axes.values()), MAX_SETTINGS + 1))
    if len(settings) > MAX_SETTINGS:
        raise ParameterError(f"A sweep has at most {MAX_SETTINGS:,} settings. Try pg.tune.")
    base, runner = as_rules(rules), Runner(seed, workers, executor)
    rule_sets = [base.replace(**dict(zip(axes, s, strict=True))) for s in settings]
    seeds_for(seed, games)  # A mistake here should not wait for bots to be trained.
    trials = [trial(each, bots, measures, runner, retrained=True) for each in rule_sets]
    return Sweep(axes, play(runner, trials, games, "Sweeping"))


def listed(name: str, choices: Any) -> list[Any]:
    """Check the values to try for a parameter."""
    several = isinstance(choices, Iterable) and not isinstance(choices, str)
    if not several or not (found := list(itertools.islice(choices, MAX_SETTINGS + 1))):
        raise ParameterError(f"Give {name} a list of values to try, not {choices!r}.")
    return found


class Sweep(Tabled):
    """A playtest for each setting, in `results`."""

    def __init__(self, axes: dict[str, list[Any]], results: list[Playtest]) -> None:
        self._axes, self.results = axes, results

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a setting. Each figure has a column, and two more for its `_low` and `_high`."""
        import pandas as pd

        rows = [
            {**{name: setting(result.rules, name) for name in self._axes}, "games": len(result)}
            for result in self.results
        ]
        for key, (_, found) in self._figures.items():
            for row, e in zip(rows, found, strict=True):
                if e is not None:
                    row |= {key: e.value, f"{key}_low": e.low, f"{key}_high": e.high}
        return pd.DataFrame(rows)

    @cached_property
    def _figures(self) -> dict[str, statistics.Figure]:
        found = statistics.figures(self.results)
        return {statistics.apart(key) if key in self._axes else key: found[key] for key in found}

    def chart(self, *figures: str) -> Chart:
        """Draw bands for one parameter, or heat maps for two. Name columns to draw only those."""
        if missing := set(figures) - self._figures.keys():
            raise ParameterError(unknown("figure", min(missing), self._figures))
        varied = [
            k
            for k, (s, found) in self._figures.items()
            if s.shown and (s.seat is not None or len({e and e.value for e in found}) > 1)
        ]
        return (self._bands if len(self._axes) == 1 else self._heat_maps)(list(figures or varied))

    def _bands(self, keys: list[str]) -> Chart:
        from playground.drawing.chart import Chart, plain
        from playground.lab.data.charts import band, percent

        ((name, values),) = self._axes.items()
        numeric = all(map(is_number, values))
        xs = values if numeric else list(range(len(values)))
        panels: dict[str, list[str]] = {}
        for key in keys:
            statistic = self._figures[key][0]
            outcome = statistic.seat is not None or key in ("draws", "stalled")
            title = (
                "Who wins" if outcome else "Endings" if key.startswith("ends_") else statistic.label
            )
            panels.setdefault(title, []).append(key)
        chart = Chart(len(panels))
        for title, group in panels.items():
            axes = chart.panel(title, name)
            for place, (statistic, found) in enumerate(map(self._figures.__getitem__, group)):
                points = sorted(
                    (x, e.value, e.low, e.high) for x, e in zip(xs, found, strict=True) if e
                )
                other = {"draws": "#8c8c8c", "stalled": "#222"}.get(
                    statistic.key, SEATS[place % 8] if place else BLUE
                )
                colour = (
                    other
                    if statistic.seat is None
                    else seat_colour(self.results[0].rules, statistic.seat)
                )
                band(axes, *zip(*points, strict=True), colour, statistic.label)  # type: ignore[call-arg]
            if len(xs) <= 12:
                axes.set_xticks(xs, [f"{plain(value):.16}" for value in values])
            if statistic.is_share:
                percent(axes.yaxis)
            chart.add_legend(axes)
        return chart

    def _heat_maps(self, keys: list[str]) -> Chart:
        from playground.drawing.chart import Chart, plain
        from playground.lab.data.charts import heat

        (down, rows), (across, columns) = self._axes.items()
        chart = Chart(len(keys), height=1.2 + 0.5 * min(len(rows), 8))
        for statistic, found in map(self._figures.__getitem__, keys):
            axes = chart.panel(statistic.label, across)
            axes.set_ylabel(plain(down))
            cells = [found[n : n + len(columns)] for n in range(0, len(found), len(columns))]
            heat(axes, rows, columns, cells)
        return chart

    def __repr__(self) -> str:
        first = self.results[0]
        lines = [f"{len(first):,} games a setting, {first.bots}"]
        for number, result in enumerate(self.results):
            values = ", ".join(f"{name}={setting(result.rules, name)!r}" for name in self._axes)
            shown = (figure for figure in self._figures.values() if figure.statistic.shown)
            found = ((s.label, e) for s, row in shown if (e := row[number]))
            lines.append(f"  {values}: " + "; ".join(f"{label} {e.headline}" for label, e in found))
        return "\n".join(lines)

    def _repr_png_(self) -> bytes:
        return self.chart()._repr_png_()
