"""The mini-games for one player."""

from __future__ import annotations

from functools import cached_property

import playground as pg
from playground.games.frontiera.bank import Bank, built_in
from playground.games.frontiera.challenge import GLOW, SLATE, Challenge, Clicks

SQUARES = [f"{column}{row}" for row in "1234" for column in "abcd"]


class Quiz(Challenge):
    prompt = "Answer a question, with one try"
    kind = "quiz"

    @cached_property
    def entry(self) -> tuple[str, ...]:
        """The question, its right answer and three wrong ones."""
        bank = self.bank if isinstance(self.bank, Bank) else built_in()
        return self.dice().choice(bank.suited_to(self.kind, self.level))[2:]

    def options(self, clicks: Clicks) -> list[str]:
        dice = self.dice()
        dice.seed(dice.random())  # So that the order owes nothing to which question came up.
        return [] if clicks else dice.sample(self.entry[1:], 4)

    def succeeded(self, clicks: Clicks) -> bool:
        return self.entry[1] in clicks

    def report(self, clicks: Clicks) -> str:
        verdict = "which is right" if self.succeeded(clicks) else f"but it was “{self.entry[1]}”"
        return f"answers “{clicks[0]}” to “{self.entry[0]}”, {verdict}"

    def picture(self, clicks: Clicks) -> pg.Scene:
        return self.poster(self.kind.capitalize(), self.entry[0], self.options([]))


class Riddle(Quiz):
    prompt = "Solve a riddle, with one try"
    kind = "riddle"


class Pattern(Challenge):
    prompt = "Learn which squares are lit, hide them, then find them again"

    @cached_property
    def lit(self) -> list[str]:
        return self.dice().sample(SQUARES, 3 + 2 * self.level)

    def options(self, clicks: Clicks) -> list[str]:
        if not clicks:
            return ["hide"]
        return [s for s in SQUARES if s not in clicks] if len(clicks) <= len(self.lit) else []

    def succeeded(self, clicks: Clicks) -> bool:
        return set(clicks[1:]) == set(self.lit)

    def report(self, clicks: Clicks) -> str:
        return f"finds {len(set(clicks) & set(self.lit))} of the {len(self.lit)} lit squares"

    def picture(self, clicks: Clicks) -> pg.Scene:
        left = len(self.lit) + 1 - len(clicks)
        scene = self.scene(f"Which were lit? {left} to go" if clicks else "Learn the lit squares")
        for index, square in enumerate(SQUARES):
            fill = GLOW if square in (clicks or self.lit) else SLATE
            x, y = 119 + 62 * (index % 4), 46 + 62 * (index // 4)
            scene.rect(x, y, 56, 56, radius=9, fill=fill, option=square)
            scene.text(x + 28, y + 28, square, 13, "#7d89a8")
        if not clicks:
            scene.button(170, 298, 140, 32, "Hide them", option="hide")
        return scene
