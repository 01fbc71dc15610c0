"""Looking ahead: try each option in an imagined world, and judge the position that it leads to.

It suits boards, where a move is good for what comes of it. A position is worth its lead in score,
plus a learnt sum of its features. That sum is fitted, by least squares, to what followed in play.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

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
)
from playground.bots.learning.learners.plans import Planner, Prospect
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
CAUTION = 10.0  # Holds weights near their start until there is evidence.
SEARCH = 40  # Further worlds, for the player that searches the rest of its turn.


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
    search: int = 0

    @property
    def manner(self) -> str:
        reach = (
            "searching the rest of its turn" if self.search else "trying each option in its head"
        )
        return f"by {reach}, and judging the position that follows"

    @property
    def searches(self) -> bool:
        return self.search > 0

    def ranks(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> Array:
        return self._look(view, options, rng, log)[0]

    def choose(self, view: View, options: Sequence[Any], rng: Random, log: Log) -> int:
        ranks, prospects = self._look(view, options, rng, log)
        whim = log.learning and rng.random() < WHIMS
        taken = rng.choice(list(prospects)) if whim else drawn(self.chances(ranks), rng)
        if log.learning:
            log.steps.append(prospects[taken])
        return taken

    def _look(
        self, view: View, options: Sequence[Any], rng: Random, log: Log
    ) -> tuple[Array, dict[int, Prospect]]:
        places, in_view = shortlist(len(options), MOST_OPTIONS, rng), indices(options, view.options)
        planner = Planner(view, self.aims, self._worth, rng.getrandbits(62), log)
        prospects = planner.prospects([in_view[place] for place in places], self.search)
        values = np.full(len(options), -np.inf)
        values[places] = [prospect.value for prospect in prospects]
        return values, dict(zip(places, prospects, strict=True))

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
        search = max(0, min(SEARCH, int(data["search"])))
        return cls(aims, names, checked(data["weights"], len(names)), search)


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
        # The normal equations of the fit: these sums stand for all the positions met.
        self.products, self.totals = np.zeros((len(names), len(names))), np.zeros(len(names))

    def games(self, decisions: float, affordable: float) -> int:
        wanted = 0 if self.player.names.blank else ROUND / decisions
        return int(max(3, min(wanted, affordable / 8)))

    def lesson(self) -> Lesson:
        return SelfPlay(self.player)

    def learn(self, episodes: Sequence[Episode], progress: float) -> float:
        played = [
            (notes, self.aims.merit(episode.ending, seat))
            for episode in episodes
            for seat, notes in episode.notes.items()
            if notes
        ]
        weights = self._fit(played) if played else self.player.weights
        names = self.newcomers.admit(self.player.names, (notes.strangers for notes, _ in played))
        size = len(names)
        self.products = np.pad(self.products, (0, size - len(self.products)))
        self.totals, self.first = widened(self.totals, size), widened(self.first, size)
        self.player = Foresight(self.aims, names, widened(weights, size))
        positions = sum(len(notes.leads) for notes, _ in played)
        return 2000 + 3e-5 * size**2 * (size + positions)

    def _fit(self, played: list[tuple[Notes, float]]) -> Array:
        size = len(self.totals)
        positions = stacked([notes.positions for notes, _ in played]).matrix(size).toarray()
        gains = np.concatenate([_gains(notes, merit) for notes, merit in played])
        self.products = MEMORY * self.products + positions.T @ positions
        self.totals = MEMORY * self.totals + gains @ positions
        held = self.products + CAUTION * np.eye(size)
        return np.linalg.solve(held, self.totals + CAUTION * self.first).astype(np.float32)

    def players(self) -> list[Player]:
        return [self.player, replace(self.player, search=SEARCH)]


def _gains(notes: Notes, merit: float) -> Array:
    """Give what was still to be gained from each position, partly as later ones were judged."""
    gains, later = np.zeros(len(notes.leads)), merit
    for place in reversed(range(len(gains))):
        gains[place] = FADE * (later - notes.leads[place])
        later = TRACE * (notes.leads[place] + gains[place]) + (1 - TRACE) * notes.values[place]
    return gains
