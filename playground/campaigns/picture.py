"""A campaign as a graph: a box for each episode, and an arrow for each way on."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from playground.campaigns.campaign import BASE, Campaign, branches, title
from playground.drawing import ACCENT, FAINT, INK, PANEL, PAPER, Point, Scene
from playground.engine.game import seat_name
from playground.words import spoken

WIDTH, HEIGHT, GAP, LINE, MARGIN = 176, 40, 150, 15, 6
GREY = "#9aa0a8"


def columns(rules: Campaign) -> list[list[int]]:
    """Group the episodes by their distance from the base game. Those out of reach come last."""
    found, seen = [[BASE]], {BASE}
    while True:
        goals = {goal for number in found[-1] for goal in branches(rules, number).values() if goal}
        column = sorted(goals - seen or {*rules.episodes, *rules.outlines} - seen)
        if not column:
            return found
        found.append(column)
        seen.update(column)


def exits(rules: Campaign, number: int) -> dict[int, str]:
    """Map each episode that one leads to onto the endings that lead there, in words."""

    def words(key: Any) -> str:
        if isinstance(key, str):
            return spoken(key)
        return f"{spoken(key[0])}: {seat_name(rules, key[1])}"

    ways = branches(rules, number)
    goals = dict.fromkeys(goal for goal in ways.values() if goal)
    return {goal: ", ".join(words(key) for key in ways if ways[key] == goal) for goal in goals}


def draw(
    rules: Campaign, path: Sequence[int] = (), notes: Mapping[int, str] | None = None
) -> Scene:
    """Draw the graph with a path lit, and a note in the corner of some boxes."""
    found, taken = columns(rules), set(pairwise(path))
    depth = {number: place for place, column in enumerate(found) for number in column}
    # A way back or across is written under its box, where an arrow would cut through others.
    returns = {n: [goal for goal in exits(rules, n) if depth[goal] <= depth[n]] for n in depth}
    pitch = HEIGHT + MARGIN + LINE * max(map(len, returns.values()))
    rows = max(map(len, found))
    size = len(found) * (WIDTH + GAP) - GAP + 2 * MARGIN, rows * pitch + MARGIN
    scene = Scene(*size, title="The campaign's episodes")
    places = {
        number: (MARGIN + x * (WIDTH + GAP), MARGIN + (y + (rows - len(column)) / 2) * pitch)
        for x, column in enumerate(found)
        for y, number in enumerate(column)
    }
    for number, (x, y) in places.items():
        for goal, label in exits(rules, number).items():
            lit = (number, goal) in taken
            if goal in returns[number]:
                below = y + HEIGHT + LINE * (returns[number].index(goal) + 0.7)
                text, ink = f"↩ {label}: Episode {goal}", ACCENT if lit else FAINT
                scene.text(x + 4, below, text, 12, ink, "start", lit, fit=WIDTH + GAP / 2)
            else:
                _arrow(scene, (x, y), places[goal], label, lit)
    for number, (x, y) in places.items():
        with scene.moved(x, y):
            _box(scene, rules, number, path, (notes or {}).get(number, ""))
    return scene


def _arrow(scene: Scene, source: Point, goal: Point, label: str, lit: bool) -> None:
    x0, y0, x1, y1 = source[0] + WIDTH, source[1] + HEIGHT / 2, goal[0] - 2, goal[1] + HEIGHT / 2
    colour, width, bend = ACCENT if lit else GREY, 3 if lit else 1.3, x0 + 44
    curve = f"M{x0} {y0}C{x0 + 26} {y0} {x0 + 14} {y1} {bend} {y1}"
    scene.path(curve, stroke=colour, width=width)
    scene.arrow([(bend, y1), (x1, y1)], stroke=colour, width=width)
    side = 11 if y1 > y0 else -11  # Two arrows into one box keep their labels apart.
    scene.text(x1 - 12, y1 + side, label, 12, INK if lit else FAINT, "end", lit, GAP - 46)


def _box(scene: Scene, rules: Campaign, number: int, path: Sequence[int], note: str) -> None:
    written = number == BASE or number in rules.episodes
    lit, ink = number in path, INK if written else FAINT
    scene.rect(0, 0, WIDTH, HEIGHT, radius=8, fill=PAPER if written else PANEL)
    if path and number == path[-1]:
        scene.rect(0, 0, WIDTH, HEIGHT, radius=8, fill=ACCENT, opacity=0.16)
    edge, dash = ACCENT if lit else FAINT if written else GREY, "none" if written else "4 4"
    scene.rect(0, 0, WIDTH, HEIGHT, radius=8, stroke=edge, width=2.5 if lit else 1, dash=dash)
    name = type(rules).__name__ if number == BASE else title(rules, number)
    kind = "Base game" if number == BASE else f"Episode {number}"
    if not written:
        kind += ": no rules"
    scene.text(9, 12 if name else HEIGHT / 2, kind, 12, FAINT, "start")
    scene.text(9, 28, name, 13, ink, "start", written, fit=WIDTH - 18)
    scene.text(WIDTH - 7, 12 if name else HEIGHT / 2, note, 12, INK, "end", bold=True)
