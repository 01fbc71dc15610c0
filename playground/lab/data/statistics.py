"""The figures that games give: who won, how they ended, how long they took, and the measures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.engine.errors import ParameterError, unknown
from playground.engine.game import seat_name, seat_number
from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.data.sample import Sample
from playground.lab.running.stories import Share
from playground.words import spoken

Array = np.ndarray[Any, Any]


class Statistic(NamedTuple):
    """A number for each game. `key` names it in tables, and `label` to people."""

    key: str
    label: str
    values: Array
    is_share: bool = True
    seat: int | None = None
    trainings: int = 1  # Whose bots played the games by turns.

    def estimate(self, level: float = 0.95) -> Estimate:
        known = self.values[np.isfinite(self.values)]
        found = (estimates.share if self.is_share else estimates.mean)(known, level)
        return estimates.across(found, self.values, self.trainings, level)

    def same_as(self, other: Statistic) -> bool:
        return np.array_equal(self.values, other.values, equal_nan=True)


def wins(results: Sample, seat: int) -> Statistic:
    seat = seat_number(results.rules, seat, "The seat", ParameterError)
    winners = results._games.winners[: len(results)]
    shares = {w: (seat in w) / max(1, len(w)) for w in set(winners)}
    values = np.fromiter(map(shares.__getitem__, winners), float, len(winners))
    label = f"{seat_name(results.rules, seat)} wins"
    return Statistic(f"wins_{seat}", label, values, seat=seat, trainings=results._trainings)


def win_shares(results: Sample) -> Array:
    """Give each seat's share of each game: a row a game."""
    return np.column_stack([wins(results, seat).values for seat in range(results.rules.players)])


def first_bots_wins(results: Sample) -> Statistic:
    """Follow the first bot of a trial whose seats rotate."""
    seats = results._seeds.start % results.rules.players + np.arange(len(results))
    values = win_shares(results)[np.arange(len(results)), seats % results.rules.players]
    return Statistic("wins", "Wins", values)


def ends(results: Sample, ending: str) -> Statistic:
    values = np.array([e == ending for e in results._games.endings[: len(results)]], float)
    if ending == "stalled":
        return Statistic("stalled", "Unfinished (stalled)", values, trainings=results._trainings)
    label = f"Ends by {spoken(ending)}"
    return Statistic(f"ends_{ending}", label, values, trainings=results._trainings)


def draws(results: Sample) -> Statistic:
    outcomes = zip(results._games.winners[: len(results)], results._games.endings, strict=False)
    values = np.array([not w and e != "stalled" for w, e in outcomes], float)
    return Statistic("draws", "Draws", values, trainings=results._trainings)


def column(results: Sample, name: str) -> Statistic:
    columns: dict[str, list[Any]] = {"turns": results._games.turns, **results._games.measures}
    if name not in columns:
        raise ParameterError(unknown("column of numbers", name, columns))
    values = columns[name][: len(results)]
    kinds = set(map(type, values)) - {type(None)}
    for kind in kinds:
        if not hasattr(kind, "__float__") or issubclass(kind, str | np.ndarray):
            raise ParameterError(f"{name} holds a {kind.__name__}, which has no mean.")
    is_share = bool(kinds) and kinds <= {bool, np.bool_, Share}
    label = "Turns" if name == "turns" else name
    return Statistic(name, label, np.array(values, float), is_share, trainings=results._trainings)


def overview(results: Sequence[Sample]) -> list[list[Statistic]]:
    """List what is worth showing of some playtests: a row a statistic, a column a playtest."""
    seats = range(min(result.rules.players for result in results))
    rows = [[wins(result, seat) for result in results] for seat in seats]
    drawn = [draws(result) for result in results]
    if any(statistic.values.any() for statistic in drawn):
        rows.append(drawn)
    rows.append([column(result, "turns") for result in results])
    endings = sorted({ending for result in results for ending in set(result._games.endings)})
    rows += [[ends(result, ending) for result in results] for ending in endings]
    for name in results[0]._games.measures:
        try:
            rows.append([column(result, name) for result in results])
        except ParameterError:
            continue  # It is not a number; the table still has it.
    return rows


class Figure(NamedTuple):
    """A statistic, and its estimate in each of several playtests, if that one has it."""

    statistic: Statistic
    estimates: list[Estimate | None]


def figures(results: Sequence[Sample], also: Sequence[str] = ()) -> dict[str, Figure]:
    """Estimate all that some playtests have to show, by key. One may lack a seat.

    "draws" and "stalled" are there if a game had one, or if they are `also` asked for.
    """
    found: dict[str, Figure] = {}
    fullest = max(results, key=lambda result: result.rules.players)
    for seat in range(fullest.rules.players):
        rates = [wins(r, seat).estimate() if seat < r.rules.players else None for r in results]
        found[f"wins_{seat}"] = Figure(wins(fullest, seat), rates)
    rows = overview(results)
    rows += [[draws(result) for result in results]] if "draws" in also else []
    rows += [[ends(result, "stalled") for result in results]] if "stalled" in also else []
    for row in rows:
        found.setdefault(row[0].key, Figure(row[0], [statistic.estimate() for statistic in row]))
    return found


def seat_gap(results: Sample) -> Estimate:
    """Estimate the gap between the win rates of the best seat and the worst."""
    shares = win_shares(results).T
    pairs = [(a, b) for n, a in enumerate(shares) for b in shares[:n]]
    gaps = [estimates.change(a, b, True, 1 - 0.05 / len(pairs)) for a, b in pairs]
    value = max((abs(gap.value) for gap in gaps), default=0.0)
    low = max((max(gap.low, -gap.high, 0.0) for gap in gaps), default=0.0)
    high = max((max(gap.high, -gap.low) for gap in gaps), default=0.0)
    return Estimate(value, low, high, len(results), is_share=True)
