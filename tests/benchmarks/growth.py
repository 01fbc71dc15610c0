"""Ten times the work should cost about ten times as much, and mere use should leave nothing."""

import multiprocessing
import tempfile
import threading
import tracemalloc

import ipywidgets

import playground as pg
from playground import boards
from playground.games import Schlaflu
from tests.benchmarks.harness import benchmark, seconds
from tests.hands import control
from tests.toys import Endless, TicTacToe


def peak(work):
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / 1e6


def tenfold(title, size):
    """Declare a benchmark of some work at two sizes. Its figure is the worse of two ratios."""

    def declare(work):
        def measure():
            work(size)
            small, large = (lambda: work(size)), (lambda: work(10 * size))
            runs = [(seconds(lambda: [small() for _ in range(10)]), seconds(large)) for _ in "abc"]
            tenth, whole = (min(times) for times in zip(*runs, strict=True))
            time, low, high = 10 * whole / tenth, peak(small), peak(large)
            sizes = f"{size:,} then {10 * size:,}: time ×{time:.1f}, to {whole:.2f} s"
            return max(time, high / low), f"{sizes}; memory ×{high / low:.1f}, to {high:.1f} MB"

        return benchmark(f"Ten times the {title}", "times", at_most=13)(measure)

    return declare


@tenfold("games, with their table", 10_000)
def games(count):
    assert len(pg.playtest(TicTacToe, count, workers=1).table) == count


@tenfold("moves, played one by one, told and replayed", 2000)
def moves(count):
    match = pg.Match(Endless)
    for move in range(count):
        match = match.play(1 + move % 2)
    assert pg.Match(Endless).play_all(match.moves).story() == match.story()


@tenfold("cells, made and drawn", 1000)
def cells(count):
    assert boards.potato_board(count)._repr_html_()


@tenfold("cells, with all six analyses", 200)
def analyses(count):
    assert boards.analyse(boards.potato_board(count))._repr_html_()


class Wide(pg.Game):
    width, asks = pg.Param(2), pg.Param(1)

    def turn(self, player):
        self.total = sum(self.choose(player, list(range(self.width))) for _ in range(self.asks))
        if self.turns == 2:
            self.end("over")


@tenfold("options, for a greedy move", 1000)
def options(count):
    assert pg.Match(Wide(width=count)).step("greedy").moves


@tenfold("choices in a turn, played and exported", 200)
def choices(count):
    with tempfile.TemporaryDirectory() as folder:
        pg.Match(Wide(asks=count)).finish().export(f"{folder}/page.html")


@benchmark("Widgets, threads and processes gained in 500 tweaks and steps", "", at_most=0)
def leftovers():
    bench = pg.workbench(pg.Match(Schlaflu(), seed=1).finish("builder"))

    def use(times):
        for step in range(times):
            control(bench, "star_points").value = step % 10
            control(bench, "Back a move" if step % 3 else "Next move").click()
        bench.wait()
        assert bench.error is None
        assert len(bench.results.b) > 0
        live = ipywidgets.widgets.widget._instances
        return len(live), threading.active_count(), len(multiprocessing.active_children())

    before, after = use(20), use(500)
    bench.close()
    growth = sum(max(0, b - a) for a, b in zip(before, after, strict=True))
    return growth, f"{before} after the first 20, {after} after 500 more"
