"""The cells of a CSV, TSV, XLSX or ODS file, with no meaning given to them yet."""

import csv
import io
import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from playground.engine.errors import listing
from playground.sheets.reading import Reading
from playground.sheets.workbooks import MAX_CELLS, TOO_MANY_CELLS, Rows, Workbook, filled

SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # The header must be among the first so many rows.


class Grid(NamedTuple):
    """Rows that are not blank, by their number in the file. Only a workbook has typed cells."""

    rows: Rows
    separator: str = ""
    merged: frozenset[tuple[int, int]] = frozenset()  # They repeat the cell over them.


def read_grid(
    reading: Reading, clues: Iterable[str], title: str = "", most_rows: int = MAX_CELLS
) -> Grid:
    """Read a text table, or a workbook's sheet: the one named, with a `title`, or likeliest."""
    if not reading.is_workbook:
        grid = _split(reading.text)
        return grid._replace(rows=_at_most(grid.rows, most_rows))
    book = Workbook(reading.content)
    sheets = book.sheets(reading.sheet)
    name = _likeliest(reading, sheets, set(clues), title)
    rows, merged = book.looked_into(name, _at_most(sheets[name], most_rows))
    return Grid(rows, merged=merged)


def _at_most(rows: Rows, most: int) -> Rows:
    if len(rows) > most + 1:
        raise ValueError(f"it has {len(rows):,} rows, and the limit is {most:,} cards.")
    return rows


def _likeliest(reading: Reading, sheets: dict[str, Rows], clues: set[str], title: str) -> str:
    def merit(name: str) -> tuple[bool, bool, int, int]:
        cells = [x for row in list(sheets[name].values())[:TITLE_ROWS] for x in row if x != ""]
        found, is_titled = len(clues & {*map(field_name, cells)}), re.fullmatch(title, name, re.I)
        return bool(found), bool(is_titled and cells), found, 0 if found else len(cells)

    best = max(sheets, key=merit)
    if others := [name for name in sheets if name != best and sheets[name]]:
        is_sure = merit(best)[1] or merit(best)[0] > any(merit(name)[0] for name in others)
        said = f"The sheet “{best}” was read, and not {listing(others)}: choose with sheet=."
        (reading.notes if is_sure else reading.doubts).append(said)
    return best


def field_name(heading: Any) -> str:
    """Turn a heading into a name that can follow a dot.

    >>> field_name(" Victory Points"), field_name("Class"), field_name("#")
    ('victory_points', 'class_', 'number')
    """
    text = unicodedata.normalize("NFKC", str(heading)).lower().replace("#", " number ")
    name = re.sub(r"[\W_]+", "_", text).strip("_")
    return f"n{name}" if name[:1].isdigit() else f"{name}_" if keyword.iskeyword(name) else name


def _split(text: str) -> Grid:
    if hint := re.match(r'"?sep=(.)"?[^\S\n]*\n', text):
        separator, text = hint[1], text[hint.end() - 1 :]
    else:
        separator = max(SEPARATORS, key=lambda mark: _fit(text[:50_000], mark))
    if text.count(separator) + text.count("\n") > MAX_CELLS:
        raise ValueError(TOO_MANY_CELLS)
    rows: list[list[str]] = []
    try:
        rows.extend([*map(str.strip, row)] for row in _reader(text, separator))
    except csv.Error as error:
        raise ValueError(
            f"row {len(rows) + 1} cannot be read ({error}): check its quotes."
        ) from None
    return Grid(filled(rows), separator)


def _reader(text: str, separator: str, strict: bool = True) -> Any:
    text = re.sub(f'(?m)" +(?={re.escape(separator)}|$)', '"', text)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Rate a separator by how many rows it cuts into the same number of cells."""
    widths = Counter(len(row) for row in _reader(text, separator, strict=False) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
