"""A board being drawn, with undo: its cells' names and attributes, and its borders."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from playground.boards.board import Board
from playground.boards.editing.backdrop import Backdrop
from playground.boards.editing.outlines import Outline, outline_of
from playground.boards.files import as_board
from playground.boards.kinds import BoardSource, Graph
from playground.boards.pictures import plan
from playground.boards.renaming import rename_cells
from playground.engine.errors import BoardError

WIDTH, HEIGHT = 720, 520  # Of a new page.
MOST_UNDONE = 200
Target = tuple[str, ...]  # A cell, or the two ends of a border.
Doubt = tuple[str, str, str]  # Two cells, and what kind of contact they have.


@dataclass(eq=False)
class Sheet:
    """One drawing, through all its edits. Only its own `file` is replaced without asking."""

    file: Path | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(8))


class Step(NamedTuple):
    graph: Graph
    sheet: Sheet
    backdrop: Backdrop | None = None


class Draft:
    """`graph` is the work so far. A change that fails leaves it as it was.

    After each change, `mend` is given the graph and the one before, to let a game's rules follow.
    """

    def __init__(self, board: BoardSource | None = None, file: Path | None = None) -> None:
        self.now = Step(_shaped(board), Sheet(file))
        self.mend: Callable[[Graph, Graph], object] | None = None
        self.past: deque[Step] = deque(maxlen=MOST_UNDONE)
        self.future: list[Step] = []

    @property
    def graph(self) -> Graph:
        return self.now.graph

    @property
    def board(self) -> Board:
        return as_board(self.graph)

    @property
    def doubts(self) -> list[Doubt]:
        """The contacts that the designer must settle."""
        return doubts_of(self.graph)

    def outline(self, cell: str) -> Outline:
        return outline_of(self.graph.nodes[cell]["shape"])

    def fields(self, target: Target) -> dict[str, Any] | None:
        graph = self.graph
        return graph.get_edge_data(*target) if target[1:] else graph.nodes.get(target[0])

    @contextmanager
    def change(self, before: Graph | None = None) -> Iterator[Graph]:
        """Give a copy of the graph to edit, which takes its place if all goes well."""
        before = self.graph if before is None else before
        yield (graph := before.copy())
        if self.mend:
            self.mend(graph, before)
        self._go_to(self.now._replace(graph=graph))

    def _go_to(self, step: Step) -> None:
        self.past.append(self.now)
        self.future.clear()
        self.now = step

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def open(
        self, board: BoardSource | None, sheet: Sheet, backdrop: Backdrop | None = None
    ) -> None:
        """Take up another board, or a blank page, in place of this one."""
        self._go_to(Step(_shaped(board), sheet, backdrop))

    def trace(self, backdrop: Backdrop | None) -> None:
        self._go_to(self.now._replace(backdrop=backdrop))

    def delete(self, cell: str) -> None:
        with self.change() as graph:
            graph.remove_node(cell)
            keep_doubts(graph, (doubt for doubt in self.doubts if cell not in doubt[:2]))

    def rename(self, cell: str, name: str) -> None:
        if not name.strip():
            raise BoardError("A cell needs a name.")
        if (name := name.strip()) != cell and name in self.graph:
            raise BoardError(f"Another cell is named {name!r}.")
        with self.change(rename_cells(self.graph, {cell: name})):
            pass

    def set_border(self, a: str, b: str, touching: bool | None = None) -> None:
        """Say whether two cells touch, which settles any doubt. By default, toggle."""
        if a == b:
            raise BoardError("A border needs two cells.")
        with self.change() as graph:
            if not graph.has_edge(a, b) if touching is None else touching:
                graph.add_edge(a, b)
            else:
                graph.remove_edges_from([(a, b)])
            keep_doubts(graph, (doubt for doubt in self.doubts if {a, b} != set(doubt[:2])))

    def set(self, targets: Iterable[Target], key: str, value: Any) -> None:
        """Give some cells or borders an attribute; or, with None, take it away."""
        if not key or key in ("cell", "between", "shape", "pos"):
            raise BoardError(f"An attribute cannot be called {key!r}.")
        with self.change() as graph:
            for target in targets:
                fields = graph.edges[target] if target[1:] else graph.nodes[target[0]]  # type: ignore[index]
                fields[key] = value
                if value is None:
                    del fields[key]

    def replace_value(self, old: str, new: str) -> None:
        """Change a word, such as a side's name, wherever it is a value. With "", take it out."""

        def replaced(fields: dict[str, Any]) -> None:
            for key, value in list(fields.items()):
                if type(value) is tuple and old in value:
                    fields[key] = tuple(x for x in (new if x == old else x for x in value) if x)
                elif value == old and key != "name":
                    fields[key] = new
                    if not new:
                        del fields[key]

        with self.change() as graph:
            for fields in (graph.graph, *graph.nodes.values(), *graph.edges.values()):
                replaced(fields)


def doubts_of(graph: Graph) -> list[Doubt]:
    return [(a, b, kind) for a, b, kind in graph.graph.get("doubts", ())]


def keep_doubts(graph: Graph, doubts: Iterable[Doubt]) -> None:
    graph.graph["doubts"] = tuple(doubts)
    if not graph.graph["doubts"]:
        del graph.graph["doubts"]


def _shaped(source: BoardSource | None) -> Graph:
    """Copy a board, with text for names. If some cells have no shape, all are given one."""
    board = as_board(nx.Graph() if source is None else source)
    graph: Graph = nx.relabel_nodes(nx.Graph(board), str)
    if len(graph) < len(board):
        raise BoardError("Two cells have names that read the same. Rename one.")
    if len(nx.get_node_attributes(board, "shape")) < len(board):
        places = plan(board, 40, 40, WIDTH - 80, HEIGHT - 80)
        for cell in board:
            fields = {"pos": places.centres[cell], "shape": tuple(places.outlines[cell])}
            graph.nodes[str(cell)].update(fields)
    for fields in graph.nodes.values():
        if "pos" not in fields:
            fields["pos"] = outline_of(fields["shape"]).heart[0]
    return graph
