"""Two tabs of paperwork: the rulebook, and notes and saving."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.pages.rulebook import rulebook
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.table import Table


class RulebookTab:
    def __init__(self) -> None:
        self.box = Panel("rulebook")
        self.marked: str | None = None  # The clause that a line of the story led to.
        self._shown: object = None

    def show(self, rules: Game, baseline: Game) -> None:
        if self._shown != (shown := (rules, baseline, self.marked)):
            changes = rulebook(baseline).diff(rules)
            heading = f"<p><i>Changed from the baseline:</i></p>{changes._repr_html_()}<hr>"
            self.box.show(heading * bool(changes) + rulebook(rules)._repr_html_(self.marked))
            self._shown = shown


class SavingTab:
    def __init__(self, table: Table, act: Callable[..., None]) -> None:
        self.table, self._position = table, object()
        self._ours: set[Path] = set()  # Files that may be replaced without asking.
        self.note = w.Textarea(description="Note", placeholder="A thought about this move", rows=3)
        self.file = w.Text(f"{type(table.rules).__name__.lower()}-game", description="File")

        def button(label: str, tip: str, change: Callable[[], None]) -> object:
            return parts.button(label, tip, lambda: act(change, pause=True))

        pin = button("Pin to this move", "Pin the note", lambda: table.note(self.note.value))
        save = button("Save", "Save all lines and notes, to open with pg.load", self._save)
        export = button(
            "Export a page", "One HTML page, as the present viewer sees it", self._export
        )
        self.box = w.VBox(
            [parts.row(self.note.add_class("pg-grow"), pin), parts.row(self.file, save, export)]
        )

    def show(self) -> None:
        table = self.table
        if self._position != (position := (table.match, table.viewer)):
            self._position, self.note.disabled = position, table.viewer is not None
            self.note.value = "" if self.note.disabled else table.match.notes.get(table.cursor, "")

    def _path(self, suffix: str) -> Path:
        path = Path(self.file.value.strip().removesuffix(".json").removesuffix(".html") + suffix)
        parts.ask_before_replacing(path, self._ours, RecordError)
        return path

    def _save(self) -> None:
        table, path = self.table, self._path(".json")
        table.branch.tip.save(path, [b.tip for b in table.branches if b is not table.branch])
        table.notice = f"Saved as {path}. To come back to it: pg.workbench(pg.load({str(path)!r}))"

    def _export(self) -> None:
        self.table.branch.tip.export(path := self._path(".html"), self.table.viewer)
        self.table.notice = f"Saved as {path}, which opens in any browser."
