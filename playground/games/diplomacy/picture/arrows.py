"""Orders and battles, drawn on the map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playground.drawing import Point, Scene
from playground.games.diplomacy.maps.pieces import Unit, region_of
from playground.games.diplomacy.orders.order import Battle, Draft, Order, Ruling
from playground.games.diplomacy.picture.geometry import Geometry
from playground.games.diplomacy.picture.pieces import FIGURES, draw_count, draw_unit
from playground.games.diplomacy.picture.strokes import (
    STEP,
    casing,
    curve,
    draw_arrow,
    draw_cross,
    draw_line,
    ring,
    ripple,
    sparse,
    trim,
)
from playground.games.diplomacy.picture.style import BUILT, DARK, VOID, WHITE, Livery

CLEAR, STUB = 14, 60  # The room left round a unit, and the length of a void order's line.
ASIDE = (-20, 17), (20, 17), (-20, -17), (28, 7), (-27, 0), (0, 25), (0, -25)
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

    def __init__(
        self,
        geometry: Geometry,
        deeds: Counter[Deed],
        liveries: Mapping[str, Livery],
        standing: Mapping[Unit, Point],
    ) -> None:
        self.geometry, self.liveries, self.standing = geometry, liveries, standing
        known = [deed for deed in deeds if self.place(deed.order.place)]
        known.sort(key=lambda deed: LAYERS.index(deed.order.action))
        self.deeds = {deed: deeds[deed] for deed in known}
        self.lines: dict[Deed, list[Point]] = {}
        self.taken = [*standing.values()]  # Units and the ends of lines, which nothing should hide.
        for deed in known:
            line = self.lines[deed] = self.line(deed)
            if deed.order.action != "retreat":
                self.taken += line[-3:-2]

    def place(self, place: str) -> str:
        """Find a place on the map, though a void order may name a coast or region that is not."""
        region = region_of(place)
        if region not in self.geometry.shapes:
            return ""
        return place if place in self.geometry.spots else region

    def aside(self, place: str) -> Point:
        """Find room for a unit that leaves a place, or is about to be built there."""
        if all(unit.place != place for unit in self.standing):
            return self.geometry.spots[place]
        return self.geometry.clearing(place, ASIDE, 12, self.taken)

    def spot(self, deed: Deed) -> Point:
        """Find where the ordered unit is, or was."""
        power, order, fate = deed
        place = self.place(order.place)
        here = self.standing.get(Unit.at(power, order.kind, place))
        gone = order.action == "disband" and (fate == "done" or not here)
        if gone or order.action == "retreat" or (order.action == "build" and fate != "done"):
            return self.aside(place)
        return here or self.geometry.spots[place]

    def line(self, deed: Deed) -> list[Point]:
        """Trace an order. One that leads nowhere has no line."""
        order, start = deed.order, self.place(deed.order.place)
        origin, target = self.place(order.origin), self.place(order.target)
        if target and order.action == "move":
            line = trim(self.journey(start, target), 12 * (deed.fate != "done"), CLEAR)
        elif target and order.action == "retreat":
            line = trim(curve([self.spot(deed), *self.geometry.route(start, target)[1:]]), 0, CLEAR)
        elif origin and order.action == "support":
            move = self.journey(origin, target) if target and target != origin else []
            joint = (
                move[max(len(move) * 4 // 7, len(move) - 19)]
                if move
                else self.geometry.spots[origin]
            )
            line = trim(curve([self.spot(deed), joint], -0.12), 8, 0 if move else CLEAR + 5)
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
                    return curve([self.geometry.spots[place] for place in (start, *seas, target)])
                break
        return curve(self.geometry.route(start, target))

    def sails(self, order: Order) -> bool:
        near = self.geometry.map.reach["A"].get(region_of(order.place), ())
        return order.by_sea or (order.kind == "A" and region_of(order.target) not in near)

    def seas(self, origin: str, target: str) -> list[str]:
        """Find the shortest chain of fleets that convoy an army: of sound ones, if there is one."""
        touching = self.geometry.map.seas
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

    def draw_lines(self, scene: Scene) -> None:
        joints = []
        for deed, line in self.lines.items():
            order, at = deed.order, self.spot(deed)
            colour = VOID if deed.fate == "void" else self.liveries[deed.power].colour
            width = 3.4 if deed.fate in ("planned", "done") else 2
            if order.action == "hold":
                draw_line(scene, ring(at, 17)[::3], colour, 2)
            elif order.action == "convoy":
                draw_line(scene, ring(at, 19, waves=9), colour, 2)
            elif line and order.action == "support":
                draw_line(scene, sparse(line), colour, 2.2, dash="4 5.5")
                joints.append((line[-1], colour))
            elif line and order.action == "retreat":
                draw_arrow(scene, sparse(line), colour, 3, dash="0.1 5.5")
            elif line and self.sails(order) and deed.fate != "void":
                draw_arrow(scene, ripple(line), colour, min(width, 2.6))
            elif line:
                draw_arrow(scene, sparse(line), colour, width)
        for at, colour in joints:
            scene.circle(*at, 3.6, fill=WHITE, stroke=casing(colour), width=3.8)
            scene.circle(*at, 3.6, fill=WHITE, stroke=colour, width=2.2)

    def draw_signs(self, scene: Scene) -> None:
        for deed, line in self.lines.items():
            (power, order, fate), (x, y) = deed, self.spot(deed)
            absent = (order.action, fate) in (("build", "planned"), ("disband", "done"))
            if absent and order.kind in FIGURES:
                draw_unit(scene, (x, y), order.kind, self.liveries[power], opacity=0.7)
            if order.action == "build" and fate in ("planned", "done"):
                scene.circle(x - 12, y + 10, 6.5, fill=BUILT, stroke=WHITE, width=1.2)
                scene.path(f"M{x - 15.5:.1f} {y + 10:.1f}h7m-3.5-3.5v7", stroke=WHITE, width=2)
            elif order.action == "disband" and fate != "void":
                draw_cross(scene, (x, y), 8)
            elif fate in ("failed", "void"):
                draw_cross(scene, line[len(line) // 3] if line else (x + 15, y + 13))
            if (count := self.deeds[deed]) > 1:
                draw_count(scene, *(line[len(line) // 8] if line else (x - 14, y - 11)), count)


def draw_battles(
    scene: Scene,
    geometry: Geometry,
    battles: Sequence[Battle],
    liveries: Mapping[str, Livery],
    taken: list[Point],
) -> None:
    """Set each battle's strengths beside it, unless a lone force met nobody."""
    for battle in battles:
        forces = [(liveries[power], force) for power, force in battle.forces]
        if (count := len(forces) + bool(battle.defence)) > 1:
            half = 11 * count - 2
            offsets = [(dx, dy) for dx in (0, -12, 12, -24, 24) for dy in (22, -22, 36, -36)]
            offsets += [(side * (half + 14), dy) for side in (1, -1) for dy in (0, 10, -10)]
            x, y = geometry.clearing(battle.region, offsets, half, taken)
            draw_strengths(scene, (x, y), forces, battle.defence)
            taken = [*taken, (x - half + 8, y), (x + half - 8, y)]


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
