"""Parameters and arranged states as JSON data, and back.

A value that JSON lacks becomes an object whose "$" says what it is. Reading imports nothing and
calls no constructor: a class or a function is found by name among those the game already has.
"""

import enum
import math
import types
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol

from playground.engine.cards import Card, Zone, zone_of
from playground.engine.errors import RecordError
from playground.engine.game import Game
from playground.engine.play.comparing import digest
from playground.engine.play.copying import is_shared
from playground.engine.values import FrozenDict, is_graph

_MAPS: dict[str, Any] = {"dict": dict, "Counter": Counter, "OrderedDict": OrderedDict}
_BUILT_IN = {kind.__name__: kind for kind in (int, float, str, bool, list, dict, set, Card, Zone)}
_LIKE_PYTHONS = ("int64", "float64", "bool")  # NumPy's scalars that Python's own can stand for.


class Graphs(Protocol):
    """How a graph is taken apart, and put together again."""

    def to_data(self, graph: Any) -> Any: ...
    def from_data(self, data: Any) -> Any: ...
    def freeze(self, graph: Any) -> Any: ...


class Encoder:
    """Writes values as data. Mutable ones are numbered, so that aliases survive."""

    def __init__(self, graphs: Graphs, state: Game | None = None) -> None:
        self.graphs, self.state = graphs, state
        self.named: dict[str, Any] = {}  # The classes, functions and shared objects that were met.
        self._numbers: dict[int, tuple[int, Any]] = {}

    def __call__(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
            return value
        if kind.__module__ == "numpy" and kind.__name__.rstrip("_") in _LIKE_PYTHONS:
            return self(value.item())
        if kind in (float, Fraction, Decimal):
            return {"$": kind.__name__, "text": str(value)}
        if kind is range:
            return {"$": "range", "items": [value.start, value.stop, value.step]}
        if kind is tuple:
            return {"$": "tuple", "items": [*map(self, value)]}
        if kind is frozenset:
            return {"$": "frozenset", "items": [*map(self, sorted(value, key=repr))]}
        if isinstance(value, tuple):
            return {"$": "namedtuple", "class": self._name(kind), "items": [*map(self, value)]}
        if isinstance(value, enum.Enum):
            return {"$": "enum", "class": self._name(kind), "name": value.name}
        if value is self.state:
            return {"$": "self"}
        if kind is types.MethodType and value.__self__ is self.state:
            return {"$": "method", "name": value.__name__}
        if id(value) in self._numbers:
            return {"$": "same", "as": self._numbers[id(value)][0]}
        if not is_graph(value) and is_shared(value):
            return {"$": "named", "name": self._name(value)}
        number = len(self._numbers)
        self._numbers[id(value)] = number, value
        return {**self._mutable(value), "id": number}

    def _mutable(self, value: Any) -> dict[str, Any]:
        kind = getattr(type(value), "__saved_as__", type(value))
        if is_graph(value):
            parts = self(self.graphs.to_data(value))
            return {"$": "graph", "frozen": is_shared(value), "parts": parts}
        if kind is list:
            return {"$": "list", "items": [*map(self, value)]}
        if kind is deque:
            return {"$": "deque", "limit": value.maxlen, "items": [*map(self, value)]}
        if kind is set:
            return {"$": "set", "items": [*map(self, sorted(value, key=repr))]}
        if kind in (*_MAPS.values(), FrozenDict, defaultdict):
            factory = {"factory": self(value.default_factory)} if kind is defaultdict else {}
            pairs = [[self(key), self(item)] for key, item in value.items()]
            return {"$": kind.__name__, **factory, "items": pairs}
        data: dict[str, Any] = {"$": "object", "class": self._name(kind)}
        if isinstance(value, Card):
            data |= {"$": "card", "seen": value._seen, "batch": value._batch}
        elif isinstance(value, Zone):
            data |= {"$": "zone", "seen_by": value._seen, "items": [*map(self, value)]}
        elif isinstance(value, Game) or not _is_only_fields(kind):
            raise RecordError(f"A record cannot hold a {kind.__name__}.")
        return {**data, "fields": {name: self(field) for name, field in _fields(value).items()}}

    def check_names(self, known: Mapping[str, Any]) -> None:
        """Refuse a thing that was written by name, if reading would find another by that name."""
        for name, thing in self.named.items():
            if not isinstance(thing, type) and not _stands_for(known.get(name, thing), thing):
                raise RecordError(f"A record cannot hold this {name}: the setup makes another.")

    def _name(self, thing: Any) -> str:
        """Name a class or a function; number those that share a name, such as lambdas."""
        name = stem = getattr(thing, "__name__", type(thing).__name__)
        count = 1
        while self.named.setdefault(name, thing) is not thing:
            count += 1
            name = f"{stem} #{count}"
        return name


def _is_only_fields(kind: type) -> bool:
    """networkx's views are not: they follow their graph."""
    foreign = kind.__module__.partition(".")[0] in ("builtins", "networkx")
    return not foreign and not any("__new__" in vars(owner) for owner in kind.__mro__[:-1])


def _fields(value: Any) -> dict[str, Any]:
    members = (m for owner in type(value).__mro__ for m in vars(owner).values())
    slots = [m.__name__ for m in members if isinstance(m, types.MemberDescriptorType)]
    names = [*getattr(value, "__dict__", ()), *(() if isinstance(value, Card | Zone) else slots)]
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def _stands_for(found: Any, thing: Any) -> bool:
    """Compare two objects that never change, but for the caches that one may have filled."""
    if found is thing or (found == thing) is True:
        return True
    if isinstance(thing, types.FunctionType):
        return (found.__code__, found.__defaults__) == (thing.__code__, thing.__defaults__)
    ours, theirs = _fields(thing), _fields(found)
    names = [name for name in ours if name in theirs and not name.startswith("_")]
    return bool(names) and all(digest(ours[name]) == digest(theirs[name]) for name in names)


class Decoder:
    """Reads what an `Encoder` wrote. On damaged data it raises some built-in error."""

    def __init__(self, graphs: Graphs, named: Mapping[str, Any], state: Game | None = None) -> None:
        self.graphs, self.named, self.state = graphs, {**_BUILT_IN, **named}, state
        self._numbered: dict[int, Any] = {}

    def __call__(self, data: Any) -> Any:
        if isinstance(data, list):
            return [*map(self, data)]
        if not isinstance(data, dict):
            return data
        match tag := data["$"]:
            case "same":
                return self._numbered[data["as"]]
            case "self":
                return self.state
            case "method":
                return getattr(type(self.state), data["name"]).__get__(self.state)
            case "named":
                return self._find(data["name"], object)
            case "float":
                return float(data["text"])
            case "Decimal":
                return Decimal(data["text"])
            case "Fraction":
                return Fraction(*map(int, data["text"].split("/")))
            case "range":
                return range(*data["items"])
            case "enum":
                return self._find(data["class"], enum.EnumType)[data["name"]]
            case "namedtuple":
                return tuple.__new__(self._find(data["class"], type), self(data["items"]))
            case "tuple":
                return tuple(self(data["items"]))
            case "frozenset":
                return frozenset(self(data["items"]))
        value = self._numbered[data["id"]] = self._empty(tag, data)
        if isinstance(value, dict):
            for key, item in self(data["items"]):
                (dict if type(value) is FrozenDict else type(value)).__setitem__(value, key, item)
        elif isinstance(value, list):
            list.extend(value, self(data["items"]))
        elif isinstance(value, set | deque):
            (value.update if isinstance(value, set) else value.extend)(self(data["items"]))
        for name, field in data.get("fields", {}).items():
            if name.startswith("__"):
                raise ValueError(f"a field is called {name}")
            object.__setattr__(value, name, self(field))
        return value

    def _empty(self, tag: str, data: dict[str, Any]) -> Any:
        match tag:
            case "graph":
                graph = self.graphs.from_data(self(data["parts"]))
                return self.graphs.freeze(graph) if data["frozen"] else graph
            case "deque":
                return deque(maxlen=data["limit"])
            case "defaultdict":
                return defaultdict(self(data["factory"]))
            case "zone":
                return zone_of((), int(data["seen_by"]), kind=self._find(data["class"], type))
            case "card" | "object":
                value = object.__new__(self._find(data["class"], type))
                if tag == "card":
                    value._seen, value._batch = int(data["seen"]), int(data["batch"])
                return value
        return {"list": list, "set": set, "FrozenDict": FrozenDict, **_MAPS}[tag]()

    def _find(self, name: str, kind: type) -> Any:
        if name not in self.named or not isinstance(self.named[name], kind):
            raise RecordError(f"It needs {name!r}, which these rules do not define.")
        return self.named[name]
