"""Checking the arguments that many functions take."""

import operator
from typing import Any

from playground.engine.errors import ParameterError
from playground.engine.game import Game, seat_number


def whole_number(value: Any, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ParameterError(f"{what} must be a whole number, not {value!r}.")
    return operator.index(value)


def as_viewer(rules: Game, seat: int | None) -> int | None:
    return None if seat is None else seat_number(rules, seat, "A viewer", ParameterError)
