"""A measure's values, whatever they are, as columns of numbers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.engine.game import Game
from playground.lab.data.values import SHEET, Path, is_amount, leaves
from playground.lab.running.stories import Share

Array = np.ndarray[Any, Any]
MOST_WORDS, MOST_COLUMNS = 8, 40
SHARES = {bool, np.bool_, Share}


class Column(NamedTuple):
    """`values` has an array for each playtest, with NaN for a game that gave nothing."""

    name: str
    values: list[Array]
    is_share: bool


def columns(name: str, samples: Sequence[tuple[Game, Sequence[Any]]]) -> list[Column]:
    """Give a column to each number in a measure, and to each of the commonest words.

    >>> [(c.name, c.values[0].tolist()) for c in columns("x", [(Pig(), [{"a": 1}, {"b": "up"}])])]
    [('x.a', [1.0, 0.0]), ('x.b is up', [0.0, 1.0])]
    """
    examples = {type(value): value for _, values in samples for value in values}
    examples.pop(type(None), None)
    if all(is_amount(value) and not hasattr(value, "name") for value in examples.values()):
        arrays = [np.array(values, float) for _, values in samples]
        return [Column(name, arrays, bool(examples) and examples.keys() <= SHARES)]
    games = [[dict(leaves(value, rules)) for value in values] for rules, values in samples]
    found = (item for each in games for game in each for item in game.items())
    paths = Counter(path for path, leaf in found if leaf is not SHEET and leaf is not None)
    commonest = {path for path, _ in paths.most_common(MOST_COLUMNS)}
    return [
        column
        for path in paths
        if path in commonest
        for column in _at(".".join((name, *path)), [[_leaf(g, path) for g in x] for x in games])
    ]


def _leaf(game: dict[Path, Any], path: Path) -> Any:
    found = game.get(path, 0 if path and game.get(path[:-1]) is SHEET else None)
    return None if found is SHEET else found


def _at(name: str, samples: list[list[Any]]) -> list[Column]:
    met = [value for values in samples for value in values if value is not None]
    if words := Counter(value for value in met if isinstance(value, str)):
        common = sorted(word for word, _ in words.most_common(MOST_WORDS))
        return [
            Column(f"{name} is {word:.40}", [_is(word, values) for values in samples], True)
            for word in common
        ]
    is_share = all(type(value) in SHARES or value == 0 for value in met) and any(met)
    return [Column(name, [np.array(values, float) for values in samples], is_share)]


def _is(word: str, values: list[Any]) -> Array:
    return np.array([math.nan if value is None else value == word for value in values], float)
