"""The board studio: draw a board, study its graph, and play on it."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import ipywidgets as w
from markupsafe import Markup

from playground.boards.analysis import analyse
from playground.boards.board import Board
from playground.boards.draft import Draft
from playground.boards.facts import border_types, is_centre
from playground.boards.files import read_board, save_board
from playground.boards.kinds import BoardSource
from playground.boards.pictures import save_figure
from playground.boards.readings import READINGS
from playground.drawing.shapes import Point
from playground.engine.errors import BoardError, PlaygroundError, explain
from playground.engine.game import Game, as_rules, parameters
from playground.markup import html, shown
from playground.rooms.files import Files, WouldReplace, named
from playground.widgets import parts
from playground.widgets.frame import Framed
from playground.widgets.notices import NoticeBar
from playground.widgets.panel import Canvas, Panel
from playground.widgets.studio.viewport import Viewport
from playground.widgets.support import require_widgets
from playground.widgets.workbench.bench import Workbench, workbench

TOOLS = {
    "Add": "Sketch a blob, or click an empty spot. Borders are proposed from the shapes.",
    "Move": "Drag a cell. Its borders are proposed afresh.",
    "Border": "Drag from one cell to another, or click both, to add or remove their border.",
    "Rim": "Click cells to put them on the rim (darker), or take them off it.",
    "Centre": "Click cells to make them centres (starred), or plain again.",
    "Home": "Type a side's name, then click its home cells.",
    "Sea": "Click cells to make them sea, or land again.",
    "Rename": "Type a name, then click the cell.",
    "Delete": "Click a cell to delete it.",
}
PLAIN, ALL = "nothing", "all"


def board_studio(board: BoardSource | None = None, game: Game | type[Game] | None = None) -> Studio:
    """Open the editor on a blank page, or on a board: a name, a file or a graph.

    `game` is what "Play on this board" plays; it needs a parameter called `board`.
    """
    return Studio(board, game)


class Studio(Framed):
    """The widget. `board` is the work so far, and `bench` the workbench that was last opened."""

    def __init__(self, board: BoardSource | None, game: Game | type[Game] | None) -> None:
        require_widgets()
        file = board if isinstance(board, str | os.PathLike) and Path(board).is_file() else None
        self._draft = Draft(read_board(file, whole=False) if file else board)
        games = [as_rules(game)] if game else _games_with_boards()
        super().__init__()
        self.bench: Workbench | None = None
        self.error: Exception | None = None
        self._viewport, self._picked = Viewport.around(self._draft), ""
        self._files = Files(*([Path(file)] if file else []))
        self._tool = w.ToggleButtons(options=list(TOOLS))
        self._name = w.Text(description="Name")
        self._file = w.Text(str(file or "my-board.json"), description="File")
        self._show = w.Dropdown(options=[PLAIN, *READINGS], description="Show")
        self._by = w.Dropdown(options=[ALL], description="Borders")
        self._graph = w.Checkbox(description="as a graph", indent=False)
        self._game = w.Dropdown(options=[(type(g).__name__, g) for g in games], description="Game")
        self._canvas = Canvas(lambda points: self._act(lambda: self._stroke(points)))
        self._advisor = Panel("advisor", lambda kind, n: self._act(lambda: self._settle(n)))
        self._help, self._notice, self._below = (
            w.HTML().add_class("pg-grow"),
            NoticeBar(self._act),
            w.VBox(),
        )
        self.children = self._layout()
        for widget in (self._tool, self._show, self._by, self._graph):
            widget.observe(lambda _: self._act(lambda: None), "value")
        self._act(lambda: None)

    @property
    def board(self) -> Board:
        return self._draft.board

    def _layout(self) -> list[w.Widget]:
        def button(label: str, tip: str, change: Callable[[], object], icon: str = "") -> w.Widget:
            return parts.button(label, tip, lambda: self._act(change), icon)

        draft, heading = self._draft, Panel("heading")
        heading.show(
            html(
                "workbench.heading", "Board studio", "Draw a board, see its graph, and play on it."
            )
        )
        history = button("", "Undo", draft.undo, "undo"), button("", "Redo", draft.redo, "redo")
        rim = button("Find the rim", "Mark the cells that face the outside", draft.mark_rim)
        drawing = parts.card(
            "drawing",
            parts.row(self._tool, *history),
            parts.row(self._name, self._help),
            self._canvas,
            self._notice.panel,
        )
        files = [
            button("Save", "Save the board", self._save),
            button("Open", "Open this file", self._open),
        ]
        side = parts.card(
            "side",
            parts.row(parts.title("Study"), rim),
            parts.row(self._show, self._graph, self._by),
            self._advisor,
            parts.row(parts.title("Keep")),
            self._file,
            parts.row(*files, button("Print", "Save a blank PDF to play on", self._print)),
            parts.row(parts.title("Play")),
            self._game,
            button("Play on this board", "Open the workbench below", self._play, "play"),
        )
        return [self._frame, heading, w.Box([drawing, side]).add_class("pg-studio"), self._below]

    def _act(self, change: Callable[[], object]) -> None:
        """Make a change and redraw. What it returns, or its error, is the notice."""
        self.error = None
        try:
            said = change()
            self._redraw()
            self._notice.show([said] if isinstance(said, str) else [])
        except Exception as error:
            self.error = error
            if isinstance(error, WouldReplace):
                self._notice.ask(error, change)
            self._notice.show([], explain(error))
        self._changed()

    def _redraw(self) -> None:
        board, overlay, reach = self.board, None, Markup()
        types = [ALL, *border_types(board)]
        if list(self._by.options) != types:
            self._by.options = types
        self._by.layout.display = None if len(types) > 1 else "none"
        self._name.layout.display = None if self._tool.value in ("Home", "Rename") else "none"
        self._help.value = html("workbench.span", TOOLS[self._tool.value], "empty")
        if board and self._show.value != PLAIN:
            found = analyse(board, by=None if self._by.value in (ALL, None) else self._by.value)
            overlay = found.overlay(self._show.value)
            if self._show.value == "territory" and any(map(is_centre, board.nodes.values())):
                table = found.reach.rename(columns=lambda name: name.replace("within_", "≤"))
                reach = Markup(table.to_html(border=0))
        self._canvas.svg = self._viewport.picture(
            self._draft, overlay, self._graph.value, self._picked
        ).svg()
        count, doubts = (
            f"{len(board)} cells, {board.number_of_edges()} borders.",
            self._draft.doubts,
        )
        words = count, overlay and overlay.sentence, reach
        self._advisor.show(html("workbench.advisor", *words, doubts[:3], len(doubts) - 3))

    def _settle(self, number: int) -> None:
        a, b, _ = self._draft.doubts[number // 2]
        self._draft.set_border(a, b, bool(number % 2))

    def _stroke(self, drawn: list[Point]) -> None:
        draft, tool, name = self._draft, self._tool.value, self._name.value.strip()
        points = [self._viewport.to_board(point) for point in drawn]
        (x0, y0), (x1, y1) = points[0], points[-1]
        cell, picked, self._picked = draft.cell_at(points[0]), self._picked, ""
        if tool == "Add":
            draft.add(points)
        elif cell is None:
            return
        elif tool == "Move" and math.dist(drawn[0], drawn[-1]) > 2:
            draft.move(cell, x1 - x0, y1 - y0)
        elif tool == "Border":
            others = {picked, draft.cell_at(points[-1]) or cell} & set(draft.graph) - {cell}
            if others:
                draft.set_border(min(others), cell)
            elif picked != cell:
                self._picked = cell
        elif tool == "Home" and not name:
            raise BoardError("Type the side's name first.")
        elif tool in ("Rim", "Centre", "Home", "Sea"):
            draft.mark(
                cell,
                *{"Home": ("home", name), "Sea": ("kind", "sea")}.get(tool, (tool.lower(), True)),
            )
        elif tool in ("Rename", "Delete"):
            draft.rename(cell, name) if tool == "Rename" else draft.delete(cell)

    def _may_write(self, path: str) -> None:
        if not self.board:
            raise BoardError("Draw a cell first.")
        self._files.claim(named(path))

    def _save(self) -> str:
        self._may_write(path := self._file.value.strip())
        save_board(self.board, path)
        return f"Saved as {path}."

    def _print(self) -> str:
        self._may_write(path := f"{os.path.splitext(self._file.value.strip())[0]}.pdf")
        save_figure(self.board, path)
        return f"Saved as {path}."

    def _open(self) -> str:
        path = self._file.value.strip()
        self._draft.open(read_board(path, whole=False) if Path(path).exists() else path)
        self._files.adopt(Path(path))
        self._viewport = Viewport.around(self._draft)
        return f"Opened {path}. Undo brings back what was here."

    def _play(self) -> None:
        if doubts := self._draft.doubts:
            raise BoardError(f"First settle whether {doubts[0][0]} and {doubts[0][1]} touch.")
        if self._game.value is None or not self.board:
            raise PlaygroundError("Draw a board, and choose a game that has a parameter `board`.")
        bench = workbench(self._game.value.replace(board=self.board))
        if self.bench:
            self.bench.close()
        self.bench, self._below.children = bench, [bench]

    def __repr__(self) -> str:
        return f"<Board studio: {self.board!r}>"

    def _still(self) -> str:
        return shown(self._viewport.picture(self._draft, None, False, ""))


def _games_with_boards() -> list[Game]:
    """List the bundled games that take a board of one's own, those that ask least of it first."""
    bundled = import_module("playground.games")
    games = (getattr(bundled, name) for name in bundled.__all__)
    taking = [game() for game in games if getattr(parameters(game).get("board"), "custom", None)]
    return sorted(taking, key=lambda rules: rules.players)
