"""The ledger's charts, each from one of its tables."""

from collections.abc import Sequence
from itertools import cycle
from textwrap import shorten
from typing import Any

import pandas as pd
from matplotlib.ticker import MaxNLocator

from playground.drawing.chart import Chart, plain
from playground.drawing.colours import SEATS
from playground.lab.data.bars import BLUE, GREY
from playground.lab.data.charts import band, percent
from playground.lab.ledger.tables import ALL, OTHERS, THIRDS, WINNERS

MOST_BARS, MOST_PANELS = 25, 9
SHADES = "#a9c9f0", BLUE, "#1d4578"


def _bars(
    chart: Chart,
    title: str,
    names: Sequence[str],
    series: dict[str, pd.Series],
    colours: Sequence[str],
) -> None:
    axes, height = chart.panel(title), 0.8 / len(series)
    for number, (label, values) in enumerate(series.items()):
        places = [row - 0.4 + height * (number + 0.5) for row in range(len(names))]
        axes.barh(places, values, height, color=colours[number], label=label)
    axes.set_yticks(range(len(names)), [f"{plain(name):.32}" for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    for earlier in filter(None, (panel.get_legend() for panel in chart.axes)):
        earlier.remove()
    if len(series) > 1:
        axes.legend(frameon=False, fontsize=8.5, loc="upper left", bbox_to_anchor=(1, 1))


def _height(rows: int) -> float:
    return 1.1 + 0.34 * rows


def options(table: pd.DataFrame) -> Chart:
    groups = [rows.head(MOST_BARS) for _, rows in table.groupby("decision", sort=False)][:6]
    chart = Chart(len(groups), height=_height(max(map(len, groups))) + 0.2)
    for rows in groups:
        title = shorten(rows.decision.iloc[0], 40 if groups[1:] else 64, placeholder="…")
        _bars(chart, title, list(rows.option), {third: rows[third] for third in THIRDS}, SHADES)
        chart.axes[-1].set(xlim=(0, 1), xlabel="taken when offered")
        percent(chart.axes[-1].xaxis)
    return chart


def cards(table: pd.DataFrame, games: int) -> Chart:
    rows = table.head(MOST_BARS)
    chart = Chart(height=_height(len(rows)))
    series = {event: rows[event] / games for event in ("drawn", "played", "left")}
    _bars(chart, "Cards, in a game", list(rows.card), series, SHADES)
    return chart


def points(table: pd.DataFrame) -> Chart:
    means = table.pivot(index="source", columns="who", values="value")
    means = means.sort_values(ALL, ascending=False).head(MOST_BARS)
    series = {who: means[who] for who in (WINNERS, OTHERS) if who in means} or {ALL: means[ALL]}
    chart = Chart(height=_height(len(means)))
    _bars(chart, "Where points come from", list(means.index), series, (BLUE, GREY))
    return chart


def ways(table: pd.DataFrame) -> Chart:
    chart = Chart(width=8, height=_height(len(table)) + 0.3)
    _bars(chart, "Wins that go with each way of playing", list(table.way), {"": table.wins}, [BLUE])
    chart.axes[0].hlines(range(len(table)), table.wins_low, table.wins_high, color="#333")
    percent(chart.axes[0].xaxis)
    return chart


def numbers(table: pd.DataFrame, names: Sequence[str] = (), seats: Sequence[str] = ()) -> Chart:
    """Draw some numbers or, by default, those in which the winners differ most from the rest."""
    names = names or _telling(table)[:MOST_PANELS]
    colours = dict(zip(seats, cycle(SEATS))) or {OTHERS: GREY, WINNERS: BLUE}
    chart = Chart(len(names), height=2.3 if len(names) > 1 else 3.2)
    for name in names:
        axes, rows = chart.panel(f"{name:.34}", "round"), table[table.number == name]
        groups = [who for who in colours if (rows.who == who).any()] or [ALL]
        for who in groups:
            line = rows[(rows.who == who) & (rows.games >= min(5, rows.games.max()))]
            band(axes, line["round"], line.value, line.low, line.high, colours.get(who, GREY), who)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        if len(groups) > 1 and not any(panel.get_legend() for panel in chart.axes):
            axes.legend(frameon=False, fontsize=8.5)
    return chart


def _telling(table: pd.DataFrame) -> list[str]:
    wide: Any = table.pivot(
        index=["number", "round"], columns="who", values=["value", "low", "high"]
    )
    if not {WINNERS, OTHERS} <= set(table.who):
        return list(dict.fromkeys(table.number))
    doubt = (wide["high"] - wide["low"])[[WINNERS, OTHERS]].sum(axis=1)
    gaps = ((wide["value"][WINNERS] - wide["value"][OTHERS]).abs() / doubt).groupby("number").mean()
    return list(gaps.sort_values(ascending=False, kind="stable").index)
