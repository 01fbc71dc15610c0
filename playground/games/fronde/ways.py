"""The chessboard as one graph for each suit, and where those graphs lead."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

import playground as pg

if TYPE_CHECKING:
    import networkx as nx

Ways = Mapping[str, tuple[str, ...]]  # The squares that one step leads to, from each square.

TOKENS = {"S": "Pique", "D": "Carreau", "H": "Coeur", "C": "Trèfle"}
SQUARES = {f"{file}{y + 1}": (x, y) for y in range(8) for x, file in enumerate("abcdefgh")}
NAMED = {place: square for square, place in SQUARES.items()}
BLAST_HITS = 2
COMPASS = {
    **{"N": (0, 1), "NE": (1, 1), "E": (1, 0), "SE": (1, -1)},
    **{"S": (0, -1), "SW": (-1, -1), "W": (-1, 0), "NW": (-1, 1)},
}
DIRECTIONS = {
    "Pique": ("N", "SE", "SW"),
    "Carreau": ("NE", "SE", "SW", "NW"),
    "Coeur": ("NE", "S", "NW"),
    "Trèfle": ("N", "E", "S", "W"),
}


def side_of(seat: int, players: int) -> int:
    """Count quarter turns clockwise from the south side. Two players face each other."""
    return 2 * seat if players == 2 else seat


def turned(square: str, side: int) -> str:
    """Find what South's square is to the player on another side.

    >>> [turned("c1", side) for side in range(4)]
    ['c1', 'a6', 'f8', 'h3']
    """
    x, y = SQUARES[square]
    for _ in range(side):
        x, y = y, 7 - x
    return NAMED[x, y]


@cache
def step_graph(directions: tuple[str, ...], side: int) -> nx.DiGraph[str]:
    """Make the graph of a token's steps: an edge for each of its directions, from each square."""
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((square, {"pos": (x, 7 - y)}) for square, (x, y) in SQUARES.items())
    for square, (x, y) in SQUARES.items():
        for dx, dy in map(COMPASS.__getitem__, directions):
            if goal := NAMED.get((x + dx, y + dy)):
                graph.add_edge(turned(square, side), turned(goal, side))
    nx.freeze(graph)
    return graph


@cache
def step_table(directions: tuple[str, ...], side: int) -> Ways:
    graph = step_graph(directions, side)
    return {square: tuple(sorted(graph.successors(square))) for square in graph}


@cache
def distances(directions: tuple[str, ...], side: int, start: str) -> Mapping[str, int]:
    """Count the fewest steps to each square that a token can reach on an empty board."""
    import networkx as nx

    return dict(nx.single_source_shortest_path_length(step_graph(directions, side), start))


def results(
    ways: Ways, start: str, steps: int, targets: Container[str], barred: Container[str] = ()
) -> Iterator[tuple[str, str | None, int]]:
    """List how a move can end: the last square, the target met if any, and the steps then left.

    The reachable squares spread a step at a time, so the many paths to one result count once.
    """
    reached = {start: None}
    for left in range(steps, 0, -1):
        squares, reached = reached, {}
        for square in squares:
            for goal in ways[square]:
                if goal in targets:
                    yield square, goal, left
                elif goal not in barred:
                    reached[goal] = None
    for square in reached:
        yield square, None, 0


@cache
def blast(mine: str, reach: int) -> frozenset[str]:
    """Give the squares that a mine reaches: its own, and some each way along its rank and file."""
    x, y = SQUARES[mine]
    places = [place for n in range(-reach, reach + 1) for place in ((x + n, y), (x, y + n))]
    return frozenset(NAMED[place] for place in places if place in NAMED)


def with_directions(changes: object) -> dict[str, tuple[str, ...]]:
    """Accept new directions for some tokens; the others keep theirs."""
    if not isinstance(changes, Mapping) or not changes.keys() <= DIRECTIONS.keys():
        raise ValueError(f"give directions to {', '.join(DIRECTIONS)}, as in {{'Pique': ['N']}}.")
    for token, ways in changes.items():
        if not isinstance(ways, tuple) or not ways or not COMPASS.keys() >= set(ways):
            raise ValueError(f"{token} needs a list of one or more of {', '.join(COMPASS)}.")
    return DIRECTIONS | dict(changes)


def start_fault(squares: object, rules: pg.Game) -> str | None:
    """Say what is wrong with some starting squares, if anything."""
    if not isinstance(squares, tuple) or len(squares) != 4 or not SQUARES.keys() >= set(squares):
        return f"give four squares from a1 to h8, for {', '.join(TOKENS.values())}."
    sides = [side_of(seat, rules.players) for seat in range(rules.players)]
    taken = [turned(square, side) for side in sides for square in squares]
    shared = [square for square in taken if taken.count(square) > 1]
    return f"two tokens would start on {shared[0]}." if shared else None
