"""What a learner plays for: the win, and the lead in score as a guide to it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from playground.bots.judging import DRAW
from playground.bots.sides import Ending, Sides, judged, sides_in
from playground.engine.play.run import Run

MARGIN = 0.7  # What a usual lead is worth, beside 1 for the win. Stakes matter in a game of bets.
WIDEST = 3  # Usual leads, beyond which a lead counts for little more.


class Aims(NamedTuple):
    """Who plays with whom, and what a point is worth. Both are found by watching games."""

    sides: tuple[int, ...]  # For each seat, the first seat of its team.
    point: float  # It is below 0 if the low score wins, and 0 if the score tells nothing.
    turns: float  # In a usual game.

    @property
    def together(self) -> bool:
        """Whether nobody has a rival."""
        return len(set(self.sides)) == 1

    def lead(self, scores: Sequence[float], seat: int) -> float:
        """Value a side's lead over its rivals."""
        side, scores = self.sides[seat], [x if math.isfinite(x) else 0.0 for x in scores]
        own = [score for score, its in zip(scores, self.sides, strict=True) if its == side]
        rivals = len(scores) - len(own)
        lead = sum(own) / len(own) - ((sum(scores) - sum(own)) / rivals if rivals else 0)
        size = abs(lead := lead * self.point)
        if size > (limit := WIDEST * MARGIN):
            return math.copysign(limit * (1 + math.log(size / limit)), lead)
        return lead

    def standing(self, run: Run, seat: int) -> float:
        """Value the lead in a game that is under way."""
        return self.lead(judged(run, "outlook", "score"), seat) if self.point else 0.0

    def win(self, ending: Ending, seat: int) -> float:
        """Give a seat's share of the win. A team does not split its own."""
        return Sides(self.sides).win(ending.winners, seat)

    def merit(self, ending: Ending, seat: int) -> float:
        """Value an ending for a seat. Between equal players it is about 0."""
        drawn = not (ending.winners or ending.stalled or self.together)
        even = 1 / max(2, len(set(self.sides)))
        result = DRAW * even if drawn else self.win(ending, seat)
        return result - even + self.lead(ending.scores, seat)


def aims_of(endings: Sequence[Ending], turns: float) -> Aims:
    seats = range(len(endings[0].scores))
    sides = sides_in(endings, len(seats)).first
    plain = Aims(sides, 1e-9, turns)  # So small a point that no lead is squashed.
    leads = [1e9 * plain.lead(ending.scores, seat) for ending in endings for seat in seats]
    wins = [plain.win(ending, seat) for ending in endings for seat in seats]
    usual = math.sqrt(fmean(lead**2 for lead in leads))
    if not usual:  # Random play never scores, but better play may.
        return plain._replace(point=MARGIN / 2)
    mean_lead, mean_win = fmean(leads), fmean(wins)
    link = fmean((a - mean_lead) * (b - mean_win) for a, b in zip(leads, wins, strict=True))
    if plain.together:  # With no rival to keep up, scores grow far beyond random play's.
        usual = 2 * max(map(abs, leads))
    return plain._replace(point=(-MARGIN if link < -0.05 * usual else MARGIN) / usual)
