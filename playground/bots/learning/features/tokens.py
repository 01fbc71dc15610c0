"""Turning single values into features. Equal values give equal names, in any process."""

import enum
import functools
import math
import re
from collections.abc import Hashable
from typing import Any

Features = dict[str, float]
ALWAYS = "always"
PLAIN = 12  # Whole numbers up to this one have a name each; larger ones share names.
SMALLEST = 1e-6
LARGE = 200  # Beyond this a number is squashed, as it may be a code rather than an amount.


def plain(value: Any) -> Any:
    """Replace an enum, a NumPy value or an unusual number by the built-in that it stands for."""
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, int | complex) and hasattr(value, "__float__"):
        return float(value)
    return value


def token(value: Any, depth: int = 0) -> Hashable:
    """Give a short value as text, a number or a tuple of those; and None for anything else."""
    kind = type(value)
    if kind is str or kind is int:
        return value  # type: ignore[no-any-return]
    if isinstance(value, tuple | list):
        if len(value) > 6 or depth > 3:
            return None
        parts = tuple([token(item, depth + 1) for item in value])
        return None if None in parts else parts
    value = plain(value)
    if isinstance(value, int | float) and value % 1 == 0:
        return int(value)
    return value if isinstance(value, str | float) else None


@functools.lru_cache(1 << 15)
def number(name: str, value: float) -> Features:
    """Describe a number by its size, and by a name that lets each size have its own effect.

    >>> number("pot", 3), number("pot", 21)
    ({'pot': 3.0, 'pot=3': 1.0}, {'pot': 21.0, 'pot~20': 1.0})
    """
    if not -1e300 < value < 1e300:
        return {f"{name}=endless": 1.0}
    value = value if abs(value) > SMALLEST else 0
    size = abs(value)
    if size <= PLAIN and value % 1 == 0:
        label = f"={int(value)}"
    else:
        step = 2.0 ** (math.floor(math.log2(size)) - (2 if PLAIN < size <= LARGE else 0))
        label = f"~{math.floor(value / step) * step:g}"
    if size > LARGE:
        value = math.copysign(LARGE * (1 + math.log(size / LARGE)), value)
    return {name: float(value), name + label: 1.0} if value else {name + label: 1.0}


def marks_a_size(name: str) -> bool:
    """Recognise the second of the names that `number` gives."""
    return re.search(r"[=~]-?[\d.]+$", name) is not None
