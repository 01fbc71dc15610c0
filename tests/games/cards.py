"""Laying out positions of the card games, and reading what a seat is told."""

import re
from xml.etree import ElementTree

import playground as pg
from playground.pages.display import picture

CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[SHDC]|JK)\b")


def restock(state, zones):
    """Gather the zones' cards in the pile, and return a function that deals some out by name."""
    for zone in zones:
        zone.deal(state.pile, len(zone))

    def give(zone, text):
        for name in text.split():
            card = next(card for card in state.pile if card.name == name)
            state.pile.move(card, state.pile)
            state.pile.deal(zone)

    cards = [pg.Card(**vars(card)) for card in state.pile]  # Copies that nobody has seen.
    state.pile = pg.Zone(cards)
    return give


def names(zone):
    return " ".join(card.name for card in zone)


def sizes(zones):
    return [len(zone) for zone in zones]


def told(match, seat):
    """Collect the cards named in a seat's story, view and picture."""
    view = match.view(seat)
    state = {k: v for k, v in vars(match.state).items() if k not in vars(match.rules)}
    seen = [getattr(view, name) for name in [*state, "options", "prompt", "about", "chosen"]]
    tips = re.findall("<title>(.*?)</title>", picture(view).svg(view.options))
    return set(CARD.findall(f"{match.story(seat)} {seen} {tips}"))


def who_knows(match, card):
    return [seat for seat in range(match.rules.players) if card in told(match, seat)]


def pictured(match, seat):
    """Read out a seat's picture: its words, its cards by name, and those it recalls in brackets."""
    svg = ElementTree.fromstring(picture(match.view(seat)).svg())
    words = []
    for shape in svg.iter():
        if shape.tag.endswith("}title") and CARD.fullmatch(shape.text):
            words.append(f"[{shape.text}]")
        elif shape.tag.endswith("}title") and CARD.match(shape.text):
            words.append(CARD.match(shape.text)[0])
        elif shape.text and not re.fullmatch(r"\d+|[AJQK]|JK", shape.text):
            words.append(shape.text)
    return " ".join(words)


def unclickable(match):
    """List the options that the picture of the seat to play does not offer."""
    view = match.view(match.player)
    svg = ElementTree.fromstring(picture(view).svg(view.options))
    tagged = {shape.get("data-option") for shape in svg.iter()}
    return [label for index, label in enumerate(match.labels) if str(index) not in tagged]
