"""What each analysis means for play: a sentence, and the colours and texts of its overlay."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from playground.boards.facts import GraphFacts
from playground.boards.kinds import Cell
from playground.boards.overlay import ALARM, THIN, shades
from playground.drawing.colours import SEATS
from playground.engine.errors import listing
from playground.words import counted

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
    cuts_up = "cuts the board in two" if len(found.pieces) == 1 else "cuts off yet more"
    cuts = f"Holding {listing(found.cut_cells, 6)} (orange) {cuts_up}."
    bridges = f"So does a wall on {listing((f'{a}|{b}' for a, b in found.bridges), 6)}."
    sentence = cuts if found.cut_cells else f"No single cell {cuts_up}."
    if found.bridges and found.cut_cells:
        sentence += f" {bridges}"
    if share := traffic[busiest]:
        sentence += f" The busiest is {busiest}: {share:.0%} of shortest routes pass through it."
    fills = shades(traffic) | dict.fromkeys(found.cut_cells, ALARM)
    return sentence, fills, {cell: f"{share:.0%}" for cell, share in traffic.items()}


def distance(found: GraphFacts, side: str | None) -> Reading:
    side = side or next(iter(found.starts))
    moves = found.distances[side]
    rivals = (
        moves.get(c, math.inf) for s, cells in found.starts.items() if s != side for c in cells
    )
    nearest = min(rivals, default=math.inf)
    farthest = counted(max(moves.values(), default=0), "move")
    sentence = f"From “{side}”, the farthest cell is {farthest} away."
    if beyond := [cell for cell in found.graph if cell not in moves]:
        sentence = f"From “{side}” there is no way to {listing(beyond, 6)}. "
        sentence += f"Of the rest, the farthest is {farthest} away."
    if nearest < math.inf:
        sentence += f" A rival starts {nearest} away, which sets how soon they meet."
    return sentence, shades({cell: -n for cell, n in moves.items()}), moves


def territory(found: GraphFacts, side: str | None) -> Reading:
    counts, colours = Counter(found.territory.values()), _colours(found.starts)
    shares = (f"{counts[side]} from “{side}”" for side in found.starts)
    beyond = [c for c in found.graph if not any(c in x for x in found.distances.values())]
    sentence = f"Cells that each side reaches first: {listing(shares)}."
    if level := counts[None] - len(beyond):
        sentence += (
            f" The {level} pale ones are as near to two sides, so expect the fighting there."
        )
    if beyond:
        sentence += f" No side can reach {listing(beyond, 6)} (grey)."
    fills = {cell: colours[side] for cell, side in found.territory.items() if side is not None}
    fills |= dict.fromkeys(beyond, THIN)
    return sentence, fills, {cell: "start" for cells in found.starts.values() for cell in cells}


def symmetry(found: GraphFacts, side: str | None) -> Reading:
    links: Any = nx.empty_graph(found.graph)
    links.add_edges_from(pair for mapping in found.symmetries for pair in mapping.items())
    families = [family for family in nx.connected_components(links) if len(family) > 1]
    count, colours = len(found.symmetries), _colours(range(len(families)))
    ways = f"at least {count}" if count == found.MOST_SYMMETRIES else count
    sentence = f"The board is the same in {ways} ways. Cells with the same number play alike"
    sentence += "." if found.pieces[1:] else ", so they make fair starts for rival sides."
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
