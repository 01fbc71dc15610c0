"""Games played again, in the workers, with one seat barred from an option or pushed to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playground.bots.judging import Judge
from playground.bots.seating import Bot, bot_name
from playground.bots.sides import Sides
from playground.engine.play.options import index_of
from playground.engine.play.view import View
from playground.lab.options import Option, offered_in
from playground.lab.running.batches import Games, Trial

MOST_IN_A_TURN = 50  # Nudges. "Look again" would otherwise be pushed for ever.


class Nudge(NamedTuple):
    """Some options that a seat never takes or, if they are `pushed`, always does."""

    options: frozenset[Option]
    pushed: bool
    bot: Bot | None = None  # One that has adapted to it, in place of the seat's own.
    times: float = float("inf")  # In a game.


class Nudged:
    """A bot in one game. It is first asked as usual, so that the game parts only where it must."""

    def __init__(self, bot: Bot, nudge: Nudge) -> None:
        self.bot, self.nudge, self.__name__ = nudge.bot or bot, nudge, bot_name(bot)
        self.by_turn: Counter[int] = Counter()

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        choice, nudge = self.bot(view, list(options), rng), self.nudge
        names = zip(options, offered_in(view, options), strict=True)
        allowed = [option for option, name in names if (name in nudge.options) == nudge.pushed]
        if not allowed or index_of(choice, allowed) is not None:
            return choice
        if self.by_turn[view.turns] >= MOST_IN_A_TURN or self.by_turn.total() >= nudge.times:
            return choice
        self.by_turn[view.turns] += 1
        choice = self.bot(view, list(allowed), rng) if len(allowed) > 1 else allowed[0]
        # A rule of thumb may name its favourite without looking at what it was offered.
        return rng.choice(allowed) if index_of(choice, allowed) is None else choice


class Noted:
    """A bot in one game, with the options that it took and those that it passed over."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.__name__ = bot, bot_name(bot)
        self.taken: set[Option | None] = set()
        self.passed: set[Option | None] = set()

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        choice, names = self.bot(view, list(options), rng), offered_in(view, options)
        place = index_of(choice, options)
        taken = set(names if place is None else [names[place]])  # If in doubt, play it again.
        self.taken |= taken
        self.passed |= set(names) if place is None else set(names) - taken
        return choice

    def would_differ(self, nudge: Nudge) -> bool:
        touched = self.passed if nudge.pushed else self.taken
        return nudge.bot is not None or not nudge.options.isdisjoint(touched)


class Effects(NamedTuple):
    changes: list[float]  # In the wins of the seat's side, for each nudge.
    margins: list[float]  # Likewise in its lead in points, which goes on falling when wins cannot.
    games: int  # That it took to find them.


@dataclass(frozen=True, kw_only=True)
class Experiment(Trial):
    """For each seed, plays a free game, and then again each nudge that would have changed it.

    The seats take it in turn to be nudged. The note of each seed is its `Effects`.
    """

    nudges: Sequence[Nudge]
    sides: Sides

    def play(self, seeds: range) -> Games:
        games = Games()
        for seed in seeds:
            own = self.bots[seed % len(self.bots)]
            free = self._outcome(seed, noted := Noted(own))
            tried = [
                self._outcome(seed, Nudged(own, nudge)) if noted.would_differ(nudge) else free
                for nudge in self.nudges
            ]
            changes, margins = ([x[n] - free[n] for x in tried] for n in (0, 1))
            games.notes.append(Effects(changes, margins, 1 + sum(x is not free for x in tried)))
            games.turns.append(0)
        return games

    def _outcome(self, seed: int, bot: Bot) -> tuple[float, float]:
        """Give the win and the lead of the seat whose turn it is to be nudged."""
        seat = seed % len(self.bots)
        bots = [*self.bots[:seat], bot, *self.bots[seat + 1 :]]
        run = Trial(self.rules, bots).run(seed)
        return self.sides.win(run.winners, seat), Judge(self.sides).leads(run)[seat]
