"""The cells of a CSV, TSV, XLSX or ODS file, with no meaning given to them yet."""

import contextlib
import csv
import io
import numbers
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from playground.engine.errors import SheetError, unknown
from playground.files import StrPath, decode_text, read_bytes

MAX_CELLS = 2_000_000
MAX_UNPACKED = 100_000_000
SEPARATORS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# What another code page looks like when it is read as Western European.
_GARBLED = re.compile(
    r"[À-ÿ]{4}|\ufffd|[a-z][¡-¨¯¶\xb8‰ŽŠ]|[\u201a\u0192\u02c6\u02dc][A-Za-z]|[¡-ª¬¯±-¾]{2}"
)


class Grid(NamedTuple):
    """Rows that are not blank, by their number in the file. Only a workbook has typed cells."""

    rows: dict[int, list[Any]]
    separator: str = ""


def read_grids(path: StrPath, sheet: str | None = None, encoding: str | None = None) -> list[Grid]:
    """Read a text table, a workbook's visible sheets, or the one that is named."""
    content = read_bytes(path, SheetError)
    try:
        if content.startswith((b"PK\x03\x04", _OLD_EXCEL)):
            return _workbook(content, sheet)
        return [split_text(read_text(content, encoding))]
    except SheetError as error:
        raise SheetError(f"In {path}: {error}") from None


def read_text(content: bytes, encoding: str | None = None) -> str:
    """Decode a text file, refusing to guess between old code pages."""
    try:
        text = content.decode(encoding) if encoding else decode_text(content)
    except (LookupError, UnicodeError) as error:
        raise SheetError(f"it cannot be read as {encoding} ({error}).") from None
    guessed = not encoding and text.encode("cp1252", "replace") == re.sub(
        b"[\x81\x8d\x8f\x90\x9d]", b"?", content
    )
    if guessed and (odd := _GARBLED.search(text)):
        line = text.count("\n", 0, odd.start()) + 1
        raise SheetError(
            f"line {line} is neither UTF-8 nor Western European. Save the file as UTF-8, "
            'or name its encoding, such as encoding="cp1251".'
        )
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", "").replace("\0", "")).rstrip("\x1a")
    return re.sub(r"(?m)^```\w*$", "", unicodedata.normalize("NFC", text))


def split_text(text: str) -> Grid:
    if hint := re.match(r'"?sep=(.)"?[^\S\n]*\n', text):
        separator, text = hint[1], text[hint.end() - 1 :]
    else:
        separator = max(SEPARATORS, key=lambda mark: _fit(text[:50_000], mark))
    if text.count(separator) + text.count("\n") > MAX_CELLS:
        raise SheetError(f"it has more than the limit of {MAX_CELLS:,} cells.")
    reader, rows = _reader(text, separator), []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise SheetError(
            f"row {len(rows) + 1} cannot be read ({error}): check its quotes."
        ) from None
    return _grid(rows, separator)


def _reader(text: str, separator: str, strict: bool = True) -> Any:
    text = re.sub(f'(?m)" +(?={re.escape(separator)}|$)', '"', text)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Rate a separator by how many rows it cuts into the same number of cells."""
    rows = (row for row in _reader(text, separator, strict=False) if len(row) > 1)
    widths = Counter(map(len, rows))
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _workbook(content: bytes, sheet: str | None) -> list[Grid]:
    import python_calamine as calamine

    try:
        archive = None if content.startswith(_OLD_EXCEL) else zipfile.ZipFile(io.BytesIO(content))
        if archive:
            _check_size(archive)
        book = calamine.load_workbook(io.BytesIO(content))
        shown = [
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        ]
        if sheet is not None and sheet not in book.sheet_names:
            raise SheetError(unknown("sheet", sheet, book.sheet_names))
        grids = []
        for name in [sheet] if sheet else shown:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            grids.append(_grid(_with_faults(rows, archive, book.sheet_names.index(name))))
        return grids
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, EOFError) as error:
        raise SheetError(f"it is damaged, locked, or no spreadsheet ({error}).") from None


def _with_faults(rows: list[list[Any]], archive: zipfile.ZipFile | None, index: int) -> Any:
    """Put back an XLSX sheet's errors, such as #REF!, which calamine reads as empty cells."""
    name = f"xl/worksheets/sheet{index + 1}.xml"
    xml = archive.read(name) if archive and name in archive.namelist() else b""
    for letters, row, fault in re.findall(rb'c r="([A-Z]+)(\d+)"[^>]*t="e".*?<v>([^<]*)', xml):
        with contextlib.suppress(IndexError):
            cells, column = rows[int(row) - 1], _column(letters) - 1
            cells[column] = fault.decode() if cells[column] == "" else cells[column]
    return rows


def _column(letters: bytes) -> int:
    return sum((letter - 64) * int(26**k) for k, letter in enumerate(reversed(letters)))


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a small file that would unpack, or spread, into a huge one."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise SheetError(f"it unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB.")
    for name in archive.namelist():
        width = height = 0
        if name.startswith("xl/worksheets/"):
            for letters, row in re.findall(rb'c r="([A-Z]+)(\d+)"[^>]*[^/]>', archive.read(name)):
                width, height = max(width, _column(letters)), max(height, int(row))
        elif name == "content.xml":
            xml = archive.read(name).rpartition(b"value-type")[0]  # As far as the last value.
            height = xml.count(b"<table:table-row") + sum(
                map(int, re.findall(rb'rows-repeated="(\d+)', xml))
            )
            width = max(
                map(int, re.findall(rb'columns-repeated="(\d+)"[^>]*value-type', xml)), default=4
            )
        if width * height > MAX_CELLS:
            raise SheetError(f"it spreads over more than the limit of {MAX_CELLS:,} cells.")


def _grid(rows: list[list[Any]], separator: str = "") -> Grid:
    tidy = ([_tidy(cell) for cell in row] for row in rows)
    return Grid({n: row for n, row in enumerate(tidy, 1) if any(c != "" for c in row)}, separator)


def _tidy(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, int | float):
        return cell
    text = unicodedata.normalize("NFC", str(cell))
    return re.sub("[\xa0\u202f]", " ", text).replace("\u200b", "").strip()


def spreadsheet_cell(value: Any) -> Any:
    """Prepare a value for a CSV file. Text that would be taken for a formula gets a `'` first."""
    if value is None or isinstance(value, numbers.Real):
        return "" if value is None or value != value else value
    text = " ".join(map(str, value)) if type(value) is tuple else str(value)
    risky = text.lstrip()[:1] in tuple("=+-@\uff1d\uff0b\uff0d\uff20") or text[:1] in ("\t", "\r")
    return f"'{text}" if risky else text


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """Write rows safely. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(spreadsheet_cell, r) for r in rows)
    return "\ufeff" + text.getvalue()
