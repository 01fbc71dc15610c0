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
_FORM = re.compile(r"(.+?)\s*(?:([<>])\s*([-+]?\d+(?:\.\d+)?)\s*(%?)|\b(rises|falls))\s*")


class Claim(NamedTuple):
    """That a figure, or in a comparison its change, is between `low` and `high`."""

    text: str
    key: str
    seat: int | None
    low: float
    high: float

    @classmethod
    def read(cls, text: object, results: Results) -> Claim:
        is_change = isinstance(results, Comparison)
        if not (found := _FORM.fullmatch(str(text))) or (found[5] and not is_change):
            like = "Turns falls" if is_change else "Turns > 20"
            raise ParameterError(f'Write a claim like "{like}" or "P1 wins < 40%", not {text!r}.')
        name, sign, number, percent, way = found.groups()
        known = [row[0] for row in _rows(results)]
        figure = next((x for x in known if name.lower() in (x.key.lower(), x.label.lower())), None)
        if figure is None:
            raise ParameterError(unknown("figure", name, [x.label for x in known]))
        bound = float(number or 0) / (100 if percent else 1)
        if figure.is_share and abs(bound) > 1:
            raise ParameterError(f"“{figure.label}” is a share: write {number}%.")
        span = (bound, math.inf) if sign == ">" or way == "rises" else (-math.inf, bound)
        return cls(str(text), figure.key, figure.seat, *span)

    def estimate(self, results: Results) -> Estimate | None:
        for row in _rows(results):
            if row[0].key == self.key:
                return (
                    results._change(row[0], row[1])
                    if isinstance(results, Comparison)
                    else row[0].estimate()
                )
        return None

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
