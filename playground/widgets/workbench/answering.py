"""Ways to answer other than picking an option: mini-games, typed answers and typed moves."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from playground.engine.play.options import labels
from playground.engine.play.view import View
from playground.kit.minigame import MiniGame
from playground.markup import html
from playground.rooms.room import PERSON, Room
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act


class Answering:
    """Shows whichever of the three the present decision allows."""

    def __init__(self, room: Room, act: Act, on_text: Callable[[str], None]) -> None:
        self.room, self._on_text = room, on_text
        self._position: object = None
        self._clicks: list[Any] = []
        self._started: float | None = None
        self.minigame = Panel("minigame", lambda kind, index: act(lambda: self._click(kind, index)))
        self.text = w.Textarea(rows=2, tooltip="Type here").add_class("pg-grow")
        self.typing = parts.row(self.text, parts.button("Send", "Send", lambda: act(self._send)))

    def show(self, view: View | None) -> None:
        """Follow the view of a person who may answer now; None if nobody may."""
        room = self.room
        if self._position != (position := (room.match, view is None)):
            self._position, self._clicks, self._started = position, [], None
            self.text.value = ""
        task = None if view is None else room.match.task
        reads = view is not None and task is None and hasattr(view, "read_moves")
        typed = reads or (task is not None and not isinstance(task, MiniGame))
        self.typing.layout.display = None if typed else "none"
        self.text.placeholder = "Or type or paste them, one a line" if reads else "Your answer"
        self.minigame.show(self._minigame_html(may_play=view is not None), about=room.match)

    def _minigame_html(self, may_play: bool) -> str:
        match = self.room.match
        task = match.task
        if not isinstance(task, MiniGame) or match.player is None:
            return ""
        if not may_play:  # A game in the open stays up while a bot takes its turn in it.
            stays = not task.covered and self.room.bot_is_due and "pg-stage" in self.minigame.html
            return _stage(task, [], ()) if stays else ""
        if self._started is None and not task.covered and self.room.seats[match.player] == PERSON:
            self._started = time.monotonic()
        if self._started is None:
            return html("workbench.minigame_cover")
        return _stage(task, self._clicks, task.options(self._clicks))

    def _click(self, kind: str, index: int) -> None:
        task, seat = self.room.match.task, self.room.match.player or 0
        if self._started is None:
            self._started = time.monotonic()
        elif kind == "option":
            self._clicks.append(task.options(self._clicks)[index])
        if not task.options(self._clicks):
            seconds = round(time.monotonic() - self._started, 2)
            clicks, self._clicks, self._started = self._clicks, [], None
            self.room.submit(seat, {"clicks": clicks, "seconds": seconds})

    def _send(self) -> None:
        room, text, seat = self.room, self.text.value, self.room.match.player or 0
        if room.match.task is None:
            return self._on_text(text)
        try:
            answer = json.loads(text)
        except ValueError:
            answer = text
        room.submit(seat, answer)


def _stage(task: MiniGame, clicks: list[Any], options: Sequence[Any]) -> str:
    return html("workbench.minigame", parts.svg(task.picture(clicks), options), labels(options))
