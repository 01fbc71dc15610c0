"""Two cells may be joined in several ways, as by land and by sea. They still have one border."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx

from playground.boards.kinds import Cell, Graph

Fields = Mapping[str, Any]
ROUTES = "routes"
NAMING = "by", "type", "kind", "mode"  # The text under one of these is a type of border.


def routes_of(border: Fields) -> Sequence[Fields]:
    routes = border.get(ROUTES)
    is_list = isinstance(routes, tuple | list) and all(isinstance(x, Mapping) for x in routes)
    return routes if is_list and routes else [border]


def types_of(border: Fields) -> set[str]:
    """Name a border's types: what it has as True, or as pairs of places, and what it is `by`."""
    found = set()
    for key, value in (item for route in (border, *routes_of(border)) for item in route.items()):
        if value is True or (isinstance(value, tuple) and value and key != ROUTES):
            found.add(key)
        elif key in NAMING and isinstance(value, str):
            found.add(value)
    return found


def add_routes(
    graph: Graph, routes: Iterable[tuple[Cell, Cell, Fields]], twins: bool = False
) -> None:
    """Join cells. Several routes between two are listed on their border, with what they share.

    Routes that are alike count as one, unless there may be `twins`.

    >>> add_routes(graph := nx.Graph(), [(1, 2, {"by": "land"}), (2, 1, {"by": "sea"})])
    >>> graph[1][2]
    {'routes': [{'by': 'land'}, {'by': 'sea'}]}
    """
    borders: dict[tuple[Cell, Cell], list[Fields]] = {}
    for a, b, fields in routes:
        known = borders.setdefault((b, a) if (b, a) in borders else (a, b), [])
        if twins or fields not in known:
            known.append(dict(fields))
    for (a, b), known in borders.items():
        known = known if twins else [route for route in known if route] or known
        shared = {k: v for k, v in known[0].items() if all(x.get(k, ...) == v for x in known)}
        graph.add_edges_from([(a, b, shared | ({ROUTES: known} if known[1:] else {}))])


def simple(graph: Graph) -> Graph:
    """Give a directed graph or a multigraph as a plain one, with no route lost."""
    plain: Graph = nx.Graph()
    plain.graph.update(graph.graph)
    plain.add_nodes_from(graph.nodes.items())
    add_routes(plain, graph.edges(data=True), twins=not graph.is_directed())
    return plain
