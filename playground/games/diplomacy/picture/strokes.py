"""The lines that stand for orders: solid for a move, dashed for a support, wavy for a convoy."""

import math
from collections.abc import Sequence
from itertools import pairwise

from playground.drawing import Point, Scene, text_on
from playground.games.diplomacy.picture.geometry import towards
from playground.games.diplomacy.picture.style import ALARM, DARK, WHITE

STEP = 2  # The distance between the points of a curve.


def curve(points: Sequence[Point], bend: float = 0.12) -> list[Point]:
    """Pass smoothly through some points, in even steps. Between two, bend to the left."""
    knots = [complex(*point) for point in points]
    turn = complex(1, -2 * bend * (len(knots) == 2))
    headings = [(knots[1] - knots[0]) * turn]
    headings += [after - before for before, after in zip(knots, knots[2:], strict=False)]
    headings += [(knots[-1] - knots[-2]) / turn]
    line = [knots[0]]
    for (a, b), (out, into) in zip(pairwise(knots), pairwise(headings), strict=True):
        reach, steps = abs(b - a) / 3, math.ceil(abs(b - a)) * 2
        c, d = a + reach * out / (abs(out) or 1), b - reach * into / (abs(into) or 1)
        for t in (step / steps for step in range(steps)):
            point = (1 - t) ** 2 * (a + t * (3 * c - a)) + t**2 * (3 * d + t * (b - 3 * d))
            if abs(point - line[-1]) >= STEP - 0.25:
                line.append(point)
    return [(point.real, point.imag) for point in (*line, knots[-1])]


def trim(line: list[Point], start: float, end: float) -> list[Point]:
    """Shorten a curve at both ends, but leave enough of it to see."""
    share = min(1, max(0, len(line) - 9) * STEP / (start + end or 1))
    return line[int(start * share / STEP) : len(line) - int(end * share / STEP)]


def ripple(line: list[Point]) -> list[Point]:
    """Make a curve wavy, but for its last few steps."""
    wavy = []
    for index, (here, ahead) in enumerate(pairwise(line[:-5])):
        x, y = towards(here, ahead, 2.4 * math.sin(index * math.pi / 3))
        wavy.append((here[0] - (y - here[1]), here[1] + (x - here[0])))
    return wavy + line[-5:]


def ring(at: Point, radius: float, waves: int = 0) -> list[Point]:
    angles = (math.tau * step / 54 for step in range(55))
    spokes = ((angle, radius + 1.6 * math.sin(waves * angle)) for angle in angles)
    return [(at[0] + r * math.cos(angle), at[1] + r * math.sin(angle)) for angle, r in spokes]


def casing(colour: str) -> str:
    return WHITE if text_on(colour) == WHITE else DARK


def sparse(line: list[Point]) -> list[Point]:
    """Drop the points that a plain curve can do without."""
    return [*line[:-6:3], *line[-6:]]


def draw_line(
    scene: Scene, line: Sequence[Point], colour: str, width: float, dash: str = "none"
) -> None:
    scene.line(line, stroke=casing(colour), width=width + 1.8, dash=dash)
    scene.line(line, stroke=colour, width=width, dash=dash)


def draw_arrow(
    scene: Scene, line: Sequence[Point], colour: str, width: float, dash: str = "none"
) -> None:
    shaft, tip = line[: max(1, len(line) - 4)], line[-1]
    x, y = neck = towards(tip, shaft[-1], 6 + 1.6 * width)
    dx, dy = (tip[0] - x) * 0.55, (tip[1] - y) * 0.55
    head = [tip, (x - dy, y + dx), (x + dy, y - dx)]
    scene.polygon(head, stroke=casing(colour), width=1.8)
    draw_line(scene, [*shaft[:-1], neck], colour, width, dash)
    scene.polygon(head, fill=colour)


def draw_cross(scene: Scene, at: Point, size: float = 3.5) -> None:
    x, y = at
    cross = (
        f"M{x - size:.1f} {y - size:.1f}l{2 * size} {2 * size}m0 {-2 * size}l{-2 * size} {2 * size}"
    )
    scene.path(cross, stroke=WHITE, width=4.4)
    scene.path(cross, stroke=ALARM, width=2.4)
