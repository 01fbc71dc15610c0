"""Orders and battles, drawn on the map."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from playground.drawing import Point, Scene
from playground.games.diplomacy.orders import Battle, Draft, Order, Ruling, region_of
from playground.games.diplomacy.picture.chart import WIDTH, Chart
from playground.games.diplomacy.picture.pieces import FIGURES, draw_count, draw_unit
from playground.games.diplomacy.picture.strokes import (
    STEP,
    curve,
    draw_arrow,
    draw_cross,
    draw_line,
    ring,
    ripple,
    trim,
)
from playground.games.diplomacy.picture.style import DARK, UNPLAYED, WHITE, Livery

CLEAR, STUB = 14, 60  # The room left round a unit, and the length of a void order's line.
LAYERS = ("hold", "convoy", "support", "move", "retreat", "build", "disband")


class Deed(NamedTuple):
    """An order as it is drawn. Its `fate` is planned, done, failed or void."""

    power: str
    order: Order
    fate: str


def deeds_of(rulings: Sequence[Ruling], draft: Draft | None) -> Counter[Deed]:
    """Count like orders. Holds show only while they are planned, to tell which units have one."""
    deeds = Counter[Deed]()
    for ruling in rulings:
        unit, by_sea = ruling.unit, ruling.by_sea
        order = ruling.order._replace(kind=unit.kind, place=unit.place, by_sea=by_sea)
        fate = "void" if ruling.void else "done" if ruling.success else "failed"
        if order.action != "hold":
            deeds[Deed(unit.power, order, fate)] += 1
    if draft:
        deeds.update(Deed(draft.power, order, "planned") for order in draft.orders)
    return deeds


class Arrows:
    """Draws orders in two layers: lines under the units, and signs over them."""

    def __init__(self, chart: Chart, deeds: Counter[Deed], liveries: Mapping[str, Livery]) -> None:
        self.chart, self.liveries = chart, liveries
        known = [deed for deed in deeds if region_of(deed.order.place) in chart.shapes]
        self.deeds = {
            d: deeds[d] for d in sorted(known, key=lambda d: LAYERS.index(d.order.action))
        }
        self.lines = {deed: self.line(deed) for deed in self.deeds}

    def place(self, place: str) -> str | None:
        """Find a place on the chart, though a void order may name a coast or region that is not."""
        region = region_of(place)
        return (
            None
            if region not in self.chart.shapes
            else place
            if place in self.chart.spots
            else region
        )

    def line(self, deed: Deed) -> list[Point]:
        """Trace an order. One that leads nowhere has no line."""
        order, start = deed.order, self.place(deed.order.place)
        origin, target = self.place(order.origin), self.place(order.target)
        if start and target and order.action in ("move", "retreat"):
            line = trim(self.journey(start, target), 4, CLEAR + 5 * (deed.fate == "failed"))
        elif start and origin and order.action == "support":
            move = self.journey(origin, target) if target and target != origin else []
            joint = move[max(len(move) // 2, len(move) - 18)] if move else self.chart.spots[origin]
            line = trim(curve([self.chart.spots[start], joint], -0.12), 8, 0 if move else CLEAR + 3)
        else:
            return []
        return line[: STUB // STEP] if deed.fate == "void" else line

    def journey(self, start: str, target: str) -> list[Point]:
        """Trace a move between two places, by way of the fleets that carry it."""
        ends = region_of(start), region_of(target)
        for _, order, _ in self.deeds:
            if order.action == "move" and (region_of(order.place), region_of(order.target)) == ends:
                start, target = self.place(order.place) or start, self.place(order.target) or target
                if self.sails(order) and (seas := self.seas(*ends)):
                    return curve([self.chart.spots[place] for place in (start, *seas, target)])
                break
        return curve(self.chart.route(start, target))

    def sails(self, order: Order) -> bool:
        near = self.chart.map.reach["A"].get(region_of(order.place), ())
        return order.by_sea or (order.kind == "A" and region_of(order.target) not in near)

    def seas(self, origin: str, target: str) -> list[str]:
        """Find the shortest chain of fleets that convoy an army: of sound ones, if there is one."""
        touching = self.chart.map.seas
        for fates in ("planned", "done"), ("planned", "done", "failed"):
            fleets = [
                order.place
                for _, order, fate in self.deeds
                if order[2:5] == ("convoy", target, origin) and fate in fates
            ]
            chains = [[origin]]
            for chain in chains:
                if chain[1:] and chain[-1] in touching[target]:
                    return chain[1:]
                onward = [sea for sea in touching[chain[-1]] if sea in fleets]
                fleets = [sea for sea in fleets if sea not in onward]
                chains += [[*chain, sea] for sea in onward]
        return []

    def spot(self, deed: Deed) -> Point:
        return self.chart.spots[self.place(deed.order.place) or ""]

    def draw_lines(self, scene: Scene) -> None:
        for deed, line in self.lines.items():
            order, at = deed.order, self.spot(deed)
            colour = UNPLAYED if deed.fate == "void" else self.liveries[deed.power].colour
            width = 3.4 if deed.fate in ("planned", "done") else 2
            if order.action == "hold":
                draw_line(scene, ring(at, 17), colour, 2)
            elif order.action == "convoy":
                draw_line(scene, ring(at, 19, waves=9), colour, 2)
            elif line and order.action == "support":
                draw_line(scene, line, colour, 2.2, dash="4 5.5")
                scene.circle(*line[-1], 4, fill=WHITE, stroke=DARK, width=3.6)
                scene.circle(*line[-1], 3.8, fill=WHITE, stroke=colour, width=2.4)
            elif line and order.action == "retreat":
                draw_arrow(scene, line, colour, 3, dash="0.1 5.5")
            elif line and self.sails(order) and deed.fate != "void":
                draw_arrow(scene, ripple(line), colour, min(width, 2.6))
            elif line:
                draw_arrow(scene, line, colour, width)

    def draw_signs(self, scene: Scene) -> None:
        for deed, line in self.lines.items():
            (power, order, fate), (x, y) = deed, self.spot(deed)
            if order.action == "build" and order.kind in FIGURES:
                x, y = (x, y) if fate == "done" else (x + 12, y + 9)
                if fate != "done":
                    draw_unit(scene, (x, y), order.kind, self.liveries[power], opacity=0.8)
                scene.circle(x - 12, y + 10, 6.5, fill="#17703a", stroke=WHITE, width=1.2)
                scene.path(f"M{x - 15.5:.1f} {y + 10:.1f}h7m-3.5-3.5v7", stroke=WHITE, width=2)
            elif order.action == "disband" and fate != "void":
                x, y = (x + 17, y + 12) if fate == "done" else (x, y)
                if fate == "done":
                    draw_unit(scene, (x, y), order.kind, self.liveries[power], opacity=0.6)
                draw_cross(scene, (x, y), 8)
            if fate in ("failed", "void"):
                middle = min(len(line) - 1, max(len(line) // 2, len(line) - 12))
                draw_cross(scene, line[middle] if line else (x + 15, y + 13))
            if self.deeds[deed] > 1:
                draw_count(
                    scene, *(line[len(line) // 3] if line else (x - 14, y - 11)), self.deeds[deed]
                )


def draw_battles(
    scene: Scene,
    chart: Chart,
    battles: Sequence[Battle],
    liveries: Mapping[str, Livery],
    obstacles: Iterable[Point],
) -> None:
    """Set each battle's strengths beside it, where they hide the least."""
    taken = [*obstacles, *(chart.labels[code] for code in chart.shapes)]
    taken += [chart.marks[code] for code in chart.map.arsenals]
    for battle in battles:
        forces = [(liveries[power], force) for power, force in battle.forces]
        half = 11 * (len(forces) + bool(battle.defence)) - 2
        if half > 11:
            x, y = _clearing(chart, battle.region, half, taken)
            draw_strengths(scene, (x, y), forces, battle.defence)
            taken += [(x - half + 8, y), (x, y), (x + half - 8, y)]


def _clearing(chart: Chart, region: str, half: float, taken: list[Point]) -> Point:
    x, y = chart.spots[region]
    near = [point for point in taken if math.dist(point, (x, y)) < half + 70]

    def crowding(at: Point) -> float:
        gaps = ((half + 13 - abs(at[0] - px), 19 - abs(at[1] - py)) for px, py in near)
        hidden = sum(min(across, 22) * down for across, down in gaps if across > 0 and down > 0)
        off_map = not (half < at[0] < WIDTH - half and 10 < at[1] < chart.height - 10)
        return hidden + 7 * math.dist(at, (x, y)) + 1000 * off_map

    around = [(x + dx, y + dy) for dx in (0, -12, 12, -24, 24) for dy in (22, -22, 36, -36)]
    beside = [(x + side * (half + 14), y + dy) for side in (1, -1) for dy in (0, 10, -10)]
    return min(around + beside, key=crowding)


def draw_strengths(
    scene: Scene, at: Point, forces: Sequence[tuple[Livery, int]], defence: int
) -> None:
    """Show each force in its power's colour, and then any defence on a white shield."""
    count = len(forces) + bool(defence)
    x, y = at[0] - 11 * (count - 1), at[1]
    scene.rect(x - 9.5, y - 9.5, 22 * count - 3, 19, radius=9.5, fill=DARK, stroke=WHITE, width=1)
    for index in range(1, count):
        scene.text(x + 22 * index - 11, y - 1, ":", 13, WHITE, bold=True)
    for index, (livery, force) in enumerate(forces):
        scene.circle(x + 22 * index, y, 7.3, fill=livery.colour, stroke=WHITE, width=0.6)
        scene.text(x + 22 * index, y, force, 12, livery.ink, bold=True)
    if defence:
        with scene.moved(x + 22 * len(forces) - 0.5, y, scale=0.64):
            scene.path(FIGURES["A"], fill=WHITE)
        scene.text(x + 22 * len(forces) - 0.5, y - 0.5, defence, 12, DARK, bold=True)
