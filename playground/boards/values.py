"""Graphs as the engine needs them, in parameters and states. It loads networkx only if it must."""

import sys
from typing import Any


def is_graph(value: object) -> bool:
    graph = getattr(sys.modules.get("networkx"), "Graph", None)
    return graph is not None and isinstance(value, graph)


def freeze(graph: Any) -> Any:
    from playground.boards.board import frozen

    return frozen(graph)


def to_data(graph: Any) -> Any:
    kind = "Multi" * graph.is_multigraph() + "Di" * graph.is_directed() + "Graph"
    edges = graph.edges(keys=True, data=True) if graph.is_multigraph() else graph.edges(data=True)
    neighbours = [list(graph.adj[node]) for node in graph]
    return [kind, graph.graph, list(graph.nodes(data=True)), list(edges), neighbours]


def from_data(data: Any) -> Any:
    import networkx as nx

    from playground.boards.board import order_neighbours

    kind, attributes, nodes, edges, neighbours = data
    kinds = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
    graph: Any = {k.__name__: k for k in kinds}[kind]()
    graph.graph.update(attributes)
    graph.add_nodes_from((node, dict(fields)) for node, fields in nodes)
    graph.add_edges_from((*edge[:-1], dict(edge[-1])) for edge in edges)
    order_neighbours(graph, neighbours)
    return graph
