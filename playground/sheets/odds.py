"""The exact odds of drawing from a deck."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from playground.arguments import whole_number
from playground.engine.cards import Card
from playground.engine.errors import ParameterError, unknown

MOST_HANDS = 200_000  # That differ in their numbers of each kind.
Wanted = str | Callable[[Card], object]
Count = int | tuple[int, int]


class Odds(Fraction):
    """An exact chance. It is a `Fraction`, which shows itself as a percentage."""

    def __repr__(self) -> str:
        exact = f" (exactly {self})" * (1 < self.denominator < 10**12)
        return f"{100 * float(self):.4g}%{exact}"


def draw_odds(
    deck: Iterable[Card],
    draws: int,
    wanted: Wanted | Mapping[Wanted, Count],
    at_least: int = 1,
    at_most: int | None = None,
) -> Odds:
    """Give the exact chance of drawing enough wanted cards, named or told by a function.

    That is at least one, unless `at_most` is 0. For several kinds at once, give a dict: of the
    fewest of each kind, or of its `(fewest, most)`.

    >>> from playground import standard_deck
    >>> draw_odds(standard_deck(), 5, lambda card: card.rank == 1)
    34.12% (exactly 18472/54145)
    >>> draw_odds(standard_deck(), 2, {"AS": 1, lambda card: card.suit == "H": 1})
    0.9804% (exactly 1/102)
    """
    cards, draws = list(deck), whole_number(draws, "draws")
    if not 0 <= draws <= len(cards):
        raise ParameterError(f"Cannot draw {draws} from a deck of {len(cards)}.")
    if not isinstance(wanted, Mapping):
        least = 0 if (at_least, at_most) == (1, 0) else at_least
        wanted = {wanted: (least, draws if at_most is None else at_most)}
    elif (at_least, at_most) != (1, None):
        raise ParameterError('With several kinds, put the counts in the dict: {"Land": (2, 4)}.')
    if not wanted:
        raise ParameterError('Name the kinds that are wanted: {"Land": 2, "Spell": 1}.')
    spans = [_span(count, draws) for count in wanted.values()]
    kinds = Counter(zip(*(_matches(cards, kind) for kind in wanted), strict=True))
    return Odds(_hands(kinds, draws, spans), math.comb(len(cards), draws))


def _span(count: Any, draws: int) -> range:
    pair = count if isinstance(count, tuple | list) and len(count) == 2 else (count, draws)
    least, most = whole_number(pair[0], "at_least"), whole_number(pair[1], "at_most")
    return range(max(0, least), min(draws, most) + 1)


def _matches(cards: list[Card], kind: Wanted) -> list[bool]:
    found = [bool(kind(card) if callable(kind) else card.name == kind) for card in cards]
    if not callable(kind) and not any(found):
        raise ParameterError(unknown("card", kind, dict.fromkeys(map(str, cards))))
    return found


def _hands(groups: Mapping[tuple[bool, ...], int], draws: int, spans: list[range]) -> int:
    """Count the hands that have enough of each kind. A group's cards are of the same kinds."""
    others = groups.get(none := (False,) * len(spans), 0)
    hands = {(0, (0,) * len(spans)): 1}  # By their size, and their cards of each kind.
    for kinds, size in groups.items():
        if kinds != none:
            grown: Counter[tuple[int, tuple[int, ...]]] = Counter()
            for (held, counts), ways in hands.items():
                for n in range(min(size, draws - held) + 1):
                    more = tuple(count + n * its for count, its in zip(counts, kinds, strict=True))
                    grown[held + n, more] += ways * math.comb(size, n)
                if len(grown) > MOST_HANDS:
                    raise ParameterError("There are too many kinds and draws to count exactly.")
            hands = grown
    return sum(
        ways * math.comb(others, draws - held)
        for (held, counts), ways in hands.items()
        if all(count in span for count, span in zip(counts, spans, strict=True))
    )
