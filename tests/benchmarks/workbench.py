import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import playground as pg
from playground.games import Schlaflu
from playground.rooms.room import Room
from playground.rooms.sitting import Sitting
from tests.benchmarks.harness import benchmark, seconds
from tests.hands import control, press, show_tab
from tests.toys import Pig


@benchmark("`import playground`", "ms", at_most=150)
def importing():
    code = "import time; t = time.perf_counter(); import playground; print(time.perf_counter() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)]
    return 1000 * statistics.median(runs)


def click_times(match):
    """Click through a finished game's moves, from its start, timing each until all is redrawn."""
    folder, times = tempfile.TemporaryDirectory(), []
    bench = pg.workbench(match.at(0), seats=["person"] * match.rules.players, journal=folder.name)
    for move in match.moves:
        index = bench.match.labels.index(move)
        times.append(seconds(lambda index=index: press(bench, "moves", "option", index)))
    assert (bench.error, bench.match.moves) == (None, match.moves)
    assert pg.journal(path=folder.name).match(0).moves == match.moves
    bench.close()
    folder.cleanup()
    usual = 1000 * statistics.median(times)
    return 1000 * max(times), f"slowest of {len(times)}; median {usual:.0f} ms"


@benchmark("Schlaflu, click to new picture, with the journal on", "ms", at_most=100)
def clicking():
    return click_times(pg.Match(Schlaflu(), seed=1).finish("builder"))


@benchmark("Schlaflu, tweak to first playtest figures, warm workers", "ms", at_most=1000)
def tweaking():
    bench = pg.workbench(pg.Match(Schlaflu(), seed=1).finish("builder"), journal=False)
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


class Wide(Pig):
    target = pg.Param(10, low=10, high=2000)


@benchmark("Opening a workbench whose journal has 1,000 versions", "ms", at_most=1000)
def opening():
    with tempfile.TemporaryDirectory() as folder:
        sitting = Sitting(Room(pg.Match(Wide)), path := Path(folder, "journal.sqlite"))
        for number in range(1000):
            with sitting.working():
                sitting.tweak(Wide(target=10 + number))
            sitting.keep()
        versions, benches = len(pg.journal(Wide, path).versions), []
        pg.workbench(Wide, journal=False).close()  # So that its libraries are loaded.
        opened = seconds(lambda: benches.append(pg.workbench(Wide, journal=path)))
        listed = seconds(lambda: show_tab(benches[0], "History"))
        benches[0].close()
    return 1000 * opened, f"{versions:,} versions; its History tab takes {1000 * listed:.0f} ms"
