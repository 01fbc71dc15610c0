"""Laying out a state: a panel for each seat, under what lies in the middle."""

from __future__ import annotations

import math
from collections.abc import Sequence

from playground.drawing.cards import card_text
from playground.drawing.colours import FAINT, PANEL, PAPER, RULE, seat_colour
from playground.drawing.quick import draw_piece
from playground.drawing.scene import Scene
from playground.drawing.shapes import Style, text_width
from playground.engine.cards import Card
from playground.engine.game import param_values, seat_name
from playground.engine.play.view import View, game_of
from playground.engine.values import is_graph
from playground.pages.components import constants
from playground.pages.position.contents import (
    Cards,
    Chip,
    Contents,
    Grid,
    Item,
    attributes,
    option_about,
    text_of,
)

WIDTH, HEIGHT = 760, 480  # A taller one is laid out wider, and shrunk.
CARD, CHIP, GAP, LABEL = 60, 24, 6, 16
MOST_PLACES, MOST_ITEMS = 400, 120


def state_picture(view: View) -> Scene:
    values, land = attributes(view), None
    near = [*values.values(), *param_values(view).values(), *constants(game_of(view)).values()]
    if graphs := [x for x in near if is_graph(x) and 1 < len(x) <= MOST_PLACES]:
        from playground.pages.position.territory import territory  # It needs networkx.

        land = territory(view, graphs, values)
    if land:
        values = {k: v for k, v in values.items() if k not in land.used and not is_graph(v)}
    contents = Contents(view, values)
    for zoom in (0.7, 0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.8, 2.2, 3):
        scene, left = Scene(WIDTH, 0, "The state of the game"), 0.58 * WIDTH * zoom if land else 0
        with scene.moved(scale=1 / zoom):
            if land:
                land.draw(scene, left - GAP, HEIGHT * 0.8 * zoom)
            with scene.moved(x=left):
                height = _panels(scene, view, contents, WIDTH * zoom - left) / zoom
        scene.height = max(height, HEIGHT * 0.8 if land else 0)
        if height <= HEIGHT and not (land and zoom < 1):
            break
    return scene


def _panels(scene: Scene, view: View, contents: Contents, width: float) -> float:
    y = _flow(scene, view, contents.middle, width) + GAP if contents.middle else 0.0
    has_cards = any(isinstance(item, Cards) for items in contents.seats for item in items)
    rows = math.ceil(view.players / max(1, int(width // (240 if has_cards else 170))))
    across = math.ceil(view.players / rows)
    each = (width + GAP) / across - GAP
    for first in range(0, view.players, across):
        seats = range(first, min(view.players, first + across))
        inner = (_flow(Scene(0, 0), view, contents.seats[seat], each - 16) for seat in seats)
        height = 34 + max(inner)
        for seat in seats:
            with scene.moved((seat - first) * (each + GAP), y):
                _seat(scene, view, seat, contents.seats[seat], each, height)
        y += height + GAP
    return y


def _seat(
    scene: Scene, view: View, seat: int, items: list[Item], width: float, height: float
) -> None:
    colour = seat_colour(view, seat)
    scene.rect(1, 1, width - 2, height - 2, radius=9, fill=PANEL, stroke=colour, width=1.5)
    scene.circle(16, 16, 6, fill=colour)
    name = seat_name(view, seat) + (" (you)" if seat == view.seat and view.players > 1 else "")
    scene.text(28, 16, name, 14, anchor="start", bold=True, fit=width - 36)
    with scene.moved(8, 30):
        _flow(scene, view, items, width - 16)


def _flow(scene: Scene, view: View, items: Sequence[Item], width: float) -> float:
    """Draw plain values, then each dict's on a line of its own, then cards. Give the height."""
    x = y = line = 0.0
    blocks = [item for item in items[:MOST_ITEMS] if not isinstance(item, Chip)]
    chips = sorted((x for x in items[:MOST_ITEMS] if isinstance(x, Chip)), key=lambda x: x.is_entry)
    for item in [*chips, *(part for block in blocks for part in _rows(block, width))]:
        w, h = _size(item, width)
        starts_line = h != line if not isinstance(item, Chip) else not item.text
        if x and (x + w > width or starts_line):
            x, y, line = 0, y + line + GAP, 0
        with scene.moved(x, y):
            _draw(scene, view, item, w)
        x, line = x + w + (GAP if isinstance(item, Chip) else 2 * GAP), max(line, h)
    return y + line + GAP


def _draw(scene: Scene, view: View, item: Item, width: float) -> None:
    if isinstance(item, Chip):
        return _chip(scene, item, width)
    scene.text(1, 7, item.label, 12, FAINT, "start", fit=width)
    with scene.moved(y=LABEL):
        if isinstance(item, Cards):
            _cards(scene, item, width)
        else:
            _grid(scene, view, item, width)


def _rows(block: Cards | Grid, width: float) -> list[Cards | Grid]:
    """A hand may overlap, but a supply goes on in another row."""
    if isinstance(block, Grid) or not block.counts:
        return [block]
    most = max(1, int((width + 3) // (CARD + 3)))
    return [
        Cards("" if n else block.label, *(x[n : n + most] for x in block[1:]))  # type: ignore[arg-type]
        for n in range(0, len(block.cards), most)
    ]


def _size(item: Item, width: float) -> tuple[float, float]:
    if isinstance(item, Chip):
        words = text_width(item.label, 12) + text_width(item.text, 13, bold=True)
        return min(width, words + (24 if item.text else 4)), CHIP
    if isinstance(item, Cards):
        row = max(len(item.cards) * (CARD + 3) - 3, text_width(item.label, 12))
        return min(width, row), LABEL + 1.4 * CARD
    cell = min(52, width / len(item.rows[0]), 300 / len(item.rows))
    return cell * len(item.rows[0]), LABEL + cell * len(item.rows)


def _chip(scene: Scene, chip: Chip, width: float) -> None:
    if not chip.text:
        return scene.text(1, CHIP / 2, chip.label, 12, FAINT, "start", fit=width)
    room = max(width / 2, width - 24 - text_width(chip.text, 13, bold=True))
    label = min(text_width(chip.label, 12), room)
    tags: Style = {"option": chip.option, "tip": chip.tip} if chip.tip else {"option": chip.option}
    scene.rect(0, 0, width, CHIP, radius=CHIP / 2, **Style(fill=PAPER, stroke=RULE) | tags)
    scene.text(9, CHIP / 2, chip.label, 12, FAINT, "start", fit=label + 1)
    scene.text(width - 9, CHIP / 2, chip.text, 13, anchor="end", bold=True, fit=width - label - 20)


def _cards(scene: Scene, row: Cards, width: float) -> None:
    if not row.counts:
        return scene.cards(0, 0, row.cards, width, CARD)
    for place, (card, count, option) in enumerate(zip(*row[1:], strict=True)):
        with scene.moved(place * (CARD + 3), opacity=1 if count else 0.35):
            scene.card(0, 0, card, CARD)
            scene.rect(0, 0, CARD, 1.4 * CARD, 5, fill="none", option=option, tip=card_text(card))
            scene.circle(CARD - 12, 28, 10, fill="#35507e")
            scene.text(CARD - 12, 28, count, 11, "#fff", bold=True, fit=18)


def _grid(scene: Scene, view: View, grid: Grid, width: float) -> None:
    size, cells = width / len(grid.rows[0]), [cell for row in grid.rows for cell in row]
    has_seats = None in cells and all(x is None or x in range(view.players) for x in cells)
    for row, items in enumerate(grid.rows):
        for column, item in enumerate(items):
            x, y = column * size, row * size
            place = option_about(view, (row + grid.corner[0], column + grid.corner[1]))
            scene.rect(x, y, size - 2, size - 2, 4, fill=PANEL, stroke=RULE, option=place)
            if isinstance(item, Card):
                tint = str(vars(item).get("colour") or vars(item).get("color") or FAINT)
                scene.rect(x, y, size - 2, size - 2, 4, fill=tint, opacity=0.3, tip=card_text(item))
            piece = item if has_seats or item is None else text_of(item)
            draw_piece(scene, view, x + size / 2 - 1, y + size / 2 - 1, size / 2.6, piece)
