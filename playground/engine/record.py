"""Saved matches. A record holds what was chosen, not the state, so it outlives a refactoring."""

from __future__ import annotations

import contextlib
import inspect
import json
from collections.abc import Iterator
from typing import Any

from playground.engine.data import Decoder, Encoder
from playground.engine.decisions import Simulated
from playground.engine.errors import IllegalMove, PlaygroundError, RecordError
from playground.engine.files import MAX_BYTES, StrPath, read_json, write_text
from playground.engine.game import Game, as_rules, blank_state, parameters, seat_number
from playground.engine.imagine import Reseed
from playground.engine.match import Match, chapters, history, started
from playground.engine.run import Snapshot

VERSION = 1
_FIELDS = {"game": str, "parameters": dict, "seed": int, "moves": list, "outcome": dict}


def save(match: Match, branches: tuple[Match, ...], path: StrPath) -> None:
    if not all(
        isinstance(other, Match) and type(other.rules) is type(match.rules) for other in branches
    ):
        raise RecordError("Branches must be matches of the same game.")
    record = dump(match) | ({"branches": [*map(dump, branches)]} if branches else {})
    fields = (
        f' "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in record.items()
    )
    text = "{\n" + ",\n".join(fields) + "\n}\n"
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise RecordError(f"This match is larger than the limit of {MAX_BYTES // 10**6} MB.")
    write_text(path, text, RecordError)


def load(path: StrPath, game: Game | type[Game] | None = None) -> Match:
    data = read_json(path, "match", VERSION, RecordError)
    try:
        match, others = restore(data, game), data.get("branches", [])
        if not isinstance(others, list) or not all(isinstance(other, dict) for other in others):
            raise RecordError("The record is damaged: 'branches' is no list of records.")
        match._branches = tuple(restore(other, type(match.rules)) for other in others)
        return match
    except PlaygroundError as error:
        raise RecordError(f"Cannot open {path}. {error}") from error


def dump(match: Match) -> dict[str, Any]:
    """Return a match's record."""
    first = chapters(match)[0]
    if any(isinstance(step, Reseed) for step in first.steps):
        raise RecordError(
            "An imagined match, or a playtest's from a position, has no beginning to save."
        )
    game, encode = type(match.rules), Encoder()
    record = {
        "format": "playground-match",
        "version": VERSION,
        "game": game.__name__,
        "module": game.__module__,
        "parameters": {name: encode(value) for name, value in match.rules._values.items()},
        "seed": match.seed,
        "moves": list(match.moves),
        "outcome": _outcome(match),
        "notes": {str(move): note for move, note in match.notes.items()},
    }
    if bots := [n for n, move in enumerate(history(match)) if isinstance(move.label, Simulated)]:
        record["simulated"] = bots
    if first.start.state is not match.rules:
        record["start"] = _dump_start(first.start, Encoder(first.start.state))
        _read_start(record["start"], match.rules, match.seed)  # Refuse now what would not open.
    return record


def restore(record: dict[str, Any], game: Game | type[Game] | None) -> Match:
    """Replay a record. A rule set as `game` takes the place of the saved parameters."""
    for name, kind in _FIELDS.items():
        if type(record.get(name)) is not kind:
            raise RecordError(
                f"The record is damaged: {name!r} is missing or is no {kind.__name__}."
            )
    if game is None or (isinstance(game, type) and issubclass(game, Game)):
        game = game or _defined(record["game"], record.get("module"))
        decode = Decoder(_known_names(game))
        with _reading("parameters"):
            values = {name: decode(value) for name, value in record["parameters"].items()}
        game = game(**values)
    rules, seed = as_rules(game), record["seed"]
    if "start" in record:
        match = started(rules, seed, _read_start(record["start"], rules, seed))
    else:
        match = Match(rules, seed)
    moves = list(record["moves"])
    with _reading("simulated"):
        for number in record.get("simulated", ()):
            moves[number] = Simulated(json.dumps(moves[number]))
    try:
        match = match.play_all(moves)
    except IllegalMove as error:
        parts = f"It parts from these rules at move {(error.move or 0) + 1} of {len(moves)}."
        raise RecordError(f"{parts} {error} The file is unchanged.") from error
    if _outcome(match) != record["outcome"]:
        raise RecordError(
            f"At move {len(moves)}, its last, the moves now lead to {_outcome(match)} and not "
            f"{record['outcome']}. The rules have changed, or the record is damaged."
        )
    with _reading("notes"):
        match._notes = {int(move): "" + note for move, note in record.get("notes", {}).items()}
    return match


def _outcome(match: Match) -> dict[str, Any]:
    return {"turns": match.turns, "ending": match.ending, "winners": list(match.winners)}


def _dump_start(start: Snapshot, encode: Encoder) -> dict[str, Any]:
    zones, state = [*map(encode, start.zones)], {}
    for name, value in vars(start.state).items():
        try:
            if name not in start.state._values:
                state[name] = encode(value)
        except RecordError as error:
            raise RecordError(f"Cannot save the arranged self.{name}. {error}") from None
    strays = [*map(encode, start.strays)]
    return {"zones": zones, "state": state, "strays": strays, "chance": str(start.chance)}


def _read_start(data: Any, rules: Game, seed: int) -> Snapshot:
    opening = Match(rules, seed)._chapter.start.state
    survey, state = Encoder(opening), blank_state(rules)
    for value in vars(opening).values():
        with contextlib.suppress(RecordError):
            survey(value)
    decode = Decoder(_known_names(type(rules)) | survey.named, state)
    with _reading("start"):
        zones = decode(data["zones"])
        values = {name: decode(value) for name, value in data["state"].items()}
        vars(state).update(values | rules._values, turns=int(values["turns"]))
        seat_number(state, state.next_player, "next_player")
        return Snapshot(state, int(data["chance"]), zones, decode(data["strays"]))


@contextlib.contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as e:
        raise RecordError(f"The record is damaged: {field!r} cannot be read ({e!r}).") from e


def _known_names(game: type[Game]) -> dict[str, Any]:
    """Collect the classes that a game's own code defines, and whatever its parameters name."""
    survey = Encoder()
    for param in parameters(game).values():
        survey((param.default, param.choices))
    owners = [owner for owner in reversed(game.__mro__) if owner not in (Game, object)]
    homes = {owner.__module__.partition(".")[0] for owner in owners}
    nearby = [member for owner in owners for member in vars(owner).values()]
    for method in filter(inspect.isfunction, map(inspect.unwrap, filter(callable, nearby[:]))):
        scope = inspect.getclosurevars(method)
        nearby += [*method.__globals__.values(), *scope.nonlocals.values()]
    classes = (c for c in nearby if isinstance(c, type) and c.__module__.partition(".")[0] in homes)
    return {kind.__name__: kind for kind in (*_games(), *classes)} | survey.named


def _games(base: type[Game] = Game) -> list[type[Game]]:
    return [game for child in base.__subclasses__() for game in (child, *_games(child))]


def _defined(name: str, module: object) -> type[Game]:
    """Find a game among the classes that exist already. Of several, the latest defined wins."""
    named = [game for game in _games() if game.__name__ == name]
    if not named:
        raise RecordError(
            f"It is a match of {name!r}, which is not defined here. Pass its class, as in "
            "pg.load(path, game=MyGame), or on the command line add file.py:MyGame."
        )
    return ([game for game in named if game.__module__ == module] or named)[-1]
