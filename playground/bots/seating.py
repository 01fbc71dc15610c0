"""Seating bots at a run, and playing whole games with nothing kept but the result."""

import operator
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from playground.engine.cards import OUTSIDE, dealing
from playground.engine.errors import BotError, explain, listing
from playground.engine.game import seat_name
from playground.engine.play.chance import Stream
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer, SealCheck
from playground.engine.play.options import original_of
from playground.engine.play.run import Run, Step
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.view import View
from playground.engine.play.worlds import Resume, Situation

Bot = Callable[[Any, list[Any], Random], Any]


def random_bot(view: View, options: list[Any], rng: Random) -> Any:
    """Pick any option."""
    return rng.choice(options)


def bot_name(bot: Bot | str) -> str:
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", None) or repr(bot)
    return name.removesuffix("_bot")


def indices(some: Sequence[Any], options: Sequence[Any]) -> list[int]:
    """Find each of the options that a bot was given, which may be fewer than its view's."""
    if len(some) == len(options) and all(map(operator.is_, some, options)):
        return list(range(len(options)))
    by_identity = {id(option): index for index, option in reversed([*enumerate(options)])}
    looked_up = (
        by_identity[id(x)] if id(x) in by_identity else original_of(x, options) for x in some
    )
    found = [index for index in looked_up if index is not None]
    if not some or len(found) < len(some):
        raise BotError(f"A bot needs some of its view's options, {options}, not {some}.")
    return found


def bot_streams(seed: int, seats: int, moves: int = 0) -> dict[int, Stream]:
    """Give each bot that takes a seat after `moves` moves a stream of its own."""
    return {seat: Stream(seed, 1 + seat + (moves << 16)) for seat in range(seats)}


class Seated:
    """A chooser that puts each decision to the bot in that seat, through a view."""

    def __init__(self, bots: Sequence[Bot], seed: int, resume: Resume, moves: int = 0) -> None:
        self.bots, self.resume = bots, resume
        self.streams = bot_streams(seed, len(bots), moves)

    def __call__(self, run: Run, decision: Decision) -> int | str:
        seat = decision.player
        bot, rng = self.bots[seat], self.streams[seat]
        if bot is random_bot or decision.task is not None:
            return decision.at_random(rng)
        view = View(Situation(run.state, decision, run.chosen, run.route, self.resume), seat)
        options = view.options
        try:
            with dealing(OUTSIDE):
                option = bot(view, list(options), rng)
        except Exception as error:
            raise BotError(f"{self._who(run, seat)} failed. {explain(error)}") from error
        if (index := original_of(option, options)) is None:
            raise BotError(
                f"{self._who(run, seat)} returned {option!r:.80}, which is not an option. "
                f"Options: {listing(map(repr, options))}."
            )
        return index

    def _who(self, run: Run, seat: int) -> str:
        name = seat_name(run.state, seat)
        return f"The bot {bot_name(self.bots[seat])} ({name}), asked for move {run.moves + 1},"


def playout(
    start: Snapshot,
    seed: int,
    bots: Sequence[Bot],
    resume: Resume,
    script: Sequence[Step] = (),
    observers: Sequence[Observer] = (),
) -> Run:
    """Play the game that `Match.finish(bots)` would, with no story or history."""
    if observers or script or bots.count(random_bot) < len(bots):
        run = Run(start, seed, Seated(bots, seed, resume), script, [*observers, SealCheck(1)])
    else:
        run = Run(start, seed)
        run.leave_to(bot_streams(seed, len(bots)))
    run.play()
    return run
