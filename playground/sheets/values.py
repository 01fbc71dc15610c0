"""Giving a column of cells its type: numbers, yes-or-no, or text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

_TRUTHS = dict.fromkeys(["true", "yes", "vrai", "oui"], True) | dict.fromkeys(
    ["false", "no", "faux", "non"], False
)
_NOTHING = {"", "-", "–", "—", "n/a", "na", "nan", "none", "null"}
_FAULT = re.compile(r"#(REF!|DIV/0!|VALUE!|VALEUR!|NAME\?|NOM\?|N/A|NUM!|NULL!)|Err:\d+")
# How a number is written, by its decimal mark.
_FORMS = {
    mark: re.compile(
        rf"[-+]?(([1-9]\d{{0,2}}([{other} '’]\d{{3}})+|[1-9]\d*|0)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d{1,2})? ?%?"
    )
    for mark, other in (".,", ",.")
}


class CellError(ValueError):
    def __init__(self, row: int, reason: str) -> None:
        super().__init__(reason)
        self.row = row


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """Tell from the numbers that can be read only one way whether a file writes 1.5 or 1,5."""
    readings = (_readings(cell) for cell in cells if isinstance(cell, str))
    marks = {next(iter(found)) for found in readings if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def typed(column: Mapping[int, Any], mark: str | None, separator: str) -> dict[int, Any]:
    """Type a column, given by row number. Empty cells are None."""
    for row, cell in column.items():
        if isinstance(cell, str) and _FAULT.fullmatch(cell):
            raise CellError(row, f"{cell} is a spreadsheet error. Mend the formula.")
    given = {row: cell for row, cell in column.items() if str(cell).lower() not in _NOTHING}
    numbers = {row for row, cell in given.items() if type(cell) in (int, float) or _readings(cell)}
    # A mark such as K or X may stand among numbers; longer text is more likely a slip.
    odd = [
        row for row in given if row not in numbers and not re.fullmatch(r"\D{1,2}", str(given[row]))
    ]
    if given and all(str(cell).lower() in _TRUTHS for cell in given.values()):
        values = {row: _TRUTHS[str(cell).lower()] for row, cell in given.items()}
        return {row: values.get(row) for row in column}
    if len(numbers) <= len(odd) or any(re.fullmatch(r"0\d+", str(given[row])) for row in odd):
        return {row: str(cell) or None for row, cell in column.items()}
    if odd:
        raise CellError(
            odd[0], f"{given[odd[0]]!r:.40} is no number, though most of the column is."
        )
    return {
        row: _number(row, cell, mark, separator) if row in numbers else given.get(row)
        for row, cell in column.items()
    }


def _readings(cell: Any) -> dict[str, float]:
    """Read a cell with each decimal mark that fits it."""
    if not isinstance(cell, str) or len(cell) > 40:
        return {}
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip("$€£ ")
    found = {}
    for mark, form in _FORMS.items():
        if form.fullmatch(text):
            plain = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
            number = int(plain) if plain.lstrip("+-").isdigit() else float(plain)
            found[mark] = number / 100 if text.endswith("%") else number
    return found


def _number(row: int, cell: Any, mark: str | None, separator: str) -> float:
    found = _readings(cell) or {".": cell}
    if len(set(found.values())) > 1 and not mark:
        if "," in cell or separator == ";":
            either = f"{cell} could be {found['.']:g} or {found[',']:g}."
            raise CellError(row, f'{either} Pass decimal="." or decimal=",".')
        mark = "."
    number = found.get(mark or ".", next(iter(found.values())))
    return int(number) if number == int(number) else number
