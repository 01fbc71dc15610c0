"""A workbook's sheets. Calamine reads them quickly, but leaves some cells blank that are not."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from playground.engine.errors import unknown
from playground.sheets.reading import tidy
from playground.sheets.values import NO_VALUE

MAX_CELLS, MAX_UNPACKED = 2_000_000, 100_000_000
TOO_MANY_CELLS = f"it spreads over more than the limit of {MAX_CELLS:,} cells."
Rows = dict[int, list[Any]]
Hidden = tuple[int, int, str, int]  # A cell's row and column, its fault, and the rows it spans.


def filled(rows: Iterable[list[Any]]) -> Rows:
    return {number: row for number, row in enumerate(rows, 1) if row.count("") < len(row)}


class Workbook:
    def __init__(self, content: bytes) -> None:
        self._content, self._members = content, list[str]()
        self._merged: dict[str, Any] = {}

    def sheets(self, wanted: str | None) -> dict[str, Rows]:
        """Read the sheet that is wanted, or else each that is shown."""
        import python_calamine as calamine

        try:
            self._check_size()
            book = calamine.load_workbook(io.BytesIO(self._content))
            tables = [x for x in book.sheets_metadata if x.typ == calamine.SheetTypeEnum.WorkSheet]
            shown = [x.name for x in tables if x.visible == calamine.SheetVisibleEnum.Visible]
            if wanted is not None and wanted not in (names := [x.name for x in tables]):
                raise ValueError(unknown("sheet", wanted, names))
            found = [book.get_sheet_by_name(name) for name in ([wanted] if wanted else shown)]
        except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, EOFError) as error:
            damaged = f"it is damaged, locked, too large, or no spreadsheet ({error})."
            raise ValueError(TOO_MANY_CELLS if "limit" in str(error) else damaged) from None
        if any((x.total_height + 1) * (x.total_width + 1) > MAX_CELLS for x in found):
            raise ValueError(TOO_MANY_CELLS)
        self._merged = {x.name: x.merged_cell_ranges or () for x in found}
        cells = {x.name: x.to_python(skip_empty_area=False) for x in found} or {"": []}
        return {name: filled([*map(_plain, row)] for row in rows) for name, rows in cells.items()}

    def _check_size(self) -> None:
        if self._content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(self._content))
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise ValueError(
                    f"it unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB."
                )
            self._members = archive.namelist()

    def looked_into(self, sheet: str, rows: Rows) -> tuple[Rows, frozenset[tuple[int, int]]]:
        """Put back errors and formulas with no value, and fill cells that are merged downwards."""
        merged: set[tuple[int, int]] = set()
        hidden = [(a[0] + 1, a[1], "", b[0] - a[0] + 1) for a, b in self._merged.get(sheet, ())]
        if "xl/workbook.xml" in self._members and rows:
            hidden += self._in_xlsx(sheet)
        elif "content.xml" in self._members and rows:
            hidden += self._in_ods(sheet)
        for number, column, fault, span in hidden:
            row = rows.setdefault(number, []) if fault else rows.get(number, [])
            row += [""] * (column + 1 - len(row))
            row[column] = fault if row[column] == "" else row[column]
            for below in rows.keys() & range(number + 1, number + span):
                rows[below][column : column + 1] = [row[column]]
                merged.add((below, column))
        return dict(sorted(rows.items())), frozenset(merged)

    def _in_xlsx(self, sheet: str) -> Iterator[Hidden]:
        import openpyxl

        def cells(stored: bool) -> Iterator[Any]:
            with warnings.catch_warnings(action="ignore"):  # They are about styles.
                book = openpyxl.load_workbook(io.BytesIO(self._content), True, data_only=stored)
            book[sheet].reset_dimensions()
            return (cell for row in book[sheet].iter_rows() for cell in row)

        formulas = set()
        for cell in cells(stored=False):
            if cell.data_type == "e":
                yield cell.row, cell.column - 1, cell.value, 1
            elif cell.data_type == "f":
                formulas.add((cell.row, cell.column))
        for cell in cells(stored=True) if formulas else ():
            is_blank = cell.value is None and cell.data_type == "n"  # One that gives "" is a "str".
            if (cell.data_type == "e" or is_blank) and _place(cell) in formulas:
                yield cell.row, cell.column - 1, cell.value or NO_VALUE, 1

    def _in_ods(self, sheet: str) -> Iterator[Hidden]:
        from odf import opendocument, table, teletype

        tables = opendocument.load(io.BytesIO(self._content)).getElementsByType(table.Table)
        found, number = next(x for x in tables if x.getAttribute("name") == sheet), 1
        for row in found.getElementsByType(table.TableRow):
            column = 0
            for cell in (node for node in row.childNodes if hasattr(node, "qname")):
                its = {name: value for (_, name), value in cell.attributes.items()}
                fault = teletype.extractText(cell) or ("" if "value-type" in its else NO_VALUE)
                if "formula" in its or "number-rows-spanned" in its:
                    span = int(its.get("number-rows-spanned", 1))
                    yield number, column, fault if "formula" in its else "", span
                column += int(its.get("number-columns-repeated", 1))
            number += int(row.getAttribute("numberrowsrepeated") or 1)


def _place(cell: Any) -> tuple[int, int]:
    """A cell that is not in the file at all has no place."""
    return getattr(cell, "row", 0), getattr(cell, "column", 0)


def _plain(cell: Any) -> Any:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    return cell if isinstance(cell, int) else tidy(str(cell)).strip()
