"""Streams of random numbers that are the same on every machine and Python version."""

import random
from collections.abc import MutableSequence
from typing import Any, Self

MASK, MULTIPLIER, INCREMENT = 2**64 - 1, 6364136223846793005, 1442695040888963407


def first_state(seed: int, lane: int = 0) -> int:
    """Scatter seeds with the SplitMix64 finaliser, so that near ones give unrelated streams."""
    x = (seed * 0x9E3779B97F4A7C15 + (lane + 1) * 0xD1B54A32D192ED03) & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


class Stream(random.Random):
    """A `random.Random` whose whole state is one integer, so it is cheap to make and to keep.

    It is Knuth's 64-bit linear congruential generator, read from the high bits.

    >>> stream = Stream(seed=1)
    >>> [stream.below(6) for _ in range(5)]
    [5, 2, 3, 5, 0]
    """

    __slots__ = ("state",)
    gauss_next = None

    def __init__(self, seed: int = 0, lane: int = 0) -> None:
        self.state = first_state(seed, lane)

    @classmethod
    def at(cls, state: int) -> Self:
        stream = cls.__new__(cls)
        stream.state = state
        return stream

    def below(self, n: int) -> int:
        """Draw a whole number from 0 to n - 1."""
        self.state = state = (self.state * MULTIPLIER + INCREMENT) & MASK
        return state * n >> 64

    def random(self) -> float:
        return self.below(2**53) / 2**53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 32):
            bits = bits << 32 | self.below(2**32)
        return bits >> -k % 32

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for i in range(len(x) - 1, 0, -1):
            j = self.below(i + 1)
            x[i], x[j] = x[j], x[i]

    def _randbelow(self, n: int) -> int:
        """Serve `choice`, `randrange` and `sample`."""
        return self.below(n) if n <= 2**32 else self.getrandbits(n.bit_length() + 32) % n

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.state = random.Random(a).getrandbits(64)

    def getstate(self) -> tuple[int]:
        return (self.state,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self.state,) = state
