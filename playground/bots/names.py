"""The bots that have a name, and the one that plays when none is named."""

from collections.abc import Mapping, Sequence
from typing import Any

from playground.bots.greedy import greedy_bot
from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot, random_bot
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game

Bots = Bot | str | Sequence[Bot | str]
GENERAL: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": SearchBot()}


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


def seat_bots(rules: Game, bots: Bots) -> list[Bot]:
    """Turn a `bots=` argument into one function a seat."""
    listed: list[Any] = list(bots) if isinstance(bots, list | tuple) else [bots] * rules.players
    if len(listed) != rules.players:
        raise ParameterError(f"Give one bot, or one for each of {rules.players} seats: {bots!r}.")
    return [find_bot(type(rules), bot) for bot in listed]
