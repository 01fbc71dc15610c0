"""Decks from spreadsheets."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial

from playground.engine.cards import Card
from playground.engine.errors import ParameterError, SheetError, unknown
from playground.files import StrPath, read_bytes
from playground.sheets.deck import Deck, remember
from playground.sheets.grid import Grid, field_name, read_grid
from playground.sheets.reading import Reading
from playground.sheets.rows import Row, rows_of
from playground.sheets.totals import without_totals
from playground.sheets.values import (
    TRUTHS,
    as_text,
    check_faults,
    decimal_mark,
    fault_at,
    number_in,
    typed,
)

MAX_CARDS = 100_000
NAMES = "name", "card_name", "nom"
COUNTS = "count", "quantity", "qty", "copies", "quantité"
USUAL = {
    *NAMES,
    *COUNTS,
    "card",
    "cards",
    "carte",
    "title",
    "titre",
    "text",
    "type",
    "cost",
    "back",
}
_COUNT_LIKE = re.compile(
    r"^(n|nb|nr|num|number|amount|nombre)(_of_\w+)?$|in_deck|count$|copies|quanti|qt[yé]|exemplaires"
    r"|anzahl|menge|aantal|antal|cantidad|copias|количество|ilość|liczba|počet|adet"
)
AS_TEXT = "_as_text"  # A heading such as "Hits (as text)".


def load_cards(
    path: StrPath,
    sheet: str | None = None,
    text: Iterable[str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
) -> list[Card]:
    """Read a CSV, TSV, XLSX or ODS file: a row a card, a column a field.

    The name is under Name, or else in the first column; copies under Count, Quantity or Qty; the
    back under Back. Columns listed in `text` are never read as numbers. At the end of a cell, the
    list shows what was read.
    """
    if decimal not in (None, ".", ","):
        raise ParameterError(f'decimal must be "." or ",", not {decimal!r}.')
    texts = {*map(field_name, [text] if isinstance(text, str) else text)}
    reading = Reading(path, read_bytes(path, SheetError), sheet, encoding)
    deck = remember(reading, partial(read_cards, texts=texts, decimal=decimal))
    reading.warn()
    return deck


def read_cards(reading: Reading, texts: set[str], decimal: str | None) -> Deck:
    with reading.naming_the_file(SheetError):
        grid = read_grid(reading, NAMES + COUNTS, "deck|cards|cartes", MAX_CARDS)
        start, rows = rows_of(reading, grid, NAMES + COUNTS)
        _check_header(reading, start, grid.rows[start], rows)
        name, count = _roles(list(rows[0]))
        if missing := texts - {*rows[0], "back"}:
            raise ParameterError(unknown("column", min(missing), rows[0]))
        rows = without_totals(reading, rows, name, count)
        copies = _copies(reading, grid, start, rows, count)
        columns = {key: {row.number: row[key] for row in rows} for key in rows[0] if key != count}
        check_faults(name, columns[name])
        words = {name, "back", *texts, *(key for key in columns if key.endswith(AS_TEXT))}
        mark = decimal or decimal_mark(
            x for k in columns.keys() - words for x in columns[k].values()
        )
        doubts = None if decimal else reading.doubts
        fields = {
            key.removesuffix(AS_TEXT): (
                as_text(cells) if key in words else typed(key, cells, mark, grid.separator, doubts)
            )
            for key, cells in columns.items()
        }
        deck, titles, backs = Deck(), fields.pop(name), fields.pop("back", {})
        for row, title in titles.items():
            if title is None:
                raise fault_at(row, name, "the card has no name.")
            face = {key: column[row] for key, column in fields.items()}
            deck += [Card(title, backs.get(row) or "", **face) for _ in range(copies[row])]
        return deck


def _roles(columns: list[str]) -> tuple[str, str | None]:
    counts = [column for column in columns if column in COUNTS]
    others = [column for column in columns if column not in counts]
    if len(counts) > 1 or not others:
        raise ValueError(f"expected names, and at most one column of copies: {columns}.")
    return next((x for x in NAMES if x in columns), others[0]), next(iter(counts), None)


def _check_header(reading: Reading, number: int, header: list[object], rows: list[Row]) -> None:
    """A header has a usual word, or words over figures. Numbers that count up are headings too."""
    if USUAL & {*rows[0]}:
        return
    figures = [found for cell in header if (found := number_in(cell)) is not None]
    way = "Put a row of headings over it, such as Name and Count."
    if figures and (len(figures) < 2 or figures != [figures[0] + n for n in range(len(figures))]):
        raise ValueError(f"row {number}: it looks like a card, and not a header. {way}")
    below = [str(cell).lower() for row in rows[:50] for cell in row.values()]
    if figures or not any(number_in(cell) is not None or cell in TRUTHS for cell in below):
        first = next(filter(None, header))
        reading.doubts.append(
            f"Row {number} (“{first}”) was taken for the header. If it is, call its column Name."
        )


def _copies(
    reading: Reading, grid: Grid, start: int, rows: list[Row], count: str | None
) -> dict[int, int]:
    cells = {row.number: row[count] if count else "" for row in rows}
    found = typed(count or "", cells, None, grid.separator, None)
    place = [*map(field_name, grid.rows[start]), None].index(count)
    for row, copies in found.items():
        if (row, place) in grid.merged and count:
            way = "Unmerge it, and give each card its own count."
            raise fault_at(row, count, f"the cell is merged with the one over it. {way}")
        if copies is not None and (type(copies) is not int or copies < 0):
            slip = next(
                (x for x in cells.items() if number_in(x[1]) is None and x[1] != ""), (row, copies)
            )
            raise fault_at(
                slip[0], str(count), f"copies must be a whole number from 0, not {slip[1]!r}."
            )
        if count and copies == 0:
            reading.notes.append(f"Row {row} is left out: its count is 0.")
    _tell_of_blanks(reading, rows, found, count)
    counts = {row: 1 if copies is None else copies for row, copies in found.items()}
    if (total := sum(counts.values())) > MAX_CARDS:
        raise ValueError(f"it has {total:,} copies, and the limit is {MAX_CARDS:,} cards.")
    return counts


def _tell_of_blanks(
    reading: Reading, rows: list[Row], copies: dict[int, int | None], count: str | None
) -> None:
    """A row with no count, among rows that have one, may be a heading or a remark."""
    if count is None:
        reading.notes.append("No column is called Count, so each row is one card.")
        for key in filter(_COUNT_LIKE.search, rows[0]):
            if all(str(row[key]).isdigit() for row in rows[:-1] or rows):
                reading.doubts.append(f"If {key} is the number of copies, call it Count.")
        return
    blank = [row for row in rows if copies[row.number] is None]
    for row in blank:
        is_odd = row[count] != "" or 2 * len(blank) <= len(rows)
        told = f"Row {row.number} has no count, and is one card."
        way = " Give it a count: 0 leaves it out."
        reading.doubts.append(told + way) if is_odd else reading.notes.append(told)
