"""Reading a game's `score` and `outlook`, which give a number or a score sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from playground.engine.game import Game


def judge_of(game: type[Game], *names: str) -> Callable[[Game, int], Any] | None:
    """Give the first of some methods that a game has."""
    return next((found for name in names if callable(found := getattr(game, name, None))), None)


def points(score: Any) -> float:
    """Add up a score sheet, or take a number as it is.

    >>> points({"huts": 4, "gold": {"mined": 2, "spent": -1}}), points(7)
    (5.0, 7.0)
    """
    if type(score) is not int and isinstance(score, Mapping):
        return float(sum(map(points, score.values())))
    return float(score)


def scores(state: Any) -> list[float]:
    """Give each seat's `score`."""
    return [points(state.score(seat)) for seat in range(state.players)]
