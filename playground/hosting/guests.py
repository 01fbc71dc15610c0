"""What a seat's devices may ask for. The seat is that of the link, whatever they say."""

from __future__ import annotations

import secrets
from typing import Any

from playground.engine.errors import IllegalMove, ParameterError
from playground.hosting.gathering import Gathering
from playground.kit.minigame import MiniGame
from playground.rooms.attempts import Attempt, typed_answer
from playground.rooms.envelopes import Envelope
from playground.rooms.plays import Message, checked_text
from playground.rooms.room import PERSON

MOST_MESSAGES = 1000  # From one seat, in one game.
STALE = "That came too late: the game had moved on."


class Guest:
    """A seat, or with None the shared screen. Each question has a `stamp`, good for one answer."""

    def __init__(self, gathering: Gathering, seat: int | None) -> None:
        self.gathering, self.seat, self.stamp = gathering, seat, ""
        self.attempt: Attempt | None = None
        self._asked: object = None

    @property
    def is_person(self) -> bool:
        return self.seat is not None and self.gathering.room.seats[self.seat] == PERSON

    @property
    def envelope(self) -> Envelope | None:
        """What it may decide now. Reading it brings the stamp and the mini-game up to date."""
        gathering, seat = self.gathering, self.seat or 0
        may_play = self.is_person and not gathering.is_paused
        found = gathering.round.open.get(seat) if may_play else None
        if (asked := found or self.sealed) is not self._asked:
            self._asked, self.stamp = asked, secrets.token_hex(4) if asked else ""
            task = found.position.task if found and not found.is_whole else None
            self.attempt = Attempt(task) if isinstance(task, MiniGame) else None
        return found

    @property
    def sealed(self) -> Envelope | None:
        """Its last sealed choice, while it may still change its mind."""
        gathering = self.gathering
        own = gathering.round.sealed[self.seat or 0][-1:] if self.is_person else []
        return own[0] if own and not gathering.is_paused and not own[0].start.task else None

    def obey(self, request: Any) -> str:
        """Do what a device asks, and give what there is to tell it."""
        if not isinstance(request, dict) or self.seat is None or not self.is_person:
            raise IllegalMove("This link only watches.")
        if request.get("seat", self.seat) != self.seat:
            raise IllegalMove("A link plays for its own seat alone.")
        verb, value, gathering = request.get("do"), request.get("value"), self.gathering
        with gathering.changing():
            if verb == "say":
                self._say(self.seat, request.get("to"), value)
            elif verb == "flag":
                gathering.play.flag(gathering.match.turns, self.seat, value)
                return f"Flagged as {value}."
            elif verb == "rate":
                gathering.play.rate(self.seat, request.get("rating"), value)
                return "Thank you."
            else:
                return self._decide(self.seat, verb, value, request.get("stamp"))
        return ""

    def _say(self, seat: int, to: Any, text: Any) -> None:
        match, play = self.gathering.match, self.gathering.play
        if not self.gathering.has_messages:
            raise ParameterError("This game has no messages.")
        if to is not None and (type(to) is not int or not 0 <= to < match.rules.players):
            raise ParameterError("There is no such seat.")
        if sum(message.sender == seat for message in play.messages) >= MOST_MESSAGES:
            raise ParameterError(f"A seat can send {MOST_MESSAGES:,} messages in a game.")
        if text := checked_text(text):
            play.messages = [*play.messages, Message(match.turns, seat, to, text)]

    def _decide(self, seat: int, verb: Any, value: Any, stamp: Any) -> str:
        envelope, round_ = self.envelope, self.gathering.round
        if not self.stamp or stamp != self.stamp:
            raise IllegalMove(STALE if self.stamp else "You have nothing to decide now.")
        told = ""
        if envelope is None and verb == "unseal":
            round_.unseal(seat)
        elif envelope is None:
            raise IllegalMove(STALE)
        elif self.attempt:
            index = None if verb == "start" else _index(value, self.attempt.options)
            if answer := self.attempt.click(index):
                round_.add(seat, answer)
        elif verb in ("change", "drop"):
            round_.open[seat] = envelope.without(_index(value, envelope.lines), verb == "change")
        elif envelope.moves and envelope.is_whole:
            if verb != "confirm":
                raise IllegalMove("Confirm your moves, or change one.")
            round_.seal(envelope)
        elif verb == "type" and isinstance(value, str):
            told = self._type(envelope, value)
        else:
            labels = envelope.position.labels
            round_.add(seat, labels[_index(value, labels)])
        self.gathering.thought(seat)
        self.stamp = secrets.token_hex(4)
        return told

    def _type(self, envelope: Envelope, text: str) -> str:
        view, remarks = envelope.position.view(envelope.seat), []
        if envelope.position.task is not None:
            moves = [typed_answer(text)]
        elif hasattr(view, "read_moves"):
            moves, remarks = view.read_moves(text)
        else:
            raise IllegalMove("Pick one of the options.")
        if moves:
            self.gathering.round.add(envelope.seat, *moves)
        return "\n".join(remarks)


def _index(value: Any, among: Any) -> int:
    if type(value) is not int or not 0 <= value < len(among):
        raise IllegalMove("That is not one of your options.")
    return value
