"""`pg.ledger`: what is offered and taken, drawn and played, gathered and scored."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd
from markupsafe import Markup

from playground.bots.names import Bots
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules, seat_name
from playground.lab.best import best_bots
from playground.lab.data import statistics
from playground.lab.data.export import Tabled
from playground.lab.ledger import tables
from playground.lab.ledger.books import Bookkeeper
from playground.lab.ledger.ways import Way, ways_in
from playground.lab.options import Option, names_for
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import Measures
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.markup import html
from playground.words import counted, joined

if TYPE_CHECKING:
    from playground.drawing.chart import Chart

# Each table, and the column that names its rows.
PARTS = {
    "options": "option",
    "cards": "card",
    "numbers": "number",
    "points": "source",
    "ways": "way",
}
MOST_GAMES = 20_000
MOST_ROWS = 15  # That are shown of a decision's options, or of the cards.


def ledger(
    rules: Game | type[Game],
    games: int = 400,
    bots: Bots | None = None,
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Ledger:
    """Count what happens in bots' games. With no `bots`, it trains one if it must.

    A measure that gives a dict, or a dict for each seat, is read as a score sheet.

    >>> sorted(ledger(Pig(target=20), 50, "random").options.option)
    ['hold', 'roll']
    """
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    if len(seeds_for(seed, games)) > MOST_GAMES:
        raise ParameterError(f"A ledger holds at most {MOST_GAMES:,} games, not {games:,}.")
    table = trial(rules, best_bots(rules, bots, runner), measures, runner)
    return Ledger(play(runner, [replace(table, note_taker=Bookkeeper)], games)[0])


class Ledger(Tabled):
    """Five tables, and the playtest that they are from: its `results`.

    What they say of winning only goes with it. `pg.worth` finds what causes it.
    """

    def __init__(self, results: Playtest) -> None:
        self.results = results

    @cached_property
    def options(self) -> pd.DataFrame:
        """A row for each option of each decision: the times that it was `offered` and `taken`.

        `rate` is the one over the other; `early`, `middle` and `late` are that rate in each third
        of the game; `takers_win` is how often a seat that took it went on to win.
        """
        return tables.options(self.results)

    @cached_property
    def cards(self) -> pd.DataFrame:
        """A row a card: the times that it was `drawn`, `played`, `discarded` and `left` in hand."""
        return tables.cards(self.results)

    @cached_property
    def numbers(self) -> pd.DataFrame:
        """Each `number` in the state after each `round`: for all, winners, the rest, each seat."""
        return tables.numbers(self.results)

    @cached_property
    def points(self) -> pd.DataFrame:
        """The mean points from each `source` of a score sheet, for the same groups."""
        return tables.points(self.results)

    @cached_property
    def ways(self) -> pd.DataFrame:
        """A row for each `way` of playing: its `share` of all seats, and their `wins`."""
        rows = [
            (self._called(x), x.share, x.wins.value, x.wins.low, x.wins.high) for x in self._ways
        ]
        return pd.DataFrame(rows, columns=["way", "share", "wins", "wins_low", "wins_high"])

    @cached_property
    def table(self) -> pd.DataFrame:
        return self.options

    def chart(self, part: str = "options", *names: str, by_seat: bool = False) -> Chart:
        """Draw a table: "options", "cards", "numbers", "points" or "ways"; or some of its rows.

        Numbers are drawn for the winners and the rest, or else `by_seat`.
        """
        from playground.lab.ledger import charts

        if part not in PARTS:
            raise ParameterError(unknown("part of a ledger called", part, PARTS))
        if (table := getattr(self, part)).empty:
            raise ParameterError(f"There is nothing to draw: these games gave no {part}.")
        known, names = table[PARTS[part]], tuple(map(str, names))
        if missing := set(names) - set(known):
            raise ParameterError(unknown(PARTS[part], min(missing), dict.fromkeys(known)))
        if part == "numbers":
            rules = self.results.rules
            seats = [seat_name(rules, seat) for seat in range(rules.players)] if by_seat else []
            return charts.numbers(table, names, seats)
        if by_seat:
            raise ParameterError(f'Only "numbers" can be drawn by seat. See the table, .{part}.')
        table = table[known.isin(names)] if names else table
        if part == "cards":
            return charts.cards(table, len(self.results))
        draw = {"options": charts.options, "points": charts.points, "ways": charts.ways}
        return draw[part](table)

    @cached_property
    def _ways(self) -> list[Way]:
        tallies = [book.tally for book in tables.books_of(self.results)]
        return ways_in(tallies, statistics.win_shares(self.results))

    @cached_property
    def _names(self) -> dict[Option, str]:
        met = {option for book in tables.books_of(self.results) for option in book.tally.options}
        names = names_for(met, tables.decisions_of(self.results))
        return {option: f"“{name}”" for option, name in names.items()}

    def _called(self, way: Way) -> str:
        marks = [("more", way.more), ("less", way.less)]
        said = [f"{word} {joined([self._names[x] for x in some])}" for word, some in marks if some]
        return "; ".join(said) or "a little of everything"

    def _heading(self) -> str:
        played = f"{self.results.rules!r}: {len(self.results):,} games, {self.results.bots}"
        return f"{played} (forced moves do not count)"

    def _decisions(self) -> list[tuple[Any, Any, str]]:
        groups = self.options.groupby("decision", sort=False)
        return [(title, rows.head(MOST_ROWS), _more(rows, "option")) for title, rows in groups]

    def __repr__(self) -> str:
        lines, games = [self._heading()], len(self.results)
        for title, rows, more in self._decisions():
            lines.append(f"{title}:")
            lines += [
                f"  {x.option}: taken {x.taken / games:.1f} times a game, {x.rate:.0%} of offers"
                for x in rows.itertuples()
            ]
            lines += [f"  {more}"] if more else []
        others = [f".{part}" for part in [*PARTS][1:] if not getattr(self, part).empty]
        return "\n".join([*lines, f"See also {joined(others)}."] if others else lines)

    def _repr_html_(self) -> str:
        drawn = {
            part: Markup(self.chart(part).image(f"A chart of the {part}"))
            for part in ("numbers", "points")
            if not getattr(self, part).empty
        }
        ways = [(self._called(way), way) for way in self._ways]
        cards = self.cards.head(MOST_ROWS), _more(self.cards, "card")
        about = self._heading(), len(self.results), self.results._sides.together
        return str(html("ledger.whole", *about, self._decisions(), cards, drawn, ways))


def _more(rows: pd.DataFrame, noun: str) -> str:
    rest = len(rows) - MOST_ROWS
    return f"And {counted(rest, f'rarer {noun}')}, in .{noun}s." if rest > 0 else ""
