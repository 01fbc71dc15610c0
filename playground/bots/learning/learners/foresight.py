"""Looking ahead: try each option in an imagined world, and judge the position that it leads to.

It suits boards, where a move is good for what comes of it. A position is worth its lead in score,
plus a learnt sum of its features. That sum is fitted, by least squares, to what followed in play.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from playground.bots.learning.aims import Aims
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
from playground.bots.learning.learners.plans import CLOSE, Planner, Prospect
from playground.bots.learning.learners.tactics import Tactics, question
from playground.bots.learning.vocabulary import (
    Array,
    Newcomers,
    Rows,
    Vocabulary,
    checked,
    stacked,
    surveyed,
    widened,
)
from playground.bots.seating import indices
from playground.engine.play.view import View

MOST_OPTIONS = 80
MOST_NAMES = 900
ROUND = 500  # Decisions.
WHIMS = 0.06  # The share of its decisions in practice that are random.
FADE = 0.95  # How much what comes one decision later counts.
TRACE = 0.7  # How much of the credit for what happens passes back to the decision before.
MEMORY = 0.9  # How much of the earlier rounds is kept at each new one.
CAUTIONS = 1000.0, 100.0, 10.0  # How firmly weights may be held near their start.

# The rest of the turn that a searching seat has planned. A seat is known by its stream of chance.
_plans: WeakKeyDictionary[Random, list[tuple[Hashable, int]]] = WeakKeyDictionary()


class Notes(NamedTuple):
    """The positions that a seat chose in one game, as it imagined them."""

    positions: Rows
    leads: Array
    values: Array
    strangers: Features


@dataclass(frozen=True, eq=False)
class Foresight(Player):
    method = "foresight"
    slowness = 2

    aims: Aims
    names: Vocabulary
    weights: Array
    search: bool = False

    @property
    def manner(self) -> str:
        if self.search:
            return "by searching its whole turn, and the next rival's answer"
        return "by trying each option in its head, and judging the position that follows"

    @property
    def searches(self) -> bool:
        return self.search

    def chances(self, ranks: Array) -> Array:
        return softmax(ranks / CLOSE)

    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        planner, places = self._planner(view, options, rng, log)
        ranks = np.full(len(options), -np.inf)
        if self.search:
            firsts = [line.plan[0] for line in Tactics(planner).ranked(list(places))]
            for rank, first in enumerate(dict.fromkeys(firsts)):
                ranks[places[first]] = -rank
        else:
            ranks[list(places.values())] = [x.value for x in planner.prospects(list(places))]
        return ranks

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        if self.search:
            return self._go_by_plan(view, options, rng, log)
        planner, places = self._planner(view, options, rng, log)
        prospects = planner.prospects(list(places))
        whim = log.learning and rng.random() < WHIMS
        chances = self.chances(np.array([prospect.value for prospect in prospects]))
        taken = rng.choice(prospects) if whim else prospects[drawn(chances, rng)]
        if log.learning:
            log.steps.append(taken)
        return places[taken.plan[0]]

    def _go_by_plan(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        """Search once a turn, for as long as the turn goes as it was planned."""
        offered = indices(options, view.options)
        if steps := _plans.get(rng):
            expected, place = steps.pop(0)
            asked = question(view.turns, view.prompt, view.about, view.options)
            if asked == expected and place in offered:
                return offered.index(place)
        planner, places = self._planner(view, options, rng, log)
        best = Tactics(planner).ranked(list(places))[0]
        _plans[rng] = list(zip(best.questions, best.plan[1:], strict=False))
        return places[best.plan[0]]

    def _planner(
        self, view: View, options: Sequence[Any], rng: Random, log: Log
    ) -> tuple[Planner, dict[int, int]]:
        """Also give the options to try: each one's place in the view, and among `options`."""
        offered = indices(options, view.options)
        places = {offered[place]: place for place in shortlist(len(options), MOST_OPTIONS, rng)}
        return Planner(view, self.aims, self._worth, rng.getrandbits(62), log), places

    def _worth(self, features: Features) -> float:
        rows = self.names.rows([features])
        return float(rows.values @ self.weights[rows.columns])

    def notes(self, log: Log) -> Notes | None:
        steps: list[Prospect] = [step for step in log.steps if step.features]
        if not steps:
            return None
        positions = [step.features for step in steps]
        return Notes(
            self.names.rows(positions),
            np.array([step.lead for step in steps]),
            np.array([step.value for step in steps]),
            self.names.strangers(positions[surveyed(len(steps))]),
        )

    def data(self) -> dict[str, Any]:
        found = {"names": self.names.data(), "weights": self.weights, "search": self.search}
        return found | self.aims._asdict()

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        names, sides = Vocabulary.from_data(data["names"]), tuple(map(int, data["sides"]))
        checked([data["point"], data["turns"]], 2)
        aims = Aims(sides, float(data["point"]), float(data["turns"]))
        return cls(aims, names, checked(data["weights"], len(names)), bool(data["search"]))


class ForesightLearner(Learner):
    title = "looking ahead"

    def __init__(self, aims: Aims, seed: int, start: Foresight | None = None) -> None:
        super().__init__(aims, seed)
        names, weights = (start.names, start.weights) if start else (Vocabulary(), np.zeros(2))
        if start and start.aims.sides == aims.sides:  # Its weights are in those units.
            self.aims = start.aims
        self.player = Foresight(self.aims, names, weights.astype(np.float32))
        self.first = self.player.weights
        self.newcomers = Newcomers(MOST_NAMES)
        # A fit for each caution, and how badly each has foretold the games that came after it.
        self.fits = np.column_stack([self.first] * len(CAUTIONS))
        self.errors = np.zeros(len(CAUTIONS))
        # The normal equations of the fit: these sums stand for all the positions met.
        self.products, self.totals = np.zeros((len(names), len(names))), np.zeros(len(names))

    def games(self, decisions: float, affordable: float) -> int:
        wanted = 0 if self.player.names.blank else ROUND / decisions
        return int(max(3, min(wanted, affordable / 8)))

    def lesson(self) -> Lesson:
        return SelfPlay(self.player)

    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        played = self.outcomes(episodes)
        weights = self._fit(played) if played else self.player.weights
        names = self.newcomers.admit(self.player.names, (notes.strangers for notes, _ in played))
        size = len(names)
        self.products = np.pad(self.products, (0, size - len(self.products)))
        self.totals, self.first = widened(self.totals, size), widened(self.first, size)
        self.fits = widened(self.fits, size)
        self.player = Foresight(self.aims, names, widened(weights, size))
        positions = sum(len(notes.leads) for notes, _ in played)
        return 2000 + 3e-5 * size**2 * (len(CAUTIONS) * size + positions)

    def _fit(self, played: list[tuple[Notes, float]]) -> Array:
        size = len(self.totals)
        positions = stacked([notes.positions for notes, _ in played]).matrix(size).toarray()
        gains = np.concatenate([_gains(notes, merit) for notes, merit in played])
        self.products = MEMORY * self.products + positions.T @ positions
        self.totals = MEMORY * self.totals + gains @ positions
        misses = positions @ self.fits - gains[:, None]
        self.errors = MEMORY * self.errors + (misses**2).sum(axis=0)
        self.fits = np.column_stack([self._solve(caution) for caution in CAUTIONS])
        return self.fits[:, self.errors.argmin()].astype(np.float32)

    def _solve(self, caution: float) -> Array:
        held = self.products + caution * np.eye(len(self.totals))
        return np.linalg.solve(held, self.totals + caution * self.first)

    def players(self) -> list[Player]:
        return [self.player, replace(self.player, search=True)]


def _gains(notes: Notes, merit: float) -> Array:
    """Give what was still to be gained from each position, partly as later ones were judged."""
    gains, later = np.zeros(len(notes.leads)), merit
    for place in reversed(range(len(gains))):
        gains[place] = FADE * (later - notes.leads[place])
        later = TRACE * (notes.leads[place] + gains[place]) + (1 - TRACE) * notes.values[place]
    return gains
