"""The Table card: the picture, the moves, the seats, and the way back and forth in time."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from playground.bots.search import SearchBot
from playground.drawing.display import picture
from playground.drawing.scene import escape
from playground.engine.decisions import labels
from playground.engine.game import seat_name
from playground.engine.players import bot_name, known_bots
from playground.engine.story import outcome
from playground.widgets import parts
from playground.widgets.answering import Answering
from playground.widgets.panel import Panel, Timeline
from playground.widgets.table import PERSON, Table

DESIGNER = -1
HINT_SIMULATIONS, HINT_SECONDS = 2000, 2
Act = Callable[..., None]  # Runs a change to the table, then redraws: see `Workbench._act`.


class TableCard:
    def __init__(self, table: Table, act: Act) -> None:
        self.table, self._act, self._showing = table, act, False
        self.picture, self.moves = Panel("picture", self._clicked), Panel("moves", self._clicked)
        self.status, self.notice = Panel("status"), Panel("notice")
        self.answering = Answering(table, act)
        self.advice = Panel("advice", self._clicked)
        self.hint = parts.button(
            "Hint", "Ask the search bot", lambda: act(self._advise, pause=True)
        )
        self.viewer = self._input(w.Dropdown(description="View as"), self._view_as)
        self._advised: tuple[object, str] = None, ""
        self.timeline = Timeline(self.go_to_stop)
        self.autoplay = w.ToggleButton(icon="play", tooltip="Autoplay")
        self.seats: list[Any] = []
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

    def _transport(self) -> Any:
        table = self.table

        def button(tip: str, icon: str, change: Callable[[], None], label: str = "") -> Any:
            return parts.button(label, tip, lambda: self._act(change, pause=True), icon)

        self.backward = [
            button("First move", "step-backward", lambda: table.go(0)),
            button("Back a turn", "angle-double-left", partial(table.skip, -1, by_turn=True)),
            button("Back a move", "angle-left", partial(table.skip, -1)),
        ]
        self.forward = [
            button("Next move", "angle-right", partial(table.skip, 1)),
            button("Next turn", "angle-double-right", partial(table.skip, 1, by_turn=True)),
        ]
        self.last = button("Last move", "step-forward", lambda: table.go(table.stops[-1]))
        buttons = *self.backward, self.autoplay, *self.forward, self.last
        return parts.row(*buttons, self.timeline, self.hint).add_class("pg-transport")

    def _input(self, widget: Any, action: Callable[[Any], None]) -> Any:
        """Call `action` when a person changes a widget, but not when `show` does."""
        widget.observe(lambda change: None if self._showing else action(change.new), "value")
        return widget

    def go_to_stop(self, stop: int) -> None:
        stops = self.table.stops
        self._act(lambda: self.table.go(stops[min(stop, len(stops) - 1)]), pause=True)

    def _clicked(self, kind: str, index: int) -> None:
        if kind == "action":
            self._view_as(index)
        else:
            self._act(lambda: self.table.play(self.table.match.labels[index]))

    def _view_as(self, seat: int) -> None:
        self._act(lambda: setattr(self.table, "viewer", None if seat == DESIGNER else seat))

    def _advise(self) -> None:
        """Rank the options from the view of the seat to play, with as much search as is quick."""
        table, start = self.table, time.perf_counter()
        view = table.match.view(table.match.player)
        SearchBot(8).explain(view)
        affordable = int(8 * HINT_SECONDS / (time.perf_counter() - start))
        ranked = SearchBot(max(len(view.options), min(HINT_SIMULATIONS, affordable))).explain(view)
        places = {label: index for index, label in enumerate(labels(view.options))}
        rows = "".join(
            f'<button data-option="{places[a.label]}">{escape(a.label)}</button>'
            f'<meter value="{a.win_chance:.2f}"></meter>'
            f"<span>wins {a.win_chance:.0%} of {a.simulations} imagined games</span>"
            for a in ranked[:5]
        )
        self._advised = (table.match, table.viewer), rows

    def _switch(self, number: int) -> None:
        self._act(lambda: self.table.switch(self.table.branches[number]), pause=True)

    def _new_game(self) -> None:
        self._act(lambda: self.table.new_game(1 + max(b.tip.seed for b in self.table.branches)))

    def _seat(self, seat: int, occupant: Any) -> None:
        self._act(lambda: self.table.seats.__setitem__(seat, occupant))

    def show_controls(self) -> None:
        table, stops = self.table, self.table.stops
        self._showing = True
        try:
            self.timeline.last, self.timeline.position = len(stops) - 1, stops.index(table.cursor)
            for button in self.backward:
                button.disabled = table.cursor == 0
            for button in (*self.forward, self.autoplay):
                button.disabled = table.match.over
            self.last.disabled = table.at_tip
            self.autoplay.icon = "pause" if self.autoplay.value else "play"
            lines = [(self._describe(number), number) for number in range(len(table.branches))]
            parts.offer(self.line, lines, table.branches.index(table.branch))
            self._show_seats()
            seats = [(seat_name(table.rules, seat), seat) for seat in range(table.rules.players)]
            viewer = DESIGNER if table.viewer is None else table.viewer
            parts.offer(self.viewer, [("designer", DESIGNER), *seats], viewer)
        finally:
            self._showing = False

    def _describe(self, number: int) -> str:
        branch = self.table.branches[number]
        tip = branch.tip
        state = outcome(tip.rules, tip.ending, tip.winners) if tip.ending else "Not over."
        seed = f", seed {tip.seed}" * (self.table.viewer is None)
        rules = f" {tip.rules!r:.80}" * (tip.rules != self.table.rules)
        return f"{number + 1}: {branch.name}{seed}. {state}{rules}"

    def _show_seats(self) -> None:
        table, known = self.table, [PERSON, *known_bots(self.table.rules)]
        while len(self.seats) < len(table.seats):
            self.seats.append(self._input(w.Dropdown(), partial(self._seat, len(self.seats))))
        for seat, (dropdown, occupant) in enumerate(zip(self.seats, table.seats, strict=False)):
            dropdown.description = seat_name(table.rules, seat)
            choices = dict.fromkeys([*known, *(value for _, value in dropdown.options)])
            offered = [*choices, *[occupant] * (occupant not in list(choices))]
            named = [(o if o == PERSON else f"{bot_name(o)} bot", o) for o in offered]
            parts.offer(dropdown, named, occupant)
        self.seat_row.children = self.seats[: len(table.seats)]

    def show_position(self) -> None:
        table, match = self.table, self.table.match
        view = match.view(table.viewer)
        waits = table.bot_is_due and PERSON in table.seats
        may_play = not match.over and not waits and table.viewer in (None, match.player)
        options = view.options if may_play else ()
        self.hint.disabled = not options
        self.status.show(self._status(view.prompt))
        self.moves.show(parts.option_buttons(options))
        self.advice.show(self._advised[1] * (self._advised[0] == (match, table.viewer)))
        self.answering.show(view if may_play else None)
        if table.awaited is None:
            self.picture.show(picture(view).svg(options))
        else:
            name = escape(seat_name(table.rules, table.awaited))
            ready = f'<button data-action="{table.awaited}">I am {name}</button>'
            self.picture.show(
                f'<div class="pg-veil"><p>Pass the screen to {name}.</p>{ready}</div>'
            )

    def _status(self, prompt: str) -> str:
        table, match = self.table, self.table.match
        place = f"Turn {match.turns}" if match.turns else "Setup"
        if table.viewer is None:
            place += f" · move {table.cursor} of {len(table.branch.moves)}"
        if match.player is None:
            text = f"<b>{escape(outcome(match.rules, match.ending or '', match.winners))}</b>"
        elif table.viewer not in (None, match.player):
            text = "Waiting for the others."
        else:
            ask = f": {escape(prompt)}" if prompt else " to play"
            text = parts.seat_tag(match.rules, match.player) + ask
        return f"<small>{place}</small>{text}"

    def show_notice(self, error: str) -> None:
        note, notice = self.table.match.notes.get(self.table.cursor), self.table.notice
        texts = [notice, f"Note: {note}" if note and self.table.viewer is None else ""]
        html = "".join(f'<p class="pg-note">{escape(text)}</p>' for text in texts if text)
        self.notice.show(html + f'<pre class="pg-error">{escape(error)}</pre>' * bool(error))
