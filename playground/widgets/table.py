"""What is on the table: lines of play, a place in one of them, and who sits where. No widgets."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playground.engine.errors import IllegalMove, PlayError
from playground.engine.game import Game, seat_name
from playground.engine.match import Match, chapters, history, restarted
from playground.engine.players import Bot, known_bots, own_bots
from playground.engine.story import Move, outcome

PERSON = "person"


@dataclass(frozen=True, eq=False)
class Branch:
    """A line of play. If a tweak cut it short, `source` is the line that it came from."""

    tip: Match
    name: str
    source: Branch | None = None

    @cached_property
    def moves(self) -> list[Move]:
        return history(self.tip)

    @cached_property
    def turn_starts(self) -> list[int]:
        return sorted({chapter.first for chapter in chapters(self.tip)} | {len(self.moves)})


class Table:
    """A branch, a new game and a tweak that cuts a game short all keep the old line."""

    def __init__(self, match: Match, seats: Sequence[Bot | str] | None = None) -> None:
        self.branch = Branch(match, "first game")
        self.branches = [self.branch]
        self.match, self.cursor = match, len(self.branch.moves)
        self.viewer: int | None = None
        self.seats = list(seats or [PERSON])
        self.notice = ""
        self._fill_seats()

    @property
    def rules(self) -> Game:
        return self.match.rules

    @property
    def house_bot(self) -> str:
        """The bot that takes empty seats, and stands in for a person on request."""
        return next(iter(own_bots(self.rules)), "greedy")

    @property
    def at_tip(self) -> bool:
        return self.cursor == len(self.branch.moves)

    @property
    def stops(self) -> list[int]:
        """List the moves that the viewer can go to.

        A seat stops only between turns and at its own decisions: the number of moves in between
        would tell it who was asked in secret.
        """
        moves = self.branch.moves
        if self.viewer is None:
            return list(range(len(moves) + 1))
        own = {number for number, move in enumerate(moves) if move.player == self.viewer}
        return sorted({*self.branch.turn_starts, *own, self.cursor})

    def go(self, move: int) -> None:
        self.match, self.cursor = self.branch.tip.at(move), move

    def skip(self, direction: int, by_turn: bool = False) -> None:
        """Go one move or turn back (-1) or on (1). Past the end of the line, bots play it."""
        stops = self.branch.turn_starts if by_turn else self.stops
        if direction < 0:
            self.go(stops[max(0, bisect_left(stops, self.cursor) - 1)])
        elif not self.at_tip:
            self.go(stops[bisect_right(stops, self.cursor)])
        else:
            turn = self.match.turns
            self.bot_move()
            while by_turn and self.match.turns == turn and not self.match.over:
                self.bot_move()

    def play(self, *moves: Any) -> None:
        self.extend(self.match.play_all(moves))

    def bot_move(self) -> None:
        """Let the seat's bot, or a stand-in, move. It does not pause at a bot's sealed choice."""
        bots = [self.house_bot if seat == PERSON else seat for seat in self.seats]
        while not self.match.over:
            self.extend(self.match.step(bots))
            decision = self.match._now.decision
            sealed = decision and (decision.block or (decision.secret and self.viewer is not None))
            if not (sealed and self.bot_is_due):
                return

    @property
    def bot_is_due(self) -> bool:
        player = self.match.player
        return player is not None and self.at_tip and self.seats[player] != PERSON

    @property
    def awaited(self) -> int | None:
        """The other person to whom the viewer must now pass the screen, if any."""
        player = self.match.player
        if self.viewer is None or player is None or player == self.viewer or not self.at_tip:
            return None
        return player if self.seats[player] == self.seats[self.viewer] == PERSON else None

    def switch(self, branch: Branch) -> None:
        self.branch, self.match, self.cursor = branch, branch.tip, len(branch.moves)
        self._fill_seats()

    def open(self, match: Match, move: int | None, name: str) -> None:
        """Put another game on the table, as a line of its own."""
        self._put(Branch(match, name), keep_old=True)
        if move is not None:
            self.go(move)

    def place(self, match: Match) -> None:
        """Go to a match: along the lines that there are, if it fits them."""
        moves = history(match)
        fits = moves[: self.cursor] == self.branch.moves[: min(self.cursor, len(moves))]
        if fits and _same_start(match, self.match):
            self.extend(match)
        else:
            self.open(match, None, "from Python")

    def new_game(self, seed: int) -> None:
        self._put(Branch(Match(self.rules, seed), "new game"), keep_old=bool(self.branch.moves))

    def tweak(self, rules: Game) -> None:
        """Replay the line under other rules, as far as it stays legal, and say how that went."""
        old = self.branch.source or self.branch
        place = None if self.at_tip else self.cursor
        tip, fault = replayed(old.tip, rules)
        reached = len(tip.moves)
        if old.tip.rules == rules and old in self.branches and old is not self.branch:
            self.branches.remove(self.branch)
            self.switch(old)
        elif reached == len(old.moves):
            self._put(Branch(tip, old.name), keep_old=False)
        else:
            self._put(Branch(tip, "replay", old), keep_old=self.branch is old)
        if place is not None:
            self.go(min(place, reached))
        self.notice = self._replay_notice(old, reached)
        if fault:
            raise fault

    def _replay_notice(self, old: Branch, reached: int) -> str:
        tip = self.branch.tip
        if reached == len(old.moves):
            was, now = (
                outcome(m.rules, m.ending, m.winners) if m.ending else "" for m in (old.tip, tip)
            )
            result = f" Before: {was or 'not over.'} Now: {now or 'not over.'}" * (was != now)
            return f"Replayed under these rules: every move is still legal.{result}" * bool(reached)
        move, kept = old.moves[reached], f"The whole game is kept as line {self.number(old)}."
        if self.viewer is not None:
            return f"Under these rules the game stops being legal in turn {tip.turns}. {kept}"
        what = f"move {reached + 1} ({seat_name(old.tip.rules, move.player)}: {move.label})"
        why = "comes after the end of the game" if tip.over else "is no longer legal"
        return f"Under these rules {what} {why}, so the replay stops before it. {kept}"

    def number(self, branch: Branch) -> int:
        return self.branches.index(branch) + 1

    def extend(self, match: Match) -> None:
        """Go on to a match further on: along a line that has it, or else as a new one."""
        moves = history(match)
        for branch in (self.branch, *self.branches):
            if branch.moves[: len(moves)] == moves and _same_start(branch.tip, match):
                self.branch, self.match, self.cursor = branch, match, len(moves)
                return
        if self.at_tip:
            self._put(Branch(match, self.branch.name), keep_old=False)
        else:
            old = self.branch
            self._put(Branch(match, f"branch in turn {self.match.turns}"), keep_old=True)
            self.notice = (
                f"You are on a new branch. The old one is kept as line {self.number(old)}."
            )

    def _put(self, branch: Branch, keep_old: bool) -> None:
        if keep_old or any(other.source is self.branch for other in self.branches):
            self.branches.append(branch)
        else:
            self.branches[self.branches.index(self.branch)] = branch
        self.switch(branch)

    def _fill_seats(self) -> None:
        count, known = self.rules.players, {PERSON, *known_bots(self.rules)}
        seats = [s if callable(s) or s in known else self.house_bot for s in self.seats]
        self.seats = (seats + [self.house_bot] * count)[:count]
        if self.viewer is not None and self.viewer >= count:
            self.viewer = 0


def _same_start(a: Match, b: Match) -> bool:
    first, other = chapters(a)[0].start, chapters(b)[0].start
    return a.seed == b.seed and a.rules == b.rules and (first is other or first == other)


def replayed(match: Match, rules: Game) -> tuple[Match, PlayError | None]:
    """Replay a match's moves under other rules, up to the first that is illegal or fails."""
    start, moves = restarted(match, rules), [move.replayed for move in history(match)]
    try:
        tip, fault = start.play_all(moves), None
    except IllegalMove as error:
        tip, fault = start.play_all(moves[: error.move]), None
    except PlayError as error:
        tip, fault = error.match or start, error
    tip = tip.note("")
    tip._notes = {move: note for move, note in match.notes.items() if move <= len(tip.moves)}
    return tip, fault
