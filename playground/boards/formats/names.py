"""Cells' names as people type them, several to a line or to a spreadsheet's cell."""

import re
import unicodedata
from collections.abc import Mapping

import networkx as nx

from playground.boards.kinds import Graph
from playground.engine.errors import unknown

Lists = Mapping[str, tuple[str, list[str]]]  # By cell: where its list is, and what it names.
_AND = re.compile(r" (?:and|et|&) ")


def items(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;|\t\n\uff0c]", text) if name.strip()]


def graph_of(lists: Lists) -> Graph:
    """Join each cell to those that it names. A border needs listing once."""
    named = {name for _, near in lists.values() for name in near if not _AND.search(name)}
    known = named | lists.keys()
    near = {cell: _split(*found, lists, known) for cell, found in lists.items()}
    pairs = {(a, b) for a in near for b in near[a] if b in lists}
    # In a file that lists its borders both ways, a name with no line of its own is a slip.
    is_strict = 2 * len(pairs & {(b, a) for a, b in pairs}) > len(pairs)
    graph: Graph = nx.empty_graph(lists)
    for cell, other in ((a, b) for a in near for b in near[a]):
        if other == cell:
            raise ValueError(f"{lists[cell][0]}: {cell!r} borders itself.")
        if is_strict and other not in lists:
            raise ValueError(f"{lists[cell][0]}: {unknown('cell', other, lists)}")
        graph.add_edge(cell, other)
    return without_twins(graph)


def _split(place: str, names: list[str], lists: Lists, known: set[str]) -> list[str]:
    """Spaces or "and" part names only if one of them is known, and the whole is not."""
    *first, last = names or [""]
    if last in lists or not last:
        return names
    if _AND.search(last):
        for found in reversed(list(_AND.finditer(last))):
            if {*(both := [last[: found.start()], last[found.end() :]])} & known:
                return [*first, *both]
        way = "Give it a line of its own, or put a comma between."
        raise ValueError(f"{place}: is {last!r} one cell, or two? {way}")
    words = last.split()
    is_spaced = len(names) == 1 and 2 * sum(word in lists for word in words) >= len(words)
    return words if is_spaced else names


def without_twins(graph: Graph) -> Graph:
    """Refuse names that differ only by case or a full stop, of which one is likely a slip."""
    spellings: dict[str, str] = {}
    for cell in graph:
        spelling = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
        if len(cell) > 1 and (other := spellings.setdefault(spelling, cell)) != cell:
            raise ValueError(f"are {other!r} and {cell!r} one cell? Spell it one way, or rename.")
    return graph
