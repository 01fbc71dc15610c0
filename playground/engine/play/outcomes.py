"""Weighted picks, and cards that are made to hold an outcome."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from numbers import Real
from typing import Any

from playground.engine.cards import LOOSE, TEMPLATE, Card, Zone, minted
from playground.engine.errors import RulesError
from playground.engine.game import Weights
from playground.engine.play.chance import Stream
from playground.engine.values import is_plain

MOST_ALTERNATIVES = 1000
Outcome = tuple[Any, Sequence[Any]]  # A roll, pick or sealed choice, and what it might have been.


def counts_of(bag: Mapping[Any, Any]) -> Weights | None:
    """Take a dict of numbers for a bag, unless all its counts are the same."""
    counts = list(bag.values())
    numeric = all(type(count) is not bool and isinstance(count, Real) for count in counts)
    return counts if numeric and (len(set(counts)) > 1 or 0 in counts) else None


def weighted(options: Sequence[Any], weights: Weights, rng: Stream) -> int:
    """Draw the index of an option."""
    listed: list[Any] = list(map(weights.get, options) if isinstance(weights, Mapping) else weights)
    if len(listed) != len(options) or None in listed or min(listed) < 0 or not sum(listed) > 0:
        raise RulesError(f"pick() needs a weight from 0 for each option, not {listed}.")
    totals = list(accumulate(listed))
    return bisect(totals, rng.random() * totals[-1], hi=len(totals) - 1)


def is_new_card(option: Any) -> bool:
    return isinstance(option, Card) and option._batch in (LOOSE, TEMPLATE)


def alternatives(zone: Zone, outcomes: list[Outcome]) -> tuple[list[Card], list[Outcome]] | None:
    """If cards were made to hold outcomes, give those that might have been, and the outcomes left.

    With nothing to be mistaken for, `Card(secret_number)` would be known in every imagined world.
    """
    left, others = outcomes.copy(), []
    for card in reversed(zone):
        fields = [(k, v) for k, v in vars(card).items() if k != "back" and is_plain(v)]
        made_of = ((k, outcome) for outcome in reversed(left) for k, v in fields if v == outcome[0])
        if (found := next(made_of, None)) is None:
            return None
        field, (value, options) = found
        left.remove(found[1])
        for option in options[:MOST_ALTERNATIVES]:
            if option != value:
                others.append(other := minted(card))
                vars(other)[field], other._batch = option, card._batch
    return others, left
