"""A learnt policy: a small network gives each option a chance, from the view and the option.

It suits short decisions on cards and bids. It plays by those chances, so it can bluff.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from playground.bots.learning.features.options import option_features
from playground.bots.learning.features.reading import Reading, question_of
from playground.bots.learning.features.tokens import Features
from playground.bots.learning.learners.advice import Adviser
from playground.bots.learning.learners.learner import (
    Log,
    Player,
    drawn,
    shortlist,
    softmax,
)
from playground.bots.learning.learners.network import (
    OPTION_UNITS,
    VIEW_UNITS,
    Weights,
)
from playground.bots.learning.learners.stage import sure_win
from playground.bots.learning.vocabulary import (
    Array,
    Rows,
    Vocabulary,
    checked,
    stacked,
    surveyed,
)
from playground.bots.seating import bot_name
from playground.engine.play.view import View

MOST_OPTIONS = 200
FINENESS = 128  # Steps from 0 to 1, in the weights of a finished bot.


class Step(NamedTuple):
    question: str
    view: Rows
    options: Rows
    features: list[Features]  # The view's, then each option's.
    taken: int
    chance: float


class Notes(NamedTuple):
    """A seat's decisions in one game."""

    questions: Counter[str]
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
    whim: str | None = None  # A question that it answers at random, in practice.
    adviser: Adviser | None = None

    @property
    def manner(self) -> str:
        mixing = ", and mixes its play" if self.mixes else ""
        if self.adviser:
            return f"as the {bot_name(self.adviser.bot)} bot does, with changes of its own{mixing}"
        return f"by weighing each option against what it sees{mixing}"

    @property
    def mixes(self) -> bool:
        return self.sharpness == 1

    def alert(self) -> Player:
        return replace(self, finishes=True)

    def rounded(self) -> Player:
        view, option = (np.round(array * FINENESS) / FINENESS for array in self.weights[:2])
        return replace(self, weights=Weights(view, option, self.weights.mix))

    def chances(self, ranks: Array) -> Array:
        return softmax(self.sharpness * ranks)

    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        places, ranks, *_ = self._weigh(view, options, rng, log)
        found = np.full(len(options), -np.inf)
        found[places] = ranks
        if self.finishes and (win := sure_win(view, options, log)) is not None:
            found[win] = found.max() + 100
        return found

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        if self.finishes and (win := sure_win(view, options, log)) is not None:
            return win
        places, ranks, seen, offered, features = self._weigh(view, options, rng, log)
        chances = self.chances(ranks)
        taken = drawn(chances, rng)
        if log.learning:
            question, chance = question_of(view), float(chances[taken])
            if question == self.whim:  # An endless chance keeps it from being learnt from.
                taken, chance = rng.randrange(len(places)), math.inf
            log.steps.append(Step(question, seen, offered, features, taken, chance))
        return places[taken]

    def _weigh(
        self, view: View, options: Sequence[Any], rng: Random, log: Log
    ) -> tuple[list[int], Array, Rows, Rows, list[Features]]:
        """Give the places of the options that it looks at, their ranks, and what it read."""
        reading, places = Reading(view, log.state), shortlist(len(options), MOST_OPTIONS, rng)
        advice = self.adviser.choice(view, options, rng) if self.adviser else None
        if advice is not None and advice not in places:
            places[0] = advice
        described = option_features(reading, [options[place] for place in places])
        if self.adviser and advice is not None:
            described[places.index(advice)] |= self.adviser.features(reading.question, len(places))
        seen, offered = self.view_names.rows([reading.features]), self.option_names.rows(described)
        log.views += 1
        log.work += self.adviser.price if self.adviser else 0
        log.work += 150 + 1.3 * len(seen.columns) + 12 * len(places) + 0.9 * len(offered.columns)
        ranks = self.weights.ranks(seen, offered)
        return places, ranks, seen, offered, [reading.features, *described]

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
            Counter(step.question for step in steps),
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
            "adviser": self.adviser,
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
        sharpness, named = float(checked(data["sharpness"])), data.get("adviser")
        adviser = Adviser(str(named[0]), *map(float, named[1:])) if named else None
        return cls(views, options, weights, sharpness, bool(data["finishes"]), adviser=adviser)
