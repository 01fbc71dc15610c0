"""Our own format: versioned JSON, a line a cell and a line a border."""

import functools
import json
import math
import unicodedata
from typing import Any

import networkx as nx

from playground.boards.board import MAX_CELLS, Board, frozen
from playground.boards.kinds import Graph
from playground.boards.routes import add_routes
from playground.engine.errors import listing, unknown
from playground.engine.values import is_number

VERSION = 1


def json_text(board: Graph) -> str:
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


def from_json(data: dict[str, Any]) -> Board:
    cells, about = _cells(_entries(data, "cells")), data.get("about", {})
    if not isinstance(about, dict):
        raise ValueError('"about" must be an object.')
    graph: Graph = nx.Graph()
    graph.graph.update(about)
    graph.add_nodes_from(cells.items())
    add_routes(graph, _borders(_entries(data, "borders"), cells))
    board: Board = frozen(graph)
    return board


def _entries(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = data.get(key)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise ValueError(f'"{key}" must be a list of objects.')
    return entries


def _cells(entries: list[dict[str, Any]]) -> dict[str, Any]:
    if len(entries) > MAX_CELLS:
        raise ValueError(f"it has {len(entries):,} cells; the limit is {MAX_CELLS:,}.")
    cells: dict[str, Any] = {}
    for number, entry in enumerate(entries, 1):
        name = _name(entry.pop("cell", None))
        if not name:
            raise ValueError(f'cell number {number} has no name under "cell".')
        if name in cells:
            raise ValueError(f"two cells are named {name!r}.")
        if not _is_point(entry.get("pos", [0, 0])):
            raise ValueError(f'the "pos" of {name!r} must be [x, y].')
        shape = entry.get("shape", [[0, 0]] * 3)
        if not isinstance(shape, list) or len(shape) < 3 or not all(map(_is_point, shape)):
            raise ValueError(f'the "shape" of {name!r} must list three or more [x, y] points.')
        cells[name] = entry
    return cells


def _borders(entries: list[dict[str, Any]], cells: dict[str, Any]) -> list[Any]:
    borders = []
    for number, entry in enumerate(entries, 1):
        ends = entry.pop("between", None)
        if not isinstance(ends, list) or len(ends) != 2 or ends[0] == ends[1]:
            raise ValueError(f'border number {number} must name two cells under "between".')
        for end in ends:
            if _name(end) not in cells:
                raise ValueError(f"border {listing(ends)}: {unknown('cell', end, cells)}")
        borders.append((*map(_name, ends), entry))
    return borders


def _name(value: Any) -> str:
    return unicodedata.normalize("NFC", str(value)) if type(value) in (str, int) else ""


def _is_point(value: Any) -> bool:
    pair = isinstance(value, list) and len(value) == 2
    return pair and all(is_number(x) and math.isfinite(x) for x in value)
