"""Playtests side by side: does a finding hold with other bots, or under another reading?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.bots.names import Bots
from playground.engine.errors import ParameterError, listing, unknown
from playground.lab.data import statistics
from playground.lab.data.bars import bars
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, Subject, play, trial
from playground.lab.running.batches import Measures
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.markup import html

if TYPE_CHECKING:
    import pandas as pd


def survey(
    rules: Subject | Mapping[str, Subject],
    games: int | Sequence[int] = 400,
    bots: Bots | Mapping[str, Bots] = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Survey:
    """Playtest named rule sets, or named tables of bots, on the same seeds.

    Give `rules` or `bots` as a dict, or both with the same names. `games` may list a number for
    each, since some bots are slow.

    >>> survey({"Long": Pig(target=40), "Short": Pig(target=20)}, games=100).only("turns")
    Long (100 games, random bots)
      Turns: 26.2 (24.0 to 29.3)
    Short (100 games, random bots)
      Turns: 13.7 (12.3 to 15.6)
    """
    named = [argument for argument in (rules, bots) if isinstance(argument, Mapping)]
    if not named or not named[0]:
        raise ParameterError('Give rules or bots as a dict: {"Short": Pig(target=50), ...}.')
    if (names := [*named[0]]) != [*named[-1]]:
        raise ParameterError(f"rules and bots need the same names, in order: {listing(names)}.")
    counts: list[Any] = [*games] if isinstance(games, list | tuple) else [games] * len(names)
    if len(counts) != len(names):
        raise ParameterError(f"Give one number of games, or {len(names)}: one for each name.")
    runner, results = Runner(seed, workers, executor), {}
    trials = [trial(_its(rules, name), _its(bots, name), measures, runner) for name in names]
    counts = [len(seeds_for(seed, count)) for count in counts]
    try:
        for name, one, count in zip(map(str, names), trials, counts, strict=True):
            (results[name],) = play(runner, [one], count, name)
    except KeyboardInterrupt:
        if not results:
            raise
    return Survey(results)


def _its(argument: Any, name: str) -> Any:
    return argument[name] if isinstance(argument, Mapping) else argument


class Survey(Tabled):
    """A playtest for each name, in `results`."""

    def __init__(self, results: dict[str, Playtest], keys: Sequence[str] = ()) -> None:
        self.results, self._keys = results, keys
        found = statistics.figures([*results.values()], also=keys)
        seats = [key for key, figure in found.items() if figure.statistic.seat is not None]
        wanted = [k for key in keys for k in (seats if key == "wins" else [key])]
        if missing := [key for key in wanted if key not in found]:
            raise ParameterError(unknown("figure", missing[0], ["wins", *found]))
        self._all = [found[key] for key in wanted or found]
        self._rows = [row for row in self._all if row.statistic.shown or row.statistic.key in keys]

    def only(self, *figures: str) -> Survey:
        """Keep some figures: "wins", "wins_0", "draws", "stalled", "turns", "ends_…", a measure."""
        return Survey(self.results, figures)

    def among(self, *names: str) -> Survey:
        """Keep some of the playtests."""
        for name in names or [""]:
            if name not in self.results:
                raise ParameterError(unknown("playtest called", name, self.results))
        return Survey({name: self.results[name] for name in names}, self._keys)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a figure and a column a playtest, without the intervals."""
        import pandas as pd

        values = [[e and e.value for e in row.estimates] for row in self._all]
        index = pd.Index([row.statistic.key for row in self._all], name="figure")
        return pd.DataFrame(values, index, list(self.results), dtype=float)

    def __repr__(self) -> str:
        lines = []
        for place, (name, result) in enumerate(self.results.items()):
            lines.append(f"{name} ({len(result):,} games, {result.bots})")
            for statistic, found in self._rows:
                if (e := found[place]) and e.games:
                    lines.append(f"  {statistic.label}: {e.headline} ({e.interval})")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        """Lay out the table, turned round if it has more playtests than figures."""
        sizes = [f"{len(result):,} games" for result in self.results.values()]
        bots = {result.bots for result in self.results.values()}
        heads, caption = [*self.results], [*bots] if len(bots) == 1 else []
        if len(set(sizes)) == 1:
            caption.insert(0, f"{sizes[0]} each" if len(sizes) > 1 else sizes[0])
        else:
            heads = [html("lab.sized", *pair) for pair in zip(heads, sizes, strict=True)]
        turned = len(heads) > max(len(self._rows), 2) or len(self._rows) == 1
        grid = [["", *heads]]
        for statistic, found in self._rows:
            grid.append([statistic.label, *(html("lab.figure", e) for e in found)])
            if turned and statistic.is_share and len(self._rows) <= 2:
                grid.append(["", *(bars([e]) if e else "" for e in found)])
        top, *rows = [*zip(*grid, strict=True)] if turned else grid
        return str(html("lab.survey", top, rows, ", ".join(caption)))
