"""What people at a shared screen can say of the game: a flag on a moment, and a rating."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from playground.rooms.plays import FLAGS
from playground.rooms.room import Room
from playground.widgets import parts
from playground.widgets.workbench.alerts import Act
from playground.widgets.workbench.outside import RATINGS


class Opinions:
    def __init__(self, room: Room, act: Act) -> None:
        self._room = room
        flags = (
            parts.button(
                word, f"Flag this moment as {word}", partial(act, partial(self._flag, word))
            )
            for word in FLAGS
        )
        self.rating = w.Dropdown(options=RATINGS, tooltip="Rating")
        self.remark = w.Text(placeholder="How was it?", tooltip="Remark").add_class("pg-grow")
        rate = parts.button("Keep", "Keep this with the game", lambda: act(self._rate))
        self.rows = parts.row(*flags), parts.row(self.remark, self.rating, rate)

    def show(self) -> None:
        was_played, is_over = bool(self._room.branch.play.thinking), self._room.match.over
        parts.hide(self.rows[0], not was_played or is_over)
        parts.hide(self.rows[1], not was_played or not is_over)

    def _flag(self, word: str) -> None:
        room = self._room
        room.branch.play.flag(room.match.turns, room.viewer, word)
        room.notices.tell(f"Flagged as {word}.")

    def _rate(self) -> None:
        room = self._room
        room.branch.play.rate(room.viewer, self.rating.value or None, self.remark.value)
        room.notices.tell("It is kept with the game, for the People tab.")
