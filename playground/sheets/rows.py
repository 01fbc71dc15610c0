"""A sheet as rows under named columns."""

from collections.abc import Iterable
from typing import Any

from playground.engine.errors import SheetError, listing
from playground.files import StrPath, read_bytes
from playground.sheets.grid import TITLE_ROWS, Grid, field_name, read_grid
from playground.sheets.reading import Reading
from playground.sheets.values import NO_VALUE, check_faults, fault_at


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
    reading = Reading(path, read_bytes(path, SheetError), sheet, encoding)
    with reading.naming_the_file(SheetError):
        _, rows = rows_of(reading, read_grid(reading, wanted), wanted)
        if missing := [name for name in wanted if name not in rows[0]]:
            raise ValueError(f"no column is called {missing[0]}. It has: {listing(rows[0])}.")
        for name in rows[0]:
            check_faults(name, {row.number: NO_VALUE for row in rows if row[name] == NO_VALUE})
    for row in rows:
        row.update({name: str(cell) for name, cell in row.items()})
    reading.warn()
    return rows


def rows_of(reading: Reading, grid: Grid, clues: Iterable[str]) -> tuple[int, list[Row]]:
    """Find the header, which has the most `clues` or else is the first wide row, and read on."""
    top, known = list(grid.rows.items())[:TITLE_ROWS], set(clues)
    if not top:
        raise ValueError("it is empty.")
    filled = {number: sum(cell != "" for cell in cells) for number, cells in top}
    wide = [(n, cells) for n, cells in top if 3 * filled[n] >= 2 * max(filled.values())]
    start, headings = max(wide, key=lambda row: len(known.intersection(map(field_name, row[1]))))
    names = [field_name(heading) for heading in headings]
    body = [(n, cells) for n, cells in grid.rows.items() if n > start and cells != headings]
    if not body:
        raise ValueError(f"there are no rows under the header in row {start}.")
    if twins := [name for place, name in enumerate(names) if name and name in names[:place]]:
        raise ValueError(f"row {start}: two columns are called {twins[0]}. Is it a header?")
    for number, cells in grid.rows.items():
        if number < start or (number > start and cells == headings):
            why = "it is over the header" if number < start else "it repeats the header"
            reading.notes.append(left_out(number, cells, why))
    return start, [_row(number, cells, names) for number, cells in body]


def left_out(number: int, cells: Iterable[Any], why: str) -> str:
    return f"Row {number} (“{next(x for x in cells if x != '')!s:.40}”) is left out: {why}."


def _row(number: int, cells: list[Any], names: list[str]) -> Row:
    row = Row(dict.fromkeys(filter(None, names), ""))
    row.number = number
    for place, cell in enumerate(cells):
        if place < len(names) and names[place]:
            row[names[place]] = cell
        elif cell != "":
            way = "Give the column one. In a CSV, put quotes round text that holds the separator."
            raise fault_at(number, str(place + 1), f"{cell!r:.40} is under no heading. {way}")
    return row
