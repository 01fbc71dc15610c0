"""What a game costs to play, in lines executed, so that a budget buys the same on any machine.

A unit is about a microsecond of one core.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, NamedTuple

from playground.bots.learning.learners.learner import Log
from playground.bots.seating import random_bot
from playground.engine.errors import PlayError
from playground.engine.places import is_designers
from playground.engine.play.observers import Observer
from playground.lab.running.batches import Trial
from playground.lab.training.bot import TrainedBot, logged
from playground.lab.training.prices import PriceList

SECOND = 1_000_000
LINE, CALL = 0.1, 0.45  # A line of the rules, and a call inside the engine on a bot's behalf.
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

    def line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal work
        work += LINE
        return line

    def call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal work
        if thinks and str(frame.f_globals.get("__name__")).startswith("playground.engine."):
            work += CALL
        return line if is_designers(frame.f_globals) else None

    moves = turns = games = 0
    while games < 12 and work < ENOUGH:
        try:
            run = priced.run(games, [Observer()])  # It also fills the caches, alike everywhere.
        except PlayError:
            priced.match(games)  # It raises the same, with the match just before the fault.
            raise
        tracer = sys.gettrace()
        sys.settrace(call)
        try:
            priced.play(range(games, games + 1))
        finally:
            sys.settrace(tracer)
        moves, turns, games = moves + run.moves, turns + run.state.turns, games + 1
    work += (STEP + NOTED_STEP * bool(priced.note_taker)) * (moves + turns)
    return Cost(10 + work / games, moves / games)


def _trained_cost(priced: Trial, bot: TrainedBot) -> Cost:
    """A trained bot's work is mostly in NumPy, which has no lines, so it counts its own."""
    prices, log = PriceList(priced.rules).prices, Log()
    bots = [other if other is random_bot else logged(bot, log) for other in priced.bots]
    moves = sum(Trial(priced.rules, bots).run(seed).moves for seed in range(2)) / 2
    return Cost(10 + prices.of(log) / 2 + moves * (prices.move + NOTED_STEP), moves)
