"""Board files. Ours is versioned JSON, a line a cell and a line a border; others are read too."""

import functools
import json
import math
import os
import unicodedata
from pathlib import Path
from typing import Any

import networkx as nx

from playground.boards.board import MAX_CELLS, Board, board_of, frozen, make_board
from playground.boards.graphml import graphml_text, read_graphml
from playground.boards.kinds import BoardSource, Graph
from playground.boards.text import (
    adjacency_text,
    edges_text,
    is_adjacency,
    read_adjacency,
    read_edges,
)
from playground.bundled import bundled
from playground.engine.errors import BoardError, listing, unknown
from playground.engine.params import freeze
from playground.engine.values import FrozenDict, is_number
from playground.files import StrPath, decode_text, read_bytes, read_json, write_text
from playground.sheets.grid import read_grids, read_text
from playground.sheets.rows import best_grid

VERSION = 1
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
        ".json": _json_text,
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
            board = _from_json(data)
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


def _json_text(board: Board) -> str:
    cells = [{"cell": str(cell), **fields} for cell, fields in board.nodes(data=True)]
    borders = [{"between": [str(a), str(b)], **fields} for a, b, fields in board.edges(data=True)]
    line = functools.partial(json.dumps, ensure_ascii=False, allow_nan=False)
    parts = [
        f'"format": "playground-board", "version": {VERSION}',
        f'"about": {line(board.graph)}',
        '"cells": [\n  ' + ",\n  ".join(map(line, cells)) + "\n ]",
        '"borders": [\n  ' + ",\n  ".join(map(line, borders)) + "\n ]",
    ]
    return "{\n " + ",\n ".join(parts) + "\n}\n"


def _from_json(data: dict[str, Any]) -> Board:
    cells, about = _cells(_entries(data, "cells")), data.get("about", {})
    if not isinstance(about, dict):
        raise BoardError('"about" must be an object.')
    return make_board(cells, _borders(_entries(data, "borders"), cells), freeze(about))


def _entries(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = data.get(key)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BoardError(f'"{key}" must be a list of objects.')
    return entries


def _cells(entries: list[dict[str, Any]]) -> dict[str, FrozenDict]:
    if not 0 < len(entries) <= MAX_CELLS:
        raise BoardError(f"a board has from 1 to {MAX_CELLS:,} cells, not {len(entries):,}.")
    cells: dict[str, FrozenDict] = {}
    for number, entry in enumerate(entries, 1):
        name = _name(entry.pop("cell", None))
        if not name:
            raise BoardError(f'cell number {number} has no name under "cell".')
        if name in cells:
            raise BoardError(f"two cells are named {name!r}.")
        if not _is_point(entry.get("pos", [0, 0])):
            raise BoardError(f'the "pos" of {name!r} must be [x, y].')
        shape = entry.get("shape", [[0, 0]] * 3)
        if not isinstance(shape, list) or len(shape) < 3 or not all(map(_is_point, shape)):
            raise BoardError(f'the "shape" of {name!r} must list three or more [x, y] points.')
        cells[name] = freeze(entry)
    return cells


def _borders(entries: list[dict[str, Any]], cells: dict[str, FrozenDict]) -> list[Any]:
    borders = []
    for number, entry in enumerate(entries, 1):
        ends = entry.pop("between", None)
        if not isinstance(ends, list) or len(ends) != 2 or ends[0] == ends[1]:
            raise BoardError(f'border number {number} must name two cells under "between".')
        for end in ends:
            if _name(end) not in cells:
                raise BoardError(f"border {listing(ends)}: {unknown('cell', end, cells)}")
        borders.append((*map(_name, ends), freeze(entry)))
    return borders


def _name(value: Any) -> str:
    return unicodedata.normalize("NFC", str(value)) if type(value) in (str, int) else ""


def _is_point(value: Any) -> bool:
    pair = isinstance(value, list) and len(value) == 2
    return pair and all(is_number(x) and math.isfinite(x) for x in value)
