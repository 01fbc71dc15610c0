"""A seat's secret cards in words, for a screen on which a picture's lettering is small."""

import re
from collections import Counter

from playground.drawing.suits import playing_card
from playground.engine.cards import seen_by
from playground.engine.play.copying import inventory
from playground.engine.play.view import View
from playground.words import spoken

_LOOKS = re.compile(r"#[0-9a-f]{6}|.+\.(png|jpe?g|webp|gif)", re.IGNORECASE)


def cards_described(view: View) -> dict[str, Counter[tuple[str, str, str]]]:
    """For each kind of zone that is the seat's, count its cards by name, figures and text."""
    found = {}
    for place, value in vars(view).items():
        zones = [x for x in inventory(value).zones if seen_by(x) == 1 << (view.seat or 0)]
        if cards := [vars(card) for zone in zones for card in zone if not playing_card(card)]:
            found[spoken(place)] = Counter(
                (str(card["name"]), _figures(card), str(card.get("text") or "")) for card in cards
            )
    return found


def _figures(fields: dict[str, object]) -> str:
    return " · ".join(
        f"{spoken(key)} {value}"
        for key, value in fields.items()
        if key not in ("name", "back", "text") and key[0] != "_"
        if type(value) in (str, int, float) and not _LOOKS.fullmatch(str(value))
    )
