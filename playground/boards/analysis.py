"""What a board's graph says about play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from playground.boards.board import Board
from playground.boards.facts import GraphFacts
from playground.boards.files import as_board
from playground.boards.kinds import BoardSource, Cell
from playground.boards.overlay import ALARM, THIN, Overlay
from playground.boards.readings import READINGS
from playground.engine.errors import BoardError, unknown
from playground.markup import html, shown


def analyse(
    board: BoardSource,
    starts: Iterable[Cell] | Mapping[str, Iterable[Cell]] | None = None,
    by: str | None = None,
) -> Analysis:
    """Study a board. `by` keeps only the borders of one type, such as "army".

    `starts` lists cells, or gives each side its cells. By default the sides are the cells' `home`
    attributes, or else two cells that are far apart.

    >>> import networkx as nx
    >>> analyse(nx.path_graph("abcd")).cut_cells
    ['b', 'c']
    """
    return Analysis(as_board(board), starts, by)


class Analysis(GraphFacts):
    """Figures by cell, and for each kind an `overlay` with a sentence on what it means."""

    def overlay(self, name: str, side: str | None = None) -> Overlay:
        """Show neighbours, chokepoints, distance (from a side), territory, symmetry or regions."""
        if name not in READINGS:
            raise BoardError(unknown("overlay", name, READINGS))
        if side is not None and side not in self.starts:
            raise BoardError(unknown("side", side, self.starts))
        sentence, fills, texts = READINGS[name](self, side)
        if len(self.pieces) > 1:
            sentence = f"It is in {len(self.pieces)} pieces, with no way between. {sentence}"
        board = self.board if self.by is None else self._narrowed
        fills = dict.fromkeys(set(board) - set(self.graph), THIN) | fills
        borders = dict.fromkeys(self.bridges if name == "chokepoints" else (), ALARM)
        title = f"{name.capitalize()}, by {self.by}" if self.by else name.capitalize()
        return Overlay(
            board, title, sentence, fills, {c: str(t) for c, t in texts.items()}, borders
        )

    @cached_property
    def _narrowed(self) -> Board:
        board = self.board.copy()
        board.remove_edges_from([edge for edge in board.edges if not self.graph.has_edge(*edge)])
        return as_board(board)

    def __repr__(self) -> str:
        return "\n".join(repr(self.overlay(name)) for name in READINGS)

    def _repr_html_(self) -> str:
        return str(
            html("common.side_by_side", [shown(self.overlay(name)) for name in READINGS], 320)
        )
