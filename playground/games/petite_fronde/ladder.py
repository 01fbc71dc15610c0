"""The ladder of combinations: which rung a play reaches."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import playground as pg
from playground.games.petite_fronde.state import CARDS, PetiteFrondeState, Row

TITLES = {"S": "Chef", "H": "Reine", "D": "Denier", "C": "Meneur"}  # Of each suit's leader.


class Rung(NamedTuple):
    """A kind of combination: a row of the `combinations` parameter, or a leader alone."""

    name: str
    suit: str
    sizes: tuple[int, ...]
    consecutive: bool
    leader: str | None = None


class Combination(NamedTuple):
    """What a play makes. The greater beats the lesser, and the lowest rung is 1."""

    level: int = 0
    top_rank: int = 0  # Of the cards that are not wild.
    name: str = "no combination"


@lru_cache
def ladder(combinations: tuple[Row, ...], leaders: tuple[str, ...]) -> tuple[Rung, ...]:
    """List the rungs, best first. Each leader heads its suit."""
    rungs = [Rung(*row) for row in combinations]
    for card in leaders:
        suit = CARDS[card].suit
        place = next((i for i, rung in enumerate(rungs) if rung.suit == suit), len(rungs))
        rungs.insert(place, Rung(TITLES[suit], suit, (1,), False, card))
    return tuple(rungs)


def best_combination(rules: PetiteFrondeState, cards: Sequence[pg.Card]) -> Combination:
    """Find the highest rung that some cards reach, whatever the other players have laid."""
    plain = [card for card in cards if card.name not in rules.wilds]
    suits = {card.suit for card in plain}
    leader = next((card.name for card in plain if card.name in rules.leaders), None)
    if len(cards) > 1 and rules.leaders_join:
        leader = None
    if len(suits) <= 1:
        rungs = ladder(rules.combinations, rules.leaders)
        ranked = plain if rules.wild_rank == "any" else cards
        for place, rung in enumerate(rungs):
            fits = rung.leader == leader and len(cards) in rung.sizes and suits <= {rung.suit}
            if fits and (not rung.consecutive or is_run(ranked, len(cards))):
                top_rank = max((card.rank for card in plain), default=0)
                return Combination(len(rungs) - place, top_rank, rung.name)
    return Combination()


def is_run(cards: Sequence[pg.Card], length: int) -> bool:
    """Tell whether cards all have a place of their own in a run of some length."""
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) and (not ranks or max(ranks) - min(ranks) < length)
