"""Copying and comparing states, whatever a designer keeps in them.

`copy.deepcopy` is some thirty times slower, and can neither hide faces nor share a board.
"""

from __future__ import annotations

import enum
import types
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from playground.engine import hooks
from playground.engine.cards import ATOMS, TEMPLATE, Card, Unseen, Zone, all_atoms, zone_of
from playground.engine.errors import RulesError
from playground.engine.game import Game, blank_state

T = TypeVar("T")
_NAMED = (type, enum.Enum, types.ModuleType, types.BuiltinFunctionType)


def is_shared(value: Any) -> bool:
    """Tell whether an object never changes, so that all copies of a state may hold the same one.

    A class of the designer's says so in the standard way: its `__deepcopy__` returns `self`.
    """
    if isinstance(value, _NAMED):
        return True
    if isinstance(value, types.FunctionType):
        return not value.__closure__ or "<locals>" not in value.__qualname__
    if hooks.graphs.is_graph(value):
        return bool(getattr(value, "frozen", False))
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
        return zone_of(map(self.card, zone), zone._sees, zone._outside, type(zone))

    def _method(self, method: types.MethodType) -> types.MethodType:
        return types.MethodType(method.__func__, self(method.__self__))

    def _object(self, value: Any) -> Any:
        if isinstance(value, Game):
            return self.game(value)
        if isinstance(value, Zone):
            zone = self.memo[id(value)] = self._zone(value)
            vars(zone).update(self._fields(vars(value)))
            return zone
        if is_shared(value):
            return value
        return self._closure(value) if type(value) is types.FunctionType else self._rebuilt(value)

    def _closure(self, old: Any) -> Any:
        """Copy a lambda or an inner function, so that its `self` is the new state."""
        cells = tuple(types.CellType() for _ in old.__closure__)
        new = types.FunctionType(old.__code__, old.__globals__, old.__name__, None, cells)
        self.memo[id(old)] = new
        new.__defaults__, new.__kwdefaults__ = self(old.__defaults__), self(old.__kwdefaults__)
        for cell, source in zip(cells, old.__closure__, strict=True):
            cell.cell_contents = self(source.cell_contents)
        return new

    def _rebuilt(self, value: Any) -> Any:
        """Copy any other object by the protocol that `copy` and `pickle` use."""
        make, arguments, state, items, pairs = parts = _parts(value)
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


def _parts(value: Any) -> tuple[Any, Any, Any, list[Any], list[Any]]:
    try:
        make, arguments, state, items, pairs = (*value.__reduce_ex__(4), None, None, None)[:5]
    except TypeError:
        raise RulesError(
            f"The state holds a {type(value).__name__}, which cannot be copied. "
            "Keep plain data on self: a list rather than a generator or an open file."
        ) from None
    return make, arguments, state, list(items or ()), list(pairs or ())


def flat_names(state: Game) -> list[str] | None:
    """Name a state's containers, if they are distinct and hold only atoms."""
    values = vars(state)
    names = [k for k, v in values.items() if type(v) not in ATOMS and k not in state._values]
    for value in map(values.__getitem__, names):
        items = [*value, *value.values()] if type(value) is dict else value
        if type(value) not in (list, dict, set) or not all_atoms(map(type, items)):
            return None
    return names if len({id(values[name]) for name in names}) == len(names) else None


def flat_copy(state: Game, names: Sequence[str]) -> Game:
    """Copy a state that has `flat_names`, with no need to look at what it holds."""
    copy = blank_state(state)
    values = copy.__dict__
    values.update(state.__dict__)
    for name in names:
        values[name] = values[name].copy()
    return copy


class Veil(Copier):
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


def digest(value: Any, above: tuple[int, ...] = ()) -> Any:
    """Reduce a state to plain values, which are equal when two states read the same."""
    kind = type(value)
    if kind in ATOMS:
        return value if value == value else "nan"
    if id(value) in above:
        return above.index(id(value))
    above = (*above, id(value))
    if kind is list or kind is tuple or isinstance(value, Zone):
        return [item if type(item) is int else digest(item, above) for item in value]
    if kind is set or kind is frozenset:
        return sorted(repr(digest(item, above)) for item in value)
    if kind is dict:  # Its order is left out: it may come from a set's.
        return {repr(digest(key, above)): digest(item, above) for key, item in value.items()}
    if isinstance(value, Card):
        return value._seen, digest(list(vars(value).values()), above)
    if isinstance(value, Game):
        return digest({k: v for k, v in vars(value).items() if k not in value._values}, above)
    if isinstance(value, enum.Enum):
        return value.name
    if kind in (types.FunctionType, types.MethodType) or is_shared(value):
        return getattr(value, "__qualname__", kind.__qualname__)
    if hooks.graphs.is_graph(value):  # Its own fields include caches, which reading fills.
        return digest([dict(value.nodes(data=True)), list(value.edges(data=True))], above)
    return digest(_parts(value)[1:], above)
