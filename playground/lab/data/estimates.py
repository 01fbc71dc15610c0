"""Figures that carry their uncertainty.

One method serves them all. The upper end of an interval supposes that the next game would have
given the highest value possible, weighs the games in every way that chance might have (a flat
Dirichlet), and takes a high quantile of the mean; the lower end is its mirror. For a yes-or-no
count this is exactly Clopper and Pearson's interval, and in large samples it is the usual one.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.special import betaincinv, stdtrit

Values = Sequence[float] | np.ndarray[Any, Any]


@dataclass(frozen=True, repr=False)
class Estimate:
    """A mean, and the 95% interval in which the true value is likely to lie."""

    value: float
    low: float
    high: float
    games: int
    is_share: bool = field(default=False, compare=False)
    is_change: bool = field(default=False, compare=False)

    def number(self, value: float) -> str:
        """Write a value with no more digits than the interval can support."""
        if not math.isfinite(value):
            return "?"
        if self.is_share:
            scale, digits = 100, (self.games >= 2500) + (self.games >= 250_000)
            while digits < 6 and 0 < (self.high - self.low) * 100 * 10**digits < 0.5:
                digits += 1
        else:
            scale, width = 1, self.high - self.low
            digits = min(6, max(1, -math.floor(math.log10(width)))) if 0 < width < math.inf else 1
            digits = min(digits, 2) if abs(self.value) >= 1 or not self.value else digits
        rounded = round(value * scale, digits) + 0.0
        return f"{rounded:{'+' if self.is_change and rounded else ''},.{digits}f}"

    @property
    def unit(self) -> str:
        return "" if not self.is_share else " in 100" if self.is_change else "%"

    @property
    def headline(self) -> str:
        figure = self.number(self.value)
        return (figure if self.value % 1 else figure.partition(".")[0]) + self.unit

    @property
    def interval(self) -> str:
        ends = f"{self.number(self.low)} to {self.number(self.high)}"
        return f"{ends}%" if self.unit == "%" else ends

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        return f"{self.headline} (95% interval {self.interval}, {self.games:,} games)"


def share(values: Values, level: float = 0.95) -> Estimate:
    """Estimate the mean of values from 0 to 1.

    >>> share([1] * 216 + [0] * 184)
    54% (95% interval 49 to 59%, 400 games)
    """
    return Estimate(*_interval(np.asarray(values, float), 0, 1, level), is_share=True)


def mean(values: Values, level: float = 0.95) -> Estimate:
    """Estimate any mean, allowing for values somewhat beyond those that were seen."""
    array = np.asarray(values, float)
    low, high = _reach(array)
    never = len(array) > 1 and not array.any()  # A count of something that never happened.
    return Estimate(*_interval(array, 0 if never else low, high, level))


def change(before: Values, after: Values, is_share: bool, level: float = 0.95) -> Estimate:
    """Estimate the mean of `after` less that of `before`, over games paired by seed."""
    found = gaps(before, after)
    found = found[np.isfinite(found)]
    low, high = (found.min(initial=-1.0), found.max(initial=1.0)) if is_share else _reach(found)
    value, low, high, games = _interval(found, low, high, level)
    if is_share:
        low, high = max(low, -1.0), min(high, 1.0)
    return Estimate(value, low, high, games, is_share=is_share, is_change=True)


def gaps(before: Values, after: Values) -> np.ndarray[Any, Any]:
    """Give each pair's part in the change of mean, even if some games have no value (NaN).

    >>> gaps([1, 3], [2, 7]).tolist(), gaps([1, 3], [math.nan, 7]).tolist()
    ([1.0, 4.0], [6.0, 4.0])
    """
    a, b = np.asarray(before, float), np.asarray(after, float)
    if np.array_equal(np.isfinite(a), np.isfinite(b)):
        return np.asarray(b - a)
    return np.asarray(_filled(b) - _filled(a))


def _filled(values: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Put the mean in each hole, and spread the rest so that the mean is as uncertain as it was."""
    known = np.isfinite(values)
    if not known.any():
        return values
    centre = values[known].mean()
    return np.asarray(centre + np.where(known, values - centre, 0) / known.mean())


def across(found: Estimate, values: Values, trainings: int, level: float = 0.95) -> Estimate:
    """Widen an interval for the luck of training, if the bots of several played by turns.

    It then holds Student's interval on the trainings' own means, as well as that of the games.
    """
    array = np.asarray(values, float)
    groups = [array[n::trainings] for n in range(trainings)] if trainings > 1 else []
    means = [group[np.isfinite(group)].mean() for group in groups if np.isfinite(group).any()]
    if len(means) < 2:
        return found
    error = np.std(means, ddof=1) / math.sqrt(len(means))
    reach = float(stdtrit(len(means) - 1, (1 + level) / 2) * error)
    low, high = min(found.low, found.value - reach), max(found.high, found.value + reach)
    if found.is_share:
        low, high = max(low, -1.0 if found.is_change else 0.0), min(high, 1.0)
    return replace(found, low=low, high=high)


def _reach(values: np.ndarray[Any, Any]) -> tuple[float, float]:
    """Guess how far the next value might lie: one more span of the sample, either way."""
    if len(values) < 2:
        return -math.inf, math.inf
    low, high = float(values.min()), float(values.max())
    span = (high - low) * min(1, 8 / math.sqrt(len(values))) or 1.0
    return max(low - span, 0) if low >= 0 < high - low or low > 0 else low - span, high + span


def _interval(
    values: np.ndarray[Any, Any], low: float, high: float, level: float
) -> tuple[float, float, float, int]:
    count = len(values)
    centre = float(values.mean()) if count else math.nan
    if not count or not math.isfinite(high - low):
        return centre, low, high, count
    scaled, tail = (values - low) / (high - low), (1 - level) / 2
    bottom, top = _lower_end(scaled, tail), 1 - _lower_end(1 - scaled, tail)
    return centre, low + bottom * (high - low), low + top * (high - low), count


def _lower_end(values: np.ndarray[Any, Any], tail: float) -> float:
    """Add a 0, and take a quantile of the beta law that has the reweighted mean's moments."""
    padded = np.append(values, 0)
    centre, spread = padded.mean(), padded.var() / (len(padded) + 1)
    if not spread:
        return 0.0
    size = centre * (1 - centre) / spread - 1
    return float(betaincinv(centre * size, (1 - centre) * size, tail))
