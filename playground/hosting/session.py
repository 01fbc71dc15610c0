"""Opening a hosted game, or taking it up again from the journal, and closing it."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Sequence

from playground.arguments import whole_number
from playground.bots.seating import Bot, bot_name
from playground.engine.errors import ParameterError, PlaygroundError
from playground.engine.game import Game, as_rules, seat_name
from playground.engine.values import is_number
from playground.files import StrPath
from playground.hosting.gathering import Gathering
from playground.hosting.links import Keys, Link
from playground.hosting.server import LOOPBACK, Server, address_for
from playground.match import Match
from playground.rooms.journal.plays import HOSTED, KeptPlay, read_plays, write_play
from playground.rooms.journal.store import Store, journal_path
from playground.rooms.room import PERSON, Room, seating
from playground.rooms.source import digest
from playground.rooms.versions import Code

SHARED = "Shared screen"
_running: dict[tuple[object, str], Session] = {}


class Session:
    """The same arguments lead back to the same game, on the same links, until it is over."""

    def __init__(
        self,
        game: type[Game] | Game | Match,
        seats: Sequence[Bot | str] | None,
        network: bool | str,
        port: int | None,
        seed: int | None,
        deadline: float | None,
        messages: bool | None,
        resume: bool,
        journal: StrPath | bool,
    ) -> None:
        rules = game.rules if isinstance(game, Match) else as_rules(game)
        if deadline is not None and not (is_number(deadline) and 0 < deadline <= 10**6):
            raise ParameterError(f"The deadline is a number of seconds over 0, not {deadline!r}.")
        seated = seating(rules, [PERSON] * rules.players if seats is None else seats)
        address = address_for(network)
        self._code, path = Code(type(rules)), journal_path(journal)
        self._store, self.remarks = path and Store(path), list[str]()
        start = (game.seed, game.moves) if isinstance(game, Match) else seed
        names = [seat if isinstance(seat, str) else bot_name(seat) for seat in seated]
        self._origin = digest(repr((self._code.version(rules).settings, names, start)))
        self._place = path, type(rules).__name__ + self._origin
        if earlier := _running.get(self._place):  # Its cell has been run again.
            earlier.stop()

        kept, match = self._left_off(rules) if resume else (None, None)
        if match is None:  # Whoever knew the seed would know the deal.
            seed = secrets.randbits(48) if seed is None else seed
            match = game if isinstance(game, Match) else Match(rules, seed)
        talks = bool(getattr(rules, "negotiation", False) if messages is None else messages)
        state = (kept and kept.hosting) or {"seats": seated, "digests": {}, "port": 0}
        room = Room(match, [was or now for was, now in zip(state["seats"], seated, strict=True)])
        self.gathering = Gathering(room, deadline, talks)
        if kept:
            self.gathering.take_up(kept.play, state)
        self._keys = Keys([None, *range(rules.players)], state["digests"])
        self.server = self._listen(address, port, state["port"])
        self._is_local = address == LOOPBACK
        self._start()

    def _start(self) -> None:
        try:
            self._keep()
        except PlaygroundError:
            self.server.stop()
            raise
        self.gathering.keep, _running[self._place] = self._keep, self
        self.server.start()
        threading.Thread(target=self.gathering.let_bots_play, name="bots", daemon=True).start()

    def _left_off(self, rules: Game) -> tuple[KeptPlay | None, Match | None]:
        plays = read_plays(self._store, type(rules).__name__, self._origin) if self._store else []
        if not plays or (kept := plays[-1]).outcome.is_over or not kept.record:
            return None, None
        if (match := kept.match(rules)) and len(match.moves) == len(kept.record["moves"]):
            self.remarks.append(f"The game goes on from turn {match.turns}. Its links still work.")
            return kept, match
        self.remarks.append("The last game does not fit this code, so this is a new one.")
        return None, None

    def _listen(self, address: str, port: int | None, earlier: int) -> Server:
        if port is not None:
            return Server(self.gathering, self._keys, address, whole_number(port, "The port"))
        try:
            return Server(self.gathering, self._keys, address, earlier)
        except PlaygroundError:
            self.remarks.append("But its port is taken now, so give out the new links.")
            return Server(self.gathering, self._keys, address, 0)

    def _keep(self) -> None:
        gathering, room = self.gathering, self.gathering.room
        state = gathering.state() | {"digests": self._keys.digests, "port": self.server.port}
        if self._store:
            with self._store.writing() as db:
                version = self._code.version(room.rules)
                write_play(db, version, HOSTED, gathering.play, room.match, self._origin, state)

    @property
    def links(self) -> dict[int | None, Link]:
        seats = [*self.gathering.room.people, None]
        return {seat: self._keys.link(self.server.address, seat) for seat in seats}

    def name(self, seat: int | None) -> str:
        return SHARED if seat is None else seat_name(self.gathering.match.rules, seat)

    @property
    def reach(self) -> str:
        """Say who can get to the game."""
        unkept = "" if self._store else " The journal is off, so nothing is kept."
        if self._is_local:
            return f"Only this computer can reach the game: phones need the network option.{unkept}"
        return (
            f"Anyone on this computer's network can reach {self.server.address}. A seat takes its "
            f"secret link, but nothing is encrypted: use a network that you trust.{unkept}"
        )

    def stop(self) -> None:
        self.gathering.close()
        self.server.stop()
        if _running.get(self._place) is self:
            del _running[self._place]
