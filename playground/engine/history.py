"""What a match is made of: a chain of turns, and the position that the last one has reached."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from playground.engine.copying import Copier, digest
from playground.engine.decisions import Decision, Step
from playground.engine.run import Run, Snapshot, drift
from playground.engine.story import Move, Said, Scribe
from playground.engine.view import numbered

Picker = Callable[[Run, Decision], int | str | None]  # A chooser that may pause, with None.


@dataclass(frozen=True, repr=False, eq=False)
class Chapter:
    """The setup, or one turn, as far as it has been played. Matches share their earlier ones.

    In an imagined match the first chapter has more steps than moves: those that lead to its start.
    """

    start: Snapshot
    previous: Chapter | None = None
    first: int = 0  # The number of moves before it.
    steps: tuple[Step, ...] = ()
    moves: tuple[Move, ...] = ()
    lines: tuple[Said, ...] = ()

    @property
    def last(self) -> int:
        return self.first + len(self.moves)

    def back(self) -> Iterator[Chapter]:
        """Yield this chapter and those before it, latest first."""
        chapter: Chapter | None = self
        while chapter:
            yield chapter
            chapter = chapter.previous

    def cut(self, moves: int) -> Chapter:
        """Return this chapter as it stood when the match had so many moves."""
        return replace(
            self,
            steps=self.steps[: len(self.steps) - (self.last - moves)],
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


class Writer:
    """Replays a chapter in silence, then writes on for as long as `picker` answers."""

    def __init__(self, chapter: Chapter, seed: int, picker: Picker, known: Position | None) -> None:
        self.chapter, self.picker, self.known = chapter, picker, known
        self.position: Position | None = None
        self.run = run = Run(chapter.start, seed, chapter.steps)
        self.scribe = Scribe(run.state, chapter.moves, chapter.lines)
        run.chooser, run.on_turn, run.moves = self._choose, self._turn, chapter.last
        run.audits = 2**62
        run.scribe = None if known else self.scribe
        self._opening = chapter.start.ready  # The first turn to begin is the chapter's own.

    def write(self) -> tuple[Chapter, Position]:
        self.run.play()
        if self.known:
            raise drift()
        return self.written(), self.position or Position.of(self.run, None)

    def written(self) -> Chapter:
        moves, lines = tuple(self.scribe.moves), tuple(self.scribe.lines)
        return replace(self.chapter, steps=tuple(self.run.steps), moves=moves, lines=lines)

    def _turn(self, run: Run) -> None:
        if self._opening:
            self._opening = False
            return
        if self.known:
            raise drift()
        done = self.written()
        run.mark()
        self.chapter = Chapter(run.start, done, done.last)
        self.scribe.moves, self.scribe.lines = [], []

    def _choose(self, run: Run, decision: Decision) -> int | str:
        if self.known:
            if _fingerprint(run.state, decision) != self.known.fingerprint:
                raise drift()
            self.known, run.scribe = None, self.scribe
        if (value := self.picker(run, decision)) is None:
            self.position = Position.of(run, decision)
            run.stop()
        return value


def revisit(chapter: Chapter, seed: int) -> Position:
    """Replay a chapter to its pause, to the game's end, or to the start of the next turn."""
    run = Run(chapter.start, seed, chapter.steps)
    reached, opening = [], [chapter.start.ready]

    def halt(run: Run, decision: Decision | None = None) -> Any:
        if decision is None and opening and opening.pop():
            return None
        reached.append(Position.of(run, decision))
        run.stop()

    run.chooser, run.on_turn, run.moves = halt, halt, chapter.last
    run.play()
    return reached[0] if reached else Position.of(run, None)


def verify(chapter: Chapter, seed: int, outcome: Snapshot) -> None:
    """Make sure that a chapter still leads to the state that it led to when it was played."""
    if digest(revisit(chapter, seed).snapshot.state) != digest(outcome.state):
        raise drift()
