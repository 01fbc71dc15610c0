"""A drawing's files, and its place in the journal."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from playground.boards.editing.draft import Draft, Sheet
from playground.boards.files import read_board, save_board
from playground.boards.pictures import save_figure
from playground.engine.errors import BoardError
from playground.rooms.files import Files, named
from playground.rooms.journal.drawings import DrawingKeeper
from playground.rooms.journal.store import Store
from playground.widgets import parts
from playground.widgets.notices import Change

UNNAMED = "my-board.json"


class Keeping:
    """The box for a file's name follows the drawing, through Open, New and Undo."""

    def __init__(
        self, draft: Draft, journal: Path | None, place: str, act: Callable[[Change], None]
    ) -> None:
        self._draft, self._opening = draft, draft.now.sheet.file
        self.keeper = DrawingKeeper(Store(journal), draft, place) if journal else None
        self._files: dict[Sheet, Files] = {}
        self._shown: Sheet | None = None
        self._name = w.Text(description="File")
        self.controls = [
            self._name,
            parts.button("New", "Start on a blank page", lambda: act(self._new)),
            parts.button("Open", "Open this file", lambda: act(self._open)),
            parts.button("Save", "Save the board", lambda: act(self._save)),
            parts.button("Print", "Save a PDF to play on", lambda: act(self._print)),
        ]

    def show(self) -> None:
        if (sheet := self._draft.now.sheet) is not self._shown:
            self._shown, self._name.value = sheet, str(sheet.file or UNNAMED)

    def _claim(self, typed: str) -> Path:
        if not self._draft.graph:
            raise BoardError("Draw a cell first.")
        sheet = self._draft.now.sheet
        return self._files.setdefault(sheet, Files(*filter(None, [sheet.file]))).claim(named(typed))

    def _new(self) -> str:
        self._draft.open(None, Sheet())
        return "Undo brings back what was here."

    def _open(self) -> str:
        path = Path(typed := self._name.value.strip()).expanduser()
        if path.is_file():
            self._draft.open(read_board(path, whole=False), Sheet(path))
        else:
            self._draft.open(typed, Sheet())
        return f"Opened {typed}. Undo brings back what was here."

    def _save(self) -> str:
        save_board(self._draft.board, path := self._claim(self._name.value))
        self._draft.now.sheet.file = path
        if self.keeper and path == self._opening:
            self.keeper.restart(Draft(read_board(path, whole=False)).graph)
        is_whole = path.suffix.lower() in (".json", ".graphml")
        return f"Saved as {path}." + ("" if is_whole else " It holds no shapes: .json keeps all.")

    def _print(self) -> str:
        path = self._claim(f"{os.path.splitext(self._name.value.strip())[0]}.pdf")
        save_figure(self._draft.board, path)
        return f"Saved as {path}."
