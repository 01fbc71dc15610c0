"""Bots play many games under one rule set."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules, clauses, seat_name, seat_number
from playground.engine.match import Match, whole_number
from playground.engine.players import Bots, bot_name, seat_bots
from playground.lab import estimates
from playground.lab.batches import Games, Job, Measures, Trial
from playground.lab.estimates import Estimate
from playground.lab.workers import stream

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 10**8
COLUMNS = ("seed", "turns", "ending", "winners")


def playtest(
    rules: Game | type[Game],
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Any = None,
) -> Playtest:
    """Let bots play, on all cores. `measures` names functions of the final state to record.

    >>> from playground.games import Schlaflu
    >>> results = playtest(Schlaflu(board="grid5"), games=100)
    >>> results.win_rate(0)
    50% (95% interval 40 to 60%, 100 games)
    >>> results.match(3).winners == results.table.winners[3]
    True
    """
    return play_trials([trial(rules, bots, measures)], games, seed, workers, executor)[0]


class Statistic(NamedTuple):
    """Something that each game gives a number for."""

    label: str
    values: np.ndarray[Any, Any]
    is_share: bool
    seat: int | None = None

    def estimate(self, level: float = 0.95) -> Estimate:
        known = self.values[np.isfinite(self.values)]
        return (estimates.share if self.is_share else estimates.mean)(known, level)


class Playtest:
    """The games that were played, and estimates from them."""

    def __init__(self, trial: Trial, seeds: range, games: Games) -> None:
        self.rules = trial.rules
        self._trial, self._seeds, self._games = trial, seeds[: len(games)], games

    def __len__(self) -> int:
        return len(self._seeds)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a game: its seed, turns, ending, winners and measures."""
        import pandas as pd

        games = self._games
        seeds = self._seeds if abs(self._seeds.start) < 2**62 else list(self._seeds)
        columns = dict(
            zip(COLUMNS, (seeds, games.turns, games.endings, games.winners), strict=True)
        )
        return pd.DataFrame({k: v[: len(self)] for k, v in (columns | games.measures).items()})

    @property
    def bots(self) -> str:
        """Who played, in words."""
        names = [bot_name(bot) for bot in self._trial.bots]
        return f"{names[0]} bots" if len(set(names)) == 1 else " against ".join(names)

    @property
    def clauses(self) -> dict[str, int]:
        """For each `@pg.rule`, the number of games in which it was used."""
        return dict.fromkeys(clauses(type(self.rules)), 0) | self._games.clauses

    def match(self, row: Any) -> Match:
        """Open a game of the table, given its row or its row's number."""
        number = whole_number(getattr(row, "Index", getattr(row, "name", row)), "The row")
        if not -len(self) <= number < len(self):
            raise ParameterError(f"There is no row {number}: they go from 0 to {len(self) - 1}.")
        return self._trial.match(self._seeds[number])

    def win_rate(self, seat: int) -> Estimate:
        """Estimate a seat's share of all games. A shared win is split."""
        return self._wins(seat).estimate()

    def ending_rate(self, ending: str) -> Estimate:
        """Estimate how often a game has this ending."""
        return self._ends(ending).estimate()

    def draw_rate(self) -> Estimate:
        """Estimate how often a game ends with no winner. A stalled game is no draw."""
        return self._draws().estimate()

    def mean(self, column: str) -> Estimate:
        """Estimate the mean of `turns` or of a measure, over the games that have a value."""
        return self._column(column).estimate()

    def _wins(self, seat: int) -> Statistic:
        seat = seat_number(self.rules, seat, "The seat", ParameterError)
        winners = self._games.winners[: len(self)]
        shares = {w: (seat in w) / max(1, len(w)) for w in set(winners)}
        values = np.fromiter(map(shares.__getitem__, winners), float, len(winners))
        return Statistic(f"{seat_name(self.rules, seat)} wins", values, True, seat)

    def _ends(self, ending: str) -> Statistic:
        values = np.array([e == ending for e in self._games.endings[: len(self)]], float)
        return Statistic(
            "Unfinished (stalled)" if ending == "stalled" else f"Ends by {ending}", values, True
        )

    def _draws(self) -> Statistic:
        outcomes = zip(self._games.winners[: len(self)], self._games.endings, strict=False)
        return Statistic(
            "Draws", np.array([not w and e != "stalled" for w, e in outcomes], float), True
        )

    def _column(self, name: str) -> Statistic:
        columns: dict[str, list[Any]] = {"turns": self._games.turns, **self._games.measures}
        if name not in columns:
            raise ParameterError(unknown("column of numbers", name, columns))
        values = columns[name][: len(self)]
        kinds = set(map(type, values)) - {type(None)}
        if odd := [
            k for k in kinds if not hasattr(k, "__float__") or issubclass(k, str | np.ndarray)
        ]:
            raise ParameterError(f"{name} holds a {odd[0].__name__}, which has no mean.")
        is_share = bool(kinds) and kinds <= {bool, np.bool_}
        return Statistic("Turns" if name == "turns" else name, np.array(values, float), is_share)

    def __repr__(self) -> str:
        figures = [(s.label, s.estimate()) for (s,) in statistics([self])]
        lines = [f"  {label}: {e.headline} ({e.interval})" for label, e in figures]
        return "\n".join(
            [f"{self.rules!r}, {len(self):,} games, {self.bots} (95% intervals)", *lines]
        )

    def _repr_html_(self) -> str:
        from playground.lab.tables import playtest_html

        return playtest_html(self)


def statistics(results: Sequence[Playtest]) -> list[list[Statistic]]:
    """List what is worth showing of some playtests: a row a statistic, a column a playtest."""
    seats = range(min(result.rules.players for result in results))
    rows = [[result._wins(seat) for result in results] for seat in seats]
    if any(
        (draws := [result._draws() for result in results])[i].values.any()
        for i in range(len(results))
    ):
        rows.append(draws)
    rows.append([result._column("turns") for result in results])
    endings = Counter(ending for result in results for ending in result._games.endings)
    rows += [[result._ends(ending) for result in results] for ending in sorted(endings)]
    for name in results[0]._games.measures:
        try:
            rows.append([result._column(name) for result in results])
        except ParameterError:
            continue  # It is not a number; the table still has it.
    return rows


def trial(rules: Game | type[Game], bots: Bots, measures: Measures | None = None) -> Trial:
    """Check a playtest's arguments."""
    rules, measures = as_rules(rules), measures or {}
    if not isinstance(measures, Mapping) or not all(map(callable, measures.values())):
        raise ParameterError('measures is a dict of functions: {"pot": lambda state: state.pot}.')
    for name in measures.keys() & COLUMNS:
        raise ParameterError(f"A measure cannot be called {name}: the table has that column.")
    return Trial(rules, seat_bots(rules, bots), dict(measures))


def seeds_for(seed: int, games: int) -> range:
    """Give each playtest seed a range of game seeds that no other overlaps."""
    first, games = whole_number(seed, "The seed") * 10**9, whole_number(games, "games")
    if not 1 <= games <= MAX_GAMES:
        raise ParameterError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    return range(first, first + games)


def play_trials(
    trials: Sequence[Trial], games: int, seed: int, workers: int | None, executor: Any
) -> list[Playtest]:
    """Play several trials on the same seeds. An interrupt keeps the games played so far."""
    seeds, played = seeds_for(seed, games), [Games() for _ in trials]
    try:
        for batch in stream(Job(trials), seeds, workers, executor):
            for total, more in zip(played, batch, strict=True):
                total.extend(more)
    except KeyboardInterrupt:
        seeds = seeds[: min(map(len, played))]
        if not seeds:
            raise
        warnings.warn(f"Interrupted: keeping {len(seeds):,} of {games:,} games.", stacklevel=3)
    return [Playtest(t, seeds, g) for t, g in zip(trials, played, strict=True)]
