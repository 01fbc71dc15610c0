"""What all learners share. A `Learner` hands out `Player`s, and learns from their `Episode`s."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from playground.bots.learning.aims import Aims
from playground.bots.learning.learners.advice import Adviser
from playground.bots.learning.vocabulary import Array
from playground.bots.sides import Ending
from playground.engine.game import Game
from playground.engine.play.view import View


@dataclass
class Log:
    """One seat's account of a game: the work that it did, and what it kept to learn from."""

    learning: bool = False
    state: Game | None = None  # In practice, for `Reading` alone.
    steps: list[Any] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)  # The true one, at each step.
    views: int = 0  # That were read in full.
    stages: int = 0  # Worlds that were imagined.
    worlds: int = 0  # Plans that were tried in them.
    work: float = 0.0  # The rest, in microseconds of a usual core.


class Episode(NamedTuple):
    """A game of practice."""

    ending: Ending
    turns: int
    moves: int
    notes: dict[int, Any]  # By seat, what a player that was learning made of its log.
    work: float


class Player(ABC):
    """A way of playing, as it stood at some point of training. It never changes."""

    method: ClassVar[str]  # Names it in files.
    slowness: ClassVar[int]  # Its place among the methods, from the quickest.
    needs_leads: ClassVar[bool] = False
    adviser: Adviser | None = None  # The bot whose choices it starts from.

    @property
    @abstractmethod
    def manner(self) -> str:
        """Say how it plays, to a designer."""

    @property
    def mixes(self) -> bool:
        """Whether it leaves close choices to chance, so that a rival cannot read it."""
        return False

    @property
    def searches(self) -> bool:
        return False

    def alert(self) -> Player:
        """Give a player like this one that never overlooks a win in one move, if it can."""
        return self

    def rounded(self) -> Player:
        """Give a player that is all but the same, and takes less room in a file."""
        return self

    @abstractmethod
    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        """Give each option a number: the higher, the better it likes it."""

    def chances(self, ranks: Array) -> Array:
        """Give how likely it is to take each option."""
        best = ranks >= ranks.max() - 1e-6
        return np.asarray(best / best.sum())

    @abstractmethod
    def data(self) -> dict[str, Any]:
        """Give all that it knows as numbers, text, lists and arrays."""

    @classmethod
    @abstractmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Rebuild a player, or raise `ValueError`, `TypeError` or `KeyError`."""

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        return drawn(self.chances(self.ranks(view, options, rng, log)), rng)

    def notes(self, log: Log) -> Any:
        """Boil down the log of a game of practice, before it is sent to the learner."""
        return log.steps

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        return options[self.choose(view, options, rng, Log())]


class Lesson(ABC):
    """Who plays in a round of practice. It is sent to the workers."""

    @abstractmethod
    def pupil(self, game: int) -> tuple[int, Any]:
        """Give the game of the round that this one is dealt like, and the player who learns."""

    @abstractmethod
    def rival(self, game: int) -> Player | None:
        """Give the player in the other seats, or None if the pupil takes them too."""


@dataclass
class SelfPlay(Lesson):
    player: Any  # Or, where nothing is learnt, any bot.

    def pupil(self, game: int) -> tuple[int, Any]:
        return game, self.player

    def rival(self, game: int) -> None:
        return None


class Learner(ABC):
    """Gets better a round of games at a time. It may go on from an earlier player of its own."""

    title: ClassVar[str]
    starts_slowly: ClassVar[bool] = False  # Whether it often comes from far behind.

    def __init__(self, aims: Aims, seed: int, start: Any = None) -> None:
        self.aims, self.rng = aims, np.random.default_rng(seed % 2**64)

    def outcomes(self, episodes: Sequence[Episode]) -> list[tuple[Any, float]]:
        """Give the notes of each seat that had a choice, with what its game came to."""
        return [
            (notes, self.aims.merit(episode.ending, seat))
            for episode in episodes
            for seat, notes in episode.notes.items()
            if notes
        ]

    def heed(self, adviser: Adviser) -> None:  # noqa: B027
        """Start from another bot's way of playing, if it can."""

    @abstractmethod
    def lesson(self) -> Lesson:
        """Set the next round."""

    @abstractmethod
    def games(self, decisions: float, affordable: float) -> int:
        """Say how many games a round needs, if each has so many decisions to learn from."""

    @abstractmethod
    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        """Learn from a round, with so much of the training gone; return the work that it took."""

    @abstractmethod
    def players(self) -> list[Player]:
        """Give its best player so far, then any bolder or slower ones that may prove better."""

    def wariest(self) -> Player | None:
        """Give a player that is harder to read than its best, though it may be weaker."""
        return None


def drawn(chances: Array, rng: Random) -> int:
    totals = chances.cumsum()
    return min(int(totals.searchsorted(rng.random() * totals[-1], "right")), len(chances) - 1)


def softmax(values: Array) -> Array:
    weights: Array = np.exp(values - values.max())
    return weights / weights.sum()  # type: ignore[no-any-return]


def shortlist(count: int, most: int, rng: Random) -> list[int]:
    """Pick the options to look at, if there are too many."""
    return list(range(count)) if count <= most else sorted(rng.sample(range(count), most))
