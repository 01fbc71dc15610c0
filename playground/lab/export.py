"""Tables as CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import numbers
from typing import Any

from playground.engine.files import StrPath, write_text


class Tabled:
    """A result that has a `table`."""

    table: Any

    def save_csv(self, path: StrPath) -> None:
        """Write the table. Text that a spreadsheet would take for a formula gets a `'` first."""
        table = self.table.reset_index() if self.table.index.name else self.table
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_cell, table.columns))
        writer.writerows(map(_cell, row) for row in table.itertuples(index=False))
        write_text(path, "\ufeff" + text.getvalue())  # The mark tells Excel that it is UTF-8.


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, numbers.Real):
        return "" if value is None or value != value else value
    text = " ".join(map(str, value)) if type(value) is tuple else str(value)
    risky = text.lstrip()[:1] in tuple("=+-@\uff1d\uff0b\uff0d\uff20") or text[:1] in ("\t", "\r")
    return f"'{text}" if risky else text
