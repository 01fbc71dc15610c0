"""Drawing any board: for a game's `picture`, or to print."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from playground.boards.files import as_board
from playground.boards.kinds import BoardSource, Cell
from playground.boards.layout import Plan, fit
from playground.boards.overlay import LINK, TABLE, Overlay
from playground.drawing.quick import draw_piece
from playground.drawing.scene import Scene
from playground.engine.errors import BoardError, unknown
from playground.engine.game import Game
from playground.files import StrPath, write_bytes


def plan(board: BoardSource, x: float, y: float, width: float, height: float) -> Plan:
    """Fit a board into a box. Cells with no shape are discs; with no `pos`, they are laid out."""
    return fit(as_board(board), x, y, width, height)


def board_picture(
    view: Game, board: BoardSource, pieces: Mapping[Cell, Any] | None = None
) -> Scene:
    """Draw a board for a game's `picture`. Cells are options, and a piece is a seat or any text."""
    scene, places = Scene(700, 480), plan(board, 16, 16, 668, 448)
    scene.rect(0, 0, 700, 480, radius=14, fill=TABLE)
    ground, size = Overlay(places.board, ""), min(places.radius, 60)
    for a, b in places.board.edges:
        for lane in places.lanes(a, b, size / 3):
            scene.line(lane, stroke=LINK, width=size / 6)
    for cell, (x, y) in places.centres.items():
        scene.polygon(places.blobs[cell], size / 2, fill=ground.fill(cell), option=cell)
        piece = (pieces or {}).get(cell)
        scene.text(
            x, y if piece is None else y - size * 0.62, cell, size / 3.6, LINK, fit=size * 1.5
        )
        draw_piece(scene, view, x, y, size * 0.42, piece, "#222")
    return scene


def save_figure(subject: Any, path: StrPath, graph: bool = False) -> None:
    """Write a PNG, SVG or PDF of an overlay; or, of a board, a blank page to print and play on."""
    if (suffix := Path(path).suffix.lower()) not in (".png", ".svg", ".pdf"):
        raise BoardError(unknown("figure format", suffix, [".png", ".svg", ".pdf"]))
    blank = not isinstance(subject, Overlay)
    overlay = Overlay(board := as_board(subject), board.name) if blank else subject
    overlay.figure(graph, blank).savefig(picture := io.BytesIO(), format=suffix[1:], dpi=200)
    write_bytes(path, picture.getvalue(), BoardError)
