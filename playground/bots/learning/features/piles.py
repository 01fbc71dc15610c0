"""Features of cards, alone and in a pile. Piles change slowly, so the answers are remembered."""

import functools
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from playground.bots.learning.features.tokens import Features, number, token
from playground.engine.cards import Card, seen_by

Face = tuple[tuple[str, Hashable], ...]
MOST_VALUES = 14  # A field with more values than this in one pile is too varied to count.


class Pile(NamedTuple):
    features: Features
    counts: dict[str, Counter[Hashable]]  # By field: how many of the cards seen have each value.
    unseen: int


def face_of(card: Card, eyes: int = -1) -> Face:
    """List a card's short fields. If the seats in `eyes` have not seen it, it has only a back."""
    fields = tuple(vars(card).items()) if seen_by(card) & eyes else (("back", card.back),)
    try:
        return _short(fields)
    except TypeError:  # A field holds a list.
        return _short.__wrapped__(fields)


@functools.lru_cache(4096)
def _short(fields: Face) -> Face:
    tokens = ((name, token(value)) for name, value in fields)
    return tuple((name, value) for name, value in tokens if value not in (None, ""))


def pile_of(path: str, cards: Iterable[Card], eyes: int) -> Pile:
    seen = tuple([tuple(c.__dict__.items()) if seen_by(c) & eyes else () for c in cards])
    try:
        return _pile(path, seen)
    except TypeError:  # A field holds a list.
        return _pile(path, tuple(map(_short.__wrapped__, seen)))


@functools.lru_cache(4096)
def _pile(path: str, faces: tuple[Face, ...]) -> Pile:
    found = dict(number(f"{path}#", len(faces)))
    counts: dict[str, Counter[Hashable]] = {}
    for face, copies in Counter(faces).items():
        for field, value in _short(face):
            if field not in counts:
                counts[field] = Counter()
            counts[field][value] += copies
    counts.pop("back", None)
    for field, values in counts.items():
        name = f"{path}.{field}"
        if len(values) <= MOST_VALUES:
            found.update({f"{name}:{value}": count for value, count in values.items()})
        found[f"{name} alike={min(max(values.values()), 5)}"] = 1.0
        if amounts := [(v, n) for v, n in values.items() if isinstance(v, int | float)]:
            total = sum(value * count for value, count in amounts)
            found[f"{name} sum"] = number("", total).get("", 0.0)
    return Pile(found, counts, faces.count(()))
