"""The board of a game, wherever it keeps it, drawn at a size that pieces fit."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from playground.boards.board import Board
from playground.boards.files import as_board
from playground.boards.generate import square_board
from playground.boards.layout import fit
from playground.boards.lettering import LEADING, Lettering, joints, pale_fills
from playground.drawing.scene import Scene
from playground.drawing.shapes import FONT
from playground.engine.errors import BoardError
from playground.engine.game import Game, param_values
from playground.engine.values import is_graph
from playground.pages.components import constants

ROOM = 11  # Millimetres from the middle to the side of all but the smallest cells.
EDGE, MOST_PAGES = 2, 16


def board_in(rules: Game, state: Mapping[str, Any]) -> Board | None:
    """Look in the state, in the parameters and in the code. A table of rows is a grid."""
    if hasattr(rules, "plain_board"):
        return as_board(rules.plain_board())
    values = param_values(rules)
    near = [*state.values(), *values.values(), *constants(type(rules)).values()]
    near += [x for value in state.values() for x in getattr(value, "__dict__", {}).values()]
    if graphs := [value for value in near if is_graph(value) and len(value) > 1]:
        return as_board(graphs[0])
    with contextlib.suppress(BoardError):
        return as_board(values.get("board"))
    for rows in state.values():
        is_grid = type(rows) is list and rows and all(type(row) is list for row in rows)
        if is_grid and len(rows) != rules.players and len({*map(len, rows)}) == 1 and rows[0][1:]:
            return square_board(len(rows[0]), len(rows))
    return None


class Tiled(NamedTuple):
    """A drawing, its size in millimetres, and the pages that it takes."""

    svg: str
    width: float
    height: float
    columns: int
    rows: int
    key: list[str]


def tiled(board: Board, page: tuple[float, float]) -> Tiled:
    """Fill the fewest pages on which the cells have room."""
    sizes = [(c, r) for c in range(1, 7) for r in range(1, 7) if c * r <= MOST_PAGES]
    trial = fit(board, 0, 0, 1000, 1000)
    spans: list[float] = [
        max(axis) - min(axis)
        for axis in zip(*(p for x in trial.outlines.values() for p in x), strict=True)
    ]

    def scale(size: tuple[int, int]) -> float:
        return min(
            (n * side - 2 * EDGE) / span for n, side, span in zip(size, page, spans, strict=True)
        )

    tight = sorted(trial.room.values())[len(board) // 4]
    roomy = [size for size in sizes if tight * scale(size) >= ROOM]
    columns, rows = (
        min(roomy, key=lambda x: (math.prod(x), -scale(x))) if roomy else max(sizes, key=scale)
    )
    width, height = (span * scale((columns, rows)) for span in spans)
    plan, scene = fit(board, EDGE, EDGE, width, height), Scene(width + 2 * EDGE, height + 2 * EDGE)
    fills, (links, walls) = pale_fills(board), joints(plan)
    for cell, outline in plan.outlines.items():
        scene.polygon(outline, fill=fills[cell], stroke="#333", width=0.35)
    for lines, colour, thickness in ((links, "#777", 0.8), (walls, "#111", 1.6)):
        for line in lines:
            scene.line(line, stroke=colour, width=thickness)
    lettering = Lettering(plan, 2, 4.5)
    for (x, y), words, size in lettering.labels.values():
        for number, text in enumerate(words):
            scene.text(x, y + (number - (len(words) - 1) / 2) * LEADING * size, text, size, "#555")
    svg = scene.svg().replace(FONT, "DejaVu Sans")
    return Tiled(svg, scene.width, scene.height, columns, rows, lettering.key)
