"""A board with something shown on it: on screen as SVG, or for print through matplotlib."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from playground.boards.kinds import Cell, Graph
from playground.boards.layout import Plan, fit
from playground.drawing.colours import text_on
from playground.drawing.scene import Scene
from playground.markup import html

if TYPE_CHECKING:
    from playground.drawing.chart import Chart

LAND, RIM, SEA, LINK, TABLE, THIN = "#fcf6e6", "#f0dfb9", "#bcdcee", "#a58a58", "#33504d", "#d4d6d9"
ALARM = "#d55e00"
SIZE = 520
MOST_LABELS = 300  # On a larger board, names would be too small to read.


@dataclass(frozen=True, repr=False)
class Overlay:
    """A title, a `sentence` on what it means for play, and marks on cells and borders."""

    board: Graph
    title: str
    sentence: str = ""
    fills: Mapping[Cell, str] = field(default_factory=dict)
    texts: Mapping[Cell, str] = field(default_factory=dict)
    borders: Mapping[tuple[Cell, Cell], str] = field(default_factory=dict)  # Their colours.

    def picture(self, graph: bool = False, links: bool = False) -> Scene:
        """Draw it on the cells' shapes, or as a `graph` of nodes and links."""
        places = fit(self.board, 14, 14, SIZE - 28, SIZE - 28)
        low = min(y for outline in places.outlines.values() for _, y in outline) - 14
        scene = Scene(SIZE, SIZE - 2 * low, self.title)
        scene.rect(0, 0, SIZE, scene.height, radius=14, fill=TABLE)
        with scene.moved(y=-low):
            self.draw(scene, places, graph, links)
        return scene

    def draw(self, scene: Scene, places: Plan, graph: bool = False, links: bool = False) -> None:
        size, centres = min(places.radius, 60), places.centres
        for a, b in self.board.edges:
            for lane in places.lanes(a, b, size / 3, straight=graph):
                scene.line(lane, stroke=LINK, width=size / (14 if graph else 6))
        for cell in () if graph else self.board:
            scene.polygon(places.blobs[cell], size / 2, fill=self.fill(cell))
        for a, b in self.board.edges if links else ():
            for lane in places.lanes(a, b, size / 3, straight=True):
                scene.line(lane, stroke=LINK, width=size / 22)
        for (a, b), colour in self.borders.items():
            scene.line([centres[a], centres[b]], stroke=colour, width=max(2, size / 6))
        for cell, (x, y) in centres.items():
            fill, text = self.fill(cell), self.texts.get(cell)
            if graph or links:
                scene.circle(x, y, size * (0.55 if graph else 0.34), fill=fill, stroke=LINK)
            if len(centres) <= MOST_LABELS:
                ink, small = text_on(fill), max(7.5, size / 3.2)
                scene.text(
                    x, y - small * 0.55 if text else y, cell, small, ink, fit=size * 1.5, halo=fill
                )
                if text:
                    scene.text(
                        x,
                        y + small * 0.6,
                        text,
                        small * 1.1,
                        ink,
                        bold=True,
                        fit=size * 1.7,
                        halo=fill,
                    )

    def fill(self, cell: Cell) -> str:
        fields = self.board.nodes[cell]
        ground = SEA if fields.get("kind") == "sea" else RIM if fields.get("rim") else LAND
        return self.fills.get(cell, LAND if self.fills else ground)

    def figure(self, graph: bool = False, blank: bool = False) -> Chart:
        """Draw it with matplotlib. A `blank` one is in outline, on an A4 page, to play on."""
        from playground.boards.figures import A4, SQUARE, figure
        from playground.boards.lettering import pale_fills

        fills = pale_fills(self.board) if blank else {cell: self.fill(cell) for cell in self.board}
        page = A4 if blank else SQUARE
        return figure(self.board, self.title, fills, self.texts, self.borders, graph, page)

    def __repr__(self) -> str:
        return f"{self.title}. {self.sentence}"

    def _repr_html_(self) -> str:
        return str(html("common.overlay", self.title, self.sentence, self.picture(), SIZE))


def shades(values: Mapping[Cell, float]) -> dict[Cell, str]:
    """Colour cells from pale, for the lowest value, to deep blue."""
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    pale, deep = bytes.fromhex("f4f8fb"), bytes.fromhex("1665a8")
    shares = {cell: (value - low) / (high - low or 1) for cell, value in values.items()}
    return {
        cell: "#" + bytes(round(a + share * (b - a)) for a, b in zip(pale, deep, strict=True)).hex()
        for cell, share in shares.items()
    }
