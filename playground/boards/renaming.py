"""Renaming cells, and whatever names them."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from playground.boards.kinds import Cell, Graph
from playground.engine.errors import BoardError, unknown


def rename_cells(board: Graph, names: Mapping[Cell, str]) -> Graph:
    """Copy a board with some cells renamed, in the lists of its borders and its `graph` too.

    >>> board = nx.Graph(straits=[["a", "b"]])
    >>> board.add_edge("a", "b", fleet=[["a", "b/NC"]])
    >>> renamed = rename_cells(board, {"b": "Bay"})
    >>> renamed.graph, renamed["a"]["Bay"]
    ({'straits': (('a', 'Bay'),)}, {'fleet': (('a', 'Bay/NC'),)})
    """
    if missing := [cell for cell in names if cell not in board]:
        raise BoardError(unknown("cell", missing[0], map(str, board)))
    if len({names.get(cell, cell) for cell in board}) < len(board):
        raise BoardError("Two cells would have one name.")
    graph: Graph = nx.relabel_nodes(nx.Graph(board), names)
    by_text = {str(cell): name for cell, name in names.items()}
    for fields in (graph.graph, *graph.edges.values()):
        fields |= followed(fields, by_text)
    for cell, name in names.items():  # Such as a unit that starts there: "F STP/NC".
        for key, value in graph.nodes[name].items():
            kind, _, place = value.partition(" ") if isinstance(value, str) else ("", "", "")
            if len(kind) == 1 and place.partition("/")[0] == str(cell):
                graph.nodes[name][key] = f"{kind} {_renamed(place, by_text)}"
    return graph


def followed(fields: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Give the attributes that are lists or dicts, with some cells renamed in them."""
    return {k: _renamed(v, names) for k, v in fields.items() if isinstance(v, tuple | list | dict)}


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    """A name may have a part after "/", and a dict's key may be several names."""
    if isinstance(value, str):
        cell, slash, part = value.partition("/")
        return names.get(value) or names.get(cell, cell) + slash + part
    if isinstance(value, tuple | list):
        is_points = value and isinstance(value[0], float)
        return value if is_points else tuple(_renamed(item, names) for item in value)
    if isinstance(value, dict):
        return {_key(key, names): _renamed(item, names) for key, item in value.items()}
    return value


def _key(key: Any, names: Mapping[str, str]) -> Any:
    is_several = isinstance(key, str) and " " in key and key not in names
    return " ".join(_renamed(key.split(" "), names)) if is_several else _renamed(key, names)
