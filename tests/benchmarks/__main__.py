import importlib
import pkgutil
import sys

from tests import benchmarks
from tests.benchmarks.harness import BENCHMARKS, REFERENCE, bare_games_per_second


def report(benchmark, speed):
    """Measure, and set the figure beside its goal; times and rates are scaled to this core."""
    found = benchmark.measure()
    figure, remark = found if isinstance(found, tuple) else (found, "")
    scale = (
        speed
        if benchmark.unit.endswith("/s")
        else 1 / speed
        if benchmark.unit in ("s", "ms")
        else 1
    )
    goal = ""
    if benchmark.at_least is not None:
        goal = f"≥ {benchmark.at_least * scale:,.4g}" + " **missed**" * (
            figure < benchmark.at_least * scale
        )
    if benchmark.at_most is not None:
        goal = f"≤ {benchmark.at_most * scale:,.4g}" + " **missed**" * (
            figure > benchmark.at_most * scale
        )
    number = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    return f"| {benchmark.title} | {number} {benchmark.unit} | {goal} | {remark} |"


if __name__ == "__main__":
    for module in pkgutil.iter_modules(benchmarks.__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"tests.benchmarks.{module.name}")
    yardstick = bare_games_per_second()
    print(f"Yardstick: {yardstick:,.0f} bare games/s. Goals are scaled from {REFERENCE:,}.\n")
    print("| Work | Measured | Goal on this core | Remarks |\n|---|---|---|---|")
    for benchmark in BENCHMARKS:
        name = f"{benchmark.measure.__module__} {benchmark.title}".lower()
        if not sys.argv[1:] or any(word.lower() in name for word in sys.argv[1:]):
            print(report(benchmark, yardstick / REFERENCE), flush=True)
