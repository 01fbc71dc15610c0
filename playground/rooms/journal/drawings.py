"""The board studio's drawings, in the journal."""

from __future__ import annotations

import json
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from playground.boards.board import Board
from playground.boards.editing.backdrop import Backdrop
from playground.boards.editing.draft import Draft, Sheet, Step
from playground.boards.formats.own import from_json, json_text
from playground.boards.kinds import Graph
from playground.engine.errors import RecordError
from playground.rooms.journal.reading import reading
from playground.rooms.journal.store import PATIENCE, Store
from playground.rooms.source import digest


class KeptDrawing(NamedTuple):
    time: datetime
    place: str
    file: Path | None
    board: Board
    backdrop: Backdrop | None

    def open_in(self, draft: Draft) -> None:
        """It goes on as a new drawing, so that two kernels never write over each other's."""
        draft.open(self.board, Sheet(self.file), self.backdrop)


def read_drawings(store: Store, start: str | None = None, place: str = "") -> list[KeptDrawing]:
    """List all the drawings, oldest first; or the latest from some start, best from this place."""
    query = "SELECT * FROM drawings WHERE ?1 IS NULL ORDER BY ?2, time"
    if start:
        query = "SELECT * FROM drawings WHERE start = ? ORDER BY place = ? DESC, time DESC LIMIT 1"
    with reading(store):
        return [
            KeptDrawing(
                datetime.fromtimestamp(row["time"]),
                row["place"],
                Path(row["file"]) if row["file"] else None,
                from_json(json.loads(row["board"])),
                row["image"] and Backdrop(row["image"], tuple(json.loads(row["box"]))),
            )
            for row in store.read(query, start, place, since=2)
        ]


def start_of(graph: Graph) -> str:
    """Tell apart the boards that studios open with."""
    borders = sorted(repr((sorted(ends), fields)) for ends, fields in graph.edges.items())
    return digest(repr([*graph.nodes.items(), borders, graph.graph]))


class DrawingKeeper:
    """Writes one studio's drawing as it changes. If it cannot, `trouble` says why."""

    def __init__(self, store: Store, draft: Draft, place: str) -> None:
        self._store, self._draft, self._place = store, draft, place
        self._start, self.trouble = start_of(draft.graph), ""
        self._kept: tuple[Step, Path | None] | None = None
        self.pass_over()

    def left_off(self) -> KeptDrawing | None:
        """Find the drawing that was last made from the same board, if it differs from it."""
        try:
            found = read_drawings(self._store, self._start, self._place)
        except RecordError as error:
            self.trouble, found = str(error), []
        return next((x for x in found if x.backdrop or start_of(x.board) != self._start), None)

    def pass_over(self) -> None:
        """Write nothing until the next change."""
        self._kept = self._draft.now, self._draft.now.sheet.file

    def restart(self, saved: Graph) -> None:
        """The file that the studio opens with has been replaced."""
        self._start, self._kept = start_of(saved), None

    def keep(self) -> None:
        now = graph, sheet, backdrop = self._draft.now
        if self._kept and self._kept[0] is now and self._kept[1] == sheet.file:
            return
        image, box = backdrop or (None, None)
        where = sheet.key, self._start, self._place, time.time(), str(sheet.file or "")
        try:
            with self._store.writing(0 if self.trouble else PATIENCE) as db:
                row = *where, json_text(graph), image, json.dumps(box)
                db.execute("REPLACE INTO drawings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        except (RecordError, TypeError, ValueError) as error:
            self.trouble = f"The drawing is not being kept, so save it. {error}"
        else:
            self.trouble = ""
            self.pass_over()
