"""Drawing estimates on a chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from playground.drawing.chart import plain
from playground.lab.data.estimates import Estimate


def percent(axis: Any) -> None:
    axis.set_major_formatter(PercentFormatter(1))


def band(axes: Axes, xs: Any, values: Any, lows: Any, highs: Any, colour: str, label: str) -> None:
    """Draw a line with its interval shaded."""
    axes.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
    marker = "o" if len(xs) <= 15 else ""
    axes.plot(xs, values, color=colour, label=f" {plain(label)}", marker=marker, markersize=4)
    axes.grid(axis="y", color="#eee")


def whiskers(
    axes: Axes, labels: Sequence[str], found: Sequence[Estimate], colours: Sequence[str]
) -> None:
    """Draw estimates one under the other, each with its interval."""
    for row, (e, colour) in enumerate(zip(found, colours, strict=True)):
        axes.plot([e.low, e.high], [row, row], color=colour, linewidth=3, alpha=0.55)
        axes.plot(e.value, row, "o", color=colour)
    axes.set_yticks(range(len(labels)), [plain(label) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)


def heat(
    axes: Axes,
    rows: Sequence[Any],
    columns: Sequence[Any],
    cells: Sequence[Sequence[Estimate | None]],
    centre: float | None = None,
) -> None:
    """Draw a grid of estimates. With a `centre`, colours part on either side of it."""
    values = np.array([[np.nan if e is None else e.value for e in row] for row in cells])
    low, high = np.nanmin(values), np.nanmax(values)
    if centre is not None:
        reach = max(centre - low, high - centre, 0.1)
        low, high = centre - 1.5 * reach, centre + 1.5 * reach
    else:
        high += 0.7 * (high - low)  # Only the pale end is used, so that black text can be read.
    axes.imshow(
        values, cmap="Blues" if centre is None else "PuOr", vmin=low, vmax=high, aspect="auto"
    )
    axes.set_xticks(range(len(columns)), [plain(name) for name in columns])
    axes.set_yticks(range(len(rows)), [plain(name) for name in rows])
    axes.spines[:].set_visible(False)
    for y, row in enumerate(cells):
        for x, e in enumerate(row):
            if e is not None and len(columns) <= 10 and len(rows) <= 10:
                doubt = f"\n±{e.number((e.high - e.low) / 2)}" if len(rows) <= 6 else ""
                axes.text(x, y, e.headline + doubt, ha="center", va="center", fontsize=8.5)
