"""Intervals, drawn small enough for the cell of a table."""

from __future__ import annotations

import math
from collections.abc import Sequence

from markupsafe import Markup

from playground.drawing.colours import seat_colour
from playground.drawing.scene import Scene
from playground.drawing.shapes import image
from playground.engine.game import Game
from playground.lab.data.estimates import Estimate
from playground.lab.data.statistics import Statistic

GREY, BLUE = "#8b929c", "#3d7fd1"


def statistic_bars(rules: Game, columns: Sequence[Statistic]) -> Markup:
    seat = columns[-1].seat
    colour = BLUE if seat is None else seat_colour(rules, seat)
    return bars([column.estimate() for column in columns], colour)


def bars(estimates: Sequence[Estimate], colour: str = BLUE) -> Markup:
    """Draw intervals one above the other, the last in colour. The scale starts at 0."""
    ends = [end for e in estimates for end in (e.low, e.high)]
    if not all(map(math.isfinite, ends)):
        return Markup()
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
