"""Graphs in parameters and in records. It loads networkx only if it must."""

from typing import Any

from playground.engine.errors import RecordError
from playground.engine.values import FrozenDict


def freeze(graph: Any) -> Any:
    from playground.boards.board import frozen

    return frozen(graph)


def to_data(graph: Any) -> Any:
    if hasattr(graph, "_graph") and not isinstance(graph.graph, FrozenDict):
        raise RecordError("A record cannot hold a view of another graph, such as a subgraph.")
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
