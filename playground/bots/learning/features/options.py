"""Features of the options on offer: what each is made of, and what the view says of its parts."""

import dataclasses
import functools
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from playground.bots.learning.features.piles import Face, face_of
from playground.bots.learning.features.reading import Reading
from playground.bots.learning.features.tokens import Features, number, token
from playground.engine.cards import Card
from playground.engine.play.options import labels
from playground.kit.choices import Move

MOST_PARTS = 16


class Part(NamedTuple):
    role: str  # Such as ".rank", or ".0" for the first item of a tuple; "" for the whole.
    value: Hashable
    field: str = ""  # If it is a card's.


def option_name(option: Any) -> str:
    """Name an option as its seat sees it, the same in every game and process."""
    if type(option) is str:
        return option
    if isinstance(option, set | frozenset):
        return ", ".join(sorted(map(option_name, option)))
    return labels([option])[0]


def option_features(reading: Reading, options: Sequence[Any]) -> list[Features]:
    """Describe each option. Every name starts with the question, as its meaning depends on that."""
    taken_apart = list(map(take_apart, options))
    parts = dict.fromkeys([part for _, listed in taken_apart for part in listed])
    ends: dict[str, tuple[float, float]] = {}
    for role, value, _ in parts:
        if isinstance(value, int | float):
            low, high = ends.get(role, (value, value))
            ends[role] = min(low, value), max(high, value)
    known = {part: _describe(reading, part, ends.get(part.role)) for part in parts}
    if reading.wording:
        for part, found in known.items():
            if part.field != "name":
                found.update({_worded(reading.wording, name): found[name] for name in found})
    described = []
    for option, (name, listed) in zip(options, taken_apart, strict=True):
        found = {
            f"{reading.kind}: {name}": 1.0,
            f"{reading.question}: a {type(option).__name__}": 1.0,
        }
        for part in listed:
            found.update(known[part])
        described.append(found)
    return described


@functools.lru_cache(1 << 15)
def _worded(wording: str, name: str) -> str:
    return f"{wording[:80]} | {name}"


def take_apart(option: Any) -> tuple[str, tuple[Part, ...]]:
    """Give an option's name, cut short, and its parts."""
    if type(option) in (str, int) or (type(option) is tuple and {*map(type, option)} <= {str, int}):
        return _remembered(option)
    if isinstance(option, Card):
        return str(option.name)[:60], _of_face(face_of(option), "")
    return _remembered.__wrapped__(option)


@functools.lru_cache(1 << 14)
def _remembered(option: Any) -> tuple[str, tuple[Part, ...]]:
    return option_name(option)[:60], _parts(option, "")[:MOST_PARTS]


@functools.lru_cache(4096)
def _of_face(face: Face, role: str) -> tuple[Part, ...]:
    return tuple(Part(f"{role}.{field}", value, field) for field, value in face[:MOST_PARTS])


def _parts(option: Any, role: str) -> tuple[Part, ...]:
    if type(option) is str:
        return _words(option, role)
    if isinstance(option, Card):
        return _of_face(face_of(option), role)
    if isinstance(option, Move):
        option = [value for name, value in vars(option).items() if name[0] != "_"]
    elif dataclasses.is_dataclass(option):
        option = [getattr(option, field.name) for field in dataclasses.fields(option)]
    whole = () if (value := token(option)) is None else (Part(role, value),)
    if isinstance(option, tuple | list) and role.count(".") < 2:
        items = enumerate(option[:MOST_PARTS])
        return whole + tuple(part for n, item in items for part in _parts(item, f"{role}.{n}"))
    return whole


def _words(text: str, role: str) -> tuple[Part, ...]:
    """Take apart an option such as "buy Forge" or "bid 3"."""
    words = [word.strip(",:()") for word in text.split()]
    if not 1 < len(words) <= 6:
        return (Part(role, text[:60]),)
    values = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
    return Part(role, text[:60]), *(Part(f"{role}.{n}", value) for n, value in enumerate(values))


def _describe(reading: Reading, part: Part, ends: tuple[float, float] | None) -> Features:
    path, value = f"{reading.question}: it{part.role}", part.value
    if isinstance(value, str) and value in reading.names:
        return _seat(reading, path, reading.names[value])
    if isinstance(value, int | float) and ends:
        found = dict(number(path, value))
        if ends[0] < ends[1]:
            found[f"{path} among"] = (value - ends[0]) / (ends[1] - ends[0])
            if value in ends:
                found[f"{path} {'least' if value == ends[0] else 'most'}"] = 1.0
        if type(value) is int and not part.field and ends[0] >= 0 and ends[1] < reading.seats:
            found.update(_seat(reading, path, value))
        for where, other in reading.relations.numbers[:MOST_PARTS]:
            if value >= other:
                found[f"{path} {'=' if value == other else '>'} {where}"] = 1.0
    else:
        found = {f"{path}={value}": 1.0}
    reading.relations.describe(path, value, found, part.field)
    return found


def _seat(reading: Reading, path: str, seat: int) -> Features:
    place, amounts = reading.turned(seat), reading.of_seats[seat]
    found = {f"{path} has {name.replace(f'[{place}]', '', 1)}": amounts[name] for name in amounts}
    found[f"{path}@{place}"] = 1.0
    return found
