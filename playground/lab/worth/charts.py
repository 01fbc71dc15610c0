"""The charts of what options are worth."""

from collections.abc import Sequence
from typing import Any

from matplotlib.ticker import FuncFormatter, MaxNLocator

from playground.drawing.chart import Chart
from playground.lab.data.bars import BLUE, GREY
from playground.lab.data.charts import band, percent, whiskers
from playground.lab.data.estimates import Estimate

ORANGE = "#d9730d"
IN_100 = FuncFormatter(lambda value, _: f"{100 * value:+.3g}" if abs(value) > 1e-9 else "0")


def ranked(rows: Sequence[tuple[str, Estimate, Estimate]]) -> Chart:
    names, barred, pushed = zip(*rows, strict=True)
    chart = Chart(2, height=1.2 + 0.24 * len(rows))
    ends = [end for e in (*barred, *pushed) for end in (e.low, e.high, 0)]
    for title, found in (("If a seat never takes it", barred), ("If it always does", pushed)):
        axes = chart.panel(title, "change in wins, in 100 games")
        colours = [BLUE if e.low > 0 else ORANGE if e.high < 0 else GREY for e in found]
        whiskers(axes, [f"{name:.32}" if found is barred else "" for name in names], found, colours)
        axes.axvline(0, color="#333", linewidth=0.8)
        axes.set_xlim(min(ends) - 0.02, max(ends) + 0.02)
        axes.xaxis.set_major_formatter(IN_100)
        axes.grid(axis="y", color="#eee")
    return chart


def priced(
    name: str,
    card: str,
    prices: Sequence[Any],
    worths: Sequence[Estimate],
    taken: Sequence[float],
    fair: float,
) -> Chart:
    chart = Chart(2)
    axes = chart.panel(f"What {card} is worth, in wins in 100", name)
    axes.axhspan(0, fair, color=GREY, alpha=0.15, linewidth=0)
    axes.axhline(0, color="#333", linewidth=0.8)
    values, lows, highs = zip(*((e.value, e.low, e.high) for e in worths), strict=True)
    band(axes, prices, values, lows, highs, BLUE, card)
    axes.yaxis.set_major_formatter(IN_100)
    other = chart.panel("How often it is taken, when on offer", name)
    band(other, prices, taken, taken, taken, BLUE, card)
    other.set_ylim(-0.02, 1.02)
    percent(other.yaxis)
    for panel in (axes, other):
        panel.xaxis.set_major_locator(MaxNLocator(integer=all(x % 1 == 0 for x in prices)))
    return chart
