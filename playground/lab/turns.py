"""A measure followed from turn to turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.drawing.colours import seat_colour
from playground.engine.errors import ParameterError
from playground.engine.game import Game, seat_name
from playground.engine.play.run import Run
from playground.lab.data import estimates
from playground.lab.data.export import Tabled
from playground.lab.running.batches import NoteTaker, measured

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart

Trace = list[list[float]]  # After each number of turns, a value, or one for each seat.


class TurnNotes(NoteTaker):
    def __init__(self, measure: Callable[[Any], Any]) -> None:
        self.measure = measure
        self.trace: Trace = []

    def turn_begins(self, run: Run) -> None:
        self.trace.append(measured("by turn", self._numbers, run.seed, run.state))

    def _numbers(self, state: Game) -> list[float]:
        value = self.measure(state)
        return [*map(float, value)] if isinstance(value, Sequence) else [float(value)]

    def notes(self, run: Run) -> Trace:
        self.turn_begins(run)
        return self.trace


def scores(rules: Game) -> Callable[[Any], list[float]]:
    if not hasattr(rules, "score"):
        raise ParameterError(f"{type(rules).__name__} needs a method score(self, player) for this.")
    return _all_scores


def _all_scores(state: Any) -> list[float]:
    return [state.score(seat) for seat in range(state.players)]


def deficit(trace: Trace, winners: tuple[int, ...]) -> float:
    """Tell how far a sole winner was once behind the leader."""
    return max(max(turn) - turn[winners[0]] for turn in trace) if len(winners) == 1 else 0


class ByTurn(Tabled):
    """The mean after each number of turns, over the games that last so long."""

    def __init__(self, rules: Game, title: str, traces: list[Trace]) -> None:
        self._rules, self._title, self._traces = rules, title, traces
        width = len(traces[0][0])
        by_seat = width == rules.players > 1
        self._series = [seat_name(rules, n) if by_seat else f"{title} {n}" for n in range(width)]
        self._series = self._series if width > 1 else [title]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each turn and series: `games`, and the mean's `value`, `low` and `high`."""
        import pandas as pd

        rows = []
        for turn in range(max(map(len, self._traces))):
            going = [trace[turn] for trace in self._traces if turn < len(trace)]
            for series, values in zip(self._series, zip(*going, strict=False), strict=False):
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
        for seat, series in enumerate(self._series):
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
