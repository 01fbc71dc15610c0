"""The Table card: the picture, the moves, the seats, and the way back and forth in time."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from playground.bots.names import known_bots
from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot, bot_name
from playground.drawing.colours import seat_colour
from playground.drawing.display import picture
from playground.engine.game import seat_name
from playground.engine.play.options import labels
from playground.engine.play.story import outcome
from playground.markup import html
from playground.rooms.room import PERSON, Room
from playground.widgets import parts
from playground.widgets.panel import Panel, Timeline
from playground.widgets.workbench.answering import Answering

DESIGNER = -1
HINT_SIMULATIONS, HINT_SECONDS = 2000, 2
Act = Callable[..., None]  # Runs a change to the table, then redraws: see `Workbench._act`.


class TableCard:
    def __init__(self, room: Room, act: Act) -> None:
        self.room, self._act, self._showing = room, act, False
        self.picture, self.moves = Panel("picture", self._clicked), Panel("moves", self._clicked)
        self.status, self.notice = Panel("status"), Panel("notice")
        self.answering = Answering(room, act)
        self.advice = Panel("advice", self._clicked)
        self.hint = parts.button(
            "Hint", "Ask the search bot", lambda: act(self._advise, pause=True)
        )
        self.viewer = self._input(w.Dropdown(description="View as"), self._view_as)
        self._advised: tuple[object, str] = None, ""
        self.timeline = Timeline(self.go_to_stop)
        self.autoplay = w.ToggleButton(icon="play", tooltip="Autoplay")
        self.seats: list[w.Dropdown] = []
        self.seat_row = parts.row()
        self.line = self._input(w.Dropdown(description="Line").add_class("pg-grow"), self._switch)
        new_game = parts.button("New game", "Start a game with another seed", self._new_game)
        self.box = parts.card(
            "table",
            self.status,
            self.picture,
            self.answering.minigame,
            self.moves,
            self.answering.typing,
            self._transport(),
            self.advice,
            self.notice,
            self.seat_row,
            parts.row(self.viewer, self.line, new_game),
        )

    def _transport(self) -> w.Widget:
        room = self.room

        def button(tip: str, icon: str, change: Callable[[], None], label: str = "") -> w.Widget:
            return parts.button(label, tip, lambda: self._act(change, pause=True), icon)

        self.backward = [
            button("First move", "step-backward", lambda: room.go(0)),
            button("Back a turn", "angle-double-left", partial(room.skip, -1, by_turn=True)),
            button("Back a move", "angle-left", partial(room.skip, -1)),
        ]
        self.forward = [
            button("Next move", "angle-right", partial(room.skip, 1)),
            button("Next turn", "angle-double-right", partial(room.skip, 1, by_turn=True)),
        ]
        self.last = button("Last move", "step-forward", lambda: room.go(room.stops[-1]))
        buttons = *self.backward, self.autoplay, *self.forward, self.last
        return parts.row(*buttons, self.timeline, self.hint).add_class("pg-transport")

    def _input(self, widget: w.Widget, action: Callable[[Any], None]) -> w.Widget:
        """Call `action` when a person changes a widget, but not when `show` does."""
        widget.observe(lambda change: None if self._showing else action(change.new), "value")
        return widget

    def go_to_stop(self, stop: int) -> None:
        stops = self.room.stops
        self._act(lambda: self.room.go(stops[min(stop, len(stops) - 1)]), pause=True)

    def _clicked(self, kind: str, index: int) -> None:
        if kind == "action":
            self._view_as(index)
        else:
            match = self.room.match
            self._act(lambda: self.room.submit(match.player or 0, match.labels[index]))

    def _view_as(self, seat: int) -> None:
        self._act(lambda: self.room.view_as(None if seat == DESIGNER else seat))

    def _advise(self) -> None:
        """Rank the options from the view of the seat to play, with as much search as is quick."""
        room, start = self.room, time.perf_counter()
        view = room.match.view(room.match.player)
        SearchBot(8).explain(view)
        affordable = int(8 * HINT_SECONDS / (time.perf_counter() - start))
        ranked = SearchBot(max(len(view.options), min(HINT_SIMULATIONS, affordable))).explain(view)
        rows = html("workbench.advice", ranked[:5], labels(view.options))
        self._advised = (room.match, room.viewer), rows

    def _switch(self, number: int) -> None:
        self._act(lambda: self.room.switch(self.room.lines[number]), pause=True)

    def _new_game(self) -> None:
        self._act(lambda: self.room.new_game(1 + max(b.tip.seed for b in self.room.lines)))

    def _seat(self, seat: int, occupant: Bot | str) -> None:
        self._act(lambda: self.room.sit(seat, occupant))

    def show_controls(self) -> None:
        room, stops = self.room, self.room.stops
        self._showing = True
        try:
            self.timeline.last, self.timeline.position = len(stops) - 1, stops.index(room.cursor)
            for button in self.backward:
                button.disabled = room.cursor == 0
            for button in (*self.forward, self.autoplay):
                button.disabled = room.match.over
            self.last.disabled = room.at_tip
            self.autoplay.icon = "pause" if self.autoplay.value else "play"
            lines = [(self._describe(number), number) for number in range(len(room.lines))]
            parts.offer(self.line, lines, room.lines.index(room.branch))
            self._show_seats()
            seats = [(seat_name(room.rules, seat), seat) for seat in range(room.rules.players)]
            viewer = DESIGNER if room.viewer is None else room.viewer
            parts.offer(self.viewer, [("designer", DESIGNER), *seats], viewer)
        finally:
            self._showing = False

    def _describe(self, number: int) -> str:
        branch = self.room.lines[number]
        tip = branch.tip
        state = outcome(tip.rules, tip.ending, tip.winners) if tip.ending else "Not over."
        seed = f", seed {tip.seed}" if self.room.viewer is None else ""
        rules = f" {tip.rules!r:.80}" if tip.rules != self.room.rules else ""
        return f"{number + 1}: {branch.name}{seed}. {state}{rules}"

    def _show_seats(self) -> None:
        room, known = self.room, [PERSON, *known_bots(type(self.room.rules))]
        while len(self.seats) < len(room.seats):
            self.seats.append(self._input(w.Dropdown(), partial(self._seat, len(self.seats))))
        for seat, (dropdown, occupant) in enumerate(zip(self.seats, room.seats, strict=False)):
            dropdown.description = seat_name(room.rules, seat)
            choices = dict.fromkeys([*known, *(value for _, value in dropdown.options)])
            offered = [*choices] if occupant in list(choices) else [*choices, occupant]
            named = [(o if o == PERSON else f"{bot_name(o)} bot", o) for o in offered]
            parts.offer(dropdown, named, occupant)
        self.seat_row.children = self.seats[: len(room.seats)]

    def show_position(self) -> None:
        room, match = self.room, self.room.match
        view = match.view(room.viewer)
        waits = room.bot_is_due and PERSON in room.seats
        may_play = not match.over and not waits and room.viewer in (None, match.player)
        options = view.options if may_play else ()
        self.hint.disabled = not options
        self.status.show(self._status(view.prompt))
        self.moves.show(html("workbench.options", labels(options)))
        self.advice.show(self._advised[1] if self._advised[0] == (match, room.viewer) else "")
        self.answering.show(view if may_play else None)
        if room.awaited is None:
            self.picture.show(parts.svg(picture(view), options))
        else:
            name = seat_name(room.rules, room.awaited)
            self.picture.show(html("workbench.cover", room.awaited, name))

    def _status(self, prompt: str) -> str:
        room, match = self.room, self.room.match
        place = f"Turn {match.turns}" if match.turns else "Setup"
        if room.viewer is None:
            place += f" · move {room.cursor} of {len(room.branch.moves)}"
        if match.player is None:
            ending = outcome(match.rules, match.ending or "", match.winners)
            return html("workbench.status", place, html("common.bold", ending))
        if room.viewer not in (None, match.player):
            return html("workbench.status", place, "Waiting for the others.")
        seat = seat_name(match.rules, match.player), seat_colour(match.rules, match.player)
        return html("workbench.status", place, f": {prompt}" if prompt else " to play", *seat)

    def show_notice(self, error: str) -> None:
        note, notice = self.room.notes.get(self.room.cursor), self.room.notice
        texts = [notice, f"Note: {note}" if note and self.room.viewer is None else ""]
        self.notice.show(html("workbench.notices", texts, error))
