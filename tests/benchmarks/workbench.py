import statistics
import subprocess
import sys
import time

import playground as pg
from playground.games import Schlaflu
from tests.benchmarks.harness import benchmark, seconds
from tests.hands import control, press


@benchmark("`import playground`", "ms", at_most=150)
def importing():
    code = "import time; t = time.perf_counter(); import playground; print(time.perf_counter() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)]
    return 1000 * statistics.median(runs)


def click_times(match):
    """Click through a finished game's moves, from its start, timing each until all is redrawn."""
    bench, times = pg.workbench(match.at(0), seats=["person"] * match.rules.players), []
    for move in match.moves:
        index = bench.match.labels.index(move)
        times.append(seconds(lambda index=index: press(bench, "moves", "option", index)))
    assert (bench.error, bench.match.moves) == (None, match.moves)
    bench.close()
    return 1000 * max(
        times
    ), f"slowest of {len(times)}; median {1000 * statistics.median(times):.0f} ms"


@benchmark("Schlaflu, click to new picture", "ms", at_most=100)
def clicking():
    return click_times(pg.Match(Schlaflu(), seed=1).finish("builder"))


@benchmark("Schlaflu, tweak to first playtest figures, warm workers", "ms", at_most=1000)
def tweaking():
    bench = pg.workbench(pg.Match(Schlaflu(), seed=1).finish("builder"))
    control(bench, "Run").click()
    bench.wait()

    def tweak():
        control(bench, "star_points").value += 1
        while bench.results is None:
            time.sleep(0.002)

    times = [seconds(tweak) for _ in range(5)]
    bench.close()
    bench.wait()
    return 1000 * max(times), "slowest of 5, each interrupting the last"
