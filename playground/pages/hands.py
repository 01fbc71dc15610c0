"""A seat's secret cards in words, for a screen on which a picture's lettering is small."""

from collections import Counter

from playground.drawing.suits import playing_card
from playground.engine.cards import seen_by
from playground.engine.play.copying import inventory
from playground.engine.play.view import View
from playground.words import spoken


def cards_described(view: View) -> list[tuple[str, int, str]]:
    """Give the name, the copies and the fields of each card in the zones that are the seat's."""
    zones = inventory([*vars(view).values()]).zones
    own = [card for zone in zones if seen_by(zone) == 1 << (view.seat or 0) for card in zone]
    found = Counter((str(x.name), _fields(vars(x))) for x in own if not playing_card(x))
    return [(name, count, text) for (name, text), count in found.items()]


def _fields(fields: dict[str, object]) -> str:
    return ", ".join(
        f"{value}" if key == "text" else f"{spoken(key)} {value}"
        for key, value in fields.items()
        if key not in ("name", "back") and key[0] != "_" and type(value) in (str, int, float)
    )
