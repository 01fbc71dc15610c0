"""Colouring the cells, or the borders, by one of their attributes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from playground.boards.lettering import HOMES
from playground.boards.overlay import SEA, shades
from playground.drawing.colours import paler
from playground.engine.values import is_number

COLOUR = re.compile("#[0-9a-f]{6}|#[0-9a-f]{3}|[a-z]{3,20}", re.IGNORECASE)


class Entry(NamedTuple):
    value: Any
    colour: str
    uses: int


class Colouring(NamedTuple):
    colours: dict[Any, str]  # By cell, or by a border's ends.
    legend: list[Entry]


def colouring(
    things: Mapping[Any, Mapping[str, Any]], key: str, pale: bool, slots: dict[Any, int]
) -> Colouring:
    """Numbers get shades, and a `colour` is itself. A list that is not empty counts as a yes.

    `slots` remembers each value's colour through edits. A new value takes the first that is free.
    """
    values: dict[Any, Any] = {
        thing: True if isinstance(value, tuple | dict) else value
        for thing, fields in things.items()
        if (value := fields.get(key)) or is_number(value)
    }
    uses = Counter(values.values())
    if all(map(is_number, uses)) and len(uses) > 1:
        colours = shades({value: value for value in sorted(uses)})
    else:
        for gone in slots.keys() - uses.keys():
            del slots[gone]
        for value in sorted(uses.keys() - slots.keys(), key=str):
            slots[value] = min({*range(len(uses))} - {*slots.values()})
        hues = {value: HOMES[slots[value] % len(HOMES)] for value in sorted(uses, key=str)}
        colours = {value: paler(hue, 0.45 if pale else 0) for value, hue in hues.items()}
        colours |= {"sea": SEA} if pale and "sea" in uses else {}
        if key.lower() in ("colour", "color"):
            colours |= {value: value for value in uses if COLOUR.fullmatch(str(value))}
    legend = [Entry(value, colour, uses[value]) for value, colour in colours.items()]
    return Colouring({thing: colours[value] for thing, value in values.items()}, legend)
