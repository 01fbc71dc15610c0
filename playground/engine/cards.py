"""Cards and zones, which remember who has seen what.

A set of seats is a bit mask, and -1 is everyone. Every rule of knowledge here errs on one side:
a seat may forget what a sharp player would remember, but never learns what it was not shown.
"""

from __future__ import annotations

import enum
import operator
from collections.abc import Iterable
from contextvars import ContextVar
from copy import deepcopy
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NoReturn

from playground.engine.errors import RulesError, listing

if TYPE_CHECKING:
    from playground.engine.run import Run

RUNNING: ContextVar[Run | None] = ContextVar("running", default=None)
ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range})
all_atoms, _new = ATOMS.issuperset, object.__new__
TEMPLATE = -2  # The batch of a card made outside a match.
LOOSE = -1  # The batch of a card that has not been in a zone yet.
MOST_ALTERNATIVES = 1000
_append, _pop, _remove = list.append, list.pop, list.remove  # A zone refuses its own.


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


def several(things: Any) -> Iterable[Any]:
    """Take one thing where several are expected."""
    return things if hasattr(things, "__iter__") else [things]


class Card:
    """Anything that can be secret: a card, a role, a tile, a die under a cup.

    Its name and fields are its face; its back is public. Like a real card, it equals only itself.

    >>> Card("Fireball", cost=3).cost
    3
    """

    # The face is the instance's __dict__. `_batch` is the turn in which the card joined the
    # match, and `_option` its place among the options, on the copies that a match hands out.
    __slots__ = ("__dict__", "_batch", "_option", "_seen")
    _option: int

    def __init__(self, /, name: Any, back: str = "", **fields: Any) -> None:
        if name is None:
            raise RulesError("A card needs a name: None stands for a card that was not seen.")
        self.__dict__ = {"name": name, "back": back, **fields}
        self._seen, self._batch = (0, LOOSE) if RUNNING.get() else (-1, TEMPLATE)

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

    __slots__ = ("_outside", "_sees")

    def __init__(self, cards: Iterable[Card] = (), seen_by: Seats = ()) -> None:
        run = RUNNING.get()
        self._sees, self._outside = mask_of(seen_by), run is None
        fresh, batch = 0, run.state.turns if run else LOOSE
        for card in cards:
            if not isinstance(card, Card):
                raise RulesError(f"A zone holds cards, not {card!r}. Use pg.Card({card!r}).")
            if run is None or card._batch == TEMPLATE:
                card = _minted(card)
            if card._batch == LOOSE:
                card._batch, fresh = batch, fresh + 1
            card._seen |= self._sees
            _append(self, card)
        if run is not None:
            run.zones.append(self)
            if run.results and fresh == len(self) > 0 and self._sees != -1:
                _add_alternatives(self, run)

    def move(self, card: Card, to: Zone, at: int | None = None) -> None:
        """Move a card to the top of a zone, or to index `at` (0 is the bottom).

        Seats that cannot tell which card left, or where it went in, lose track of the candidates.
        """
        run = RUNNING.get()
        plain = type(to) is Zone and not (self._outside or to._outside)
        if plain and at is None and run is not None and run.free_moves > 0:
            run.free_moves -= 1
            try:
                _remove(self, card)
                return _append(to, card)
            except ValueError:
                pass  # The long way explains what is wrong.
        self._about_to_change(to)
        if card not in self:
            raise RulesError(f"{card} is not in this zone, which holds: {listing(self)}.")
        if self._sees != -1:
            self._blur(card, to._sees)
        _remove(self, card)
        card._seen |= to._sees
        if at is None:
            _append(to, card)
        else:
            list.insert(to, at, card)
            to._forget()

    def deal(self, to: Zone, count: int = 1) -> list[Card]:
        """Move cards from the top to another zone, one by one, and return them."""
        run = RUNNING.get()
        plain = type(to) is Zone and not (self._outside or to._outside)
        if plain and count == 1 and run is not None and run.free_moves > 0 and self:
            run.free_moves -= 1
            _append(to, card := _pop(self))
            return [card]
        self._about_to_change(to)
        if not 0 <= count <= len(self):
            raise RulesError(
                f"Cannot deal {count} from a zone that holds {len(self)}. "
                "To deal what is left, ask for min(count, len(zone))."
            )
        dealt = []
        for _ in range(count):
            dealt.append(card := _pop(self))
            card._seen |= to._sees
        list.extend(to, dealt)
        return dealt

    def _about_to_change(self, to: Zone) -> None:
        if not isinstance(to, Zone):
            raise RulesError(f"Cards move to a pg.Zone, not to {type(to).__name__} {to!r}.")
        if run := RUNNING.get():
            run.tick()
            if run.block:
                raise run.changed_inside_together("A card moves")
            if self._outside or to._outside:
                raise RulesError(
                    "This zone was made outside the match, so every game would share it. "
                    "Copy it in setup: self.deck = pg.Zone(DECK)."
                )

    def _forget(self) -> None:
        for card in self:
            card._seen &= self._sees

    def _blur(self, leaving: Card, witnesses: int) -> None:
        """Make each seat forget the cards from the first that may be leaving to the last.

        To a seat that sees it arrive, the candidates are its twins and the unknown cards. Known
        cards between two candidates go too, since their new place would tell which one left.
        """
        outsiders = ~self._sees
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
        parts = list(self), self._sees, self._outside, type(self)
        return zone_of, parts, getattr(self, "__dict__", None)


def zone_of(
    cards: Iterable[Card], sees: int, outside: bool = False, kind: type[Zone] = Zone
) -> Zone:
    """Make a zone of exactly these cards, telling nobody."""
    zone = list.__new__(kind)
    zone._sees, zone._outside = sees, outside
    list.extend(zone, cards)
    return zone


def _add_alternatives(zone: Zone, run: Run) -> None:
    """If cards were made to hold recent secrets, let those that might have been join the match.

    With nothing to be mistaken for, `Card(secret_number)` would be known in every imagined world.
    """
    results, others = run.results.copy(), []
    for card in reversed(zone):
        fields = [(k, v) for k, v in vars(card).items() if k != "back" and type(v) in ATOMS]
        made_of = ((k, r) for r in reversed(results) for k, v in fields if v == r[0])
        if (found := next(made_of, None)) is None:
            return
        field, (value, options) = found
        results.remove(found[1])
        for option in options[:MOST_ALTERNATIVES]:
            if option != value:
                others.append(other := _minted(card))
                vars(other)[field], other._batch = option, card._batch
    run.results = results
    run.zones.append(zone_of(others, 0))


def _minted(template: Card) -> Card:
    card, face = _new(type(template)), template.__dict__
    card.__dict__ = face.copy() if all_atoms(map(type, face.values())) else deepcopy(face)
    card._seen, card._batch = 0, LOOSE
    return card
