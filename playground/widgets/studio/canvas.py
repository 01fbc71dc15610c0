"""The studio's canvas, and where a board's own coordinates fall on it."""

from __future__ import annotations

import base64
from collections.abc import Callable
from typing import Any, NamedTuple

import anywidget
import traitlets

from playground.boards.editing.draft import HEIGHT, WIDTH, Step
from playground.boards.kinds import Graph
from playground.drawing.shapes import Point
from playground.widgets.panel import STATIC

MARGIN = 20


class Viewport(NamedTuple):
    scale: float = 1
    left: float = 0
    top: float = 0

    @classmethod
    def around(cls, graph: Graph) -> Viewport:
        """Leave a board that was drawn here where it is, and fit any other to the page."""
        points = [point for fields in graph.nodes.values() for point in fields["shape"]]
        if not points:
            return cls()
        (x0, x1), (y0, y1) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        if x0 >= 0 and x1 <= WIDTH and y0 >= 0 and y1 <= HEIGHT and max(x1, y1) > 110:
            return cls()
        scale = min((WIDTH - 2 * MARGIN) / (x1 - x0 or 1), (HEIGHT - 2 * MARGIN) / (y1 - y0 or 1))
        return cls(scale, (WIDTH - scale * (x0 + x1)) / 2, (HEIGHT - scale * (y0 + y1)) / 2)

    @property
    def page(self) -> tuple[float, float, float, float]:
        """The page's left, top, width and height on the board."""
        return (*self.to_board((0, 0)), WIDTH / self.scale, HEIGHT / self.scale)

    def to_board(self, point: Point) -> Point:
        return (point[0] - self.left) / self.scale, (point[1] - self.top) / self.scale

    def to_page(self, point: Point) -> Point:
        return self.left + point[0] * self.scale, self.top + point[1] * self.scale


class Canvas(anywidget.AnyWidget):
    """Calls `on_stroke` with a click's or a drag's points on the board, and the pointer's reach.

    `on_image` gets a picked file's name, size and shrunken content; or no name, to remove it.
    """

    _esm = (STATIC / "canvas.js").read_text(encoding="utf-8")
    svg = traitlets.Unicode().tag(sync=True)
    backdrop = traitlets.Dict().tag(sync=True)
    sheet = traitlets.Unicode().tag(sync=True)  # With another, the zoom is reset.
    pans = traitlets.Bool().tag(sync=True)  # Whether a drag pans, and is no stroke.
    page = traitlets.Tuple((WIDTH, HEIGHT)).tag(sync=True)

    def __init__(
        self,
        on_stroke: Callable[[list[Point], float], object],
        on_image: Callable[[str | None, int, bytes], object],
    ) -> None:
        super().__init__()
        self.add_class("pg-canvas")
        self.viewport, self._viewports, self._traced = Viewport(), dict[str, Viewport](), object()
        self._on_stroke, self._on_image = on_stroke, on_image
        self.on_msg(self._heard)

    def follow(self, step: Step) -> None:
        """Keep each drawing at the scale at which it was first seen, over its image."""
        if (key := step.sheet.key) not in self._viewports:
            self._viewports[key] = Viewport.around(step.graph)
        self.sheet, self.viewport = key, self._viewports[key]
        if step.backdrop is not self._traced:
            self._traced, self.backdrop = step.backdrop, self._image(step)

    def _image(self, step: Step) -> dict[str, Any]:
        if step.backdrop is None:
            return {}
        jpeg, (left, top, width, height) = step.backdrop
        (x, y), scale = self.viewport.to_page((left, top)), self.viewport.scale
        href = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        return {"href": href, "x": x, "y": y, "width": width * scale, "height": height * scale}

    def _heard(self, canvas: Any, message: dict[str, Any], buffers: list[Any]) -> None:
        if "points" in message:
            points = [self.viewport.to_board(point) for point in message["points"]]
            self._on_stroke(points, message.get("reach", 5) / self.viewport.scale)
        else:
            self._on_image(message["image"], message.get("size", 0), b"".join(buffers))
