"""Checking a designer's own map."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import playground as pg
from playground import boards
from playground.games.diplomacy.maps.completing import Graph, complete, places_of

Attributes = Mapping[str, Any]  # Of a cell or a border.
Fault = tuple[tuple[Any, ...], str]  # The region or the border to blame, if any, and a sentence.
CODE = "[A-Z][A-Z0-9]+"


def playable(source: object) -> boards.Board:
    """Accept a designer's own map, with what it leaves out, or say why it cannot be played on."""
    board = boards.as_board(source)
    codes = {cell: code for cell in board if (code := _code(cell)) != cell}
    if len({codes.get(cell, cell) for cell in board}) < len(board):
        raise pg.BoardError("two cells have names that differ only by case or punctuation.")
    graph = boards.rename_cells(board, codes) if codes else board.copy()
    try:
        complete(graph)
        fault = next(faults(graph), None)
    except (TypeError, AttributeError) as error:
        raise pg.BoardError(f"one of its attributes is of the wrong type ({error}).") from None
    if fault:
        raise pg.BoardError(fault[1])
    return board if board == graph else boards.as_board(graph)


def faults(board: Graph) -> Iterator[Fault]:
    """Find all that keeps a complete map from being played on."""
    powers, codes = board.graph["powers"], dict[str, Any]()
    if len(powers) < 2:
        yield (), 'it needs two powers or more. Give some cells a "home", such as "Red".'
    for code, cell in board.nodes(data=True):
        if (twin := codes.setdefault(_code(code), code)) != code:
            yield (code,), f"{twin!r} and {code!r} differ only by case or punctuation."
        if fault := _cell_fault(code, cell):
            yield (code,), f"region {code!r} {fault}."
    for a, b, border in board.edges(data=True):
        if fault := _border_fault(board, a, b, border):
            yield (a, b), f"the border between {a} and {b} {fault}."
    for strait in board.graph.get("straits", ()):
        if [board.nodes[code]["kind"] for code in strait] != ["sea", "coast", "sea"]:
            yield (), f"a strait lists a sea, a coast and a sea, unlike {strait!r}."


def _code(cell: object) -> str:
    """Give the code by which orders name a cell: "b3" is B3, and "1" is R1."""
    code = re.sub("[^A-Z0-9]", "", str(cell).upper())
    return code if re.fullmatch(CODE, code) else f"R{code}"


def _cell_fault(code: Any, cell: Attributes) -> str:
    kind, places = cell.get("kind"), places_of(code, cell)
    if kind not in ("sea", "coast", "inland"):
        return f'needs a "kind" among sea, coast and inland, not {kind!r}'
    if not set(cell.get("coasts", ())) <= ({"NC", "SC", "EC", "WC"} if kind == "coast" else set()):
        return 'may have "coasts" only if it is a coast, and among NC, SC, EC and WC'
    if cell.get("arsenal") and kind == "sea":
        return "is a sea, so it cannot be an arsenal"
    if cell.get("home") and not cell.get("arsenal"):
        return 'has a "home", so it must be an arsenal'
    units = [f"A {code}", *(f"F {place}" for place in places if kind == "coast")]
    if "unit" in cell and (cell["unit"] not in units or not cell.get("home")):
        return f'has a "unit", so it must be a home, and the unit one of {", ".join(units)}'
    return ""


def _border_fault(board: Graph, a: str, b: str, border: Attributes) -> str:
    kinds = board.nodes[a]["kind"], board.nodes[b]["kind"]
    if border.get("army") and "sea" in kinds:
        return "is open to armies, but one side is a sea"
    if border.get("fleet") and "inland" in kinds:
        return "is open to fleets, but one side is inland"
    pairs = [(x, y) for x in places_of(a, board.nodes[a]) for y in places_of(b, board.nodes[b])]
    for pair in border.get("fleet") or ():
        if pair not in pairs and pair[::-1] not in pairs:
            return f'has {pair!r} under "fleet", which must list pairs such as {list(pairs[0])}'
    return ""
