"""The board studio: draw a board, study its graph, and play on it."""

from __future__ import annotations

import os
from pathlib import Path

import ipywidgets as w

from playground.boards.board import Board
from playground.boards.editing import shaping
from playground.boards.editing.backdrop import backdrop, check_size
from playground.boards.editing.draft import Draft, Sheet
from playground.boards.files import read_board
from playground.boards.kinds import BoardSource
from playground.boards.overlay import TABLE
from playground.drawing.shapes import image as as_image
from playground.engine.errors import BoardError, PlaygroundError, explain
from playground.engine.game import Game
from playground.files import StrPath, read_bytes
from playground.markup import html
from playground.rooms.files import WouldReplace
from playground.rooms.journal.drawings import KeptDrawing
from playground.rooms.journal.store import journal_path
from playground.widgets import notebook, parts
from playground.widgets.frame import Framed
from playground.widgets.notices import Change, NoticeBar
from playground.widgets.panel import Panel
from playground.widgets.studio.canvas import Canvas
from playground.widgets.studio.inspector import Inspector
from playground.widgets.studio.keeping import Keeping
from playground.widgets.studio.picture import Marks, Picture
from playground.widgets.studio.playing import Fault, Playing
from playground.widgets.studio.study import Study
from playground.widgets.studio.tools import Tools
from playground.widgets.support import require_widgets
from playground.widgets.workbench.bench import Workbench

MOST_FAULTS = 4  # That are put in words.


def board_studio(
    board: BoardSource | None = None,
    game: Game | type[Game] | None = None,
    image: StrPath | None = None,
    journal: StrPath | bool = True,
) -> Studio:
    """Open the editor on a blank page, or on a board: a name, a file or a graph.

    `game` is what "Play" plays; it needs a parameter called `board`. `image` is a picture to trace.
    The `journal` keeps the drawing, which comes back when the cell is run again.
    """
    return Studio(board, game, image, journal)


class Studio(Framed):
    """The widget. `board` is the work so far, and `bench` the workbench that was last opened."""

    def __init__(
        self,
        board: BoardSource | None,
        game: Game | type[Game] | None,
        image: StrPath | None = None,
        journal: StrPath | bool = True,
    ) -> None:
        require_widgets()
        file = (
            Path(board) if isinstance(board, str | os.PathLike) and Path(board).is_file() else None
        )
        self._draft = draft = Draft(read_board(file, whole=False) if file else board, file)
        super().__init__()
        self.error: Exception | None = None
        act, place = self._act, notebook.this_cell()
        self._inspector, self._study = Inspector(draft, act), Study(draft, act)
        self._tools = Tools(draft, self._inspector, lambda: act(lambda: None))
        self._playing = Playing(draft, game, journal, act)
        self._canvas = Canvas(
            lambda *stroke: act(lambda: self._tools.use(*stroke)),
            lambda *picked: act(lambda: self._trace(*picked)),
        )
        self._advisor = Panel("advisor", lambda kind, answer: act(lambda: self._settle(answer)))
        self._notice, self._faults = NoticeBar(act), (object(), list[Fault]())
        self._canvas.follow(draft.now)
        if image is not None:
            self._trace(str(image), 0, read_bytes(image, BoardError))
        self._keeping = Keeping(draft, journal_path(journal), place, act)
        self.children = self._layout()
        self._playing.note_original()
        act(lambda: self._come_back(place))

    @property
    def board(self) -> Board:
        return self._draft.board

    @property
    def bench(self) -> Workbench | None:
        return self._playing.bench

    def _layout(self) -> list[w.Widget]:
        def button(label: str, tip: str, change: Change, icon: str = "") -> w.Widget:
            return parts.button(label, tip, lambda: self._act(change), icon)

        draft, heading, tools, playing = self._draft, Panel("heading"), self._tools, self._playing
        heading.show(html("workbench.heading", "Board studio", ""))
        top = parts.row(heading.add_class("pg-grow"), *self._keeping.controls, *playing.controls)
        self._undo = button("Undo", "Undo", draft.undo, "undo").add_class("pg-icon")
        self._redo = button("Redo", "Redo", draft.redo, "redo").add_class("pg-icon")
        rim = button("Find the rim", "Mark the cells that face the outside", self._find_rim)
        bar = parts.row(tools.buttons, self._undo, self._redo)
        drawing = parts.card("drawing", bar, tools.row, self._canvas, self._notice.panel)
        study = self._study.row, self._study.panel, rim
        side = parts.card("side", self._advisor, self._inspector.panel, *study)
        grid = w.Box([top, drawing, side]).add_class("pg-studio")
        return [self._frame, grid, playing.results, playing.below]

    def _act(self, change: Change) -> None:
        """Make a change, redraw, and keep it. What it returns, or its error, is the notice."""
        self.error, said = None, None
        try:
            said = change()
        except Exception as error:
            self.error = error
            if isinstance(error, WouldReplace):
                self._notice.ask(error, change)
        if keeper := self._keeping.keeper:
            keeper.keep()
        try:
            self._redraw()
        except Exception as error:
            self.error = self.error or error
        is_plain = isinstance(self.error, PlaygroundError | None)
        words = str(self.error or "") if is_plain or not self.error else explain(self.error)
        notes = said if isinstance(said, str) else "", keeper.trouble if keeper else ""
        self._notice.show(notes, words)
        self._changed()

    def _redraw(self) -> None:
        draft, canvas = self._draft, self._canvas
        self._playing.note_original()
        for part in (self._keeping, self._tools, self._inspector):
            part.show()
        self._undo.disabled, self._redo.disabled = not draft.past, not draft.future
        if self._faults[0] != (checked := (draft.graph, self._playing.game.value)):
            self._faults = checked, self._playing.faults()
        marks, faults = self._study.marks(self._tools.painted), self._faults[1]
        marks.picked, marks.faults = self._inspector.picked, [target for target, _ in faults]
        with canvas.hold_sync():
            canvas.follow(draft.now)
            canvas.pans = self._tools.buttons.value == "Select"
            canvas.svg = Picture(draft, canvas.viewport, marks).svg()
        sentences = [text[0].upper() + text[1:] for _, text in faults if text]
        amiss = draft.doubts, sentences[:MOST_FAULTS], len(sentences) - MOST_FAULTS
        counts = len(draft.graph), draft.graph.number_of_edges()
        self._advisor.show(html("studio.advisor", *counts, *amiss), about=draft.graph)

    def _settle(self, touching: int) -> None:
        a, b, _ = self._draft.doubts[0]
        self._draft.set_border(a, b, bool(touching))

    def _find_rim(self) -> None:
        shaping.mark_rim(self._draft)

    def _trace(self, name: str | None, size: int, content: bytes) -> None:
        if name is not None:
            check_size(name, size)
        self._draft.trace(backdrop(content, name, self._canvas.viewport.page) if name else None)

    def _come_back(self, place: str) -> str | None:
        """Take up the drawing that this cell left. One from another cell is only offered."""
        keeper, draft, start = self._keeping.keeper, self._draft, self._draft.now
        if keeper is None or (kept := keeper.left_off()) is None:
            return None
        if kept.place != place:
            self._notice.offer("Carry on with it", lambda: self._take_up(kept, start.sheet))
            return f"The journal has a drawing of {kept.time:%d %b, %H:%M} that began like this."
        self._take_up(kept, start.sheet)
        keeper.pass_over()
        afresh = start.graph, Sheet(start.sheet.file), start.backdrop
        self._notice.offer("Start afresh", lambda: draft.open(*afresh))
        return f"This is your drawing as you left it, on {kept.time:%d %b at %H:%M}."

    def _take_up(self, kept: KeptDrawing, start: Sheet) -> None:
        kept.open_in(self._draft)
        self._playing.inherit_original(start)

    def close(self) -> None:
        """End the work in the background, and let go of every widget."""
        if hasattr(self, "_playing") and self.comm is not None:
            self._playing.close()
            parts.close_all(*parts.descendants(self))
        super().close()

    def __repr__(self) -> str:
        return f"<Board studio: {self.board!r}>"

    def _still(self) -> str:
        picture = Picture(self._draft, self._canvas.viewport, Marks())
        return as_image(picture.svg(), picture.title, TABLE)
