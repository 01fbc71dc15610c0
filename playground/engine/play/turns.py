"""What a match is made of: a chain of turns, and the position that the last one has reached."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

from playground.engine.errors import drift
from playground.engine.play.comparing import digest
from playground.engine.play.copying import Copier
from playground.engine.play.decisions import Answer, Decision
from playground.engine.play.observers import Observer, SealCheck
from playground.engine.play.options import numbered
from playground.engine.play.run import Run, Step
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.story import Move, RawLine, Recorder

Picker = Callable[[Run, Decision], int | str | None]  # A chooser that may pause, with None.


@dataclass(frozen=True, repr=False, eq=False)
class TurnLog:
    """The setup, or one turn, as far as it has been played. Matches share their earlier ones.

    In an imagined match the first has more steps than moves: those that lead to its start.
    """

    start: Snapshot
    previous: TurnLog | None = None
    first: int = 0  # The number of moves before it.
    steps: tuple[Step, ...] = ()
    moves: tuple[Move, ...] = ()
    lines: tuple[RawLine, ...] = ()

    @property
    def last(self) -> int:
        return self.first + len(self.moves)

    def back(self) -> Iterator[TurnLog]:
        """Yield this turn and those before it, latest first."""
        log: TurnLog | None = self
        while log:
            yield log
            log = log.previous

    def cut(self, moves: int) -> TurnLog:
        """Return this turn as it stood when the match had so many moves."""
        answers = [n for n, step in enumerate(self.steps) if isinstance(step, Answer)]
        return replace(
            self,
            steps=self.steps[: answers[moves - self.last]] if moves < self.last else self.steps,
            moves=self.moves[: moves - self.first],
            lines=tuple(line for line in self.lines if line.move <= moves),
        )


@dataclass(frozen=True, repr=False, eq=False)
class Position:
    """A copy of a run where it paused or ended."""

    snapshot: Snapshot
    decision: Decision | None
    chosen: list[tuple[int, Any]]
    ending: str | None
    winners: tuple[int, ...]

    @classmethod
    def of(cls, run: Run, decision: Decision | None) -> Position:
        """Copy a run. At a pause this comes before unwinding, which runs `finally` clauses."""
        copy = Copier()
        snapshot = run.snapshot(copy)
        if decision:
            options, about = numbered(tuple(map(copy, decision.options))), copy(decision.about)
            decision = decision._replace(options=options, about=about, task=copy(decision.task))
        return cls(snapshot, decision, copy(run.chosen), run.ending, run.winners)

    @cached_property
    def fingerprint(self) -> Any:
        return _fingerprint(self.snapshot.state, self.decision)


def _fingerprint(state: Any, decision: Decision | None) -> Any:
    return digest(state), decision and (decision.player, len(decision.options))


class Writer(Observer):
    """Replays a turn in silence up to a `known` position, then writes on while `picker` answers."""

    def __init__(
        self,
        log: TurnLog,
        seed: int,
        recorder: type[Recorder],
        picker: Picker,
        known: Position | None = None,
    ) -> None:
        self.log, self.picker, self.known = log, picker, known
        self.position: Position | None = None
        self.recorder = recorder(log.moves, log.lines, listening=known is None)
        observers = self, self.recorder, SealCheck()
        self.run = Run(log.start, seed, self._choose, log.steps, observers, log.last, marks=True)
        self.steps = self.run.steps

    def write(self) -> tuple[TurnLog, Position]:
        self.run.play()
        if self.known:
            raise drift()
        return self.written(), self.position or Position.of(self.run, None)

    def written(self) -> TurnLog:
        moves, lines = tuple(self.recorder.moves), tuple(self.recorder.lines)
        return replace(self.log, steps=tuple(self.steps), moves=moves, lines=lines)

    def turn_begins(self, run: Run) -> None:
        if run.start is self.log.start:
            return
        if self.known:
            raise drift()
        done = self.written()
        self.log, self.steps = TurnLog(run.start, done, done.last), run.steps
        self.recorder.moves, self.recorder.lines = [], []

    def _choose(self, run: Run, decision: Decision) -> int | str:
        if self.known:
            if _fingerprint(run.state, decision) != self.known.fingerprint:
                raise drift()
            self.known, self.recorder.listening = None, True
        if (answer := self.picker(run, decision)) is None:
            self.position = Position.of(run, decision)
            run.stop()
        return answer


class _Halt(Observer):
    position: Position | None = None

    def __call__(self, run: Run, decision: Decision | None) -> NoReturn:
        self.position = Position.of(run, decision)
        run.stop()

    def turn_begins(self, run: Run) -> None:
        if not run.at_start:
            self(run, None)


def revisit(log: TurnLog, seed: int, observers: Sequence[Observer] = ()) -> Position:
    """Replay a turn to its pause, to the game's end, or to the start of the next turn."""
    halt = _Halt()
    run = Run(log.start, seed, halt, log.steps, [halt, *observers], log.last)
    run.play()
    return halt.position or Position.of(run, None)


def verify(log: TurnLog, seed: int, after: Snapshot, observers: Sequence[Observer] = ()) -> None:
    """Make sure that a turn still leads to the state that it led to when it was played."""
    if digest(revisit(log, seed, observers).snapshot.state) != digest(after.state):
        raise drift()
