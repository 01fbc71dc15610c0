"""A line a cell, as in `A: B, C`; or arrows, as in `A -> B`."""

import re
from itertools import pairwise

import networkx as nx

from playground.boards.formats.names import graph_of, items
from playground.boards.kinds import Graph
from playground.engine.errors import BoardError, unknown
from playground.sheets.grid import field_name
from playground.sheets.reading import Reading

_ARROW = r"<?-+>|<?=>|→|↔"
_LINE = re.compile(rf"(?:[-*•] +)?(.+?)\s*([:\uff1a]|{_ARROW})\s*(.*)")
TITLES = "board", "map", "title", "plateau", "carte"


def is_lists(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    return 2 * sum(bool(re.match(rf"[^,;\t]+(:|\uff1a|{_ARROW})", x)) for x in lines) >= len(lines)


def read_lists(reading: Reading) -> Graph:
    """A line `rim: A, B` marks the rim."""
    lists: dict[str, tuple[str, list[str]]] = {}
    for number, line in enumerate(reading.text.splitlines(), 1):
        line = re.sub(r"(^|\s)#(\s.*|#.*|$)", "", line).strip()
        if not (parts := _LINE.fullmatch(line)):
            if line and lists:
                raise ValueError(f"line {number}, {line!r:.40}, should look like “A: B, C”.")
            reading.notes += (
                [f"Line {number} (“{line:.40}”) is left out: it is a title."] if line else []
            )
        elif parts[1] in lists and parts[2] in ":\uff1a":
            raise ValueError(f"line {number}: {parts[1]!r} already has {lists[parts[1]][0]}.")
        else:
            chain = [parts[1], *re.split(rf"\s*(?:{_ARROW})\s*", parts[3])]
            for cell, near in pairwise(chain):
                lists.setdefault(cell, (f"line {number}", []))[1].extend(items(near))
    _drop_full_stops(lists)
    named = {name for _, near in lists.values() for name in near}
    for cell, (place, near) in list(lists.items())[: len(lists) > 1]:
        if field_name(cell) in TITLES and cell not in named and not lists.keys() & near:
            reading.notes.append(f"{place.capitalize()} (“{cell}”) is left out: it is a title.")
            del lists[cell]
    rims = [lists.pop(key) for key in list(lists) if key.lower() == "rim" and key not in named]
    graph = graph_of(lists)
    for place, cells in rims:
        if strays := [cell for cell in cells if cell not in graph]:
            raise ValueError(f"{place}: {unknown('cell', strays[0], graph)}")
        nx.set_node_attributes(graph, {cell: cell in cells for cell in graph}, "rim")
    return graph


def _drop_full_stops(lists: dict[str, tuple[str, list[str]]]) -> None:
    """A full stop ends a sentence, unless it is part of a name such as "Elm St."."""
    ends = [near for _, near in lists.values() if near]
    known = {*lists, *(name for near in ends for name in near[:-1])}
    known |= {near[-1] for near in ends if not near[-1].endswith(".")}
    are_sentences = all(near[-1].endswith(".") for near in ends[1:] or ends)
    for near in ends:
        if near[-1] not in known and (near[-1][:-1] in known or are_sentences):
            near[-1] = near[-1].removesuffix(".")


def lists_text(board: Graph) -> str:
    unsafe = rf"[:,;|\t\n\uff1a\uff0c]|{_ARROW}|(^|\s)#|^[-*•] |^\s|\s$|^rim$|^$"
    for cell in map(str, board):
        if re.search(unsafe, cell, re.IGNORECASE):
            raise BoardError(f"The name {cell!r} cannot be written as text. Save as .json.")
    lines = [f"{cell}: {', '.join(map(str, board[cell]))}" for cell in board]
    rim = [str(cell) for cell, fields in board.nodes.items() if fields.get("rim")]
    return "\n".join([*lines, f"rim: {', '.join(rim)}"] if rim else lines) + "\n"
