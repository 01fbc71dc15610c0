"""A map as it is played, written out as a board to make a variant of."""

import shapely

from playground import boards
from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import region_of


def plain_board(map: Map) -> boards.Board:
    """No region is optional any more. One that is left out goes into another, or the scenery."""
    board = map.board.copy()
    optional = board.graph.pop("optional", {})
    for code, name in map.absent.items():
        shape, whole = board.nodes[code].get("shape"), optional[name].get("part_of")
        board.remove_node(code)
        if whole and shape:
            both = shapely.Polygon(shape) | shapely.Polygon(board.nodes[whole]["shape"])
            board.nodes[whole]["shape"] = shapely.get_coordinates(both)[:-1].tolist()
        elif shape:
            board.graph["scenery"] = (*board.graph.get("scenery", ()), shape)
        for other in map.touching.get(whole, ()):
            places, moves = map.places[whole], map.moves["F"]
            pairs = [(x, y) for x in places for y in moves.get(x, ()) if region_of(y) == other]
            fleet = sorted(tuple(sorted(pair)) for pair in pairs)
            board.add_edge(whole, other, army=other in map.moves["A"].get(whole, ()), fleet=fleet)
    for unit in map.start:
        board.nodes[unit.region]["unit"] = str(unit)
    return boards.as_board(board)
