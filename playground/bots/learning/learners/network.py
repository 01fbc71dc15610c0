"""The small neural network of a policy, with its gradients and their optimiser.

The view gives a layer of hidden units, and so does each option. The view's say how much each of
the option's matters. They also feed the critic, which guesses how the game will end.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from playground.bots.learning.vocabulary import BIAS, Array, Rows, widened

VIEW_UNITS, OPTION_UNITS = 48, 24
CLIP = 0.2  # How far one round may move the chance of an option, as a share of it.
RATES = 0.002, 0.02, 0.004  # Of learning, for each array of weights.
DECAY = 0.1  # Weights that play does not keep confirming fade away.
EPSILON = 1e-4
POOLING = 2.0  # Slows the weights of rare features, whose slopes are mostly luck.
CRITIC = 0.5  # The weight of the critic's error, beside the policy's.


class Weights(NamedTuple):
    view: Array  # A row a feature.
    option: Array  # A row a feature. The last column goes straight to the option's rank.
    mix: Array  # From the view's units to the option's. The last column is the critic's.

    @classmethod
    def fresh(cls, rng: np.random.Generator) -> Weights:
        mix = 0.03 * rng.standard_normal((VIEW_UNITS, OPTION_UNITS + 1))
        view, option = np.zeros((2, VIEW_UNITS)), np.zeros((2, OPTION_UNITS + 1))
        return cls(*(array.astype(np.float32) for array in (view, option, mix)))

    def ranks(self, view: Rows, options: Rows) -> Array:
        """Rank the options of one decision."""
        matter = np.maximum(view.values @ self.view[view.columns], 0) @ self.mix
        units = options.times(self.option)
        return np.maximum(units[:, :-1], 0) @ matter[:-1] + units[:, -1]  # type: ignore[no-any-return]

    def guesses(self, views: Any) -> Array:
        """Give the critic's guess for each row of a sparse matrix."""
        return np.maximum(views @ self.view, 0) @ self.mix[:, -1]  # type: ignore[no-any-return]

    def towards(self, other: Weights, share: float) -> Weights:
        return Weights(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))

    def widened(self, views: int, options: int) -> Weights:
        return Weights(widened(self.view, views), widened(self.option, options), self.mix)


class Batch(NamedTuple):
    """Decisions to learn from."""

    views: Any  # A sparse row a decision.
    options: Any  # A sparse row an option, decision after decision.
    counts: Array  # Of options.
    taken: Array
    chances: Array  # That the option taken had.
    advantages: Array  # How much better than expected things went after it.
    returns: Array  # What the critic should have guessed.

    def part(self, picked: Array) -> Batch:
        counts, firsts = self.counts[picked], (np.cumsum(self.counts) - self.counts)[picked]
        rows = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        return Batch(self.views[picked], self.options[rows], *(x[picked] for x in self[2:]))


def gradient(weights: Weights, batch: Batch, usual: Array, curiosity: float) -> Weights:
    """Give the way to better weights, by proximal policy optimisation (arXiv 1707.06347).

    Features count as their difference from the `usual`, or those that are always there would
    all pull the same way at once.
    """
    size = len(batch.counts)
    firsts, owner = np.cumsum(batch.counts) - batch.counts, np.repeat(np.arange(size), batch.counts)
    seen = np.maximum(batch.views @ weights.view, 0)
    matter, units = seen @ weights.mix, batch.options @ weights.option
    active, theirs = np.maximum(units[:, :-1], 0), matter[owner, :-1]
    ranks = (active * theirs).sum(axis=1) + units[:, -1]
    ranks -= np.maximum.reduceat(ranks, firsts)[owner]
    logs = ranks - np.log(np.add.reduceat(np.exp(ranks), firsts))[owner]
    chances, taken = np.exp(logs), firsts + batch.taken

    ratio = chances[taken] / batch.chances
    within = np.where(batch.advantages > 0, ratio < 1 + CLIP, (ratio > 1 - CLIP) & (ratio < 3))
    push = batch.advantages * ratio * within
    entropy = -np.add.reduceat(chances * logs, firsts)
    to_ranks = -chances * (push[owner] + curiosity * (logs + entropy[owner]))
    to_ranks[taken] += push
    to_ranks = (to_ranks / size).astype(np.float32)[:, None]

    to_guess = CRITIC * (batch.returns - matter[:, -1]) / size
    to_matter = np.column_stack([np.add.reduceat(to_ranks * active, firsts), to_guess])
    to_matter = to_matter.astype(np.float32)
    to_units = np.hstack([to_ranks * theirs * (active > 0), to_ranks])
    to_seen = (to_matter @ weights.mix.T) * (seen > 0)
    to_view = batch.views.T @ to_seen - np.outer(usual, to_seen.sum(axis=0))
    return Weights(to_view, batch.options.T @ to_units, seen.T @ to_matter)


class Adam:
    """Steps that suit each weight's own history (arXiv 1412.6980)."""

    def __init__(self, weights: Weights) -> None:
        self.means = Weights(*map(np.zeros_like, weights))
        self.squares = Weights(*map(np.zeros_like, weights))
        self.steps = 0

    def widen(self, views: int, options: int) -> None:
        self.means = self.means.widened(views, options)
        self.squares = self.squares.widened(views, options)

    def step(self, weights: Weights, slopes: Weights, usual: Array, pace: float) -> None:
        """Change the weights in place. The usual view goes on giving what the bias alone says."""
        before = usual @ weights.view
        self.steps += 1
        warmth = (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        parts = zip(weights, slopes, self.means, self.squares, RATES, strict=True)
        for array, slope, mean, square, rate in parts:
            slope += 1e-12  # Numbers that fade to nothing become very slow to work with.
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            array *= 1 - pace * rate * DECAY
            usual_size = np.sqrt(square + (POOLING * square.mean() + EPSILON**2))
            array += (pace * rate * warmth) * mean / usual_size
        weights.view[BIAS] += before - usual @ weights.view
