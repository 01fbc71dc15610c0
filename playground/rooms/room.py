"""A room: its lines of play, a place in one of them, who sits where, and who waits for whom."""

from __future__ import annotations

import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playground.arguments import as_viewer
from playground.bots.names import TRAINED, default_bot, find_bot, known_bots, seat_bots
from playground.bots.seating import Bot
from playground.engine.errors import IllegalMove, ParameterError, PlayError
from playground.engine.game import Game, seat_name, seat_number
from playground.engine.play.view import View
from playground.kit.stopwatch import Stopwatch
from playground.match import Match, history_of
from playground.rooms.branches import Branch, Branches, branches_of, is_blank, same_start
from playground.rooms.clock import Clock
from playground.rooms.notices import Notices, retold
from playground.rooms.plays import LONGEST_THOUGHT
from playground.rooms.secrets import has_secrets, needs_cover
from playground.timeline import stops, turn_starts

PERSON = "person"


def seating(rules: Game, seats: Sequence[Bot | str]) -> list[Bot | str]:
    """Check who is to sit where. A bot that must be trained is, now: no move should wait for it."""
    if isinstance(seats, str) or not isinstance(seats, Iterable):
        raise ParameterError(f'seats is a list, such as ["person", "random"], not {seats!r}.')
    bots = seat_bots(rules, ["random" if seat == PERSON else seat for seat in seats])
    return [bot if seat == TRAINED else seat for bot, seat in zip(bots, seats, strict=True)]


class Room:
    """`match` is the position at `cursor` on `branch`, one of the `lines`.

    The `notice` and the `stops` tell no more than `viewer` may know. While the screen is covered
    for an `awaited` person, nothing of the viewer may be shown, and the cursor does not move.
    """

    def __init__(self, match: Match, seats: Sequence[Bot | str] | None = None) -> None:
        self.lines = Branches(branches_of(match))
        self.match, self.cursor = self.branch.tip, len(self.branch.moves)
        self.viewer: int | None = None
        self.awaited: int | None = None
        self.seats = list(seats or [PERSON])
        self.notices, self.clock = Notices(), Clock()
        self._playing = False  # Whether the cursor is in the past by play, and not by browsing.
        self._since = time.monotonic()  # That the person to play has had the screen.
        self._fill_seats()
        self._share_screen()

    @property
    def branch(self) -> Branch:
        return self.lines.current

    @property
    def rules(self) -> Game:
        return self.match.rules

    @property
    def notes(self) -> Mapping[int, str]:
        """The notes of this line, by move."""
        return self.branch.tip.notes

    @property
    def notice(self) -> str:
        return self.notices.read(None if self.awaited is not None else self.viewer)

    # Where the table stands.

    @property
    def at_tip(self) -> bool:
        return self.cursor == len(self.branch.moves)

    @property
    def is_live(self) -> bool:
        """Whether the game is being played here, and not looked back on."""
        return self.at_tip or self._playing

    @property
    def stops(self) -> list[int]:
        return sorted({*stops(history_of(self.branch.tip), self.viewer), self.cursor})

    def go(self, move: int) -> None:
        if self.awaited is None:
            self._stand(move)

    def skip(self, direction: int, by_turn: bool = False) -> None:
        """Go one move or turn back (-1) or on (1). Past the end of the line, bots play it."""
        stops = turn_starts(history_of(self.branch.tip), self.viewer) if by_turn else self.stops
        if direction < 0:
            self.go(stops[max(0, bisect_left(stops, self.cursor) - 1)])
        elif not self.at_tip:
            self.go(stops[bisect_right(stops, self.cursor)])
        elif self.awaited is None:
            turn, self.branch.source = self.match.turns, None
            self.bot_move()
            while by_turn and self.match.turns == turn and not self.match.over:
                self.bot_move()

    def switch(self, branch: Branch, move: int | None = None) -> None:
        self.lines.current = branch
        self._stand(len(branch.moves) if move is None else move)

    def _stand(self, move: int, playing: bool = False) -> None:
        self.match, self.cursor, self._playing = self.branch.tip.at(move), move, playing
        self._since = time.monotonic()
        self._fill_seats()
        self.hand_over()

    # Who sits where, and who looks.

    @property
    def house_bot(self) -> str:
        """The bot that takes empty seats, and stands in for a person on request."""
        return default_bot(type(self.rules))

    @property
    def people(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant == PERSON]

    @property
    def is_shared(self) -> bool:
        """Whether people play here in earnest: a designer among bots is only trying things."""
        return len(self.people) >= min(2, len(self.seats))

    def sit(self, seat: int, occupant: Bot | str) -> None:
        """Give a seat to a person, or to a bot."""
        if occupant != PERSON:
            find_bot(type(self.rules), occupant)
        alone, self.seats[seat] = len(self.people) < 2, occupant
        if alone and self.viewer is None:
            self._share_screen()
        self.hand_over()

    def seat_all(self, seats: Sequence[Bot | str | None], viewer: int | None) -> None:
        """Seat people and bots as they once were. A seat given as None stays as it is."""
        self.seats = [was or now for was, now in zip(seats, self.seats, strict=False)]
        self.viewer = viewer
        self._stand(self.cursor)

    def view_as(self, seat: int | None) -> None:
        """Show what a seat knows, or with None everything. It lifts the cover."""
        self.viewer, self.awaited = as_viewer(self.rules, seat), None
        self._since = time.monotonic()

    @property
    def next_person(self) -> int | None:
        """The other person to whom the viewer must now pass the screen, if any."""
        player, people = self.match.player, self.people
        waits = self.is_live and player != self.viewer
        return player if waits and player in people and self.viewer in people else None

    def hand_over(self) -> None:
        """Give the screen to the person who is to play: under a cover, if they have secrets."""
        self.awaited = self.next_person
        if self.awaited is not None and not needs_cover(self.match):
            self.view_as(self.awaited)

    def cover(self) -> None:
        """Ask who is at the screen, if it shows the secrets of one of several people."""
        player, others = self.match.player, [seat for seat in self.people if seat != self.viewer]
        is_shared = others and self.viewer == player and player in self.people
        if is_shared and self.is_live and needs_cover(self.match):
            self.viewer, self.awaited = others[-1], player

    def _share_screen(self) -> None:
        """If several people have secrets, look through the eyes of the next of them to play."""
        people, player = self.people, self.match.player
        if len(people) > 1 and player is not None and has_secrets(self.match):
            self.view_as(next((seat for seat in people if seat >= player), people[0]))

    def _fill_seats(self) -> None:
        count, known = self.rules.players, {PERSON, *known_bots(type(self.rules))}
        seats = [s if callable(s) or s in known else self.house_bot for s in self.seats]
        self.seats = (seats + [self.house_bot] * count)[:count]
        if self.viewer is not None and self.viewer >= count:
            self.viewer = 0

    # Playing.

    def pending(self, seat: int) -> View | None:
        """Give a seat's view, with its question, if the game waits for that seat."""
        return self.match.view(seat) if seat == self.match.player else None

    def submit(self, seat: int, *moves: Any) -> None:
        """Play a seat's move, or several in a row: all of them or, if one is illegal, none."""
        name = seat_name(self.rules, seat_number(self.rules, seat, "The seat", ParameterError))
        if seat != self.match.player and not self.match.over:
            raise IllegalMove(f"{name} has nothing to decide now.")
        seconds, played = time.monotonic() - self._since, self.match.play_all(moves)
        if self.is_shared and self.at_tip:
            self.branch.play.time(self.cursor, len(moves), seconds)
            self.branch.play.elapsed += min(seconds, LONGEST_THOUGHT)
        self.notices.forget(seat)
        self.clock.start()
        self.branch.source = None
        self._extend(self.timed(played), playing=True)

    def timed(self, match: Match) -> Match:
        """Answer the game's stopwatch, if people are playing."""
        while self.people and isinstance(match.task, Stopwatch):
            match = match.play(self.clock.lap())
        return match

    def amend(self, match: Match) -> None:
        """Put other moves in place of those that the seat to play has just made."""
        if self.at_tip:
            self.branch.tip, self.branch.source = match, None
            self._stand(len(self.branch.moves), playing=True)
        else:
            self._extend(match, playing=True)

    @property
    def bot_is_due(self) -> bool:
        player = self.match.player
        return player is not None and self.is_live and self.seats[player] != PERSON

    @property
    def owes_reply(self) -> bool:
        """Whether a person is waiting for a bot. Whoever shows the room then calls `bot_move`."""
        return self.bot_is_due and bool(self.people)

    def bot_move(self) -> None:
        """Let the seat's bot, or a stand-in, move: in the past, as it did before.

        It does not pause at a bot's sealed choice.
        """
        bots = [self.house_bot if seat == PERSON else seat for seat in self.seats]
        while not self.match.over:
            if self.at_tip:
                self._extend(self.timed(self.match.step(bots)), playing=True)
            else:
                self._stand(self.cursor + 1, playing=True)
            decision = history_of(self.match).now.decision
            sealed = decision and (decision.block or (decision.secret and self.viewer is not None))
            if not (sealed and self.bot_is_due):
                return

    def _extend(self, match: Match, playing: bool) -> None:
        """Go on to a match further on: along a line that has it, or else as a new one."""
        old = self.branch
        if found := self.lines.find(match):
            self.lines.current = found
        elif self.at_tip:
            old.tip = match
        else:
            self.lines.add(Branch(match, f"branch in turn {self.match.turns}"))
            kept = self.lines.number(old)
            self.notices.tell(f"You are on a new branch. The old one is kept as line {kept}.")
        self._stand(history_of(match).log.last, playing)

    # Lines and notes.

    def open(self, match: Match, move: int | None, name: str) -> None:
        """Put another game on the table, as a line of its own unless it is one already."""
        found = self.lines.find(match)
        if found is None or len(found.moves) > len(match.moves):
            self.lines.add(found := Branch(match, name))
        self.switch(found, move)

    def open_all(self, lines: Sequence[Branch]) -> None:
        """Add lines that were kept somewhere, and go to the first. A blank game makes way."""
        blank = self.branch if is_blank(self.branch.tip) else None
        for branch in lines:
            self.lines.add(branch)
        if blank:
            self.lines.remove(blank)
        self.switch(lines[0])

    def copy_from(self, other: Room, seats: bool) -> None:
        """Take another room's lines and its place in them, and perhaps its seats and its viewer."""
        self.lines, self.match, self.cursor = other.lines.copy(), other.match, other.cursor
        if seats:
            self.seats, self.viewer = list(other.seats), other.viewer

    def place(self, match: Match) -> None:
        """Go to a match: along the lines that there are, if it fits them."""
        moves = history_of(match).moves
        fits = moves[: self.cursor] == self.branch.moves[: min(self.cursor, len(moves))]
        if fits and same_start(match, self.match):
            self._extend(match, playing=False)
            for move, text in match.notes.items():
                self.lines.pin(move, text)
            self._stand(self.cursor)
        else:
            self.open(match, None, "from Python")

    def new_game(self, rules: Game | None = None) -> None:
        seed = 1 + max(branch.tip.seed for branch in self.lines)
        self.open_all([Branch(Match(rules or self.rules, seed), "new game")])
        self.notices.clear()
        self.clock = Clock()

    def note(self, text: str) -> None:
        """Pin a note to the present move of this line, or with "" take it off."""
        self.lines.pin(self.cursor, text.strip())
        self._stand(self.cursor, self._playing)

    def rename(self, name: str) -> None:
        if not name.strip():
            raise ParameterError("Give the line a name.")
        self.branch.name = name.strip()

    def delete(self) -> Branch:
        """Delete the present line. It is returned, so that `open_all` can bring it back."""
        self.lines.remove(branch := self.branch)
        self.switch(self.branch)
        branch.source = branch.receipt = None
        return branch

    def tweak(self, rules: Game) -> None:
        """Replay the line under other rules, as far as it stays legal, and say how that went."""
        place = None if self.at_tip else self.cursor
        retelling = self.lines.retell(rules)
        reached = len(self.branch.moves)
        self._stand(reached if place is None else min(place, reached), self._playing)
        self.notices.tell(retold(retelling, self.lines, discreet=self.viewer is not None))
        if isinstance(retelling.error, PlayError):
            raise retelling.error
