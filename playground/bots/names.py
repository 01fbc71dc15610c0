"""The bots that have a name, and the one that plays when none is named."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from random import Random
from typing import Any

from playground.bots.greedy import greedy_bot
from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot, random_bot
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, param_values
from playground.engine.play.view import View, game_of

Bots = Bot | str | Sequence[Bot | str]
Trainer = Callable[[Game], Bot]
TRAINED = "trained"


def _train(rules: Game) -> Bot:
    """Training is the lab's work, and needs numpy, so it is fetched only when it is asked for."""
    bot: Bot = import_module("playground.lab.training.shelf").trained(rules)
    return bot


class ToBeTrained:
    """Stands for a bot that is trained once the rules are known."""

    __name__ = TRAINED

    def for_rules(self, rules: Game, trainer: Trainer) -> Bot:
        return trainer(rules)

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        return _train(game_of(view)(**param_values(view)))(view, options, rng)


GENERAL: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "search": SearchBot(),
    TRAINED: ToBeTrained(),
}


def own_bots(game: type[Game]) -> Mapping[str, Bot]:
    own = getattr(game, "bots", None)
    return own if isinstance(own, Mapping) else {}


def known_bots(game: type[Game]) -> dict[str, Bot]:
    return {**GENERAL, **own_bots(game)}


def default_bot(game: type[Game], quick: bool = False) -> str:
    """Name the game's own first bot; or else greedy, or random if it must be `quick`."""
    return next(iter(own_bots(game)), "random" if quick else "greedy")


def find_bot(game: type[Game], bot: Bot | str) -> Bot:
    if not callable(found := known_bots(game).get(bot) if isinstance(bot, str) else bot):
        raise ParameterError(f"{unknown('bot', bot, known_bots(game))} A function will do too.")
    return found


def seat_bots(rules: Game, bots: Bots, trainer: Trainer = _train) -> list[Bot]:
    """Turn a `bots=` argument into one function a seat."""
    listed: list[Any] = list(bots) if isinstance(bots, list | tuple) else [bots] * rules.players
    if len(listed) != rules.players:
        raise ParameterError(
            f"Give one bot, or one for each of {rules.players} seats, not {len(listed)}."
        )
    found = [find_bot(type(rules), bot) for bot in listed]
    ready = {id(bot): bot for bot in found}
    ready = {key: for_rules(bot, rules, trainer) for key, bot in ready.items()}
    return [ready[id(bot)] for bot in found]


def for_rules(bot: Bot, rules: Game, trainer: Trainer) -> Bot:
    """Let a bot that depends on the rules get ready for them, or refuse them."""
    prepare = getattr(type(bot), "for_rules", None)
    return prepare(bot, rules, trainer) if prepare else bot
