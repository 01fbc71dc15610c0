"""`pg.journal`: the journal as tables."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from playground.boards import values as graphs
from playground.engine.errors import ParameterError, RecordError
from playground.engine.game import Game, as_rules
from playground.engine.saving.data import Decoder
from playground.engine.saving.record import defined
from playground.files import StrPath
from playground.markup import html
from playground.match import Match
from playground.rooms.journal.reading import KeptLine, KeptVersion, read_lines, read_versions
from playground.rooms.journal.store import SETTING, Store, journal_path
from playground.words import counted

if TYPE_CHECKING:
    import pandas as pd

VERSIONS = "game version time name changes parameters source bots games verdict"
GAMES = "game version time name seed moves turns ending winners notes"


def journal(game: Game | type[Game] | str | None = None, path: StrPath | None = None) -> Journal:
    """Open what the workbenches of this folder have kept: of one game, or of all."""
    if (found := journal_path(path or True)) is None:
        raise RecordError(f"The journal is turned off, by {SETTING}=off in the environment.")
    if path and not found.exists():
        raise RecordError(f"There is no journal at {found}.")
    return Journal(Store(found), game)


class Journal:
    """`versions` and `games` are read afresh each time. Reading changes nothing."""

    def __init__(self, store: Store, game: Game | type[Game] | str | None) -> None:
        self._store = store
        self._rules = None if game is None or isinstance(game, str) else as_rules(game)
        self._name = game if game is None or isinstance(game, str) else type(self._rules).__name__

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def versions(self) -> pd.DataFrame:
        """A row a version, oldest first, with the figures of its latest playtest."""
        import pandas as pd

        rows = [_version_row(version) for version in read_versions(self._store, self._name)]
        return pd.DataFrame(rows, columns=None if rows else VERSIONS.split())

    @property
    def games(self) -> pd.DataFrame:
        """A row a line of play, oldest first."""
        import pandas as pd

        lines = read_lines(self._store, self._name)
        return pd.DataFrame(map(_line_row, lines), columns=GAMES.split())

    @property
    def drawings(self) -> pd.DataFrame:
        """A row for each `board` that was drawn in a studio, oldest first."""
        import pandas as pd

        from playground.rooms.journal.drawings import read_drawings

        rows = [(x.time, x.file, len(x.board), x.board) for x in read_drawings(self._store)]
        return pd.DataFrame(rows, columns=["time", "file", "cells", "board"])

    def match(self, row: Any) -> Match:
        """Open a line of `games`, given its row or its row's number, under the present code."""
        line = self._find(row)
        try:
            match, parting = line.replayed(self._rules or _game_of(line)())
            if parting:
                raise parting
        except RecordError as error:
            raise RecordError(f"Cannot open “{line.name}” from the journal. {error}") from error
        return match

    def _find(self, row: Any) -> KeptLine:
        lines = read_lines(self._store, self._name)
        if hasattr(row, "seed"):  # It may be of a table that was sorted, or of all the games.
            kept = row.time, row.version, row.seed, row.moves
            found = [x for x in lines if _identity(x) == kept]
        else:
            found = lines[row:][:1] if hasattr(row, "__index__") and row >= -len(lines) else []
        if not found:
            raise ParameterError(
                f"There is no such row in `games`, which has {len(lines)}, numbered from 0."
            )
        return found[0]

    def __repr__(self) -> str:
        versions = counted(len(read_versions(self._store, self._name)), "version")
        games = counted(len(read_lines(self._store, self._name)), "line")
        return f"<Journal of {self._name or 'all games'}: {versions}, {games} of play>"

    def _repr_html_(self) -> str:
        table = self.versions.drop(columns=["parameters", "source"]).iloc[-20:, :8].fillna("")
        return str(html("common.paragraph", repr(self)[1:-1]) + Markup(table.to_html(index=False)))


def _identity(line: KeptLine) -> tuple[Any, ...]:
    return line.time, line.version, line.record["seed"], len(line.record["moves"])


def _game_of(line: KeptLine) -> type[Game]:
    bundled = import_module("playground.games")
    if line.game in bundled.__all__:
        getattr(bundled, line.game)
    module = line.record["module"].removesuffix(".earlier")
    if (game := defined(line.game, module)) is None:
        raise RecordError(f"It is a game of {line.game}. Run the cell that defines it first.")
    return game


def _version_row(version: KeptVersion) -> dict[str, Any]:
    values = {name: _value(data, version.shown[name]) for name, data in version.settings.items()}
    what = ", ".join(version.changes), values, version.source
    figures = version.figures
    playtest = (figures.bots, figures.games, figures.verdict) if figures else (None, None, None)
    cells = version.game, version.number, version.time, version.name, *what, *playtest
    row = dict(zip(VERSIONS.split(), cells, strict=True))
    for key, figure in figures.values.items() if figures else ():
        row |= {key: figure["value"], f"{key}_low": figure["low"], f"{key}_high": figure["high"]}
    return row


def _value(data: Any, words: str) -> Any:
    """Read a parameter. One that needs the game's own classes is given in words."""
    try:
        return Decoder(graphs, {})(data)
    except RecordError:
        return words


def _line_row(line: KeptLine) -> tuple[Any, ...]:
    record, outcome = line.record, line.record["outcome"]
    notes = {int(move): note for move, note in record["notes"].items()}
    played = len(record["moves"]), outcome["turns"], outcome["ending"], tuple(outcome["winners"])
    return line.game, line.version, line.time, line.name, record["seed"], *played, notes
