"""Ways to answer other than picking an option: mini-games, typed answers and typed moves."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from playground.drawing.scene import escape
from playground.engine.minigame import MiniGame
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.table import Table


class Answering:
    """Shows whichever of the three the present decision allows."""

    def __init__(self, table: Table, act: Callable[[Callable[[], object]], None]) -> None:
        self.table, self._act = table, act
        self._position: object = None
        self._clicks: list[Any] = []
        self._started: float | None = None
        self.minigame = Panel("minigame", lambda kind, index: act(lambda: self._click(kind, index)))
        self.text = w.Textarea(rows=3, tooltip="Type here").add_class("pg-grow")
        self.typing = parts.row(self.text, parts.button("Send", "Send", lambda: act(self._send)))

    def show(self, view: Any | None) -> None:
        """Follow the view of a person who may answer now; None if nobody may."""
        table = self.table
        if self._position != (position := (table.match, view is None)):
            self._position, self._clicks, self._started = position, [], None
            self.text.value = ""
        task = None if view is None else table.match.task
        reads = view is not None and task is None and hasattr(view, "read_moves")
        typed = reads or (task is not None and not isinstance(task, MiniGame))
        self.typing.layout.display = None if typed else "none"
        self.text.placeholder = (
            "Or type or paste your moves, one a line" if reads else "Your answer"
        )
        self.minigame.show(self._drawn(task) if isinstance(task, MiniGame) else "")

    def _drawn(self, task: MiniGame) -> str:
        if self._started is None:
            start = '<button data-action="0">Start</button>'
            return f'<div class="pg-veil"><p>{escape(task.prompt)}</p>{start}</div>'
        options = task.options(self._clicks)
        keys = f'<div class="pg-moves">{parts.option_buttons(options)}</div>'
        return f'<div class="pg-picture">{task.picture(self._clicks).svg(options)}</div>{keys}'

    def _click(self, kind: str, index: int) -> None:
        task = self.table.match.task
        if kind == "action" or self._started is None:
            self._started = time.monotonic()
        else:
            self._clicks.append(task.options(self._clicks)[index])
        if not task.options(self._clicks):
            seconds = round(time.monotonic() - self._started, 1)
            self.table.play({"clicks": self._clicks, "seconds": seconds})

    def _send(self) -> None:
        table, text = self.table, self.text.value
        if table.match.task is not None:
            try:
                answer = json.loads(text)
            except ValueError:
                answer = text
            return table.play(answer)
        moves, remarks = table.match.view(table.match.player).read_moves(text)
        if moves:
            table.play(*moves)
        table.notice = "\n".join(filter(None, [table.notice, *remarks]))
