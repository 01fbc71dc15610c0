"""What Frontiera's mini-games have in common."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from random import Random
from typing import Any

import playground as pg
from playground.games.frontiera.bank import Bank

Clicks = Sequence[Any]
NIGHT, SLATE, CHALK, DIM, GLOW = "#141b2d", "#27324d", "#f4f6fb", "#a5b0cc", "#ffd75e"


class Challenge(pg.MiniGame):
    """A mini-game for a défi or a duel. Write `options`, `picture` and `succeeded`.

    `level` is 0, 1 or 2, from easy to hard. Make the content from `dice()`, and only when it is
    needed: bots roll instead of playing, and never look at it.
    """

    def __init__(self, level: int, seed: int, bank: Bank | str = "built_in") -> None:
        self.level, self.seed, self.bank = level, seed, bank

    def dice(self) -> Random:
        """Give the same random numbers each time, so that both sides of a duel face one task."""
        return Random(self.seed)

    def succeeded(self, clicks: Clicks) -> bool:
        """Tell whether a whole play was faultless."""
        raise pg.RulesError(f"{type(self).__name__} needs a method succeeded(self, clicks).")

    def merit(self, clicks: Clicks) -> float:
        """Rate a play, for a duel between two people. If they are level, the faster wins."""
        return self.succeeded(clicks)

    def report(self, clicks: Clicks) -> str:
        """Finish a sentence of the story that starts with the player's name."""
        return "makes no mistake" if self.succeeded(clicks) else "slips up"

    def simulate(self, rng: Random) -> float:
        """A bot answers with a roll from 0 to 1, which the rules set against its chance."""
        return rng.random()

    def check(self, answer: object) -> None:
        """Accept a roll as well as a play, so that a match's moves can be played again."""
        if not (isinstance(answer, float) and 0 <= answer < 1):
            super().check(answer)

    def scene(self, heading: str) -> pg.Scene:
        """Start a picture, 480 by 340, with a heading."""
        scene = pg.Scene(480, 340, title=type(self).__name__)
        scene.rect(0, 0, 480, 340, radius=12, fill=NIGHT)
        scene.text(240, 24, heading, 16, GLOW, bold=True, fit=450)
        return scene

    def poster(self, heading: str, text: str, answers: Sequence[str | int]) -> pg.Scene:
        """Draw a question above a button for each of up to four answers."""
        scene = self.scene(heading)
        size = 40 if len(text) < 16 else 20 if len(text) < 130 else 16
        _paragraph(scene, 240, 118, text, size, 780 // size, CHALK, 450)
        for index, answer in enumerate(answers):
            x, y = 16 + 230 * (index % 2), 200 + 68 * (index // 2)
            scene.rect(x, y, 218, 58, radius=10, fill=SLATE, option=answer)
            size = 18 if len(str(answer)) < 40 else 14
            _paragraph(scene, x + 109, y + 29, str(answer), size, 400 // size, CHALK, 206)
        return scene


def _paragraph(
    scene: pg.Scene, x: float, y: float, text: str, size: int, letters: int, ink: str, fit: float
) -> None:
    lines = textwrap.wrap(text, letters)
    for row, line in enumerate(lines):
        scene.text(x, y + 1.25 * size * (row - (len(lines) - 1) / 2), line, size, ink, fit=fit)
