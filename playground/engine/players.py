"""Seating bots at a run, and playing whole games with nothing kept but the result."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, cast

from playground.engine import hooks
from playground.engine.cards import RUNNING
from playground.engine.chance import Stream
from playground.engine.decisions import Decision, Step, index_of
from playground.engine.errors import BotError, ParameterError, explain, listing, unknown
from playground.engine.game import Game, seat_name
from playground.engine.run import Run, Snapshot
from playground.engine.view import Sight, View

Bot = Callable[[Any, list[Any], Random], Any]
Bots = Bot | str | Sequence[Bot | str]


def random_bot(view: Any, options: list[Any], rng: Random) -> Any:
    """Pick any option."""
    return rng.choice(options)


def known_bots(rules: Game) -> dict[str, Bot]:
    """List the bots that have a name: playground's, then those in the game's `bots`."""
    return {"random": random_bot, **hooks.bots, **own_bots(rules)}


def own_bots(rules: Game) -> Mapping[str, Bot]:
    own = getattr(type(rules), "bots", None)
    return own if isinstance(own, Mapping) else {}


def seat_bots(rules: Game, bots: Bots) -> list[Bot]:
    """Turn a `bots=` argument into one function a seat."""
    listed = list(bots) if isinstance(bots, list | tuple) else [bots] * rules.players
    if len(listed) != rules.players:
        raise ParameterError(f"Give one bot, or one for each of {rules.players} seats: {bots!r}.")
    return [find_bot(rules, bot) for bot in listed]


def find_bot(rules: Game, bot: Any) -> Bot:
    if not callable(found := known_bots(rules).get(bot) if isinstance(bot, str) else bot):
        raise ParameterError(f"{unknown('bot', bot, known_bots(rules))} A function will do too.")
    return cast(Bot, found)


def bot_name(bot: Bot | str) -> str:
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", None) or repr(bot)
    return name.removesuffix("_bot")


def bot_streams(seed: int, seats: int, moves: int = 0) -> dict[int, Stream]:
    """Give each bot that takes a seat after `moves` moves a stream of its own."""
    return {seat: Stream(seed, 1 + seat + (moves << 16)) for seat in range(seats)}


class Seated:
    """A chooser that puts each decision to the bot in that seat, through a view."""

    def __init__(self, bots: Sequence[Bot], seed: int, moves: int | None = None) -> None:
        """A match, which marks its own turns, tells how many `moves` it has had."""
        self.bots, self.marked = bots, moves is not None
        self.streams = bot_streams(seed, len(bots), moves or 0)

    def __call__(self, run: Run, decision: Decision) -> int | str:
        seat = decision.player
        bot, rng = self.bots[seat], self.streams[seat]
        if bot is random_bot or decision.task is not None:
            return decision.at_random(rng)
        view = View(Sight(run.state, decision, run.chosen, lambda: _route(run, self.marked)), seat)
        options, token = view.options, RUNNING.set(None)
        try:
            option = bot(view, list(options), rng)
        except Exception as error:
            raise BotError(f"{self._who(run, seat)} failed. {explain(error)}") from error
        finally:
            RUNNING.reset(token)
        if (index := index_of(option, options)) is None:
            raise BotError(
                f"{self._who(run, seat)} returned {option!r:.80}, which is not an option. "
                f"Options: {listing(map(repr, options))}."
            )
        return index

    def _who(self, run: Run, seat: int) -> str:
        name = seat_name(run.state, seat)
        return f"The bot {bot_name(self.bots[seat])} ({name}), asked for move {run.moves + 1},"


def _route(run: Run, marked: bool) -> tuple[Snapshot, Sequence[Step]]:
    """Find the way to the present decision from the start of its turn.

    A playout takes no snapshots until a bot first imagines; it then replays itself to catch up.
    """
    if not run.marking and not marked:
        again = Run(run.start, run.seed, run.steps)
        again.marking, again.chooser = True, lambda again, _: again.stop()
        again.play()
        run.start, run.steps, run.marking = again.start, again.steps, True
    return run.start, tuple(run.steps)


class Watcher:
    """Takes notes on a playout."""

    def turn(self, run: Run) -> None:
        """A turn is about to begin."""

    def answered(self, run: Run, decision: Decision, answer: int | str) -> int | str:
        """A seat has answered; pass the answer on."""
        return answer

    def notes(self, run: Run) -> Any:
        """The game is over; return what was learnt."""


def playout(run: Run, bots: Sequence[Bot], watcher: Watcher | None = None) -> None:
    """Play the game that `Match.finish(bots)` would, with no story or history."""
    run.fired, seed = set(), run.seed
    if not watcher and not run.script and bots.count(random_bot) == len(bots):
        run.leave_to(bot_streams(seed, len(bots)))
    else:
        run.chooser, run.audits = Seated(bots, seed), 1
    if watcher is not None:
        seated, run.on_turn = run.chooser, watcher.turn
        run.chooser = lambda run, asked: watcher.answered(run, asked, seated(run, asked))
    run.play()
