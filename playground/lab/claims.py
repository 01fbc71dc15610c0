"""A claim about a figure, as a designer writes it, and whether an estimate bears it out."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from playground.engine.errors import ParameterError, unknown
from playground.lab.compare import Comparison
from playground.lab.data import statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.statistics import Statistic
from playground.lab.playtest import Playtest

Results = Playtest | Comparison
HOLDS, FAILS, UNCLEAR = "holds", "fails", "unclear"
_NUMBER = r"\s*(?P<number>[-+]?\d+(?:\.\d+)?)\s*(?P<percent>%?)"
_LEVEL = re.compile(rf"(?P<name>.+?)\s*(?P<way>[<>])=?{_NUMBER}")
_CHANGE = re.compile(rf"(?P<name>.+?)\s+(?P<way>rise|fall)s?(?:\s+by{_NUMBER})?")


class Claim(NamedTuple):
    """That a figure, or its change, is between `low` and `high`."""

    text: str
    key: str
    seat: int | None
    is_change: bool
    low: float
    high: float

    @classmethod
    def read(cls, text: object, results: Results) -> Claim:
        text, is_comparison = str(text).strip(), isinstance(results, Comparison)
        change = _CHANGE.fullmatch(text) if is_comparison else None
        if not (found := change or _LEVEL.fullmatch(text)):
            like = '"Turns falls", "Draws rise by 5%"' if is_comparison else '"Turns > 20"'
            raise ParameterError(f'Write a claim like {like} or "P1 wins < 40%", not {text!r}.')
        known, name = [row[0] for row in _rows(results)], found["name"]
        figure = next((x for x in known if name.lower() in (x.key.lower(), x.label.lower())), None)
        if figure is None:
            raise ParameterError(unknown("figure", name, [x.label for x in known]))
        bound = float(found["number"] or 0) / (100 if found["percent"] else 1)
        if figure.is_share and abs(bound) > 1:
            raise ParameterError(f"“{figure.label}” is a share: write {found['number']}%.")
        if found["percent"] and not figure.is_share:
            raise ParameterError(f"“{figure.label}” is no share: give a number, with no %.")
        bound = -bound if found["way"] == "fall" else bound
        span = (bound, math.inf) if found["way"] in (">", "rise") else (-math.inf, bound)
        return cls(text, figure.key, figure.seat, bool(change), *span)

    def estimate(self, results: Results) -> Estimate | None:
        """In a comparison, a plain figure is that of the new rules."""
        row = next((row for row in _rows(results) if row[0].key == self.key), None)
        if row and self.is_change and isinstance(results, Comparison):
            return results._change(row[0], row[1])
        return row[-1].estimate() if row else None

    def verdict(self, found: Estimate | None) -> str:
        if found is None or not found.games:
            return UNCLEAR
        if self.low < found.low and found.high < self.high:
            return HOLDS
        return FAILS if found.high <= self.low or found.low >= self.high else UNCLEAR


def playtests(results: Results) -> list[Playtest]:
    return [results.a, results.b] if isinstance(results, Comparison) else [results]


def _rows(results: Results) -> list[list[Statistic]]:
    """Draws and stalls are figures even where no game had one."""
    sides = playtests(results)
    rows = statistics.overview(sides, whole=True)
    return [*rows, [*map(statistics.draws, sides)], [statistics.ends(x, "stalled") for x in sides]]
