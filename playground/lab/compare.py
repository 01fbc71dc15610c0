"""What a change of rules does: both rule sets play the same seeds."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from playground.engine.game import Game
from playground.engine.players import Bots
from playground.lab import estimates
from playground.lab.batches import Measures
from playground.lab.estimates import Estimate
from playground.lab.playtest import Playtest, Statistic, play_trials, statistics, trial


def compare(
    a: Game | type[Game],
    b: Game | type[Game],
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Any = None,
) -> Comparison:
    """Play two rule sets on the same seeds, and estimate each figure's change from a to b."""
    trials = [trial(a, bots, measures), trial(b, bots, measures)]
    return Comparison(*play_trials(trials, games, seed, workers, executor))


class Comparison:
    """Two playtests, `a` and `b`. Its estimates are of b - a."""

    def __init__(self, a: Playtest, b: Playtest) -> None:
        self.a, self.b = a, b

    def win_rate(self, seat: int) -> Estimate:
        return self._change(self.a._wins(seat), self.b._wins(seat))

    def ending_rate(self, ending: str) -> Estimate:
        return self._change(self.a._ends(ending), self.b._ends(ending))

    def draw_rate(self) -> Estimate:
        return self._change(self.a._draws(), self.b._draws())

    def mean(self, column: str) -> Estimate:
        return self._change(self.a._column(column), self.b._column(column))

    @property
    def verdict(self) -> str:
        """Say what changed, in plain words, allowing for the many figures that were looked at."""
        rows = statistics([self.a, self.b])
        if all(np.array_equal(a.values, b.values, equal_nan=True) for a, b in rows):
            return f"No change: all {len(self.a):,} pairs of games gave the same figures."
        clear = [_sentence(a, b) for a, b in self._clear(rows)]
        if clear:
            rest = " The rest is too close to call." * (len(clear) < len(_moving(rows)))
            return " ".join(clear) + rest
        games, label = min((self._games_needed(a, b, len(rows)), a.label) for a, b in _moving(rows))
        if games > 10**6:
            return "Too close to call: any change is too small to be worth more games."
        return (
            f"Too close to call. The likeliest change is in “{label}”: "
            f"if it is real, about {games:,.0f} games would settle it."
        )

    def _clear(self, rows: list[list[Statistic]]) -> list[list[Statistic]]:
        """Keep the rows whose change stands out even after Bonferroni's correction."""
        changes = (self._change(a, b, 1 - 0.05 / len(rows)) for a, b in rows)
        return [row for row, e in zip(rows, changes, strict=True) if e.low > 0 or e.high < 0]

    def _games_needed(self, a: Statistic, b: Statistic, looks: int) -> float:
        """Count the games that would show a change of this size four times out of five."""
        e = self._change(a, b, 1 - 0.05 / looks)
        if not e.value or not math.isfinite(e.high - e.low):
            return math.inf
        games = e.games * (1.35 * (e.high - e.low) / 2 / e.value) ** 2
        return float(f"{max(games, 2 * e.games):.2g}")

    def _change(self, a: Statistic, b: Statistic, level: float = 0.95) -> Estimate:
        count, is_share = min(len(a.values), len(b.values)), a.is_share and b.is_share
        before, after = a.values[:count], b.values[:count]
        if self.a._trial == self.b._trial and np.array_equal(before, after, equal_nan=True):
            return Estimate(0.0, 0.0, 0.0, count, is_share, is_change=True)
        return estimates.change(before, after, is_share, level)

    def __repr__(self) -> str:
        lines = [f"{self.a.rules!r} → {self.b.rules!r}, {len(self.b):,} games, {self.b.bots}"]
        for a, b in statistics([self.a, self.b]):
            e = self._change(a, b)
            figures = f"{a.estimate().headline} → {b.estimate().headline}"
            lines.append(f"  {a.label}: {figures}, {e.headline} ({e.interval})")
        return "\n".join([*lines, self.verdict])

    def _repr_html_(self) -> str:
        from playground.lab.tables import comparison_html

        return comparison_html(self)


def _moving(rows: list[list[Statistic]]) -> list[list[Statistic]]:
    return [[a, b] for a, b in rows if not np.array_equal(a.values, b.values, equal_nan=True)]


def _sentence(a: Statistic, b: Statistic) -> str:
    before, after = a.estimate(), b.estimate()
    up, figures = after.value > before.value, f"{after.headline}, against {before.headline}"
    if a.seat is not None:
        return f"{a.label} {'more' if up else 'less'} often: {figures}."
    if a.label == "Turns":
        length = "longer" if up else "shorter"
        return f"Games are {length}: {after.headline} turns, against {before.headline}."
    if a.label == "Draws":
        return f"Draws are {'more common' if up else 'rarer'}: {figures}."
    return f"“{a.label}” goes {'up' if up else 'down'}: {figures}."
