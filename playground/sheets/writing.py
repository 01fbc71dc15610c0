"""Tables and decks, written so that a spreadsheet takes text for text."""

import csv
import io
import numbers
import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

from playground.engine.cards import Card
from playground.engine.errors import SheetError, unknown
from playground.files import StrPath, write_bytes
from playground.sheets.cards import COUNTS, read_cards
from playground.sheets.deck import kinds_of
from playground.sheets.grid import field_name
from playground.sheets.reading import Reading, tidy
from playground.sheets.values import typed

_RISKY = re.compile(r"'*\s*[-+=@\uff1d\uff0b\uff0d\uff20]|[\t\r]")


def spreadsheet_cell(value: Any) -> Any:
    """Prepare a value for a CSV file. Text that would be taken for a formula gets a `'` first."""
    if value is None or isinstance(value, numbers.Real):
        return "" if value is None or value != value else value
    text = " ".join(map(str, value)) if type(value) is tuple else str(value)
    return f"'{text}" if _RISKY.match(text) else text


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """Write rows safely. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(spreadsheet_cell, r) for r in rows)
    return "\ufeff" + text.getvalue()


def save_cards(cards: Iterable[Card], path: StrPath) -> None:
    """Write a deck as a CSV or XLSX file that `load_cards` reads back; or say why it would not."""
    writers = {".csv": lambda rows: csv_text(rows).encode(errors="replace"), ".xlsx": _xlsx}
    if (suffix := Path(path).suffix.lower()) not in writers:
        raise SheetError(unknown("format of cards", suffix, writers))
    deck = list(cards)
    if not deck or not all(isinstance(card, Card) for card in deck):
        raise SheetError("Give a list of one or more pg.Card.")
    kinds = kinds_of(deck)
    keys = [key for key in dict.fromkeys(k for face, _ in kinds for k in face) if key != "name"]
    columns = {key: [face.get(key) for face, _ in kinds] for key in keys}
    columns = {key: values for key, values in columns.items() if key != "back" or any(values)}
    if taken := [key for key in columns if key in COUNTS or field_name(key) != key]:
        raise SheetError(f"A field called {taken[0]!r} would not be read back. Rename it.")
    header = ["Name", "Count", *(_heading(key, values) for key, values in columns.items())]
    rows = [[str(face["name"]), count, *map(face.get, columns)] for face, count in kinds]
    content = writers[suffix]([header, *([*map(_yes_or_no, row)] for row in rows)])
    _check(deck, read_cards(Reading(path, content), set(), "."))
    write_bytes(path, content, SheetError)


def _heading(key: str, values: list[Any]) -> str:
    """Mark a column of text that would be read as anything else."""
    title, column = key.replace("_", " ").strip().capitalize(), dict(enumerate(values))
    texts = {row: value for row, value in column.items() if isinstance(value, str)}
    if key == "back" or len(texts) < len(values) - values.count(None):
        return title
    try:
        is_safe = typed(key, texts, None, ",", doubts := list[str]()) == texts and not doubts
    except ValueError:
        is_safe = False
    return title if is_safe else f"{title} (as text)"


def _yes_or_no(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _check(deck: list[Card], again: list[Card]) -> None:
    for card, other in zip_longest(deck, again):
        written, read = _face(card), _face(other) if other else {}
        if key := next((key for key in written if written[key] != read.get(key)), None):
            raise SheetError(
                f"The {key} of {card}, {written[key]!r:.40}, would not be read back as it is. "
                "A column holds numbers, or text, or yes and no."
            )


def _face(card: Card) -> dict[str, Any]:
    """Spaces round a text, and a blank, are not kept."""
    fields = vars(card) | {"name": str(card.name)}
    fields = {key: tidy(x).strip() if isinstance(x, str) else x for key, x in fields.items()}
    return {key: value for key, value in fields.items() if value not in (None, "")}


def _xlsx(rows: list[list[Any]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "B2"
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if value is None or isinstance(value, numbers.Real):
                sheet.cell(number, place, value)  # type: ignore[arg-type]
            else:
                text = f"'{value}" if re.match("'+[-+=@]", str(value)) else str(value)
                cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
                cell.data_type, cell.number_format = "s", "@"
    book.save(content := io.BytesIO())
    return content.getvalue()
