"""The board studio's viewport: a draft drawn in its own coordinates, with its marks and doubts."""

from __future__ import annotations

from dataclasses import dataclass

from playground.boards.draft import HEIGHT, WIDTH, Draft
from playground.boards.facts import is_centre
from playground.boards.layout import scaled
from playground.boards.overlay import TABLE, Overlay
from playground.drawing.colours import ACCENT, SEATS
from playground.drawing.scene import Scene
from playground.drawing.shapes import Point

DOUBT = "#ffb000"


@dataclass(frozen=True)
class Viewport:
    """Where a board's coordinates fall on the canvas."""

    scale: float = 1
    left: float = 0
    top: float = 0

    @classmethod
    def around(cls, draft: Draft) -> Viewport:
        """Leave a board that was drawn here where it is; fit any other, with room to add cells."""
        points = [point for fields in draft.graph.nodes.values() for point in fields["shape"]]
        if not points:
            return cls()
        (x0, x1), (y0, y1) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        if x0 >= 0 and x1 <= WIDTH and y0 >= 0 and y1 <= HEIGHT and max(x1, y1) > 110:
            return cls()
        scale = min((WIDTH - 90) / (x1 - x0 or 1), (HEIGHT - 90) / (y1 - y0 or 1))
        return cls(scale, (WIDTH - scale * (x0 + x1)) / 2, (HEIGHT - scale * (y0 + y1)) / 2)

    def to_board(self, point: Point) -> Point:
        return (point[0] - self.left) / self.scale, (point[1] - self.top) / self.scale

    def picture(self, draft: Draft, overlay: Overlay | None, graph: bool, picked: str) -> Scene:
        scene = Scene(WIDTH, HEIGHT, "The board being drawn")
        scene.rect(0, 0, WIDTH, HEIGHT, radius=12, fill=TABLE)
        if not draft.graph:
            scene.text(
                WIDTH / 2, HEIGHT / 2, "Sketch a blob, or click, to add a cell.", 20, "#a9bfb9"
            )
            return scene
        overlay = overlay or Overlay(draft.board, "")
        places = scaled(overlay.board, self.scale, self.left, self.top)
        overlay.draw(scene, places, graph)
        size = min(9, places.radius / 4)
        homes = list(dict.fromkeys(f["home"] for f in draft.graph.nodes.values() if f.get("home")))
        for cell, fields in draft.graph.nodes(data=True):
            x, y = places.centres[cell]
            if home := fields.get("home"):
                colour = SEATS[homes.index(home) % len(SEATS)]
                scene.polygon(places.blobs[cell], places.radius / 2, stroke=colour, width=size / 2)
                scene.text(
                    x,
                    y + 2.2 * size,
                    home,
                    1.3 * size,
                    "#222",
                    bold=True,
                    fit=8 * size,
                    halo="#fff",
                )
            if is_centre(fields):
                scene.star(x, y - 2.4 * size, size, fill="#e6b800", stroke="#5c4a00")
        if picked in draft.graph:
            scene.polygon(places.blobs[picked], places.radius / 2, stroke=ACCENT, width=4)
        for a, b, _ in draft.doubts:
            middle = places.route([a, b])[1]
            scene.line([places.centres[a], places.centres[b]], stroke=DOUBT, width=2.5, dash="3 6")
            scene.circle(*middle, 10, fill=DOUBT, stroke="#222")
            scene.text(*middle, "?", 14, "#222", bold=True)
        return scene
