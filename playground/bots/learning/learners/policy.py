"""A learnt policy: a small network gives each option a chance, from the view and the option.

It suits short decisions on cards and bids. It plays by those chances, so it can bluff.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from playground.bots.learning.aims import Aims
from playground.bots.learning.features.options import option_features
from playground.bots.learning.features.reading import Reading
from playground.bots.learning.features.tokens import Features
from playground.bots.learning.learners.learner import (
    Episode,
    Learner,
    Lesson,
    Log,
    Player,
    SelfPlay,
    drawn,
    shortlist,
    softmax,
)
from playground.bots.learning.learners.network import (
    OPTION_UNITS,
    VIEW_UNITS,
    Adam,
    Batch,
    Weights,
    gradient,
)
from playground.bots.learning.learners.stage import sure_win
from playground.bots.learning.vocabulary import (
    BIAS,
    Array,
    Newcomers,
    Rows,
    Vocabulary,
    checked,
    stacked,
    surveyed,
)
from playground.engine.play.view import View

MOST_OPTIONS = 200
MOST_NAMES = 2500  # Of the view, and again of the options.
ROUND, STEP, PASSES = 1000, 128, 4  # Decisions in a round and in a step; passes over a round.
TRACE = 0.8  # How much of the credit for what happens passes back to the decision before.
CURIOSITY = 0.06  # The reward for mixing its play, if a game has one decision for each seat.
BOLD = 6.0  # How much sharper the chances of the bolder player are.


class Step(NamedTuple):
    view: Rows
    options: Rows
    features: list[Features]  # The view's, then each option's.
    taken: int
    chance: float


class Notes(NamedTuple):
    """A seat's decisions in one game."""

    views: Rows
    options: Rows
    counts: list[int]
    taken: list[int]
    chances: list[float]
    leads: list[float]
    strangers: tuple[Features, Features]


@dataclass(frozen=True, eq=False)
class Policy(Player):
    method = "policy"
    slowness = 1
    needs_leads = True

    view_names: Vocabulary
    option_names: Vocabulary
    weights: Weights
    sharpness: float = 1.0
    finishes: bool = False  # Whether it first tries each option for a win.

    @property
    def manner(self) -> str:
        mixing = ", and mixes its play" if self.mixes else ""
        return f"by weighing each option against what it sees{mixing}"

    @property
    def mixes(self) -> bool:
        return self.sharpness == 1

    def alert(self) -> Player:
        return replace(self, finishes=True)

    def chances(self, ranks: Array) -> Array:
        return softmax(self.sharpness * ranks)

    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        places, found = shortlist(len(options), MOST_OPTIONS, rng), np.full(len(options), -np.inf)
        found[places] = self._weigh(view, [options[place] for place in places], log)[0]
        if self.finishes and (win := sure_win(view, options, log)) is not None:
            found[win] = found.max() + 100
        return found

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        if self.finishes and (win := sure_win(view, options, log)) is not None:
            return win
        places = shortlist(len(options), MOST_OPTIONS, rng)
        ranks, seen, offered, features = self._weigh(view, [options[n] for n in places], log)
        chances = self.chances(ranks)
        taken = drawn(chances, rng)
        if log.learning:
            log.steps.append(Step(seen, offered, features, taken, float(chances[taken])))
        return places[taken]

    def _weigh(
        self, view: View, options: list[Any], log: Log
    ) -> tuple[Array, Rows, Rows, list[Features]]:
        reading = Reading(view, log.state)
        described = option_features(reading, options)
        seen, offered = self.view_names.rows([reading.features]), self.option_names.rows(described)
        log.views += 1
        log.work += 150 + 1.3 * len(seen.columns) + 12 * len(options) + 0.9 * len(offered.columns)
        return self.weights.ranks(seen, offered), seen, offered, [reading.features, *described]

    def notes(self, log: Log) -> Notes | None:
        steps: list[Step] = log.steps
        if not steps:
            return None
        sample = [step.features for step in steps[surveyed(len(steps))]]
        strangers = (
            self.view_names.strangers(features[0] for features in sample),
            self.option_names.strangers(found for features in sample for found in features[1:]),
        )
        return Notes(
            stacked([step.view for step in steps]),
            stacked([step.options for step in steps]),
            [len(step.options) for step in steps],
            [step.taken for step in steps],
            [step.chance for step in steps],
            log.leads,
            strangers,
        )

    def data(self) -> dict[str, Any]:
        return {
            "view_names": self.view_names.data(),
            "option_names": self.option_names.data(),
            "sharpness": self.sharpness,
            "finishes": self.finishes,
            **self.weights._asdict(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        views, options = (Vocabulary.from_data(data[k]) for k in ("view_names", "option_names"))
        weights = Weights(
            checked(data["view"], len(views), VIEW_UNITS),
            checked(data["option"], len(options), OPTION_UNITS + 1),
            checked(data["mix"], VIEW_UNITS, OPTION_UNITS + 1),
        )
        return cls(
            views, options, weights, float(checked(data["sharpness"])), bool(data["finishes"])
        )


class PolicyLearner(Learner):
    title = "a learnt policy"

    def __init__(self, aims: Aims, seed: int, start: Policy | None = None) -> None:
        super().__init__(aims, seed)
        start = start or Policy(Vocabulary(), Vocabulary(), Weights.fresh(self.rng))
        self.policy = replace(start, sharpness=1.0, finishes=False)
        self.steady = start.weights  # An average of the latest: self-play goes round in circles.
        self.lasting = start.weights  # An average of all, the later counting for more.
        self.adam = Adam(start.weights)
        self.newcomers = Newcomers(MOST_NAMES), Newcomers(MOST_NAMES)
        self.rounds = 0

    def games(self, decisions: float, affordable: float) -> int:
        wanted = ROUND / decisions * (0.3 if self.policy.view_names.blank else 1)
        return int(max(3, min(wanted, affordable / 6)))

    def lesson(self) -> Lesson:
        return SelfPlay(self.policy)

    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        played = [
            (notes, self.aims.merit(episode.ending, seat))
            for episode in episodes
            for seat, notes in episode.notes.items()
            if notes
        ]
        work = self._improve(played, progress) if played and not self.policy.view_names.blank else 0
        self._admit([notes for notes, _ in played])
        return work + 5000

    def _improve(self, played: list[tuple[Notes, float]], progress: float) -> float:
        batch, weights = self._batch(played), Weights(*map(np.copy, self.policy.weights))
        size, pace = len(batch.counts), 1 - 0.8 * progress
        steps = max(1, round(size / STEP))
        usual = np.asarray(batch.views.mean(axis=0), np.float32).ravel()
        usual[BIAS] = 0
        # Among many decisions each matters less, and so must the reward for mixing it.
        curiosity = CURIOSITY * (1 - 0.4 * progress) / min(25, size / len(played)) ** 0.5
        for _ in range(PASSES):
            for picked in np.array_split(self.rng.permutation(size), steps):
                slopes = gradient(weights, batch.part(picked), usual, curiosity)
                self.adam.step(weights, slopes, usual, pace)
        self.policy, self.rounds = replace(self.policy, weights=weights), self.rounds + 1
        self.steady = self.steady.towards(weights, min(1.0, 8 / (self.rounds + 4)))
        self.lasting = self.lasting.towards(weights, min(1.0, 1.5 / self.rounds))
        products = batch.views.nnz + batch.options.nnz + 10 * batch.options.shape[0]
        per_step = 650 + 0.005 * (weights.view.size + weights.option.size)
        return float(PASSES * (0.04 * products + steps * per_step) + 30 * len(played))

    def _batch(self, played: list[tuple[Notes, float]]) -> Batch:
        """Judge each decision by how the lead and the critic's guess moved after it."""
        games = [notes for notes, _ in played]
        views = stacked([notes.views for notes in games]).matrix(len(self.policy.view_names))
        options = stacked([notes.options for notes in games]).matrix(len(self.policy.option_names))
        guesses = self.policy.weights.guesses(views)
        hopes = (guesses + np.concatenate([notes.leads for notes in games])).tolist()
        advantages, place = np.zeros(len(hopes)), len(hopes)
        for notes, merit in reversed(played):
            later, advantage = merit, 0.0
            for _ in notes.taken:
                place -= 1
                advantage = advantages[place] = later - hopes[place] + TRACE * advantage
                later = hopes[place]
        return Batch(
            views,
            options,
            np.concatenate([notes.counts for notes in games]),
            np.concatenate([notes.taken for notes in games]),
            np.concatenate([notes.chances for notes in games]),
            (advantages - advantages.mean()) / (advantages.std() + 1e-3),
            guesses + advantages,
        )

    def _admit(self, games: list[Notes]) -> None:
        """Give weights to the features that have become common. They start small."""
        old = self.policy
        views = self.newcomers[0].admit(old.view_names, (notes.strangers[0] for notes in games))
        options = self.newcomers[1].admit(old.option_names, (notes.strangers[1] for notes in games))
        weights = old.weights.widened(len(views), len(options))
        size = 0.08 if old.view_names.blank else 0.01
        for new in (
            weights.view[len(old.view_names) :],
            weights.option[len(old.option_names) :, :-1],
        ):
            new += size * self.rng.standard_normal(new.shape)
        self.adam.widen(len(views), len(options))
        self.steady = self.steady.widened(len(views), len(options))
        self.lasting = self.lasting.widened(len(views), len(options))
        self.policy = Policy(views, options, weights)

    def players(self) -> list[Player]:
        steady = replace(self.policy, weights=self.steady)
        return [steady, replace(steady, sharpness=BOLD)]

    def wariest(self) -> Player:
        return replace(self.policy, weights=self.lasting)
