"""Results as HTML tables, with each interval drawn. They need neither a kernel nor trust."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from playground.drawing.colours import seat_colour
from playground.drawing.scene import Scene, escape, image
from playground.lab.estimates import Estimate
from playground.lab.statistics import Statistic, overview

if TYPE_CHECKING:
    from playground.lab.compare import Comparison
    from playground.lab.playtest import Playtest

GREY, BLUE = "#8b929c", "#3d7fd1"
LEGEND = "The true figure most likely lies in the range in brackets (a 95% interval)."
_CELL = 'style="text-align:left;white-space:nowrap;padding:3px 10px"'


def playtest_html(results: Playtest) -> str:
    rows = [
        [escape(s.label), figure(s.estimate()), _bars(results, [s])] for (s,) in overview([results])
    ]
    title = f"<b>{escape(repr(results.rules))}</b>: {len(results):,} games, {escape(results.bots)}"
    return f"<div><p>{title}</p>{table([], rows)}{small(LEGEND)}</div>"


def comparison_html(comparison: Comparison, final: bool = True, titled: bool = True) -> str:
    """Tabulate a comparison. Until it is `final`, nothing is called a change: looks add up."""
    a, b = comparison.a, comparison.b
    rows = [
        [
            escape(before.label),
            figure(before.estimate(), bold=False),
            figure(after.estimate()),
            _bars(b, [before, after]),
            figure(
                comparison._change(before, after), final and comparison._is_clear(before, after)
            ),
        ]
        for before, after in comparison._rows
    ]
    title = f"<b>{escape(repr(a.rules))}</b> → <b>{escape(repr(b.rules))}</b>"
    title = f"<p>{title}: {len(b):,} games each, {escape(b.bots)}</p>" * titled
    verdict = f"<p><b>{escape(comparison.verdict)}</b></p>" if final else ""
    heads = ["", "Baseline", "Changed", "", "Difference"]
    legend = small(f"{LEGEND} Grey marks are the baseline.")
    return f"<div>{title}{verdict}{table(heads, rows)}{legend}</div>"


def figure(estimate: Estimate | None, bold: bool = True) -> str:
    if estimate is None or not estimate.games:
        return "–"
    headline = f"<b>{estimate.headline}</b>" if bold else estimate.headline
    return f"{headline} {faint(f'({estimate.interval})')}"


def faint(text: str) -> str:
    return f'<small style="opacity:.75;font-weight:normal">{text}</small>'


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Lay out cells that are HTML already."""
    head = "".join(f"<th {_CELL}>{text}</th>" for text in heads)
    body = "".join(f"<tr>{''.join(f'<td {_CELL}>{c}</td>' for c in row)}</tr>" for row in rows)
    head = f"<thead><tr>{head}</tr></thead>" if heads else ""
    return f'<table style="margin-left:0">{head}<tbody>{body}</tbody></table>'


def small(text: str) -> str:
    return f"<p>{faint(text)}</p>"


def _bars(results: Playtest, columns: Sequence[Statistic]) -> str:
    seat = columns[-1].seat
    colour = BLUE if seat is None else seat_colour(results.rules, seat)
    return bars([column.estimate() for column in columns], colour)


def bars(estimates: Sequence[Estimate], colour: str) -> str:
    """Draw intervals one above the other, the last in colour. The scale starts at 0."""
    ends = [end for e in estimates for end in (e.low, e.high)]
    if not all(map(math.isfinite, ends)):
        return ""
    low, high = (0.0, 1.0) if estimates[-1].is_share else (min(0, *ends), max(0, *ends) * 1.1)
    scene, scale = Scene(150, 20), 140 / (high - low or 1)
    scene.rect(1, 1, 148, 18, radius=4, fill=GREY, opacity=0.14)
    for row, e in enumerate(estimates):
        y, ink = 10 + 8 * (row - (len(estimates) - 1) / 2), colour if e is estimates[-1] else GREY
        left, middle, right = (5 + (v - low) * scale for v in (e.low, e.value, e.high))
        for paint, rim in ((GREY, 0.7), (ink, 0)):  # The rim shows a black seat on a dark page.
            scene.line([(left, y), (right, y)], stroke=paint, width=2.2 + 2 * rim)
            scene.circle(middle, y, 3 + rim, fill=paint)
    return image(scene.svg(), "The interval, drawn", ground=None)
