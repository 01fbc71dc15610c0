"""Keeping a room in the journal as it changes."""

from __future__ import annotations

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from playground.boards import values as graphs
from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.engine.saving.record import dump
from playground.lab.compare import Comparison
from playground.lab.data.statistics import overview
from playground.lab.playtest import Playtest
from playground.match import Match, history_of
from playground.rooms.branches import Branch
from playground.rooms.journal.plays import SHARED_SCREEN, write_play
from playground.rooms.journal.rows import add_version, storable
from playground.rooms.journal.store import PATIENCE, Store
from playground.rooms.room import Room
from playground.rooms.versions import Version

Write = Callable[[sqlite3.Connection], object]


class Receipt(NamedTuple):
    """A row of `lines`, and what it was written from. Each write raises its `revision`."""

    key: str
    revision: int
    tip: Match
    name: str


class Keeper:
    """Writes for one sitting. What cannot be written waits, and `trouble` says why."""

    def __init__(
        self, store: Store, game: str, place: str, version_of: Callable[[Game], Version]
    ) -> None:
        self.store, self._game, self._place, self._version_of = store, game, place, version_of
        self.key = secrets.token_hex(8)
        self.trouble, self.is_behind = "", False
        self._waiting: list[Write] = []
        self._lock = threading.Lock()  # A playtest's figures come from its own thread.
        self._latest: Version | None = None
        self._state = ""
        self._receipts: dict[Branch, Receipt] = {}
        self._plays: dict[Branch, object] = {}

    def keep_version(self, version: Version) -> None:
        """Keep a version, as a change from the last one."""
        if self._latest is None or self._latest.key != version.key:
            parent, self._latest = self._latest, version
            self._write(lambda db: add_version(db, version, parent))
        elif self._waiting:
            self._write(lambda db: None, later=False)

    def name_version(self, key: str, name: str) -> None:
        query = "UPDATE versions SET name = ? WHERE key = ?"
        self._write(lambda db: db.execute(query, (storable(name), key)))

    def keep_figures(self, results: Playtest | Comparison) -> None:
        if isinstance(results, Comparison):
            baseline = self._version_of(results.a.rules).key
            self._keep_playtest(results.a, "", "")
            self._keep_playtest(results.b, baseline, results.verdict)
        else:
            self._keep_playtest(results, "", "")

    def keep_room(self, room: Room, more: dict[str, Any]) -> None:
        """Keep the lines that have changed, and how the table stands."""
        receipts: dict[Branch, Receipt] = {}
        state, faults = "", []

        def write(db: sqlite3.Connection) -> None:
            nonlocal state
            for branch in room.lines:
                try:
                    receipts[branch] = self._keep_line(db, branch)
                    self._keep_play(db, branch)
                except RecordError as error:
                    faults.append(f"The journal cannot keep the line “{branch.name}”. {error}")
            for gone in self._receipts.keys() - set(room.lines):
                query = "DELETE FROM lines WHERE key = ? AND revision = ?"
                if not gone.uncut:
                    db.execute(query, self._receipts[gone][:2])
            state = json.dumps(_state_of(room, receipts) | more)
            row = self.key, self._game, self._place, time.time(), state
            if state != self._state or receipts != self._receipts:
                db.execute("REPLACE INTO sittings VALUES (?, ?, ?, ?, ?)", row)

        if self._write(write, later=False):
            self._state, self._receipts, self.trouble = state, receipts, "\n".join(faults)
            for branch, receipt in receipts.items():
                branch.receipt = receipt

    def _keep_line(self, db: sqlite3.Connection, branch: Branch) -> Receipt:
        """Write over the line's row; or, if another kernel has changed that since, beside it."""
        if branch.uncut:
            return Receipt(branch.uncut.key, branch.uncut.revision, branch.tip, branch.name)
        old: Receipt | None = branch.receipt
        query = "SELECT 1 FROM lines WHERE key = ? AND revision = ?"
        is_ours = old and db.execute(query, old[:2]).fetchone()
        if old and is_ours and old.tip is branch.tip and old.name == branch.name:
            return old
        version = self._version_of(branch.tip.rules)
        record = json.dumps(dump(history_of(branch.tip), graphs))
        key, revision = (
            (old.key, old.revision + 1) if old and is_ours else (secrets.token_hex(8), 1)
        )
        add_version(db, version, None)
        db.execute(
            "INSERT INTO lines VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (key) DO UPDATE"
            " SET revision = ?2, version = ?3, name = ?4, time = ?5, record = ?6",
            (key, revision, version.key, storable(branch.name), time.time(), record),
        )
        return Receipt(key, revision, branch.tip, branch.name)

    def _keep_play(self, db: sqlite3.Connection, branch: Branch) -> None:
        """A game at a shared screen is kept beside its line, as one that people played."""
        now = branch.tip, repr(branch.play)
        if branch.play.thinking and not branch.uncut and self._plays.get(branch) != now:
            version = self._version_of(branch.tip.rules)
            write_play(db, version, SHARED_SCREEN, branch.play, branch.tip)
            self._plays[branch] = now

    def _keep_playtest(self, results: Playtest, baseline: str, verdict: str) -> None:
        version, figures = self._version_of(results.rules), {}
        for (statistic,) in overview([results]):
            found = statistic.estimate()
            numbers = {"value": found.value, "low": found.low, "high": found.high}
            figures[statistic.key] = {"label": statistic.label, "text": found.headline, **numbers}
        row = version.key, baseline, results.bots, len(results), time.time(), json.dumps(figures)

        def write(db: sqlite3.Connection) -> None:
            add_version(db, version, None)
            db.execute("REPLACE INTO playtests VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, verdict))

        self._write(write)

    def _write(self, write: Write, later: bool = True) -> bool:
        """Do a write, after those that wait. If it fails, it may wait for `later` too."""
        with self._lock:
            try:
                with self.store.writing(0 if self.is_behind else PATIENCE) as db:
                    for each in (*self._waiting, write):
                        each(db)
            except RecordError as error:
                self._waiting += [write] if later else []
                self.trouble = f"{error} New work is not being kept; what was kept is unharmed."
                self.is_behind, self._plays = True, {}
                return False
            self._waiting, self.trouble, self.is_behind = [], "", False
            return True


def _state_of(room: Room, receipts: dict[Branch, Receipt]) -> dict[str, Any]:
    keys = {branch: receipt.key for branch, receipt in receipts.items()}
    return {
        "lines": list(keys.values()),
        "sources": {keys[b]: keys[b.source] for b in keys if b.source and b.source in keys},
        "current": keys.get(room.branch),
        "cursor": room.cursor,
        "turn": room.match.turns,
        "seats": [seat if isinstance(seat, str) else None for seat in room.seats],
        "viewer": room.viewer,
    }
