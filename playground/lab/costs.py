"""What a game costs to play, in lines executed, so that a budget buys the same on any machine.

A unit is about a microsecond of one core.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from playground.bots.learning.learners.learner import Log
from playground.bots.seating import random_bot
from playground.engine.errors import PlayError
from playground.engine.play.observers import Observer
from playground.lab.running.batches import Trial
from playground.lab.training.bot import TrainedBot, logged
from playground.lab.training.prices import CALL, SECOND, PriceList, steps_of

LINE = 0.1  # Of the rules, with its share of their calls.
STEP, NOTED_STEP = 1.5, 6  # A move or a turn; and one that is watched.
ENOUGH = SECOND / 10


class Cost(NamedTuple):
    work: float
    moves: float


def game_cost(priced: Trial) -> Cost:
    """Find the mean cost of a few games of a trial, and their number of moves."""
    if isinstance(bot := getattr(priced.bots[0], "bot", priced.bots[0]), TrainedBot):
        return _trained_cost(priced, bot)
    work, thinks = 0.0, any(bot is not random_bot for bot in priced.bots)
    counted = ("playground.engine.",) if thinks else ()
    moves = turns = games = 0
    while games < 12 and work < ENOUGH:
        try:
            run = priced.run(games, [Observer()])  # It also fills the caches, alike everywhere.
        except PlayError:
            priced.match(games)  # It raises the same, with the match just before the fault.
            raise
        steps = steps_of(partial(priced.play, range(games, games + 1)), counted)
        work += LINE * steps.lines + CALL * steps.own_calls
        moves, turns, games = moves + run.moves, turns + run.state.turns, games + 1
    work += (STEP + NOTED_STEP * bool(priced.note_taker)) * (moves + turns)
    return Cost(10 + work / games, moves / games)


def _trained_cost(priced: Trial, bot: TrainedBot) -> Cost:
    """A trained bot's work is mostly in NumPy, which has no lines, so it counts its own."""
    prices, log = PriceList(priced.rules).prices, Log()
    bots = [other if other is random_bot else logged(bot, log) for other in priced.bots]
    moves = sum(Trial(priced.rules, bots).run(seed).moves for seed in range(2)) / 2
    return Cost(10 + prices.of(log) / 2 + moves * (prices.move + NOTED_STEP), moves)
