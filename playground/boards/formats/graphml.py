"""GraphML, for yEd, Gephi and the like. It holds only plain values, so others go as JSON text."""

import json
import re
from collections import Counter
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

import networkx as nx

from playground.boards.board import MAX_CELLS
from playground.boards.kinds import Graph
from playground.boards.routes import simple
from playground.engine.errors import listing, unknown
from playground.files import decode_text
from playground.sheets.reading import Reading

_JSON = ".json"  # Ends the name of an attribute that is held as JSON text.


def read_graphml(reading: Reading) -> Graph:
    text = _checked(decode_text(reading.content, reading.encoding).text.lstrip())
    try:
        graph: Graph = nx.parse_graphml(text)
        for fields in _all_fields(graph):
            rich = [key for key in fields if key.endswith(_JSON)]
            fields |= {key.removesuffix(_JSON): json.loads(fields.pop(key)) for key in rich}
        for fields in graph.nodes.values():
            if "x" in fields and "y" in fields:
                fields["pos"] = float(fields.pop("x")), float(fields.pop("y"))
    except (nx.NetworkXError, ElementTree.ParseError, ValueError, LookupError, TypeError) as error:
        raise ValueError(f"it is not GraphML that can be read ({error}).") from None
    for key, things in (("node_default", graph.nodes), ("edge_default", graph.edges)):
        defaults = graph.graph.pop(key, {})
        for fields in things.values():
            fields |= defaults | fields
    is_yeds = all(re.fullmatch(r"n\d+(::n\d+)*", cell) for cell in graph)
    return _by_labels(reading, simple(graph)) if is_yeds else simple(graph)


def _by_labels(reading: Reading, graph: Graph) -> Graph:
    """yEd numbers its nodes, and keeps what was typed as their labels. A group is no cell."""
    typed = {c: x["label"] for c, x in graph.nodes.items() if isinstance(x.get("label"), str | int)}
    names = {cell: name for cell, label in typed.items() if (name := " ".join(str(label).split()))}
    for group in {cell.rpartition("::")[0] for cell in graph} & {*graph}:
        for cell in (cell for cell in graph if cell.rpartition("::")[0] == group):
            graph.nodes[cell]["group"] = names.get(group, group)
        if not graph[group]:
            graph.remove_node(group)
            reading.notes.append(f"“{names.pop(group, group)}” is left out: it is a group.")
    twins = {name for name, count in Counter(names.values()).items() if count > 1}
    if names and (unnamed := [x for x in graph if x not in names or names[x] in twins]):
        blank = f"{listing(unnamed, 6)}: with a blank or a repeated label, a cell keeps its id."
        reading.doubts.append(blank)
    return nx.relabel_nodes(graph, {k: name for k, name in names.items() if name not in twins})


def _checked(text: str) -> str:
    """Refuse entities, and the slips that networkx would pass over."""
    cells: list[str] = []
    ends: list[tuple[int, str]] = []

    def element(tag: str, attributes: dict[str, str]) -> None:
        if tag == "node":
            cells.append(attributes.get("id", ""))
            if len(cells) > MAX_CELLS:
                raise ValueError(f"it has more than the limit of {MAX_CELLS:,} cells.")
        elif tag == "edge":
            ends.extend(
                (parser.CurrentLineNumber, attributes.get(e, "")) for e in ("source", "target")
            )

    def refuse(*declaration: object) -> None:
        raise ValueError(f"line {parser.CurrentLineNumber} declares an XML entity; none is read.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = element, refuse
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise ValueError(f"it is damaged XML ({error}).") from None
    counts = Counter(cells)
    if twins := [cell for cell, count in counts.items() if count > 1]:
        raise ValueError(f"two cells are named {twins[0]!r}.")
    for line, cell in ends:
        if cell not in counts:
            raise ValueError(f"line {line}: {unknown('cell', cell, counts)}")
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
