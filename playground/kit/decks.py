"""The standard playing cards."""

from playground.engine.cards import Card

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"


def standard_deck(jokers: int = 0, back: str = "") -> list[Card]:
    """Make the 52 cards, each with a `rank` from 1 (Ace) to 13 and a `suit`, and any Jokers.

    >>> deck = standard_deck(jokers=2)
    >>> deck[0], deck[22], deck[22].rank, deck[22].suit, deck[-1]
    (AS, 10H, 10, 'H', JK)
    """
    cards = [
        Card(f"{letter}{suit}", back, rank=rank, suit=suit)
        for suit in SUITS
        for rank, letter in enumerate(RANKS, 1)
    ]
    return cards + [Card("JK", back, rank=0, suit="") for _ in range(jokers)]
