"""Whole pictures in one call, for the usual kinds of game. Each is a `Scene` to draw more on."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from playground.drawing.card_table import CardTable
from playground.drawing.colours import FAINT, INK, PANEL, RULE, seat_colour, text_on
from playground.drawing.scene import Scene
from playground.engine.cards import Card
from playground.engine.game import Game, seat_name

WIDTH, HEIGHT = 700, 440


def draw_piece(
    scene: Scene, view: Game, x: float, y: float, radius: float, piece: Any, ink: str = INK
) -> None:
    """Draw a seat's counter, given its number; nothing for None; and anything else as text."""
    if type(piece) is int and 0 <= piece < view.players:
        colour = seat_colour(view, piece)
        scene.circle(x, y, radius, fill=colour, stroke="#0005")
        scene.text(
            x, y, seat_name(view, piece), radius * 0.8, text_on(colour), bold=True, fit=1.7 * radius
        )
    elif piece is not None:
        scene.text(x, y, piece, radius * 1.4, ink, bold=True, fit=2.2 * radius)


def grid_picture(view: Game, cells: Sequence[Any], columns: int | None = None) -> Scene:
    """Draw a list of rows, with options (row, column); or a flat list, with its indices."""
    places: dict[tuple[int, int], Any]
    if columns is None:
        places = {(r, c): ((r, c), p) for r, row in enumerate(cells) for c, p in enumerate(row)}
    else:
        places = {divmod(index, columns): (index, piece) for index, piece in enumerate(cells)}
    high, wide = (1 + max(axis) for axis in zip(*places, strict=True))
    scene, size = Scene(WIDTH, HEIGHT), min(WIDTH / wide, HEIGHT / high, 140)
    left, top = (WIDTH - wide * size) / 2, (HEIGHT - high * size) / 2
    for (row, column), (option, piece) in places.items():
        x, y = left + column * size, top + row * size
        scene.rect(
            x + 4, y + 4, size - 8, size - 8, size / 10, fill=PANEL, stroke=RULE, option=option
        )
        draw_piece(scene, view, x + size / 2, y + size / 2, size * 0.32, piece)
    return scene


def track_picture(
    view: Game, positions: Sequence[int], length: int, marks: Mapping[int, Any] | None = None
) -> Scene:
    """Draw squares 0 to `length` in a winding track, a counter for each seat, and any marks."""
    columns = min(length + 1, max(8, round((2 * length) ** 0.5)))
    size = min(WIDTH / columns, 100)
    scene = Scene(WIDTH, size * (length // columns + 1))

    def centre(square: int) -> tuple[float, float]:
        row, column = divmod(square, columns)
        return size * (0.5 + (columns - 1 - column if row % 2 else column)), size * (row + 0.5)

    scene.line([centre(square) for square in range(length + 1)], stroke=RULE, width=size / 4)
    for square in range(length + 1):
        x, y = centre(square)
        corner = x - 0.44 * size, y - 0.44 * size
        scene.rect(
            *corner, 0.88 * size, 0.88 * size, size / 8, fill=PANEL, stroke=RULE, option=square
        )
        scene.text(corner[0] + 5, corner[1] + size / 8, square, size / 6, FAINT, "start")
        scene.text(
            x, y + 0.33 * size, (marks or {}).get(square, ""), size / 6, bold=True, fit=0.8 * size
        )
        here = [
            seat for seat, place in enumerate(positions) if min(max(place, 0), length) == square
        ]
        abreast = math.ceil(len(here) ** 0.5)
        step = size * (0.4 if len(here) < 3 else 0.3 if abreast == 2 else 0.8 / abreast)
        for rank, seat in enumerate(here):
            row, column = divmod(rank, abreast)
            across, down = column - (abreast - 1) / 2, row - (len(here) - 1) // abreast / 2
            draw_piece(scene, view, x + across * step, y + down * step, step / 2, seat)
    return scene


def table_picture(view: Game, hands: Sequence[Sequence[Card]], **middle: Any) -> Scene:
    """Draw a card table: each seat's hand, and in the middle any zones or values, by name.

    A list with a number for each seat is written on the seats' mats.
    """
    table, seats = CardTable(view, seat_height=130), range(view.players)
    counts = {
        k: v
        for k, v in middle.items()
        if type(v) is list and [*map(type, v)] == [int for _ in seats]
    }
    for seat in seats:
        with table.mat(seat, False) as width:
            table.row(width / 2, 42, hands[seat], width - 24, centred=True)
            words = ", ".join(f"{name} {values[seat]}" for name, values in counts.items())
            table.text(width - 12, 19, words, 15, table.CHALK, "end", bold=True, fit=width - 90)
    shown = {name: value for name, value in middle.items() if name not in counts}
    span, y = 620 / max(1, len(shown)), table.centre[1]
    for place, (name, value) in enumerate(shown.items()):
        x = table.centre[0] + span * (place - len(shown) / 2)
        cards = [value] if isinstance(value, Card) else value
        if isinstance(cards, list) and all(isinstance(card, Card) for card in cards):
            table.row(
                x + span / 2,
                y - 52,
                cards[-1:] if len(cards) > 8 else cards,
                span - 20,
                centred=True,
            )
            name = f"{name} ({len(cards)})"
        else:
            table.text(
                x + span / 2, y - 10, "" if value is None else value, 30, table.CHALK, fit=span
            )
        table.text(x + span / 2, y + 50, name.replace("_", " "), 14, table.DIM)
    return table
