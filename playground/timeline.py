"""The moves that a viewer may stop at, and the lines and views that belong to each.

None of it may tell a seat whether a rival was asked in secret.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playground.engine.cards import OUTSIDE, dealing
from playground.engine.play.decisions import Decision
from playground.engine.play.history import History
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.engine.play.story import Line
from playground.engine.play.view import View, whole_view
from playground.engine.play.worlds import Resume, Situation


def turn_starts(history: History, viewer: int | None) -> list[int]:
    """List the moves at which turns begin, and the last, past any that a viewer must not notice."""
    known = history.known_moves(viewer)
    starts = {log.first for log in history.logs} | {len(known) - 1}
    return sorted({bisect_right(known, known[move]) - 1 for move in starts})


def stops(history: History, viewer: int | None) -> list[int]:
    """List the moves that a viewer may stop at.

    A seat stops only between turns and at its own decisions: the number of moves in between would
    tell it who had a choice.
    """
    own = {n for n, move in enumerate(history.moves) if viewer in (None, move.player)}
    return sorted(own.union(turn_starts(history, viewer)))


def place(turn: int, move: int, moves: int, viewer: int | None) -> str:
    """Say where a game stands. A seat gets no count of moves, which would include secret ones."""
    name = f"Turn {turn}" if turn else "Setup"
    return f"{name} · move {move} of {moves}" if viewer is None else name


class Told(NamedTuple):
    """A line of the story or a note, and the index of the first stop that follows it."""

    stop: int
    line: Line
    is_note: bool = False


def told(history: History, viewer: int | None, moves: Sequence[int]) -> list[Told]:
    """Tell a viewer's story. Notes are the designer's alone, since they may tell secrets."""
    known = history.known_moves(viewer)
    counts = [known[move] for move in moves]
    lines = [Told(bisect_left(counts, line.move), line) for line in history.lines(viewer)]
    for move, note in history.notes.items() if viewer is None else ():
        lines.append(Told(bisect_left(moves, move), Line(note, move, 0, None), is_note=True))
    return sorted(lines, key=lambda told: told.stop)


def visit(
    history: History, viewer: int | None, resume: Resume, look: Callable[[View], object]
) -> None:
    """Show a function the viewer's view at each of their stops, replaying each turn only once."""
    *earlier, _ = stops(history, viewer)
    history.watch(_Visitor(set(earlier), viewer, look, resume))
    look(whole_view(history.situation(resume), viewer))


@dataclass
class _Visitor(Observer):
    moves: set[int]
    viewer: int | None
    look: Callable[[View], object]
    resume: Resume

    def asked(self, run: Run, decision: Decision) -> None:
        if not decision.forced and run.moves in self.moves:
            truth = Situation(run.state, decision, run.chosen, run.route, self.resume)
            with dealing(OUTSIDE):
                self.look(whole_view(truth, self.viewer))
