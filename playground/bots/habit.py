"""A bot with a habit, to find out what a way of playing is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from playground.bots.names import TRAINED, Trainer, find_bot, for_rules
from playground.bots.seating import Bot, bot_name
from playground.engine.cards import Card
from playground.engine.errors import ParameterError
from playground.engine.game import Game
from playground.engine.play.view import View, game_of
from playground.engine.values import needs_two, several

Options = str | int | Card | Iterable[Any] | Callable[..., object]


@dataclass(frozen=True, repr=False)
class Habit:
    """Plays like another bot, but `always` or `never` takes some options, if it has the choice.

    Each is a label or a card, a list of them, or a test of `option` or of `(option, view)`. With
    `when`, a test of the view, it has the habit only then.

    >>> Habit("random", never="hold", when=lambda view: view.pot < 20)
    restricted random
    """

    bot: Bot | str
    _: KW_ONLY
    always: Options = ()
    never: Options = ()
    when: Callable[[View], object] | None = None

    def __post_init__(self) -> None:
        if self.when is not None and not callable(self.when):
            raise ParameterError(f"when must be a function of the view, not {self.when!r}.")
        for name in ("always", "never"):
            if not callable(options := getattr(self, name)):
                object.__setattr__(self, name, labels_of(options))

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        bot, allowed = find_bot(game_of(view), self.bot), options
        if self.when is None or self.when(view):
            liked, shunned = self._tests
            allowed = [option for option in allowed if not shunned(option, view)] or allowed
            allowed = [option for option in allowed if liked(option, view)] or allowed
        choice = bot(view, list(allowed), rng)
        # A rule of thumb may name its favourite without looking at what it was offered.
        return rng.choice(allowed) if choice in options and choice not in allowed else choice

    def for_rules(self, rules: Game, trainer: Trainer) -> Habit:
        """Have its bot trained now if it is to be, rather than once in every worker."""
        if isinstance(self.bot, str) and self.bot != TRAINED:
            return self
        bot = find_bot(type(rules), self.bot)
        ready = for_rules(bot, rules, trainer)
        return self if ready is bot else replace(self, bot=ready)

    @cached_property
    def _tests(self) -> list[Callable[[Any, Any], object]]:
        return [_as_test(self.always), _as_test(self.never)]

    def __repr__(self) -> str:
        return f"restricted {bot_name(self.bot).removeprefix('restricted ')}"


def labels_of(options: Any) -> tuple[str, ...]:
    return (options,) if isinstance(options, str) else tuple(map(str, several(options)))


def _as_test(options: Any) -> Callable[[Any, Any], object]:
    if not callable(options):
        return lambda option, _: str(option) in options
    return options if needs_two(options) else lambda option, _: options(option)
