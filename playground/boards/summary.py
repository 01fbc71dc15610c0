"""How a board shows itself: its counts, its attributes, what was left out, and its picture."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from playground.boards.kinds import Graph
from playground.boards.overlay import Overlay
from playground.markup import html
from playground.sheets.deck import type_of
from playground.words import counted


def summary(board: Graph, title: str, doubts: Sequence[str], notes: Sequence[str]) -> str:
    counts = counted(len(board), "cell"), counted(board.number_of_edges(), "border")
    types = _types(board.nodes.values()), _types(board.edges.values())
    picture = Overlay(board, title).picture(links=True)
    return str(html("sheets.board", *counts, *types, doubts, notes, picture))


def _types(things: Collection[Mapping[str, Any]]) -> dict[str, str]:
    keys = dict.fromkeys(key for fields in things for key in fields if key not in ("pos", "shape"))
    return {key: type_of([fields.get(key) for fields in things]) for key in keys}
