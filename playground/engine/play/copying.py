"""Copying states, whatever a designer keeps in them.

`copy.deepcopy` is some thirty times slower, and can neither hide faces nor share a board.
"""

from __future__ import annotations

import enum
import sys
import types
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from playground.engine.cards import TEMPLATE, Card, Unseen, Zone, zone_of
from playground.engine.errors import RulesError
from playground.engine.game import Game, blank_state
from playground.engine.values import ATOMS, FrozenDict, all_atoms, is_graph

T = TypeVar("T")


def is_shared(value: Any) -> bool:
    """Tell whether an object never changes, so that all copies of a state may hold the same one.

    A class of the designer's says so in the standard way: its `__deepcopy__` returns `self`.
    """
    if isinstance(value, type | enum.Enum | types.ModuleType):
        return True
    if isinstance(value, types.BuiltinFunctionType):  # Such as `len`, but not `self.log.append`.
        return isinstance(value.__self__, type | types.ModuleType | None)
    if isinstance(value, types.FunctionType):
        defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        holds_nothing = not value.__closure__ and all_atoms(map(type, defaults))
        return holds_nothing or "<locals>" not in value.__qualname__
    if is_graph(value):  # `nx.freeze` is not enough: it leaves the attributes free to change.
        return isinstance(value.graph, FrozenDict)
    return hasattr(type(value), "__deepcopy__") and value.__deepcopy__({}) is value


class Copier:
    """Copies values. What was one object in the originals is one object in the copies."""

    linked = True  # Whether a card outside a zone is known to be one that lies in a zone.

    def __init__(self) -> None:
        self.memo: dict[int, Any] = {}
        self.held: list[Card] = []  # The cards met outside a zone.
        self.zones: list[Zone] = []  # The zones met.
        self._alive: list[Any] = []  # Temporary originals, whose ids must not be reused.

    def __call__(self, value: T) -> T:
        kind = type(value)
        if kind in ATOMS:
            return value
        copy: T
        if isinstance(value, Card):
            self.held.append(value)
            copy = self.held_card(value)
        elif (copy := self.memo.get(id(value), self)) is self:
            copy = self.memo[id(value)] = _COPIERS.get(kind, Copier._object)(self, value)
        return copy

    def keeping(self, value: T) -> T:
        """Copy a value that may be dropped before this copier is."""
        self._alive.append(value)
        return self(value)

    def game(self, state: Game) -> Game:
        """Copy a state. Its parameters are shared."""
        copy = self.memo[id(state)] = blank_state(state)
        values, fixed = copy.__dict__, state._values
        for name, value in state.__dict__.items():
            if name not in fixed:
                values[name] = value if type(value) in ATOMS else self.__call__(value)
        return copy

    def card(self, card: Card) -> Any:
        """Copy a card that lies in a zone."""
        copy = self.memo.get(id(card))
        if copy is None:
            copy = self.memo[id(card)] = object.__new__(type(card))
            copy._seen, copy._batch = card._seen, card._batch
            copy.__dict__ = self._fields(card.__dict__)
        return copy

    def held_card(self, card: Card) -> Any:
        """Copy a card that something other than a zone refers to."""
        return card if card._batch == TEMPLATE else self.card(card)

    def _fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        if all_atoms(map(type, fields.values())):
            return fields.copy()
        return {name: self(value) for name, value in fields.items()}

    def _list(self, items: list[Any]) -> list[Any]:
        if all_atoms(map(type, items)):
            return items.copy()
        copy: list[Any] = []
        self.memo[id(items)] = copy
        copy += map(self, items)
        return copy

    def _dict(self, items: dict[Any, Any]) -> dict[Any, Any]:
        if all_atoms(map(type, items.values())) and all_atoms(map(type, items)):
            return items.copy()
        copy: dict[Any, Any] = {}
        self.memo[id(items)] = copy
        copy.update(zip(map(self, items), map(self, items.values()), strict=True))
        return copy

    def _set(self, items: set[Any]) -> set[Any]:
        return items.copy() if all_atoms(map(type, items)) else set(map(self, items))

    def _frozen(self, items: tuple[Any, ...] | frozenset[Any]) -> Any:
        if all_atoms(map(type, items)):
            return items
        copies = list(map(self, items))
        same = all(copy is item for copy, item in zip(copies, items, strict=True))
        return items if same else type(items)(copies)

    def _zone(self, zone: Zone) -> Zone:
        self.zones.append(zone)
        return zone_of(map(self.card, zone[:]), zone._seen, zone._outside, type(zone))

    def _method(self, method: types.MethodType) -> types.MethodType:
        return types.MethodType(method.__func__, self(method.__self__))

    def _object(self, value: Any) -> Any:
        if isinstance(value, Game):
            return self.game(value)
        if isinstance(value, Zone):
            zone = self.memo[id(value)] = self._zone(value)
            vars(zone).update(self._fields(vars(value)))
            return zone
        if type(value) is getattr(sys.modules.get("numpy"), "ndarray", None):
            return self._array(value)
        if is_shared(value):
            return value
        return self._closure(value) if type(value) is types.FunctionType else self._rebuilt(value)

    def _array(self, array: Any) -> Any:
        """Copy a NumPy array. One that is a part of another stays a part of that one's copy."""
        numpy, whole, base = sys.modules["numpy"], array, array
        while (base := getattr(base, "base", None)) is not None:
            whole = base if isinstance(base, numpy.ndarray) else whole
        if whole is array or not whole.flags.forc:
            return self._rebuilt(array)
        memory, offset = self(whole).ravel("K"), array.ctypes.data - whole.ctypes.data
        if array.dtype.hasobject:
            first = memory[offset // array.itemsize :]
            return numpy.lib.stride_tricks.as_strided(first, array.shape, array.strides)
        return numpy.ndarray(array.shape, array.dtype, memory, offset, array.strides)

    def _closure(self, old: Any) -> Any:
        """Copy a lambda or an inner function, so that its `self` is the new state."""
        cells = tuple(types.CellType() for _ in old.__closure__ or ())
        new = types.FunctionType(old.__code__, old.__globals__, old.__name__, None, cells)
        self.memo[id(old)] = new
        new.__defaults__, new.__kwdefaults__ = self(old.__defaults__), self(old.__kwdefaults__)
        new.__qualname__, new.__dict__ = old.__qualname__, self._fields(vars(old))
        for cell, source in zip(cells, old.__closure__ or (), strict=True):
            with suppress(ValueError):  # The variable is not assigned yet.
                cell.cell_contents = self(source.cell_contents)
        return new

    def _rebuilt(self, value: Any) -> Any:
        """Copy any other object by the protocol that `copy` and `pickle` use."""
        make, arguments, state, items, pairs = parts = parts_of(value)
        self._alive.append(parts)
        copy = self.memo[id(value)] = make(*self(arguments))
        if state is not None and hasattr(copy, "__setstate__"):
            copy.__setstate__(self(state))
        elif state is not None:
            for fields in state if isinstance(state, tuple) else [state]:
                for name, field in (fields or {}).items():
                    object.__setattr__(copy, name, self(field))
        for item in items:
            copy.append(self(item))
        for key, item in pairs:
            copy[self(key)] = self(item)
        return copy


_COPIERS: dict[type, Callable[[Copier, Any], Any]] = {
    list: Copier._list,
    dict: Copier._dict,
    set: Copier._set,
    tuple: Copier._frozen,
    frozenset: Copier._frozen,
    Zone: Copier._zone,
    types.MethodType: Copier._method,
}


def parts_of(value: Any) -> tuple[Any, Any, Any, list[Any], list[Any]]:
    """Take an object apart: its maker, that one's arguments, its state, items and pairs."""
    try:
        make, arguments, state, items, pairs = (*value.__reduce_ex__(4), None, None, None)[:5]
    except TypeError:
        raise RulesError(
            f"The state holds a {type(value).__name__}, which cannot be copied. "
            "Keep plain data on self: a list rather than a generator or an open file."
        ) from None
    return make, arguments, state, list(items or ()), list(pairs or ())


class SeatCopier(Copier):
    """Copies values as one seat knows them: an unseen card keeps only its back."""

    def __init__(self, seat: int) -> None:
        super().__init__()
        self.bit = 1 << seat
        self.linked = False

    def card(self, card: Card) -> Any:
        if card._seen & self.bit:
            copy = super().card(card)
            copy._seen, copy._batch = self.bit, 0
            return copy
        return self.memo.get(id(card)) or self.memo.setdefault(id(card), Unseen(card.back))

    def held_card(self, card: Card) -> Any:
        """Unless `linked`, do not tell where an unseen card lies: it may have been shuffled."""
        if card._seen & self.bit or self.linked:
            return super().held_card(card)
        return Unseen(card.back)


class _Finder(Copier):
    def card(self, card: Card) -> Any:
        """Leave a plain card uncopied: such cards are most of a state, and hold nothing."""
        return card if all_atoms(map(type, card.__dict__.values())) else super().card(card)


def inventory(value: Any) -> Copier:
    """Go through a value, to learn from the copier which zones and cards it holds."""
    (finder := _Finder())(value)
    return finder


def cards_in(value: Any) -> list[Card]:
    """List the cards that a value holds, in a zone or not."""
    found = inventory(value)
    return found.held + [card for zone in found.zones for card in zone]
