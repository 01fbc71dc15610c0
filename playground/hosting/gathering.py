"""A hosted game: a room, the round being decided, and the journal. Any thread may call it."""

from __future__ import annotations

import contextlib
import copy
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from playground.bots.seating import Bot
from playground.engine.errors import IllegalMove, ParameterError, PlaygroundError, explain
from playground.engine.game import Game, seat_number
from playground.hosting.rounds import Round
from playground.kit.stopwatch import Stopwatch
from playground.match import Match, history_of, replay
from playground.rooms.branches import is_whole
from playground.rooms.envelopes import Envelope
from playground.rooms.plays import LONGEST_THOUGHT, Play
from playground.rooms.room import PERSON, Room

PACE = 0.45  # Seconds before a bot's move in the open, so that people can follow.


class Gathering:
    """Every change is made within `changing`, which has it kept before anyone is told of it.

    A failure of the rules, of a bot or of the journal undoes the change, and pauses the game.
    """

    def __init__(self, room: Room, deadline: float | None, has_messages: bool) -> None:
        self.room, self.deadline, self.has_messages = room, deadline, has_messages
        room.view_as(None)
        self.round = Round(room.match)
        self.lock = threading.Condition()
        self.keep: Callable[[], object] = lambda: None
        self.listeners: list[Callable[[], object]] = []
        self.is_paused, self.is_closed, self.error = False, False, ""
        self.spent = Counter[int]()  # Milliseconds that each person has thought, in this round.
        self.time_left = deadline
        self._since: dict[int, float] = {}  # When each person who has come was last asked.
        self._clock: float | None = None  # When time was last counted. It waits for the people.

    @property
    def match(self) -> Match:
        return self.room.match

    @property
    def play(self) -> Play:
        return self.room.branch.play

    def state(self) -> dict[str, Any]:
        """Give what the match does not hold, as JSON data."""
        return {
            "seats": [seat if isinstance(seat, str) else None for seat in self.room.seats],
            "drafts": self.round.drafts(self.room.people),
            "spent": [*self.spent.items()],
            "paused": self.is_paused,
        }

    def take_up(self, play: Play, state: dict[str, Any]) -> None:
        self.room.branch.play, self.is_paused = play, state["paused"]
        self.room.clock.pause(self.is_paused)
        self.round.restore(state["drafts"])
        self.spent.update(dict(state["spent"]))

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            self._count_time()
            match, play, seats = self.match, copy.copy(self.play), list(self.room.seats)
            round_, drafts = self.round, self.round.drafts(range(len(seats)))
            try:
                yield
                while outcome := self.round.outcome:
                    self._go_on(outcome)
                self.keep()
            except (IllegalMove, ParameterError):
                raise
            except Exception as error:
                self.room.amend(match)
                self.room.branch.play, self.room.seats, self.round = play, seats, Round(match)
                self.round.restore(drafts if round_.is_sealed else {})
                self.fail(error)
            finally:
                self.tell()

    def tell(self) -> None:
        with self.lock:
            self.lock.notify_all()
        for listener in self.listeners:
            listener()

    def fail(self, error: Exception) -> None:
        self.is_paused = True
        self.room.clock.pause(True)
        self.error = str(error) if isinstance(error, PlaygroundError) else explain(error)

    def _go_on(self, match: Match) -> None:
        first, thinking = history_of(self.match).log.last, list(self.play.thinking)
        made = [move.player for move in history_of(match).moves[first:]]
        for number, seat in enumerate(made, first):
            if seat in self.spent:
                thinking.append((number, round(self.spent[seat] / made.count(seat) / 1000, 2)))
        self.play.thinking = thinking
        self._begin(self.room.timed(match))

    def _begin(self, match: Match) -> None:
        self.room.amend(match)
        self.round, self.spent, self.time_left = Round(match), Counter(), self.deadline
        self._since = dict.fromkeys(self._since, time.monotonic())

    # Time.

    def arrive(self, seat: int) -> None:
        with self.lock:
            self._since.setdefault(seat, time.monotonic())
            if self._clock is None and self._since.keys() >= set(self.room.people):
                self._clock = time.monotonic()
        self.tell()

    @property
    def is_running(self) -> bool:
        return self._clock is not None and not self.is_paused and not self.match.over

    @property
    def seconds_left(self) -> float | None:
        if self.time_left is None or self._clock is None or not self.is_running:
            return None
        return self.time_left - (time.monotonic() - self._clock)

    def _count_time(self) -> None:
        now = time.monotonic()
        if self._clock is not None and self.is_running:
            self.play.elapsed += min(now - self._clock, LONGEST_THOUGHT)
            self.time_left = self.seconds_left
        self._clock = self._clock and now

    def thought(self, seat: int) -> None:
        """Count the time that a person has taken since they were asked, or last acted."""
        now = time.monotonic()
        self.spent[seat] += round(1000 * min(now - self._since.get(seat, now), LONGEST_THOUGHT))
        self._since[seat], self._clock = now, self._clock or now
        self.room.clock.start()

    # What the designer can do.

    def pause(self, is_paused: bool) -> None:
        with self.changing():
            self.is_paused, self.error = is_paused, ""
            self.room.clock.pause(is_paused)
            self._since = dict.fromkeys(self._since, time.monotonic())

    def take_back(self) -> None:
        """Go back to before a person's last move, or to the start of the choices that it was in."""
        with self.changing():
            moves, people = history_of(self.match).moves, self.room.people
            own = [n for n, move in enumerate(moves) if move.player in people or not people]
            while own and isinstance(self.match.at(own[-1]).task, Stopwatch):
                own.pop()
            if not own:
                raise ParameterError("Nobody has made a move yet.")
            first = next(
                log.first for log in history_of(self.match).log.back() if log.first <= own[-1]
            )
            place, block = own[-1], moves[own[-1]].block
            while block and place > first and moves[place - 1].block == block:
                place -= 1
            self.play.cut(place)
            self._begin(self.match.at(place))

    def tweak(self, rules: Game) -> None:
        with self.changing():
            if rules.players != self.match.rules.players:
                raise ParameterError("A hosted game keeps its number of players.")
            found, drafts = replay(self.match, rules).match, self.round.drafts(self.room.people)
            if not is_whole(found, self.match):
                raise ParameterError(
                    f"Under these rules the game stops being legal in turn {found.turns}, "
                    "so nothing was changed. Take moves back first, or start a new game."
                )
            self._begin(found)
            self.round.restore(drafts)

    def sit(self, seat: int, occupant: Bot | str) -> None:
        with self.changing():
            self.room.sit(seat_number(self.match.rules, seat, "The seat", ParameterError), occupant)
            self.room.view_as(None)
            self.spent.pop(seat, None)

    def close(self) -> None:
        self.is_closed = True
        self.tell()

    # The bots, and the deadline.

    def let_bots_play(self) -> None:
        """Run until it is closed. They think outside the lock, so that nobody waits on them."""
        while task := self._next_task():
            round_, envelope, occupant = task
            try:
                if occupant == PERSON:
                    filled = round_.out_of_time(envelope, self.room.house_bot)
                else:
                    time.sleep(0 if round_.is_sealed else PACE)
                    filled = round_.by_bot(envelope, occupant)
            except Exception as error:
                self.fail(error)
                self.tell()
                continue
            with self.lock:
                if task in self._tasks():
                    with self.changing():
                        round_.seal(filled)

    def _tasks(self) -> list[tuple[Round, Envelope, Any]]:
        left, seats = self.seconds_left, self.room.seats
        is_late = left is not None and left <= 0
        due = [x for seat, x in self.round.open.items() if is_late or seats[seat] != PERSON]
        return (
            []
            if self.is_paused or self.is_closed
            else [(self.round, x, seats[x.seat]) for x in due]
        )

    def _next_task(self) -> tuple[Round, Envelope, Any] | None:
        with self.lock:
            while not self.is_closed and not (tasks := self._tasks()):
                self.lock.wait(self.seconds_left)
            return None if self.is_closed else tasks[0]
