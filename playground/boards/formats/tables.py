"""A spreadsheet: a row a border, or a row a cell with its neighbours."""

import re
from typing import Any

import networkx as nx

from playground.boards.formats.names import graph_of, items, without_twins
from playground.boards.kinds import Graph
from playground.boards.routes import add_routes, routes_of
from playground.sheets.grid import TITLE_ROWS, field_name, read_grid
from playground.sheets.reading import Reading
from playground.sheets.rows import left_out
from playground.sheets.values import TRUTHS, check_faults, decimal_mark, typed, unguarded
from playground.sheets.writing import csv_text

_CELL = "cell|case|node|region|room|zone|territory|territoire|province|area|city|place"
_STARTS = rf"from_|source|de|origin|start|départ|name|nom|({_CELL})_?(1|a|name)?"
_ENDS = rf"to|target|à|vers|destination|end|arrivée|({_CELL})_?(2|b)"
_NEAR = r"(neighbou?r|voisin|adjacen|border|connect|link|touch|exit|frontière)\w*"
_DASHES = "-", "–", "—"
Rows = dict[int, list[str]]


class _Table:
    def __init__(self, reading: Reading) -> None:
        grid = read_grid(reading, ["from_", "to", "source", "target", "neighbours", "neighbors"])
        rows = {n: [str(unguarded(cell)) for cell in row] for n, row in grid.rows.items()}
        if all(len(row) == 1 for row in rows.values()):  # As in "A - B", or "A B".
            rows = {n: _words(row[0]) for n, row in rows.items() if not row[0].startswith("#")}
        rows = {n: ["" if x in _DASHES else x for x in row] for n, row in rows.items()}
        width = max(map(len, rows.values()), default=0) + 1
        rows = {number: row + [""] * (width - len(row)) for number, row in rows.items()}
        start, has_header = _start(rows)
        self.headings = [*map(field_name, rows[start])] if has_header else [""] * width
        self.header = rows[start] if has_header else self.headings
        self.rows = {
            n: row for n, row in rows.items() if n >= start + has_header and row != self.header
        }
        self._separator, self._doubts = grid.separator, reading.doubts
        reading.notes += [left_out(n, rows[n], "it is a title") for n in rows if n < start]
        self.used = [place for place in range(width) if any(self.column(place).values())]
        for place in self.used:
            check_faults(self.headings[place] or str(place + 1), self.column(place))

    def column(self, place: int) -> dict[int, str]:
        return {number: row[place] for number, row in self.rows.items()}

    def called(self, words: str) -> list[int]:
        return [place for place, name in enumerate(self.headings) if re.fullmatch(words, name)]

    def fields(self, but: list[int]) -> dict[int, dict[str, Any]]:
        """Type the other columns, and give each row's."""
        found: dict[int, dict[str, Any]] = {number: {} for number in self.rows}
        for place in (place for place in self.used if place not in but):
            name, cells = self.headings[place], self.column(place)
            if not name:
                number = next(number for number in cells if cells[number])
                way = "Add a header: from, to, and its name; or name and neighbours."
                raise ValueError(f"row {number} has a third value, {cells[number]!r}. {way}")
            values = typed(name, cells, decimal_mark(cells.values()), self._separator, self._doubts)
            for number, value in values.items():
                found[number] |= {} if value is None else {name: value}
        return found


def read_table(reading: Reading) -> Graph:
    table = _Table(reading)
    ends, near = table.called(_ENDS), table.called(_NEAR)
    first = next(x for x in (*table.called(_STARTS), *table.used, 0) if x not in ends + near)
    names = [*table.column(first).values()]
    if ends:
        return _borders(table, first, ends[0])
    others = [place for place in table.used if place != first]
    if len(others) > 1 and {table.header[place] for place in others} <= {*names} - {""}:
        return _matrix(table, first, others)
    near = [x for x in near if not _are_figures(table.column(x), names)]
    near = near or [x for x in others if _are_among(table.column(x), names)]
    near += [x for x in others if near and x > near[-1] and not table.headings[x]]
    are_lists = any(len(items(cell)) > 1 for x in near for cell in table.column(x).values())
    is_cell_first = len({*names}) == len(names) and (
        near[:1] != others[:1] or table.called(r"\w+s")
    )
    if near and (near[1:] or are_lists or is_cell_first):
        return _cells(table, first, near)
    return _borders(table, first, next(iter(near + others), first + 1))


def _are_among(column: dict[int, str], names: list[str]) -> bool:
    named = [name for cell in column.values() for name in items(cell)]
    return 2 * sum(map({*names}.__contains__, named)) > len(named) and not _are_figures(column, [])


def _are_figures(column: dict[int, str], names: list[str]) -> bool:
    """A column of single numbers, such as a count of neighbours, names none, unless cells are."""
    return all(cell.isdigit() or not cell for cell in column.values()) and not (
        names and names[0].isdigit()
    )


def _borders(table: _Table, first: int, second: int) -> Graph:
    graph: Graph = nx.Graph()
    fields, routes = table.fields([first, second]), []
    for number, row in table.rows.items():
        a, b = row[first], row[second]
        if not a or not b or a == b:
            raise ValueError(f"row {number} must name two different cells, not {a!r} and {b!r}.")
        routes.append((a, b, fields[number]))
    add_routes(graph, routes)
    return without_twins(graph)


def _cells(table: _Table, first: int, near: list[int]) -> Graph:
    lists: dict[str, tuple[str, list[str]]] = {}
    names, routes = {*table.column(first).values()}, []
    kinds = {x: re.fullmatch(rf"([^\W\d_]+)_{_NEAR}", table.headings[x]) for x in near}
    for number, row in table.rows.items():
        if not row[first]:
            raise ValueError(f"row {number}: the cell has no name.")
        for place, kind in kinds.items():
            found = [row[place]] if row[place] in names else items(row[place])
            lists.setdefault(row[first], (f"row {number}", []))[1].extend(found)
            routes += [(row[first], other, {"kind": kind[1]}) for other in found if kind]
    graph = graph_of(lists)
    if near[1:]:
        add_routes(graph, (route for route in routes if graph.has_edge(*route[:2])))
    for number, fields in table.fields([first, *near]).items():
        if "x" in fields and "y" in fields:
            fields["pos"] = fields.pop("x"), fields.pop("y")
        graph.nodes[table.rows[number][first]].update(fields)
    return graph


def _matrix(table: _Table, first: int, others: list[int]) -> Graph:
    graph: Graph = nx.empty_graph(table.column(first).values())
    for number, row in table.rows.items():
        for place in others:
            mark = row[place].lower()
            if mark not in ("", "0", "1", "x", *TRUTHS):
                raise ValueError(
                    f"row {number}: in a matrix, mark a border with 1 or x, not {mark!r}."
                )
            if TRUTHS.get(mark, mark in ("1", "x")) and row[first] != table.header[place]:
                graph.add_edge(row[first], table.header[place])
    return graph


def _words(line: str) -> list[str]:
    return re.split(r"\s+[-–—]+\s+" if re.search(r"\s[-–—]", line) else r"\s+", line)


def _start(rows: Rows) -> tuple[int, bool]:
    """Find the first row of the table, and tell whether it is a header."""
    wide = [number for number, row in rows.items() if sum(map(bool, row)) > 1]
    if not wide:
        raise ValueError("no row names two cells. Write a border a row, such as “A,B”.")

    def below(number: int) -> set[str]:
        later = (row for n, row in rows.items() if n > number and row != rows[number])
        return {name.casefold() for row in later for cell in row for name in (cell, *items(cell))}

    for number in wide[:TITLE_ROWS]:
        words = [
            x for x in rows[number] if re.fullmatch(f"{_STARTS}|{_ENDS}|{_NEAR}", field_name(x))
        ]
        if words[1:] and not {*map(str.casefold, words)} <= below(number):
            return number, True
    top, later = [cell.casefold() for cell in rows[wide[0]]], below(wide[0]) - {""}
    firsts = {row[0].casefold() for number, row in rows.items() if number > wide[0]}
    is_matrix = len(firsts) > 1 and {*top[1:]} - {""} == firsts and top[0] not in later
    # A row that touches no other border is a header.
    return wide[0], is_matrix or (bool(later) and later.isdisjoint(top))


def table_text(board: Graph) -> str:
    routes = [(a, b, x) for a, b, fields in board.edges(data=True) for x in routes_of(fields)]
    plain = (k for *_, x in routes for k, v in x.items() if isinstance(v, str | int | float))
    keys = list(dict.fromkeys(plain))
    return csv_text([["from", "to", *keys], *([a, b, *map(x.get, keys)] for a, b, x in routes)])
