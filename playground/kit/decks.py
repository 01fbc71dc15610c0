"""The standard playing cards, and things that are done with hands."""

from collections.abc import Iterable, Sequence

from playground.engine.cards import Card, Zone
from playground.engine.errors import RulesError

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


def distinct(cards: Iterable[Card]) -> list[Card]:
    """Keep the first of each kind of card, to offer a seat. It must have seen them all.

    >>> distinct([Card("Gold", coins=3), Card("Farm"), Card("Gold", coins=3)])
    [Gold, Farm]
    """
    kept: list[Card] = []
    for card in cards:
        if not isinstance(card, Card):
            raise RulesError(f"distinct() takes cards, not {card!r}.")
        if all(vars(card) != vars(other) for other in kept):
            kept.append(card)
    return kept


def pass_hands(hands: Sequence[Zone], step: int = 1) -> None:
    """Pass each hand's cards to the next seat; or, with `step=-1`, to the one before.

    >>> hands = [Zone([Card("Ace"), Card("Two")]), Zone(), Zone([Card("King")])]
    >>> pass_hands(hands)
    >>> hands
    [[King], [Ace, Two], []]
    """
    if not all(isinstance(hand, Zone) for hand in hands):
        raise RulesError("pass_hands() takes a list of zones, one for each seat.")
    on_the_way = [Zone() for _ in hands]
    for hand, packet in zip(hands, on_the_way, strict=True):
        hand.deal(packet, len(hand))
    for seat, packet in enumerate(on_the_way):
        packet.deal(hands[(seat + step) % len(hands)], len(packet))
