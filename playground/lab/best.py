"""The best bot there is for a game, which plays when a question names none."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from playground.bots.names import TRAINED, Bots, own_bots
from playground.bots.seating import Bot, bot_name, random_bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game
from playground.engine.play.view import View
from playground.engine.values import is_number
from playground.lab.costs import game_cost
from playground.lab.data import estimates, statistics
from playground.lab.ledger.tally import Tally
from playground.lab.options import Option
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.runner import Runner
from playground.lab.tournament import challenge
from playground.lab.training import shelf
from playground.lab.training.bot import TrainedBot
from playground.lab.training.prices import SECOND
from playground.lab.training.train import Training

FEWEST_GAMES, MOST_GAMES = 30, 200
WHIM = 0.08  # How often a bot that would repeat itself moves at random.


@dataclass(frozen=True)
class Varied:
    """A bot that now and then moves at random, so that a game with no luck takes many courses."""

    bot: Bot

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        return rng.choice(options) if rng.random() < WHIM else self.bot(view, options, rng)

    def __repr__(self) -> str:
        return f"slightly erratic {bot_name(self.bot)}"


def best_bots(rules: Game, bots: Bots | None, runner: Runner, effort: float = 1) -> Bots:
    """Give the bots that were named; or else the game's own first bot; or else train one.

    The game's own is passed over if it is no better than random play. It is `Varied` if it would
    repeat itself, and so is any trained bot.
    """
    if not is_number(effort) or not 0.001 <= effort <= 1000:
        raise ParameterError(f"effort must be a number from 0.001 to 1,000, not {effort!r}.")
    if bots is not None and bots != TRAINED and not learns(bots):
        return bots
    bot = next(iter(own_bots(type(rules)).values()), None) if bots is None else bots
    if not callable(bot) or (bots is None and not _beats_random(rules, bot)):
        bot = shelf.trained(rules, runner, effort)
    watched = replace(trial(rules, bot, runner=runner), note_taker=Tally)
    (sample,) = play(Runner(0, 1, None), [watched], 12, "Watching the bot")
    return Varied(watched.bots[0]) if are_alike(sample) else watched.bots[0]


def _beats_random(rules: Game, bot: Bot) -> bool:
    """A bot that is too slow for enough games has the benefit of the doubt."""
    duel = challenge(rules, bot, random_bot)
    if (games := min(MOST_GAMES, int(SECOND / game_cost(duel).work))) < FEWEST_GAMES:
        return True
    runner = Runner(0, 1, None)
    (plain,) = play(runner, [challenge(rules, random_bot, random_bot)], games)
    duel = replace(trial(rules, bot), rotate=True) if plain._sides.together else duel
    (tried,) = play(runner, [duel], games, "Trying the game's bot")
    before, after = (statistics.first_bots_wins(x).values for x in (plain, tried))
    return estimates.change(before, after, is_share=True).low > 0


def are_alike(tallied: Playtest) -> bool:
    """Tell whether most games took one or two courses, in a game that has many to take."""
    if _repeats(tallied) < 0.6:
        return False
    watched = replace(trial(tallied.rules, random_bot), note_taker=Tally)
    return _repeats(play(Runner(0, 1, None), [watched], FEWEST_GAMES)[0]) < 0.2


def _repeats(tallied: Playtest) -> float:
    courses = Counter(tally.outline for tally in tallied._games.notes)
    return sum(count for _, count in courses.most_common(2)) / courses.total()


def learns(bot: object) -> bool:
    return isinstance(bot.bot if isinstance(bot, Varied) else bot, TrainedBot)


def adapted(
    rules: Game,
    bot: Bot,
    runner: Runner,
    title: str,
    effort: float,
    barred: frozenset[Option] = frozenset(),
) -> Bot:
    """Let a trained bot get used to other rules, or to doing without some options.

    Any other bot is given back as it is.
    """
    if isinstance(bot, Varied):
        return Varied(adapted(rules, bot.bot, runner, title, effort, barred))
    if not isinstance(bot, TrainedBot):
        return bot
    training = Training(
        rules, shelf.EFFORT * effort, runner, start=bot, backstage=True, barred=barred
    )
    training.run(title)
    return training.bot()
