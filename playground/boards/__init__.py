"""Boards as networkx graphs: loading, making, analysing, drawing. It all loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.boards.analysis import analyse
    from playground.boards.board import Board, as_board
    from playground.boards.difference import compare_boards
    from playground.boards.files import load_board, save_board
    from playground.boards.generate import hex_board, potato_board, square_board
    from playground.boards.layout import Plan, plan
    from playground.boards.overlay import save_figure

_HOMES = {
    "analyse": "analysis",
    "compare_boards": "difference",
    "save_figure": "overlay",
    "Board": "board",
    "Plan": "layout",
    "as_board": "board",
    "hex_board": "generate",
    "load_board": "files",
    "plan": "layout",
    "potato_board": "generate",
    "save_board": "files",
    "square_board": "generate",
}
__all__ = [
    "Board",
    "Plan",
    "analyse",
    "as_board",
    "compare_boards",
    "hex_board",
    "load_board",
    "plan",
    "potato_board",
    "save_board",
    "save_figure",
    "square_board",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'playground.boards' has no attribute {name!r}")
    return getattr(import_module(f"playground.boards.{_HOMES[name]}"), name)
