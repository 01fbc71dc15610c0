"""What a game draws on."""

from collections.abc import Sequence

from playground.drawing.cards import draw_card
from playground.drawing.shapes import Shapes
from playground.engine.cards import Card


class Scene(Shapes):
    """A drawing, with (0, 0) at its top left. Later shapes cover earlier ones.

    >>> scene = Scene(100, 50)
    >>> scene.circle(25, 25, 20, fill="gold", option="coin")
    >>> 'data-option="0"' in scene.svg(options=["coin", "pass"])
    True
    """

    def card(self, x: float, y: float, card: Card, width: float = 60) -> None:
        """Draw a card, 1.4 times as high as wide, or its back if it is unseen. It tags itself."""
        draw_card(self, x, y, card, width)

    def cards(
        self, x: float, y: float, cards: Sequence[Card], span: float, width: float = 60
    ) -> None:
        """Draw cards in a row from x, overlapping as much as they must to fit in `span`."""
        step = min(width * 1.08, (span - width) / max(1, len(cards) - 1))
        for index, card in enumerate(cards):
            self.card(x + index * step, y, card, width)
