"""Giving a column of cells its type: numbers, yes-or-no, or text."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

NO_VALUE = "#NO VALUE!"  # Stands for a formula that was saved with no result.
TRUTHS = dict.fromkeys(["true", "yes", "y", "vrai", "oui", "✓", "✔"], True)
TRUTHS |= dict.fromkeys(["false", "no", "n", "faux", "non", "✗", "✘"], False)
Column = Mapping[int, Any]  # By the rows' numbers.
_NOTHING = {"", "-", "–", "—", "n/a", "na", "nan", "none", "null"}
_FAULT = re.compile(
    r"#(REF!|DIV/0!|VALUE!|VALEUR!|NAME\?|NOM\?|N/A|NUM!|NULL!|SPILL!|ERROR!|NO VALUE!)|Err:\d+"
)
# How a number is written, by its decimal mark.
_FORMS = {
    mark: re.compile(
        rf"[-+]?(([1-9]\d{{0,2}}([{other} '’]\d{{3}})+|[1-9]\d*|0)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d{1,2})? ?%?"
    )
    for mark, other in (".,", ",.")
}


def fault_at(row: int, column: str, text: str) -> ValueError:
    return ValueError(f"row {row}, column {column}: {text}")


def is_fault(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_FAULT.fullmatch(cell))


def check_faults(name: str, column: Column) -> None:
    for row, cell in column.items():
        if cell == NO_VALUE:
            way = "Open the file in a spreadsheet, and save it again."
            raise fault_at(row, name, f"its formula has no stored value. {way}")
        if is_fault(cell):
            raise fault_at(row, name, f"{cell} is a spreadsheet error. Mend the formula.")


def number_in(cell: Any) -> float | None:
    return cell if type(cell) in (int, float) else next(iter(_readings(cell).values()), None)


def unguarded(cell: Any) -> Any:
    """Take off the `'` that keeps a spreadsheet from reading text as a formula."""
    return (
        re.sub(r"^'(?='*[-+=@\uff1d\uff0b\uff0d\uff20])", "", cell)
        if isinstance(cell, str)
        else cell
    )


def as_text(column: Column) -> dict[int, Any]:
    return {row: str(unguarded(cell)) or None for row, cell in column.items()}


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """Tell from the numbers that can be read only one way whether a file writes 1.5 or 1,5."""
    readings = (_readings(cell) for cell in cells if isinstance(cell, str))
    marks = {next(iter(found)) for found in readings if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def typed(
    name: str, column: Column, mark: str | None, separator: str, doubts: list[str] | None
) -> dict[int, Any]:
    """Type a column. Empty cells are None. With no list for `doubts`, the `mark` was given."""
    check_faults(name, column)
    given = {row: cell for row, cell in column.items() if str(cell).lower() not in _NOTHING}
    words, way = [str(x).lower() for x in given.values()], f'text=["{name}"]'
    if others := [word for word in words if word not in TRUTHS]:
        if doubts is not None and 4 * len(others) <= len(words):
            doubts.append(
                f"{name} is text, since “{others[0]:.20}” is no yes or no: so “no” is true."
            )
    elif given:
        return {row: TRUTHS.get(str(cell).lower()) for row, cell in column.items()}
    if doubts is not None and _are_faces(name, words, separator, doubts):
        return as_text(column)
    dates = [word for word in words if re.fullmatch(r"\d{4}-\d\d-\d\d", word)]
    if doubts is not None and 0 < len(dates) < len(words):
        doubts.append(f"{name} holds a date, {dates[0]}. A spreadsheet makes one of text like 1/2.")
    numbers = {row for row, cell in given.items() if number_in(cell) is not None}
    # A mark such as K or X may stand among numbers; longer text is more likely a slip.
    odd = [x for x in given if x not in numbers and not re.fullmatch(r"\D{1,2}", str(given[x]))]
    if len(numbers) <= len(odd) or any(re.fullmatch(r"0\d+", str(given[row])) for row in odd):
        return as_text(column)
    if odd:
        slip = f"{given[odd[0]]!r:.40} is no number, though most of the column is."
        raise fault_at(odd[0], name, f"{slip} Mend it, or keep the column as text: {way}.")
    return {
        row: _number(row, name, cell, mark, separator) if row in numbers else given.get(row)
        for row, cell in column.items()
    }


def _are_faces(name: str, words: list[str], separator: str, doubts: list[str]) -> bool:
    """Tell "5,6", the faces of a die, from 5.6. It is always a doubt."""
    lists = [word for word in words if "," in word]
    if not lists or not all(re.fullmatch(r"[1-9](, ?[1-9])+", word) for word in lists):
        return False
    faces = [word.replace(" ", "").split(",") for word in lists]
    if any(len(word) > 3 for word in lists):
        return True
    are_runs = all(int(b) == int(a) + 1 for a, b in faces)
    if are_runs or (separator != ";" and all(a < b for a, b in faces)):
        read = "text" if are_runs else "a number"
        way = f'text=["{name}"], or decimal=","'
        doubts.append(f"In {name}, “{lists[0]}” was read as {read}. Say which it is: {way}.")
    return are_runs


@functools.lru_cache(4096, typed=True)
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


def _number(row: int, name: str, cell: Any, mark: str | None, separator: str) -> float:
    found = _readings(cell) or {".": cell}
    if len(set(found.values())) > 1 and not mark:
        if "," in cell or separator == ";":
            either = f"{cell} could be {found['.']:g} or {found[',']:g}."
            raise fault_at(row, name, f'{either} Pass decimal="." or decimal=",".')
        mark = "."
    number = found.get(mark or ".", next(iter(found.values())))
    return int(number) if number == int(number) else number
