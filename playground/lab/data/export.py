"""Tables as CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

from typing import Any

from playground.engine.saving.files import StrPath, write_text
from playground.sheets.grid import csv_text


class Tabled:
    """A result that has a `table`."""

    table: Any

    def save_csv(self, path: StrPath) -> None:
        """Write the table. Text that a spreadsheet would take for a formula gets a `'` first."""
        table = self.table.reset_index() if self.table.index.name else self.table
        write_text(path, csv_text([table.columns, *table.itertuples(index=False)]))
