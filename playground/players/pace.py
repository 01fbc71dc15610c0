"""How many minutes a game takes people, from the pace of the games that they played."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from statistics import fmean, stdev

from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.files import StrPath
from playground.lab.data.estimates import Estimate
from playground.rooms.journal.plays import KeptPlay, read_plays
from playground.rooms.journal.store import Store, journal_path

USUAL_SPREAD, ITS_WEIGHT = 0.35, 2  # Between tables, in logarithms; counted as so many games.


def typical(values: Sequence[float]) -> Estimate | None:
    """Estimate a length from a few. Their spread is pooled with a usual one, so one will do."""
    from scipy.special import stdtrit

    if not (logs := [math.log(value) for value in values if value > 0]):
        return None
    own = (len(logs) - 1) * stdev(logs) ** 2 if logs[1:] else 0
    freedom = len(logs) - 1 + ITS_WEIGHT
    spread = math.sqrt((own + ITS_WEIGHT * USUAL_SPREAD**2) / freedom / len(logs))
    mean, reach = fmean(map(math.exp, logs)), math.exp(stdtrit(freedom, 0.975) * spread)
    return Estimate(mean, mean / reach, mean * reach, len(logs))


def minutes_for(turns: Estimate, plays: Sequence[KeptPlay]) -> Estimate | None:
    """Give the minutes that so many turns would take, with a person in every seat."""
    paces = [
        x.play.elapsed * x.outcome.slowing / 60 / x.outcome.turns
        for x in plays
        if x.outcome.is_over and x.outcome.turns and x.outcome.people
    ]
    if (pace := typical(paces)) is None or not turns.value:
        return None
    doubts = math.log(pace.high / pace.value), math.log(max(1, turns.high / turns.value))
    value, reach = pace.value * turns.value, math.exp(math.hypot(*doubts))
    return Estimate(value, value / reach, value * reach, pace.games)


def minutes_of(rules: Game, turns: Estimate, journal: StrPath | bool) -> Estimate | None:
    """Go by the plays of any version of a game."""
    if path := journal_path(journal):
        with contextlib.suppress(RecordError):
            return minutes_for(turns, read_plays(Store(path), type(rules).__name__))
    return None
