"""Where a board's cells go in a picture, whether it has shapes, positions or neither."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

import networkx as nx
import shapely

from playground.boards.kinds import Cell, Graph
from playground.boards.routes import routes_of
from playground.drawing import Point


@dataclass(frozen=True)
class Plan:
    """A board fitted into a box: each cell's centre and outline, and a usual cell's radius."""

    board: Graph
    centres: dict[Cell, Point]
    outlines: dict[Cell, list[Point]]
    radius: float

    def border(self, a: Cell, b: Cell) -> tuple[Point, Point]:
        """Return the ends of the side that two cells share, or of a bar half-way between them."""
        shared = [p for p in self.outlines[a] if p in self.outlines[b]]
        if len(shared) > 1:
            return max(((p, q) for p in shared for q in shared), key=lambda pq: math.dist(*pq))
        (x0, y0), (x1, y1) = self.centres[a], self.centres[b]
        x, y, k = (
            (x0 + x1) / 2,
            (y0 + y1) / 2,
            self.radius / 2 / (math.hypot(x1 - x0, y1 - y0) or 1),
        )
        return (x - (y1 - y0) * k, y + (x1 - x0) * k), (x + (y1 - y0) * k, y - (x1 - x0) * k)

    def route(self, cells: Sequence[Cell]) -> list[Point]:
        """Return a line through some cells, which crosses each border in its middle."""
        points = [self.centres[cells[0]]]
        for a, b in pairwise(cells):
            (x0, y0), (x1, y1) = self.border(a, b)
            points += [((x0 + x1) / 2, (y0 + y1) / 2), self.centres[b]]
        return points

    def lanes(self, a: Cell, b: Cell, gap: float, straight: bool = False) -> list[list[Point]]:
        """Return a line for each route of a border, side by side."""
        line = [self.centres[a], self.centres[b]] if straight else self.route([a, b])
        return abreast(line, len(routes_of(self.board[a][b])), gap)

    @functools.cached_property
    def room(self) -> dict[Cell, float]:
        """The distance from each cell's centre to its nearest side."""
        return {
            cell: shapely.LinearRing(outline).distance(shapely.Point(self.centres[cell]))
            for cell, outline in self.outlines.items()
        }

    @functools.cached_property
    def blobs(self) -> dict[Cell, list[Point]]:
        """The outlines drawn in a little, which leaves gaps for the borders to bridge."""
        blobs = {}
        for cell, outline in self.outlines.items():
            inner = shapely.Polygon(outline).buffer(-self.radius / 11, join_style="mitre")
            ring = shapely.get_coordinates(inner.simplify(self.radius / 60))[:-1].tolist()
            whole = ring and inner.geom_type == "Polygon"
            blobs[cell] = [(x, y) for x, y in ring] if whole else outline
        return blobs


def abreast(line: Sequence[Point], count: int, gap: float) -> list[list[Point]]:
    (x0, y0), (x1, y1) = line[0], line[-1]
    unit = gap / (math.hypot(x1 - x0, y1 - y0) or 1)
    shifts = ((n - (count - 1) / 2) * unit for n in range(count))
    return [[(x - (y1 - y0) * k, y + (x1 - x0) * k) for x, y in line] for k in shifts]


@functools.lru_cache(maxsize=16)
def fit(board: Graph, x: float, y: float, width: float, height: float) -> Plan:
    """Fit a frozen board into a box."""
    shapes: dict[Cell, Any] = nx.get_node_attributes(board, "shape")
    centres: dict[Cell, Any] = nx.get_node_attributes(board, "pos")
    for cell in shapes.keys() - centres.keys():
        centres[cell] = shapely.Polygon(shapes[cell]).representative_point().coords[0]
    if len(centres) < len(board):
        shapes, centres = {}, _laid_out(board)
    if len(shapes) < len(board):
        r = _spacing(list(centres.values())) * 0.46
        ring = [(r * math.cos(k * math.pi / 6), r * math.sin(k * math.pi / 6)) for k in range(12)]
        shapes = {c: [(cx + dx, cy + dy) for dx, dy in ring] for c, (cx, cy) in centres.items()}
    xs, ys = zip(*(point for shape in shapes.values() for point in shape), strict=True)
    scale = min(width / (max(xs) - min(xs) or 1), height / (max(ys) - min(ys) or 1))
    left = x + (width - scale * (max(xs) + min(xs))) / 2
    top = y + (height - scale * (max(ys) + min(ys))) / 2
    return _placed(board, centres, shapes, scale, left, top)


def _placed(board: Graph, centres: Any, shapes: Any, scale: float, left: float, top: float) -> Plan:
    def place(point: Point) -> Point:
        return round(left + scale * point[0], 1), round(top + scale * point[1], 1)

    outlines = {cell: [*map(place, shapes[cell])] for cell in board}
    area = median(shapely.Polygon(outline).area for outline in outlines.values())
    return Plan(board, {c: place(centres[c]) for c in board}, outlines, math.sqrt(area / math.pi))


def _laid_out(board: Graph) -> dict[Cell, Point]:
    if all(isinstance(c, tuple) and [*map(type, c)] == [int, int] for c in board):
        return {cell: cell for cell in board}  # As networkx names the nodes of its grids.
    small = len(board) <= 200 and nx.is_connected(board)
    layout: Any = nx.kamada_kawai_layout(board) if small else nx.spring_layout(board, seed=0)
    return {cell: (float(x), float(y)) for cell, (x, y) in layout.items()}


def _spacing(points: list[Point]) -> float:
    """Return the distance to the nearest neighbour that all but the most crowded points have."""
    places = shapely.points(points)
    _, gaps = shapely.STRtree(places).query_nearest(places, return_distance=True, exclusive=True)
    return float(sorted(gaps)[len(gaps) // 10]) if len(gaps) else 1.0
