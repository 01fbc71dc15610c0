"""What follows from the rest of a map: kinds, crossings, units and powers.

A map may leave them out. In the studio they follow each edit, unless the designer has set them.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from playground.games.diplomacy.maps.pieces import region_of

Graph = Any  # A networkx graph that is free to edit.
Pairs = tuple[tuple[str, str], ...]
COMPASS = {"NC": (0, -1), "SC": (0, 1), "EC": (1, 0), "WC": (-1, 0)}


def places_of(code: str, cell: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(f"{code}/{coast}" for coast in cell.get("coasts", ())) or (code,)


def complete(board: Graph) -> None:
    """Fill in what is left out, and drop what names a region or a power that is gone."""
    listed = [str(power).upper() for power in board.graph.get("powers", ())]
    for code, cell in board.nodes.items():
        cell.setdefault("kind", _kind(board, code))
        if cell.get("home"):
            cell["home"] = str(cell["home"]).upper()
            if cell["home"] not in listed:
                cell.setdefault("unit", "A")
        if "arsenal" not in cell and (cell.get("centre") or cell.get("home")):
            cell["arsenal"] = True
        if cell.get("unit") in ("A", "F"):
            cell["unit"] += f" {places_of(code, cell)[0] if cell['unit'] == 'F' else code}"
    for a, b, border in _shores_first(board):
        if "army" not in border and "fleet" not in border:
            border.update(army=_armies(board, a, b), fleet=_fleets(board, a, b))
        elif isinstance(border.get("fleet"), bool):
            border["fleet"] = _fleets(board, a, b, asked=True) if border["fleet"] else ()
    _tidy_about(board, listed)


def follow(board: Graph, before: Graph) -> None:
    """Bring a map into line after an edit."""
    for code, cell in board.nodes.items():
        _follow_region(board, code, cell, before)
    for a, b, border in _shores_first(board):
        _follow_border(board, a, b, border, before)
    for code, cell in board.nodes.items():
        if cell.get("coasts") and cell["coasts"] == before.nodes.get(code, {}).get("coasts"):
            _drop_dry_coasts(board, code, cell)
        _fit_unit(code, cell)
    complete(board)
    if straits := board.graph.get("straits"):
        kinds = [[board.nodes[code]["kind"] for code in strait] for strait in straits]
        pairs = zip(straits, kinds, strict=True)
        board.graph["straits"] = tuple(x for x, kind in pairs if kind == ["sea", "coast", "sea"])


def _follow_region(board: Graph, code: str, cell: dict[str, Any], before: Graph) -> None:
    old = before.nodes.get(code, {})
    was_set = old and not cell.get("kind") == old.get("kind") == _kind(before, code)
    if "kind" not in cell or (cell["kind"] != "sea" and not was_set):
        cell["kind"] = _kind(board, code)
    if cell.pop("centre", False) or (cell.get("home") and not old.get("home")):
        cell["arsenal"] = True
    if cell["kind"] == "sea" != old.get("kind"):
        cell["arsenal"] = False
    if old.get("home") and not cell.get("arsenal"):
        cell.pop("home", None)
    if isinstance(cell.get("coasts"), str):
        cell["coasts"] = tuple(cell["coasts"].upper().replace(",", " ").split())
    if cell["kind"] != "coast" and old.get("coasts"):
        cell.pop("coasts", None)
    if cell.get("home") and not old.get("home"):
        cell.setdefault("unit", "A")
    if not cell.get("home") and (old.get("home") or not old):
        cell.pop("unit", None)


def _fit_unit(code: str, cell: dict[str, Any]) -> None:
    """Keep a unit to its own region. One that is left high and dry becomes an army."""
    kind, _, place = str(cell.get("unit", "")).partition(" ")
    kind = {"army": "A", "fleet": "F"}.get(kind.lower(), kind.upper())
    if kind == "F" and cell["kind"] == "coast":
        wanted, places = f"{code}/{place.partition('/')[2].upper()}", places_of(code, cell)
        cell["unit"] = f"F {wanted if wanted in places else places[0]}"
    elif kind in ("A", "F"):
        cell["unit"] = f"A {code}"


def _follow_border(board: Graph, a: str, b: str, border: dict[str, Any], before: Graph) -> None:
    old, kinds = before.get_edge_data(a, b), _kinds(board, a, b)
    army, fleet = border.get("army"), border.get("fleet")
    if old is None:  # One that was cut from another is no more on a shore than that was.
        army_follows, fleet_follows = True, fleet != () or "sea" in kinds
        if "sea" in kinds and (inherited := _inherited(board, a, b, _pairs(border))):
            border["fleet"], fleet_follows = inherited, False
    else:
        possible = {frozenset(pair) for pair in _all_pairs(board, a, b) if "inland" not in kinds}
        army_follows = army == old.get("army") and (army == _armies(before, a, b) or "sea" in kinds)
        fleet_follows = fleet == old.get("fleet") and (
            _unordered(fleet) == _unordered(_fleets(before, a, b))
            or not _unordered(fleet) <= possible
            or kinds != _kinds(before, a, b)
        )
    if army is None or army_follows:
        border["army"] = _armies(board, a, b)
    if fleet is None or fleet_follows:
        border["fleet"] = _fleets(board, a, b)


def _inherited(board: Graph, a: str, b: str, pairs: Pairs) -> Pairs:
    """A sea that was cut from another takes over the coasts that no other sea touches."""
    coasts = {x for pair in pairs for x in pair if "/" in x and region_of(x) in (a, b)}
    if not (dry := {place for place in coasts if _seas(board, place) <= {a, b}}):
        return ()
    wanted = dry | {_facing(board, a, b), _facing(board, b, a)} & coasts
    return tuple(pair for pair in _all_pairs(board, *sorted((a, b))) if wanted & {*pair})


def _drop_dry_coasts(board: Graph, code: str, cell: dict[str, Any]) -> None:
    """A coast needs a sea, and a region with one coast is not split."""
    wet = [place for place in places_of(code, cell) if _seas(board, place)]
    if len(wet) < len(cell["coasts"]):
        cell["coasts"] = tuple(place.partition("/")[2] for place in wet if wet[1:])
        for other, border in board[code].items():
            pairs = (pair for pair in _pairs(border) if set(pair) & set(wet))
            border["fleet"] = tuple(pairs) if wet[1:] else _fleets(board, code, other)


def _tidy_about(board: Graph, listed: list[str]) -> None:
    about, homes = board.graph, [home for _, home in board.nodes(data="home") if home]
    about["powers"] = tuple(dict.fromkeys([*(x for x in listed if x in homes), *homes]))
    if "neutral_first" in about:
        named = (str(power).upper() for power in about["neutral_first"])
        about["neutral_first"] = tuple(power for power in named if power in homes)
    if "straits" in about:
        about["straits"] = tuple(x for x in about["straits"] if all(map(board.has_node, x)))
    if "optional" in about:
        about["optional"] = {
            name: {key: code for key, code in how.items() if code in board}
            for name, how in about["optional"].items()
            if how.get("cell") in board
        }


def _kind(board: Graph, code: str) -> str:
    return "coast" if any(board.nodes[x].get("kind") == "sea" for x in board[code]) else "inland"


def _kinds(board: Graph, a: str, b: str) -> tuple[str, ...]:
    return tuple(board.nodes[code].get("kind") or _kind(board, code) for code in (a, b))


def _shores_first(board: Graph) -> list[tuple[str, str, dict[str, Any]]]:
    """Whether fleets follow a border between two lands depends on those lands' seas."""
    return sorted(board.edges(data=True), key=lambda x: "sea" not in _kinds(board, *x[:2]))


def _armies(board: Graph, a: str, b: str) -> bool:
    return "sea" not in _kinds(board, a, b)


def _fleets(board: Graph, a: str, b: str, asked: bool = False) -> Pairs:
    """Fleets reach a sea from the coast that faces it, and follow two coasts of one sea."""
    a, b = sorted((a, b), key=str)
    kinds = _kinds(board, a, b)
    facing = ((_facing(board, a, b), _facing(board, b, a)),)
    if "inland" in kinds:
        return facing if asked else ()
    if "sea" in kinds:
        return facing
    found = tuple((x, y) for x, y in _all_pairs(board, a, b) if _seas(board, x) & _seas(board, y))
    return found or (facing if asked else ())


def _facing(board: Graph, code: str, other: str) -> str:
    """Find the coast of a region that is nearest to another."""
    cell = board.nodes[code]
    (x, y), goal = cell.get("pos", (0, 0)), board.nodes[other].get("pos", (0, 0))

    def gap(place: str) -> float:
        dx, dy = COMPASS.get(coast := place.partition("/")[2], (0, 0))
        return math.dist(cell.get("coast_pos", {}).get(coast, (x + dx / 99, y + dy / 99)), goal)

    return min(places_of(code, cell), key=gap) if cell.get("coasts") else code


def _seas(board: Graph, place: str) -> set[str]:
    code = place if place in board else region_of(place)
    seas = {sea: x for sea, x in board[code].items() if board.nodes[sea].get("kind") == "sea"}
    if place == code:
        return set(seas)
    return {sea for sea, border in seas.items() if any(place in pair for pair in _pairs(border))}


def _all_pairs(board: Graph, a: str, b: str) -> list[tuple[str, str]]:
    return [(x, y) for x in places_of(a, board.nodes[a]) for y in places_of(b, board.nodes[b])]


def _pairs(border: Mapping[str, Any]) -> Pairs:
    return fleet if isinstance(fleet := border.get("fleet"), tuple) else ()


def _unordered(pairs: Any) -> set[frozenset[str]]:
    return {frozenset(pair) for pair in _pairs({"fleet": pairs})}
