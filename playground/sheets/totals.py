"""Telling a row of totals from a card, by its name and by whether it adds up."""

import math
import re
from collections.abc import Sequence

from playground.sheets.reading import Reading
from playground.sheets.rows import Row, left_out
from playground.sheets.values import is_fault, number_in

_TOTAL = r"(grand |sub-? ?|sous-? ?|deck )?(totals?|totaux)"
_SURELY = re.compile(rf"{_TOTAL}( (of |de |des )?(cards|cartes|count|copies|deck))?\W*", re.I)
_PERHAPS = re.compile(rf"((sum|somme)\W*)?|.*\b{_TOTAL}\b.*", re.I)


def without_totals(reading: Reading, rows: list[Row], name: str, count: str | None) -> list[Row]:
    cards: list[Row] = []
    since = 0  # The last subtotal.
    for row in rows:
        label = str(row[name] or next(iter(row.values())))
        label = label if row[name] or number_in(label) is None else ""
        is_sure = bool(cards and _SURELY.fullmatch(label))
        above = (cards, cards[since:]) if is_sure or _PERHAPS.fullmatch(label) else ()
        if any(_adds_up(row, some, name, count) for some in above if len(some) > 1 - is_sure):
            reading.notes.append(left_out(row.number, row.values(), "it is a total"))
            since = len(cards)
        elif is_sure and row is rows[-1]:
            why = "it is called a total, though it does not add up. If it is a card, move it up"
            reading.doubts.append(left_out(row.number, row.values(), why))
        else:
            cards.append(row)
            if is_sure:
                reading.doubts.append(f"Row {row.number} (“{label}”) was taken for a card.")
    return cards


def _adds_up(total: Row, rows: Sequence[Row], name: str, count: str | None) -> bool:
    """Its count must be the sum of the copies; or, if it has none, each figure its column's."""
    copies = [number_in(row[count]) if count and row[count] != "" else 1 for row in rows]
    figures = [
        key for key in total if key != name and (number_in(total[key]) or is_fault(total[key]))
    ]

    def fits(column: str) -> bool:
        values = [number_in(row[column]) or 0 for row in rows]
        weighed = sum(x * (n or 0) for x, n in zip(values, copies, strict=True))
        sums = (sum(filter(None, copies)),) if column == count else (sum(values), weighed)
        found = number_in(total[column])
        return found is None or any(math.isclose(found, x) for x in sums)

    return all(map(fits, [count] if count in figures else figures)) and bool(figures)
