"""A run in which every seat plays at random and nobody looks: most of a playtest or a search.

It gives the same game as a `Run` would, by shorter ways. Anything unusual goes the long way.
"""

from __future__ import annotations

import json
from contextlib import AbstractContextManager
from typing import Any, cast

from playground.engine.cards import ATOMS, Card, Zone
from playground.engine.chance import Stream
from playground.engine.decisions import ordered
from playground.engine.game import Task, seat_number
from playground.engine.run import Run

FREE_MOVES = 20_000


class Rollout(Run):
    watched = False

    def begin(self, dice: dict[int, Stream]) -> None:
        """Nobody will ask who has seen what, so cards move freely, as far as a sound game needs."""
        self.dice, self.free_moves = dice, FREE_MOVES

    @classmethod
    def take_over(cls, run: Run, dice: dict[int, Stream]) -> None:
        """Let dice answer all of a run's further decisions."""
        run.__class__ = cls
        cast(Rollout, run).begin(dice)

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        dice, options = self._die(player), ordered(options, "choose")
        return options[dice.below(len(options)) if len(options) > 1 else 0]

    def pick(self, options: Any, weights: Any) -> Any:
        plain = type(options) in (list, tuple) and options and not isinstance(options[0], Card)
        if not (plain or (type(options) is Zone and options)) or weights is not None:
            return super().pick(options, weights)
        self.tick()
        return options[self.chance.below(len(options))]

    def ask(self, player: int, task: Task) -> Any:
        answer = task.simulate(self._die(player))
        return answer if type(answer) in ATOMS else json.loads(json.dumps(answer))

    def _die(self, player: int) -> Stream:
        self.tick()
        known = type(player) is int and player in self.dice
        return self.dice[player if known else seat_number(self.state, player, "The player to ask")]

    def together(self) -> AbstractContextManager[None]:
        return super().together() if self.block else self

    def __enter__(self) -> None:
        self.tick()
        self.block, self.free_moves = 1, -self.free_moves  # So that a move inside is refused.

    def __exit__(self, *error: object) -> None:
        self.block, self.free_moves = 0, -self.free_moves
