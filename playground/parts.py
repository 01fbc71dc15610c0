"""Dotted names, which reach into a parameter: "costs.Smithy", "cards.Forge.cost".

A dict's parts go by their keys, a card's or a dataclass's by its fields, and those of a list by
their names, or else by their places. All the cards of one name change together, and have a `count`.
"""

import copy
import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

from playground.engine.cards import Card
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import SETTINGS, Game, param_values, parameters
from playground.engine.params import BaseParam, same_value
from playground.engine.values import ATOMS, FrozenDict, is_number, is_plain

COUNT, MOST_COPIES = "count", 1000


class Copies(tuple[Any, ...]):
    """The things in a list that share a name."""


def parts_of(value: Any) -> dict[str, Any]:
    """Name what is directly inside a value."""
    if isinstance(value, Copies):
        return parts_of(value[0]) | ({COUNT: len(value)} if _has_count(value) else {})
    if isinstance(value, Card):
        return {k: v for k, v in vars(value).items() if k != "name" and (k != "back" or v)}
    if isinstance(value, Mapping):
        return {str(key): part for key, part in value.items()}
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
    if not isinstance(value, tuple):
        return {}
    if not is_deck(value):
        return {str(place): part for place, part in enumerate(value)}
    by_name: dict[str, list[Any]] = {}
    for thing in value:
        by_name.setdefault(str(_name(thing)), []).append(thing)
    return {name: Copies(things) for name, things in by_name.items()}


def is_deck(value: Any) -> bool:
    """Recognise a list of things that have names."""
    return type(value) is tuple and bool(value) and all(_name(x) is not None for x in value)


def _name(thing: Any) -> Any:
    has_fields = isinstance(thing, Card | tuple) or dataclasses.is_dataclass(thing)
    if isinstance(thing, Mapping):
        return thing.get("name")
    return getattr(thing, "name", None) if has_fields else None


def _has_count(copies: Copies) -> bool:
    return isinstance(copies[0], Card) and COUNT not in vars(copies[0])


def _step(value: Any, path: str, reached: str) -> tuple[str, Any, str]:
    """Give the part that a path begins with, and the rest. A key may itself hold a dot."""
    if not (parts := parts_of(value)):
        raise ParameterError(f"{reached} is {value!r:.60}, which has no part {path!r}.")
    if not (keys := [key for key in parts if f"{path}.".startswith(f"{key}.")]):
        raise ParameterError(unknown(f"part of {reached} called", path.partition(".")[0], parts))
    key = max(keys, key=len)
    return key, parts[key], path[len(key) + 1 :]


def with_part(value: Any, path: str, new: Any, reached: str) -> Any:
    """Copy a value with one part changed.

    >>> with_part((Card("Hut", cost=2),), "Hut.cost", 3, "cards")[0].cost
    3
    """
    key, old, rest = _step(value, path, reached)
    name = f"{reached}.{key}"
    if isinstance(value, Copies) and key == COUNT and _has_count(value) and not rest:
        count = BaseParam(1, low=0, high=MOST_COPIES).accept(name, new)
        return Copies([*value, *(copy.copy(value[0]) for _ in range(count))][:count])
    if isinstance(value, Copies):
        return Copies(with_part(thing, path, new, reached) for thing in value)
    return _put(value, key, with_part(old, rest, new, name) if rest else _like(old, new, name))


def _like(old: Any, new: Any, name: str) -> Any:
    """Refuse a value of another kind than the one that it replaces, unless that was None."""
    if isinstance(old, Copies):
        raise ParameterError(f"Name a field of {name}, among: {', '.join(parts_of(old))}.")
    like = float(old) if is_number(old) else old
    return BaseParam(like).accept(name, new)


def _put(value: Any, key: str, part: Any) -> Any:
    if isinstance(value, Card):
        card = copy.copy(value)
        card.__dict__ = {**vars(value), key: part}
        return card
    if isinstance(value, Mapping):
        return FrozenDict({k: part if str(k) == key else item for k, item in value.items()})
    if hasattr(value, "_replace"):
        return value._replace(**{key: part})
    if not isinstance(value, tuple):
        return dataclasses.replace(value, **{key: part})
    if not is_deck(value):
        return (*value[: int(key)], part, *value[int(key) + 1 :])
    # Each copy keeps its place, so that a seed deals the same cards. New ones follow the last.
    places = [place for place, thing in enumerate(value) if str(_name(thing)) == key]
    new = {place: part[n : n + 1] for n, place in enumerate(places)}
    new[places[-1]] = part[len(places) - 1 :]
    return tuple(x for place, thing in enumerate(value) for x in new.get(place, [thing]))


def cells(value: Any, name: str) -> dict[str, Any]:
    """Give every plain value inside another, by its dotted name.

    >>> cells({"Hut": {"wood": 3}, "Well": 1}, "costs")
    {'costs.Hut.wood': 3, 'costs.Well': 1}
    """
    if not (parts := parts_of(value)):
        return {name: value} if type(value) in ATOMS else {}
    return {k: v for key, part in parts.items() for k, v in cells(part, f"{name}.{key}").items()}


class Table(NamedTuple):
    """A value's parts in rows. A cell is a dotted name and its value; or None, if it is blank."""

    name: str
    columns: list[str]
    rows: dict[str, list[tuple[str, Any] | None]]


def table_of(name: str, value: Any) -> Table | None:
    """Set out a dict, a dataclass, or a list of things with names or fields.

    >>> table_of("costs", {"Hut": {"wood": 3}, "Well": {"stone": 1}}).rows
    {'Hut': [('costs.Hut.wood', 3), None], 'Well': [None, ('costs.Well.stone', 1)]}
    """
    if not (parts := parts_of(value)) or (type(value) is tuple and is_plain(value)):
        return None
    rows = {key: cells(part, "") for key, part in parts.items()}
    paths = [x for x in dict.fromkeys(p for row in rows.values() for p in row) if x != ".name"]
    table = Table(name, [path[1:] or "value" for path in paths], {})
    for key, row in rows.items():
        table.rows[key] = [(f"{name}.{key}{p}", row[p]) if p in row else None for p in paths]
    return table


def tables(rules: Game) -> list[Table]:
    """Set out each parameter that is a table, unless it is one of a few choices."""
    params, values = parameters(type(rules)), param_values(rules)
    found = (table_of(name, values[name]) for name, param in params.items() if not param.choices)
    return [table for table in found if table]


def differences(name: str, old: Any, new: Any) -> dict[str, Any]:
    """Give the changes that turn one value into another: by dotted names, where that is clearer."""
    if same_value(old, new):
        return {}
    before, after = cells(old, name), cells(new, name)
    after |= {key: 0 for key in before.keys() - after.keys() if key.endswith(f".{COUNT}")}
    found = {key: part for key, part in after.items() if before.get(key, ...) != part}
    rebuilt = old
    try:
        for key, part in found.items():
            rebuilt = with_part(rebuilt, key[len(name) + 1 :], part, name)
    except ValueError:
        return {name: new}
    is_clearer = len(repr(found)) < len(repr(new)) or repr(old) == repr(new) or is_deck(new)
    return found if is_clearer and same_value(rebuilt, new) else {name: new}


def setting(rules: Game, name: str) -> Any:
    """Give the value of a parameter, or of a part of one."""
    root, _, path = name.partition(".")
    if root not in (values := param_values(rules)):
        return getattr(rules, name) if name in SETTINGS else _refuse(root, rules)
    value = values[root]
    while path:
        if is_deck(value) and path.endswith(f".{COUNT}") and not _names(value, path):
            return 0
        key, value, path = _step(value, path, root)
        root = f"{root}.{key}"
    return value


def _names(deck: Any, path: str) -> bool:
    return any(path.startswith(f"{key}.") for key in parts_of(deck))


def _refuse(name: str, rules: Game) -> Any:
    raise ParameterError(unknown("parameter", name, param_values(rules)))


def declared(rules: Game, name: str) -> BaseParam[Any]:
    """Give a parameter's declaration. A part has none, so it gets a range around its value."""
    if name in (params := parameters(type(rules))):
        return params[name]
    if "." not in name:
        _refuse(name, rules)
    if not is_number(value := setting(rules, name)):
        return BaseParam(value)
    reach = max(abs(value), 3) if isinstance(value, int) else abs(value) or 1.0
    low = value - reach if value < 0 else max(value - reach, 0 * value)
    return BaseParam(value, low=low, high=value + reach)


def numbers(rules: Game) -> dict[str, Any]:
    """Give each number that is inside a parameter, by its dotted name."""
    found = (cells(value, name) for name, value in param_values(rules).items())
    return {k: v for inside in found for k, v in inside.items() if "." in k and is_number(v)}
