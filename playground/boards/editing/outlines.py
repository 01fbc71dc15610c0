"""The geometry of drawing: how two shapes meet, and cutting, joining and pushing them."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import shapely
from shapely.affinity import translate
from shapely.ops import split

from playground.boards.board import MAX_CELLS
from playground.drawing import Point
from playground.engine.errors import BoardError
from playground.engine.values import is_number

Shape = Any  # Shapely's.
SIDE, CORNER, NEAR_MISS = "side", "corner", "near miss"
# In radii of the smaller cell: a gap that still touches, one that nearly does, and a real side.
TOUCHING, NEARLY, LONG = 0.16, 0.45, 0.75
SLIVER = 0.02  # Of a cell's area.


class Outline:
    """A cell's shape. Get it from `outline_of`, so that what is known of it is kept."""

    def __init__(self, points: tuple[Point, ...]) -> None:
        self.points, self.shape = points, _valid(shapely.Polygon(points))
        self.radius = radius_of(self.shape)

    @functools.cached_property
    def heart(self) -> tuple[Point, float]:
        """The point that is farthest from its sides, and how far."""
        if not self.shape.area:
            return self.points[0], 0
        circle = shapely.maximum_inscribed_circle(largest(self.shape), self.radius / 20)
        return (circle.coords[0][0], circle.coords[0][1]), circle.length

    @functools.cached_property
    def halo(self) -> Shape:
        return self.shape.buffer(TOUCHING * self.radius, quad_segs=2)


outline_of = functools.lru_cache(2 * MAX_CELLS)(Outline)


def _valid(polygon: Shape) -> Shape:
    whole = shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    return whole or polygon.convex_hull.buffer(1e-3)


def radius_of(shape: Shape) -> float:
    return math.sqrt(shape.area / math.pi)


def largest(shape: Shape) -> Shape:
    return max(shapely.get_parts(shape), key=lambda part: part.area, default=shape)


def points_of(shape: Shape) -> tuple[Point, ...]:
    ring = shapely.get_coordinates(largest(shape).exterior).round(3).tolist()
    return tuple((x, y) for (x, y), following in pairwise(ring) if [x, y] != following)


def contact(a: Outline, b: Outline) -> str | None:
    """Tell whether two shapes share a side, meet at a corner, or have a near miss."""
    unit, gap = min(a.radius, b.radius), a.shape.distance(b.shape)
    if gap > TOUCHING * unit:
        return NEAR_MISS if gap <= NEARLY * unit else None
    reach = TOUCHING * unit
    shared = ((x.shape.boundary & y.shape.buffer(reach)).length for x, y in ((a, b), (b, a)))
    return SIDE if min(shared) >= LONG * unit else CORNER


@functools.lru_cache(6 * MAX_CELLS)
def crossing(a: Outline, b: Outline) -> tuple[Point, Point]:
    """Give a short line across the middle of the side that two shapes share, or across the gap."""
    a, b = sorted((a, b), key=lambda outline: outline.radius)
    side = shapely.line_merge(b.shape.boundary & a.halo)
    if not side.length:
        return a.heart[0], b.heart[0]
    side, reach = max(shapely.get_parts(side), key=lambda part: part.length), a.radius / 6
    steps = [side.length / 2 - reach, side.length / 2, side.length / 2 + reach]
    (x0, y0), (x, y), (x1, y1) = shapely.get_coordinates(side.interpolate(steps)).tolist()
    k = 1.3 * reach / (math.hypot(x1 - x0, y1 - y0) or 1)
    return (x - (y1 - y0) * k, y + (x1 - x0) * k), (x + (y1 - y0) * k, y - (x1 - x0) * k)


def halves(whole: Outline, line: Sequence[Point]) -> list[Shape]:
    """Cut a shape along a line, which may stop a little short of its sides. Slivers stay on."""
    if len(set(line)) > 1:
        drawn = shapely.LineString(line).simplify(whole.radius / 30)
        ends = [shapely.Point(drawn.coords[n]) for n in (0, -1)]
        shore = [shapely.shortest_line(end, whole.shape.boundary) for end in ends]
        before, after = (
            [_beyond(gap)] if whole.shape.covers(end) and 0 < gap.length < whole.radius / 2 else []
            for end, gap in zip(ends, shore, strict=True)
        )
        knife = shapely.LineString([*before, *drawn.coords, *after])
        parts = sorted(split(largest(whole.shape), knife).geoms, key=lambda part: -part.area)
        if parts[1:] and parts[1].area > SLIVER * whole.shape.area:
            return [largest(whole.shape - parts[1]), parts[1]]
    raise BoardError("Draw the line right across the cell, from one side to another.")


def _beyond(line: Shape) -> Point:
    (x0, y0), (x1, y1) = line.coords
    return x0 + 1.2 * (x1 - x0), y0 + 1.2 * (y1 - y0)


def joined(a: Outline, b: Outline) -> Shape:
    """Make one shape of two that touch, or nearly do."""
    whole, gap = a.shape | b.shape, NEARLY * min(a.radius, b.radius)
    if whole.geom_type != "Polygon":
        between = a.shape.buffer(gap) & b.shape.buffer(gap)
        whole |= whole.buffer(gap).buffer(-0.99 * gap) & between
        if between.area < 5 * gap**2 or largest(whole).area < 0.99 * whole.area:
            raise BoardError("Only cells that touch, by more than a corner, can be merged.")
    return largest(whole)


def bulge(outline: Outline, start: Point, end: Point, towards: Shape | None) -> Shape:
    """Give what a shape gains when a point of its side is pulled out, `towards` any other."""
    reach = max(1.5 * math.dist(start, end), 0.6 * outline.radius)
    side = outline.shape.boundary & shapely.Point(start).buffer(reach)
    if towards is not None:
        side &= towards.buffer(outline.shape.distance(towards) + outline.radius / 100)
    tip = shapely.Point(end).buffer(outline.radius / 20, quad_segs=1)
    return (side | tip).convex_hull.buffer(outline.radius / 500, quad_segs=1)


def anchors(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Pick the attributes that are points in a cell, or dicts of them: where its signs go."""
    found = {key: value for key, value in fields.items() if key != "shape" and _points(value)}
    if "shape" not in fields or found.keys() <= {"pos"}:
        return {key: value for key, value in found.items() if key == "pos"}
    halo = outline_of(fields["shape"]).halo
    return {key: value for key, value in found.items() if key == "pos" or lies_in(value, halo)}


def lies_in(anchor: Any, shape: Shape) -> bool:
    return bool(shape.covers(shapely.MultiPoint(_points(anchor))))


def shifted(anchor: Any, dx: float, dy: float) -> Any:
    if isinstance(anchor, dict):
        return {key: shifted(point, dx, dy) for key, point in anchor.items()}
    x, y = translate(shapely.Point(anchor), dx, dy).coords[0]
    return round(x, 3), round(y, 3)


def _points(value: Any) -> list[Point]:
    listed = list(value.values()) if isinstance(value, dict) else [value]
    are_points = all(type(x) is tuple and len(x) == 2 and all(map(is_number, x)) for x in listed)
    return listed if are_points else []
