"""What a position is worth to each seat, which plays for its side."""

import functools
from collections.abc import Sequence
from statistics import fmean

from playground.bots.sides import Sides, glimpse_of, judged
from playground.engine.game import Game
from playground.engine.play.run import Run

DRAW = 0.5  # Of an even share. In a solo or co-operative game, it is the only way to lose.


class Judge:
    """Judges the runs of any game that has these sides."""

    def __init__(self, sides: Sides) -> None:
        self.sides, self.draw = sides, DRAW / len(sides.teams)
        self._all_rivals = sides.all_rivals
        self._split = functools.lru_cache(1024)(self._shares)

    def leads(self, run: Run) -> list[float]:
        """Give each seat its side's lead over the best other, by `outlook` or else by `score`."""
        scores = judged(run, "outlook", "score")
        if self._all_rivals:
            return [x - max(scores[:s] + scores[s + 1 :]) for s, x in enumerate(scores)]
        # Where teams shift, those who have the same score are the best guess at one.
        keys = scores if self.sides.shifting else self.sides.first
        teams = {k: fmean(x for x, its in zip(scores, keys, strict=True) if its == k) for k in keys}
        return [teams[k] - max((x for o, x in teams.items() if o != k), default=0.0) for k in keys]

    def shares(self, run: Run) -> Sequence[float]:
        """Give each seat its part in the win. With no winner, each gets less than in a tie."""
        return self._split(run.winners)

    def rewards(self, run: Run) -> Sequence[float]:
        """Give each seat its part in the win or, if the game is unfinished, a guess at it."""
        if run.ending is not None and (run.winners or run.ending != "stalled"):
            return self._split(run.winners)
        ahead = self.leads(run)
        weight = 0.5 if run.ending else 1.0  # A stall gives nobody the game.
        if self.sides.together:  # It is between a loss and a win, and better with a better score.
            return [weight * (0.75 + 0.2 * lead / (abs(lead) + 10)) for lead in ahead]
        leaders = tuple(seat for seat, lead in enumerate(ahead) if lead == max(ahead))
        rest = 0.3 / len(self.sides.teams)
        return [weight * (0.7 * share + rest) for share in self._split(leaders)]

    def _shares(self, winners: tuple[int, ...]) -> Sequence[float]:
        seats = range(len(self.sides.first))
        return [self.sides.win(winners, seat) if winners else self.draw for seat in seats]


_judges = functools.lru_cache(64)(Judge)


def judge_for(state: Game) -> Judge:
    return _judges(glimpse_of(state).sides)
