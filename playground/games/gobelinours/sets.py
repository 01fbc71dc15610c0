"""What cards are worth: alone in a duel, and together in a cache."""

from collections.abc import Iterable
from typing import NamedTuple

import playground as pg

JOKER, ACE, LARGEST_SET = "JK", 14, 4
SUIT_ORDER = {"S": 4, "H": 3, "D": 2, "C": 1}
RANK_NAMES = {11: "Jack", 12: "Queen", 13: "King", ACE: "Ace"}


def height(card: pg.Card) -> int:
    """Give a card's rank, with Aces high and the Joker at 0."""
    return ACE if card.rank == 1 else int(card.rank)


class Set(NamedTuple):
    """Cards of one rank. The fields are in the order in which two sets are compared."""

    size: int = 0
    rank: int = 0
    real_cards: int = 0  # The rest are Jokers.
    best_suit: int = 0

    @property
    def points(self) -> float:
        """Keep that order in one number: the size, with the rest as a fraction."""
        return self.size + (self.rank + (self.real_cards + self.best_suit / 5) / 5) / 15

    def __str__(self) -> str:
        if not self.real_cards:
            return ["nothing", "a lone Joker", "a pair of Jokers"][self.size]
        rank = RANK_NAMES.get(self.rank, self.rank)
        words = [f"a lone {rank}", f"a pair of {rank}s", f"three {rank}s", f"four {rank}s"]
        jokers = ["", " with a Joker", " with both Jokers"][self.size - self.real_cards]
        return words[self.size - 1] + jokers


def best_set(cards: Iterable[pg.Card]) -> Set:
    """Find the best set among some cards.

    >>> print(best_set(c for c in pg.standard_deck(1) if c.name in ("AS", "7H", "7C", "JK")))
    three 7s with a Joker
    """
    suits: dict[int, list[int]] = {}
    for card in cards:
        suits.setdefault(height(card), []).append(SUIT_ORDER.get(card.suit, 0))
    jokers = len(suits.pop(0, ()))
    sets = [
        Set(min(LARGEST_SET, len(held) + jokers), rank, len(held), max(held))
        for rank, held in suits.items()
    ]
    return max(sets, default=Set(jokers, ACE) if jokers else Set())
