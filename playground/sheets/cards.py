"""Decks from spreadsheets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from playground.engine.cards import Card
from playground.engine.errors import ParameterError, SheetError, unknown
from playground.files import StrPath
from playground.sheets.grid import read_grids
from playground.sheets.rows import Row, best_grid, field_name, rows_of
from playground.sheets.values import CellError, decimal_mark, typed

MAX_CARDS = 100_000
NAMES = ("name", "card_name", "nom")
COUNTS = ("count", "quantity", "qty", "copies", "quantité")


def load_cards(
    path: StrPath,
    sheet: str | None = None,
    text: Iterable[str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
) -> list[Card]:
    """Read a CSV, TSV, XLSX or ODS file: a row a card, a column a field.

    The name is under Name, or else in the first column; copies under Count, Quantity or Qty; the
    back under Back. Columns listed in `text` are never read as numbers.
    """
    if decimal not in (None, ".", ","):
        raise ParameterError(f'decimal must be "." or ",", not {decimal!r}.')
    grid = best_grid(read_grids(path, sheet, encoding), NAMES + COUNTS)
    rows = rows_of(grid, path, NAMES + COUNTS)
    columns = list(rows[0])
    counts = [column for column in columns if column in COUNTS]
    others = [column for column in columns if column not in counts]
    if len(counts) > 1 or not others:
        raise SheetError(f"In {path}: expected names, and at most one column of copies: {columns}.")
    name = next((column for column in NAMES if column in columns), others[0])
    if len(rows) > 1 and str(rows[-1][name] or rows[-1][columns[0]]).lower().strip(" :") in (
        "total",
        "totals",
        "sum",
    ):
        rows.pop()
    texts = {name, "back", *map(field_name, [text] if isinstance(text, str) else text)}
    if missing := texts - {"back", *columns}:
        raise ParameterError(unknown("column", min(missing), columns))
    mark = decimal or decimal_mark(row[c] for row in rows for c in columns if c not in texts)
    for column in columns:
        cells = {row.number: row[column] for row in rows}
        try:
            values = _as_text(cells) if column in texts else typed(cells, mark, grid.separator)
        except CellError as error:
            way_out = f' Or keep the column as text: text=["{column}"].' * (column not in counts)
            raise SheetError(f"{_place(path, error.row, column)} {error}{way_out}") from None
        for row in rows:
            row[column] = values[row.number]
    return _cards(rows, name, counts[0] if counts else None, path)


def _as_text(cells: dict[int, Any]) -> dict[int, Any]:
    return {row: str(cell) or None for row, cell in cells.items()}


def _cards(rows: list[Row], name: str, count: str | None, path: StrPath) -> list[Card]:
    cards: list[Card] = []
    for row in rows:
        title, copies = row.pop(name), row.pop(count) if count else None
        if title is None:
            raise SheetError(f"{_place(path, row.number, name)} the card has no name.")
        if copies is not None and (type(copies) is not int or copies < 0):
            place = _place(path, row.number, count)
            raise SheetError(f"{place} copies must be a whole number from 0, not {copies!r}.")
        copies, back = 1 if copies is None else copies, row.pop("back", None) or ""
        if len(cards) + copies > MAX_CARDS:
            raise SheetError(f"In {path}, row {row.number}: the limit is {MAX_CARDS:,} cards.")
        cards += [Card(title, back, **row) for _ in range(copies)]
    return cards


def _place(path: StrPath, row: int, column: str | None) -> str:
    return f"In {path}, row {row}, column {column}:"
