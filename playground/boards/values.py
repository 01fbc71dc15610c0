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
    parts = [kind, graph.graph, list(graph.nodes(data=True)), list(edges), neighbours]
    return [*parts, [list(graph.pred[node]) for node in graph]] if graph.is_directed() else parts


def from_data(data: Any) -> Any:
    import networkx as nx

    from playground.boards.board import order_neighbours

    kind, attributes, nodes, edges, neighbours, *predecessors = data
    kinds = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
    graph: Any = {k.__name__: k for k in kinds}[kind]()
    graph.add_nodes_from(node for node, _ in nodes)
    graph.add_edges_from((*edge[:-1], {}) for edge in edges)
    # networkx would copy the attributes, but the state may hold those very dicts elsewhere too.
    graph.graph = _thawed(attributes)
    graph._node.update((node, _thawed(fields)) for node, fields in nodes)
    for a, b, *key, fields in edges:
        if key:
            graph._adj[a][b][key[0]] = _thawed(fields)
        else:
            graph._adj[a][b] = getattr(graph, "_pred", graph._adj)[b][a] = _thawed(fields)
    order_neighbours(graph._adj, neighbours)
    for orders in predecessors:
        order_neighbours(graph._pred, orders)
    return graph


def _thawed(fields: Any) -> dict[str, Any]:
    return fields if type(fields) is dict else dict(fields)
