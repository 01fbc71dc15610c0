"""Restricted play: what a seat loses when it may not use an action or a card."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from playground.drawing.scene import escape
from playground.engine.cards import Card, several
from playground.engine.decisions import Decision
from playground.engine.errors import ParameterError, listing, unknown
from playground.engine.game import Game, as_rules, seat_name, seat_number
from playground.engine.players import Bot, Bots, Watcher, bot_name, own_bots
from playground.engine.run import Run
from playground.lab import estimates, statistics
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running import Runner

Ban = str | int | Card | Iterable[Any] | Callable[[Any], object]


def restricted_play(
    rules: Game | type[Game],
    barred: Ban,
    seat: int | None = None,
    games: int = 400,
    bots: Bots | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
) -> Restriction:
    """Play the same seeds with and without a ban on one seat; with no `seat`, on each in turn.

    `barred` is a label or a card, a list of them, or a test of an option. A barred option is still
    taken when there is no other. The bots are the game's own, or else greedy.
    """
    rules = as_rules(rules)
    free = trial(rules, bots or next(iter(own_bots(rules)), "greedy"))
    place = 0 if seat is None else seat_number(rules, seat, "The seat", ParameterError)
    free = replace(free, rotate=seat is None, watch=_Offers)
    names = [barred] if isinstance(barred, str) else several(barred)
    labels = [] if callable(barred) else [str(name) for name in names]
    test = barred if callable(barred) else Among(frozenset(labels))
    seated = [Barred(bot, test) if n == place else bot for n, bot in enumerate(free.bots)]
    bound = replace(free, bots=seated, watch=None)
    results = play(Runner(seed, workers, executor), [free, bound], games, "Restricted play")
    offered = sorted(set().union(*results[0]._games.notes))
    if labels and not set(labels) & set(offered):
        raise ParameterError(unknown("option in these games called", labels[0], offered))
    return Restriction(results[0], results[1], seat, listing(labels) if labels else "these options")


@dataclass(frozen=True)
class Among:
    """Tests whether an option has one of some labels, or with `inverted` none of them."""

    labels: frozenset[str]
    inverted: bool = False

    def __call__(self, option: Any) -> bool:
        return (str(option) in self.labels) != self.inverted


@dataclass(frozen=True, repr=False)
class Barred:
    """A bot that is not shown some options, unless there are no others."""

    bot: Bot
    test: Callable[[Any], object]

    def __call__(self, view: Any, options: list[Any], rng: Random) -> Any:
        allowed = [option for option in options if not self.test(option)] or options
        choice = self.bot(view, list(allowed), rng)
        # A rule of thumb may name its favourite without looking at what it was offered.
        return rng.choice(allowed) if choice in options and choice not in allowed else choice

    def __repr__(self) -> str:
        return f"restricted {bot_name(self.bot)}"


class _Offers(Watcher):
    def __init__(self) -> None:
        self.labels: set[str] = set()

    def answered(self, run: Run, decision: Decision, answer: int | str) -> int | str:
        self.labels.update(map(str, decision.options))
        return answer

    def notes(self, run: Run) -> set[str]:
        return self.labels


class Restriction:
    """The seat's win rate when `free` and when `barred`, and the `loss` between the two."""

    def __init__(self, free: Playtest, barred: Playtest, seat: int | None, what: str) -> None:
        before, after = (
            statistics.first_bots_wins(side) if seat is None else statistics.wins(side, seat)
            for side in (free, barred)
        )
        self.results = barred
        self.free, self.barred = before.estimate(), after.estimate()
        self.loss = estimates.change(after.values, before.values, is_share=True)
        who = "a seat" if seat is None else seat_name(free.rules, seat)
        self._figures = (
            f"Without {what}, {who} wins {self.barred.headline}, against {self.free.headline}: "
            f"a loss of {self.loss.headline} (95% interval {self.loss.interval}, "
            f"{len(free):,} games, {free.bots})."
        )

    @property
    def verdict(self) -> str:
        if self.loss.low > 0:
            return f"It matters. {self._figures}"
        if self.loss.high < 0:
            return f"These bots do better without it. {self._figures}"
        return f"Too close to call. {self._figures}"

    def __repr__(self) -> str:
        return self.verdict

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.verdict)}</p>"
