"""GraphML, for yEd, Gephi and the like. It holds only plain values, so others go as JSON text."""

import json
from collections import Counter
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

import networkx as nx

from playground.boards.board import MAX_CELLS
from playground.boards.kinds import Graph
from playground.engine.errors import BoardError, unknown
from playground.files import decode_text

_JSON = ".json"  # Ends the name of an attribute that is held as JSON text.


def read_graphml(content: bytes) -> Graph:
    text = _checked(content)
    try:
        graph: Graph = nx.Graph(nx.parse_graphml(text))
        for fields in _all_fields(graph):
            fields |= {
                k.removesuffix(_JSON): json.loads(fields.pop(k))
                for k in list(fields)
                if k.endswith(_JSON)
            }
        for _, fields in graph.nodes(data=True):
            if "x" in fields and "y" in fields:
                fields["pos"] = float(fields.pop("x")), float(fields.pop("y"))
    except (nx.NetworkXError, ElementTree.ParseError, ValueError, LookupError, TypeError) as error:
        raise BoardError(f"it is not GraphML that can be read ({error}).") from None
    for key in ("node_default", "edge_default"):
        for item in (graph.nodes if key == "node_default" else graph.edges).values():
            item |= graph.graph.get(key, {}) | item
        graph.graph.pop(key, None)
    labels = nx.get_node_attributes(graph, "label")
    # yEd numbers its nodes n0, n1… and keeps what the designer typed as their labels.
    if len(set(labels.values())) == len(graph) and all(
        cell[:1] == "n" and cell[1:].isdigit() for cell in graph
    ):
        graph = nx.relabel_nodes(
            graph, {cell: str(label).strip() for cell, label in labels.items()}
        )
    return graph


def _checked(content: bytes) -> str:
    """Refuse entities, and the slips that networkx would pass over."""
    cells: list[str] = []
    ends: list[tuple[int, str]] = []

    def element(tag: str, attributes: dict[str, str]) -> None:
        if tag == "node":
            cells.append(attributes.get("id", ""))
            if len(cells) > MAX_CELLS:
                raise BoardError(f"it has more than the limit of {MAX_CELLS:,} cells.")
        elif tag == "edge":
            ends.extend(
                (parser.CurrentLineNumber, attributes.get(e, "")) for e in ("source", "target")
            )

    def refuse(*declaration: object) -> None:
        raise BoardError(f"line {parser.CurrentLineNumber} declares an XML entity; none is read.")

    text, parser = decode_text(content).lstrip(), expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = element, refuse
    try:
        parser.Parse(text, True)
    except (expat.ExpatError, ValueError) as error:
        raise (
            error if isinstance(error, BoardError) else BoardError(f"it is damaged XML ({error}).")
        ) from None
    counts = Counter(cells)
    if twins := [cell for cell, count in counts.items() if count > 1]:
        raise BoardError(f"two cells are named {twins[0]!r}.")
    for line, cell in ends:
        if cell not in counts:
            raise BoardError(f"line {line}: {unknown('cell', cell, counts)}")
    return text


def graphml_text(board: Graph) -> str:
    graph = board.copy()
    for _, fields in graph.nodes(data=True):
        if "pos" in fields and not {"x", "y"} & fields.keys():
            fields["x"], fields["y"] = map(float, fields.pop("pos"))
    for fields in _all_fields(graph):
        rich = [key for key, value in fields.items() if type(value) not in (str, int, float, bool)]
        fields |= {key + _JSON: json.dumps(fields.pop(key), ensure_ascii=False) for key in rich}
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "\n".join(nx.generate_graphml(graph)) + "\n"


def _all_fields(graph: Graph) -> list[dict[str, Any]]:
    return [graph.graph, *graph.nodes.values(), *graph.edges.values()]
