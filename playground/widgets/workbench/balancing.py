"""The Ledger tab, of what happens, and the Worth tab, of what causes wins."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import known_bots
from playground.engine.game import Game
from playground.lab.ledger.ledger import ledger
from playground.lab.running.jobs import Job
from playground.lab.worth.price import Pricing, price, price_name
from playground.lab.worth.worth import Worth, option_labels, worth, worth_html
from playground.markup import html
from playground.parts import setting
from playground.widgets import parts
from playground.widgets.workbench.tool import Tool

BACK, ADOPT = -1, -2


class BestBotTool(Tool):
    """A tool that the best bot plays, unless another is picked."""

    def inputs(self) -> list[w.Widget]:
        self.bots = w.Dropdown(description="with")
        return [self.bots]

    def fill(self, game: type[Game]) -> None:
        parts.refill(self.bots, [("the best bot", ""), *((x, x) for x in known_bots(game))], "")

    @property
    def bot(self) -> Any:
        sitting = self.sitting
        return sitting.bot_for(self.bots.value) if self.bots.value else sitting.trained_bot


class LedgerTool(BestBotTool):
    title, shows_part = "Ledger", True
    stopped = "Stopped early. These are the games so far."
    welcome = (
        "What is offered and taken, drawn and played, and where points come from. "
        "If the game has no good bot yet, one is trained first, in a minute or two."
    )

    def inputs(self) -> list[w.Widget]:
        counts = [(f"{n} games", n) for n in (100, 400, 2000)]
        self.games = w.Dropdown(options=counts, value=400, tooltip="How many games")
        return [*super().inputs(), self.games]

    def work(self, rules: Game) -> Callable[[], object]:
        return partial(ledger, rules, self.games.value, self.bot)


class WorthTool(BestBotTool):
    title, shows_part = "Worth", True
    stopped = "Stopped early, so the ranges are wider than they could be."
    welcome = (
        "Which option is too strong? A seat does without each in turn, then always takes it. "
        "It takes a minute, and one or two more if a bot must be trained."
    )

    def inputs(self) -> list[w.Widget]:
        self._worth: Worth | None = None
        self._to_price: str | None = None
        return super().inputs()

    def work(self, rules: Game) -> Callable[[], object]:
        label, self._to_price = self._to_price, None
        if label is None:
            return partial(worth, rules, bots=self.bot)
        return partial(price, rules, price_name(rules, label) or label, bots=self.bot, option=label)

    def progress_html(self, job: Job) -> Markup:
        so_far = html("common.paragraph", f"So far: {job.result.verdict}") if job.result else ""
        return super().progress_html(job) + so_far

    def result_html(self) -> Markup:
        if isinstance(found := self.result, Pricing):
            is_new = found.fair is not None and found.fair != setting(found.rules, found.name)
            label = f"Try a price of {found.fair:g}" if is_new else ""
            return html("workbench.pricing", BACK, ADOPT, label, found)
        self._worth = found
        return self._worth_html(found)

    def _worth_html(self, found: Worth) -> Markup:
        buttons = [
            html("workbench.action", row, "Price it")
            if price_name(found.rules, label)
            else Markup()
            for row, label in enumerate(option_labels(found))
        ]
        return worth_html(found, buttons)

    def clicked(self, number: int) -> None:
        sitting, found = self.sitting, self.result
        if number == ADOPT:
            change = {found.name: found.fair}
            self.act(
                lambda: sitting.tweak(sitting.up_to_date(self.rules.replace(**change))), pause=True
            )
        elif self._worth and number == BACK:
            self.panel.show(self._worth_html(self._worth))
        elif self._worth and not self.run_button.disabled:
            self._to_price = option_labels(self._worth)[number]
            self.start()
