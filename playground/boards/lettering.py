"""What is drawn and written on a printed board. Each label stays in its own cell."""

from __future__ import annotations

import math
import textwrap
from typing import NamedTuple

import shapely
from shapely.ops import substring

from playground.boards.editing.outlines import outline_of
from playground.boards.facts import is_centre
from playground.boards.kinds import Cell, Graph
from playground.boards.layout import Plan
from playground.drawing.colours import paler
from playground.drawing.shapes import Point, text_width

LEADING, WIDE = 1.15, 1.12  # A line's height, and DejaVu's width over the usual, in ems.
SEA, RIM, PLAIN = "#dcecf6", "#e9e9e9", "#ffffff"
HOMES = (  # None is blue, which is the sea's.
    *("#d55e00", "#6a3d9a", "#009e73", "#555555", "#a6d854", "#cc79a7"),
    *("#f0cc35", "#8c510a", "#d4145a", "#5b7a1e", "#f7a35c", "#b388ff"),
)


class Label(NamedTuple):
    spot: Point
    lines: list[str]
    size: float


class Lettering:
    """The `labels` of a plan's cells, and a `key` to their signs.

    A name that would be under the `smallest` size is given a number, if that fits better.
    """

    def __init__(
        self, plan: Plan, smallest: float, largest: float, texts: dict[Cell, str] | None = None
    ) -> None:
        board, self._largest = plan.board, largest
        self._initials = _initials(list(home_colours(board)))
        self.key = ["★ centre"] if any(map(is_centre, board.nodes.values())) else []
        self.key += [f"{short}: home of {home}" for home, short in self._initials.items()]
        self.labels: dict[Cell, Label] = {}
        numbered: list[str] = []
        for cell, fields in board.nodes.items():
            circle = shapely.maximum_inscribed_circle(outline_of(tuple(plan.outlines[cell])).shape)
            signs = ["★"] if is_centre(fields) else []
            signs += [self._initials[str(fields["home"])]] if fields.get("home") else []
            under = [*filter(None, ["".join(signs), (texts or {}).get(cell)])]
            label = self._fitted(str(cell), under, circle)
            number = self._fitted(f"#{len(numbered) + 1}", under, circle)
            if label.size < smallest and len(str(cell)) > 4 and number.size > 1.3 * label.size:
                numbered.append(f"{number.lines[0]} {cell}")
                label = number
            self.labels[cell] = label
        self.key += numbered

    def _fitted(self, name: str, under: list[str], circle: shapely.LineString) -> Label:
        def size(lines: list[str]) -> float:
            width = WIDE * max(text_width(line, 1) for line in lines)
            return min(self._largest, 2 * circle.length / math.hypot(width, LEADING * len(lines)))

        widths = (math.ceil(len(name) / count) + 1 for count in (1, 2, 3))
        wrapped = (textwrap.wrap(name, width, break_long_words=False) for width in widths)
        lines = max(([*(lines or [name]), *under] for lines in wrapped), key=size)
        x, y = circle.coords[0]
        return Label((x, y), lines, size(lines))


def _initials(names: list[str]) -> dict[str, str]:
    firsts = [name[:1].upper() for name in names]
    pairs = enumerate(zip(names, firsts, strict=True), 1)
    return {
        name: first if firsts.count(first) == 1 else f"{first}{n}" for n, (name, first) in pairs
    }


def joints(plan: Plan) -> tuple[list[list[Point]], list[list[Point]]]:
    """Find where the shapes belie the graph. Give the lines that link, and those that wall."""
    cells, board, near = list(plan.outlines), plan.board, plan.radius / 50
    shapes = [outline_of(tuple(plan.outlines[cell])).shape for cell in cells]
    sides, walls = set(), []
    for m, n in shapely.STRtree(shapes).query(shapes, "dwithin", near).T.tolist():
        side = shapely.line_merge(shapes[m].boundary & shapes[n].buffer(near)) if m < n else None
        if side and side.length > 6 * near:
            sides |= {(cells[m], cells[n]), (cells[n], cells[m])}
            if not board.has_edge(cells[m], cells[n]):
                walls += [[*map(tuple, part.coords)] for part in shapely.get_parts(side)]
    lanes = {ends: plan.lanes(*ends, plan.radius / 3, straight=True) for ends in board.edges}
    links = [
        _between(line, *(0.7 * plan.room[cell] for cell in ends))
        for ends, found in lanes.items()
        for line in (found if found[1:] or ends not in sides else ())
    ]
    return links, walls


def _between(line: list[Point], start: float, end: float) -> list[Point]:
    """Stop a line short at both ends, clear of the labels there."""
    cut = substring(shapely.LineString(line), start, -end or math.inf)
    return [(x, y) for x, y in cut.coords]


def home_colours(board: Graph) -> dict[str, str]:
    homes = sorted({str(x["home"]) for x in board.nodes.values() if x.get("home")})
    return {home: HOMES[n % len(HOMES)] for n, home in enumerate(homes)}


def pale_fills(board: Graph) -> dict[Cell, str]:
    """Tint the seas, the homes and the rim, with little ink."""
    homes = {home: paler(colour, 0.72) for home, colour in home_colours(board).items()}
    return {
        cell: homes.get(str(fields.get("home")))
        or (SEA if fields.get("kind") == "sea" else RIM if fields.get("rim") else PLAIN)
        for cell, fields in board.nodes.items()
    }
