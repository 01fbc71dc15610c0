"""The edits that change shapes. Borders follow where cells come to touch, or cease to."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from statistics import median

import shapely
from shapely.affinity import translate

from playground.boards.board import MAX_CELLS
from playground.boards.editing import outlines
from playground.boards.editing.draft import Draft, doubts_of, keep_doubts
from playground.boards.editing.outlines import (
    NEAR_MISS,
    NEARLY,
    SIDE,
    Outline,
    Shape,
    anchors,
    contact,
    largest,
    outline_of,
    radius_of,
)
from playground.boards.kinds import Graph
from playground.boards.renaming import followed
from playground.drawing import Point
from playground.engine.errors import BoardError

RADIUS = 42  # Of a cell that a click makes on a blank page.
OWN = {"name", "centre", "arsenal", "home", "unit", "coasts"}  # A split leaves these to one part.


def cell_at(draft: Draft, point: Point) -> str | None:
    cells = list(draft.graph)
    inside = shapely.intersects_xy([draft.outline(cell).shape for cell in cells], *point)
    found = [cell for cell, covers in zip(cells, inside, strict=True) if covers]
    return min(found, key=lambda cell: draft.outline(cell).radius, default=None)


def cells_near(draft: Draft, shape: Shape, reach: float = 0) -> list[str]:
    """List the cells within reach of a shape, the nearest first."""
    cells = list(draft.graph)
    gaps = shapely.distance([draft.outline(cell).shape for cell in cells], shape)
    return [cell for gap, cell in sorted(zip(gaps, cells, strict=True)) if gap <= reach]


def add(draft: Draft, points: Sequence[Point]) -> str:
    """Add a cell, from a sketched outline or round one point. It yields to those in its way."""
    usual = median([draft.outline(cell).radius for cell in draft.graph] or [RADIUS])
    blob = shapely.make_valid(shapely.Polygon(points)).buffer(0) if len(points) > 3 else None
    if blob is None or radius_of(blob) < usual / 8:
        if cell_at(draft, points[0]):
            raise BoardError("There is a cell there already. Sketch beside it, or split it.")
        blob = shapely.Point(points[0]).buffer(usual, quad_segs=4)
    taken = shapely.union_all([draft.outline(cell).shape for cell in cells_near(draft, blob)])
    piece = largest(blob.simplify(usual / 50) - taken)
    if radius_of(piece) < usual / 8:
        raise BoardError("Other cells cover that already. Sketch beside them, or split one.")
    with draft.change() as graph:
        graph.add_node(name := _new_name(graph))
        _place(graph, name, piece, [])
    return name


def move(draft: Draft, cell: str, dx: float, dy: float) -> None:
    with draft.change() as graph:
        fields, old = graph.nodes[cell], draft.outline(cell)
        moved = {key: outlines.shifted(x, dx, dy) for key, x in anchors(fields).items()}
        _place(graph, cell, translate(old.shape, dx, dy), [old])
        fields |= moved


def split(draft: Draft, line: Sequence[Point]) -> str:
    """Cut the cell that a line crosses most. The part with its middle keeps its name."""
    drawn = shapely.LineString([*line, line[-1]])
    crossed = {
        cell: (draft.outline(cell).shape & drawn).length for cell in cells_near(draft, drawn)
    }
    if not crossed:
        raise BoardError("Draw the line across a cell.")
    old = draft.outline(cell := max(crossed, key=crossed.__getitem__))
    middle = shapely.Point(draft.graph.nodes[cell]["pos"])
    kept, cut = sorted(outlines.halves(old, line), key=middle.distance)
    with draft.change() as graph:
        fields, name = graph.nodes[cell], _new_name(graph)
        own = OWN | anchors(fields).keys()
        graph.add_nodes_from([(name, {k: v for k, v in fields.items() if k not in own})])
        for other, border in list(graph[cell].items()):
            graph.add_edges_from([(name, other, border | followed(border, {cell: name}))])
            beyond = draft.outline(other)
            if contact(old, beyond) in (None, NEAR_MISS):  # A crossing leaves from one part.
                is_cuts = cut.distance(beyond.shape) < kept.distance(beyond.shape)
                graph.remove_edge(cell if is_cuts else name, other)
        _place(graph, cell, kept, [old], but=name)
        _place(graph, name, cut, [old], but=cell)
        graph.add_edge(cell, name)
    return name


def merge(draft: Draft, cell: str, other: str) -> None:
    """Make one cell of two. It has the first one's name, and all the borders of both."""
    if cell == other:
        raise BoardError("A merge needs two cells.")
    olds = [draft.outline(cell), draft.outline(other)]
    whole = outlines.joined(*olds)
    with draft.change() as graph:
        fields, gone = graph.nodes[cell], graph.nodes[other]
        fields |= {k: v for k, v in gone.items() if not fields.get(k) and k not in anchors(gone)}
        for beyond, border in list(graph[other].items()):
            if beyond != cell and not graph.has_edge(cell, beyond):
                graph.add_edges_from([(cell, beyond, border | followed(border, {other: cell}))])
        graph.remove_node(other)
        keep_doubts(graph, (doubt for doubt in draft.doubts if other not in doubt[:2]))
        _place(graph, cell, whole, olds)


def reshape(draft: Draft, start: Point, end: Point, reach: float) -> None:
    """Pull the outline that is within reach of one point to another."""
    loser, spot = cell_at(draft, end), shapely.Point(start)
    near = cells_near(draft, spot, reach)
    sides = [cell for cell in near if draft.outline(cell).shape.boundary.distance(spot) <= reach]
    if not sides:
        raise BoardError("Press on an outline, and drag it.")
    winner = next((cell for cell in sides if cell != loser), None)
    with draft.change() as graph:
        if winner is None:  # A shore is pushed in.
            old = draft.outline(sides[0])
            _place(graph, sides[0], _less(old, outlines.bulge(old, start, end, None)), [old])
            return
        old, shared = draft.outline(winner), draft.outline(loser) if loser else None
        gain = outlines.bulge(old, start, end, shared and shared.shape)
        for cell in set(cells_near(draft, gain)) - {winner, loser}:
            gain -= draft.outline(cell).shape
        if loser and shared:
            rest = _less(shared, gain)
            gain |= shared.shape - rest
            _place(graph, loser, rest, [shared], but=winner)
        _place(graph, winner, largest(old.shape | gain), [old], but=loser)


def mark_rim(draft: Draft) -> None:
    """Put on the rim just the cells that face the outside."""
    shapes = {cell: draft.outline(cell).shape for cell in draft.graph}
    gap = NEARLY * median([*map(radius_of, shapes.values())] or [0])
    land = shapely.union_all([shape.buffer(gap) for shape in shapes.values()])
    shore = shapely.union_all([part.exterior for part in shapely.get_parts(land) if part.area])
    with draft.change() as graph:
        for cell, shape in shapes.items():
            graph.nodes[cell]["rim"] = bool(shape.distance(shore) < 1.1 * gap)


def _less(outline: Outline, loss: Shape) -> Shape:
    if radius_of(rest := largest(outline.shape - loss)) < outline.radius / 4:
        raise BoardError("That would leave too little of the cell. Merge the two instead.")
    return rest


def _new_name(graph: Graph) -> str:
    if len(graph) >= MAX_CELLS:
        raise BoardError(f"The limit is {MAX_CELLS:,} cells.")
    return next(str(n) for n in count(1) if str(n) not in graph)


def _place(
    graph: Graph, cell: str, shape: Shape, olds: list[Outline], but: str | None = None
) -> None:
    """Give a cell a shape, in place of some old ones. A contact that is as it was is left be."""
    fields, new = graph.nodes[cell], outline_of(outlines.points_of(shape))
    for key, anchor in anchors(fields).items():
        if not outlines.lies_in(anchor, new.shape):
            del fields[key]
    x, y = new.heart[0]
    fields |= {"shape": new.points, "pos": fields.get("pos", (round(x, 3), round(y, 3)))}
    others = [other for other in graph if other not in (cell, but)]
    beyond = [outline_of(graph.nodes[other]["shape"]) for other in others]
    reach = shapely.union_all([x.shape.envelope for x in (new, *olds)]).buffer(new.radius)
    doubts = doubts_of(graph)
    for place in shapely.STRtree([x.shape for x in beyond]).query(reach).tolist():
        other, before = others[place], [contact(old, beyond[place]) for old in olds]
        if (now := contact(new, beyond[place])) in before:
            continue
        doubts = [doubt for doubt in doubts if {cell, other} != set(doubt[:2])]
        if now == SIDE:
            graph.add_edge(other, cell)
            continue
        graph.remove_edges_from([(other, cell)])
        is_parting = now == NEAR_MISS and any(before)
        doubts += [(other, cell, now)] if now and not is_parting else []
    order = {other: place for place, other in enumerate(graph)}
    keep_doubts(graph, sorted(doubts, key=lambda x: (order[x[1]], order[x[0]])))
