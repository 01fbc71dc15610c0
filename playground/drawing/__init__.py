"""Pictures: a game draws shapes on a `Scene`, and tags some with the option they stand for."""

from playground.drawing.card_table import CardTable
from playground.drawing.colours import ACCENT, FAINT, INK, PANEL, PAPER, RULE, seat_colour, text_on
from playground.drawing.quick import grid_picture, table_picture, track_picture
from playground.drawing.scene import Scene
from playground.drawing.shapes import Point, text_width
from playground.drawing.suits import draw_suit, suit_colour

__all__ = [
    "ACCENT",
    "FAINT",
    "INK",
    "PANEL",
    "PAPER",
    "RULE",
    "CardTable",
    "Point",
    "Scene",
    "draw_suit",
    "grid_picture",
    "seat_colour",
    "suit_colour",
    "table_picture",
    "text_on",
    "text_width",
    "track_picture",
]
