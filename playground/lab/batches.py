"""What a worker does: play a range of seeds. Workers import this module, so it stays light."""

from __future__ import annotations

import functools
import pickle
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from playground.engine.errors import PlayError, RulesError, explain
from playground.engine.game import IDLE, Game, set_engine
from playground.engine.match import Match
from playground.engine.players import Bot, playout

Measures = Mapping[str, Callable[[Any], Any]]


@dataclass
class Games:
    """The results of consecutive games, a list a column."""

    turns: list[int] = field(default_factory=list)
    endings: list[str] = field(default_factory=list)
    winners: list[tuple[int, ...]] = field(default_factory=list)
    measures: dict[str, list[Any]] = field(default_factory=dict)
    clauses: Counter[str] = field(default_factory=Counter)  # Games in which each one fired.

    def __len__(self) -> int:
        return len(self.turns)

    def extend(self, more: Games) -> None:
        self.endings += more.endings
        self.winners += more.winners
        self.clauses += more.clauses
        for name, values in more.measures.items():
            self.measures.setdefault(name, []).extend(values)
        self.turns += more.turns  # Last, so that after an interrupt no column is shorter.


@dataclass(frozen=True)
class Trial:
    """A rule set, the bots that play it, and what to measure at the end of each game."""

    rules: Game
    bots: Sequence[Bot]
    measures: Measures

    def play(self, seeds: range) -> Games:
        games = Games(measures={name: [] for name in self.measures})
        alike: dict[tuple[int, ...], tuple[int, ...]] = {}  # One tuple serves a million rows.
        for seed in seeds:
            run = playout(self.rules, seed, self.bots)
            games.turns.append(run.state.turns)
            games.endings.append(run.ending or "")
            games.winners.append(alike.setdefault(run.winners, run.winners))
            if run.fired:
                games.clauses.update(run.fired.keys())
            set_engine(run.state, IDLE)
            for name, measure in self.measures.items():
                games.measures[name].append(_measured(name, measure, run.state, seed))
        return games

    def match(self, seed: int) -> Match:
        """Play one of the games again, with its history."""
        return Match(self.rules, seed).finish(self.bots)


def _measured(name: str, measure: Callable[[Any], Any], state: Game, seed: int) -> Any:
    try:
        return measure(state)
    except Exception as error:
        fault = RulesError(f"The measure {name!r} failed. {explain(error)}\nWith seed={seed}.")
        fault.seed = seed
        raise fault from error


@dataclass(frozen=True, eq=False)
class Job:
    """Trials that are played on the same seeds."""

    trials: Sequence[Trial]


@dataclass
class Batch:
    """A job's games on some seeds, or the fault that one of its trials met."""

    games: list[Games]
    seconds: float
    fault: PlayError | None = None


AT_HOME: WeakValueDictionary[str, Job] = WeakValueDictionary()


def play(job: Job, seeds: range) -> Batch:
    start, games = time.perf_counter(), []
    try:
        for trial in job.trials:
            games.append(trial.play(seeds))
    except PlayError as fault:
        return Batch(games, 0, fault)
    return Batch(games, time.perf_counter() - start)


def play_packed(key: str, packed: bytes, seeds: range) -> Batch:
    """Play in a worker. A thread finds the job itself: unpickling would alter its classes."""
    return play(AT_HOME.get(key) or _unpacked(packed), seeds)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Job:
    job: Job = pickle.loads(packed)
    return job
