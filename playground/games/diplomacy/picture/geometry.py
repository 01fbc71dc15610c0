"""A map's geometry, worked out once: its shapes and lines, and where things stand on it."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

import playground as pg
from playground import boards
from playground.drawing import Point
from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import region_of

WIDTH, HEIGHT = 750, 700  # The most room that a map gets.
DISC = 21, 42  # The least and the greatest radius of a region that has no shape.


class Geometry:
    """A map fitted to the picture. Regions are discs, joined by lines, unless all have a shape."""

    def __init__(self, map: Map, zoom: float) -> None:
        self.map, self.width, self.height = map, WIDTH * zoom, HEIGHT * zoom
        self.shapes: dict[str, Any] = {}
        self.spots: dict[str, Point] = {}  # Where units stand, for each region and each coast.
        self.labels: dict[str, Point] = {}
        self.marks: dict[str, Point] = {}  # Where the arsenals are.
        self.detours: dict[tuple[str, ...], list[Point]] = {}
        self.features: dict[str, list[Shape]] = {"scenery": [], "lakes": [], "canals": []}
        self.shaped = all(shape for _, shape in map.board.nodes(data="shape"))
        try:
            self._fit_shapes() if self.shaped else self._fit_discs()
        except (TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
            raise pg.BoardError(
                "The map cannot be drawn: its pos, label, mark and coast_pos must hold [x, y] "
                "points, and its shapes, scenery, lakes, canals and detours lists of them "
                f"({error})."
            ) from None
        self._fill_in()
        self._leave_out()
        self.outlines = {code: path(shape) for code, shape in self.shapes.items()}
        self.rough_outlines = {code: path(shape.simplify(3)) for code, shape in self.shapes.items()}

    def _fit_shapes(self) -> None:
        board = self.map.board
        corners = np.vstack([shape for _, shape in board.nodes(data="shape")])
        low, (width, height) = corners.min(0), np.ptp(corners, axis=0).tolist()
        scale = min(self.width / width, self.height / height)
        self.height = round(height * scale)

        def fit(points: Sequence[Point]) -> list[Point]:
            placed = (np.array(points, float) - low) * scale + ((self.width - width * scale) / 2, 0)
            return [(x, y) for x, y in placed.tolist()]

        for code, cell in board.nodes(data=True):
            self.shapes[code] = _area(fit(cell["shape"]))
            for key, points in ("pos", self.spots), ("label", self.labels), ("mark", self.marks):
                if key in cell:
                    [points[code]] = fit([cell[key]])
            for coast, point in cell.get("coast_pos", {}).items():
                [self.spots[f"{code}/{coast}"]] = fit([point])
        for ends, points in board.graph.get("detours", {}).items():
            self.detours[tuple(ends.split())] = fit(points)
        for key, found in self.features.items():
            make = shapely.LineString if key == "canals" else _area
            found += [make(fit(points)) for points in board.graph.get(key, ())]

    def _fit_discs(self) -> None:
        plan = boards.plan(self.map.board, 0, 0, self.width, self.height)
        radius = float(np.clip(plan.radius, *DISC))
        margin, centres = radius + 12, np.array([*plan.centres.values()])
        corner = self.width - margin, self.height - margin
        for _ in range(40):  # Discs that overlap push each other apart.
            apart = centres[:, None] - centres
            gaps = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9
            pushes = apart / gaps * np.maximum(0, 2 * radius + 12 - gaps) / 3
            centres = np.clip(centres + pushes.sum(1), margin, corner)
        centres[:, 1] -= centres[:, 1].min() - margin
        self.height = round(centres[:, 1].max() + margin)
        for code, (x, y) in zip(plan.centres, centres.tolist(), strict=True):
            self.shapes[code] = shapely.Point(x, y).buffer(radius)
            self.spots[code] = x, y + 8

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
        """Lead from a place to another, round whatever the board says is in the way."""
        via = self.detours.get((start, end)) or self.detours.get((end, start), [])[::-1]
        return [self.spots[start], *via, self.spots[end]]

    def clearing(
        self, place: str, offsets: Sequence[Point], half: float, taken: Sequence[Point]
    ) -> Point:
        """Choose where beside a place a thing of that half width hides the least."""
        (x, y), home = self.spots[place], self.shapes[region_of(place)]
        signs = [
            *(self.labels[code] for code in self.shapes),
            *(self.marks[code] for code in self.map.arsenals),
        ]
        weighed = [(*point, 1) for point in signs] + [(*point, 3) for point in taken]
        near = [(px, py, k) for px, py, k in weighed if math.dist((px, py), (x, y)) < half + 70]

        def cost(at: Point) -> float:
            overlaps = (
                (half + 13 - abs(at[0] - px), 21 - abs(at[1] - py), k) for px, py, k in near
            )
            hidden = sum(k * min(dx, 22) * dy for dx, dy, k in overlaps if dx > 0 and dy > 0)
            abroad = not shapely.contains_xy(home, *at)
            off_map = not (half < at[0] < self.width - half and 10 < at[1] < self.height - 10)
            return hidden + 7 * math.dist(at, (x, y)) + 600 * abroad + 5000 * off_map

        return min(((x + dx, y + dy) for dx, dy in offsets), key=cost)

    def within(self, left: float, top: float, width: float, height: float) -> list[str]:
        """List the regions that show in a window."""
        window = shapely.box(left, top, left + width, top + height)
        return [code for code, shape in self.shapes.items() if window.intersects(shape.envelope)]


@functools.lru_cache(maxsize=16)
def geometry_of(map: Map, zoom: float = 1) -> Geometry:
    return Geometry(map, zoom)


def _area(points: list[Point]) -> Shape:
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)


def towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def path(shape: Shape | Sequence[Shape]) -> str:
    """Write a shape, or a list of them, as a short SVG path.

    >>> path(shapely.LineString([(1, 1), (1.5, 1), (1.5, 0)]))
    'M1 1l.5 0 0-1'
    """
    data = []
    for line in _lines(shape):
        tenths = np.round(shapely.get_coordinates(line) * 10).astype(int)
        x, y, *steps = (f"{n / 10:g}" for n in np.diff(tenths, axis=0, prepend=0).flat)
        data.append(f"M{x} {y}l {' '.join(steps)}")
        if line.is_closed:
            data.append("z")
    return (
        "".join(data)
        .replace(" 0.", " .")
        .replace("-0.", "-.")
        .replace(" -", "-")
        .replace("l ", "l")
    )


def _lines(shape: Shape | Sequence[Shape]) -> Iterable[Shape]:
    if not shape:
        return
    for part in shapely.get_parts(shapely.get_parts(shape)):
        if part.length:
            yield from shapely.get_rings(part) if part.area else [part]
