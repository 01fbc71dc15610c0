"""What the journal holds of a game: its versions, its lines of play, and its last sitting."""

from __future__ import annotations

import contextlib
import difflib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from playground.boards import values as graphs
from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.engine.saving.record import restore, with_parameters
from playground.listing import recorder_for
from playground.match import Match, match_of
from playground.rooms.journal.store import Store
from playground.rooms.versions import Settings, differing

_NUMBERED = """(
    SELECT *, row_number() OVER (PARTITION BY game ORDER BY id) AS number FROM versions
    WHERE ?1 IS NULL OR game = ?1)"""


class Figures(NamedTuple):
    """A playtest's. Each of its `values` has a label, a text, a value, a low and a high."""

    bots: str
    games: int
    values: dict[str, dict[str, Any]]
    baseline: int | None  # The number of the version that the verdict compares it with.
    verdict: str


@dataclass(eq=False, repr=False)
class KeptVersion:
    """Its `number` counts from 1 for each game. It was made by changing its `parent`."""

    key: str
    game: str
    number: int
    time: datetime
    name: str
    source: str
    settings: Settings
    shown: dict[str, str]
    parent: KeptVersion | None = None
    playtests: list[Figures] = field(default_factory=list)  # The latest last.

    @property
    def figures(self) -> Figures | None:
        """The latest playtest, or rather the latest with a verdict."""
        judged = [figures for figures in self.playtests if figures.verdict]
        return next(reversed(judged or self.playtests), None)

    @property
    def figures_before(self) -> Figures | None:
        """The parent's figures from the same bots and games, if it has any."""
        own, earlier = self.figures, self.parent.playtests if self.parent else []
        return next((f for f in reversed(earlier) if own and f[:2] == own[:2]), None)

    @property
    def changes(self) -> list[str]:
        if self.parent is None:
            return []
        old, new = self.parent.shown, self.shown
        found = [
            f"{name}: {old.get(name, '(new)')} → {new.get(name, '(gone)')}"
            for name in differing(self.parent.settings, self.settings)
        ]
        return ["code edited", *found] if self.source != self.parent.source else found

    @property
    def code_changes(self) -> list[str]:
        """The lines of code that went (-) and came (+), with those around them."""
        old = self.parent.source if self.parent else self.source
        lines = difflib.unified_diff(old.splitlines(), self.source.splitlines(), n=1, lineterm="")
        return ["…" if line.startswith("@@") else line for line in list(lines)[3:]]


class KeptLine(NamedTuple):
    key: str
    revision: int
    game: str
    version: int
    name: str
    time: datetime
    record: dict[str, Any]

    def replayed(self, rules: Game) -> tuple[Match, RecordError | None]:
        return replayed(self.record, rules)


def replayed(record: dict[str, Any], rules: Game) -> tuple[Match, RecordError | None]:
    """Replay a record with its own parameters, under the code of some rules, as far as it goes."""
    own = with_parameters(rules, record["parameters"], graphs)
    history, parting = restore(record, own, graphs, recorder_for(own))
    return match_of(history), parting


class KeptSitting(NamedTuple):
    time: datetime
    state: dict[str, Any]


def read_versions(store: Store, game: str | None) -> list[KeptVersion]:
    """List the versions of a game, or of all, oldest first."""
    rows = store.read(f"SELECT * FROM {_NUMBERED} ORDER BY id", game)
    sources = {row["key"]: row["text"] for row in store.read("SELECT * FROM sources")}
    found: dict[str, KeptVersion] = {}
    with reading(store):
        for row in rows:
            found[row["key"]] = KeptVersion(
                row["key"],
                row["game"],
                row["number"],
                datetime.fromtimestamp(row["time"]),
                row["name"],
                sources[row["source"]],
                json.loads(row["settings"]),
                json.loads(row["shown"]),
                found.get(row["parent"]),
            )
        for row in store.read("SELECT * FROM playtests ORDER BY time"):
            if row["version"] in found:
                values, baseline = json.loads(row["figures"]), found.get(row["baseline"])
                against = baseline.number if baseline else None
                figures = Figures(row["bots"], row["games"], values, against, row["verdict"])
                found[row["version"]].playtests.append(figures)
    return list(found.values())


def read_lines(
    store: Store, game: str | None, keys: list[str] | None = None, latest: int = -1
) -> list[KeptLine]:
    """List the lines of a game or of all, oldest first: only some `keys`, or the `latest` few."""
    rows = store.read(
        f"SELECT lines.*, game, number FROM lines JOIN {_NUMBERED} AS v ON v.key = version"
        " WHERE ?2 = 'null' OR lines.key IN (SELECT value FROM json_each(?2))"
        " ORDER BY lines.id DESC LIMIT ?3",
        game,
        json.dumps(keys),
        latest,
    )
    with reading(store):
        return [
            KeptLine(
                row["key"],
                row["revision"],
                row["game"],
                row["number"],
                row["name"],
                datetime.fromtimestamp(row["time"]),
                json.loads(row["record"]),
            )
            for row in reversed(rows)
        ]


def last_sitting(store: Store, game: str, place: str) -> KeptSitting | None:
    """Find where a game was left: in this cell if it was ever played there, or else anywhere."""
    query = "SELECT * FROM sittings WHERE game = ? ORDER BY place = ? DESC, time DESC LIMIT 1"
    with reading(store):
        for row in store.read(query, game, place or None):
            return KeptSitting(datetime.fromtimestamp(row["time"]), json.loads(row["state"]))
    return None


@contextlib.contextmanager
def reading(store: Store) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise RecordError(f"The journal {store.path} is damaged ({error!r}).") from error
