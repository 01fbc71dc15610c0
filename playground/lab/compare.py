"""What a change of rules does: both rule sets play the same seeds."""

from __future__ import annotations

import math
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from playground.bots.names import Bots
from playground.lab.data import estimates, statistics
from playground.lab.data.bars import BLUE, GREY, statistic_bars
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.data.statistics import Statistic
from playground.lab.playtest import Playtest, Subject, play, trial
from playground.lab.running.batches import Measures
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.markup import html
from playground.match import Match, history_of

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart


def compare(
    a: Subject,
    b: Subject,
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Comparison:
    """Play two rule sets on the same seeds, and estimate each figure's change from a to b.

    >>> compare(Pig(target=40), Pig(target=20), games=100).mean("turns")
    -12.5 (95% interval -15.2 to -10.2, 100 games)
    """
    runner = Runner(seed, workers, executor)
    seeds_for(seed, games)  # A mistake here should not wait for bots to be trained.
    trials = [trial(side, bots, measures, runner, retrained=True) for side in (a, b)]
    return Comparison(*play(runner, trials, games))


class Parting(NamedTuple):
    """One seed's game under each rule set, at the first move after which they differ."""

    a: Match
    b: Match
    move: int
    row: int

    def _repr_html_(self) -> str:
        return str(html("lab.parting", self))


class Comparison(Tabled):
    """Two playtests, `a` and `b`. Its estimates are of b - a."""

    def __init__(self, a: Playtest, b: Playtest) -> None:
        self.a, self.b = a, b

    def win_rate(self, seat: int) -> Estimate:
        return self._change(statistics.wins(self.a, seat), statistics.wins(self.b, seat))

    def team_win_rate(self, seat: int = 0) -> Estimate:
        return self._change(statistics.team_wins(self.a, seat), statistics.team_wins(self.b, seat))

    def ending_rate(self, ending: str) -> Estimate:
        return self._change(statistics.ends(self.a, ending), statistics.ends(self.b, ending))

    def draw_rate(self) -> Estimate:
        return self._change(statistics.draws(self.a), statistics.draws(self.b))

    def mean(self, column: str) -> Estimate:
        before, after = statistics.column([self.a, self.b], column)
        return self._change(before, after)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a figure: under `a`, under `b`, and the `change` with its `low` and `high`."""
        import pandas as pd

        rows = []
        for a, b in statistics.overview([self.a, self.b], whole=True):
            e = self._change(a, b)
            rows.append((a.key, a.estimate().value, b.estimate().value, e.value, e.low, e.high))
        names = ["figure", "a", "b", "change", "low", "high"]
        return pd.DataFrame(rows, columns=names).set_index("figure")

    @property
    def verdict(self) -> str:
        """Say what changed, in plain words, allowing for the many figures that were looked at."""
        moving = [(a, b) for a, b in self._rows if not a.same_as(b)]
        if not moving:
            return f"No change: all {len(self.a):,} pairs of games gave the same figures."
        why = self._why_unclear(moving)
        if clear := [_sentence(a, b) for a, b in moving if self._is_clear(a, b)]:
            if len(clear) < len(moving):
                clear.append(f"The rest is too close to call{why}.")
            return " ".join(clear)
        if self.b._trial.casts:  # More games would do nothing about the luck of training.
            return f"Too close to call, given the luck of the games and of the bots' training{why}."
        games, label = min((self._games_needed(a, b), a.label) for a, b in moving)
        if games == math.inf:
            return f"Too close to call. {4 * len(self.a):,} games would halve the intervals."
        return (
            f"Too close to call{why}. The likeliest change is in “{label}”: "
            f"if it is real, about {games:,.0f} games would settle it."
        )

    def parting(self, row: int | None = None) -> Parting | None:
        """Open a pair of games where they part: by default, the first pair with another outcome."""
        rows = self._differing() if row is None else [row]
        for number in rows:
            a, b = self.a.match(number), self.b.match(number)
            if (move := _first_difference(a, b)) is not None:
                return Parting(a.at(move), b.at(move), move, number)
        return None

    def chart(self) -> Chart:
        """Draw each change with its interval. Those that are too close to call are grey."""
        from playground.drawing.chart import Chart
        from playground.lab.data.charts import percent, whiskers

        shares = [row for row in self._rows if row[0].is_share]
        groups = [shares, *([row] for row in self._rows if not row[0].is_share)]
        chart = Chart(len(groups), height=1.3 + 0.3 * len(shares))
        for rows in groups:
            axes = chart.panel("Change in " + ("how often" if rows is shares else rows[0][0].label))
            colours = [BLUE if self._is_clear(a, b) else GREY for a, b in rows]
            labels = [a.label if rows is shares else "" for a, _ in rows]
            whiskers(axes, labels, [self._change(a, b) for a, b in rows], colours)
            axes.axvline(0, color="#333", linewidth=0.8)
            if rows is shares:
                percent(axes.xaxis)
        return chart

    @cached_property
    def _rows(self) -> list[list[Statistic]]:
        return statistics.overview([self.a, self.b])

    @property
    def _titles(self) -> tuple[str, str]:
        """Name the two sides. Two definitions of a game may well have the same name."""
        a, b = self.a.rules, self.b.rules
        if type(a) is not type(b) and type(a).__name__ == type(b).__name__:
            return f"{a!r} with the old code", f"{b!r} with the new code"
        return repr(a), repr(b)

    def _differing(self) -> list[int]:
        """List rows with other winners, then with another length, then a few that may differ."""
        a, b, rows = self.a._games, self.b._games, range(len(self.a))
        return sorted(rows, key=lambda n: (a.winners[n] == b.winners[n], a.turns[n] == b.turns[n]))[
            :20
        ]

    def _is_clear(self, a: Statistic, b: Statistic) -> bool:
        """Tell whether a change stands out even after Bonferroni's correction."""
        e = self._change(a, b, 1 - 0.05 / len(self._rows))
        return e.low > 0 or e.high < 0

    def _why_unclear(self, rows: list[tuple[Statistic, Statistic]]) -> str:
        """Answer the reader who sees a range that leaves out 0, and no verdict on it."""
        unclear = (self._change(a, b) for a, b in rows if not self._is_clear(a, b))
        if any(e.low > 0 or e.high < 0 for e in unclear):
            return f": among {len(self._rows)} figures, luck alone can move one that far"
        return ""

    def _games_needed(self, a: Statistic, b: Statistic) -> float:
        """Count the games that would show a change of this size four times out of five."""
        e = self._change(a, b, 1 - 0.05 / len(self._rows))
        if not e.value or not math.isfinite(e.high - e.low):
            return math.inf
        games = e.games * (1.35 * (e.high - e.low) / 2 / e.value) ** 2
        return float(f"{max(games, 2 * e.games, 50):.2g}")

    def _change(self, a: Statistic, b: Statistic, level: float = 0.95) -> Estimate:
        is_share = a.is_share and b.is_share
        if self.a._trial == self.b._trial and a.same_as(b):
            return Estimate(0.0, 0.0, 0.0, len(a.values), is_share, is_change=True)
        found = estimates.change(a.values, b.values, is_share, level)
        return estimates.across(found, estimates.gaps(a.values, b.values), b.trainings, level)

    def __repr__(self) -> str:
        lines = [f"{' → '.join(self._titles)}, {len(self.b):,} games, {self.b.bots}"]
        for a, b in self._rows:
            e = self._change(a, b)
            figures = f"{a.estimate().headline} → {b.estimate().headline}"
            lines.append(f"  {a.label}: {figures}, {e.headline} ({e.interval})")
        return "\n".join([*lines, self.verdict])

    def _repr_html_(self) -> str:
        return str(comparison_html(self))


def comparison_html(comparison: Comparison, final: bool = True) -> Markup:
    """Tabulate a comparison. Until it is `final`, nothing is called a change: looks add up."""
    rows = [
        [
            before.label,
            html("lab.figure", before.estimate(), bold=False),
            html("lab.figure", after.estimate()),
            statistic_bars(comparison.b.rules, [before, after]),
            html(
                "lab.figure",
                comparison._change(before, after),
                bold=final and comparison._is_clear(before, after),
            ),
        ]
        for before, after in comparison._rows
    ]
    verdict = comparison.verdict if final else None
    return html("lab.comparison", comparison._titles, comparison.b, verdict, rows)


def _first_difference(a: Match, b: Match) -> int | None:
    """Find the fewest moves after which two games have other moves, stories or outcomes."""
    moves = enumerate(zip_longest(history_of(a).moves, history_of(b).moves))
    ends = len(a.moves), len(b.moves)
    parts = [min(number + 1, *ends) for number, (x, y) in moves if x != y][:1]
    lines = (pair for pair in zip_longest(a.lines(), b.lines()) if pair[0] != pair[1])
    parts += [line.move for line in next(lines, ()) if line]
    return min(*parts, *ends) if parts else None


def _sentence(a: Statistic, b: Statistic) -> str:
    before, after = a.estimate(), b.estimate()
    up, figures = after.value > before.value, f"{after.headline}, against {before.headline}"
    if a.seat is not None or a.key.startswith("side_of_"):
        return f"{a.label} {'more' if up else 'less'} often: {figures}."
    if a.key == "turns":
        length = "longer" if up else "shorter"
        return f"Games are {length}: {after.headline} turns, against {before.headline}."
    if a.key in ("draws", "stalled"):
        what = "Draws" if a.key == "draws" else "Unfinished games"
        return f"{what} are {'more common' if up else 'rarer'}: {figures}."
    return f"“{a.label}” goes {'up' if up else 'down'}: {figures}."
