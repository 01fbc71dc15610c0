"""The attributes of cells and borders, as a designer reads and types them."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from playground.boards.editing.outlines import anchors
from playground.boards.kinds import Graph
from playground.engine.errors import BoardError

USUAL: dict[str, list[Any]] = {"kind": ["sea"], "home": [], "centre": [True], "rim": [True]}
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def cell_attributes(graph: Graph) -> dict[str, list[Any]]:
    """Give the values that each attribute has on some cell, with those that any board may have."""
    cells = list(graph.nodes.values())
    looks = {
        "shape",
        "pos",
        *(key for fields in cells if len(fields) > 3 for key in anchors(fields)),
    }
    found = {key: values for key, values in _values(cells).items() if key not in looks}
    for key, values in USUAL.items():
        if key != "centre" or "arsenal" not in found:  # Keep to the word that the board uses.
            found[key] = [*values, *found.get(key, [])]
    return found


def border_attributes(graph: Graph) -> dict[str, list[Any]]:
    return _values(graph.edges.values())


def _values(things: Iterable[Mapping[str, Any]]) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for fields in things:
        for key, value in fields.items():
            found.setdefault(key, []).append(value)
    return found


def written(value: Any) -> str:
    """Write a value so that `read` gives it back.

    >>> written(True), written(("NC", "SC")), written((("a", "b"),))
    ('yes', 'NC, SC', '[["a", "b"]]')
    """
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    if _are_words(value):
        return ", ".join(value)
    return json.dumps(value, default=str) if isinstance(value, tuple | dict) else str(value)


def read(text: str, others: list[Any]) -> Any:
    """Read what was typed for an attribute that has some `others` as values. A blank is None."""
    text = text.strip()
    if not text or (others and all(isinstance(other, str) for other in others)):
        return text or None
    if text[0] in "[{":
        try:
            return _tuples(json.loads(text))
        except ValueError:
            raise BoardError(f'Cannot read {text!r}. Write a list as ["a", "b"].') from None
    if any(map(_are_words, others)):
        return tuple(word.strip() for word in text.split(","))
    for number in (int, float):
        try:
            return value if math.isfinite(value := number(text)) else text
        except (ValueError, OverflowError):
            continue
    return TRUTHS.get(text.lower(), text)


def _are_words(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and all(isinstance(x, str) for x in value)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
