"""Rows that any writer of the journal may need."""

import json
import sqlite3
import time

from playground.rooms.source import digest
from playground.rooms.versions import Version


def add_version(db: sqlite3.Connection, version: Version, parent: Version | None) -> None:
    """Add a version that is new. With no parent, it follows the game's latest."""
    source = digest(version.source)
    db.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", (source, storable(version.source)))
    db.execute(
        "INSERT OR IGNORE INTO versions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, coalesce(?6,"
        " (SELECT key FROM versions WHERE game = ?2 ORDER BY id DESC LIMIT 1)), ?7, '')",
        (
            version.key,
            version.game,
            source,
            json.dumps(version.settings),
            json.dumps(version.shown),
            parent and parent.key,
            time.time(),
        ),
    )


def storable(text: str) -> str:
    return text.encode(errors="replace").decode()
