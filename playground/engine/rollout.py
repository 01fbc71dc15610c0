"""A run in which every seat plays at random and nobody looks: most of a playtest or a search.

It gives the same game as a `Run` would, by shorter ways. Anything unusual goes the long way.
"""

from __future__ import annotations

import json
from contextlib import AbstractContextManager
from typing import Any

from playground.engine.cards import ATOMS, Zone
from playground.engine.chance import INCREMENT, MASK, MULTIPLIER, Stream
from playground.engine.decisions import ordered
from playground.engine.game import Task, seat_number
from playground.engine.run import Run

_READY = frozenset({list, tuple, Zone})


class Rollout(Run):
    watched = False
    dice: dict[int, Stream]  # By seat.

    @classmethod
    def take_over(cls, run: Run, dice: dict[int, Stream]) -> None:
        """Let dice answer all of a run's further decisions."""
        run.__class__ = cls
        vars(run)["dice"] = dice

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        self.fuel -= 1
        dice = self.dice.get(player)
        if dice is None or self.fuel < 0 or type(options) not in _READY or not options:
            dice, options = self._die(player), ordered(options, "choose")
        if (count := len(options)) == 1:
            return options[0]
        dice.state = state = (dice.state * MULTIPLIER + INCREMENT) & MASK  # `dice.below(count)`
        return options[state * count >> 64]

    def ask(self, player: int, task: Task) -> Any:
        answer = task.simulate(self._die(player))
        return answer if type(answer) in ATOMS else json.loads(json.dumps(answer))

    def _die(self, player: int) -> Stream:
        self.tick()
        return (
            self.dice.get(player) or self.dice[seat_number(self.state, player, "The player to ask")]
        )

    def say(self, template: str, values: dict[str, Any]) -> None:
        self.fuel -= 1
        if self.fuel < 0:
            self.tick()

    def together(self) -> AbstractContextManager[None]:
        return super().together() if self.block else self

    def __enter__(self) -> None:
        self.tick()
        self.block = 1

    def __exit__(self, *error: object) -> None:
        self.block = 0
