"""How a benchmark is declared, timed and scaled."""

import random
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import playground as pg
from tests.toys import THROUGH

REFERENCE = 180_000  # The goals are for a core that plays this many bare games a second.
BENCHMARKS = []


class Benchmark(NamedTuple):
    measure: Callable
    title: str
    unit: str
    at_least: float | None
    at_most: float | None


def benchmark(title, unit, at_least=None, at_most=None):
    """Declare a function that returns a figure, or a figure and a remark."""

    def declare(measure):
        BENCHMARKS.append(Benchmark(measure, title, unit, at_least, at_most))
        return measure

    return declare


def seconds(work, repeats=1):
    """Time some work; give the median of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def raw_games_per_second(rules, games, bots="random"):
    """Time a playtest on one core, table included, once its libraries are loaded."""
    assert len(pg.playtest(rules, 2, bots, seed=1, workers=1).table) == 2
    return games / seconds(lambda: pg.playtest(rules, games, bots, workers=1).table)


def games_per_second(rules, games, slices=20):
    """Give a playtest's speed on the reference core: short runs, each beside the yardstick."""

    def scaled(seed):
        yardstick, count = bare_games_per_second(3000), games // slices
        time = seconds(lambda: pg.playtest(rules, count, seed=seed, workers=1).table)
        return count / time * REFERENCE / yardstick

    return statistics.median(map(scaled, range(slices)))


def bare_games_per_second(games=40_000):
    """Play random tic-tac-toe with no engine at all: the yardstick for this core."""

    def play_all():
        choice = random.Random(0).choice
        for _ in range(games):
            marks, empty, mark = [0] * 9, list(range(9)), 1
            while empty:
                empty.remove(cell := choice(empty))
                marks[cell], mark = mark, -mark
                for a, b, c in THROUGH[cell]:
                    if marks[a] == marks[b] == marks[c]:
                        empty.clear()

    return games / seconds(play_all, 3)
