"""Two tabs of paperwork: the rulebook, and notes and saving."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w
from markupsafe import Markup

from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.markup import html, page
from playground.pages.rulebook import rulebook
from playground.rooms.room import Room
from playground.widgets import parts
from playground.widgets.panel import Panel


class RulebookTab:
    def __init__(self) -> None:
        self.box = Panel("rulebook")
        self.marked: str | None = None  # The clause that a line of the story led to.
        self._shown: object = None

    def show(self, rules: Game, baseline: Game) -> None:
        if self._shown != (shown := (rules, baseline, self.marked)):
            changes = rulebook(baseline).diff(rules)
            book = Markup(page("rulebook", book=rulebook(rules), marked=self.marked))
            self.box.show(html("workbench.rulebook", changes, book))
            self._shown = shown


class SavingTab:
    def __init__(self, room: Room, act: Callable[..., None]) -> None:
        self.room, self._position = room, object()
        self._ours: set[Path] = set()  # Files that may be replaced without asking.
        self.note = w.Textarea(description="Note", placeholder="A thought about this move", rows=3)
        self.file = w.Text(f"{type(room.rules).__name__.lower()}-game", description="File")

        def button(label: str, tip: str, change: Callable[[], None]) -> object:
            return parts.button(label, tip, lambda: act(change, pause=True))

        pin = button("Pin to this move", "Pin the note", lambda: room.note(self.note.value))
        save = button("Save", "Save all lines and notes, to open with pg.load", self._save)
        export = button(
            "Export a page", "One HTML page, as the present viewer sees it", self._export
        )
        self.box = w.VBox(
            [parts.row(self.note.add_class("pg-grow"), pin), parts.row(self.file, save, export)]
        )

    def show(self) -> None:
        room = self.room
        if self._position != (position := (room.match, room.viewer)):
            self._position, self.note.disabled = position, room.viewer is not None
            self.note.value = "" if self.note.disabled else room.notes.get(room.cursor, "")

    def _path(self, suffix: str) -> Path:
        path = Path(self.file.value.strip().removesuffix(".json").removesuffix(".html") + suffix)
        parts.ask_before_replacing(path, self._ours, RecordError)
        return path

    def _save(self) -> None:
        room, path = self.room, self._path(".json")
        room.branch.tip.save(path, [b.tip for b in room.lines if b is not room.branch])
        room.announce(f"Saved as {path}. To come back to it: pg.workbench(pg.load({str(path)!r}))")

    def _export(self) -> None:
        self.room.branch.tip.export(path := self._path(".html"), self.room.viewer)
        self.room.announce(f"Saved as {path}, which opens in any browser.")
