"""Saved matches. A record holds what was chosen, not the state, so it outlives a refactoring."""

import contextlib
import difflib
import inspect
import json
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playground.engine.errors import ParameterError, RecordError
from playground.engine.game import (
    Game,
    blank_state,
    parameters,
    seat_number,
    state_values,
)
from playground.engine.play.decisions import Simulated
from playground.engine.play.history import History
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.story import Recorder
from playground.engine.play.worlds import Reseed
from playground.engine.saving.data import Decoder, Encoder, Graphs

VERSION = 1
_FIELDS = {"game": str, "parameters": dict, "seed": int, "moves": list, "outcome": dict}
_DAMAGE = LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError
Record = dict[str, Any]


def dump(match: History, graphs: Graphs) -> Record:
    first = match.logs[0]
    if sum(isinstance(x, Reseed) for log in match.logs for x in log.steps) > len(match.reseeds):
        raise RecordError(
            "An imagined match, or a playtest's from a position, has no beginning to save."
        )
    game, encode = type(match.rules), Encoder(graphs)
    record = {
        "format": "playground-match",
        "version": VERSION,
        "game": game.__name__,
        "module": game.__module__,
        "parameters": {name: encode(value) for name, value in match.rules._values.items()},
        "seed": match.seed,
        "moves": [move.played for move in match.moves],
        "outcome": _outcome(match),
        "notes": {str(move): note for move, note in match.notes.items()},
    }
    record |= {key: value for key in ("name", "reseeds") if (value := getattr(match, key))}
    encode.check_names(_known_names(game, graphs) if encode.named else {})
    if bots := [n for n, move in enumerate(match.moves) if isinstance(move.label, Simulated)]:
        record["simulated"] = bots
    if first.start.ready:  # It was arranged. Refuse now what would not open as it is.
        encode = Encoder(graphs, first.start.state)
        decode = _decoder(match.rules, match.seed, graphs)
        record["start"] = _dump_start(first.start, encode)
        encode.check_names(decode.named)
        _read_start(record["start"], decode)
    return record


def check_fields(record: Record) -> None:
    for name, kind in _FIELDS.items():
        if type(record.get(name)) is not kind:
            raise RecordError(
                f"The record is damaged: {name!r} is missing or is no {kind.__name__}."
            )


def saved_parameters(saved: Record, game: type[Game], graphs: Graphs) -> dict[str, Any]:
    """Read the parameters, but for those that the game has dropped. A renamed one is refused."""
    known = parameters(game)
    dropped = [name for name in saved if name not in known]
    dropped = [
        name for name in dropped if not difflib.get_close_matches(name, known.keys() - saved)
    ]
    if dropped:
        text = f"{game.__name__} no longer has {', '.join(dropped)}, which this record sets."
        warnings.warn(text, stacklevel=4)
    decode = Decoder(graphs, _known_names(game, graphs))
    with _reading("parameters"):
        return {name: decode(value) for name, value in saved.items() if name not in dropped}


def with_parameters(rules: Game, saved: Record, graphs: Graphs) -> Game:
    """Give rules some saved parameters, as far as the game still takes them."""
    decode, own = Decoder(graphs, _known_names(type(rules), graphs)), {}
    for name in filter(parameters(type(rules)).__contains__, saved):
        with _reading("parameters"), contextlib.suppress(RecordError):
            own[name] = decode(saved[name])
    with contextlib.suppress(ParameterError):
        return rules.replace(**own)
    for name, value in own.items():
        with contextlib.suppress(ParameterError):
            rules = rules.replace(**{name: value})
    return rules


def restore(
    record: Record, rules: Game, graphs: Graphs, recorder: type[Recorder]
) -> tuple[History, RecordError | None]:
    """Replay one line as far as it goes. If it parts from these rules, say how."""
    check_fields(record)
    seed, moves, start = record["seed"], list(record["moves"]), None
    if "start" in record:
        start = _read_start(record["start"], _decoder(rules, seed, graphs))
    with _reading("simulated"):
        for number in record.get("simulated", ()):
            moves[number] = Simulated(json.dumps(moves[number]))
    with _reading("reseeds"):
        reseeds = [(int(made), int(new)) for made, new in record.get("reseeds", ())]
    match, error = History.begun(rules, seed, recorder, start).follow(moves, reseeds)
    with _reading("notes"):
        notes = {int(n): "" + note for n, note in record.get("notes", {}).items()}
    match = replace(match.with_notes(notes), name=str(record.get("name", "")))
    if error:
        parts = f"It parts from these rules at move {match.log.last + 1} of {len(moves)}."
        return match, RecordError(f"{parts} {error} The file is unchanged.")
    if _outcome(match) != record["outcome"]:
        return match, RecordError(
            f"At move {len(moves)}, its last, the moves now lead to {_outcome(match)} and not "
            f"{record['outcome']}. The rules have changed, or the record is damaged."
        )
    return match, None


def _outcome(match: History) -> dict[str, Any]:
    return {"turns": match.turns, "ending": match.now.ending, "winners": list(match.now.winners)}


def _dump_start(start: Snapshot, encode: Encoder) -> dict[str, Any]:
    zones, state = [*map(encode, start.zones)], {}
    for name, value in state_values(start.state).items():
        try:
            state[name] = encode(value)
        except RecordError as error:
            raise RecordError(f"Cannot save the arranged self.{name}. {error}") from None
    strays = [*map(encode, start.strays)]
    return {"zones": zones, "state": state, "strays": strays, "chance": str(start.chance)}


def _decoder(rules: Game, seed: int, graphs: Graphs) -> Decoder:
    """Make a reader of arranged states, which knows by name whatever the setup makes."""
    opening = History.begun(rules, seed, Recorder).log.start.state
    inventory = Encoder(graphs, opening)
    for value in vars(opening).values():
        with contextlib.suppress(RecordError):
            inventory(value)
    return Decoder(graphs, _known_names(type(rules), graphs) | inventory.named, blank_state(rules))


def _read_start(data: Any, decode: Decoder) -> Snapshot:
    state: Any = decode.state
    with _reading("start"):
        zones = decode(data["zones"])
        values = {name: decode(value) for name, value in data["state"].items()}
        vars(state).update(values | state._values, turns=int(values["turns"]))
        seat_number(state, state.next_player, "next_player")
        return Snapshot(state, int(data["chance"]), zones, decode(data["strays"]))


@contextlib.contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as e:
        raise RecordError(f"The record is damaged: {field!r} cannot be read ({e!r}).") from e


def _known_names(game: type[Game], graphs: Graphs) -> dict[str, Any]:
    """Collect the classes that a game's own code defines, and whatever its parameters name."""
    inventory = Encoder(graphs)
    for param in parameters(game).values():
        inventory((param.default, param.choices))
    owners = [owner for owner in reversed(game.__mro__) if owner not in (Game, object)]
    homes = {owner.__module__.partition(".")[0] for owner in owners}
    nearby = [member for owner in owners for member in vars(owner).values()]
    for method in filter(inspect.isfunction, map(inspect.unwrap, filter(callable, nearby[:]))):
        scope = inspect.getclosurevars(method)
        nearby += [*method.__globals__.values(), *scope.nonlocals.values()]
    classes = (c for c in nearby if isinstance(c, type) and c.__module__.partition(".")[0] in homes)
    return {kind.__name__: kind for kind in (*_games(), *classes)} | inventory.named


def _games(base: type[Game] = Game) -> list[type[Game]]:
    return [game for child in base.__subclasses__() for game in (child, *_games(child))]


def defined(name: str, module: object) -> type[Game] | None:
    """Find a game among the classes that exist already. Of several, the latest defined wins."""
    named = [game for game in _games() if game.__name__ == name]
    return next(reversed([game for game in named if game.__module__ == module] or named), None)
