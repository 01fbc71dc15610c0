"""A map's geometry, worked out once: its shapes and lines, and where things stand on it."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely

import playground as pg
from playground import boards
from playground.drawing import Point
from playground.games.diplomacy.maps import Map
from playground.games.diplomacy.orders import region_of

WIDTH, HEIGHT = 750, 700  # The most room that a map gets.
DISC = 42  # The greatest radius of a region that has no shape.


class Chart:
    """A map fitted to the picture. Regions are discs, joined by lines, unless all have a shape."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.height: float = HEIGHT
        self.shapes: dict[str, Any] = {}
        self.spots: dict[str, Point] = {}  # Where units stand, for each region and each coast.
        self.labels: dict[str, Point] = {}
        self.marks: dict[str, Point] = {}  # Where the arsenals are.
        self.features: dict[str, list[Any]] = {"scenery": [], "lakes": [], "canals": []}
        self.shaped = all(shape for _, shape in map.board.nodes(data="shape"))
        try:
            self._fit_shapes() if self.shaped else self._fit_discs()
        except (TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
            raise pg.BoardError(
                "The map cannot be drawn: its pos, label, mark and coast_pos must hold [x, y] "
                f"points, and its shapes, scenery, lakes and canals lists of them ({error})."
            ) from None
        self._fill_in()
        self._leave_out()
        self.outlines = {code: path(shape) for code, shape in self.shapes.items()}
        self.rough = {code: shape.simplify(2) for code, shape in self.shapes.items()}
        self.rough_outlines = {code: path(shape) for code, shape in self.rough.items()}
        self._gates: dict[tuple[str, str], list[Point]] = {}

    def _fit_shapes(self) -> None:
        board = self.map.board
        corners = np.vstack([shape for _, shape in board.nodes(data="shape")])
        low, (width, height) = corners.min(0), np.ptp(corners, axis=0).tolist()
        scale = min(WIDTH / width, HEIGHT / height)
        self.height = round(height * scale)

        def fit(points: Any) -> list[Point]:
            placed = (np.array(points, float) - low) * scale + ((WIDTH - width * scale) / 2, 0)
            return [(x, y) for x, y in placed.tolist()]

        for code, cell in board.nodes(data=True):
            self.shapes[code] = _area(fit(cell["shape"]))
            for key, points in ("pos", self.spots), ("label", self.labels), ("mark", self.marks):
                if key in cell:
                    [points[code]] = fit([cell[key]])
            for coast, point in cell.get("coast_pos", {}).items():
                [self.spots[f"{code}/{coast}"]] = fit([point])
        for key, found in self.features.items():
            make = shapely.LineString if key == "canals" else _area
            found += [make(fit(points)) for points in board.graph.get(key, ())]

    def _fit_discs(self) -> None:
        plan = boards.plan(self.map.board, 30, 30, WIDTH - 60, HEIGHT - 60)
        radius = min(max(plan.radius, 22), DISC)
        heights = [y for _, y in plan.centres.values()]
        top = min(heights) - radius - 16
        self.height = round(max(heights) + radius + 16 - top)
        for code, (x, y) in plan.centres.items():
            self.shapes[code] = shapely.Point(x, y - top).buffer(radius)
            self.spots[code] = x, y - top + 7

    def _fill_in(self) -> None:
        """Choose the points that the board does not give."""
        for code, shape in self.shapes.items():
            if shape.is_empty:
                raise pg.BoardError(f"The map cannot be drawn: the shape of {code} has no area.")
            if code not in self.spots:
                self.spots[code] = shapely.maximum_inscribed_circle(shape).coords[0][:2]
            x, y = self.spots[code]
            self.labels.setdefault(code, (x, y - 19))
            self.marks.setdefault(code, (x - 23, y - 3))
        for code, places in self.map.places.items():
            for place in places:
                if place not in self.spots:
                    shores = [region_of(other) for other in self.map.moves["F"][place]] or [code]
                    seaward = np.mean([self.spots[shore] for shore in shores], axis=0)
                    self.spots[place] = towards(self.spots[code], tuple(seaward), 22)

    def _leave_out(self) -> None:
        for code, name in self.map.absent.items():
            shape = self.shapes.pop(code)
            whole = self.map.board.graph["optional"][name].get("part_of")
            if self.shaped and whole in self.shapes:
                self.shapes[whole] |= shape
            elif self.shaped:
                self.features["scenery"].append(shape)

    def route(self, start: str, end: str) -> list[Point]:
        """Lead from a place to another: by their border, if a straight line would stray."""
        if (start, end) not in self._gates:
            self._gates[start, end] = self._gate(start, end)
        return [self.spots[start], *self._gates[start, end], self.spots[end]]

    def _gate(self, start: str, end: str) -> list[Point]:
        a, b = self.spots[start], self.spots[end]
        here, there = self.rough[region_of(start)], self.rough[region_of(end)]
        if not self.shaped or (shapely.LineString([a, b]) - here - there).length < 36:
            return []
        edge = shapely.get_coordinates(here.boundary.segmentize(6))
        border = edge[shapely.dwithin(there, shapely.points(edge), 3)]
        inner = border.tolist()
        return [min(inner, key=lambda p: math.dist(a, p) + math.dist(p, b))] if inner else []


@functools.lru_cache(maxsize=16)
def chart_of(map: Map) -> Chart:
    return Chart(map)


def _area(points: list[Point]) -> Any:
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)


def towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def path(shape: Any) -> str:
    """Write a shape, or a list of them, as a short SVG path.

    >>> path(shapely.LineString([(1, 1), (1.5, 1), (1.5, 0)]))
    'M1 1l.5 0 0-1'
    """
    data = []
    for line in _lines(shape):
        tenths = np.round(shapely.get_coordinates(line) * 10).astype(int)
        x, y, *steps = (f"{n / 10:g}" for n in np.diff(tenths, axis=0, prepend=0).flat)
        data.append(f"M{x} {y}l {' '.join(steps)}" + "z" * line.is_closed)
    return (
        "".join(data)
        .replace(" 0.", " .")
        .replace("-0.", "-.")
        .replace(" -", "-")
        .replace("l ", "l")
    )


def _lines(shape: Any) -> Iterable[Any]:
    for part in shapely.get_parts(shapely.get_parts(shape)) if shape else ():
        if part.length:
            yield from shapely.get_rings(part) if part.area else [part]
