"""Two tabs of paperwork: the rulebook; and the lines, their notes, and files."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w
from markupsafe import Markup

from playground.engine.errors import RecordError
from playground.markup import html, page
from playground.pages.rulebook import rulebook
from playground.rooms.branches import Branch
from playground.rooms.files import Files, named, open_lines, save_lines
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.notices import Change
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act
from playground.widgets.workbench.playing import describe


class RulebookTab:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._panel = sitting, Panel("rulebook")
        self.box = parts.page(self._panel)
        self.marked: str | None = None  # The clause that a line of the story led to.
        self._shown: object = None

    def show(self) -> None:
        rules, baseline = self._sitting.room.rules, self._sitting.baseline
        if self._shown != (shown := (rules, baseline, self.marked)):
            changes = rulebook(baseline).diff(rules)
            book = Markup(page("rulebook", book=rulebook(rules), marked=self.marked))
            self._panel.show(html("workbench.rulebook", changes, book))
            self._shown = shown


class FilesTab:
    def __init__(
        self,
        sitting: Sitting,
        act: Act,
        offer: Callable[[str, Change], None],
        download: Callable[[str, bytes], None],
    ) -> None:
        self._sitting, self._room, self._act = sitting, sitting.room, act
        self._offer, self._download, self._files = offer, download, Files()
        self._named: object = None
        self._places: list[tuple[Branch, int | None]] = []  # Where the buttons of the list lead.
        self.name = w.Text(description="This line")
        self.file = w.Text(f"{type(self._room.rules).__name__.lower()}-game", description="File")
        self.upload = w.FileUpload(
            accept=".json", description="Upload", tooltip="Open a file from this device"
        )
        self.upload.observe(
            lambda change: act(self._open_upload, at_table=True) if change.new else None, "value"
        )
        self.list = Panel("lines", lambda kind, number: self._go(*self._places[number]))

        def button(label: str, tip: str, change: Change, at_table: bool = False) -> w.Widget:
            return parts.button(label, tip, lambda: act(change, pause=True, at_table=at_table))

        self._line_buttons = [
            button(
                "Rename", "Give this line that name", lambda: self._room.rename(self.name.value)
            ),
            button("Delete", "Delete this line", self._delete),
        ]
        files = parts.row(
            self.file,
            button("Save", "Save all lines and notes", self._save),
            button("Open", "Open the saved game of that name", self._open, at_table=True),
            button("Export a page", "One HTML page, as the present viewer sees it", self._export),
            button("Download", "Save all lines and notes to this device", self._send),
            self.upload,
        )
        self.box = parts.page(files, parts.row(self.name, *self._line_buttons), self.list)

    def show(self) -> None:
        room, entries, self._places = self._room, [], []
        if self._named != (line := (room.branch, room.branch.name)):
            self._named, self.name.value = line, room.branch.name
        for branch in room.lines:
            notes = branch.tip.notes if room.viewer is None else {}
            title = describe(self._sitting, branch)
            entries.append((len(self._places), title, branch is room.branch, notes))
            self._places += [(branch, move) for move in (None, *notes)]
        self.list.show(html("workbench.lines", entries))
        for button in self._line_buttons:
            button.disabled = room.awaited is not None

    def _go(self, branch: Branch, move: int | None) -> None:
        if self._room.awaited is None:
            self._act(
                lambda: self._room.switch(branch, move), pause=True, at_table=move is not None
            )

    def _delete(self) -> None:
        deleted = self._room.delete()
        self._room.notices.tell(f"“{deleted.name}” is deleted.")
        self._offer("Bring it back", lambda: self._room.open_all([deleted]))

    def _save(self) -> None:
        path = self._files.claim(named(self.file.value, ".json"))
        save_lines(self._room, path, self._sitting.up_to_date)
        self._room.notices.tell(f"Saved as {path}.")

    def _export(self) -> None:
        path = self._files.claim(named(self.file.value, ".html"))
        self._room.branch.tip.export(path, self._room.viewer)
        self._room.notices.tell(f"Saved as {path}, which opens in any browser.")

    def _open(self) -> None:
        open_lines(self._room, path := named(self.file.value, ".json"), self._sitting.code.game)
        self._files.adopt(path)

    def _send(self) -> None:
        name = named(self.file.value, ".json").name
        with tempfile.TemporaryDirectory() as folder:
            save_lines(self._room, path := Path(folder, name), self._sitting.up_to_date)
            self._download(name, path.read_bytes())

    def _open_upload(self) -> None:
        (file,), self.upload.value = self.upload.value, ()
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "upload.json")).write_bytes(file.content)
            try:
                open_lines(self._room, path, self._sitting.code.game)
            except RecordError as error:
                raise RecordError(str(error).replace(str(path), file.name)) from error
