"""What a worker does: play a range of seeds. Workers import this module, so it stays light."""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from playground.bots.seating import Bot, playout
from playground.engine.errors import PlayError, RulesError, explain
from playground.engine.game import Game
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run, Step
from playground.engine.play.snapshots import Snapshot, opening
from playground.engine.play.worlds import Reseed
from playground.engine.values import needs_two
from playground.lab.running.packing import unpack
from playground.lab.running.stories import Listener
from playground.match import Match, resume

Measures = Mapping[str, Callable[..., Any]]  # Of the final state, and perhaps of the story.


@dataclass
class Games:
    """The results of consecutive games, a list a column."""

    turns: list[int] = field(default_factory=list)
    endings: list[str] = field(default_factory=list)
    winners: list[tuple[int, ...]] = field(default_factory=list)
    measures: dict[str, list[Any]] = field(default_factory=dict)
    notes: list[Any] = field(default_factory=list)  # A note-taker's.
    clauses: Counter[str] = field(default_factory=Counter)  # Games in which each one fired.

    def __len__(self) -> int:
        return len(self.turns)

    def extend(self, more: Games) -> None:
        self.endings += more.endings
        self.winners += more.winners
        self.notes += more.notes
        self.clauses += more.clauses
        for name, values in more.measures.items():
            self.measures.setdefault(name, []).extend(values)
        self.turns += more.turns  # Last, so that after an interrupt no column is shorter.


class NoteTaker(Observer):
    """Observes one game of a trial."""

    def notes(self, run: Run) -> Any:
        """The game is over; return what was learnt."""


class Route(NamedTuple):
    """The start of a turn, and the steps from there to a decision."""

    start: Snapshot
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Trial:
    """A rule set, the bots that play it, and what to note of each game."""

    rules: Game
    bots: Sequence[Bot]
    measures: Measures = field(default_factory=dict)
    route: Route | None = None  # To play on from, in place of the setup.
    rotate: bool = False  # Whether the first bot sits in seat `seed % players`, the rest following.
    note_taker: Callable[[], NoteTaker] | None = None
    casts: Sequence[Sequence[Bot]] = ()  # The bots of several trainings, which play by turns.

    def play(self, seeds: range) -> Games:
        games = Games(measures={name: [] for name in self.measures})
        alike: dict[tuple[int, ...], tuple[int, ...]] = {}  # One tuple serves a million rows.
        clauses: list[str] = []
        readers = {name for name, measure in self.measures.items() if needs_two(measure)}
        for seed in seeds:
            taker, listener = None, None
            observers: list[Observer] = []
            if self.note_taker:
                observers.append(taker := self.note_taker())
            if readers:
                observers += (listener := Listener(self.rules)), listener.recorder
            run = self.run(seed, observers)
            games.turns.append(run.state.turns)
            games.endings.append(run.ending or "")
            games.winners.append(alike.setdefault(run.winners, run.winners))
            clauses += run.clauses
            if taker:
                games.notes.append(taker.notes(run))
            story = listener and listener.story(run)
            for name, measure in self.measures.items():
                seen = (run.state, story) if name in readers else (run.state,)
                games.measures[name].append(measured(name, measure, seed, *seen))
        games.clauses.update(clauses)
        return games

    def run(self, seed: int, observers: Sequence[Observer] = ()) -> Run:
        """Play one game. To learn more of it, play it again with observers."""
        bots = self.seating(seed) if self.rotate or self.casts else self.bots
        if self.route is None:
            return playout(opening(self.rules, seed), seed, bots, resume, (), observers)
        script = (*self.route.steps, Reseed(seed, 0))
        return playout(self.route.start, seed, bots, resume, script, observers)

    def seating(self, seed: int) -> list[Bot]:
        bots = self.casts[seed % len(self.casts)] if self.casts else self.bots
        first = seed % len(bots) if self.rotate else 0
        return [bots[seat - first] for seat in range(len(bots))]

    def match(self, seed: int) -> Match:
        """Play one of the games again, with its history."""
        if self.route:
            script = (*self.route.steps, Reseed(seed, 0))
            return resume(self.rules, seed, self.route.start, script).finish(self.seating(seed))
        return Match(self.rules, seed).finish(self.seating(seed))


def measured(name: str, measure: Callable[..., Any], seed: int, *seen: Any) -> Any:
    try:
        value = measure(*seen)
        return list(value) if isinstance(value, Iterator | MappingView) else value  # type: ignore[arg-type]
    except Exception as error:
        fault = RulesError(f"The measure {name!r} failed. {explain(error)}\nWith seed={seed}.")
        fault.seed = seed
        raise fault from error


@dataclass(frozen=True, eq=False)
class Workload:
    """Trials that are played on the same seeds."""

    trials: Sequence[Trial]


@dataclass
class Batch:
    """A workload's games on some seeds, or the fault that one of its trials met."""

    games: list[Games]
    seconds: float
    fault: PlayError | None = None


AT_HOME: WeakValueDictionary[str, Workload] = WeakValueDictionary()


def play(workload: Workload, seeds: range) -> Batch:
    start, games = time.perf_counter(), []
    try:
        for trial in workload.trials:
            games.append(trial.play(seeds))
    except PlayError as fault:
        return Batch(games, 0, fault)
    return Batch(games, time.perf_counter() - start)


def play_packed(key: str, packed: bytes, seeds: range) -> Batch:
    """Play in a worker. A thread finds the workload itself: unpickling would alter its classes."""
    return play(AT_HOME.get(key) or _unpacked(key, packed), seeds)


@functools.lru_cache(maxsize=1)
def _unpacked(key: str, packed: bytes) -> Workload:
    workload: Workload = unpack(packed)
    return workload
