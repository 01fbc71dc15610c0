"""What people chose, and where they hesitated, from replaying their games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.ledger.tally import Tallied, Tally
from playground.lab.options import Option
from playground.match import Match, history_of
from playground.rooms.plays import Play


class Thought(NamedTuple):
    seconds: float
    kind: str
    prompt: str
    turn: int


class Timed(Tally):
    """Counts only the moves that a person was timed over."""

    def __init__(self, match: Match, play: Play) -> None:
        super().__init__()
        self._seconds, self._made = dict(play.thinking), 0
        self.thoughts: list[Thought] = []
        history_of(match).watch(self)

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if decision.forced:
            return
        seconds, self._made = self._seconds.get(self._made), self._made + 1
        if seconds is not None:
            super().answered(run, decision, answer)
            self.thoughts.append(Thought(seconds, decision.kind, decision.prompt, run.state.turns))


def rates(tallies: Iterable[Tallied]) -> dict[Option, Estimate]:
    """Give how often each option is taken when offered. Each game weighs the same."""
    found = defaultdict(list)
    for tally in tallies:
        for option, line in tally.options.items():
            found[option].append(sum(line.taken) / sum(line.offered))
    return {option: estimates.share(values) for option, values in found.items()}


class Hesitation(NamedTuple):
    decision: str
    times: int
    usual: float  # In seconds.
    longest: float
    turn: int  # Of the longest.


def hesitations(thoughts: Sequence[Thought], titles: dict[str, str]) -> list[Hesitation]:
    """Rank the kinds of decision, the slowest first."""
    kinds = defaultdict(list)
    for thought in thoughts:
        kinds[thought.kind].append(thought)
    found = [
        Hesitation(titles[kind], len(x), median(t.seconds for t in x), max(x).seconds, max(x).turn)
        for kind, x in kinds.items()
    ]
    return sorted(found, key=lambda each: -each.usual)
