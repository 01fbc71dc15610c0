"""The Hint button: a bot ranks the options, from the view of the seat to play."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from playground.bots.search.bot import SearchBot
from playground.engine.play.options import labels
from playground.engine.play.view import View
from playground.markup import html
from playground.rooms.envelopes import has_lines
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act

SIMULATIONS, SECONDS, SHOWN = 2000, 2, 5
Row = tuple[str, float, str]  # An option's label, a chance, and that chance in words.


class Hints:
    """A bot that was trained for these rules answers if there is one, and search if asked.

    A game that lists a seat's moves gets a whole plan instead.
    """

    def __init__(self, sitting: Sitting, act: Act, propose: Callable[[], None]) -> None:
        self._propose = propose
        self._sitting, self._room, self._act = sitting, sitting.room, act
        self.button = parts.button("Hint", "Ask a bot", lambda: act(self._ask, pause=True))
        self.panel = Panel("advice", self._clicked)
        self._given: tuple[object, str] = None, ""

    def show(self, may_play: bool) -> None:
        about, advice = self._given
        self.button.disabled = not may_play
        self.panel.show(advice if about == (self._room.match, self._room.viewer) else "")

    def _clicked(self, kind: str, index: int) -> None:
        room, match = self._room, self._room.match
        if kind == "option":
            self._act(lambda: room.submit(match.player or 0, match.labels[index]))
        else:
            self._act(lambda: self._ask(search=True))

    def _ask(self, search: bool = False) -> None:
        if has_lines(self._room.match):
            return self._propose()
        room, bot = self._room, None if search else self._sitting.trained_bot
        view = room.match.view(room.match.player)
        rows, other = (_taken(bot, view), (0, "Ask search")) if bot else (_searched(view), None)
        advice = html("workbench.advice", rows[:SHOWN], labels(view.options), other)
        self._given = (room.match, room.viewer), advice


def _taken(bot: Any, view: View) -> list[Row]:
    return [
        (found.label, found.chance, f"the trained bot takes it {found.chance:.0%} of the time")
        for found in bot.explain(view)
    ]


def _searched(view: View) -> list[Row]:
    """Search for as long as is quick."""
    start = time.perf_counter()
    SearchBot(8).explain(view)
    affordable = int(8 * SECONDS / (time.perf_counter() - start))
    return [
        (x.label, x.win_chance, f"wins {x.win_chance:.0%} of {x.simulations} imagined games")
        for x in SearchBot(max(len(view.options), min(SIMULATIONS, affordable))).explain(view)
    ]
