"""The picture of Schlaflu: potatoes, pawns and figures, with the scores beside them."""

import math

from playground import boards
from playground.drawing import Point, Scene, text_on
from playground.games.schlaflu.state import Figure, SchlafluState, total

SIZE, PANEL = 560, 190
TABLE, CARD, CHALK, DIM = "#28413f", "#34514e", "#f7f1e1", "#a9bfb9"
LAND, RIM, BRIDGE, LABEL = "#fcf6e6", "#f0dfb9", "#cdb887", "#85724a"
CRATER, GOLD, WALL = "#171d1f", "#f4c542", "#1f2430"
EDGES, TINTS = ("#a23a6c", "#6d1010"), ("#fde3ef", "#f5c4b8")


def draw(view: SchlafluState) -> Scene:
    scene = Scene(SIZE + PANEL, SIZE, title="The Schlaflu board")
    plan = boards.plan(view.land.board, 14, 14, SIZE - 28, SIZE - 28)
    figures = view.figures()
    scene.rect(0, 0, SIZE + PANEL, SIZE, radius=14, fill=TABLE)
    draw_land(scene, view, plan, figures)
    for figure in figures:
        if len(figure.cells) > 1:
            draw_chain(scene, view, plan, figure)
    for wall in sorted(map(sorted, view.walls)):
        draw_wall(scene, plan, *(view.land.nodes[cell] for cell in wall))
    for cell, node in view.land.nodes.items():
        here = [figure for figure in figures if figure.cells == (cell,)]
        radius = min(plan.radius, plan.room[node] * 1.22, 64)
        draw_cell(scene, view, cell, plan.centres[node], radius, here)
    for player in (0, 1):
        draw_score(scene, view, player, figures, SIZE, 14 + 238 * player)
    draw_choices(scene, view, SIZE, SIZE - 70)
    return scene


def draw_land(scene: Scene, view: SchlafluState, plan: boards.Plan, figures: list[Figure]) -> None:
    """Draw the graph: a potato for each cell, and a bridge for each border."""
    for a, b in plan.board.edges:
        ruined = str(a) in view.craters or str(b) in view.craters
        colour = CRATER if ruined else BRIDGE
        scene.line(plan.route([a, b]), stroke=colour, width=plan.radius / 5)
    owners = {f.cells[0]: f.owner for f in figures if f.kind in ("Star", "Mixed")}
    for cell, node in view.land.nodes.items():
        fill = RIM if cell in view.land.rim else LAND
        fill = CRATER if cell in view.craters else TINTS[owners[cell]] if cell in owners else fill
        scene.polygon(plan.blobs[node], plan.radius * 0.62, fill=fill, option=cell)
        if cell in (view.about, view.last_cell):
            dash = "7 6" if cell == view.about else "none"
            scene.polygon(plan.blobs[node], plan.radius * 0.62, stroke=GOLD, width=4, dash=dash)


def draw_chain(scene: Scene, view: SchlafluState, plan: boards.Plan, chain: Figure) -> None:
    cells = chain.cells
    if chain.kind == "Loop":
        cells += (cells[0],)
    route = plan.route([view.land.nodes[cell] for cell in cells])
    scene.line(route, stroke=EDGES[chain.owner], width=plan.radius / 6 + 2.5)
    scene.line(route, stroke=view.seat_colours[chain.owner], width=plan.radius / 6)


def draw_wall(scene: Scene, plan: boards.Plan, a: object, b: object) -> None:
    (x0, y0), (x1, y1) = plan.border(a, b)
    x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) * 0.4, (y1 - y0) * 0.4
    ends, size = [(x - dx, y - dy), (x + dx, y + dy)], min(12, plan.radius / 3.6)
    scene.line(ends, stroke=CHALK, width=size + 3)
    scene.line(ends, stroke=WALL, width=size)
    scene.circle(x, y, size, fill=WALL, stroke=CHALK, width=1.5)
    scene.text(x, y, "S", size * 1.3, CHALK, bold=True)


def draw_cell(
    scene: Scene,
    view: SchlafluState,
    cell: str,
    centre: Point,
    radius: float,
    figures: list[Figure],
) -> None:
    (x, y), pawns, size = centre, view.pawns.get(cell, ()), radius / 5.4
    if cell in view.craters:
        scene.star(x, y + size / 2, radius * 0.42, tips=9, fill="#30383a")
    elif figures and figures[0].kind == "Star":
        owner = figures[0].owner
        colour, edge = view.seat_colours[owner], EDGES[owner]
        scene.star(x, y + size / 2, radius * 0.5, fill=colour, stroke=edge, width=2)
        scene.text(x, y + size / 2, figures[0].points, size * 1.4, text_on(colour), bold=True)
        for spy in pawns[view.cell_capacity :]:
            draw_pawn(scene, view, spy, x + radius * 0.46, y + radius * 0.34, size * 0.9)
    else:
        ring = 0 if len(pawns) == 1 else size * (0.95 + 0.17 * len(pawns) + 0.3 * bool(figures))
        for index, colour_of in enumerate(pawns):
            angle = math.pi * (2 * index + 1) / len(pawns) + math.pi * len(pawns) % 2
            dx, dy = -ring * math.sin(angle), ring * math.cos(angle) + size / 2 * bool(ring)
            draw_pawn(scene, view, colour_of, x + dx, y + dy, size)
        for mixed in figures:
            colour = view.seat_colours[mixed.owner]
            scene.circle(x, y + size / 2, size * 1.05, fill=colour, stroke="#fff", width=1.5)
            scene.text(x, y + size / 2, mixed.points, size * 1.4, text_on(colour), bold=True)
    ink, lift = "#76817f" if cell in view.craters else LABEL, radius * 0.56
    if pawns or cell in view.craters:
        halo = None if cell in view.craters else LAND
        scene.text(x, y - lift, cell, max(9, size * 1.25), ink, fit=radius * 1.2, halo=halo)
    else:
        scene.text(x, y, cell, max(9, size * 1.5), ink, fit=radius * 1.4)


def draw_pawn(
    scene: Scene, view: SchlafluState, player: int, x: float, y: float, size: float
) -> None:
    """Red's pawns have an eye, so that colour is not the only sign."""
    scene.circle(x, y, size, fill=view.seat_colours[player], stroke=EDGES[player], width=1.4)
    if player == 1:
        scene.circle(x, y, size * 0.3, fill="#ffe9e4")


def draw_score(
    scene: Scene, view: SchlafluState, player: int, figures: list[Figure], x: float, y: float
) -> None:
    width = PANEL - 14
    scene.rect(x, y, width, 226, radius=10, fill=CARD)
    draw_pawn(scene, view, player, x + 24, y + 29, 10)
    scene.text(x + 42, y + 29, view.names[player], 19, CHALK, "start", bold=True)
    scene.text(x + width - 14, y + 29, total(figures, player), 30, CHALK, "end", bold=True)
    rows = {"Stars": ["Star"], "Chains": ["Chain", "Loop"], "Mixed cells": ["Mixed"]}
    if view.zamzam_spy:
        rows["Spies"] = ["Spy"]
    for row, (label, kinds) in enumerate(rows.items()):
        mine = [f for f in figures if f.owner == player and f.kind in kinds]
        top, ink = y + 68 + 72 * row / (len(rows) - 0.5), CHALK if mine else DIM
        scene.text(x + 14, top, label + (f" ({len(mine)})" if mine else ""), 14, ink, "start")
        scene.text(x + width - 14, top, total(mine, player), 14, ink, "end", bold=bool(mine))
    bombs = "∞" if view.bombs == "unlimited" else view.bombs - view.bombs_used[player]
    mover = view.acting == player
    for row, (move, left) in enumerate(
        {"Schlaflu": view.schlaflus_left[player], "Bombe": bombs}.items()
    ):
        top, ink = y + 152 + 34 * row, CHALK if left else "#6f8a85"
        scene.rect(
            x + 10, top, width - 20, 28, radius=8, fill=TABLE, option=move if mover else None
        )
        scene.text(x + 22, top + 14, move, 14, ink, "start", bold=bool(left))
        scene.text(
            x + width - 22, top + 14, f"{left} left" if left else "none left", 12, ink, "end"
        )


def draw_choices(scene: Scene, view: SchlafluState, x: float, y: float) -> None:
    """Offer the options that are no cell, or else explain the board."""
    words = [o for o in view.options if o in (*view.names, "none", "stop", "pass")]
    width = (PANEL - 8) / max(1, len(words))
    for index, word in enumerate(words):
        scene.button(x + index * width, y + 10, width - 6, 36, word, option=word)
    if not words:
        scene.rect(x + 4, y + 9, 22, 15, radius=6, fill=RIM)
        scene.text(x + 34, y + 17, "on the rim", 12, DIM, "start")
        scene.line([(x + 7, y + 40), (x + 23, y + 40)], stroke=BRIDGE, width=7)
        scene.text(x + 34, y + 40, "joins neighbours", 12, DIM, "start")
