"""What is known of people's playing of one game, beyond its moves."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playground.engine.errors import ParameterError

FLAGS = "confusing", "dull", "great"
LONGEST_THOUGHT = 1800  # Seconds. Beyond that, they had left the table.
LONGEST_TEXT, MOST_FLAGS = 500, 300


class Message(NamedTuple):
    """With nobody that it is `to`, it is for all."""

    turn: int
    sender: int
    to: int | None
    text: str

    def is_for(self, seat: int | None) -> bool:
        return self.to is None or seat in (self.sender, self.to)


@dataclass
class Play:
    """Its lists are rows, so that it is JSON as it stands. A seat of None is the whole table."""

    key: str = field(default_factory=lambda: secrets.token_hex(8))
    elapsed: float = 0  # Seconds at the table, without the pauses.
    thinking: list[tuple[int, float]] = field(default_factory=list)  # A move's number; seconds.
    flags: list[tuple[int, int | None, str]] = field(default_factory=list)  # Turn, seat, word.
    ratings: list[tuple[int | None, float | None, str]] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)

    @classmethod
    def of(cls, data: dict[str, Any]) -> Play:
        rows: Any = {key: [*map(tuple, data[key])] for key in ("thinking", "flags", "ratings")}
        return cls(
            data["key"], data["elapsed"], messages=[Message(*x) for x in data["messages"]], **rows
        )

    def data(self) -> dict[str, Any]:
        return dict(vars(self))

    def time(self, first: int, moves: int, seconds: float) -> None:
        """Share out the time that a person took over some moves."""
        self.cut(first)
        each = round(min(seconds, LONGEST_THOUGHT) / max(1, moves), 2)
        self.thinking += [(first + n, each) for n in range(moves)]

    def cut(self, moves: int) -> None:
        self.thinking = [row for row in self.thinking if row[0] < moves]

    def flag(self, turn: int, seat: int | None, word: Any) -> None:
        if word not in FLAGS:
            raise ParameterError(f"A moment is {', '.join(FLAGS)}, and not {word!r:.20}.")
        if (turn, seat, word) not in self.flags and len(self.flags) < MOST_FLAGS:
            self.flags = [*self.flags, (turn, seat, word)]

    def rate(self, seat: int | None, rating: Any, remark: object) -> None:
        if rating is not None and (type(rating) not in (int, float) or not 1 <= rating <= 5):
            raise ParameterError(f"A rating goes from 1 to 5, unlike {rating!r:.20}.")
        others = [row for row in self.ratings if row[0] != seat]
        self.ratings = [*others, (seat, rating, checked_text(remark))]


def checked_text(text: object) -> str:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise ParameterError(f"Write at most {LONGEST_TEXT} characters.")
    return text.encode(errors="replace").decode().strip()
