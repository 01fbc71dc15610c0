"""Measures of what happened during a game, read from its story."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from playground.engine.errors import ParameterError
from playground.engine.game import Game, seat_number
from playground.engine.play.copying import Copier
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.engine.play.story import Line
from playground.listing import recorder_for

Words = str | Iterable[str]


class Share(float):
    """A number from 0 to 1, which tables show as a percentage."""


@dataclass(frozen=True, repr=False)
class Story:
    """A finished game as the designer reads it, for a measure that takes a second argument.

    `start` is the state after the setup. `words` are a phrase that a line contains, or a list of
    phrases of which it contains one.
    """

    lines: list[Line]
    start: Any
    winners: tuple[int, ...]
    ending: str | None

    def about(self, words: Words) -> Story:
        """Keep the lines that contain some words."""
        phrases = [words] if isinstance(words, str) or not isinstance(words, Iterable) else [*words]
        if not all(isinstance(phrase, str) for phrase in phrases):
            raise ParameterError(f'Expected words of the story, such as "draws", not {words!r}.')
        return replace(self, lines=[x for x in self.lines if any(p in x.text for p in phrases)])

    def around(self, words: Words) -> Story:
        """Keep the whole of each turn in which some words are said."""
        turns = {line.turn for line in self.about(words).lines}
        return replace(self, lines=[line for line in self.lines if line.turn in turns])

    def during(self, first: int, last: float = float("inf")) -> Story:
        """Keep the lines from one turn to another, both included. The setup is turn 0."""
        return replace(self, lines=[line for line in self.lines if first <= line.turn <= last])

    def count(self, words: Words) -> int:
        """Count the lines that contain some words."""
        return len(self.about(words).lines)

    def share(self, words: Words, of: Words = "") -> float | None:
        """Divide one count by another, which by default is of all lines. None if that is 0."""
        part, whole = self.count(words), self.count(of)
        return None if not whole else Share(part / whole) if part <= whole else part / whole

    def first(self, words: Words) -> int | None:
        """Find the first turn in which some words are said."""
        return next((line.turn for line in self.about(words).lines), None)

    def won(self, seat: int) -> float:
        """Give a seat's share of the win."""
        seat = seat_number(self.start, seat, "The seat", ParameterError)
        return Share((seat in self.winners) / max(1, len(self.winners)))

    def __repr__(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Listener(Observer):
    """Keeps the state that the setup leaves. Its `recorder` takes down the story."""

    def __init__(self, rules: Game) -> None:
        self.start: Any = None
        self.recorder = recorder_for(rules)()

    def turn_begins(self, run: Run) -> None:
        if self.start is None:
            self.start = Copier()(run.state)

    def story(self, run: Run) -> Story:
        lines = [
            Line(raw.words(run.state, None), raw.move, raw.turn, raw.clause)
            for raw in self.recorder.lines
        ]
        return Story(lines, self.start or run.state, run.winners, run.ending)
