"""Real time, in a game whose record can still be replayed."""

from dataclasses import dataclass
from random import Random
from typing import Any


@dataclass(frozen=True)
class Stopwatch:
    """A task for `ask`, whose answer is the seconds of play since the last one.

    With people at the table, the workbench or the host answers it, leaving out any pause. Among
    bots alone, the answer is the `usual` time. The answer is a move, so a replay reads the same.
    """

    usual: float

    def check(self, answer: Any) -> bool:
        return type(answer) in (int, float) and answer >= 0

    def simulate(self, rng: Random) -> float:
        return self.usual
