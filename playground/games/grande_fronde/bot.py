"""A rule of thumb for each family: it gives every option a worth, and the best is played."""

from random import Random
from typing import Any

import playground as pg
from playground.games.grande_fronde.common import CARREAU, COEUR, FIGURES, PIQUE, SUITS, TREFLE
from playground.games.grande_fronde.families import Families

GIVING = ("play", "pay", "swap", "forfeit", "shed", "discard")
PATIENCE = 60  # Turns, after which a family would rather pass than play on.


def family_bot(view: Families, options: list[Any], rng: Random) -> Any:
    """Pursue the goal of the family in this seat."""
    worth = (trefle, carreau, coeur, pique)[view.seat or 0]
    return max(options, key=lambda option: worth(view, view.about.step, option) + rng.random())


def trefle(view: Families, step: str, option: Any) -> float:
    """Settle every club that comes to hand, and spend a small one to get the chance."""
    clubs = view.face_up(view.hands[TREFLE], "C")
    if step == "react":
        club, place = view.about.card, view.about.place
        others = [card for card in view.camps[TREFLE] if card.suit != "C"]
        loot = view.face_up(view.cheaper(club, place), "C")
        return {
            "settle": max(map(view.value, clubs), default=1.5),
            "swap": view.value(club) if view.can_make(others, view.value(club)) else -1,
            "take": -2 if place is view.camps[TREFLE] else 2 + view.total(loot) / 3,
            "salvage": 5,
        }.get(option, 0)
    if not isinstance(option, pg.Card):
        return sensible(view, step, option)
    if step == "play" and len(clubs) > 1:
        return (20 if option.suit == "C" else 0) - view.value(option)
    worth = {"C": 10 + 2 * view.value(option), "H": -3}.get(option.suit, 3)
    return -9 if step == "offer" else -worth if step in GIVING else worth


def carreau(view: Families, step: str, option: Any) -> float:
    """Buy many small cards with a few large ones: a wide camp draws more, and ends up rich."""
    if step == "market" and option != "none":
        wares = [card for card in view.pays if card not in view.face_up(view.pays, "H")]
        if not view.can_make(wares, option) and CARREAU not in view.courted():
            return -5
        cheap = sorted(map(view.value, wares))
        bought = sum(sum(cheap[: count + 1]) <= option for count in range(len(cheap)))
        return 4 * bought - 0.4 * int(option)
    if step == "honour" and option != "stop":
        offer = view.offers[view.names.index(option)]
        return -2 * len(offer) - 9 * len(view.face_up(offer, "H"))
    if not isinstance(option, pg.Card):
        return sensible(view, step, option)
    risk = {"C": 8, "H": 12}.get(option.suit, 0)  # A club wakes Trèfle; a heart serves Coeur.
    return view.value(option) - risk if step in GIVING else -view.value(option) - risk


def coeur(view: Families, step: str, option: Any) -> float:
    """Plant a heart wherever there is none, and turn down what the rivals need."""
    if step == "offer":
        return coeur_offer(view, option)
    if not isinstance(option, pg.Card):
        return sensible(view, step, option)
    heart, down = option.suit == "H", option.name in view.face_down
    if step == "replace":  # Even in the Pays, the heart may end up in a camp.
        return 9
    if step == "figure":
        return -4 if heart and CARREAU not in view.courted() else 4
    if step == "flip":
        if option in view.pays:
            return 2 * (heart and not down)
        if option in view.camps[COEUR]:
            return 3 if down else -3
        return (9 if heart else -4) * (1 if down else -1)
    return 0 if not heart else -5 if step in GIVING else 5


def coeur_offer(view: Families, option: pg.Card | str) -> float:
    """Offer Carreau a heart, with other cards until he is known to be able to pay."""
    picked = view.about.picked
    known = [card for card in view.hands[CARREAU] if card.name]
    if not isinstance(option, pg.Card):
        return 9 if picked and view.can_make(known, view.total(picked)) else 0
    if picked:
        return 5 if view.can_make(known, view.total([*picked, option])) else -5
    return 9 if view.face_up([option], "H") and CARREAU not in view.courted() else -9


def pique(view: Families, step: str, option: Any) -> float:
    """Throw everything into the camp, seize a missing figure, and play it in the next turn."""
    missing = [SUITS[seat] for seat in range(PIQUE) if seat not in view.captured()]

    def is_prize(card: pg.Card) -> bool:
        return card.rank in FIGURES and card.suit in missing

    if step == "assault":
        camp = view.camps[view.names.index(option)]
        wins = view.total(view.camps[PIQUE]) > view.total(camp)
        return 10 * wins + 5 * any(map(is_prize, camp))
    if not isinstance(option, pg.Card):
        return sensible(view, step, option)
    if step == "lead":  # Beware of a command that would recall a rival's figure.
        recalls = {card.suit for card in view.above(option)}
        return (
            30 * is_prize(option) + view.value(option) - 15 * bool(recalls and "S" not in recalls)
        )
    if step == "command":
        return 20 - view.value(option) if option.suit == "S" else 0
    if step == "escort":
        return 3
    worth = 20 * is_prize(option) + view.value(option) / 3
    return -9 if step == "offer" else -worth if step in GIVING else worth


def sensible(view: Families, step: str, option: object) -> float:
    """Weigh the words that any family may be offered. It passes when far behind, or weary."""
    if option == "pass":
        behind = 3 * view.score(view.acting) < max(map(view.score, range(4)))
        return 2 if behind or view.turns > PATIENCE else -2
    return 0
