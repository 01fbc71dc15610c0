"""Lines of play."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from playground.engine.play.story import Move
from playground.match import Match, history_of


@dataclass(frozen=True, eq=False)
class Branch:
    """A line of play. If a tweak cut it short, `source` is the line that it came from."""

    tip: Match
    name: str
    source: Branch | None = None

    @cached_property
    def moves(self) -> list[Move]:
        return history_of(self.tip).moves


def same_start(a: Match, b: Match) -> bool:
    first, other = history_of(a).logs[0].start, history_of(b).logs[0].start
    return a.seed == b.seed and a.rules == b.rules and (first is other or first == other)
