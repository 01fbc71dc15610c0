"""What a game costs to play, in lines executed, so that a budget buys the same on any machine.

A unit is about a microsecond of one core.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, NamedTuple

from playground.bots.seating import random_bot
from playground.engine.errors import PlayError
from playground.engine.places import is_designers
from playground.engine.play.observers import Observer
from playground.lab.running.batches import Trial

SECOND = 1_000_000
LINE, CALL = 0.1, 0.45  # A line of the rules, and a call inside the engine on a bot's behalf.
STEP, NOTED_STEP, TRAINED_STEP = 1.5, 6, 300  # A move or a turn; watched; by a trained bot.
ENOUGH = SECOND / 10


class Cost(NamedTuple):
    work: float
    moves: float


def game_cost(priced: Trial) -> Cost:
    """Find the mean cost of a few games of a trial, and their number of moves."""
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
    trained = sum(hasattr(getattr(bot, "bot", bot), "trained_for") for bot in priced.bots)
    work += TRAINED_STEP * moves * trained / len(priced.bots)
    return Cost(10 + work / games, moves / games)
