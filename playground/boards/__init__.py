"""Boards as networkx graphs: loading, making, analysing, drawing. It all loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.boards.analysis import Analysis, analyse
    from playground.boards.board import Board
    from playground.boards.difference import Difference, compare_boards
    from playground.boards.files import as_board, load_board, save_board
    from playground.boards.generate import hex_board, potato_board, square_board
    from playground.boards.layout import Plan
    from playground.boards.overlay import Overlay
    from playground.boards.pictures import board_picture, plan, save_figure
    from playground.boards.renaming import rename_cells

_HOMES = {
    "board_picture": "pictures",
    "analyse": "analysis",
    "compare_boards": "difference",
    "save_figure": "pictures",
    "Analysis": "analysis",
    "Difference": "difference",
    "Overlay": "overlay",
    "Board": "board",
    "Plan": "layout",
    "as_board": "files",
    "hex_board": "generate",
    "load_board": "files",
    "plan": "pictures",
    "potato_board": "generate",
    "rename_cells": "renaming",
    "save_board": "files",
    "square_board": "generate",
}
__all__ = [
    "Analysis",
    "Board",
    "Difference",
    "Overlay",
    "Plan",
    "analyse",
    "as_board",
    "board_picture",
    "compare_boards",
    "hex_board",
    "load_board",
    "plan",
    "potato_board",
    "rename_cells",
    "save_board",
    "save_figure",
    "square_board",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'playground.boards' has no attribute {name!r}")
    return getattr(import_module(f"playground.boards.{_HOMES[name]}"), name)
