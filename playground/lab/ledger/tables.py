"""The ledger's tables, from the books of its games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

import pandas as pd

from playground.engine.game import seat_name
from playground.lab.data import estimates, statistics
from playground.lab.ledger.books import CARD_EVENTS, Book, Numbers, by_seat
from playground.lab.options import Option, titles
from playground.lab.playtest import Playtest

THIRDS = "early", "middle", "late"
WINNERS, OTHERS, ALL = "winners", "the rest", "all"
MOST_NUMBERS = 60


def books_of(results: Playtest) -> list[Book]:
    return results._games.notes[: len(results)]


def decisions_of(results: Playtest) -> dict[str, str]:
    return titles(pair for book in books_of(results) for pair in book.tally.prompts.items())


def options(results: Playtest) -> pd.DataFrame:
    shares, decisions = statistics.win_shares(results), decisions_of(results)
    counts: dict[Option, list[int]] = defaultdict(lambda: [0] * 6)
    wins: dict[Option, list[float]] = defaultdict(list)
    for row, book in enumerate(books_of(results)):
        for option, line in book.tally.options.items():
            counts[option] = [*map(int.__add__, counts[option], line.offered + line.taken)]
            wins[option] += [shares[row, list(line.takers)].mean()] if line.takers else []
    rows: list[tuple[Any, ...]] = []
    for option, found in counts.items():
        offered, taken, won = found[:3], found[3:], estimates.share(wins[option])
        rates = [t / o if o else None for t, o in zip(taken, offered, strict=True)]
        figures = sum(offered), sum(taken), sum(taken) / sum(offered), *rates
        takers = (won.value, won.low, won.high) if won.games else (None, None, None)
        rows.append((decisions[option.kind], option.label, *figures, *takers))
    order = list(decisions.values())
    rows.sort(key=lambda row: (order.index(row[0]), -row[3], -row[2], row[1]))
    won_columns = "takers_win", "takers_win_low", "takers_win_high"
    names = ["decision", "option", "offered", "taken", "rate", *THIRDS, *won_columns]
    return pd.DataFrame(rows, columns=names).astype(dict.fromkeys(names[4:], float))


def cards(results: Playtest) -> pd.DataFrame:
    counts: Counter[tuple[str, str]] = Counter()
    for book in books_of(results):
        counts.update(book.cards)
    names = sorted({name for name, _ in +counts}, key=lambda name: (-counts[name, "drawn"], name))
    rows = [(name, *(counts[name, event] for event in CARD_EVENTS)) for name in names]
    return pd.DataFrame(rows, columns=["card", *CARD_EVENTS])


def numbers(results: Playtest) -> pd.DataFrame:
    """Follow each number that ever varies, for as long as a tenth of the games last."""
    books, rows = books_of(results), []
    values: dict[str, set[float]] = defaultdict(set)
    for found in (found for book in books for found in book.rounds):
        for (name, _), value in found.items():
            if len(values[name]) < 2:
                values[name].add(value)
    varied = sorted((name for name in values if len(values[name]) > 1), key=lambda x: x != "score")
    names = set(varied[:MOST_NUMBERS])
    for number in range(max(len(book.rounds) for book in books)):
        going = {
            row: {key: value for key, value in book.rounds[number].items() if key[0] in names}
            for row, book in enumerate(books)
            if number < len(book.rounds)
        }
        if len(going) >= len(books) / 10:
            rows += [(name, number, *rest) for name, *rest in _means(results, going)]
    table = pd.DataFrame(rows, columns=["number", "round", "who", "games", "value", "low", "high"])
    return table.sort_values("number", kind="stable", ignore_index=True)


def points(results: Playtest) -> pd.DataFrame:
    """Read the score sheets that `score` and the measures give. A source left out gave nothing."""
    sheets = [dict(book.points) for book in books_of(results)]
    for name, values in results._games.measures.items():
        for sheet, value in zip(sheets, values, strict=False):
            if _is_sheet(value):
                prefix = [name] if len(results._games.measures) > 1 or sheet else []
                sheet |= by_seat(value, results.rules, *prefix)
    keys = dict.fromkeys(key for sheet in sheets for key in sheet)
    seats = range(results.rules.players)
    blank = {(name, s): 0.0 for name, seat in keys for s in ([None] if seat is None else seats)}
    rows = _means(results, {row: blank | sheet for row, sheet in enumerate(sheets)})
    return pd.DataFrame(rows, columns=["source", "who", "games", "value", "low", "high"])


def _is_sheet(value: Any) -> bool:
    several = isinstance(value, Sequence) and any(isinstance(item, Mapping) for item in value)
    return several or isinstance(value, Mapping)


def _means(results: Playtest, games: Mapping[int, Numbers]) -> Iterator[tuple[Any, ...]]:
    """Give each number's mean for all, for the winners, for the rest, and for each seat.

    A number that is nobody's belongs to the winners if all won together.
    """
    rules, together = results.rules, results._sides.together
    found: dict[tuple[str, str], list[float]] = defaultdict(list)
    for row, game in games.items():
        winners, groups = results._games.winners[row], defaultdict(list)
        for (name, seat), value in game.items():
            groups[name, ALL].append(value)
            if together or (seat is not None and winners):
                won = bool(winners) if together else seat in winners
                groups[name, WINNERS if won else OTHERS].append(value)
            if seat is not None and rules.players > 1:
                groups[name, seat_name(rules, seat)].append(value)
        for key, values in groups.items():
            found[key].append(fmean(values))
    for (name, who), values in found.items():
        e = estimates.mean(values)
        yield name, who, e.games, e.value, e.low, e.high
