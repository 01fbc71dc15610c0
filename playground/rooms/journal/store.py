"""The file itself: where it is, its tables, and reading or writing it whole or not at all."""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from playground.engine.errors import RecordError
from playground.files import StrPath

FILE_NAME = "playground-journal.sqlite"
SETTING = "PLAYGROUND_JOURNAL"  # In the environment: a path, or "off".
APPLICATION, VERSION = 0x70676A6C, 2  # In the file's header. The first reads "pgjl".
PATIENCE = 2.0  # Seconds to wait for another kernel to finish writing.
FIRST_TABLES = (
    "sources (key TEXT PRIMARY KEY, text TEXT)",
    """versions (
        id INTEGER PRIMARY KEY, key TEXT UNIQUE, game TEXT, source TEXT, settings TEXT, shown TEXT,
        parent TEXT, time REAL, name TEXT)""",
    """playtests (
        version TEXT, baseline TEXT, bots TEXT, games INTEGER, time REAL, figures TEXT,
        verdict TEXT, PRIMARY KEY (version, baseline, bots, games))""",
    """lines (
        id INTEGER PRIMARY KEY, key TEXT UNIQUE, revision INTEGER, version TEXT, name TEXT,
        time REAL, record TEXT)""",
    "sittings (key TEXT PRIMARY KEY, game TEXT, place TEXT, time REAL, state TEXT)",
)
SECOND_TABLES = (
    """drawings (
        key TEXT PRIMARY KEY, start TEXT, place TEXT, time REAL, file TEXT, board TEXT,
        image BLOB, box TEXT)""",
    """plays (
        key TEXT PRIMARY KEY, game TEXT, version TEXT, kind TEXT, time REAL, outcome TEXT,
        play TEXT, record TEXT, origin TEXT, hosting TEXT)""",
)
TABLES = FIRST_TABLES, SECOND_TABLES  # That each version adds. The first write brings them in.


def journal_path(wanted: StrPath | bool = True) -> Path | None:
    """Find the journal: where it is `wanted`, or by default beside the notebook. None if off."""
    if wanted is True:
        wanted = os.environ.get(SETTING, "")
        if wanted.lower() == "off":
            return None
    if wanted is False:
        return None
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    home = notebook.parent if notebook.is_absolute() and notebook.parent.is_dir() else Path.cwd()
    path = Path(wanted).expanduser().absolute() if wanted else home
    return path / FILE_NAME if os.path.isdir(path) else path


class Store:
    """It opens the file for each use, so any thread may use it, and the file can be moved."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, query: str, *values: Any, since: int = 1) -> list[sqlite3.Row]:
        """Ask of tables that a journal has `since` some version. An earlier one has no rows."""
        if not os.path.lexists(self.path):
            return []
        with self._opened("rw", PATIENCE, "read") as db:
            return db.execute(query, values).fetchall() if self._version(db) >= since else []

    @contextlib.contextmanager
    def writing(self, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
        with self._opened("rwc", patience, "written") as db:
            db.execute("BEGIN IMMEDIATE")
            if (version := self._version(db)) < VERSION:
                for table in chain(*TABLES[version:]):
                    db.execute(f"CREATE TABLE {table}")
                db.execute(f"PRAGMA application_id = {APPLICATION}")
                db.execute(f"PRAGMA user_version = {VERSION}")
            yield db
            db.execute("COMMIT")

    @contextlib.contextmanager
    def _opened(self, mode: str, patience: float, verb: str) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.as_uri()}?mode={mode}"
        try:
            db = sqlite3.connect(address, patience, isolation_level=None, uri=True)
            with contextlib.closing(db):
                db.row_factory = sqlite3.Row
                yield db
        except sqlite3.Error as error:
            raise RecordError(f"The journal {self.path} cannot be {verb}: {error}.") from error

    def _version(self, db: sqlite3.Connection) -> int:
        """Give a journal's version, or 0 for a new file, and refuse anything else."""
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION:
            raise RecordError(f"{self.path} is some other program's database, and no journal.")
        if version > VERSION:
            raise RecordError(
                f"The journal {self.path} is in version {version} of its format, which is newer "
                f"than this playground (version {VERSION}). Open it with the release that wrote it."
            )
        return int(version) if tables else 0
