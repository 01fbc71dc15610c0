"""Checking a designer's own map, and filling in what a sketch leaves out."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import playground as pg
from playground import boards

Attributes = Mapping[str, Any]  # Of a cell or a border.
CODE = "[A-Z][A-Z0-9]+"


def places_of(code: str, cell: Attributes) -> tuple[str, ...]:
    return tuple(f"{code}/{coast}" for coast in cell.get("coasts", ())) or (code,)


def playable(source: object) -> boards.Board:
    """Accept a designer's own map, or say why Diplomacy cannot be played on it."""
    board = boards.as_board(source)
    if "powers" not in board.graph:
        board = _completed(board)
    powers = board.graph.get("powers")
    if not isinstance(powers, tuple) or len(set(powers)) < max(2, len(powers)):
        raise pg.BoardError('its "about" must list two or more different "powers".')
    if not all(isinstance(power, str) and power.isupper() for power in powers):
        raise pg.BoardError(f"its powers must be named in capitals, not {powers}.")
    try:
        for code, cell in board.nodes(data=True):
            if fault := _cell_fault(code, cell, powers):
                raise pg.BoardError(f"region {code!r} {fault}.")
        for a, b, border in board.edges(data=True):
            if fault := _border_fault(board, a, b, border):
                raise pg.BoardError(f"the border between {a} and {b} {fault}.")
        if fault := _about_fault(board):
            raise pg.BoardError(f"{fault}.")
    except (TypeError, AttributeError) as error:
        raise pg.BoardError(f"one of its attributes is of the wrong type ({error}).") from None
    return board


def _completed(sketch: boards.Board) -> boards.Board:
    """Fill in a plain board, whose cells may be marked `home`, `centre` or `kind="sea"`."""
    import networkx as nx

    codes = {cell: re.sub("[^A-Z0-9]", "", str(cell).upper()) for cell in sketch}
    codes = {cell: code if re.fullmatch(CODE, code) else f"R{code}" for cell, code in codes.items()}
    if len(set(codes.values())) < len(codes):
        raise pg.BoardError("two cells have names that differ only by case or punctuation.")
    board = nx.relabel_nodes(sketch, codes)
    seas = {code for code in board if board.nodes[code].get("kind") == "sea"}
    for code, cell in board.nodes(data=True):
        cell.setdefault("kind", "coast" if seas.intersection(board[code]) else "inland")
        cell.setdefault("arsenal", bool(cell.get("centre") or cell.get("home")))
        if cell.get("home"):
            cell.update(home=str(cell["home"]).upper(), unit=cell.get("unit", "A"))
            if cell["unit"] in ("A", "F"):
                cell["unit"] += f" {code}"
    for a, b, border in board.edges(data=True):
        if "army" not in border and "fleet" not in border:
            at_sea = not seas.isdisjoint((a, b))
            afloat = at_sea or seas.intersection(board[a], board[b])
            border.update(army=not at_sea, fleet=[(a, b)] if afloat else [])
    homes = (board.nodes[code].get("home") for code in board)
    board.graph["powers"] = [*dict.fromkeys(filter(None, homes))]
    if len(board.graph["powers"]) < 2:
        raise pg.BoardError('it needs two powers or more. Give some cells a "home", such as "Red".')
    return boards.as_board(board)


def _cell_fault(code: Any, cell: Attributes, powers: tuple[str, ...]) -> str:
    kind, places = cell.get("kind"), places_of(code, cell)
    if not isinstance(code, str) or not re.fullmatch(CODE, code):
        return "needs a code of two or more capitals, such as PAR"
    if kind not in ("sea", "coast", "inland"):
        return f'needs a "kind" among sea, coast and inland, not {kind!r}'
    if not set(cell.get("coasts", ())) <= ({"NC", "SC", "EC", "WC"} if kind == "coast" else set()):
        return 'may have "coasts" only if it is a coast, and among NC, SC, EC and WC'
    if cell.get("arsenal") and kind == "sea":
        return "is a sea, so it cannot be an arsenal"
    if cell.get("home") and (cell["home"] not in powers or not cell.get("arsenal")):
        return f'has a "home", so it must be an arsenal of one of {", ".join(powers)}'
    units = [f"A {code}", *(f"F {place}" for place in places if kind == "coast")]
    if "unit" in cell and (cell["unit"] not in units or not cell.get("home")):
        return f'has a "unit", so it must be a home, and the unit one of {", ".join(units)}'
    return ""


def _border_fault(board: boards.Board, a: str, b: str, border: Attributes) -> str:
    kinds = board.nodes[a]["kind"], board.nodes[b]["kind"]
    if border.get("army") and "sea" in kinds:
        return "is open to armies, but one side is a sea"
    if border.get("fleet") and "inland" in kinds:
        return "is open to fleets, but one side is inland"
    pairs = [(x, y) for x in places_of(a, board.nodes[a]) for y in places_of(b, board.nodes[b])]
    for pair in border.get("fleet", ()):
        if pair not in pairs and pair[::-1] not in pairs:
            return f'has {pair!r} under "fleet", which must list pairs such as {list(pairs[0])}'
    return ""


def _about_fault(board: boards.Board) -> str:
    about, kinds = board.graph, dict(board.nodes(data="kind"))
    for power in about["powers"]:
        if all(home != power for _, home in board.nodes(data="home")):
            return f"{power} has no home arsenal"
    if strangers := [p for p in about.get("neutral_first", ()) if p not in about["powers"]]:
        return f'"neutral_first" names {strangers[0]!r}, which is not one of its powers'
    for strait in about.get("straits", ()):
        if [kinds.get(code) for code in strait] != ["sea", "coast", "sea"]:
            return f"a strait lists a sea, a coast and a sea, unlike {strait!r}"
    for name, how in about.get("optional", {}).items():
        if how.get("cell") not in kinds or how.get("part_of", how["cell"]) not in kinds:
            return f'the "cell" and "part_of" of optional {name!r} must be regions'
    return ""
