"""A board being drawn, with undo. Borders are proposed from the shapes. No widgets."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from statistics import median
from typing import Any

import networkx as nx
import shapely
from shapely.affinity import translate

from playground.boards.board import MAX_CELLS, Board
from playground.boards.files import as_board
from playground.boards.kinds import BoardSource, Graph
from playground.boards.pictures import plan
from playground.drawing import Point
from playground.engine.errors import BoardError

WIDTH, HEIGHT, RADIUS = 720, 520, 42  # Of a new page, and of a cell made by a click on it.
# In radii of the smaller cell: a gap that still touches, one that nearly does, and a real side.
TOUCHING, NEARLY, SIDE = 0.16, 0.45, 0.75


class Draft:
    """`graph` is the work so far. A change that fails leaves it as it was."""

    def __init__(self, board: BoardSource | None = None) -> None:
        self.graph: Graph = nx.Graph()
        self._past: list[Graph] = []
        self._future: list[Graph] = []
        if board is not None:
            self.open(board)
            self._past.clear()

    @property
    def board(self) -> Board:
        return as_board(self.graph)

    @property
    def doubts(self) -> list[tuple[str, str, str]]:
        """The contacts that the designer must settle: two cells, and what kind of contact it is."""
        return [tuple(doubt) for doubt in self.graph.graph.get("doubts", ())]

    @contextmanager
    def _change(self) -> Iterator[Graph]:
        before, self.graph = self.graph, self.graph.copy()
        try:
            yield self.graph
        except BaseException:
            self.graph = before
            raise
        self._past.append(before)
        self._future.clear()

    def undo(self) -> None:
        if self._past:
            self._future.append(self.graph)
            self.graph = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.graph)
            self.graph = self._future.pop()

    def open(self, source: BoardSource) -> None:
        """Take up another board, in place of this one. Cells with no shape are given one."""
        board = as_board(source)
        with self._change():
            self.graph = nx.relabel_nodes(board.copy(), str)
            if board and len(nx.get_node_attributes(board, "shape")) < len(board):
                places = plan(board, 40, 40, WIDTH - 80, HEIGHT - 80)
                for cell in board:
                    self.graph.nodes[str(cell)].update(
                        pos=places.centres[cell], shape=places.outlines[cell]
                    )
            for cell, fields in self.graph.nodes(data=True):
                fields.setdefault("pos", self._shape(cell).representative_point().coords[0])

    def cell_at(self, point: Point) -> str | None:
        spot = shapely.Point(point)
        return next((c for c in reversed(list(self.graph)) if self._shape(c).covers(spot)), None)

    def add(self, points: Sequence[Point]) -> str:
        """Add a cell, from a sketched outline or round one point. It yields to those in its way."""
        if len(self.graph) >= MAX_CELLS:
            raise BoardError(f"The limit is {MAX_CELLS:,} cells.")
        usual = median([_radius(self._shape(cell)) for cell in self.graph] or [RADIUS])
        blob: Any = (
            shapely.make_valid(shapely.Polygon(points)).buffer(0) if len(points) > 3 else None
        )
        if blob is None or _radius(blob) < usual / 5:
            if self.cell_at(points[0]):
                raise BoardError("There is a cell there already. Sketch or click beside it.")
            blob = shapely.Point(points[0]).buffer(usual, quad_segs=4)
        free = blob.difference(shapely.union_all([self._shape(cell) for cell in self.graph]))
        piece: Any = max(shapely.get_parts(free), key=lambda part: part.area, default=free)
        if _radius(piece) < usual / 5:
            raise BoardError("Other cells cover that already. Sketch beside them.")
        name = next(str(n) for n in count(1) if str(n) not in self.graph)
        with self._change() as graph:
            graph.add_node(name)
            self._place(name, shapely.Polygon(piece.simplify(usual / 50).exterior))
        return name

    def move(self, cell: str, dx: float, dy: float) -> None:
        with self._change():
            self._place(cell, translate(self._shape(cell), dx, dy))

    def delete(self, cell: str) -> None:
        with self._change() as graph:
            graph.remove_node(cell)
            self._keep_doubts([doubt for doubt in self.doubts if cell not in doubt[:2]])

    def rename(self, cell: str, name: str) -> None:
        if not (name := name.strip()) or (name != cell and name in self.graph):
            raise BoardError(
                f"Another cell is named {name!r}." if name else "Type the new name first."
            )

        def renamed(value: Any) -> Any:
            """Follow the name into borders that list places, such as "STP/NC"."""
            if isinstance(value, list | tuple):
                return tuple(map(renamed, value))
            named = isinstance(value, str) and value.partition("/")[0] == cell
            return name + value[len(cell) :] if named else value

        with self._change():
            self.graph = nx.relabel_nodes(self.graph, {cell: name})
            self._keep_doubts([(*renamed(doubt[:2]), doubt[2]) for doubt in self.doubts])
            for fields in self.graph[name].values():
                fields.update({k: renamed(v) for k, v in fields.items() if isinstance(v, tuple)})

    def set_border(self, a: str, b: str, touching: bool | None = None) -> None:
        """Say whether two cells touch, which settles any doubt. By default, toggle."""
        if a == b:
            raise BoardError("A border needs two cells.")
        with self._change() as graph:
            if not graph.has_edge(a, b) if touching is None else touching:
                graph.add_edge(a, b)
            else:
                graph.remove_edges_from([(a, b)])
            self._keep_doubts([doubt for doubt in self.doubts if {a, b} != set(doubt[:2])])

    def mark(self, cell: str, key: str, value: Any = True) -> None:
        """Give a cell an attribute, or take it away if it has that value already."""
        if key == "centre" and nx.get_node_attributes(self.graph, "arsenal"):
            key = "arsenal"  # Keep to the word that the board uses.
        with self._change() as graph:
            if graph.nodes[cell].get(key) == value:
                del graph.nodes[cell][key]
            else:
                graph.nodes[cell][key] = value

    def mark_rim(self) -> None:
        """Put on the rim just the cells that face the outside."""
        shapes = {cell: self._shape(cell) for cell in self.graph}
        with self._change() as graph:
            gap = NEARLY * median([_radius(shape) for shape in shapes.values()] or [0])
            land = shapely.union_all([shape.buffer(gap) for shape in shapes.values()])
            shore = shapely.union_all(
                [part.exterior for part in shapely.get_parts(land) if part.area]
            )
            for cell, shape in shapes.items():
                graph.nodes[cell]["rim"] = bool(shape.distance(shore) < 1.1 * gap)

    def _shape(self, cell: str) -> Any:
        return shapely.make_valid(shapely.Polygon(self.graph.nodes[cell]["shape"]))

    def _place(self, cell: str, shape: Any) -> None:
        """Put a cell somewhere, and propose its borders afresh. Old ones keep their types."""
        outline = shape.convex_hull if shape.geom_type != "Polygon" else shape
        centre = (
            outline.centroid if outline.covers(outline.centroid) else outline.representative_point()
        )
        points = shapely.get_coordinates([outline.exterior, centre]).round(2).tolist()
        self.graph.nodes[cell].update(shape=[*map(tuple, points[:-2])], pos=tuple(points[-1]))
        doubts = [doubt for doubt in self.doubts if cell not in doubt[:2]]
        for other in [other for other in self.graph if other != cell]:
            if (kind := contact(shape, self._shape(other))) == "side":
                self.graph.add_edge(other, cell)
            else:
                self.graph.remove_edges_from([(other, cell)])
                doubts += [(other, cell, kind)] if kind else []
        self._keep_doubts(doubts)

    def _keep_doubts(self, doubts: list[Any]) -> None:
        self.graph.graph.pop("doubts", None)
        self.graph.graph.update({"doubts": doubts} if doubts else {})


def contact(a: Any, b: Any) -> str | None:
    """Tell whether two shapes share a "side", meet at a "corner", or have a "near miss"."""
    unit, gap = min(_radius(a), _radius(b)), a.distance(b)
    if gap > TOUCHING * unit:
        return "near miss" if gap <= NEARLY * unit else None
    shared = min(
        x.boundary.intersection(y.buffer(TOUCHING * unit)).length for x, y in ((a, b), (b, a))
    )
    return "side" if shared >= SIDE * unit else "corner"


def _radius(shape: Any) -> float:
    return math.sqrt(shape.area / math.pi)
