"""The moves that a viewer may stop at, and the lines and views that belong to each.

None of it may tell a seat whether a rival was asked in secret.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from playground.engine.cards import OUTSIDE, dealing
from playground.engine.play.decisions import Decision
from playground.engine.play.match import BaseMatch, history, known_moves, turn_logs
from playground.engine.play.observers import Observer
from playground.engine.play.replay import watch
from playground.engine.play.run import Run
from playground.engine.play.story import Line
from playground.engine.play.view import whole_view
from playground.engine.play.worlds import Situation


def turn_starts(match: BaseMatch, viewer: int | None) -> list[int]:
    """List the moves at which turns begin, and the last, past any that a viewer must not notice."""
    known = known_moves(match, viewer)
    starts = {log.first for log in turn_logs(match)} | {len(known) - 1}
    return sorted({bisect_right(known, known[move]) - 1 for move in starts})


def stops(match: BaseMatch, viewer: int | None) -> list[int]:
    """List the moves that a viewer may stop at.

    A seat stops only between turns and at its own decisions: the number of moves in between would
    tell it who had a choice.
    """
    own = {n for n, move in enumerate(history(match)) if viewer in (None, move.player)}
    return sorted(own.union(turn_starts(match, viewer)))


def told(match: BaseMatch, viewer: int | None, moves: Sequence[int]) -> list[tuple[int, Line]]:
    """Give each line of a viewer's story the index of the first of some moves that follows it."""
    known = known_moves(match, viewer)
    counts = [known[move] for move in moves]
    return [(bisect_left(counts, line.move), line) for line in match.lines(viewer)]


def visit(match: BaseMatch, viewer: int | None, look: Callable[[Any], object]) -> None:
    """Show a function the viewer's view at each of their stops, replaying each turn only once."""
    *earlier, _ = stops(match, viewer)
    watch(match, _Visitor(set(earlier), viewer, look, type(match)))
    look(match.view(viewer))


@dataclass
class _Visitor(Observer):
    moves: set[int]
    viewer: int | None
    look: Callable[[Any], object]
    match_class: type

    def asked(self, run: Run, decision: Decision) -> None:
        if not decision.forced and run.moves in self.moves:
            truth = Situation(run.state, decision, run.chosen, run.route, self.match_class)
            with dealing(OUTSIDE):
                self.look(whole_view(truth, self.viewer))
