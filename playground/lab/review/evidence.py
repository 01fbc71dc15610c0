"""The games that a review rests on, and how many it can afford."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot
from playground.bots.sides import Sides
from playground.engine.game import Game
from playground.lab.best import are_alike, best_bots, learns
from playground.lab.costs import game_cost
from playground.lab.data.estimates import Estimate
from playground.lab.ledger.tally import Tally
from playground.lab.playtest import Playtest, play, trial
from playground.lab.review.notes import Notes
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner
from playground.lab.training.prices import SECOND, PriceList

LOOKS = 40  # At most so many figures are tested, besides those of seats and roles.
FEWEST_GAMES = 40
FULL_TRAINING, LEAST_TRAINING = 3000, 0.15  # A game that costs less gets that much less training.


class Evidence:
    """It begins with random games. `think` adds those of a better `bot`."""

    def __init__(self, rules: Game, runner: Runner, effort: float) -> None:
        self.rules, self.runner, self.effort = rules, runner, effort
        self.bot: Bot | None = None
        self.bot_games = 0  # That can be afforded with it in every seat.
        self.repeats_itself = False  # Whether its games were too alike to count.
        self.blamed: set[str] = set()  # The labels of the options that a finding has named.
        self.gains: dict[str, Estimate] = {}  # Over random play: of the "bot", and of "search".
        self._used = 0  # Seeds, so that no two tests share a game.
        self.cost, self.moves = game_cost(trial(rules, "random"))
        watched = replace(trial(rules, "random"), note_taker=Notes)
        games = max(FEWEST_GAMES, self.affordable(8, game_cost(watched).work, 4000))
        (self.random,) = self.play([watched], games, "Random games")
        self.samples = [self.random]
        self.training = effort * min(1, max(LEAST_TRAINING, self.cost / FULL_TRAINING))

    def think(self, named: Bot | str | None) -> None:
        if not self.moves or self.runner.interrupted:
            return
        bots = best_bots(self.rules, named, self.runner, self.effort if named else self.training)
        self.bot = trial(self.rules, bots, runner=self.runner).bots[0]
        if named:
            tallied = replace(trial(self.rules, self.bot), note_taker=Tally)
            self.repeats_itself = are_alike(self.play([tallied], 12, "Watching the bot")[0])
        watched = replace(trial(self.rules, self.bot), note_taker=Notes)
        games = self.affordable(8 if learns(self.bot) else 6, game_cost(watched).work, 600)
        self.bot_games = games = max(games, FEWEST_GAMES) if named else games
        if games >= FEWEST_GAMES and not self.repeats_itself:
            self.samples += self.play([watched], games, "Thoughtful games")

    @property
    def sides(self) -> Sides:
        return self.samples[-1]._sides

    @cached_property
    def searcher(self) -> SearchBot:
        """A small search, which can still try each option of a usual decision a few times."""
        notes: list[Notes] = self.random._games.notes
        width = sum(game.offered for game in notes) / max(1, sum(game.moves[-1] for game in notes))
        return SearchBot(max(24, 8 * round(width)))

    def searched(self) -> list[Playtest]:
        """Play games of search in every seat, if enough can be afforded."""
        games = self.affordable(6, self.search_cost * self.rules.players, 200)
        table = [trial(self.rules, self.searcher)]
        return self.play(table, games, "Searching games") if games >= FEWEST_GAMES else []

    @property
    def rollout_cost(self) -> float:
        return 30 + self.cost / 2

    @cached_property
    def search_cost(self) -> float:
        """The cost of a game in which one seat searches."""
        asked: float = self.moves / self.rules.players
        thinking_back = PriceList(self.rules).prices.imagining
        return self.cost + asked * (thinking_back + self.searcher.simulations * self.rollout_cost)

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
