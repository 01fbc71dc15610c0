"""Lines of play."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from playground.engine.play.match import history, turn_logs
from playground.engine.play.story import Move
from playground.match import Match


@dataclass(frozen=True, eq=False)
class Branch:
    """A line of play. If a tweak cut it short, `source` is the line that it came from."""

    tip: Match
    name: str
    source: Branch | None = None

    @cached_property
    def moves(self) -> list[Move]:
        return history(self.tip)


def same_start(a: Match, b: Match) -> bool:
    first, other = turn_logs(a)[0].start, turn_logs(b)[0].start
    return a.seed == b.seed and a.rules == b.rules and (first is other or first == other)
