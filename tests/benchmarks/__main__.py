import gc
import importlib
import pkgutil
import sys

from tests import benchmarks
from tests.benchmarks.harness import BENCHMARKS, REFERENCE, bare_games_per_second


def report(benchmark):
    """Measure, and set the figure beside its goal. A core's speed drifts, so it is taken afresh."""
    gc.collect()
    before, found = bare_games_per_second(), benchmark.measure()
    yardstick = (before + bare_games_per_second()) / 2
    figure, remark = found if isinstance(found, tuple) else (found, "")
    power = -1 if benchmark.unit in ("s", "ms") else 0
    scale, goal = (yardstick / REFERENCE) ** power, ""
    if (least := benchmark.at_least) is not None:
        goal = f"≥ {number(least * scale)}" + " **missed**" * (figure < least * scale)
    if (most := benchmark.at_most) is not None:
        goal = f"≤ {number(most * scale)}" + " **missed**" * (figure > most * scale)
    core = f"{yardstick:,.0f}" if power else ""
    return f"| {benchmark.title} | {number(figure)} {benchmark.unit} | {goal} | {core} | {remark} |"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    for module in pkgutil.iter_modules(benchmarks.__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"tests.benchmarks.{module.name}")
    print("| Work | Measured | Goal on this core | Yardstick | Remarks |\n|---|---|---|---|---|")
    for benchmark in BENCHMARKS:
        name = f"{benchmark.measure.__module__} {benchmark.title}".lower()
        if not sys.argv[1:] or any(word.lower() in name for word in sys.argv[1:]):
            print(report(benchmark), flush=True)
