"""A person's moves on their way to the room. Some games list them, and wait for a confirmation."""

from __future__ import annotations

from functools import partial
from typing import Any

from playground.markup import html
from playground.match import Match
from playground.rooms.envelopes import Envelope, has_lines
from playground.rooms.room import Room
from playground.widgets.notices import Change
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act


class Planning:
    """All but the last of a seat's moves are played at once. That one is `held`."""

    def __init__(self, room: Room, act: Act) -> None:
        self._room, self._actions = room, list[Change]()
        self._held: tuple[Match, Envelope] | None = None
        self._proposed: tuple[Match, Envelope] | None = None
        self.panel = Panel("plan", lambda kind, number: act(self._actions[number]))

    @property
    def held(self) -> Envelope | None:
        return self._still(self._held)

    def _still(self, kept: tuple[Match, Envelope] | None) -> Envelope | None:
        is_here = kept and kept[0].moves == self._room.match.moves and self._is_like(kept[0])
        return kept[1] if kept and is_here else None

    def _is_like(self, match: Match) -> bool:
        return (match.rules, match.seed) == (self._room.rules, self._room.match.seed)

    def submit(self, *moves: Any) -> None:
        room, self._held = self._room, None
        if has_lines(room.match) and not room.match.over:
            before = Envelope.at(room.match)
            if (after := before.then(*moves)).needs_confirming(before):
                room.notices.forget(before.seat)
                return self._take(after)
        room.submit(room.match.player or 0, *moves)

    def submit_text(self, text: str) -> None:
        """Play what the game's `read_moves` makes of some text, and tell the seat what it says."""
        room, seat = self._room, self._room.match.player or 0
        moves, remarks = room.match.view(seat).read_moves(text)
        listener = None if room.viewer is None else seat
        if moves:
            self.submit(*moves)
        room.notices.tell("\n".join(remarks), listener)

    def propose(self) -> None:
        room = self._room
        self._proposed = room.match, Envelope(Envelope.at(room.match).start).filled(room.house_bot)

    def _take(self, envelope: Envelope) -> None:
        is_whole = envelope.is_whole
        self._room.amend(envelope.start.play_all(envelope.moves[: -1 if is_whole else None]))
        self._held, self._proposed = (self._room.match, envelope) if is_whole else None, None

    def _confirm(self, envelope: Envelope) -> None:
        self._held = None
        self._room.submit(envelope.seat, envelope.moves[-1])

    def _take_back(self, envelope: Envelope, line: int, reopened: bool) -> None:
        self._take(envelope.without(line, reopened))

    def show(self, may_play: bool) -> None:
        room, self._actions = self._room, []
        if not may_play or not has_lines(room.match):
            return self.panel.show("")
        if proposed := self._still(self._proposed):
            adopt = self._button(partial(self._take, proposed))
            markup = html("workbench.proposal", room.house_bot, proposed.reasoned, adopt)
            return self.panel.show(markup, about=room.match)
        envelope = self.held or Envelope.at(room.match)
        lines = [
            (text, *(self._button(partial(self._take_back, envelope, n, x)) for x in (True, False)))
            for n, text in enumerate(envelope.lines)
        ]
        confirm = self._button(partial(self._confirm, envelope))
        self.panel.show(html("workbench.plan", lines, confirm, envelope.is_whole), about=room.match)

    def _button(self, change: Change) -> int:
        self._actions.append(change)
        return len(self._actions) - 1
