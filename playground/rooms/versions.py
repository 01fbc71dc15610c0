"""Versions of a game: its code as it was at some time, with values for its parameters."""

from __future__ import annotations

import contextlib
import functools
import json
import sys
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from playground.boards import values as graphs
from playground.engine.errors import PlaygroundError, listing
from playground.engine.game import Game, param_values, parameters
from playground.engine.saving.data import Encoder
from playground.engine.saving.record import with_parameters
from playground.lab.running.packing import pack, unpack_apart
from playground.parts import table_of
from playground.rooms.source import Source, digest

Settings = dict[str, Any]  # Parameters as JSON data, which any definition of the game can read.


class Version(NamedTuple):
    """Two rule sets with one `key` are the same game, though their class was defined twice."""

    key: str
    game: str
    source: str
    settings: Settings
    shown: dict[str, str]  # Each value in a few words.


class Code:
    """A game's class as it is now, which can be had back after its cell is run again."""

    def __init__(self, game: type[Game], source: str | None = None) -> None:
        found = Source(game)
        self.game, self.source = game, source or found.text
        self.defaults = defaults_of(game)
        self.version = functools.lru_cache(maxsize=8)(self._version)
        module = sys.modules.get(game.__module__)
        self._home = vars(module) if getattr(module, game.__qualname__, None) is game else {}
        self._bindings = [*found.bindings, (self._home, game.__name__, game)]
        self._packed = None
        with contextlib.suppress(Exception):
            self._packed = pack(game)

    @property
    def has_name(self) -> bool:
        """Whether the class went by its name in its module, where a new one could replace it."""
        return bool(self._home)

    def successor(self) -> type[Game] | None:
        """If the class, or a global that it uses, has been defined again, give the class."""
        if all(scope.get(name, value) is value for scope, name, value in self._bindings):
            return None
        found = self._home.get(self.game.__name__)
        return found if isinstance(found, type) and issubclass(found, Game) else self.game

    def pass_over(self) -> None:
        """Have no `successor` until the next edit."""
        self._bindings = [(scope, name, scope.get(name)) for scope, name, _ in self._bindings]

    def frozen(self) -> Code:
        """Give a twin with the globals that the class had. The class itself sees their edits."""
        if self._packed is None:
            return self
        twin: type[Game] = unpack_apart(self._packed)
        for owner in set(twin.__mro__) - set(self.game.__mro__):
            owner.__module__ += ".earlier"  # So that `pg.load` does not take it for the game.
        return Code(twin, self.source)

    def _version(self, rules: Game) -> Version:
        values, name = param_values(rules), self.game.__name__
        settings = settings_of(values)
        key = digest(json.dumps([name, self.source, settings], sort_keys=True))
        return Version(key, name, self.source, settings, {n: shown(rules, n) for n in values})


def settings_of(values: Mapping[str, Any]) -> Settings:
    settings = {}
    for name, value in values.items():
        with contextlib.suppress(PlaygroundError):
            settings[name] = Encoder(graphs)(value)
    return settings


def defaults_of(game: type[Game]) -> Settings:
    return settings_of({name: param.default for name, param in parameters(game).items()})


def with_settings(rules: Game, settings: Settings, but: Container[str] = ()) -> Game:
    """Give rules each of the values that they can take."""
    taken = {name: value for name, value in settings.items() if name not in but}
    return with_parameters(rules, taken, graphs)


def carried(rules: Game, onto: Game, but: Container[str] = ()) -> Game:
    """Take the parameters of one definition of a game over to another."""
    return with_settings(onto, settings_of(param_values(rules)), but)


def differing(old: Settings, new: Settings) -> list[str]:
    return [name for name in {**old, **new} if name not in old or old[name] != new.get(name, ...)]


def is_same_game(a: type[Game], b: type[Game]) -> bool:
    """Take for one game two classes that share a name, a game as parent, or their parameters."""
    parents = {owner for owner in a.__mro__ if owner in b.__mro__ and "turn" in vars(owner)}
    names = parameters(a).keys() - {"players"}
    return (
        a.__name__ == b.__name__
        or bool(parents - {Game})
        or (bool(names) and names == parameters(b).keys() - {"players"})
    )


def short(value: Any) -> str:
    text = {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def shown(rules: Game, name: str) -> str:
    """Put a parameter's value in a few words. For a table, those are its edits."""
    value, param = param_values(rules)[name], parameters(type(rules))[name]
    if param.choices or not table_of(name, value):
        return short(value)
    if name in (edits := param.changes(name, value)):
        return short(value)
    said = [f"{key.partition('.')[2]} {short(part)}" for key, part in edits.items()]
    return listing(said, 4) if said else "as written"
