"""Tables as CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from playground.files import StrPath, write_text
from playground.sheets.writing import csv_text

if TYPE_CHECKING:
    import pandas as pd


class Tabled:
    """A result that has a `table`."""

    @cached_property
    def table(self) -> pd.DataFrame:
        raise NotImplementedError

    def save_csv(self, path: StrPath) -> None:
        """Write the table. Text that a spreadsheet would take for a formula gets a `'` first."""
        table = self.table.reset_index() if self.table.index.name else self.table
        write_text(path, csv_text([table.columns, *table.itertuples(index=False)]))
