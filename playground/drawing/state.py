"""The picture of a game that has no `picture`: its state as a table, with its zones as cards."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from playground.drawing.colours import FAINT, PANEL, RULE, seat_colour
from playground.drawing.scene import Scene
from playground.drawing.shapes import text_width
from playground.engine.cards import Card
from playground.engine.game import param_values, seat_name
from playground.engine.play.view import View
from playground.engine.values import ATOMS
from playground.words import counted

WIDTH, LEFT, CARD = 620, 170, 50
MOST_ROWS, MOST_CARDS, MOST_CELLS = 60, 40, 20


def state_picture(view: View) -> Scene:
    scene, y = Scene(WIDTH, 0, title="The state of the game"), 4.0
    skipped = {*param_values(view), "next_player", "turns", "options", "prompt", "about", "chosen"}
    fields = {k: v for k, v in vars(view).items() if k not in skipped and not k.startswith("_")}
    rows = [row for name, value in fields.items() for row in _rows(view, name, value)]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS:] = [("…", f"{len(rows) - MOST_ROWS} more rows")]
    for label, value in rows or [("state", "nothing is kept on self")]:
        scene.text(8, y + 19, label.replace("_", " "), 14, FAINT, "start", fit=LEFT - 20)
        y += _draw(scene, view, y + 5, value) + 10
        scene.line([(0, y), (WIDTH, y)], stroke=RULE)
    scene.height = y + 4
    return scene


def _rows(view: View, name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Split a value into rows, until each is cards, a grid or plain text."""
    parts: Any = None
    if _are_cards(value) or _is_grid(view, value) or depth > 2:
        pass
    elif isinstance(value, list | tuple) and not _is_plain(value):
        by_seat = len(value) == view.players
        parts = {seat_name(view, i) if by_seat else i: item for i, item in enumerate(value)}
    elif isinstance(value, Mapping) and not _is_plain(value.values()):
        parts = value
    elif hasattr(value, "__dict__") and not callable(value) and not _reads_well(value):
        parts = {key: item for key, item in vars(value).items() if not key.startswith("_")}
    if not parts:
        yield name, value
    for key, item in (parts or {}).items():
        yield from _rows(view, f"{name} · {key}", item, depth + 1)


def _draw(scene: Scene, view: View, y: float, value: Any) -> float:
    """Draw a row's value, and return its height."""
    if _are_cards(value):
        cards = [value] if isinstance(value, Card) else value
        scene.cards(LEFT, y, cards[-MOST_CARDS:], WIDTH - LEFT - 70, CARD)
        scene.text(WIDTH - 8, y + 14, counted(len(cards), "card"), 12, FAINT, "end")
        return CARD * 1.4
    if _is_grid(view, value):
        size = min(34, (WIDTH - LEFT) / len(value[0]))
        for row, items in enumerate(value):
            for column, item in enumerate(items):
                x, top = LEFT + column * size, y + row * size
                scene.rect(x, top, size - 2, size - 2, radius=4, fill=PANEL, stroke=RULE)
                scene.text(x + size / 2 - 1, top + size / 2 - 1, _text(item), fit=size - 4)
        return size * len(value)
    if isinstance(value, list) and len(value) == view.players > 1 and _is_plain(value):
        return _by_seat(scene, view, y, value)
    lines = textwrap.wrap(_text(value), 58, max_lines=6, placeholder=" …") or [""]
    for row, line in enumerate(lines):
        scene.text(LEFT, y + 14 + 20 * row, line, 15, anchor="start", fit=WIDTH - LEFT)
    return 8 + 20 * len(lines)


def _by_seat(scene: Scene, view: View, y: float, values: list[Any]) -> float:
    x, top = float(LEFT), y
    for seat, value in enumerate(values):
        name, text = seat_name(view, seat), _text(value)
        gap = 30 + text_width(name, 13)
        width = min(WIDTH - LEFT, gap + 12 + text_width(text, 15, bold=True))
        if x + width > WIDTH:
            x, y = LEFT, y + 34
        scene.rect(x, y, width, 28, radius=14, fill=PANEL, stroke=RULE)
        scene.circle(x + 14, y + 14, 5.5, fill=seat_colour(view, seat))
        scene.text(x + 24, y + 14, name, 13, FAINT, "start")
        scene.text(x + gap, y + 14, text, 15, anchor="start", bold=True, fit=width - gap)
        x += width + 8
    return y - top + 28


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_text(item)}" for key, item in value.items()) or "empty"
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return (
            ", ".join(str(item) if isinstance(item, tuple) else _text(item) for item in value)
            or "empty"
        )
    if isinstance(value, float):
        return f"{value:.4g}"
    plain = type(value) in ATOMS or _reads_well(value)
    return "·" if value is None else str(value) if plain else type(value).__name__


def _reads_well(value: Any) -> bool:
    """Tell whether an object is better shown by its own words than field by field."""
    has_words = any("__str__" in vars(owner) for owner in type(value).__mro__[:-1])
    return has_words or isinstance(value, Card | Mapping | list)


def _is_plain(items: Any) -> bool:
    return all(type(i) in ATOMS or (type(i) is tuple and _is_plain(i)) for i in items)


def _are_cards(value: Any) -> bool:
    several = isinstance(value, list | tuple) and value and all(isinstance(c, Card) for c in value)
    return isinstance(value, Card) or bool(several)


def _is_grid(view: View, value: Any) -> bool:
    return (
        isinstance(value, list)
        and view.players != len(value) <= MOST_CELLS
        and len({len(row) if type(row) is list and _is_plain(row) else 0 for row in value}) == 1
        and type(value[0]) is list
        and _is_plain(value[0])
        and 1 < len(value[0]) <= MOST_CELLS
    )
