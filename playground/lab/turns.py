"""A measure followed from turn to turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.bots.sides import Sides
from playground.drawing.colours import seat_colour
from playground.engine.errors import ParameterError
from playground.engine.game import Game
from playground.engine.play.run import Run
from playground.lab.data import estimates
from playground.lab.data.export import Tabled
from playground.lab.data.measures import MOST_COLUMNS
from playground.lab.data.values import Path, is_amount, leaves
from playground.lab.running.batches import NoteTaker, measured
from playground.scores import scores

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart

Trace = list[dict[Path, float]]  # After each number of turns, the numbers in the measure.


class TurnNotes(NoteTaker):
    def __init__(self, measure: Callable[[Any], Any]) -> None:
        self.measure = measure
        self.trace: Trace = []

    def turn_begins(self, run: Run) -> None:
        self.trace.append(measured("by turn", self._numbers, run.seed, run.state))

    def _numbers(self, state: Game) -> dict[Path, float]:
        found = leaves(self.measure(state), state)
        return {path: float(value) for path, value in found if is_amount(value)}

    def notes(self, run: Run) -> Trace:
        self.turn_begins(run)
        return self.trace


def scorer(rules: Game) -> Callable[[Any], list[float]]:
    if not hasattr(rules, "score"):
        raise ParameterError(f"{type(rules).__name__} needs a method score(self, player) for this.")
    return scores


def deficit(sides: Sides, trace: Trace, winners: tuple[int, ...]) -> float:
    """Tell how far the one side that won was once behind the leader."""
    if not winners or sides.win(winners, winners[0]) < 1:
        return 0
    rows = ([*turn.values()] for turn in trace)
    return max(max(row) - max(row[seat] for seat in winners) for row in rows)


class ByTurn(Tabled):
    """The mean after each number of turns, over the games that last so long."""

    def __init__(self, rules: Game, title: str, traces: list[Trace]) -> None:
        self._rules, self._title, self._traces = rules, title, traces
        paths = dict.fromkeys(path for trace in traces for turn in trace for path in turn)
        if not paths:
            raise ParameterError(f"There is no number in what {title} gives, at any turn.")
        self._series = {path: self._name(path, len(paths)) for path in list(paths)[:MOST_COLUMNS]}

    def _name(self, path: Path, among: int) -> str:
        if among == 1 or not path:
            return self._title
        return " ".join([self._title, *path] if path[0].isdecimal() else path)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each turn and series: `games`, and the mean's `value`, `low` and `high`."""
        import pandas as pd

        rows = []
        for turn in range(max(map(len, self._traces))):
            going = [trace[turn] for trace in self._traces if turn < len(trace)]
            for path, series in self._series.items():
                if values := [numbers[path] for numbers in going if path in numbers]:
                    e = estimates.mean(values)
                    rows.append((turn, series, e.games, e.value, e.low, e.high))
        return pd.DataFrame(rows, columns=["turn", "series", "games", "value", "low", "high"])

    def chart(self) -> Chart:
        """Draw the means with their intervals, for as long as a tenth of the games last."""
        from playground.drawing.chart import Chart
        from playground.lab.data.charts import band

        chart = Chart()
        axes = chart.panel(f"Mean {self._title}, in the games still going", "turns played")
        shown = self.table[self.table.games >= len(self._traces) / 10]
        for seat, series in enumerate(self._series.values()):
            rows = shown[shown.series == series]
            band(
                axes,
                rows.turn,
                rows.value,
                rows.low,
                rows.high,
                seat_colour(self._rules, seat),
                series,
            )
        chart.add_legend(axes)
        return chart

    def __repr__(self) -> str:
        return f"<{self._title} turn by turn, over {len(self._traces):,} games>"

    def _repr_png_(self) -> bytes:
        return self.chart()._repr_png_()
