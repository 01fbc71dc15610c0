"""The games that a review rests on, and how many it can afford.

The budget is counted in lines of rules executed, not in seconds, so a seed gives the same review
on any machine. A unit is about a microsecond of one core.
"""

from __future__ import annotations

import math
import sys
from dataclasses import replace
from functools import cached_property
from types import FrameType
from typing import Any

from playground.bots.names import own_bots
from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot
from playground.engine.game import Game
from playground.engine.places import is_designers
from playground.lab.playtest import Playtest, play, trial
from playground.lab.review.notes import Notes
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner
from playground.lab.training.bot import TrainedBot

SECOND = 1_000_000
LOOKS = 40  # At most so many figures are tested, besides those of seats and roles.
FEWEST_GAMES = 40
TRAINED_STEP = 300


class Evidence:
    def __init__(
        self, rules: Game, runner: Runner, effort: float, bot: Bot | str | None = None
    ) -> None:
        self.rules, self.runner, self.effort = rules, runner, effort
        own = next(iter(own_bots(type(rules)).values()), None)
        self.own_bot = own if bot is None else trial(rules, bot, runner=runner).bots[0]
        self._used = 0  # Seeds, so that no two tests share a game.
        self.cost: float
        self.moves: float
        self.cost, self.moves = self.price(trial(rules, "random"))
        watched = replace(trial(rules, "random"), note_taker=Notes)
        games = max(FEWEST_GAMES, self.affordable(8, self.price(watched)[0], 4000))
        (self.random,) = self.play([watched], games, "Random games")
        self.samples = [self.random]
        thinker = self.own_bot or self.searcher
        cost = (
            self.price(replace(trial(rules, thinker), note_taker=Notes))[0]
            if self.own_bot
            else self.search_cost * rules.players
        )
        if (
            not runner.interrupted
            and (games := self.affordable(6, cost, 600 if self.own_bot else 200)) >= FEWEST_GAMES
        ):
            self.samples += self.play(
                [replace(trial(rules, thinker), note_taker=Notes)], games, "Thoughtful games"
            )

    @cached_property
    def searcher(self) -> SearchBot:
        """A small search, which can still try each option of a usual decision a few times."""
        notes: list[Notes] = self.random._games.notes
        width = sum(game.offered for game in notes) / max(1, sum(game.moves[-1] for game in notes))
        return SearchBot(max(24, 8 * round(width)))

    @cached_property
    def cooperative(self) -> bool:
        """Whether all win or lose together."""
        sizes = {len(winners) for winners in self.random._games.winners}
        return sizes - {0} == {self.rules.players}

    @property
    def rollout_cost(self) -> float:
        return 30 + self.cost / 2

    @property
    def search_cost(self) -> float:
        """The cost of a game in which one seat searches."""
        asked: float = self.moves / self.rules.players
        return self.cost + asked * self.searcher.simulations * self.rollout_cost

    @cached_property
    def level(self) -> float:
        """The confidence at which one false alarm among all the tests has a chance of 5%."""
        notes: list[Notes] = self.random._games.notes
        roles = {name for game in notes for name in (*game.holders, *game.parts)}
        looks: int = LOOKS + 2 * self.rules.players + 4 * len(roles)
        return 1 - 0.05 / looks

    def affordable(self, seconds: float, cost: float, most: int) -> int:
        """Count the games that a share of the budget buys, in round steps."""
        games = min(seconds * SECOND / cost, most) * self.effort
        if games >= most * self.effort or games < 1:
            return int(games)
        return int(10 * 2 ** math.floor(math.log2(games / 10)))

    def play(self, trials: list[Trial], games: int, title: str) -> list[Playtest]:
        skip, self._used = self._used, self._used + games
        return play(self.runner, trials, games, title, skip)

    def price(self, priced: Trial) -> tuple[float, float]:
        """Return the cost of a game, and its number of moves."""
        lines = 0

        def count(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal lines
            lines += 1
            return count

        def enter(frame: FrameType, event: str, argument: Any) -> Any:
            return count if is_designers(frame.f_globals) else None

        sample, moves, turns, games = replace(priced, note_taker=Notes), 0, 0, 0
        while games < 12 and lines < 1_000_000:
            seeds, tracer = range(games, games + 1), sys.gettrace()
            notes = _played(sample, seeds)  # This also fills the game's caches, alike everywhere.
            sys.settrace(enter)
            try:
                priced.play(seeds)
            finally:
                sys.settrace(tracer)
            moves, turns, games = moves + notes.moves[-1], turns + len(notes.order), games + 1
        per_step = 1.5 + 6 * bool(priced.note_taker) + 20 * (priced.bots[0] is self.own_bot)
        if isinstance(priced.bots[0], TrainedBot):  # Its work is not in the designer's lines.
            per_step += TRAINED_STEP
        return 10 + (0.1 * lines + per_step * (moves + turns)) / games, moves / games


def _played(watched: Trial, seeds: range) -> Notes:
    try:
        notes: Notes = watched.play(seeds).notes[0]
    except Exception:
        watched.match(seeds[0])  # It raises the same, with the match just before the fault.
        raise
    return notes
