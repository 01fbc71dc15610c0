"""`pg.log_game` and `pg.log_games`: games that were played on paper."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import Any

from playground.engine.errors import ParameterError, RecordError, SheetError, unknown
from playground.engine.game import Game, as_rules, param_values, seat_name, seat_number
from playground.engine.values import is_number, several
from playground.files import StrPath
from playground.rooms.journal.plays import PAPER, Outcome, write_play
from playground.rooms.journal.store import SETTING, Store, journal_path
from playground.rooms.plays import Play
from playground.rooms.versions import Code
from playground.sheets.rows import Row, read_table
from playground.sheets.values import TRUTHS, number_in

NOBODY, ALL = (
    ("draw", "tie", "none", "nobody", "lost", "loss", "-"),
    ("all", "won", "win", "everyone"),
)


def journal_store(journal: StrPath | bool) -> Store:
    if (path := journal_path(journal)) is None:
        raise RecordError(f"People's games are kept in the journal, which is off: see {SETTING}.")
    return Store(path)


def log_game(
    rules: Game | type[Game],
    winners: int | str | Iterable[int | str],
    minutes: float | None = None,
    turns: int | None = None,
    rating: float | None = None,
    remark: str = "",
    journal: StrPath | bool = True,
) -> str:
    """Keep a game that was played on paper. `winners` are seats from 0, or names such as "P1"."""
    rules = as_rules(rules)
    play, outcome = _game(rules, winners, minutes, turns, rating, remark)
    with journal_store(journal).writing() as db:
        write_play(db, Code(type(rules)).version(rules), PAPER, play, outcome)
    names = " and ".join(seat_name(rules, seat) for seat in outcome.winners)
    return f"The journal has a game won by {names or 'nobody'}."


def log_games(
    rules: Game | type[Game],
    path: StrPath,
    sheet: str | None = None,
    encoding: str | None = None,
    journal: StrPath | bool = True,
) -> int:
    """Keep the games of a spreadsheet, a row a game, in place of those read from it before.

    It has a column Winner, and any of Minutes, Turns, Rating, Remark and the parameters.
    """
    rules, found = as_rules(rules), []
    for row in read_table(path, (), sheet, encoding):
        try:
            found.append(_row(rules, row))
        except ParameterError as error:
            raise SheetError(f"In {path}, row {row.number}: {error}") from None
    code, origin = Code(type(rules)), f"{os.path.realpath(os.path.expanduser(path))}#{sheet}"
    with journal_store(journal).writing() as db:
        db.execute("DELETE FROM plays WHERE origin = ? AND game = ?", (origin, code.game.__name__))
        for own, play, outcome in found:
            write_play(db, code.version(own), PAPER, play, outcome, origin)
    return len(found)


def _row(rules: Game, row: Row) -> tuple[Game, Play, Outcome]:
    def cell(words: str) -> Any:
        text = next((row[key] for key in row if re.fullmatch(words, key)), "")
        return _value(text)

    if not any(key.startswith(("winner", "gagnant")) for key in row):
        raise ParameterError(f"no column is called Winner. It has: {', '.join(row)}.")
    changes = {key: _value(row[key]) for key in param_values(rules) if row.get(key)}
    rules, winners = rules.replace(**changes), cell(r"(winner|gagnant)\w*")
    if winners is None:
        raise ParameterError('nobody is named as the winner. Write "draw" if it was one.')
    figures = (
        cell(r"\w*(minutes|mins?|duration|durée)\w*"),
        cell("turns|tours"),
        cell(r"rating\w*|note"),
    )
    remark = cell("remarks?|comments?|notes|commentaires?")
    return rules, *_game(rules, str(winners), *figures, "" if remark is None else str(remark))


def _value(text: str) -> Any:
    number = number_in(text)
    return TRUTHS.get(text.lower(), text or None) if number is None else number


def _game(
    rules: Game, winners: Any, minutes: Any, turns: Any, rating: Any, remark: str
) -> tuple[Play, Outcome]:
    for name, value in (("minutes", minutes), ("turns", turns)):
        if value is not None and not (is_number(value) and 0 < value < 10**6):
            raise ParameterError(f"{name} must be a number over 0, not {value!r:.40}.")
    play = Play(elapsed=60 * (minutes or 0))
    if rating is not None or remark:
        play.rate(None, rating, remark)
    named = [winners] if isinstance(winners, str) else several(winners)
    seats = sorted({seat for each in named for seat in _seats(rules, each)})
    return play, Outcome(True, turns, None, seats, list(range(rules.players)))


def _seats(rules: Game, written: Any) -> list[int]:
    """Text names seats as people do: by name, or counting from 1."""
    if not isinstance(written, str):
        return [seat_number(rules, written, "A winner", ParameterError)]
    seats, text = range(rules.players), written.strip().lower()
    known = {
        key: n for n in seats for key in (str(n + 1), f"p{n + 1}", seat_name(rules, n).lower())
    }
    if text not in known and text in (*NOBODY, *ALL, "true", "false"):
        return list(seats) if text in (*ALL, "true") else []
    names = [text] if text in known else re.split(r"\s*(?:[,;&+/]|\band\b)\s*", text)
    if strangers := [name for name in names if name not in known]:
        valid = [*(seat_name(rules, seat) for seat in seats), "draw", "all"]
        raise ParameterError(unknown("seat", strangers[0], valid))
    return [known[name] for name in names]
