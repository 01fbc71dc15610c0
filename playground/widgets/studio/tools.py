"""The studio's tools: what each makes of a click or a drag."""

from __future__ import annotations

import math
from collections.abc import Callable

import ipywidgets as w
import shapely

from playground.boards.editing import shaping
from playground.boards.editing.attributes import cell_attributes, read, written
from playground.boards.editing.draft import Draft
from playground.boards.editing.outlines import crossing
from playground.drawing.shapes import Point
from playground.engine.errors import BoardError
from playground.markup import html
from playground.widgets import parts
from playground.widgets.studio.inspector import Inspector

HELP = {
    "Select": "Click a cell, or the stitch across a border, to edit it. Drag to pan.",
    "Add": "Sketch a blob, or click an empty spot. Borders are proposed from the shapes.",
    "Split": "Draw a line right across a cell.",
    "Merge": "Drag from the cell that stays to the one that joins it, or click both.",
    "Reshape": "Press on an outline, and drag it.",
    "Move": "Drag a cell. Its borders are proposed afresh.",
    "Border": "Drag from one cell to another, or click both, to add or remove their border.",
    "Paint": "Click cells, or drag over them.",
    "Delete": "Click a cell to delete it.",
}


class Tools:
    def __init__(self, draft: Draft, inspector: Inspector, redraw: Callable[[], None]) -> None:
        self._draft, self._inspector, self._first = draft, inspector, ""
        self.buttons = w.ToggleButtons(options=list(HELP), value="Select" if draft.graph else "Add")
        self.key = w.Dropdown(description="Give")
        self.value = w.Combobox(description="the value", placeholder="none")
        self._help = w.HTML().add_class("pg-grow")
        self.row = parts.row(self.key, self.value, self._help).add_class("pg-help")
        self._showing = False
        for widget in (self.buttons, self.key):
            widget.observe(lambda change: self._chosen(change.owner, redraw), "value")

    @property
    def painted(self) -> str | None:
        """The attribute that is being painted."""
        return str(self.key.value) if self.buttons.value == "Paint" else None

    def _chosen(self, widget: w.Widget, redraw: Callable[[], None]) -> None:
        self._first = ""
        if widget is self.key:
            values = cell_attributes(self._draft.graph).get(self.key.value, [])
            self.value.value = written(next(filter(None, values), None))
        if not self._showing:
            redraw()

    def show(self) -> None:
        self._help.value = html("workbench.span", HELP[self.buttons.value], "empty")
        for widget in (self.key, self.value):
            parts.hide(widget, self.buttons.value != "Paint")
        if self.buttons.value == "Paint":
            known, self._showing = cell_attributes(self._draft.graph), True
            parts.refill(self.key, list(known), "kind")
            self.value.options = sorted({*map(written, known[self.key.value])})[:50]
            self._showing = False

    def use(self, points: list[Point], reach: float) -> None:
        draft, tool = self._draft, self.buttons.value
        cell, is_drag = shaping.cell_at(draft, points[0]), math.dist(points[0], points[-1]) > reach
        if tool == "Select":
            self._inspector.picked = self._border_at(points[0], reach) or ((cell,) if cell else ())
        elif tool == "Add":
            self._inspector.picked = (shaping.add(draft, points),)
        elif tool == "Split":
            self._inspector.picked = (shaping.split(draft, points),)
        elif tool == "Reshape" and is_drag:
            shaping.reshape(draft, points[0], points[-1], 2 * reach)
        elif tool == "Paint":
            self._paint(points)
        elif cell and tool in ("Merge", "Border"):
            self._pair(cell, shaping.cell_at(draft, points[-1]) or cell)
        elif cell and tool == "Move" and is_drag:
            shaping.move(draft, cell, points[-1][0] - points[0][0], points[-1][1] - points[0][1])
        elif cell and tool == "Delete":
            draft.delete(cell)

    def _border_at(self, point: Point, reach: float) -> tuple[str, ...]:
        draft = self._draft
        ends = list(draft.graph.edges)
        stitches = [crossing(draft.outline(a), draft.outline(b)) for a, b in ends]
        gaps = shapely.distance([*map(shapely.LineString, stitches)], shapely.Point(point))
        gap, nearest = min(zip(gaps, ends, strict=True), default=(math.inf, ()))
        cell = shaping.cell_at(draft, point)
        room = (
            draft.outline(cell).heart[1] if cell else math.inf
        )  # A small cell must stay in reach.
        return nearest if gap <= min(reach, room / 2) else ()

    def _pair(self, pressed: str, released: str) -> None:
        """Two cells are given by a drag, or by a click on each."""
        first = pressed if pressed != released else self._first
        self._first = "" if first else pressed
        self._inspector.picked = (pressed,) if self._first else ()
        if first in self._draft.graph and first != released:
            if self.buttons.value == "Merge":
                shaping.merge(self._draft, first, released)
                self._inspector.picked = (first,)
            else:
                self._draft.set_border(first, released)
                self._inspector.picked = first, released

    def _paint(self, points: list[Point]) -> None:
        """One cell that has the value already loses it."""
        draft, key = self._draft, self.key.value
        path = shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])
        cells = shaping.cells_near(draft, path)
        value = read(self.value.value, cell_attributes(draft.graph).get(key, []))
        if value is None and not any(key in draft.graph.nodes[cell] for cell in cells):
            raise BoardError(f"Type the value of {key} first.")
        if [written(draft.graph.nodes[x].get(key)).lower() for x in cells] == [
            written(value).lower()
        ]:
            value = None
        if cells:
            draft.set([(cell,) for cell in cells], key, value)
