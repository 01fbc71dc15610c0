"""The tab in which a parameter that is a table, such as a deck, is edited as one."""

from __future__ import annotations

import ast
from typing import Any

from playground.engine.errors import ParameterError
from playground.markup import html
from playground.parts import setting, tables
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act

MOST_CELLS = 4000


class TablesTab:
    title = "Cards & tables"

    def __init__(self, sitting: Sitting, act: Act) -> None:
        self._sitting, self._act = sitting, act
        self.panel = Panel("tables", on_edit=self.edit)
        self.box = parts.page(self.panel)
        self._shown: object = None

    @property
    def is_needed(self) -> bool:
        return bool(tables(self._sitting.room.rules))

    def show(self) -> None:
        rules, baseline = self._sitting.room.rules, self._sitting.baseline
        if self._shown != (shown := (rules, baseline)):
            old = (
                cell for x in tables(baseline) for row in x.rows.values() for cell in row if cell
            )
            found = [(x, MOST_CELLS // max(1, len(x.columns))) for x in tables(rules)]
            self.panel.show(html("workbench.tables", found, dict(old)), about=shown)
            self._shown = shown

    def edit(self, name: str, text: str) -> None:
        sitting = self._sitting

        def tweak() -> None:
            rules = sitting.room.rules
            value = _read(name, text, setting(rules, name))
            sitting.tweak(sitting.up_to_date(rules.replace(**{name: value})))

        self._shown = None  # If the edit is refused, the cell is put back.
        self._act(tweak, pause=True)


def _read(name: str, text: str, old: Any) -> Any:
    if isinstance(old, str):
        return text
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError):
        if old is None:
            return text.strip() or None
        raise ParameterError(f"Cannot read {text!r}. Write {name} like {old!r}.") from None
