"""Counting the options of one game. This runs in the workers."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.options import Option, named
from playground.lab.running.batches import NoteTaker

WIDEST = 1000  # In a wider decision, no single option is followed.


class Line(NamedTuple):
    """How often an option was offered and taken, in each third of the game, and by whom."""

    offered: list[int]
    taken: list[int]
    takers: Counter[int]


class Tallied(NamedTuple):
    options: dict[Option, Line]
    prompts: dict[str, str]  # By kind of decision.

    @property
    def outline(self) -> frozenset[object]:
        """What two games share if they were played alike."""
        lines = self.options.items()
        return frozenset(
            (option, *line.offered, *line.taken, *sorted(line.takers.items()))
            for option, line in lines
        )


class Tally(NoteTaker):
    """Equal cards in one decision are one offer. A forced move is none."""

    def __init__(self) -> None:
        self._choices: list[tuple[int, list[Option | None], int]] = []
        self._prompts: dict[str, str] = {}

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if isinstance(answer, int) and 1 < len(decision.options) <= WIDEST:
            names = named(decision.kind, decision.options, decision.player)
            if len(set(names)) > 1:
                self._choices.append((decision.player, names, answer))
                self._prompts.setdefault(decision.kind, decision.prompt)

    def notes(self, run: Run) -> Tallied:
        return self.tallied()

    def tallied(self) -> Tallied:
        lines: dict[Option, Line] = {}
        for number, (seat, names, answer) in enumerate(self._choices):
            third = 3 * (2 * number + 1) // (2 * len(self._choices))
            for option in filter(None, dict.fromkeys(names)):
                if option not in lines:
                    lines[option] = Line([0, 0, 0], [0, 0, 0], Counter())
                lines[option].offered[third] += 1
            if taken := names[answer]:
                lines[taken].taken[third] += 1
                lines[taken].takers[seat] += 1
        return Tallied(lines, self._prompts)
