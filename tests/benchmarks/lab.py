import subprocess
import sys

import playground as pg
from playground import games
from tests.benchmarks.harness import benchmark, raw_games_per_second, seconds
from tests.lab.planted import Harvest
from tests.toys import TicTacToe


def review_of(name):
    def measure():
        found = []
        time = seconds(lambda: found.extend(pg.review(getattr(games, name)).findings))
        return time, ", ".join(dict.fromkeys(finding.kind for finding in found)) or "no finding"

    return measure


for name in games.__all__:
    limit = 300 if name == "Diplomacy" else 180
    benchmark(f"Default review of {name}", "s", at_most=limit)(review_of(name))


@benchmark("False alarms in reviews of a sound game", "% of runs", at_most=5)
def false_alarms(runs=20):
    alarms = sum(bool(pg.review(Harvest, seed=seed).findings) for seed in range(1, runs + 1))
    return 100 * alarms / runs, f"{alarms} of {runs} seeds"


@benchmark("Two workers against one, on a 10 s job", "times", at_least=1.7)
def workers():
    count = int(10 * raw_games_per_second(TicTacToe(), 20_000))
    pg.playtest(TicTacToe, 1000, workers=2)
    one, two = (seconds(lambda n=n: pg.playtest(TicTacToe, count, workers=n)) for n in (1, 2))
    return one / two, f"{count:,} games: {one:.1f} s and {two:.1f} s, workers warm"


MILLION = """
import time, playground as pg
from tests.toys import TicTacToe
def timed(games):
    start = time.perf_counter()
    assert len(pg.playtest(TicTacToe, games, workers=1).table) == games
    return time.perf_counter() - start
timed(10)
print(timed(10**5), timed(10**6))
# Linux only. Unlike ru_maxrss, this peak does not count the parent process's.
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


@benchmark("A million tic-tac-toe games, peak memory", "MB", at_most=500)
def million():
    tenth, whole, peak = map(
        float, subprocess.check_output([sys.executable, "-c", MILLION]).split()
    )
    return peak, f"one process; {whole:.1f} s, which is {whole / tenth:.1f} times a tenth as many"
