"""What a position is worth to each seat."""

import functools
from collections.abc import Sequence

from playground.engine.play.run import Run

DRAW = 0.5  # Of an even share. In a solo or co-operative game, it is the only way to lose.


def leads(run: Run) -> list[float]:
    """Give each seat its lead over its best rival, by the game's `outlook` or else its `score`."""
    game, seats = type(run.state), range(run.state.players)
    judge = getattr(game, "outlook", None) or getattr(game, "score", None)
    if not callable(judge):
        return [0.0 for _ in seats]
    scores = run.consult(lambda state: [float(judge(state, seat)) for seat in seats])
    return [scores[s] - max(scores[:s] + scores[s + 1 :], default=0.0) for s in seats]


def shares(run: Run) -> Sequence[float]:
    """Give each seat its share of the win. With no winner, each gets less than in a win by all."""
    return _split(run.state.players, run.winners)


def rewards(run: Run) -> Sequence[float]:
    """Give each seat its share of the win or, if the game is unfinished, a guess at it."""
    if run.ending is not None and (run.winners or run.ending != "stalled"):
        return _split(run.state.players, run.winners)
    ahead, weight = leads(run), 0.5 if run.ending else 1.0  # A stall gives nobody the game.
    if len(ahead) == 1:  # Alone, it is between a loss and a win, and better with a better score.
        return [weight * (0.75 + 0.2 * ahead[0] / (abs(ahead[0]) + 10))]
    best = max(ahead)
    share = 0.7 / ahead.count(best)
    return [weight * (share * (lead == best) + 0.3 / len(ahead)) for lead in ahead]


@functools.lru_cache(1024)
def _split(seats: int, winners: tuple[int, ...]) -> Sequence[float]:
    return tuple((s in winners) / len(winners) if winners else DRAW / seats for s in range(seats))
