"""Bots play many games under one rule set."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from playground.arguments import whole_number
from playground.bots.greedy import greedy_bot
from playground.bots.names import Bots, seat_bots
from playground.bots.seating import Bot
from playground.bots.sides import MISLEADING, score_misleads
from playground.engine.clauses import clauses
from playground.engine.errors import ParameterError, drift
from playground.engine.game import Game, as_rules
from playground.files import StrPath
from playground.lab.data import statistics
from playground.lab.data.bars import statistic_bars
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.data.sample import Sample
from playground.lab.running.batches import Games, Measures, Route, Trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.training import shelf
from playground.lab.turns import ByTurn, TurnNotes, deficit, scorer
from playground.markup import html
from playground.match import Match, history_of
from playground.words import counted

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("seed", "turns", "ending", "winners")
MINUTES = "Minutes, at the pace of people's games"
Subject = Game | type[Game] | Match


def playtest(
    rules: Subject,
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> Playtest:
    """Let bots play a rule set, or play on from a match, on all cores.

    `measures` names functions to record, of the final state or of `(state, story)`.

    >>> results = playtest(Pig(target=20), games=100)
    >>> results.win_rate(0)
    56% (95% interval 46 to 66%, 100 games)
    >>> results.match(3).winners == results.table.winners[3]
    True
    """
    runner = Runner(seed, workers, executor)
    seeds_for(seed, games)  # A mistake here should not wait for a bot to be trained.
    return play(runner, [trial(rules, bots, measures, runner)], games)[0]


class Playtest(Sample, Tabled):
    """The games that were played, and estimates from them."""

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a game: its seed, turns, ending, winners and measures."""
        import pandas as pd

        games = self._games
        seeds = self._seeds if abs(self._seeds.start) < 2**62 else list(self._seeds)
        lists = seeds, games.turns, games.endings, games.winners
        columns = dict(zip(COLUMNS, lists, strict=True)) | games.measures
        return pd.DataFrame({name: values[: len(self)] for name, values in columns.items()})

    @property
    def clauses(self) -> dict[str, int]:
        """For each `@pg.rule`, the number of games in which it was used."""
        return dict.fromkeys(clauses(self.rules), 0) | self._games.clauses

    def win_rate(self, seat: int) -> Estimate:
        """Estimate a seat's share of all games. A shared win is split."""
        return statistics.wins(self, seat).estimate()

    def team_win_rate(self, seat: int = 0) -> Estimate:
        """Estimate how often a seat's side wins: its team, or the whole table if all co-operate."""
        return statistics.team_wins(self, seat).estimate()

    def ending_rate(self, ending: str) -> Estimate:
        """Estimate how often a game has this ending."""
        return statistics.ends(self, ending).estimate()

    def draw_rate(self) -> Estimate:
        """Estimate how often a game ends with no winner. A stalled game is no draw."""
        return statistics.draws(self).estimate()

    def mean(self, column: str) -> Estimate:
        """Estimate the mean of `turns`, a measure or a part of one, over the games that have it."""
        return statistics.column([self], column)[0].estimate()

    def minutes(self, journal: StrPath | bool = True) -> Estimate | None:
        """Estimate how long these games would take people, from their games in the journal."""
        pace = import_module("playground.players.pace")  # The journal is built on the lab.
        found: Estimate | None = pace.minutes_of(self.rules, self.mean("turns"), journal)
        return found

    def match(self, row: Any) -> Match:
        """Open a game of the table, given its row or its row's number."""
        is_row = hasattr(row, "seed")
        number = whole_number(row.seed - self._seeds.start if is_row else row, "The row")
        if not -len(self) <= number < len(self):
            raise ParameterError(f"There is no row {number}: they go from 0 to {len(self) - 1}.")
        match, games, n = self._trial.match(self._seeds[number]), self._games, number % len(self)
        if (match.turns, match.winners) != (games.turns[n], games.winners[n]):
            raise drift()
        return match

    def shortest(self) -> Match:
        return self.match(statistics.turns(self).values.argmin())

    def longest(self) -> Match:
        return self.match(statistics.turns(self).values.argmax())

    def find(self, test: Callable[[Any], object]) -> Match | None:
        """Open the first game whose row passes a test, such as `lambda row: row.turns < 9`."""
        return next((self.match(row) for row in self.table.itertuples() if test(row)), None)

    def comeback(self, games: int = 500) -> Match:
        """Open the game, among the first so many, whose winner was once furthest behind."""
        again = self._watched(scorer(self.rules), games)
        gaps = list(map(partial(deficit, self._sides), again._games.notes, again._games.winners))
        return self.match(gaps.index(max(gaps)))

    def by_turn(self, measure: Callable[[Any], Any] | None = None, games: int = 500) -> ByTurn:
        """Follow a measure through the first so many games. By default, each seat's `score`.

        The measure gives a number, a list with one for each seat, or a dict of them.
        """
        again = self._watched(measure or scorer(self.rules), games)
        title = getattr(measure, "__name__", "measure").strip("<>") if measure else "score"
        return ByTurn(self.rules, title.replace("lambda", "measure"), again._games.notes)

    def _followed_by(self, more: Playtest) -> Playtest:
        """Add the games of the next seeds."""
        games = Games()
        for part in (self, more):
            games.extend(part._games)
        return Playtest(self._trial, range(self._seeds.start, more._seeds.stop), games)

    def _watched(self, measure: Callable[[Any], Any], games: int) -> Playtest:
        """Play the same games again, taking a measure between turns."""
        watched = replace(self._trial, measures={}, note_taker=partial(TurnNotes, measure))
        runner = Runner(0, None, None)
        return play(runner, [watched], min(games, len(self)), skip=self._seeds.start)[0]

    def _labelled(self, statistic: statistics.Statistic) -> str:
        """Say so if a measure gave nothing for some games."""
        known = sum(map(math.isfinite, statistic.values))
        return statistic.label + (f" (in {counted(known, 'game')})" if known < len(self) else "")

    def __repr__(self) -> str:
        figures = [(self._labelled(s), s.estimate()) for (s,) in statistics.overview([self])]
        figures += [(MINUTES, minutes)] if (minutes := self.minutes()) else []
        title = f"{self.rules!r}, {len(self):,} games, {self.bots} (95% intervals)"
        return "\n".join(
            [title, *(f"  {name}: {e.headline} ({e.interval})" for name, e in figures)]
        )

    def _repr_html_(self) -> str:
        rows = [
            [self._labelled(s), html("lab.figure", s.estimate()), statistic_bars(self.rules, [s])]
            for (s,) in statistics.overview([self])
        ]
        rows += [[MINUTES, html("lab.figure", minutes), ""]] if (minutes := self.minutes()) else []
        return str(html("lab.playtest", self, rows))


def trial(
    subject: Subject,
    bots: Bots,
    measures: Measures | None = None,
    runner: Runner | None = None,
    retrained: bool = False,
) -> Trial:
    """Check a playtest's arguments. A "trained" bot is trained on the runner's workers.

    If it is `retrained`, several play by turns, so that the luck of training can be told.
    """
    measures, route = measures or {}, None
    if isinstance(subject, Match):
        if subject.over:
            raise ParameterError("This match is over. Playtest from an earlier move: match.at(n).")
        turn = history_of(subject).log
        route = Route(turn.start, turn.steps)
        subject = subject.rules
    if not isinstance(measures, Mapping) or not all(map(callable, measures.values())):
        raise ParameterError('measures is a dict of functions: {"pot": lambda state: state.pot}.')
    if taken := measures.keys() & COLUMNS:
        raise ParameterError(f"A measure cannot be called {min(taken)}: the table has that column.")
    rules = as_rules(subject)
    if retrained and runner:
        trainers = [
            partial(shelf.one_of_several, runner=runner, number=n) for n in range(shelf.TRAININGS)
        ]
        casts = [seat_bots(rules, bots, trainer) for trainer in trainers]
    else:
        casts = [seat_bots(rules, bots, partial(shelf.trained, runner=runner))]
    _warn_of_other_rules(rules, casts[0])
    if any(bot is greedy_bot for bot in casts[0]) and score_misleads(rules):
        warnings.warn(MISLEADING, stacklevel=3)
    same = all(map(operator.is_, casts[0], casts[-1]))
    return Trial(rules, casts[0], dict(measures), route, casts=() if same else casts)


def _warn_of_other_rules(rules: Game, bots: Sequence[Bot]) -> None:
    here = f"{rules!r:.200}"
    for learnt in sorted({getattr(bot, "trained_for", here) for bot in bots} - {here}):
        text = (
            f"This bot learnt {learnt}, and plays {here} as if nothing had changed. "
            'Adapt it with pg.train(rules, start=bot), or give bots="trained".'
        )
        warnings.warn(text, stacklevel=4)


def play(
    runner: Runner, trials: Sequence[Trial], games: int, title: str = "Playing", skip: int = 0
) -> list[Playtest]:
    seeds, played = runner.play(trials, games, title, skip)
    return [Playtest(t, seeds, g) for t, g in zip(trials, played, strict=True)]
