"""People's games in the journal: hosted, at a shared screen, or on paper."""

from __future__ import annotations

import json
import sqlite3
import time
from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from playground.boards import values as graphs
from playground.engine.game import Game
from playground.engine.saving.record import dump
from playground.match import Match, history_of
from playground.rooms.journal.reading import reading, replayed
from playground.rooms.journal.rows import add_version
from playground.rooms.journal.store import Store
from playground.rooms.plays import Play
from playground.rooms.versions import Version

HOSTED, SHARED_SCREEN, PAPER = "hosted", "shared screen", "paper"


class Outcome(NamedTuple):
    """`slowing` is how much longer it would have been with people in the bots' seats too."""

    is_over: bool
    turns: int | None
    ending: str | None
    winners: list[int]
    people: list[int]
    slowing: float = 1

    @classmethod
    def of(cls, match: Match, play: Play) -> Outcome:
        """A seat was a person's if most of its moves were timed."""
        moves, timed = history_of(match).moves, dict(play.thinking)
        made = Counter(move.player for move in moves)
        own = Counter(move.player for number, move in enumerate(moves) if number in timed)
        people = sorted(seat for seat in own if 2 * own[seat] > made[seat])
        in_turn = [number in timed for number, move in enumerate(moves) if not move.block]
        slowing = (
            len(in_turn) / sum(in_turn) if any(in_turn) and len(in_turn) > len(moves) / 2 else 1
        )
        return cls(match.over, match.turns, match.ending, list(match.winners), people, slowing)


class KeptPlay(NamedTuple):
    version: str
    kind: str
    time: datetime
    outcome: Outcome
    play: Play
    record: dict[str, Any] | None
    hosting: dict[str, Any] | None

    def match(self, rules: Game) -> Match | None:
        """Replay it under the code of these rules, as far as it goes."""
        return replayed(self.record, rules)[0] if self.record else None


def write_play(
    db: sqlite3.Connection,
    version: Version,
    kind: str,
    play: Play,
    game: Match | Outcome,
    origin: str = "",
    hosting: dict[str, Any] | None = None,
) -> None:
    """Its `origin` is the spreadsheet that it is from, or what a host was opened with."""
    outcome = Outcome.of(game, play) if isinstance(game, Match) else game
    record = dump(history_of(game), graphs) if isinstance(game, Match) else None
    add_version(db, version, None)
    data = map(json.dumps, (outcome._asdict(), play.data(), record))
    row = play.key, version.game, version.key, kind, time.time(), *data, origin, json.dumps(hosting)
    db.execute("REPLACE INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def read_plays(store: Store, game: str, origin: str | None = None) -> list[KeptPlay]:
    """List a game's plays, or those of one origin, oldest first."""
    query = "SELECT * FROM plays WHERE game = ?1 AND (?2 IS NULL OR origin = ?2) ORDER BY time"
    with reading(store):
        return [
            KeptPlay(
                row["version"],
                row["kind"],
                datetime.fromtimestamp(row["time"]),
                Outcome(**json.loads(row["outcome"])),
                Play.of(json.loads(row["play"])),
                json.loads(row["record"]),
                json.loads(row["hosting"]),
            )
            for row in store.read(query, game, origin, since=2)
        ]
