"""The Table card: the picture, the moves, the seats, and the way back and forth in time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from playground import timeline
from playground.bots.names import TRAINED, known_bots
from playground.bots.seating import Bot, bot_name
from playground.drawing.colours import seat_colour
from playground.engine.game import seat_name
from playground.engine.play.options import labels
from playground.markup import html
from playground.match import history_of
from playground.pages.display import match_html, picture
from playground.rooms.branches import Branch
from playground.rooms.notices import result
from playground.rooms.room import PERSON
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel, Timeline
from playground.widgets.workbench.alerts import Act
from playground.widgets.workbench.answering import Answering
from playground.widgets.workbench.hints import Hints
from playground.widgets.workbench.planning import Planning

DESIGNER = HAND_OVER = -1
CONFIRM = "Confirm your moves, or click one to change it"


class TableCard:
    def __init__(self, sitting: Sitting, act: Act) -> None:
        self._sitting, self.room, self._act, self._showing = sitting, sitting.room, act, False
        self.picture, self.moves = Panel("picture", self._clicked), Panel("moves", self._clicked)
        self.status = Panel("status", self._clicked)
        self.planning = Planning(self.room, act)
        self.answering = Answering(self.room, act, self.planning.submit_text)
        self.hints = Hints(sitting, act, self.planning.propose)
        self.viewer = self._input(w.Dropdown(description="View as"), self._view_as)
        self.timeline = Timeline(self.go_to_stop)
        self.autoplay = w.ToggleButton(description="Autoplay", icon="play", tooltip="Autoplay")
        self.autoplay.add_class("pg-icon")
        self.seats: list[w.Dropdown] = []
        self.seat_row = parts.row().add_class("pg-hidden")
        seats = w.ToggleButton(description="Seats", tooltip="Say who is a person, and who a bot")
        seats.observe(lambda change: parts.hide(self.seat_row, not change.new), "value")
        self.line = self._input(w.Dropdown(description="Line").add_class("pg-grow"), self._switch)
        self.new_game = parts.button("New game", "Start a game with another seed", self._new_game)
        self.pause = self._input(w.ToggleButton(description="Pause the clock"), self._pause)
        self.box = parts.card(
            "table",
            self.status,
            self.picture,
            self.answering.minigame,
            self.moves,
            self.hints.panel,
            self._transport(),
            parts.row(self.viewer, self.line, seats, self.pause, self.new_game),
            self.seat_row,
        )

    def _transport(self) -> w.Widget:
        room = self.room

        def button(tip: str, icon: str, change: Callable[[], None]) -> w.Widget:
            press = partial(self._act, change, pause=True)
            return parts.button(tip, tip, press, icon).add_class("pg-icon")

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
        return parts.row(*buttons, self.timeline, self.hints.button).add_class("pg-transport")

    def _input(self, widget: w.Widget, action: Callable[[Any], None]) -> w.Widget:
        """Call `action` when a person changes a widget, but not when `show` does."""
        widget.observe(lambda change: None if self._showing else action(change.new), "value")
        return widget

    def go_to_stop(self, stop: int) -> None:
        stops = self.room.stops
        self._act(lambda: self.room.go(stops[min(stop, len(stops) - 1)]), pause=True)

    def _clicked(self, kind: str, index: int) -> None:
        if kind == "action" and index == HAND_OVER:
            self._act(self.room.hand_over)
        elif kind == "action":
            self._view_as(index)
        else:
            match = self.room.match
            self._act(lambda: self.planning.submit(match.labels[index]))

    def _view_as(self, seat: int) -> None:
        self._act(lambda: self.room.view_as(None if seat == DESIGNER else seat))

    def _switch(self, number: int) -> None:
        self._act(lambda: self.room.switch(self.room.lines[number]), pause=True)

    def _pause(self, is_paused: bool) -> None:
        self.room.clock.pause(is_paused)

    def _new_game(self) -> None:
        self._act(lambda: self.room.new_game(self._sitting.up_to_date(self.room.rules)))

    def _seat(self, seat: int, occupant: Bot | str) -> None:
        self._act(lambda: self.room.sit(seat, occupant))

    def show_controls(self) -> None:
        room, stops = self.room, self.room.stops
        self._showing = True
        try:
            covered = room.awaited is not None
            self.timeline.last, self.timeline.position = len(stops) - 1, stops.index(room.cursor)
            for button in self.backward:
                button.disabled = covered or room.cursor == 0
            for button in (*self.forward, self.autoplay):
                button.disabled = covered or room.match.over
            self.last.disabled = covered or room.at_tip
            self.timeline.disabled = self.line.disabled = self.new_game.disabled = covered
            self.autoplay.icon = "pause" if self.autoplay.value else "play"
            lines = [(describe(self._sitting, line), n) for n, line in enumerate(room.lines)]
            parts.offer(self.line, lines, room.lines.number(room.branch) - 1)
            self._show_seats()
            self.pause.value = room.clock.is_paused
            parts.hide(self.pause, not room.clock.was_read)
            seats = [(seat_name(room.rules, seat), seat) for seat in range(room.rules.players)]
            viewer = DESIGNER if room.viewer is None else room.viewer
            parts.offer(self.viewer, [("designer", DESIGNER), *seats], viewer)
        finally:
            self._showing = False
        self.status.show(self._status())  # Last, so that whoever reads it can click at once.

    def _show_seats(self) -> None:
        room, bots = self.room, map(self._sitting.bot_for, known_bots(type(self.room.rules)))
        known = [PERSON, *(bot for bot in bots if bot != TRAINED)]  # It is trained in its tab.
        while len(self.seats) < len(room.seats):
            self.seats.append(self._input(w.Dropdown(), partial(self._seat, len(self.seats))))
        for seat, (dropdown, occupant) in enumerate(zip(self.seats, room.seats, strict=False)):
            dropdown.description = seat_name(room.rules, seat)
            had = (bot for _, bot in dropdown.options if bot not in [*self._sitting.trained])
            choices = dict.fromkeys([*known, *had])
            offered = [*choices] if occupant in list(choices) else [*choices, occupant]
            named = [(o if o == PERSON else f"{bot_name(o)} bot", o) for o in offered]
            parts.offer(dropdown, named, occupant)
        self.seat_row.children = self.seats[: len(room.seats)]

    def show_position(self) -> None:
        room, match = self.room, self.room.match
        view = match.view(room.viewer)
        may_play = not match.over and not room.owes_reply and room.viewer in (None, match.player)
        self.planning.show(may_play and room.awaited is None)
        held = self.planning.held if may_play else None
        options = view.options if may_play and not held else ()
        self.hints.show(may_play=bool(options))
        self.moves.show(html("workbench.options", labels(options)), about=match)
        self.answering.show(view if may_play and not held else None)
        scene = (held and held.picture(room.viewer)) or picture(view)
        self.picture.show(self._cover() or parts.svg(scene, options), about=match)

    def still(self) -> str:
        """Show the position as the viewer knows it, for a notebook that is read with no kernel."""
        room = self.room
        if room.awaited is not None:
            return html("common.paragraph", f"It is {self._name(room.awaited)}'s turn.")
        return match_html(history_of(room.match), room.match.view(room.viewer))

    def _name(self, seat: int) -> str:
        return seat_name(self.room.rules, seat)

    def _cover(self) -> str:
        awaited, last = self.room.awaited, self.room.viewer
        if awaited is None or last is None:
            return ""
        seats = (awaited, self._name(awaited)), (last, self._name(last))
        return html("workbench.cover", *seats, self.room.notices.has_for(last))

    def _status(self) -> str:
        room, match = self.room, self.room.match
        place = timeline.place(match.turns, room.cursor, len(room.branch.moves), room.viewer)
        if match.player is None:
            return html("workbench.status", place, html("common.bold", result(match)))
        if room.awaited is not None:
            return html("workbench.status", place, "")
        if room.next_person is not None:
            label = f"Pass the screen to {self._name(match.player)}"
            return html("workbench.status", place, html("workbench.action", HAND_OVER, label))
        if room.viewer not in (None, match.player):
            waiting = "Waiting for the others." if room.is_live else "Looking back."
            return html("workbench.status", place, waiting)
        seat = self._name(match.player), seat_colour(match.rules, match.player)
        prompt = CONFIRM if self.planning.held else match.view(room.viewer).prompt
        return html("workbench.status", place, f": {prompt}" if prompt else " to play", *seat)


def describe(sitting: Sitting, branch: Branch) -> str:
    """Name a line, and say what sets it apart. A seat is not told the seed."""
    room, tip = sitting.room, branch.tip
    seed = f", seed {tip.seed}" if room.viewer is None else ""
    if sitting.is_earlier(tip.rules):
        rules = " Earlier code."
    else:
        rules = f" {tip.rules!r:.80}" if tip.rules != room.rules else ""
    return f"{room.lines.number(branch)}: {branch.name}{seed}. {result(tip)}{rules}"
