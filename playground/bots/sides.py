"""Who plays with whom. Rules never say, so it is told from how their games come out."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from playground.bots.seating import bot_streams
from playground.engine.game import Game, as_rules, param_values
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.scores import judge_of, points

GAMES, TURNS = 60, 6000  # The most random play that is looked at.
JOINT_WINS = 3  # Before two seats are taken for partners, if others have won without them.
DRAWN = re.compile(r"(?<![a-z])(draw|drawn|tie|tied|stalemate|nul|nulle)(?![a-z])", re.IGNORECASE)
MOST_KEPT = 64
MISLEADING = (
    "In random games the winners have the lower score, but bots take a higher score for better. "
    "If the low score wins, have score() return its negative."
)


class Ending(NamedTuple):
    """How a game came out. One that was cut short counts as stalled."""

    winners: tuple[int, ...]
    reason: str
    scores: Sequence[float] = ()

    @classmethod
    def of(cls, run: Run) -> Ending:
        return cls(run.winners, run.ending or "stalled", judged(run, "score", "outlook"))

    @property
    def stalled(self) -> bool:
        return self.reason == "stalled"


def judged(run: Run, *methods: str) -> list[float]:
    """Give each seat's points, by the first of some methods that the game has; or else 0."""
    judge, seats = judge_of(type(run.state), *methods), range(run.state.players)
    if judge is None:
        return [0.0 for _ in seats]
    return run.consult(lambda state: [points(judge(state, seat)) for seat in seats])


class Sides(NamedTuple):
    """For each seat, the `first` seat of its team. Teams that are `shifting` vary between games."""

    first: tuple[int, ...]
    shifting: bool = False

    @property
    def teams(self) -> list[tuple[int, ...]]:
        return [self.team(seat) for seat in sorted(set(self.first))]

    def team(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other, first in enumerate(self.first) if first == self.first[seat])

    @property
    def together(self) -> bool:
        """Whether nobody has a rival: the game is solo or co-operative."""
        return not any(self.first)

    @property
    def all_rivals(self) -> bool:
        return not self.shifting and len(set(self.first)) == len(self.first) > 1

    def win(self, winners: tuple[int, ...], seat: int) -> float:
        """Give a seat's part in a win. Rivals who tie split it, but a team does not."""
        if seat not in winners:
            return 0.0
        return 1.0 if self.shifting else 1 / len({self.first[winner] for winner in winners})


def sides_in(endings: Sequence[Ending], players: int) -> Sides:
    """Put together the seats that win together or, if they never won, that score together."""
    seats, won = range(players), [ending.winners for ending in endings if ending.winners]
    first = list(seats)
    for a, b in combinations(seats, 2):
        if first[b] == b and _are_partners(a, b, won, endings):
            first[b] = first[a]
    if first != list(seats):
        return Sides(tuple(first))
    if not won:  # Those are losses, unless they look like draws.
        draws = sum(ending.stalled or bool(DRAWN.search(ending.reason)) for ending in endings)
        return Sides(tuple(first) if 2 * draws >= len(endings) else (0,) * players)
    sizes = {len(winners) for winners in won}
    several = fmean(1 < len(winners) < players for winners in won)
    two_camps = len(sizes) == 2 and sum(sizes) == players
    return Sides(tuple(first), shifting=several >= (1 / 4 if two_camps else 2 / 3))


def _are_partners(a: int, b: int, won: list[tuple[int, ...]], endings: Sequence[Ending]) -> bool:
    if any((a in winners) != (b in winners) for winners in won):
        return False
    if joint := sum(a in winners for winners in won):
        return joint >= min(JOINT_WINS, len(won))
    pairs = {(ending.scores[a], ending.scores[b]) for ending in endings if ending.scores}
    return len(pairs) > 1 and all(x == y for x, y in pairs)


def random_endings(rules: Game) -> Iterator[Ending]:
    """Play a few random games. If the rules break, whoever plays them next will say so."""
    turns = 0
    with contextlib.suppress(Exception):
        for seed in range(GAMES):
            run = Run(opening(rules, seed), seed, last_turn=TURNS)
            run.leave_to(bot_streams(seed, rules.players))
            run.play()
            yield Ending.of(run)
            if (turns := turns + run.state.turns) > TURNS:
                return


class Glimpse(NamedTuple):
    values: object  # Kept, so that no other rule set is given its `id`.
    endings: list[Ending]
    sides: Sides


_glimpses: dict[tuple[type, int], Glimpse] = {}


def glimpse_of(state: Game) -> Glimpse:
    """Look at random games, of a rule set or of a state's rules, until the sides are plain."""
    values, players = param_values(state), state.players
    if (glimpse := _glimpses.get(key := (type(state), id(values)))) is None:
        endings: list[Ending] = []
        for ending in random_endings(as_rules(state)) if players > 1 else ():
            endings.append(ending)
            alone = sum(len(each.winners) == 1 for each in endings)
            if alone > 3 * (players - 2) and sides_in(endings, players).all_rivals:
                break
        glimpse = _glimpses[key] = Glimpse(values, endings, sides_in(endings, players))
        for old in list(_glimpses)[:-MOST_KEPT]:
            _glimpses.pop(old, None)
    return glimpse


def score_misleads(rules: Game) -> bool:
    """Tell whether those who win clearly have the lower `score`, in random games.

    Bots play by `outlook` if there is one, and then the score cannot mislead them.
    """
    if not judge_of(type(rules), "score") or judge_of(type(rules), "outlook"):
        return False
    endings, seats = list(random_endings(rules)), range(rules.players)
    if sides_in(endings, rules.players).together:
        won = [sum(ending.scores) for ending in endings if ending.winners]
        lost = [sum(ending.scores) for ending in endings if not ending.winners]
        pairs = list(zip(won, lost, strict=False))
    else:
        pairs = [
            (max(x.scores[s] for s in x.winners), max(x.scores[s] for s in losers))
            for x in endings
            if x.winners and (losers := [seat for seat in seats if seat not in x.winners])
        ]
    lower, higher = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    return lower > 4 * higher and lower - higher > 3 * math.sqrt(lower + higher)
