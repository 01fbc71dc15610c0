"""How a card looks: its back, or its name and fields."""

import textwrap

from playground.drawing.colours import SEATS
from playground.drawing.shapes import Shapes
from playground.drawing.suits import draw_playing_card, playing_card
from playground.engine.cards import Card
from playground.words import spoken

WIDTH, HEIGHT = 60, 84  # Cards are drawn at this size, then scaled.
MOST_FIELDS = 4  # That a face has room for.
BLACK, GREY = "#1f2328", "#5f6670"


def draw_card(scene: Shapes, x: float, y: float, card: Card, width: float) -> None:
    with scene.moved(x, y, scale=width / WIDTH):
        scene.rect(0.6, 1.2, WIDTH, HEIGHT, radius=5, fill="#000", opacity=0.22)
        scene.rect(0, 0, WIDTH, HEIGHT, radius=5, fill="#fffefa", stroke="#8d9299", width=0.8)
        if card.name is None:
            _back(scene, str(card.back))
        elif code := playing_card(card):
            draw_playing_card(scene, code)
        else:
            _face(scene, str(card.name), _fields(card), len(vars(card)) - 2 <= MOST_FIELDS)
        scene.rect(0, 0, WIDTH, HEIGHT, radius=5, fill="none", option=card, tip=card_text(card))


def card_text(card: Card) -> str:
    """Write out all that a card says."""
    fields = (f"{spoken(name)}: {value}" for name, value in _fields(card).items())
    return "\n".join([str(card), *fields])


def _fields(card: Card) -> dict[str, object]:
    """Leave out the blanks. On a card with many fields, a 0 or a no is one."""
    fields = {k: v for k, v in vars(card).items() if k not in ("name", "back")}
    blanks = (None, "", 0) if len(fields) > MOST_FIELDS else (None, "")
    return {k: v for k, v in fields.items() if v not in blanks}


def _back(scene: Shapes, back: str) -> None:
    colour = SEATS[sum(map(ord, back)) % 5] if back else "#35507e"
    scene.rect(4, 4, WIDTH - 8, HEIGHT - 8, radius=3, fill=colour)
    scene.rect(7.5, 7.5, WIDTH - 15, HEIGHT - 15, radius=2, stroke="#fff", width=0.7, opacity=0.6)
    if back:
        scene.text(WIDTH / 2, HEIGHT / 2, back, size=11, fill="#fff", bold=True, fit=WIDTH - 18)
    else:
        scene.path("M30 22L43 42L30 62L17 42ZM30 32L36.5 42L30 52L23.5 42Z", stroke="#c8d4ea")


def _face(scene: Shapes, name: str, fields: dict[str, object], is_whole: bool) -> None:
    """Draw a name and some fields. If they are not the `whole`, sentences are left to the tip."""
    if not is_whole:
        fields = {name: value for name, value in fields.items() if len(str(value)) <= 8}
    lines = textwrap.wrap(name, 10, max_lines=3, placeholder="…", break_long_words=False)
    if colour := fields.pop("colour", None) or fields.pop("color", None):
        scene.rect(1, 1, WIDTH - 2, HEIGHT - 2, radius=4, fill=str(colour), opacity=0.3)
    size = 18 if len(name) <= 2 else 11
    for row, line in enumerate(lines):
        scene.text(5, 4 + size * (0.6 + 1.1 * row), line, size, BLACK, "start", True, WIDTH - 10)
    if is_whole and len(fields) == 1 and len(lines) == 1:  # There is room to show it large.
        ((field, value),) = fields.items()
        scene.text(WIDTH / 2, 45, value, 28, BLACK, bold=True, fit=WIDTH - 8)
        return scene.text(WIDTH / 2, HEIGHT - 13, field, 11, GREY, fit=WIDTH - 8)
    for row, (field, value) in enumerate(reversed(list(fields.items())[:MOST_FIELDS])):
        words = field if value is True else f"{field} {value}"
        scene.text(5, HEIGHT - 9 - 10 * row, words, 8.5, GREY, "start", fit=WIDTH - 10)
