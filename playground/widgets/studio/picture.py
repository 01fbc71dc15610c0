"""A draft as the studio draws it: exact shapes, a stitch across each border, and what is amiss."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from playground.boards.editing.draft import HEIGHT, WIDTH, Draft, Target
from playground.boards.editing.outlines import Outline, crossing
from playground.boards.facts import is_centre
from playground.boards.layout import abreast
from playground.boards.lettering import home_colours
from playground.boards.overlay import LAND, RIM, SEA
from playground.boards.routes import routes_of
from playground.drawing.colours import ACCENT, paler, text_on
from playground.drawing.scene import Scene
from playground.drawing.shapes import Point, Style, text_width
from playground.widgets.studio.canvas import Viewport

EDGE, STITCH, DOUBT, FAULT, STAR = "#6b5d43", "#8a6d3b", "#ffb000", "#d32f2f", "#e6b800"
LARGEST_TEXT = 15


@dataclass
class Marks:
    """With no `fills`, seas, homes and the rim have their own."""

    fills: Mapping[str, str] | None = None
    texts: Mapping[str, str] = field(default_factory=dict)
    borders: Mapping[tuple[str, str], str] = field(default_factory=dict)
    picked: Target = ()
    faults: Sequence[Target] = ()
    graph: bool = False


class Picture(Scene):
    def __init__(self, draft: Draft, viewport: Viewport, marks: Marks) -> None:
        super().__init__(WIDTH, HEIGHT, "The board being drawn")
        self._draft, self._viewport, self._marks = draft, viewport, marks
        self._outlines = {cell: draft.outline(cell) for cell in draft.graph}
        if not draft.graph and not draft.now.backdrop:
            self.text(
                WIDTH / 2, HEIGHT / 2, "Sketch a blob, or click, to add a cell.", 20, "#a9bfb9"
            )
        radii = sorted(outline.radius for outline in self._outlines.values()) or [0]
        self._unit = min(30, radii[len(radii) // 2] * viewport.scale)  # Lines go by it.
        fills = self._fills()
        with self.moved(opacity=0.25 if marks.graph else 0.55 if draft.now.backdrop else 1):
            for cell in sorted(fills, key=lambda cell: -self._outlines[cell].radius):
                self._outline(cell, {"fill": fills[cell], "stroke": EDGE, "width": self._unit / 30})
        self._borders()
        for cell, fill in fills.items():
            self._label(cell, fill)
        self._highlight(marks.picked, ACCENT)
        for target in marks.faults:
            self._highlight(target, FAULT, "!")
        for a, b, _ in draft.doubts:
            self._highlight((a, b), DOUBT, "?")

    def _fills(self) -> dict[str, str]:
        graph, given = self._draft.graph, self._marks.fills
        if given is not None:
            return {cell: given.get(cell, LAND) for cell in graph}
        homes = {home: paler(colour, 0.45) for home, colour in home_colours(graph).items()}
        return {
            cell: homes.get(str(x.get("home")))
            or (SEA if x.get("kind") == "sea" else RIM if x.get("rim") else LAND)
            for cell, x in graph.nodes.items()
        }

    def _outline(self, cell: str, style: Style) -> None:
        self.path(_path(self._outlines[cell], self._viewport), **style)

    def _heart(self, cell: str) -> Point:
        return self._viewport.to_page(self._outlines[cell].heart[0])

    def _link(self, a: str, b: str) -> list[Point]:
        if self._marks.graph:
            return [self._heart(a), self._heart(b)]
        return [*map(self._viewport.to_page, crossing(self._outlines[a], self._outlines[b]))]

    def _borders(self) -> None:
        paths, marked, unit = defaultdict(list), self._marks.borders, self._unit
        for a, b, fields in self._draft.graph.edges(data=True):
            colour = marked.get((a, b)) or marked.get((b, a)) or STITCH
            for (x0, y0), (x1, y1) in abreast(self._link(a, b), len(routes_of(fields)), unit / 5):
                paths[colour].append(f"M{x0:.1f},{y0:.1f} {x1:.1f},{y1:.1f}")
        for colour, data in paths.items():
            self.path("".join(data), stroke=colour, width=unit / (14 if colour == STITCH else 7))

    def _label(self, cell: str, fill: str) -> None:
        (x, y), room = self._heart(cell), self._outlines[cell].heart[1] * self._viewport.scale
        under, ink = self._marks.texts.get(cell, ""), text_on(fill) if fill[0] == "#" else "#111"
        has_star = is_centre(self._draft.graph.nodes[cell])
        lines = 1 + bool(under) + has_star
        size = min(
            LARGEST_TEXT, 2 * room / lines, 2 * room / text_width(max(cell, under, key=len), 1)
        )
        size = max(size, min(self._unit / 3.5, room))
        if self._marks.graph:
            self.circle(x, y, max(0.75 * size * lines, 0.6 * text_width(cell, size)), fill=fill)
        y -= (lines - 1) * size / 2
        if has_star:
            self.star(x, y, size / 2, fill=STAR, stroke="#5c4a00", width=size / 16)
        self.text(x, y + has_star * size, cell, size, ink)
        if under:
            self.text(x, y + (lines - 1) * size, under, size, ink, bold=True)

    def _highlight(self, target: Target, colour: str, sign: str = "") -> None:
        if not target or not all(cell in self._outlines for cell in target):
            return
        if target[1:]:
            ends = self._link(*target)
            self.line(ends, stroke=colour, width=self._unit / (10 if sign else 4))
            x, y = (sum(axis) / 2 for axis in zip(*ends, strict=True))
        else:
            self._outline(target[0], {"stroke": colour, "width": self._unit / 8})
            x, y = self._heart(target[0])
            y -= self._outlines[target[0]].heart[1] * self._viewport.scale
        if sign:
            size = max(6, self._unit / 3)
            self.circle(x, y, size, fill=colour, stroke="#222", width=size / 10)
            self.text(x, y, sign, 1.4 * size, text_on(colour), bold=True)


@functools.lru_cache(20_000)
def _path(outline: Outline, viewport: Viewport) -> str:
    return (
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in map(viewport.to_page, outline.points)) + "Z"
    )
