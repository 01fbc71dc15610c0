"""The quiz questions and riddles: a table that a designer can replace."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import playground as pg

COLUMNS = ("kind", "difficulty", "question", "answer", "wrong_1", "wrong_2", "wrong_3")
LEVELS = ("easy", "medium", "hard")
MAX_QUESTIONS, MAX_QUESTION, MAX_ANSWER = 5000, 300, 60
_WORDS = {
    "kind": {"quiz": "quiz", "riddle": "riddle", "énigme": "riddle", "enigme": "riddle"},
    "difficulty": dict(
        zip([*LEVELS, "facile", "moyen", "difficile", *"123"], LEVELS * 3, strict=True)
    ),
}


class Bank(NamedTuple):
    """A file's rows, in the order of `COLUMNS`. A saved match holds them, so needs no file."""

    source: str
    entries: tuple[tuple[str, ...], ...]

    def suited_to(self, kind: str, level: int) -> list[tuple[str, ...]]:
        """List the entries of a kind and level, or else those that come nearest."""
        gaps = [(entry[0] != kind, abs(LEVELS.index(entry[1]) - level)) for entry in self.entries]
        least = min(gaps)
        return [entry for entry, gap in zip(self.entries, gaps, strict=True) if gap == least]

    def __repr__(self) -> str:
        return repr(self.source)


@cache
def built_in() -> Bank:
    return as_bank(str(Path(__file__).with_name("questions.csv")))


def as_bank(source: object) -> Bank:
    """Read a bank from a file, or check one that comes from a saved match."""
    if isinstance(source, Bank):
        rows = {n: dict(zip(COLUMNS, e, strict=True)) for n, e in enumerate(source.entries, 1)}
        source = source.source
    elif isinstance(source, str):
        rows = {row.number: row for row in pg.read_table(source, COLUMNS)}
    else:
        raise pg.SheetError("give the path of a CSV, TSV, XLSX or ODS file, or 'built_in'.")
    if not 0 < len(rows) <= MAX_QUESTIONS:
        raise pg.SheetError(f"{source} has {len(rows):,} questions, not 1 to {MAX_QUESTIONS:,}.")
    return Bank(source, tuple(_entry(row, f"In {source}, row {n}") for n, row in rows.items()))


def _entry(row: dict[str, str], place: str) -> tuple[str, ...]:
    entry: list[str] = []
    for column in COLUMNS:
        text = " ".join(str(row[column]).split())
        if fault := _fault(column, text, answers=entry[3:]):
            raise pg.SheetError(f"{place}, column {column}: {fault}.")
        entry.append(_WORDS[column][text.lower()] if column in _WORDS else text)
    return tuple(entry)


def _fault(column: str, text: str, answers: list[str]) -> str | None:
    limit = MAX_QUESTION if column == "question" else MAX_ANSWER
    if not text:
        return "it is empty"
    if column in _WORDS and text.lower() not in _WORDS[column]:
        return f"{text!r:.40} is not one of {', '.join(dict.fromkeys(_WORDS[column].values()))}"
    if len(text) > limit:
        return f"it has {len(text):,} characters, and the limit is {limit}"
    if text in ("#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"):
        return f"{text} is a spreadsheet's error"
    if text in answers:
        return f"{text!r} is already among the answers"
    return None
