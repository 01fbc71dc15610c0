"""Cards and zones, which remember who has seen what.

A set of seats is a bit mask, and -1 is everyone. Every rule of knowledge here errs on one side:
a seat may forget what a sharp player would remember, but never learns what it was not shown.
"""

from __future__ import annotations

import enum
import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NoReturn

from playground.engine.errors import RulesError, listing
from playground.engine.values import all_atoms, several

TEMPLATE = -2  # The batch of a card made outside a match.
LOOSE = -1  # The batch of a card that has not been in a zone yet.
_append, _pop, _remove = list.append, list.pop, list.remove  # A zone refuses its own.


class Dealer:
    """Whom zones answer to: the run that is being played, or outside a match this class itself."""

    free = False  # Whether cards may move now with nobody keeping track.
    calls: Iterator[None]

    def admit(self, zone: Zone) -> None:
        """Take in a new zone."""

    def permit(self, source: Zone, to: Zone) -> None:
        """Refuse a move that is not allowed now."""
        if not isinstance(to, Zone):
            raise RulesError(f"Cards move to a pg.Zone, not to {type(to).__name__} {to!r}.")

    def shuffle(self, pile: Zone) -> None:
        raise RulesError("Cards can be shuffled only while setup() or turn() is being played.")

    def tell(self, event: str, *details: Any) -> None:
        """Pass an event on to any observers."""


OUTSIDE = Dealer()
_DEALER = ContextVar("dealer", default=OUTSIDE)
enter, leave = _DEALER.set, _DEALER.reset


@contextmanager
def dealing(dealer: Dealer) -> Iterator[None]:
    token = enter(dealer)
    try:
        yield
    finally:
        leave(token)


class Everyone(enum.Enum):
    """All the seats, as in `Zone(seen_by=EVERYONE)`."""

    EVERYONE = "everyone"

    def __repr__(self) -> str:
        return "EVERYONE"


EVERYONE = Everyone.EVERYONE
Seats = Iterable[int] | int | Everyone


def mask_of(seats: Seats) -> int:
    """Turn a seat, several seats or `EVERYONE` into a bit mask."""
    if seats is EVERYONE:
        return -1
    try:
        mask = 0
        for seat in several(seats):
            mask |= 1 << operator.index(seat)
        return mask
    except (TypeError, ValueError):
        raise RulesError(f"Expected seat numbers or pg.EVERYONE, not {seats!r}.") from None


class Card:
    """Anything that can be secret: a card, a role, a tile, a die under a cup.

    Its name and fields are its face; its back is public. Like a real card, it equals only itself.

    >>> Card("Fireball", cost=3).cost
    3
    """

    # The face is the instance's __dict__. `_batch` is the turn in which the card joined the
    # match, and `_option` its place among the cards on offer, on the copies handed out.
    __slots__ = ("__dict__", "_batch", "_option", "_seen")
    _option: int

    def __init__(self, /, name: Any, back: str = "", **fields: Any) -> None:
        if name is None:
            raise RulesError("A card needs a name: None stands for a card that was not seen.")
        self.__dict__ = {"name": name, "back": back, **fields}
        self._seen, self._batch = (-1, TEMPLATE) if _DEALER.get() is OUTSIDE else (0, LOOSE)

    def __repr__(self) -> str:
        return str(self.name)

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...
        def __setattr__(self, field: str, value: Any) -> None: ...


class Unseen(Card):
    """What a view holds in place of a card that its seat has not seen: a back, and None."""

    __slots__ = ()

    def __init__(self, back: str) -> None:
        self.__dict__ = {"name": None, "back": back}
        self._seen, self._batch = 0, LOOSE

    def __getattr__(self, field: str) -> None:
        if field.startswith("_"):
            raise AttributeError(field)

    def __repr__(self) -> str:
        return f"a card ({self.back})" if self.back else "a card"


class Zone(list[Card]):
    """A pile, a hand or a row: a sequence of cards, top last, that some seats can see.

    Read it like a list. Change it with `move`, `deal` and the game's `shuffle`.

    >>> deck, hand = Zone([Card("Ace"), Card("King")]), Zone(seen_by=[0])
    >>> deck.deal(hand)
    [King]
    >>> hand.move(hand[0], deck, at=0)
    >>> deck
    [King, Ace]
    """

    __slots__ = ("_outside", "_seen")

    def __init__(self, cards: Iterable[Card] = (), seen_by: Seats = ()) -> None:
        dealer = _DEALER.get()
        self._seen, self._outside = mask_of(seen_by), dealer is OUTSIDE
        for card in cards:
            if not isinstance(card, Card):
                raise RulesError(f"A zone holds cards, not {card!r}. Use pg.Card({card!r}).")
            if self._outside or card._batch == TEMPLATE or (card._batch == LOOSE and card in self):
                card = minted(card)
            card._seen |= self._seen
            _append(self, card)
        dealer.admit(self)

    def __iter__(self) -> Iterator[Card]:
        """Go through the cards that are here now, even if the loop moves them."""
        return iter(self.copy())

    def move(self, card: Card, to: Zone, at: int | None = None) -> None:
        """Move a card to the top of a zone, or to index `at` (0 is the bottom).

        Seats that cannot tell which card left, or where it went in, lose track of the candidates.
        """
        dealer = _DEALER.get()
        if dealer.free and at is None and type(to) is Zone and not (self._outside or to._outside):
            next(dealer.calls)
            try:
                _remove(self, card)
                return _append(to, card)
            except ValueError:
                pass  # The long way explains what is wrong.
        dealer.permit(self, to)
        if card not in self:
            what = card if isinstance(card, Card) else f"move() takes one card. {card!r}"
            raise RulesError(f"{what} is not in this zone, which holds: {listing(self)}.")
        if self._seen != -1:
            self._blur(card, to._seen)
        dealer.tell("taken", card, self)
        _remove(self, card)
        card._seen |= to._seen
        if at is None:
            _append(to, card)
        else:
            list.insert(to, at, card)
            to._forget()
            dealer.tell("mixed", to)
        dealer.tell("moved", [card], self, to)

    def deal(self, to: Zone, count: int = 1, refill: Zone | None = None) -> list[Card]:
        """Move cards from the top to another zone, one by one, and return them.

        If it runs out, any `refill` is shuffled into it. If both do, fewer cards are dealt.
        """
        dealer = _DEALER.get()
        if refill is not None and count > len(self):
            dealer.permit(self, refill)
            dealt = self.deal(to, len(self))
            refill.deal(self, len(refill))
            dealer.shuffle(self)
            return dealt + self.deal(to, min(count - len(dealt), len(self)))
        free = dealer.free and type(to) is Zone and not (self._outside or to._outside)
        if free and count == 1 and self:
            next(dealer.calls)
            _append(to, card := _pop(self))
            return [card]
        dealer.permit(self, to)
        if not 0 <= count <= len(self):
            raise RulesError(
                f"Cannot deal {count} from a zone that holds {len(self)}. "
                "Ask for min(count, len(zone)), or have the discards reshuffled with refill=."
            )
        dealt = [_pop(self) for _ in range(count)]
        for card in dealt:
            card._seen |= to._seen
            _append(to, card)
        dealer.tell("moved", dealt, self, to)
        return dealt

    def _forget(self) -> None:
        for card in self:
            card._seen &= self._seen

    def _blur(self, leaving: Card, witnesses: int) -> None:
        """Make each seat forget the cards from the first that may be leaving to the last.

        To a seat that sees it arrive, the candidates are its twins and the unknown cards. Known
        cards between two candidates go too, since their new place would tell which one left.
        """
        outsiders = ~self._seen
        for card in self:
            if card._seen & outsiders:
                break
        else:
            return
        face, back = vars(leaving), leaving.back
        suspects = [
            0 if card.back != back else -1 if vars(card) == face else ~(witnesses & card._seen)
            for card in self
        ]
        unsure = before = 0
        for seats in suspects:
            unsure |= before & seats
            before |= seats
        after = reversed(list(accumulate(reversed(suspects), operator.or_)))
        for card, left, right in zip(self, accumulate(suspects, operator.or_), after, strict=True):
            card._seen &= ~(left & right & unsure & outsiders)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RulesError(
            "A zone is not changed like a list. Use zone.move(card, to), zone.deal(to) or "
            "self.shuffle(zone). To bring in new cards: pg.Zone(cards).deal(zone, len(cards))."
        )

    append = extend = insert = pop = remove = clear = sort = reverse = shuffle = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        parts = list(self), self._seen, self._outside, type(self)
        return zone_of, parts, getattr(self, "__dict__", None)


def zone_of(
    cards: Iterable[Card], seen: int, outside: bool = False, kind: type[Zone] = Zone
) -> Zone:
    """Make a zone of exactly these cards, telling nobody."""
    zone = list.__new__(kind)
    zone._seen, zone._outside = seen, outside
    list.extend(zone, cards)
    return zone


def minted(template: Card) -> Card:
    """Make a card with the same face, that nobody has seen."""
    card, face = object.__new__(type(template)), template.__dict__
    card.__dict__ = face.copy() if all_atoms(map(type, face.values())) else deepcopy(face)
    card._seen, card._batch = 0, LOOSE
    return card


def seen_by(thing: Card | Zone) -> int:
    """Give the seats that know a card's face, or that see into a zone, as a mask."""
    return thing._seen


def deck_of(card: Card) -> tuple[int, str]:
    """Give what the cards of one deck share: the turn in which they were made, and their back."""
    return card._batch, card.back
