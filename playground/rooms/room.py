"""A room: its lines of play, a place in one of them, and who sits where."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from playground.arguments import as_viewer
from playground.bots.names import default_bot, find_bot, known_bots
from playground.bots.seating import Bot
from playground.engine.errors import IllegalMove, ParameterError, PlayError
from playground.engine.game import Game, seat_name, seat_number
from playground.engine.play.story import outcome
from playground.engine.play.view import View
from playground.match import Match, history_of, match_of, replay
from playground.rooms.branches import Branch, same_start
from playground.timeline import stops, turn_starts

PERSON = "person"


class Room:
    """`match` is the position at `cursor` on `branch`, one of the `lines`.

    A branch, a new game and a tweak that cuts a game short all keep the old line. The `notice` and
    the `stops` tell no more than `viewer` may know.
    """

    def __init__(self, match: Match, seats: Sequence[Bot | str] | None = None) -> None:
        self.branch = Branch(match, "first game")
        self.lines = [self.branch, *(Branch(other, "saved line") for other in match.branches)]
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
        return default_bot(type(self.rules))

    @property
    def at_tip(self) -> bool:
        return self.cursor == len(self.branch.moves)

    @property
    def stops(self) -> list[int]:
        return sorted({*stops(history_of(self.branch.tip), self.viewer), self.cursor})

    def go(self, move: int) -> None:
        self.match, self.cursor = self.branch.tip.at(move), move

    def skip(self, direction: int, by_turn: bool = False) -> None:
        """Go one move or turn back (-1) or on (1). Past the end of the line, bots play it."""
        stops = turn_starts(history_of(self.branch.tip), self.viewer) if by_turn else self.stops
        if direction < 0:
            self.go(stops[max(0, bisect_left(stops, self.cursor) - 1)])
        elif not self.at_tip:
            self.go(stops[bisect_right(stops, self.cursor)])
        else:
            turn = self.match.turns
            self.bot_move()
            while by_turn and self.match.turns == turn and not self.match.over:
                self.bot_move()

    def pending(self, seat: int) -> View | None:
        """Give a seat's view, with its question, if the game waits for that seat."""
        return self.match.view(seat) if seat == self.match.player else None

    def submit(self, seat: int, *moves: Any) -> None:
        """Play a seat's move, or several in a row: all of them or, if one is illegal, none."""
        name = seat_name(self.rules, seat_number(self.rules, seat, "The seat", ParameterError))
        if seat != self.match.player and not self.match.over:
            raise IllegalMove(f"{name} has nothing to decide now.")
        self.extend(self.match.play_all(moves))

    def sit(self, seat: int, occupant: Bot | str) -> None:
        """Give a seat to a person, or to a bot."""
        if occupant != PERSON:
            find_bot(type(self.rules), occupant)
        self.seats[seat] = occupant

    def view_as(self, seat: int | None) -> None:
        self.viewer = as_viewer(self.rules, seat)

    def announce(self, text: str) -> None:
        self.notice = text

    def bot_move(self) -> None:
        """Let the seat's bot, or a stand-in, move. It does not pause at a bot's sealed choice."""
        bots = [self.house_bot if seat == PERSON else seat for seat in self.seats]
        while not self.match.over:
            self.extend(self.match.step(bots))
            decision = history_of(self.match).now.decision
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
        moves = history_of(match).moves
        fits = moves[: self.cursor] == self.branch.moves[: min(self.cursor, len(moves))]
        if fits and same_start(match, self.match):
            self.extend(match)
        else:
            self.open(match, None, "from Python")

    @property
    def notes(self) -> Mapping[int, str]:
        """The notes of this line, by move."""
        return self.branch.tip.notes

    def note(self, text: str) -> None:
        """Pin a note to the present move of this line."""
        place, tip = self.cursor, self.branch.tip
        noted = match_of(history_of(tip).with_notes({**self.notes, place: text.strip()}))
        self.lines[self.lines.index(self.branch)] = branch = replace(self.branch, tip=noted)
        self.switch(branch)
        self.go(place)

    def new_game(self, seed: int) -> None:
        self._put(Branch(Match(self.rules, seed), "new game"), keep_old=bool(self.branch.moves))

    def tweak(self, rules: Game) -> None:
        """Replay the line under other rules, as far as it stays legal, and say how that went."""
        old = self.branch.source or self.branch
        place = None if self.at_tip else self.cursor
        found = replay(old.tip, rules)
        tip, reached = found.match, len(found.match.moves)
        if old.tip.rules == rules and old in self.lines and old is not self.branch:
            self.lines.remove(self.branch)
            self.switch(old)
        elif reached == len(old.moves):
            self._put(Branch(tip, old.name), keep_old=False)
        else:
            self._put(Branch(tip, "replay", old), keep_old=self.branch is old)
        if place is not None:
            self.go(min(place, reached))
        self.notice = self._replay_notice(old, reached)
        if isinstance(found.error, PlayError):
            raise found.error

    def _replay_notice(self, old: Branch, reached: int) -> str:
        tip = self.branch.tip
        if reached == len(old.moves):
            was, now = (
                outcome(m.rules, m.ending, m.winners) if m.ending else "" for m in (old.tip, tip)
            )
            result = (
                f" Before: {was or 'not over.'} Now: {now or 'not over.'}" if was != now else ""
            )
            return (
                f"Replayed under these rules: every move is still legal.{result}" if reached else ""
            )
        move, kept = old.moves[reached], f"The whole game is kept as line {self.number(old)}."
        if self.viewer is not None:
            return f"Under these rules the game stops being legal in turn {tip.turns}. {kept}"
        what = f"move {reached + 1} ({seat_name(old.tip.rules, move.player)}: {move.label})"
        why = "comes after the end of the game" if tip.over else "is no longer legal"
        return f"Under these rules {what} {why}, so the replay stops before it. {kept}"

    def number(self, branch: Branch) -> int:
        return self.lines.index(branch) + 1

    def extend(self, match: Match) -> None:
        """Go on to a match further on: along a line that has it, or else as a new one."""
        moves = history_of(match).moves
        for branch in (self.branch, *self.lines):
            if branch.moves[: len(moves)] == moves and same_start(branch.tip, match):
                self.branch = branch
                self.go(len(moves))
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
        if keep_old or any(other.source is self.branch for other in self.lines):
            self.lines.append(branch)
        else:
            self.lines[self.lines.index(self.branch)] = branch
        self.switch(branch)

    def _fill_seats(self) -> None:
        count, known = self.rules.players, {PERSON, *known_bots(type(self.rules))}
        seats = [s if callable(s) or s in known else self.house_bot for s in self.seats]
        self.seats = (seats + [self.house_bot] * count)[:count]
        if self.viewer is not None and self.viewer >= count:
            self.viewer = 0
