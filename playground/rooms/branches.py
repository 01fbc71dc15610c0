"""Lines of play, and how they grow, fork and are replayed under other rules."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from playground.engine.errors import IllegalMove, ParameterError, PlayError
from playground.engine.game import Game
from playground.match import Match, history_of, match_of, replay
from playground.rooms.plays import Play


class Branch:
    """A line of play. If a tweak cut it short, `source` is the line that it came from."""

    def __init__(self, tip: Match, name: str, source: Branch | None = None) -> None:
        self.tip, self.name, self.source = tip, name, source
        self.play = Play()  # If people play it.
        self.receipt: Any = None  # What the journal has of it.
        self.uncut: Any = None  # The journal's line, if the code stopped this one short of it.

    @property
    def tip(self) -> Match:
        return self._tip

    @tip.setter
    def tip(self, match: Match) -> None:
        self._tip, self.moves = match, history_of(match).moves

    def holds(self, match: Match) -> bool:
        """Tell whether a match is this line, or a beginning of it."""
        moves, reseeds = history_of(match).moves, history_of(match).reseeds
        own = history_of(self.tip).reseeds
        same_luck = reseeds == own[: len(reseeds)] and all(
            made >= len(moves) for made, _ in own[len(reseeds) :]
        )
        return self.moves[: len(moves)] == moves and same_luck and same_start(self.tip, match)

    def pin(self, move: int, text: str) -> None:
        self.tip = match_of(history_of(self.tip).with_notes({**self.tip.notes, move: text}))


class Retelling(NamedTuple):
    """How the line `old`, which was `before`, fared under other rules."""

    old: Branch
    before: Match
    whole: bool
    error: IllegalMove | PlayError | None


class Branches:
    """The lines of a room, of which one is `current`. None is dropped if it holds any work."""

    def __init__(self, lines: Sequence[Branch]) -> None:
        self._lines, self.current = list(lines), lines[0]

    def __iter__(self) -> Iterator[Branch]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: int) -> Branch:
        return self._lines[index]

    def number(self, branch: Branch) -> int:
        return self._lines.index(branch) + 1

    def add(self, branch: Branch) -> None:
        self._lines.append(branch)
        self.current = branch

    def remove(self, branch: Branch) -> None:
        if len(self) == 1:
            raise ParameterError("This is the only line. Start a new game first.")
        self._lines.remove(branch)
        for other in self:
            other.source = None if other.source is branch else other.source
        if branch is self.current:
            self.current = branch.source or self[-1]

    def copy(self) -> Branches:
        twins = {branch: copy.copy(branch) for branch in self}
        for twin in twins.values():
            twin.source = twin.source and twins[twin.source]
        lines = Branches(list(twins.values()))
        lines.current = twins[self.current]
        return lines

    def find(self, match: Match) -> Branch | None:
        return next((branch for branch in (self.current, *self) if branch.holds(match)), None)

    def pin(self, move: int, text: str) -> None:
        """Pin a note to the current line, and to the one that the next tweak will replay."""
        branch, source = self.current, self.current.source
        branch.pin(move, text)
        if source and source.moves[:move] == branch.moves[:move]:
            source.pin(move, text)
        else:
            branch.source = None

    def retell(self, rules: Game) -> Retelling:
        """Replay the current line under other rules. If it is cut short, keep the whole beside it.

        The next tweak starts from the whole again, so that a slider can pass through any value.
        """
        branch = self.current
        old = branch.source or branch
        before = old.tip
        if before.rules == rules and old is not branch:
            self.remove(branch)
            return Retelling(old, before, True, None)
        tip, error = replay(before, rules)
        whole = is_whole(tip, before)
        if whole and old is not branch and repr(before.rules) == repr(rules):
            self.remove(branch)  # An edit has mended the last one: there is no need for two.
        if old is branch and not whole:
            self.add(Branch(tip, f"{old.name}, replayed", old))
        else:
            self.current.tip, self.current.source = tip, None if whole else old
        return Retelling(old, before, whole, error)


def branches_of(match: Match) -> list[Branch]:
    """Give a match, and the lines that were saved with it, the names that they had."""
    others = (Branch(line, history_of(line).name or "saved line") for line in match.branches)
    return [Branch(match, history_of(match).name or "first game"), *others]


def grafted(position: Match, sequel: Match) -> Match:
    """Give a game that a playtest played on from a position the past that led there."""
    moves = [move.replayed for move in history_of(sequel).moves]
    history, error = history_of(position).follow(moves, [(0, sequel.seed)])
    if error:
        raise error
    return match_of(history)


def is_whole(replayed: Match, match: Match) -> bool:
    """Tell whether a replay has all of a match: its moves, and its arranged start if it has one."""
    return len(replayed.moves) == len(match.moves) and is_arranged(replayed) == is_arranged(match)


def is_arranged(match: Match) -> bool:
    return history_of(match).logs[0].start.ready


def is_blank(match: Match) -> bool:
    """Tell whether its rules and its seed are all there is to a match."""
    return not (match.moves or match.notes or is_arranged(match))


def same_start(a: Match, b: Match) -> bool:
    first, other = history_of(a).logs[0].start, history_of(b).logs[0].start
    return a.seed == b.seed and a.rules == b.rules and (first is other or first == other)
