"""A board drawn with matplotlib, for print."""

import textwrap
from collections.abc import Mapping

from matplotlib.collections import LineCollection, PolyCollection

from playground.boards.kinds import Cell, Graph
from playground.boards.layout import fit
from playground.boards.lettering import LEADING, Lettering, joints
from playground.drawing.chart import Chart, plain
from playground.drawing.colours import text_on

A4, SQUARE = (8.27, 11.69), (6, 6.4)  # In inches.
MARGIN, KEY = 24, 7.5  # In points, as is all else here.


def figure(
    board: Graph,
    title: str,
    fills: Mapping[Cell, str],
    texts: Mapping[Cell, str],
    borders: Mapping[tuple[Cell, Cell], str],
    graph: bool,
    page: tuple[float, float],
) -> Chart:
    chart, (width, height) = Chart(1, *page), (72 * inches for inches in page)
    chart.set_layout_engine("none")
    axes = chart.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(MARGIN, MARGIN, plain(title), size=10.5, weight="bold", va="center")
    foot = height / 5 if page == A4 else MARGIN
    places = fit(board, MARGIN, 1.5 * MARGIN, width - 2 * MARGIN, height - 2 * MARGIN - foot)
    size, centres = places.radius, places.centres
    colours, edge = [fills[cell] for cell in board], min(1, size / 25)
    if graph:
        links = [x for a, b in board.edges for x in places.lanes(a, b, size / 3, straight=True)]
        xs, ys = zip(*centres.values(), strict=True)
        axes.scatter(xs, ys, s=(1.3 * size) ** 2, c=colours, edgecolors="#333", zorder=2.5)
    else:
        shapes, (links, walls) = list(places.outlines.values()), joints(places)
        axes.add_collection(PolyCollection(shapes, facecolors=colours, edgecolors="#333", lw=edge))
        axes.add_collection(LineCollection(walls, colors="#111", linewidths=4 * edge))
    axes.add_collection(LineCollection(links, colors="#777", linewidths=1.5 * edge))
    marks = [[centres[a], centres[b]] for a, b in borders]
    axes.add_collection(LineCollection(marks, colors=list(borders.values()), linewidths=3))
    lettering = Lettering(places, 5, 10, dict(texts))
    for cell, (spot, lines, points) in lettering.labels.items():
        style = {"size": max(1, points), "color": text_on(fills[cell]), "linespacing": LEADING}
        spot = centres[cell] if graph else spot
        axes.text(*spot, plain("\n".join(lines)), style, ha="center", va="center")
    key = "   ".join(entry.replace(" ", "\xa0") for entry in lettering.key)
    points = min(KEY, (0.8 * foot * width / (len(key) + 1)) ** 0.5)
    rows = textwrap.wrap(key, int((width - 2 * MARGIN) / (0.62 * points)))
    axes.text(MARGIN, height - MARGIN / 3 - foot, plain("\n".join(rows)), size=points, va="top")
    return chart
