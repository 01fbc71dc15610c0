"""Playtests side by side: does a finding hold with other bots, or under another reading?"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from playground.drawing.scene import escape
from playground.engine.decisions import labels
from playground.engine.errors import ParameterError, unknown
from playground.lab import statistics, tables
from playground.lab.export import Tabled
from playground.lab.playtest import Playtest
from playground.lab.sweep import Sweep

if TYPE_CHECKING:
    import pandas as pd


def tabulate(
    results: Playtest | Sweep | Iterable[Playtest] | Mapping[str, Playtest], *figures: str
) -> Tabulation:
    """Set playtests side by side. Name figures, such as "wins", "turns" or a measure, to pick rows.

    A column is headed by its key in a dict, or else by what sets its playtest apart.
    """
    names = [str(name) for name in results] if isinstance(results, Mapping) else None
    given = results.values() if isinstance(results, Mapping) else results
    given = given.results if isinstance(given, Sweep) else given
    columns = list(given) if isinstance(given, Iterable) else [given]
    if not columns or not all(isinstance(column, Playtest) for column in columns):
        raise ParameterError(
            f"tabulate takes a sweep, or a list of playtests, not {results!r:.80}."
        )
    found = statistics.figures(columns)
    seats = [key for key, figure in found.items() if figure.statistic.seat is not None]
    for key in ("draws", "stalled"):  # Asking for these is fair even if no game had one.
        rows = [statistics.draws(r) if key == "draws" else statistics.ends(r, key) for r in columns]
        if key in figures:
            found[key] = statistics.Figure(rows[0], [row.estimate() for row in rows])
    keys = [k for key in figures for k in (seats if key == "wins" and key not in found else [key])]
    for key in keys:
        if key not in found:
            raise ParameterError(unknown("figure in all these playtests", key, ["wins", *found]))
    heads = labels(names or _differences(columns))
    return Tabulation(dict(zip(heads, columns, strict=True)), [found[k] for k in keys or found])


def _differences(columns: list[Playtest]) -> list[str]:
    """Name each playtest by the game, the parameters and the bots that not all of them share."""
    traits = [
        {
            "game": type(column.rules).__name__,
            **{f"{name}=": f"{name}={value!r:.30}" for name, value in column.rules._values.items()},
            "bots": column.bots,
        }
        for column in columns
    ]
    shared = [key for key in traits[0] if all(key in trait for trait in traits)]
    keys = [key for key in shared if len({trait[key] for trait in traits}) > 1] or ["bots"]
    return [", ".join(trait[key] for key in keys) for trait in traits]


class Tabulation(Tabled):
    """A row a figure, and a column for each playtest in `results`."""

    def __init__(self, results: dict[str, Playtest], rows: list[statistics.Figure]) -> None:
        self.results, self._rows = results, rows

    @cached_property
    def table(self) -> pd.DataFrame:
        """The values, without their intervals."""
        import pandas as pd

        values = [[e and e.value for e in row.estimates] for row in self._rows]
        index = pd.Index([row.statistic.key for row in self._rows], name="figure")
        return pd.DataFrame(values, index, list(self.results), dtype=float)

    def _sample(self, head: str) -> str:
        result = self.results[head]
        return f"{len(result):,} games" + f", {result.bots}" * (result.bots not in head)

    def __repr__(self) -> str:
        lines = []
        for place, head in enumerate(self.results):
            lines.append(f"{head} ({self._sample(head)})")
            found = ((row.statistic.label, row.estimates[place]) for row in self._rows)
            lines += [
                f"  {name}: {e.headline} ({e.interval})" for name, e in found if e and e.games
            ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        """Lay out the table, turned round if it has more playtests than figures."""
        samples = [tables.faint(escape(self._sample(head))) for head in self.results]
        heads, caption = [*map(escape, self.results)], f"<p>{samples[0]}</p>"
        if len(set(samples)) > 1:
            heads, caption = [*map("<br>".join, zip(heads, samples, strict=True))], ""
        turned = len(self.results) > max(len(self._rows), 2) or len(self._rows) == 1
        grid = [["", *heads]]
        for statistic, found in self._rows:
            grid.append([escape(statistic.label), *map(tables.figure, found)])
            if turned and statistic.is_share and len(self._rows) <= 2:
                grid.append(["", *(tables.bars([e], tables.BLUE) if e else "" for e in found)])
        top, *rows = [*zip(*grid, strict=True)] if turned else grid
        return f"<div>{tables.table(top, rows)}{caption}</div>"
