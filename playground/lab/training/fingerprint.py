"""Whether two rule sets are the same, down to their code and the constants that it reads."""

from __future__ import annotations

import hashlib
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from playground.engine.game import Game, param_values
from playground.engine.params import BaseParam
from playground.engine.places import is_designers, names_in
from playground.engine.values import ATOMS, is_graph

NO_RULES = ("picture", "bots", "__dict__", "__doc__", "__firstlineno__", "__slotnames__")
CACHE = re.compile(r"(?i:cache|memo(?!r))|^_[a-z]")


def fingerprint(rules: Game) -> str:
    """Give text that changes with a parameter, a method, or a helper or global that one uses."""
    walker = _Walker()
    walker.add([type(rules), dict(param_values(rules))])
    return walker.hash.hexdigest()


class _Walker:
    def __init__(self) -> None:
        self.hash = hashlib.sha256()
        self._met: dict[int, Any] = {}

    def add(self, value: Any) -> None:
        if type(value) in ATOMS:
            self.hash.update(f"{value!r},".encode(errors="backslashreplace"))
        elif isinstance(value, list | tuple | Mapping | set | frozenset):
            if id(value) not in self._met:  # Met only while it is open: it may contain itself.
                self._met[id(value)] = value
                self.add(len(items := _items(value)))  # A library's mapping may have no `len`.
                for item in items:
                    self.add(item)
                del self._met[id(value)]
        elif id(value) not in self._met:
            self._met[id(value)] = value
            self.add(_parts(value))


def _items(container: Any) -> list[Any]:
    if isinstance(container, Mapping):
        return list(container.items())
    return sorted(container, key=repr) if isinstance(container, set | frozenset) else container


def _parts(value: Any) -> Any:
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, FunctionType):
        return _function(value)
    if isinstance(value, type):
        if not is_designers(getattr(sys.modules.get(value.__module__), "__dict__", {})):
            return value.__qualname__
        members = {k: v for k, v in vars(value).items() if k not in NO_RULES}
        return value.__qualname__, value.__bases__, _without_caches(members)
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, BaseParam):  # Its value is among the rules', and its line is no rule.
        return None
    if isinstance(value, property):
        return value.fget, value.fset
    if hasattr(value, "__wrapped__"):  # A static method, or a cached function.
        return value.__wrapped__
    if is_graph(value):
        return list(value.nodes(data=True)), list(value.edges(data=True))
    try:  # Whatever would be needed to make it again.
        _, arguments, *rest = value.__reduce_ex__(4)
    except (TypeError, ValueError):
        return type(value)
    state = _without_caches(rest[0]) if rest and isinstance(rest[0], dict) else rest[:1]
    return type(value), arguments, state, [list(items) for items in rest[1:3] if items]


def _function(function: FunctionType) -> Any:
    if not is_designers(function.__globals__):
        return function.__qualname__, getattr(function, "__wrapped__", None)
    names, cells = names_in(function.__code__), []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable is not assigned yet.
            cells.append(cell.cell_contents)
    scopes = [function.__globals__]
    for scope in scopes:  # And in the designer's modules that it names, and in theirs.
        for name in names:
            module = scope.get(name, sys.modules.get(name))
            inside = vars(module) if isinstance(module, ModuleType) else None
            if inside and is_designers(inside) and all(inside is not known for known in scopes):
                scopes.append(inside)
    used = [_without_caches({name: s[name] for name in names if name in s}) for s in scopes]
    return function.__code__, function.__defaults__, function.__kwdefaults__, cells, used


def _without_caches(named: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out containers that fill as the game is played, known by their names."""
    return {
        name: value
        for name, value in named.items()
        if not (isinstance(value, dict | list | set) and CACHE.search(str(name)))
    }
