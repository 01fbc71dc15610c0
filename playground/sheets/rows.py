"""A sheet as rows under named columns."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from playground.engine.errors import SheetError, listing
from playground.files import StrPath
from playground.sheets.grid import Grid, read_grids

TITLE_ROWS = 30  # The header must be among the first so many rows.


class Row(dict[str, Any]):
    """A row's cells by column name. `number` is its place in the file, for error messages."""

    number = 0


def read_table(
    path: StrPath,
    columns: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[Row]:
    """Read a CSV, TSV, XLSX or ODS table as text, past any title and blank rows.

    Column names become lower-case words joined by `_`. Those in `columns` must be there.
    """
    wanted = [field_name(column) for column in columns]
    rows = rows_of(best_grid(read_grids(path, sheet, encoding), wanted), path, wanted)
    if missing := [name for name in wanted if name not in rows[0]]:
        raise SheetError(
            f"In {path}: no column is called {missing[0]}. It has: {listing(rows[0])}."
        )
    for row in rows:
        row.update({name: str(cell) for name, cell in row.items()})
    return rows


def field_name(heading: Any) -> str:
    """Turn a heading into a name that can follow a dot.

    >>> field_name(" Victory Points"), field_name("Class"), field_name("#")
    ('victory_points', 'class_', 'number')
    """
    text = unicodedata.normalize("NFKC", str(heading)).lower().replace("#", " number ")
    name = re.sub(r"[\W_]+", "_", text).strip("_")
    return f"n{name}" if name[:1].isdigit() else f"{name}_" if keyword.iskeyword(name) else name


def best_grid(grids: list[Grid], clues: Iterable[str]) -> Grid:
    """Take the first sheet with the most `clues` near its top; with no clue at all, the fullest."""

    def merit(grid: Grid) -> tuple[int, int]:
        cells = [
            cell for row in list(grid.rows.values())[:TITLE_ROWS] for cell in row if cell != ""
        ]
        found = len(set(clues).intersection(map(field_name, cells)))
        return found, 0 if found else len(cells)

    return max(grids, key=merit, default=Grid({}))


def rows_of(grid: Grid, path: StrPath, clues: Iterable[str]) -> list[Row]:
    """Find the header, which has the most `clues` or else is the first wide row, and read on."""
    top, known = list(grid.rows.items())[:TITLE_ROWS], set(clues)
    if not top:
        raise SheetError(f"{path} is empty.")
    filled = {number: sum(cell != "" for cell in cells) for number, cells in top}
    wide = [(n, cells) for n, cells in top if 3 * filled[n] >= 2 * max(filled.values())]
    start, headings = max(wide, key=lambda row: len(known.intersection(map(field_name, row[1]))))
    names = [field_name(heading) for heading in headings]
    for place, name in enumerate(names):
        if name and name in names[:place]:
            raise SheetError(f"In {path}, row {start}: two columns are called {name}.")
    body = [(n, cells) for n, cells in grid.rows.items() if n > start and cells != headings]
    if not body:
        raise SheetError(f"In {path}: there are no rows under the header in row {start}.")
    return [_row(number, cells, names, path) for number, cells in body]


def _row(number: int, cells: list[Any], names: list[str], path: StrPath) -> Row:
    row = Row(dict.fromkeys(filter(None, names), ""))
    row.number = number
    for place, cell in enumerate(cells):
        if place < len(names) and names[place]:
            row[names[place]] = cell
        elif cell != "":
            raise SheetError(
                f"In {path}, row {number}, column {place + 1}: {cell!r:.40} is under no heading. "
                "Give the column one, or put quotes round any text that holds the separator."
            )
    return row
