"""Boards as people type them: a table of borders, or a line a cell such as `A: B, C`."""

import re
import unicodedata

import networkx as nx

from playground.boards.kinds import Graph
from playground.engine.errors import BoardError, unknown
from playground.sheets.grid import Grid, csv_text, spreadsheet_cell
from playground.sheets.rows import field_name
from playground.sheets.values import CellError, decimal_mark, typed

_STARTS = r"from_|source|de|origin|start|départ|(cell|case|node|region|room|zone)_?(1|a)?"
_ENDS = (
    r"to|target|à|vers|destination|end|arrivée|neighbou?rs?|voisins|adjacent|"
    r"(cell|case|node|region|room|zone)_?(2|b)"
)
_COMMA = r"[,;\t\uff0c]| (?:and|et) (?=[^,;]*$)"
_LINE = re.compile(r"(?:[-*•] +)?(.+?)\s*(?:[:\uff1a]|<?->|→|↔)\s*(.*?)\.?")


def is_adjacency(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    return 2 * sum(bool(re.match(r"[^,;\t]+(:|\uff1a|->|→|↔)", line)) for line in lines) >= len(
        lines
    )


def read_adjacency(text: str) -> Graph:
    """Read `A: B, C`. A border needs listing once. A line `rim: A, B` marks the rim."""
    lists: dict[str, tuple[int, list[str]]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        line = re.sub(r"(^|\s)#(\s.*|#.*|$)", "", line.replace("\xa0", " ")).strip()
        if not (parts := _LINE.fullmatch(line)):
            if line and lists:
                raise BoardError(f"line {number}, {line!r:.40}, should look like “A: B, C”.")
            continue  # A blank line, or a title.
        cell, near = parts[1], [name.strip() for name in re.split(_COMMA, parts[2])]
        if cell in lists:
            raise BoardError(f"line {number}: {cell!r} already has line {lists[cell][0]}.")
        lists[cell] = number, [name for name in near if name]
    for cell, (number, near) in lists.items():  # Spaces will do, between names that are known.
        if len(near) == 1 and near[0] not in lists and set(near[0].split()) & lists.keys():
            lists[cell] = number, near[0].split()
    for cell in list(lists)[:1]:  # A first line such as "Board: my map" is a title.
        if len(lists) > 1 and field_name(cell) in ("board", "map", "title", "plateau", "carte"):
            del lists[cell]
    named = {name for _, near in lists.values() for name in near}
    rims = [lists.pop(key) for key in list(lists) if key.lower() == "rim" and key not in named]
    graph: Graph = nx.empty_graph(lists)
    known = [(a, b) for a, (_, near) in lists.items() for b in near if b in lists]
    # In a file that lists its borders both ways, a name with no line of its own is a slip.
    strict = 2 * len(set(known) & {(b, a) for a, b in known}) > len(known)
    for cell, (number, near) in lists.items():
        for other in near:
            if other == cell or (strict and other not in lists):
                fault = (
                    f"{cell!r} borders itself." if other == cell else unknown("cell", other, lists)
                )
                raise BoardError(f"line {number}: {fault}")
            graph.add_edge(cell, other)
    for number, cells in rims:
        if strays := [cell for cell in cells if cell not in graph]:
            raise BoardError(f"line {number}: {unknown('cell', strays[0], graph)}")
        nx.set_node_attributes(graph, {cell: cell in cells for cell in graph}, "rim")
    return _without_twins(graph)


def adjacency_text(board: Graph) -> str:
    for cell in map(str, board):
        if re.search(
            r"[:,;\t\n→\uff1a\uff0c]|->|(^|\s)#|^[-*•] |^\s|\s$|^rim$|\.$| (and|et) |↔",
            cell,
            re.IGNORECASE,
        ):
            raise BoardError(f"The name {cell!r} cannot be written as text. Save as .json.")
    lines = [f"{cell}: {', '.join(map(str, board[cell]))}" for cell in board]
    rim = [str(cell) for cell, fields in board.nodes.items() if fields.get("rim")]
    if rim:
        lines.append(f"rim: {', '.join(rim)}")
    return "\n".join(lines) + "\n"


def read_edges(grid: Grid) -> Graph:
    """Read a row a border. Under a header, further columns become the borders' attributes."""
    rows = {number: [str(cell) for cell in cells] for number, cells in grid.rows.items()}
    if all(len(cells) == 1 for cells in rows.values()):  # As in "A - B", or "A B".
        rows = {
            n: re.split(r"\s+[-–—]+\s+" if re.search(r"\s[-–—]", c) else r"\s+", c)
            for n, (c,) in rows.items()
        }
    start, first, second, headings = _header(rows)
    graph: Graph = nx.Graph()
    body = {number: cells + [""] * 2 for number, cells in rows.items() if number > start}
    columns = {}
    for place, heading in enumerate(headings):
        if heading and place not in (first, second):
            cells = {n: (row + [""] * place)[place] for n, row in body.items()}
            try:
                columns[heading] = typed(cells, decimal_mark(cells.values()), grid.separator)
            except CellError as error:
                raise BoardError(f"row {error.row}, column {heading}: {error}") from None
    for number, row in body.items():
        a, b = (_unguarded((row + [""] * place)[place]) for place in (first, second))
        if not a or not b or a == b:
            raise BoardError(f"row {number} must name two different cells, not {a!r} and {b!r}.")
        if not headings and any(row[second + 1 :]):
            raise BoardError(
                f"row {number} has a third value. Add a header: from, to, and its name."
            )
        fields = {key: cells[number] for key, cells in columns.items() if cells[number] is not None}
        lists = headings and re.match("neighbou?rs|voisins|adjacent", headings[second])
        for other in re.split(_COMMA, b) if lists else [b]:
            graph.add_edges_from([(a, other.strip(), fields)])
    return _without_twins(graph)


def _without_twins(graph: Graph) -> Graph:
    """Refuse names that differ only by case or a full stop, of which one is likely a slip."""
    spellings: dict[str, str] = {}
    for cell in graph:
        spelling = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
        if len(cell) > 1 and (other := spellings.setdefault(spelling, cell)) != cell:
            raise BoardError(f"are {other!r} and {cell!r} one cell? Spell it one way, or rename.")
    return graph


def _header(rows: dict[int, list[str]]) -> tuple[int, int, int, list[str]]:
    """Find the row after which the borders start, their two columns, and any headings."""
    for number, cells in list(rows.items())[:30]:
        names = [field_name(cell) for cell in cells]
        first, second = (
            next((n for n, name in enumerate(names) if re.fullmatch(words, name)), None)
            for words in (_STARTS, _ENDS)
        )
        below = {cell for n, row in rows.items() if n > number for cell in row}
        if first is not None and second is not None and not {cells[first], cells[second]} & below:
            return number, first, second, names
    number = next((n for n, cells in rows.items() if sum(map(bool, cells)) > 1), 0)
    if not number:
        raise BoardError("no row names two cells. Write a border a row, such as “A,B”.")
    indent = next((n for n, cell in enumerate(rows.get(number, [])) if cell), 0)
    top, below = (
        set(rows.get(number, [])),
        {c for n, row in rows.items() if n > number for c in row},
    )
    # A row that touches no other border is a header.
    if below and not {*map(str.casefold, top)} & {*map(str.casefold, below)} - {""}:
        return number, indent, indent + 1, [field_name(cell) for cell in rows[number]]
    return number - 1, indent, indent + 1, []


def edges_text(board: Graph) -> str:
    plain = (str, int, float, bool)
    keys = dict.fromkeys(
        k for *_, data in board.edges(data=True) for k, v in data.items() if isinstance(v, plain)
    )
    rows = ([a, b, *(data.get(key) for key in keys)] for a, b, data in board.edges(data=True))
    return csv_text([["from", "to", *keys], *rows])


def _unguarded(name: str) -> str:
    return name[1:] if name[:1] == "'" and spreadsheet_cell(name[1:]) == name else name
