"""What a check can conclude."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from playground.lab.data.estimates import Estimate
from playground.lab.running.batches import Trial
from playground.markup import html, shown
from playground.match import Match

TITLES = {
    "seat_advantage": "Seats",
    "role_advantage": "Roles",
    "stall": "Stalling",
    "draws": "Draws",
    "early_end": "Early endings",
    "runaway_leader": "Runaway leader",
    "dead_rule": "Unused rules",
    "no_choice": "Real choices",
    "luck": "Luck and skill",
    "dominant_option": "Options that are always best",
    "useless_option": "Options that are never best",
    "strong_option": "Options that are too strong",
    "weak_option": "Options that are too weak",
    "dominant_strategy": "One winning strategy",
    "difficulty": "Difficulty",
    "weak_bots": "The bots' strength",
    "alike_games": "The variety of the games",
}
CAUTIONS = "weak_bots", "alike_games"  # If one is unchecked, so much the less can be trusted.


class Example(NamedTuple):
    """A game of a trial, and the move to open it at; None for its end."""

    trial: Trial
    seed: int
    move: int | None = None


@dataclass(frozen=True, repr=False)
class Finding:
    """A flaw: its `kind`, a `sentence`, `figures` with intervals, and the `bots` that showed it.

    `game` is a whole game that shows it, and `match` is that game at the telling move.
    """

    kind: str
    sentence: str
    figures: dict[str, Estimate]
    bots: str
    severity: float  # From 0 to 1; findings are ranked by it.
    _example: Example

    @cached_property
    def game(self) -> Match:
        return self._example.trial.match(self._example.seed)

    @cached_property
    def match(self) -> Match:
        move = self._example.move
        return self.game if move is None else self.game.at(min(move, len(self.game.moves)))

    def __repr__(self) -> str:
        figures = "; ".join(f"{name}: {estimate}" for name, estimate in self.figures.items())
        return f"{self.kind}: {self.sentence} [{figures}; {self.bots}]"

    def _repr_html_(self) -> str:
        return str(html("common.paragraph", repr(self)) + shown(self.match))


class Passed(NamedTuple):
    kind: str
    sentence: str


class Unchecked(NamedTuple):
    kind: str
    sentence: str


Verdicts = Iterator[Finding | Passed | Unchecked]
