"""The faces of standard playing cards, and their four suit marks."""

from collections.abc import Sequence

from playground.drawing.shapes import Point, Shapes
from playground.engine.cards import Card
from playground.kit.decks import RANKS

RED, BLACK, GOLD = "#c8232c", "#1f2328", "#d9a521"

_RANKS = {letter.lower(): letter for letter in RANKS} | {
    word: word[0].upper() for word in ("ace", "jack", "queen", "king")
}
_SUITS = {
    "spade": "S",
    "heart": "H",
    "diamond": "D",
    "club": "C",
    "♠": "S",
    "♥": "H",
    "♦": "D",
    "♣": "C",
}

# Each mark fills a box from -10 to 10.
_MARKS = {
    "S": "M0-10C3-5 9.5-2 9.5 3C9.5 8 3.5 8.5 1 4.8C1.2 7.5 2 9 4 10H-4C-2 9-1.2 7.5-1 4.8"
    "C-3.5 8.5-9.5 8-9.5 3C-9.5-2-3-5 0-10Z",
    "H": "M0 10C-3 5-10 1-10-4.3C-10-10.5-1.8-11 0-5C1.8-11 10-10.5 10-4.3C10 1 3 5 0 10Z",
    "D": "M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z",
    "C": "M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 1 4C1.2 7.5 2 9 4 10H-4"
    "C-2 9-1.2 7.5-1 4A4.6 4.6 0 1 1-2.5-1.5Z",
}
# Where the pips go: (column from -1 to 1, row from -1 to 1).
_CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[int, Sequence[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
_HATS = {
    11: "M-9-6C-9-15 7-16 10-7L11-5H-10ZM6-12C9-18 12-18 13-17C12-14 10-12 6-11Z",
    12: "M-8-6L-10-14L-5-10.5L0-16L5-10.5L10-14L8-6Z",
    13: "M-9-6L-10-17L-5-12L-2.5-17H2.5L5-12L10-17L9-6Z",
}


def suit_colour(suit: str) -> str:
    return RED if suit in ("H", "D") else BLACK


def draw_suit(
    scene: Shapes,
    x: float,
    y: float,
    suit: str,
    size: float,
    fill: str | None = None,
    turn: float = 0,
) -> None:
    """Draw the mark of suit S, H, D or C, centred on a point, `size` high."""
    with scene.moved(x, y, turn, size / 20):
        scene.path(_MARKS[suit], fill=fill or suit_colour(suit))


def playing_card(card: Card) -> str | None:
    """Recognise a standard card by its name, or by its `rank` and `suit` however they are spelt."""
    fields, name = vars(card), str(card.name)
    if "suit" not in fields:
        return None
    if name == "JK" or (name[:-1] in RANKS and name[-1] in _MARKS):
        return name
    rank, suit = (str(fields.get(key)).lower().removesuffix("s") for key in ("rank", "suit"))
    return _RANKS[rank] + _SUITS[suit] if rank in _RANKS and suit in _SUITS else None


def draw_playing_card(scene: Shapes, name: str) -> None:
    """Draw a face on a card of 60 by 84. Its left edge is enough to read it in a fan."""
    if name == "JK":
        return _joker(scene)
    letter, suit = name[:-1], name[-1]
    rank, ink = RANKS.index(letter) + 1, suit_colour(suit)
    scene.text(9.5, 10.5, letter, 15, ink, bold=True, fit=15.5)
    draw_suit(scene, 9.5, 25, suit, 12)
    if rank == 1:
        draw_suit(scene, 35, 46, suit, 32)
    elif rank <= 10:
        for column, row in _PIPS[rank]:
            draw_suit(
                scene, 37 + 11 * column, 44 + 27 * row, suit, 13.5, turn=180 if row > 0 else 0
            )
    else:
        _figure(scene, rank, suit)


def _figure(scene: Shapes, rank: int, suit: str) -> None:
    ink = suit_colour(suit)
    scene.rect(19, 8, 36, 70, radius=3, fill="#f7ecd0", stroke=ink, width=0.8)
    with scene.moved(37, 34):
        if rank == 12:
            scene.path("M-8-6C-13 4-12 12-10 16H10C12 12 13 4 8-6Z", fill="#9a6a2f")
        scene.path("M-17.5 43.5V24C-17 16-9 13 0 13C9 13 17 16 17.5 24V43.5Z", fill=ink)
        scene.path("M-7.5-6V3C-7.5 15 7.5 15 7.5 3V-6Z", fill="#fbd9b5")
        if rank == 13:
            scene.path("M-7.5 2Q0 9 7.5 2C8 12 3 17 0 19C-3 17-8 12-7.5 2Z", fill="#e6e6e6")
        scene.path("M-3.2-1v.1M3.2-1v.1", stroke=BLACK, width=1.8)
        scene.path(_HATS[rank], fill="#35507e" if rank == 11 else GOLD)
    draw_suit(scene, 37, 65, suit, 15, fill="#fff")


def _joker(scene: Shapes) -> None:
    for row, letter in enumerate("JOKER"):
        scene.text(8.5, 9 + 10 * row, letter, 10, "#6a3d9a", bold=True)
    with scene.moved(37, 46):
        scene.path("M-9 0V7C-9 20 9 20 9 7V0Z", fill="#fbd9b5")
        scene.path("M-10 1C-11-7-14-9-18-5C-16-18-4-16 0 1Z", fill=RED)
        scene.path("M10 1C11-7 14-9 18-5C16-18 4-16 0 1Z", fill="#35507e")
        scene.path("M-6 1C-6-10-3-18 0-23C3-18 6-10 6 1Z", fill="#6a3d9a")
        scene.path("M-18-4v.1M18-4v.1M0-23v.1", stroke=GOLD, width=5)
        scene.path("M-3.5 5v.1M3.5 5v.1M-4 10Q0 14 4 10", stroke=BLACK, width=1.5)
