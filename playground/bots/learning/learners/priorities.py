"""Evolved priorities: each option has a rank early, midway and late, and the highest is taken.

It suits long games of named options, where the effect of one decision drowns in luck. It learns by
an evolution strategy: try variations on the same deals, and move towards the best of them.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Self

import numpy as np

from playground.bots.learning.aims import Aims
from playground.bots.learning.features.options import Part, take_apart
from playground.bots.learning.features.reading import question_of
from playground.bots.learning.learners.learner import Episode, Learner, Lesson, Log, Player
from playground.bots.learning.vocabulary import Array, checked, widened
from playground.engine.play.view import View

MOST_NAMES = 300
CANDIDATES = 24
GAIN = 1.2  # The length of a step, beside that of a variation.
SHRINK = 0.01  # Keeps ranks near enough for variations to change their order.
RIVALS = 6  # Earlier selves that candidates meet.
SPREAD = np.array([1.0, 1.0, 0.3])  # Of a new name's rank, its slope in time, and its bend.
SHARED = 0.7  # The spread of what rarity is worth, beside that.
RAREST = 3.0  # As the logarithm of the odds against an offer.


class Notes(NamedTuple):
    """What a seat met in one game."""

    asked: Counter[str]
    offered: Counter[tuple[str, str]]  # By question and name.
    strangers: set[str]


class Priorities(Player):
    method = "priorities"
    slowness = 0

    def __init__(self, names: Sequence[str], weights: Array, turns: float) -> None:
        self.names, self.weights, self.turns = names, weights, turns
        self._ranks = dict(zip(names, weights.tolist(), strict=True))

    @property
    def manner(self) -> str:
        return "by a list of priorities, which shifts as the game goes on"

    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        return np.array(self._rank(view, options, log))

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        ranks = self._rank(view, options, log)
        best = max(ranks)
        return rng.choice([place for place, rank in enumerate(ranks) if rank == best])

    def _rank(self, view: View, options: Sequence[Any], log: Log) -> list[float]:
        time = 2 * min(view.turns / self.turns, 1.5) - 1
        bend, question, ranks = 2 * time * time - 1, question_of(view), []
        offer = [_traits(question, *take_apart(option)) for option in options]
        for traits in offer:
            rank = 0.0
            for name, amount in traits:
                if known := self._ranks.get(name):
                    rank += amount * (known[0] + known[1] * time + known[2] * bend)
            ranks.append(rank)
        if log.learning:
            log.steps.append((question, offer))
        log.work += 14 + 2 * sum(map(len, offer))
        return ranks

    def notes(self, log: Log) -> Notes:
        met = {name for _, offer in log.steps for traits in offer for name, _ in traits}
        return Notes(
            Counter(question for question, _ in log.steps),
            Counter((question, traits[0][0]) for question, offer in log.steps for traits in offer),
            met - self._ranks.keys(),
        )

    def data(self) -> dict[str, Any]:
        return {"names": list(self.names), "weights": self.weights, "turns": self.turns}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        names = [str(name) for name in data["names"]]
        weights = checked(data["weights"], len(names), len(SPREAD))
        return cls(names, weights, max(1.0, float(checked(data["turns"]))))


@functools.lru_cache(4096)
def _traits(question: str, name: str, parts: tuple[Part, ...]) -> list[tuple[str, float]]:
    """Give an option's name, and the parts that it shares with others."""
    traits = [(f"{question}: {name}", 1.0)]
    for role, value, field in parts:
        if isinstance(value, int | float):
            traits.append((f"{question}: it{role}", max(-3.0, min(3.0, value / 8))))
        elif role and field != "name":
            traits.append((f"{question}: it{role}={value}", 0.7))
    return traits


@dataclass
class Generation(Lesson):
    """Each candidate meets the same deals and the same rivals, so luck hardly tells them apart."""

    candidates: list[Priorities]
    rivals: list[Priorities]

    def pupil(self, game: int) -> tuple[int, Player]:
        deal, candidate = divmod(game, len(self.candidates))
        return deal, self.candidates[candidate]

    def rival(self, game: int) -> Player | None:
        return self.rivals[game // len(self.candidates) % len(self.rivals)] if self.rivals else None


class PrioritiesLearner(Learner):
    """Row 0 of its weights is shared by all names, each in proportion to how rarely it is offered.

    What is hard to come by is often good, and one variation can try that for all options at once.
    """

    title = "evolved priorities"

    def __init__(self, aims: Aims, seed: int, start: Priorities | None = None) -> None:
        super().__init__(aims, seed)
        self.names = list(start.names) if start else []
        self.mean = np.zeros((1 + len(self.names), len(SPREAD)))
        if start:
            self.mean[1:] = start.weights
        self.turns = start.turns if start else aims.turns
        self.asked: Counter[str] = Counter()
        self.offered: Counter[tuple[str, str]] = Counter()
        self.rarity = np.zeros(len(self.names))
        self.steady = self.mean  # An average of the latest means, which has less of their luck.
        self.past = [self._player(self.mean)]
        self.tried = self.mean[None]
        self.rounds = 0

    def games(self, decisions: float, affordable: float) -> int:
        if not self.names:
            return int(max(2, min(CANDIDATES, affordable / 20)))
        return CANDIDATES * int(max(1, min(1 + self.rounds // 40, affordable / CANDIDATES / 8)))

    def lesson(self) -> Lesson:
        noise = self.rng.standard_normal((CANDIDATES // 2, *self.mean.shape)) * SPREAD
        noise[:, 0] *= SHARED
        self.tried = self.mean + np.concatenate([noise, -noise])
        rivals = [] if self.aims.together else self.past[::-1]
        return Generation([self._player(weights) for weights in self.tried], rivals)

    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        if self.names:
            self._select(episodes, progress)
        games = [notes for episode in episodes for notes in episode.notes.values()]
        met = Counter(name for notes in games for name in notes.strangers)
        common = sorted((-count, name) for name, count in met.items() if count > 1)
        new = [name for _, name in common[: (MOST_NAMES - len(self.names)) // 2]]
        self.names = [*self.names, *new]
        self.mean, self.steady = (widened(x, 1 + len(self.names)) for x in (self.mean, self.steady))
        self._count_offers(games)
        self.past = [*self.past, self._player(self.mean)][-RIVALS:]
        return 2000 + 2 * CANDIDATES * len(self.names) + 20 * len(games)

    def _count_offers(self, games: Sequence[Notes]) -> None:
        known = set(self.names)
        for notes in games:
            self.asked.update(notes.asked)
            self.offered.update({k: count for k, count in notes.offered.items() if k[1] in known})
        odds = {name: self.asked[question] / n for (question, name), n in self.offered.items()}
        self.rarity = np.log([odds.get(name, 1.0) for name in self.names]).clip(0, RAREST)

    def _select(self, episodes: Sequence[Episode], progress: float) -> None:
        merits = [fmean(self.aims.merit(e.ending, seat) for seat in e.notes) for e in episodes]
        fitness = np.reshape(merits, (-1, CANDIDATES)).sum(axis=0)
        standing = (fitness - fitness.mean()) / (fitness.std() + 1e-9)
        step = np.tensordot(standing, self.tried - self.mean, 1) / CANDIDATES
        self.mean = self.mean + (1 - 0.5 * progress) * (GAIN * step - SHRINK * self.mean)
        self.rounds += 1
        self.steady = self.steady + min(1, 6 / (3 + self.rounds)) * (self.mean - self.steady)
        self.turns += 0.3 * (float(np.mean([e.turns for e in episodes])) - self.turns)

    def players(self) -> list[Player]:
        return [self._player(self.steady)]

    def _player(self, weights: Array) -> Priorities:
        own = weights[1:] + np.outer(self.rarity, weights[0])
        turns = float(np.float32(max(1.0, self.turns)))
        return Priorities(self.names, own.astype(np.float32), turns)
