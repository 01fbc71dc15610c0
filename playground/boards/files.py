"""Board files. Ours is versioned JSON, a line a cell and a line a border; others are read too."""

import functools
import os
from pathlib import Path

import networkx as nx

from playground.boards.board import Board, board_of, frozen
from playground.boards.graphml import graphml_text, read_graphml
from playground.boards.json_format import VERSION, from_json, json_text
from playground.boards.kinds import BoardSource, Graph
from playground.boards.text import (
    adjacency_text,
    edges_text,
    is_adjacency,
    read_adjacency,
    read_edges,
)
from playground.bundled import bundled
from playground.engine.errors import BoardError, unknown
from playground.files import StrPath, decode_text, read_bytes, read_json, write_text
from playground.sheets.grid import read_grids, read_text
from playground.sheets.rows import best_grid

BUNDLED = bundled("boards")


def load_board(source: StrPath) -> Board:
    """Load a bundled board by its name, or a file: our JSON, GraphML, an edge list or `A: B, C`.

    >>> load_board("grid5")
    <Board grid5: 25 cells, 40 borders>
    """
    if not isinstance(source, str | os.PathLike):
        raise BoardError(f"Give a board's name or a file's path, not {source!r:.60}.")
    names = sorted(path.stem for path in BUNDLED.glob("*.json"))
    if source in names:
        return _bundled(source)
    if isinstance(source, str) and not Path(source).suffix and not Path(source).exists():
        raise BoardError(f"{unknown('board', source, names)} A file's path will do too.")
    return read_board(source)


def as_board(source: object) -> Board:
    """Take a board's name, a file's path or any networkx graph, and give a frozen board."""
    if isinstance(source, str | os.PathLike):
        return load_board(source)
    if not isinstance(source, nx.Graph):
        raise BoardError(f"A board is a name, a file or a networkx graph, not {source!r:.60}.")
    return board_of(source)


def save_board(board: BoardSource, path: StrPath) -> None:
    """Write a board, in the format of the path's ending. Cells are named by their text.

    .json and .graphml keep everything; .csv keeps the borders, and .txt the borders and the rim.
    """
    board, suffix = as_board(board), Path(path).suffix.lower()
    writers = {
        ".json": json_text,
        ".graphml": graphml_text,
        ".csv": edges_text,
        ".txt": adjacency_text,
    }
    if suffix not in writers:
        raise BoardError(unknown("board format", suffix, writers))
    if len(set(map(str, board))) < len(board):
        raise BoardError("Two cells have names that read the same, so a file would merge them.")
    try:
        text = writers[suffix](board)
    except BoardError:
        raise
    except (TypeError, ValueError) as error:
        raise BoardError(f"A board file holds only numbers, text and lists: {error}.") from None
    write_text(path, text, BoardError)


def check_connected(board: Graph) -> None:
    reached = nx.node_connected_component(board, first := next(iter(board)))
    if lost := [cell for cell in board if cell not in reached]:
        raise BoardError(f"the board is in pieces: no path leads from {first!r} to {lost[0]!r}.")


@functools.cache
def _bundled(name: str) -> Board:
    return read_board(BUNDLED / f"{name}.json")


def read_board(path: StrPath, whole: bool = True) -> Board:
    """Read a file of any format, told by what it holds. A draft need not be `whole`."""
    content = read_bytes(path, BoardError)
    opening = decode_text(content[:4000]).lstrip("\ufeff \t\r\n")
    is_json = opening.startswith("{") or Path(path).suffix.lower() == ".json"
    data = read_json(path, "board", VERSION, BoardError) if is_json else None
    try:
        if data is not None:
            board = from_json(data)
        elif opening.startswith(("<?xml", "<graphml", "<!")):
            board = frozen(read_graphml(content))
        elif not opening.startswith("PK\x03") and is_adjacency(text := read_text(content)):
            board = frozen(read_adjacency(text))
        else:
            board = frozen(
                read_edges(best_grid(read_grids(path), ["from_", "to", "source", "target"]))
            )
        if not board:
            raise BoardError("there are no cells.")
        if whole:
            check_connected(board)
    except (ValueError, RecursionError) as error:
        raise BoardError(f"In {path}: {str(error).removeprefix(f'In {path}: ')}") from None
    return board
