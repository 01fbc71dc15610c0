"""A trained bot's file: JSON with a version and a checksum. Opening one runs no code."""

from __future__ import annotations

import base64
import hashlib
import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.bots.learning.learners.learner import Player
from playground.bots.learning.methods import METHODS
from playground.engine.errors import RecordError
from playground.files import StrPath, read_json, write_text
from playground.lab.data.estimates import Estimate
from playground.lab.training.description import Description, Section
from playground.lab.training.race import Point
from playground.lab.training.strength import Row, Strength

VERSION = 2
MOST_UNPACKED = 50_000_000  # Bytes: ten times the largest player.


class Origin(NamedTuple):
    """What a bot was trained for."""

    rules: str
    classes: tuple[str, ...]  # The game's, and those that it is a variant of.
    yardstick: str  # What its curve shows.


class Saved(NamedTuple):
    player: Player
    origin: Origin
    strength: Strength
    curve: Sequence[Point]
    description: Description


def save(path: StrPath, saved: Saved) -> None:
    player, origin, strength, curve, description = saved
    fields = {
        "origin": origin._asdict(),
        "method": player.method,
        "strength": {"rows": strength.rows, "sides": strength.sides, "note": strength.note},
        "curve": curve,
        "description": {"opening": description.opening, "sections": description.sections},
        "player": _packed(player.data()),
    }
    fields = json.loads(json.dumps(fields, default=_figures))
    whole = {
        "format": "playground-bot",
        "version": VERSION,
        "checksum": _checksum(fields),
        **fields,
    }
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in whole.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n", RecordError)


def load(path: StrPath) -> Saved:
    whole = read_json(path, "bot", VERSION, RecordError)
    fields = {k: v for k, v in whole.items() if k not in ("format", "version", "checksum")}
    if whole.get("checksum") != _checksum(fields):
        raise RecordError(f"{path} is damaged: it has changed since it was saved. Train it again.")
    try:
        return _read(fields)
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise RecordError(f"{path} is damaged: {type(error).__name__}: {error}.") from None


def _read(fields: dict[str, Any]) -> Saved:
    origin, strength, told = fields["origin"], fields["strength"], fields["description"]
    rows = [
        Row(name, title, wins and _estimate(wins), edge)
        for name, title, wins, edge in strength["rows"]
    ]
    return Saved(
        METHODS[fields["method"]][0].from_data(_with_arrays(_unpacked(fields["player"]))),
        Origin(origin["rules"], tuple(origin["classes"]), origin["yardstick"]),
        Strength(rows, strength["sides"], strength["note"]),
        [Point(done, method, _estimate(wins)) for done, method, wins in fields["curve"]],
        Description(told["opening"], [Section(*section) for section in told["sections"]]),
    )


def _checksum(fields: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def _packed(player: dict[str, Any]) -> str:
    def listed(array: Any) -> dict[str, Any]:
        return {"shape": array.shape, "values": (array.ravel() + 0.0).tolist()}  # No -0.0.

    text = json.dumps(player, default=listed, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def _unpacked(player: Any) -> Any:
    if not isinstance(player, str):  # Version 1.
        return player
    return json.loads(zlib.decompressobj().decompress(base64.b64decode(player), MOST_UNPACKED))


def _figures(found: Estimate) -> list[float]:
    return [found.value, found.low, found.high, found.games]


def _estimate(data: list[Any]) -> Estimate:
    value, low, high, games = data
    return Estimate(float(value), float(low), float(high), int(games), is_share=True)


def _with_arrays(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if "values" in data:
        return np.reshape(data["values"], data["shape"])
    if "float32" in data:  # Version 1.
        return np.frombuffer(base64.b64decode(data["float32"]), "<f4").reshape(data["shape"])
    return {name: _with_arrays(value) for name, value in data.items()}
