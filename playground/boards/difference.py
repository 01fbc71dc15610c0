"""Two boards compared, with the edits marked."""

from typing import Any

import networkx as nx

from playground.boards.board import Board
from playground.boards.editing.outlines import anchors
from playground.boards.files import as_board
from playground.boards.kinds import BoardSource, Cell
from playground.boards.overlay import ALARM, Overlay
from playground.engine.errors import listing

ADDED, CHANGED = "#0072b2", "#f0e442"


class Difference:
    """Lists of `added_cells`, `removed_cells` and `changed_cells`, and the same for borders."""

    def __init__(self, a: Board, b: Board) -> None:
        self.a, self.b = a, b
        self.added_cells = [cell for cell in b if cell not in a]
        self.removed_cells = [cell for cell in a if cell not in b]
        self.changed_cells = [c for c in a if c in b and _facts(a.nodes[c]) != _facts(b.nodes[c])]
        self.added_borders = [edge for edge in b.edges if not a.has_edge(*edge)]
        self.removed_borders = [edge for edge in a.edges if not b.has_edge(*edge)]
        shared = (edge for edge in a.edges if b.has_edge(*edge))
        self.changed_borders = [e for e in shared if _facts(a.edges[e]) != _facts(b.edges[e])]

    @property
    def overlay(self) -> Overlay:
        fills: dict[Cell, str] = {}
        texts: dict[Cell, str] = {}
        borders: dict[Cell, str] = {}
        parts = []
        for verb, colour, name in (
            ("added", ADDED, "blue"),
            ("removed", ALARM, "orange"),
            ("changed", CHANGED, "yellow"),
        ):
            cells, edges = getattr(self, f"{verb}_cells"), getattr(self, f"{verb}_borders")
            fills |= dict.fromkeys(cells, colour)
            texts |= dict.fromkeys(cells, verb)
            borders |= dict.fromkeys(edges, colour)
            if cells or edges:
                named = [*cells, *(f"{a}|{b}" for a, b in edges)]
                parts.append(f"{verb.capitalize()} ({name}): {listing(named, 10)}.")
        both = as_board(nx.compose(self.a.copy(), self.b.copy()))
        sentence = " ".join(parts) or "The two play the same."
        return Overlay(both, "Edits", sentence, fills, texts, borders)

    def __repr__(self) -> str:
        return repr(self.overlay)

    def _repr_html_(self) -> str:
        return self.overlay._repr_html_()


def compare_boards(a: BoardSource, b: BoardSource) -> Difference:
    """Find the edits that turn one board into another. Cells are matched by name."""
    return Difference(as_board(a), as_board(b))


def _facts(fields: Any) -> dict[str, Any]:
    """Leave out the geometry, which changes nothing in play."""
    looks = {"shape", *anchors(fields)}
    return {k: v for k, v in fields.items() if k not in looks and v not in (None, False)}
