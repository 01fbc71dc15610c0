"""The Train tab: a bot teaches itself the present rules, while its learning curve grows."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import TRAINED, known_bots
from playground.engine.game import Game
from playground.lab.running.jobs import Job
from playground.lab.training.bot import TrainedBot
from playground.lab.training.train import train
from playground.markup import html
from playground.rooms.files import Files, named
from playground.rooms.room import PERSON
from playground.widgets import parts
from playground.widgets.workbench.tool import Tool

EFFORTS = [("a quarter", 0.25), ("usual: a minute or two", 1), ("four times", 4)]
BUTTONS = "Seat it at the table", "Save the bot"
SEAT, SAVE = range(2)


class TrainTool(Tool):
    title, shows_part = "Train", True
    welcome = (
        "A bot teaches itself these rules, and tells how it plays. "
        "Then you can play against it, and Hint will ask it."
    )
    stopped = "Stopped early. This is the best bot so far."

    def inputs(self) -> list[w.Widget]:
        self._files = Files()
        self._description: object = None
        self._curve: tuple[object, Markup] = None, Markup()
        self.effort = w.Dropdown(options=EFFORTS, value=1, description="Effort")
        self.against = w.Dropdown(description="against")
        starts = [("the last bot, if any", True), ("nothing", False)]
        self.goes_on = w.Dropdown(options=starts, description="starting from")
        return [self.effort, self.against, self.goes_on]

    def fill(self, game: type[Game]) -> None:
        rivals = [(name, name) for name in known_bots(game) if name != TRAINED]
        parts.refill(self.against, [("itself", ""), *rivals], "")

    def work(self, rules: Game) -> Callable[[], object]:
        sitting, effort, against = self.sitting, self.effort.value, self.against.value or None
        last: Any = sitting.trained_bot or next(reversed(sitting.trained), None)
        start, version = last if self.goes_on.value else None, sitting.version(rules).key

        def learn() -> TrainedBot:
            bot = train(rules, effort, len(sitting.trained), against, start)
            sitting.trained[bot] = version
            self._description = None
            with contextlib.suppress(KeyboardInterrupt):  # Stop was pressed: the bot will do.
                self._description = bot.describe()
            return bot

        return learn

    def progress_html(self, job: Job) -> Markup:
        return super().progress_html(job) + self._curve_of(job.result)

    def result_html(self) -> Markup:
        bot = self.result
        return html("workbench.trained", BUTTONS, bot, self._curve_of(bot), self._description)

    def _curve_of(self, bot: TrainedBot | None) -> Markup:
        if bot is None or not bot.curve:
            return Markup()
        if self._curve[0] != bot.curve:  # News comes more often than points do.
            self._curve = bot.curve, Markup(bot.chart().image("The learning curve"))
        return self._curve[1]

    def clicked(self, number: int) -> None:
        if number == SEAT:
            self.act(self._seat, pause=True, at_table=True)
        else:
            self.act(self._save)

    def _seat(self) -> None:
        """Give it every seat that is not a person's or, if all are, every seat but the first."""
        room = self.sitting.room
        seats = [seat for seat, occupant in enumerate(room.seats) if occupant != PERSON]
        for seat in seats or range(room.rules.players > 1, room.rules.players):
            room.sit(seat, self.result)
        room.notices.tell("The trained bot has sat down. Seats, under the table, can change that.")

    def _save(self) -> None:
        path = self._files.claim(named(f"{type(self.rules).__name__.lower()}-bot", ".json"))
        self.result.save(path)
        self.sitting.room.notices.tell(f'Saved as {path}. Open it with pg.load_bot("{path}").')
