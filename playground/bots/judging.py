"""What a position is worth to each seat."""

import functools
from collections.abc import Sequence

from playground.engine.run import Run

DRAW = 0.5  # Of an even share. In a solo or co-operative game, it is the only way to lose.


def leads(run: Run) -> list[float]:
    """Give each seat its lead over its best rival, by the game's `outlook` or else its `score`."""
    game, seats = type(run.state), range(run.state.players)
    judge = getattr(game, "outlook", None) or getattr(game, "score", None)
    if not callable(judge):
        return [0.0 for _ in seats]
    scores = [float(judge(run.state, seat)) for seat in seats]
    return [scores[s] - max(scores[:s] + scores[s + 1 :], default=0.0) for s in seats]


def shares(run: Run) -> Sequence[float]:
    """Give each seat its share of the win. With no winner, each gets less than in a win by all."""
    return _split(run.state.players, run.winners)


@functools.lru_cache(1024)
def _split(seats: int, winners: tuple[int, ...]) -> Sequence[float]:
    return tuple((s in winners) / len(winners) if winners else DRAW / seats for s in range(seats))
