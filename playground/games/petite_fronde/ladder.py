"""The ladder of combinations: which rung a play reaches, and what a ladder may be made of."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import playground as pg

if TYPE_CHECKING:
    from playground.games.petite_fronde.rules import PetiteFronde

CARDS = {card.name: card for card in pg.standard_deck()}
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
def ladder(combinations: tuple[Any, ...], leaders: tuple[str, ...]) -> tuple[Rung, ...]:
    """List the rungs, best first. Each leader heads its suit."""
    rungs = [Rung(*row) for row in combinations]
    for card in leaders:
        suit = CARDS[card].suit
        place = next((i for i, rung in enumerate(rungs) if rung.suit == suit), len(rungs))
        rungs.insert(place, Rung(TITLES[suit], suit, (1,), False, card))
    return tuple(rungs)


def best_combination(rules: PetiteFronde, cards: Sequence[pg.Card]) -> Combination:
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


def check_cards(names: Any) -> str | None:
    if not isinstance(names, tuple) or not all(name in CARDS for name in names):
        return "it must be a list of cards, such as ['AH', '10D']."
    return None


def check_leaders(names: Any, rules: PetiteFronde) -> str | None:
    if problem := check_cards(names) or check_cards(rules.wilds):
        return problem
    if len({CARDS[name].suit for name in names}) < len(names):
        return "a suit has one leader at most."
    return "a leader cannot be wild." if set(names) & set(rules.wilds) else None


def check_combinations(rows: Any) -> str | None:
    for row in rows if isinstance(rows, tuple) else [rows]:
        match row:
            case (str(), "S" | "H" | "D" | "C", (_, *_) as sizes, bool()) if all(
                type(size) is int and size > 0 for size in sizes
            ):
                continue
        return (
            "each row is a name, a suit (S, H, D or C), its sizes, and whether ranks must follow, "
            f"such as ('Suite', 'H', [1, 2, 3], True), not {row!r}."
        )
    return None
