"""Options: their labels, which are for people, their keys, and finding one among others."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from playground.engine.cards import TEMPLATE, Card
from playground.engine.errors import RulesError
from playground.engine.game import READY
from playground.engine.play.comparing import digest
from playground.engine.play.copying import SeatCopier, cards_in
from playground.engine.values import ATOMS


def ordered(options: Any, verb: str) -> Sequence[Any]:
    """Return options as a sequence, refusing those that a replay could not rely on."""
    if type(options) in READY and options:
        return options[:]  # type: ignore[no-any-return]
    if isinstance(options, set | frozenset):
        raise RulesError(f"{verb}() was given a set, whose order varies. Use sorted(options).")
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise RulesError(f"{verb}() takes a list of options, not {options!r}.")
    sequence = options if isinstance(options, range) else list(options)
    if not sequence:
        raise RulesError(f"{verb}() was given no options. Test for that first, or offer a pass.")
    return sequence


def labels(options: Iterable[Any]) -> tuple[str, ...]:
    """Give each option a label of its own.

    >>> labels(["Guard", 7, "Guard"])
    ('Guard', '7', 'Guard #2')
    """
    plain = tuple(map(str, options))
    if " at 0x" in "".join(plain):  # An object with no words of its own: its address would vary.
        plain = tuple(re.sub(r"<(?:\S*\.)?(\w+) object at 0x\w+>", r"\1", text) for text in plain)
    taken = set(plain)
    if len(taken) == len(plain):
        return plain
    counts: dict[str, int] = {}
    numbered = []
    for text in plain:
        counts[text] = counts.get(text, 0) + 1
        while counts[text] > 1 and f"{text} #{counts[text]}" in taken:
            counts[text] += 1
        numbered.append(f"{text} #{counts[text]}" if counts[text] > 1 else text)
    return tuple(numbered)


class PrivateKey(str):
    """The key of an option that holds a card which some seats have not seen."""


def key_of(option: Any, seat: int) -> Hashable:
    """Identify an option as the seat that is choosing knows it, the same in every world."""
    if type(option) in ATOMS:
        return option  # type: ignore[no-any-return]
    if isinstance(option, Card):
        cards, text = [option], str(option) if option._seen >> seat & 1 else option.back
    else:
        copy = SeatCopier(seat)
        text, cards = str(copy(option)), copy.held
    return PrivateKey(text) if any(card._seen != -1 for card in cards) else text


def numbered(options: tuple[Any, ...]) -> tuple[Any, ...]:
    """Mark the cards in copied options with their places, so that twins can be told apart."""
    for place, card in enumerate(cards_in(options)):
        if card._batch != TEMPLATE:
            card._option = place
    return options


def index_of(option: Any, options: Sequence[Any]) -> int | None:
    """Find an option: the very object if it is there, or else an equal one."""
    for index, other in enumerate(options):
        if other is option:
            return index
    for index, other in enumerate(options):
        if isinstance(other, bool) == isinstance(option, bool) and (other == option) is True:
            return index
    return None


def original_of(option: Any, options: Sequence[Any]) -> int | None:
    """Find an option, or else the one that it is a copy of, from a view or from `match.state`."""
    if (index := index_of(option, options)) is not None or type(option) in ATOMS:
        return index
    shape, cards, twins = digest(option, faces=False), cards_in(option), []
    for index, other in enumerate(options):
        theirs = cards_in(other)
        if digest(other, faces=False) == shape and all(map(_may_be, cards, theirs)):
            if _places(cards) == _places(theirs) != []:
                return index
            twins.append(index)
    return twins[0] if twins and all(card.name is not None for card in cards) else None


def _places(cards: list[Card]) -> list[int]:
    return [card._option for card in cards if hasattr(card, "_option")]


def _may_be(copy: Card, card: Card) -> bool:
    if copy.name is None:
        return bool(copy.back == card.back)
    return bool(digest(vars(copy), faces=False) == digest(vars(card), faces=False))
