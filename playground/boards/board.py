"""A board: a frozen networkx graph whose nodes are cells and whose edges are borders."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import networkx as nx

from playground.boards.kinds import Cell, Graph
from playground.boards.routes import simple
from playground.engine.errors import BoardError
from playground.engine.params import freeze
from playground.engine.values import FrozenDict

MAX_CELLS = 10_000
_Graph = nx.Graph[Any] if TYPE_CHECKING else nx.Graph


class Board(_Graph):  # type: ignore[valid-type, misc]
    """A graph that draws itself. A cell may have a `pos`, a `shape`, and any other attributes.

    The boards that playground hands out are frozen; `board.copy()` is free to edit.
    """

    _told: tuple[Sequence[str], Sequence[str]] = (), ()  # The doubts and notes of its reading.

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Board)
            and list(self.nodes(data=True)) == list(other.nodes(data=True))
            and nx.utils.graphs_equal(self, other)
        )

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        name = f"{self.name}: " if self.name else ""
        return f"<Board {name}{len(self)} cells, {self.number_of_edges()} borders>"

    def _repr_html_(self) -> str:
        summary = import_module("playground.boards.summary").summary  # It is built on boards.

        return str(summary(board_of(self), repr(self), *self._told))


def board_of(graph: Graph) -> Board:
    """Give any graph as a frozen board, whose borders go both ways, and may list several routes."""
    board: Board = frozen(simple(graph) if _is_special(graph) else graph)
    return board


def frozen(graph: Graph) -> Any:
    """Return a copy that cannot change, attributes included. Neighbours keep their order."""
    if isinstance(graph.graph, FrozenDict) and not hasattr(graph, "_graph"):
        return graph
    if len(graph) > MAX_CELLS:
        raise BoardError(f"The board has {len(graph):,} cells; the limit is {MAX_CELLS:,}.")
    if _is_special(graph):
        copy: Any = graph.copy()
        order_neighbours(copy._adj, [graph.adj[cell] for cell in graph])
        copy.graph = freeze(copy.graph)
        return nx.freeze(copy)
    board = make_board(
        {cell: freeze(fields) for cell, fields in graph.nodes(data=True)},
        [(a, b, freeze(fields)) for a, b, fields in graph.edges(data=True)],
        freeze(graph.graph),
    )
    order_neighbours(board._adj, [graph.adj[cell] for cell in graph])
    return board


def make_board(
    cells: dict[Cell, FrozenDict],
    borders: Iterable[tuple[Cell, Cell, FrozenDict]],
    about: FrozenDict,
) -> Board:
    """Assemble a frozen board. networkx's own methods would copy the attributes, and thaw them."""
    board = Board()
    board.graph = about
    board._node.update(cells)
    board._adj.update({cell: {} for cell in cells})
    for a, b, fields in borders:
        board._adj[a][b] = board._adj[b][a] = fields
    nx.freeze(board)
    return board


def order_neighbours(
    adjacency: dict[Cell, dict[Cell, Any]], orders: Iterable[Iterable[Any]]
) -> None:
    """List each cell's neighbours in a given order, since options and chance may follow it."""
    for near, order in zip(adjacency.values(), orders, strict=True):
        near.update({other: near.pop(other) for other in list(order)})


def _is_special(graph: Graph) -> bool:
    return bool(graph.is_directed() or graph.is_multigraph())
