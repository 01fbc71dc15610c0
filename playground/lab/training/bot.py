"""The bot that training gives: a player, with what is known of how and how well it plays."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.bots.learning.learners.learner import Log, Player
from playground.bots.learning.methods import METHODS
from playground.bots.names import own_bots
from playground.bots.seating import Bot, indices
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.engine.play.chance import Stream
from playground.engine.play.options import labels
from playground.engine.play.view import View, game_of
from playground.files import StrPath
from playground.lab.training import saving
from playground.lab.training.description import Description
from playground.lab.training.race import Point
from playground.lab.training.saving import Origin
from playground.lab.training.strength import Strength
from playground.lab.training.watching import Watching
from playground.markup import html

if TYPE_CHECKING:
    from playground.drawing.chart import Chart


class Preference(NamedTuple):
    """An option, and the chance that a trained bot takes it."""

    option: Any
    label: str
    chance: float

    def __repr__(self) -> str:
        return f"{self.label}: {self.chance:.0%}"


class TrainedBot:
    """A bot that `pg.train` made. Give it wherever a bot goes.

    `strength` says how good it is, and `curve` how each way of learning fared on the way.
    """

    __name__ = "trained"

    def __init__(
        self,
        player: Player,
        origin: Origin,
        strength: Strength,
        curve: Sequence[Point],
        description: Description | Watching,
    ) -> None:
        self._player, self._origin, self._description = player, origin, description
        self.strength, self.curve = strength, tuple(curve)

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        self._check(game_of(view))
        return self._player(view, options, rng)

    @property
    def method(self) -> str:
        """The way of learning that won the race."""
        return METHODS[self._player.method][1].title

    @property
    def trained_for(self) -> str:
        """The rules that it learnt, in words."""
        return self._origin.rules

    def explain(
        self, view: View, options: list[Any] | None = None, rng: Random | None = None
    ) -> list[Preference]:
        """Rank the options of a seat's view, best first, as `SearchBot.explain` does."""
        if view.seat is None or not view.options:
            raise ParameterError("A bot needs the view of a seat that has options to choose from.")
        self._check(game_of(view))
        options = list(view.options if options is None else options)
        places, names = indices(options, view.options), labels(view.options)
        ranks = self._player.ranks(view, options, rng or Stream(), Log())
        chances = self._player.chances(ranks)
        order = sorted(range(len(options)), key=lambda n: -ranks[n])
        return [Preference(options[n], names[places[n]], float(chances[n])) for n in order]

    def describe(self) -> Description:
        """Tell how it plays: what it takes first, what only early or late, and what never."""
        if isinstance(self._description, Watching):
            self._description = self._description.describe(self._player)
        return self._description

    def chart(self) -> Chart:
        """Draw the learning curve: a line for each way of learning that was in the race."""
        from playground.drawing.chart import Chart
        from playground.drawing.colours import SEATS
        from playground.lab.data.charts import band, percent

        chart = Chart()
        axes = chart.panel(self._origin.yardstick, "Training done")
        for number, method in enumerate(dict.fromkeys(point.method for point in self.curve)):
            rows = [(x, e.value, e.low, e.high) for x, name, e in self.curve if name == method]
            done, values, lows, highs = zip(*rows, strict=True)
            band(axes, done, values, lows, highs, SEATS[number % len(SEATS)], method)
        axes.set(xlim=(0, 1), ylim=(0, 1.02))
        percent(axes.xaxis)
        percent(axes.yaxis)
        chart.add_legend(axes)
        return chart

    def save(self, path: StrPath) -> None:
        """Write a JSON file that `pg.load_bot` opens."""
        parts = self._player, self._origin, self.strength, self.curve, self.describe()
        saving.save(path, saving.Saved(*parts))

    def for_rules(self, rules: Game, trainer: Callable[[Game], Bot]) -> TrainedBot:
        """Take a seat, unless it is at another game."""
        self._check(type(rules))
        return self

    def _check(self, game: type) -> None:
        if lineage(game).isdisjoint(self._origin.classes):
            raise ParameterError(
                f"This bot was trained for {self._origin.rules}, and cannot play {game.__name__}. "
                f"Train one for it: pg.train({game.__name__})."
            )
        adviser = self._player.adviser
        if adviser and isinstance(adviser.bot, str) and adviser.bot not in own_bots(game):
            raise ParameterError(
                f"This bot builds on the game's own {adviser.bot} bot, which is no longer among "
                f"{game.__name__}.bots. Put it back, or train again."
            )

    def _heading(self) -> str:
        return f"A bot trained for {self._origin.rules}. It plays {self._player.manner}."

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self.strength!r}"

    def _repr_html_(self) -> str:
        return str(html("lab.trained", self._heading(), self.strength))


def player_of(bot: TrainedBot) -> Player:
    return bot._player


@functools.lru_cache(32)
def lineage(game: type[Game]) -> frozenset[str]:
    """Name a game and those that it is a variant of. Games that share a name share their bots."""
    ours = ("playground.engine.", "playground.campaigns.")
    games = [owner for owner in game.__mro__ if issubclass(owner, Game)]
    return frozenset(
        {game.__name__, *(x.__name__ for x in games if not x.__module__.startswith(ours))}
    )


def logged(bot: TrainedBot, log: Log) -> Bot:
    """Give a bot that plays alike, and notes the work that it does."""
    return lambda view, options, rng: options[bot._player.choose(view, options, rng, log)]


def load_bot(path: StrPath, game: Game | type[Game] | None = None) -> TrainedBot:
    """Open a saved bot. Pass a game to be told at once if the bot is for another."""
    bot = TrainedBot(*saving.load(path))
    if game is not None:
        bot._check(type(as_rules(game)))
    return bot
