"""Ways to answer other than picking an option: mini-games, typed answers and typed moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from playground.engine.play.options import labels
from playground.engine.play.view import View
from playground.kit.minigame import MiniGame
from playground.markup import html
from playground.rooms.attempts import Attempt, typed_answer
from playground.rooms.room import PERSON, Room
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act


class Answering:
    """Shows whichever of the three the present decision allows."""

    def __init__(self, room: Room, act: Act, on_text: Callable[[str], None]) -> None:
        self.room, self._on_text = room, on_text
        self._position: object = None
        self._attempt: Attempt | None = None
        self.minigame = Panel("minigame", lambda kind, index: act(lambda: self._click(kind, index)))
        self.text = w.Textarea(rows=2, tooltip="Type here").add_class("pg-grow")
        self.typing = parts.row(self.text, parts.button("Send", "Send", lambda: act(self._send)))

    def show(self, view: View | None) -> None:
        """Follow the view of a person who may answer now; None if nobody may."""
        room = self.room
        if self._position != (position := (room.match, view is None)):
            asked = room.match.task
            self._position = position
            self._attempt = Attempt(asked) if isinstance(asked, MiniGame) else None
            self.text.value = ""
        task = None if view is None else room.match.task
        reads = view is not None and task is None and hasattr(view, "read_moves")
        typed = reads or (task is not None and not isinstance(task, MiniGame))
        self.typing.layout.display = None if typed else "none"
        self.text.placeholder = "Or type or paste them, one a line" if reads else "Your answer"
        self.minigame.show(self._minigame_html(may_play=view is not None), about=room.match)

    def _minigame_html(self, may_play: bool) -> str:
        match, attempt = self.room.match, self._attempt
        if attempt is None or match.player is None:
            return ""
        task = attempt.task
        if not may_play:  # A game in the open stays up while a bot takes its turn in it.
            stays = not task.covered and self.room.bot_is_due and "pg-stage" in self.minigame.html
            return _stage(task, [], ()) if stays else ""
        if not task.covered and self.room.seats[match.player] == PERSON:
            attempt.start()
        if not attempt.has_started:
            return html("workbench.minigame_cover")
        return _stage(task, attempt.clicks, attempt.options)

    def _click(self, kind: str, index: int) -> None:
        if self._attempt and (answer := self._attempt.click(index if kind == "option" else None)):
            self.room.submit(self.room.match.player or 0, answer)

    def _send(self) -> None:
        room, text = self.room, self.text.value
        if room.match.task is None:
            return self._on_text(text)
        room.submit(room.match.player or 0, typed_answer(text))


def _stage(task: MiniGame, clicks: list[Any], options: Sequence[Any]) -> str:
    return html("workbench.minigame", parts.svg(task.picture(clicks), options), labels(options))
