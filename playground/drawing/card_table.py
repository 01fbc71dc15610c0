"""A card table, with a place for each seat round it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playground.drawing.colours import seat_colour, text_on
from playground.drawing.scene import Scene
from playground.drawing.shapes import Point, text_width
from playground.drawing.suits import BLACK, draw_suit, suit_colour
from playground.engine.cards import Card
from playground.engine.game import Game, seat_name

ROOM, WOOD, EDGE, FELT, MAT = "#1f302f", "#7a5334", "#4a3120", "#2c6b55", "#235444"
MARGIN, GAP, WIDEST_SEAT = 14, 8, 380
CARD_WIDTH, CARD_HEIGHT = 48, 67
CHIP_STEP = 43


class CardTable(Scene):
    """A scene of 750 by 560 that starts as a table, with the seats clockwise from bottom left.

    Each seat has a mat, `seat_height` high. A strip `side` wide is left free on the right.

    >>> view = pg.Match(Hoard).view(0)
    >>> table = CardTable(view)
    >>> for seat, hand in enumerate(view.hands):
    ...     with table.mat(seat) as width:
    ...         _ = table.row(10, 34, hand, span=width - 20)
    >>> table.pile(*table.centre, view.deck, "deck")
    """

    CHALK, DIM, GOLD = "#f7f1e1", "#b9cdc6", "#f4c542"  # For writing on the felt and the mats.

    def __init__(
        self, view: Game, seat_height: float = 110, side: float = 0, title: str = "The card table"
    ) -> None:
        super().__init__(750, 560, title)
        self._view, self._seat_height, self._span = view, seat_height, self.width - side
        self.centre: Point = self._span / 2, self.height / 2
        self.rect(0, 0, self.width, self.height, radius=14, fill=ROOM)
        self.rect(0, 0, self._span, self.height, radius=14, fill=WOOD)
        self.rect(7, 7, self._span - 14, self.height - 14, 14, fill=FELT, stroke=EDGE, width=2)

    @contextmanager
    def mat(self, seat: int, active: bool = False) -> Iterator[float]:
        """Draw a seat's mat and name. In the block, draw from its corner; it gives the width.

        The name takes the first 30 of its height. The mat stands for the option that is that name.
        """
        (x, y, width), name = self._place(seat), seat_name(self._view, seat)
        colour, size = seat_colour(self._view, seat), (width, self._seat_height)
        tag = min(text_width(name, 14, bold=True) + 18, width / 2)
        with self.moved(x, y):
            edge = self.GOLD if active else MAT
            self.rect(0, 0, *size, radius=10, fill=MAT, stroke=edge, width=2)
            self.rect(8, 6, tag, 21, radius=10.5, fill=colour)
            self.text(8 + tag / 2, 16.5, name, 14, text_on(colour), bold=True, fit=tag - 8)
            yield width
            self.rect(0, 0, *size, radius=10, fill="none", option=name)

    def in_front(self, seat: int, distance: float) -> Point:
        """Find the point on the felt at some distance from the middle of a mat's edge."""
        x, y, width = self._place(seat)
        return x + width / 2, y + self._seat_height + distance if y == MARGIN else y - distance

    def row(
        self, x: float, y: float, cards: Sequence[Card], span: float, centred: bool = False
    ) -> list[float]:
        """Draw cards of 48 by 67 within `span`, or an empty slot. Return each one's left edge."""
        step = min(CARD_WIDTH + 3, (span - CARD_WIDTH) / max(1, len(cards) - 1))
        if centred:
            x -= (CARD_WIDTH + step * max(0, len(cards) - 1)) / 2
        if not cards:
            self.rect(x, y, CARD_WIDTH, CARD_HEIGHT, 4, stroke=self.DIM, dash="4 5", opacity=0.45)
        edges = [x + index * step for index in range(len(cards))]
        for edge, card in zip(edges, cards, strict=True):
            self.card(edge, y, card, CARD_WIDTH)
        return edges

    def pile(self, x: float, y: float, cards: Sequence[Card], label: str) -> None:
        """Draw a stack centred on a point, with its top card as the viewer knows it and a count."""
        layers = min(4, (len(cards) + 6) // 8)
        left, top = x - CARD_WIDTH / 2, y - CARD_HEIGHT / 2 - 8
        for depth in range(layers, 0, -1):
            corner = left + 1.6 * depth, top + 1.6 * depth
            self.rect(*corner, CARD_WIDTH, CARD_HEIGHT, 4, fill="#ece8dc", stroke="#8d9299")
        self.row(left, top, cards[-1:], CARD_WIDTH)
        self.text(x, top + CARD_HEIGHT + 17, f"{label} {len(cards)}", 13, self.CHALK)

    def chips(self, x: float, y: float, names: Sequence[str], span: float) -> None:
        """Recall standard cards by name, in a line centred on y that shrinks to fit `span`."""
        with self.moved(x, y, scale=min(1, span / (CHIP_STEP * max(1, len(names))))):
            for index, name in enumerate(names):
                left = CHIP_STEP * index
                self.rect(left, -12, CHIP_STEP - 3, 24, radius=4, fill=self.CHALK, tip=name)
                if name == "JK":
                    self.text(left + 20, 0, name, 17, BLACK, bold=True)
                else:
                    self.text(left + 13, 0, name[:-1], 17, suit_colour(name[-1]), bold=True)
                    draw_suit(self, left + 31, 0, name[-1], 14)

    def _place(self, seat: int) -> tuple[float, float, float]:
        seats = self._view.players
        above = [*range(1, 1 + (seats + 1) // 2)]
        line = above if seat in above else [0, *range(seats - 1, len(above), -1)]
        width = min(WIDEST_SEAT, (self._span - 2 * MARGIN + GAP) / len(line) - GAP)
        x = (self._span + GAP) / 2 + (line.index(seat) - len(line) / 2) * (width + GAP)
        return x, MARGIN if seat in above else self.height - MARGIN - self._seat_height, width
