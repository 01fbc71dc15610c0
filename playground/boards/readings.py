"""What each analysis means for play: a sentence, and the colours and texts of its overlay."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from playground.boards.facts import GraphFacts
from playground.boards.kinds import Cell
from playground.boards.overlay import ALARM, shades
from playground.drawing.colours import SEATS
from playground.engine.errors import listing

Reading = tuple[str, dict[Cell, str], Mapping[Cell, Any]]


def neighbours(found: GraphFacts, side: str | None) -> Reading:
    low, high = min(found.degree.values()), max(found.degree.values())
    few, many = (listing([c for c, n in found.degree.items() if n == k], 4) for k in (low, high))
    sentence = (
        f"Cells with many neighbours give the most options and are the hardest to hold: {many} "
        f"({high}). Those with few are easy to defend, or to be trapped in: {few} ({low})."
    )
    even = f"Every cell has {low} neighbours, so none is roomier than another."
    return even if low == high else sentence, shades(found.degree), found.degree


def chokepoints(found: GraphFacts, side: str | None) -> Reading:
    traffic = found.betweenness
    busiest = max(traffic, key=traffic.__getitem__)
    cuts = f"Holding {listing(found.cut_cells, 6)} (orange) cuts the board in two."
    bridges = f"So does a wall on {listing((f'{a}|{b}' for a, b in found.bridges), 6)}."
    sentence = cuts if found.cut_cells else "No single cell cuts the board in two."
    if found.bridges and found.cut_cells:
        sentence += f" {bridges}"
    sentence += (
        f" The busiest is {busiest}: {traffic[busiest]:.0%} of shortest routes pass through it."
    )
    fills = shades(traffic) | dict.fromkeys(found.cut_cells, ALARM)
    return sentence, fills, {cell: f"{share:.0%}" for cell, share in traffic.items()}


def distance(found: GraphFacts, side: str | None) -> Reading:
    side = side or next(iter(found.starts))
    moves = found.distances[side]
    rivals = (
        moves.get(c, math.inf) for s, cells in found.starts.items() if s != side for c in cells
    )
    nearest = min(rivals, default=math.inf)
    sentence = f"From “{side}”, the farthest cell is {max(moves.values(), default=0)} moves away."
    if nearest < math.inf:
        sentence += f" A rival starts {nearest} away, which sets how soon they meet."
    return sentence, shades({cell: -n for cell, n in moves.items()}), moves


def territory(found: GraphFacts, side: str | None) -> Reading:
    counts, colours = Counter(found.territory.values()), _colours(found.starts)
    shares = (f"{counts[side]} from “{side}”" for side in found.starts)
    sentence = (
        f"Cells that each side reaches first: {listing(shares)}. "
        f"The {counts[None]} pale ones are as near to two sides, so expect the fighting there."
    )
    fills = {cell: colours[side] for cell, side in found.territory.items() if side is not None}
    return sentence, fills, {cell: "start" for cells in found.starts.values() for cell in cells}


def symmetry(found: GraphFacts, side: str | None) -> Reading:
    links: Any = nx.empty_graph(found.graph)
    links.add_edges_from(pair for mapping in found.symmetries for pair in mapping.items())
    families = [family for family in nx.connected_components(links) if len(family) > 1]
    count, colours = len(found.symmetries), _colours(range(len(families)))
    ways = f"at least {count}" if count == found.MOST_SYMMETRIES else count
    sentence = (
        f"The board is the same in {ways} ways. Cells "
        "with the same number play alike, so they make fair starts for rival sides."
    )
    if not families:
        searched = len(found.graph) <= found.SYMMETRY_UP_TO
        sentence = (
            "No two cells play exactly alike, so only playtests can show that starts are fair."
        )
        sentence = sentence if searched else "The board is too large to search for symmetries."
    numbers = {cell: n for n, family in enumerate(families) for cell in family}
    return (
        sentence,
        {c: colours[n] for c, n in numbers.items()},
        {c: n + 1 for c, n in numbers.items()},
    )


def regions(found: GraphFacts, side: str | None) -> Reading:
    numbers = {cell: n for n, region in enumerate(found.regions) for cell in region}
    between, colours = (
        sum(numbers[a] != numbers[b] for a, b in found.graph.edges),
        _colours(range(len(found.regions))),
    )
    sentence = (
        f"The board falls into {len(found.regions)} neighbourhoods, with {between} of its "
        f"{found.graph.number_of_edges()} borders between them. The fewer those are, the more "
        "each will be a fight of its own."
    )
    return (
        sentence,
        {c: colours[n] for c, n in numbers.items()},
        {c: n + 1 for c, n in numbers.items()},
    )


def _colours(keys: Iterable[Any]) -> dict[Cell, str]:
    return {key: SEATS[n % len(SEATS)] for n, key in enumerate(keys)}


READINGS = {
    f.__name__: f for f in (neighbours, chokepoints, distance, territory, symmetry, regions)
}
