"""How a policy is learnt: by playing itself, and doing more of what went better than expected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.bots.learning.aims import Aims
from playground.bots.learning.learners.advice import ADVISED, TRUST, Adviser
from playground.bots.learning.learners.learner import (
    Episode,
    Learner,
    Lesson,
    Player,
)
from playground.bots.learning.learners.network import (
    Adam,
    Batch,
    Weights,
    gradient,
)
from playground.bots.learning.learners.policy import Notes, Policy
from playground.bots.learning.vocabulary import (
    BIAS,
    Newcomers,
    Vocabulary,
    stacked,
)

MOST_NAMES = 2500  # Of the view, and again of the options.
ROUND, STEP, PASSES = 1000, 128, 4  # Decisions in a round and in a step; passes over a round.
TRACE = 0.8  # How much of the credit for what happens passes back to the decision before.
CURIOSITY = 0.05  # The reward for mixing its play, at first.
RARE = 0.25  # The share of all decisions below which a question is rare.
BOLD = 6.0  # How much sharper the chances of the bolder player are.


@dataclass
class Variety(Lesson):
    """Self-play in which, in some games, one of the rarer questions is answered at random.

    Such a choice often sets the scene for many others, and a rival may set it differently.
    """

    policy: Policy
    questions: list[str]

    def pupil(self, game: int) -> tuple[int, Player]:
        if game % 2 or not self.questions:
            return game, self.policy
        return game, replace(self.policy, whim=self.questions[game // 2 % len(self.questions)])

    def rival(self, game: int) -> None:
        return None


class PolicyLearner(Learner):
    title = "a learnt policy"
    starts_slowly = True

    def __init__(self, aims: Aims, seed: int, start: Policy | None = None) -> None:
        super().__init__(aims, seed)
        start = start or Policy(Vocabulary(), Vocabulary(), Weights.fresh(self.rng))
        self.policy = replace(start, sharpness=1.0, finishes=False)
        self.steady = start.weights  # An average of the latest: self-play goes round in circles.
        self.lasting = start.weights  # An average of all, the later counting for more.
        self.adam = Adam(start.weights)
        self.newcomers = Newcomers(MOST_NAMES), Newcomers(MOST_NAMES)
        self.asked: Counter[str] = Counter()
        self.rounds = 0

    def heed(self, adviser: Adviser) -> None:
        names = self.policy.option_names
        self.policy = replace(self.policy, adviser=adviser)
        self._widen(self.policy.view_names, Vocabulary([*names.names, ADVISED], [*names.scales, 1]))
        for weights in (self.policy.weights, self.steady, self.lasting):
            self._trust(weights)

    def _trust(self, weights: Weights) -> None:
        if self.policy.adviser:
            weights.option[self.policy.option_names.columns[ADVISED], -1] = TRUST

    def games(self, decisions: float, affordable: float) -> int:
        wanted = ROUND / decisions * (0.3 if self.policy.view_names.blank else 1)
        return int(max(3, min(wanted, affordable / 6)))

    def lesson(self) -> Lesson:
        rare = sorted(name for name, n in self.asked.items() if n < RARE * self.asked.total())
        return Variety(self.policy, [str(name) for name in self.rng.permutation(rare)])

    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        played = self.outcomes(episodes)
        work = self._improve(played, progress) if played and not self.policy.view_names.blank else 0
        for notes, _ in played:
            self.asked.update(notes.questions)
        self._admit([notes for notes, _ in played])
        return work + 5000

    def _improve(self, played: list[tuple[Notes, float]], progress: float) -> float:
        batch, weights = self._batch(played), Weights(*map(np.copy, self.policy.weights))
        size, pace = len(batch.counts), 1 - 0.8 * progress
        steps = max(1, round(size / STEP))
        usual = np.asarray(batch.views.mean(axis=0), np.float32).ravel()
        usual[BIAS] = 0
        # It tries everything at first. In the end, the more decisions, the less each is mixed.
        curiosity = CURIOSITY * (1 - 0.4 * progress) / min(25, size / len(played)) ** (progress / 2)
        if self.policy.adviser:  # It would only be lured from good advice.
            curiosity = 0
        for _ in range(PASSES):
            for picked in np.array_split(self.rng.permutation(size), steps):
                slopes = gradient(weights, batch.part(picked), usual, curiosity)
                self.adam.step(weights, slopes, usual, pace)
                self._trust(weights)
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
        """Give weights to the features that have become common."""
        old = self.policy
        views = self.newcomers[0].admit(old.view_names, (notes.strangers[0] for notes in games))
        options = self.newcomers[1].admit(old.option_names, (notes.strangers[1] for notes in games))
        self._widen(views, options)

    def _widen(self, views: Vocabulary, options: Vocabulary) -> None:
        """New weights start small."""
        old = self.policy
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
        self.policy = Policy(views, options, weights, adviser=old.adviser)

    def players(self) -> list[Player]:
        steady = replace(self.policy, weights=self.steady)
        bold = replace(steady, sharpness=BOLD)
        return [bold] if steady.adviser else [steady, bold]  # Straying is for practice.

    def wariest(self) -> Player:
        return replace(self.policy, weights=self.lasting)
