"""The figures that games give: who won, how they ended, how long they took, and the measures."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.bots.sides import Sides
from playground.engine.errors import ParameterError, listing, unknown
from playground.engine.game import seat_name, seat_number
from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.data.measures import Array, columns
from playground.lab.data.sample import Sample
from playground.words import joined, spoken

OWN_KEYS = re.compile(r"(team_)?wins_\d+|table_wins|ends_.*|draws|stalled|games")


class Statistic(NamedTuple):
    """A number for each game. `key` names it in tables, and `label` to people."""

    key: str
    label: str
    values: Array
    is_share: bool = True
    seat: int | None = None
    trainings: int = 1  # Whose bots played the games by turns.
    shown: bool = True  # A team's split win, or a loss taken for a draw, is in tables alone.

    def estimate(self, level: float = 0.95) -> Estimate:
        known = self.values[np.isfinite(self.values)]
        found = (estimates.share if self.is_share else estimates.mean)(known, level)
        return estimates.across(found, self.values, self.trainings, level)

    def same_as(self, other: Statistic) -> bool:
        return np.array_equal(self.values, other.values, equal_nan=True)


def sides_of(results: Sample) -> Sides:
    return results._sides


def notes_of(results: Sample) -> list[Any]:
    """Give what the trial's note taker made of each game."""
    return results._games.notes


def wins(results: Sample, seat: int) -> Statistic:
    """Give a seat's share of each win."""
    seat = seat_number(results.rules, seat, "The seat", ParameterError)
    values = _by_winners(results, lambda winners: (seat in winners) / max(1, len(winners)))
    label = f"{seat_name(results.rules, seat)} wins"
    return Statistic(f"wins_{seat}", label, values, seat=seat, trainings=results._trainings)


def team_wins(results: Sample, seat: int) -> Statistic:
    """Give the wins of a seat's side, which its seats do not split."""
    seat, sides = seat_number(results.rules, seat, "The seat", ParameterError), results._sides
    key, names = f"team_wins_{seat}", [seat_name(results.rules, s) for s in sides.team(seat)]
    if sides.shifting:
        label = f"{names[0]}'s side wins"
    elif sides.together and len(names) > 1:
        key, label = "table_wins", "The table wins"
    else:
        label = f"{joined(names)} {'win' if len(names) > 1 else 'wins'}"
    values = _by_winners(results, lambda winners: sides.win(winners, seat))
    return Statistic(key, label, values, seat=seat, trainings=results._trainings)


def _by_winners(results: Sample, value: Callable[[tuple[int, ...]], float]) -> Array:
    winners = results._games.winners[: len(results)]
    values = {each: value(each) for each in set(winners)}
    return np.fromiter(map(values.__getitem__, winners), float, len(winners))


def win_shares(results: Sample, split: bool = False) -> Array:
    """Give each seat's side's part in each win, or the seat's own if `split`: a row a game."""
    part, seats = wins if split else team_wins, range(results.rules.players)
    return np.column_stack([part(results, seat).values for seat in seats])


def first_bots_wins(results: Sample, split: bool = False) -> Statistic:
    """Follow the first bot of a trial whose seats rotate."""
    seats = results._seeds.start % results.rules.players + np.arange(len(results))
    values = win_shares(results, split)[np.arange(len(results)), seats % results.rules.players]
    return Statistic("wins", "Wins", values)


def even_share(results: Sample) -> float:
    """Give what a seat's side would win, of the games that someone wins, if all were alike."""
    if results._sides.shifting:
        shares = win_shares(results)
        return float(shares[shares.any(axis=1)].mean()) if shares.any() else 0.5
    return 1 / len(results._sides.teams)


def ends(results: Sample, ending: str) -> Statistic:
    values = np.array([e == ending for e in results._games.endings[: len(results)]], float)
    if ending == "stalled":
        return Statistic("stalled", "Unfinished (stalled)", values, trainings=results._trainings)
    label = f"Ends by {spoken(ending)}"
    return Statistic(f"ends_{ending}", label, values, trainings=results._trainings)


def draws(results: Sample) -> Statistic:
    outcomes = zip(results._games.winners[: len(results)], results._games.endings, strict=False)
    values = np.array([not w and e != "stalled" for w, e in outcomes], float)
    label = "Lost" if results._sides.together else "Draws"
    return Statistic("draws", label, values, trainings=results._trainings)


def turns(results: Sample) -> Statistic:
    values = np.array(results._games.turns[: len(results)], float)
    return Statistic("turns", "Turns", values, False, trainings=results._trainings)


def measured(results: Sequence[Sample], name: str) -> dict[str, list[Statistic]]:
    """Give the rows of a measure, by name. One that is named like another figure gets a mark."""
    rows, samples = {}, [(r.rules, r._games.measures[name][: len(r)]) for r in results]
    for found in columns(name, samples):
        key = apart(found.name) if OWN_KEYS.fullmatch(found.name) else found.name
        rows[found.name] = [
            Statistic(key, key, values, found.is_share, trainings=result._trainings)
            for values, result in zip(found.values, results, strict=True)
        ]
    return rows


def apart(name: str) -> str:
    return f"{name} (measure)"


def column(results: Sequence[Sample], name: str) -> list[Statistic]:
    """Find `turns`, a measure, or a part of one such as "sheet.huts", in each playtest."""
    if name == "turns":
        return [turns(result) for result in results]
    measures, rows = results[0]._games.measures, dict[str, list[Statistic]]()
    for measure in measures:
        rows |= measured(results, measure) if str(name).startswith(str(measure)) else {}
    if name in measures and name not in rows:
        raise ParameterError(f"{name} is not one number, so it has no mean. Try: {listing(rows)}.")
    if name not in rows:
        raise ParameterError(unknown("column of numbers", name, ["turns", *measures, *rows]))
    return rows[name]


def overview(results: Sequence[Sample], whole: bool = False) -> list[list[Statistic]]:
    """List what is worth showing of some playtests: a row a statistic, a column a playtest.

    The `whole` list is for tables, and has the figures that are not `shown` too.
    """
    rows, seats = _team_rows(results), range(min(result.rules.players for result in results))
    split = [[wins(result, seat) for result in results] for seat in seats]
    rows += [_hidden(row) for row in split] if rows else split
    drawn = [draws(result) for result in results]
    if any(statistic.values.any() for statistic in drawn):
        rows.append(_hidden(drawn) if any(r._sides.together for r in results) else drawn)
    rows.append([turns(result) for result in results])
    endings = sorted({ending for result in results for ending in set(result._games.endings)})
    rows += [[ends(result, ending) for result in results] for ending in endings]
    for name in results[0]._games.measures:
        rows += measured(results, name).values()
    return [row for row in rows if whole or row[0].shown]


def _hidden(row: list[Statistic]) -> list[Statistic]:
    return [statistic._replace(shown=False) for statistic in row]


def _team_rows(results: Sequence[Sample]) -> list[list[Statistic]]:
    """Give a row to each side, unless every seat plays for itself."""
    if all(result._sides.all_rivals or result.rules.players == 1 for result in results):
        return []
    fullest = max(results, key=lambda result: result.rules.players)
    rows: dict[object, list[Statistic]] = {}
    for seat in range(min(result.rules.players for result in results)):
        row, named = [team_wins(result, seat) for result in results], team_wins(fullest, seat)
        alike = len({s.label for s in row}) == 1 or all(r._sides.together for r in results)
        key = named.key if alike else f"team_wins_{seat}"
        label = named.label if alike else f"{seat_name(fullest.rules, seat)}'s side wins"
        team = tuple(result._sides.first[seat] for result in results)
        rows.setdefault(team, [statistic._replace(key=key, label=label) for statistic in row])
    sizes = {len(w) for r in results if r._sides.shifting for w in set(r._games.winners) if w}
    by_size = [[_won_by(r, size) for r in results] for size in sorted(sizes) if len(sizes) > 1]
    return [*rows.values(), *by_size]


def _won_by(results: Sample, size: int) -> Statistic:
    values = _by_winners(results, lambda winners: len(winners) == size)
    label = f"A side of {size} wins"
    return Statistic(f"side_of_{size}_wins", label, values, trainings=results._trainings)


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
    rows = overview(results, whole=True)
    split = next(row[0] for row in rows if row[0].key == "wins_0")
    for seat in range(fullest.rules.players):
        rates = [wins(r, seat).estimate() if seat < r.rules.players else None for r in results]
        found[f"wins_{seat}"] = Figure(wins(fullest, seat)._replace(shown=split.shown), rates)
    rows += [[draws(result) for result in results]] if "draws" in also else []
    rows += [[ends(result, "stalled") for result in results]] if "stalled" in also else []
    for row in rows:
        found.setdefault(row[0].key, Figure(row[0], [statistic.estimate() for statistic in row]))
    return found


def seat_gap(results: Sample) -> Estimate:
    """Estimate the gap between the win rates of the best side and the worst."""
    shares = win_shares(results).T[sorted(set(results._sides.first))]
    pairs = [(a, b) for n, a in enumerate(shares) for b in shares[:n]]
    gaps = [estimates.change(a, b, True, 1 - 0.05 / len(pairs)) for a, b in pairs]
    value = max((abs(gap.value) for gap in gaps), default=0.0)
    low = max((max(gap.low, -gap.high, 0.0) for gap in gaps), default=0.0)
    high = max((max(gap.high, -gap.low) for gap in gaps), default=0.0)
    return Estimate(value, low, high, len(results), is_share=True)
