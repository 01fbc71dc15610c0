"""A goal: a range that a figure should lie in."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game
from playground.engine.values import is_number
from playground.lab.data import statistics
from playground.lab.data.estimates import Estimate
from playground.lab.playtest import Playtest
from playground.lab.running.batches import Measures

MISS = 0.5


class Goal(NamedTuple):
    """A range that a figure should lie in, and what was found."""

    name: str
    low: float
    high: float
    estimate: Estimate | None = None

    def measure(self, results: Playtest) -> Goal:
        kind, _, which = self.name.partition("_")
        if _is_column(self.name, results._games.measures):
            found = results.mean(self.name)
        elif self.name == "seat_gap":
            found = statistics.seat_gap(results)
        elif self.name == "draws":
            found = results.draw_rate()
        elif kind in ("table", "team"):
            found = results.team_win_rate(int(which.removeprefix("wins").strip("_") or 0))
        elif kind == "wins":
            found = results.win_rate(int(which))
        else:
            found = results.ending_rate(which or kind)
        return self._replace(estimate=found)

    def signals(self, results: Playtest) -> list[float]:
        """Give what the figure is made of. A gap turns sharply at 0, but its win rates do not."""
        if self.name == "seat_gap" and self.name not in results._games.measures:
            return [*statistics.win_shares(results).mean(axis=0)]
        return [self.estimate.value if self.estimate else math.nan]

    def foreseen(self, signals: Sequence[float]) -> Goal:
        assert self.estimate is not None
        value = max(signals) - min(signals) if len(signals) > 1 else signals[0]
        return self._replace(estimate=replace(self.estimate, value=value))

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
    def is_far(self) -> bool:
        """Whether it is missed by so much that more games would not change that."""
        e = self.estimate
        return e is None or max(self.low - e.value, e.value - self.high) > 0.8 * (e.high - e.low)

    @property
    def aim(self) -> str:
        scale, unit = (100, "%") if self.estimate and self.estimate.is_share else (1, "")
        return f"{self.low * scale:g} to {self.high * scale:g}{unit}"


def goals_from(goals: Any, rules: Game, measures: Measures) -> list[Goal]:
    by_seat = [f"{kind}_{seat}" for kind in ("wins", "team_wins") for seat in range(rules.players)]
    known = ["seat_gap", "turns", "draws", "stalled", "table_wins", *by_seat, *measures]
    if not isinstance(goals, Mapping) or not goals:
        raise ParameterError('goals is a dict of ranges, such as {"turns": (20, 30)}.')
    for name, span in goals.items():
        is_column = _is_column(str(name), measures)
        if name not in known and not is_column and not str(name).startswith("ends_"):
            raise ParameterError(unknown("goal", name, [*known, "ends_<ending>"]))
        pair = isinstance(span, list | tuple) and len(span) == 2 and all(map(is_number, span))
        if not pair or span[0] > span[1]:
            raise ParameterError(f"The goal for {name} must be (low, high), not {span!r}.")
        if not is_column and span[1] > 1:
            raise ParameterError(f"{name} is a share, from 0 to 1: for 2 in 100, write 0.02.")
    return [Goal(name, *span) for name, span in goals.items()]


def _is_column(name: str, measures: Mapping[str, Any]) -> bool:
    return name == "turns" or any(
        name == x or name.startswith((f"{x}.", f"{x} is ")) for x in measures
    )
