"""The features that a learner has met often enough to give them weights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse, repeat
from typing import Any, NamedTuple

import numpy as np

from playground.bots.learning.features.tokens import ALWAYS, Features, marks_a_size

Array = np.ndarray[Any, Any]
BIAS = 1  # The column of the feature that every view has.
FINE = 0.3  # The scale of a feature that marks one size of a number: a trend is learnt first.
OFTEN = 3  # Games in which a name must be met.
SURVEYED = 40  # Decisions of each game in which new names are looked for.


class Rows(NamedTuple):
    """Several sets of features as numbers: set n is `starts[n]` to `starts[n + 1]` of the rest."""

    starts: Array
    columns: Array
    values: Array

    def __len__(self) -> int:
        return len(self.starts) - 1

    def times(self, weights: Array) -> Array:
        """Multiply by a vector or a matrix. No set may be empty."""
        values = self.values if weights.ndim == 1 else self.values[:, None]
        return np.add.reduceat(weights[self.columns] * values, self.starts[:-1])

    def matrix(self, width: int) -> Any:
        from scipy.sparse import csr_matrix

        return csr_matrix((self.values, self.columns, self.starts), (len(self), width))


def stacked(parts: Sequence[Rows]) -> Rows:
    sizes = np.concatenate([part.starts[1:] - part.starts[:-1] for part in parts])
    return Rows(
        np.concatenate([[0], np.cumsum(sizes)]),
        np.concatenate([part.columns for part in parts]),
        np.concatenate([part.values for part in parts]),
    )


class Vocabulary:
    """Gives each known name a column, and a scale that keeps its values near 1.

    Column 0 has a scale of 0, and takes every name that is not known.
    """

    def __init__(
        self, names: Sequence[str] = ("", ALWAYS), scales: Iterable[float] = (0, 1)
    ) -> None:
        self.names, self.scales = list(names), np.array(list(scales), np.float32)
        self.columns = {name: column for column, name in enumerate(self.names)}

    def __len__(self) -> int:
        return len(self.names)

    @property
    def blank(self) -> bool:
        """Whether it has yet to learn a name."""
        return len(self.names) <= BIAS + 1

    def data(self) -> dict[str, Any]:
        return {"names": self.names, "scales": self.scales}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Vocabulary:
        names = [str(name) for name in data["names"]]
        return cls(names, checked(data["scales"], max(2, len(names))))

    def rows(self, sets: Sequence[Features]) -> Rows:
        starts = [0]
        for found in sets:
            starts.append(starts[-1] + len(found))
        looked_up = map(self.columns.get, chain.from_iterable(sets), repeat(0))
        columns = np.fromiter(looked_up, np.int32, starts[-1])
        values = np.fromiter(chain.from_iterable(map(dict.values, sets)), np.float32, starts[-1])
        values *= self.scales[columns]
        return Rows(np.array(starts), columns, np.minimum(np.maximum(values, -4), 4))

    def strangers(self, sets: Iterable[Features]) -> Features:
        """Give the names that are not known, each with the largest size that it had."""
        sizes: Features = {}
        for found in sets:
            for name in filterfalse(self.columns.__contains__, found):
                sizes[name] = max(sizes.get(name, 0.0), abs(found[name]))
        return sizes


class Newcomers:
    """Counts the games in which unknown names are met, and lets in the commonest."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._games: Counter[str] = Counter()
        self._sizes: Features = {}

    def admit(self, known: Vocabulary, games: Iterable[Features]) -> Vocabulary:
        """Return a vocabulary with new names after the old. Some room is always kept for later."""
        for strangers in games:
            self._games.update(strangers.keys())
            for name, size in strangers.items():
                self._sizes[name] = max(size, self._sizes.get(name, 0.0))
        common = sorted((-n, name) for name, n in self._games.items() if n >= OFTEN)
        names = [name for _, name in common[: max(0, self.most - len(known)) // 2]]
        scales = [_scale(name, self._sizes.pop(name)) for name in names]
        for name in names:
            del self._games[name]
        if len(self._games) > 20 * self.most:  # Names that never come back would fill the memory.
            self._games, self._sizes = Counter(), {}
        return Vocabulary([*known.names, *names], [*known.scales, *scales]) if names else known


def _scale(name: str, size: float) -> float:
    return FINE if size == 1 and marks_a_size(name) else float(max(1.0, size) ** -0.75)


def surveyed(count: int) -> slice:
    """Pick the decisions of a game in which to look for new names."""
    return slice(None, None, 1 + count // SURVEYED | 1)


def widened(weights: Array, rows: int) -> Array:
    """Add rows of zeros, for new names."""
    more = np.zeros((rows - len(weights), *weights.shape[1:]), weights.dtype)
    return np.concatenate([weights, more])


def checked(array: Any, *shape: int) -> Array:
    """Refuse saved weights that do not fit."""
    found = np.asarray(array, np.float32)
    if found.shape != shape or not np.isfinite(found).all():
        raise ValueError(f"expected {shape} finite weights, not {found.shape}")
    return found
