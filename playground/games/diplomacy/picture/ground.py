"""Sea and land, each region washed in the colour of the power that holds it."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from playground.drawing import Scene
from playground.games.diplomacy.maps.pieces import Arsenal
from playground.games.diplomacy.picture.geometry import Geometry, path
from playground.games.diplomacy.picture.style import DARK, LAND, SEA, Livery, mix

SHALLOWS, SEA_LINE, SEA_INK = mix(SEA, "#d9f3f5", 0.17), "#b5d2dc", "#f0f8fa"
BORDER, FRONTIER, ROCK, HATCH = "#75684f", "#463c2c", "#cfcabb", "#a9a392"


class Ground:
    """The paths that never change."""

    def __init__(self, geometry: Geometry) -> None:
        kinds, scenery = geometry.map.kinds, geometry.features["scenery"]
        regions = [shape for code, shape in geometry.shapes.items() if kinds[code] != "sea"]
        land = shapely.union_all(regions + scenery)
        seas = [shape.boundary for code, shape in geometry.shapes.items() if kinds[code] == "sea"]
        countries: dict[str, list[Shape]] = {}
        for code, shape in geometry.shapes.items():
            if country := geometry.map.board.nodes[code].get("country"):
                countries.setdefault(country, []).append(shape)
        frontiers = [shapely.union_all(shapes).boundary for shapes in countries.values()]
        rock = shapely.union_all(scenery)
        slants = [
            [(x, 0), (x - geometry.height, geometry.height)]
            for x in range(0, int(geometry.width + geometry.height), 5)
        ]

        self.coast = path(land.simplify(1.4))
        self.sea_borders = _without(seas, land.boundary)
        self.frontiers = _without(frontiers, land.boundary)
        self.scenery, self.hatching = path(rock), path(shapely.MultiLineString(slants) & rock)
        self.lakes, self.canals = (
            path(geometry.features["lakes"]),
            path(geometry.features["canals"]),
        )
        self.walls, self.ferries = map(path, surprises(geometry))


def surprises(geometry: Geometry) -> tuple[list[Shape], list[Shape]]:
    """Find where the shapes belie the graph: borders that are shut, and neighbours apart."""
    walls: list[Shape] = []
    ferries: list[Shape] = []
    for (a, here), (b, there) in combinations(geometry.shapes.items(), 2):
        linked, touching = b in geometry.map.touching[a], here.intersects(there)
        if touching and not linked:
            walls.append(shapely.line_merge(here.boundary & there.boundary))
        elif linked and not shapely.dwithin(here, there, 1):
            ferries.append(shapely.LineString(geometry.route(a, b)))
    return walls, ferries


ground_of = functools.lru_cache(maxsize=16)(Ground)


def _without(lines: list[Shape], coast: Shape) -> str:
    rest = shapely.union_all(lines) - coast if coast else shapely.union_all(lines)
    return path(shapely.line_merge(rest))


def draw_ground(
    scene: Scene, geometry: Geometry, regions: Sequence[str], fills: Mapping[str, str]
) -> None:
    """Draw some regions and the sea round them. Land that has no fill is plain."""
    if not geometry.shaped:
        return draw_discs(scene, geometry, fills)
    ground = ground_of(geometry)
    scene.rect(0, 0, geometry.width, geometry.height, fill=SEA)
    for width, opacity in (20, 0.4), (11, 0.6):
        scene.path(ground.coast, stroke=SHALLOWS, width=width, opacity=opacity)
    scene.path(ground.coast, stroke=mix(SEA, "#d9f3f5", 0.36), width=4.5)
    scene.path(ground.sea_borders, stroke=SEA_LINE, width=1)
    scene.path(ground.scenery, fill=ROCK, stroke=BORDER, width=0.6)
    scene.path(ground.hatching, stroke=HATCH, width=0.7)
    for code in regions:
        if geometry.map.kinds[code] != "sea":
            scene.path(
                geometry.outlines[code], fill=fills.get(code, LAND), stroke=BORDER, width=0.8
            )
    scene.path(ground.frontiers, stroke=FRONTIER, width=1.5)
    scene.path(ground.lakes, fill=SHALLOWS, stroke=BORDER, width=0.75)
    scene.path(ground.canals, stroke=SHALLOWS, width=2)
    scene.path(ground.walls, stroke=DARK, width=5)
    scene.path(ground.ferries, stroke=DARK, width=2, dash="0.1 5")


def draw_discs(scene: Scene, geometry: Geometry, fills: Mapping[str, str]) -> None:
    scene.rect(0, 0, geometry.width, geometry.height, fill=mix(SEA, "#ffffff", 0.7))
    for a in geometry.shapes:
        for b in geometry.map.touching[a]:
            if a < b:
                on_foot = b in geometry.map.reach["A"].get(a, ())
                ends = [geometry.spots[a], geometry.spots[b]]
                scene.line(ends, stroke=HATCH if on_foot else SEA, width=4 if on_foot else 2)
    for code, outline in geometry.outlines.items():
        fill = SEA if geometry.map.kinds[code] == "sea" else fills.get(code, LAND)
        scene.path(outline, fill=fill, stroke=BORDER, width=0.75)


def washes(
    geometry: Geometry, arsenals: Mapping[str, Arsenal], liveries: Mapping[str, Livery]
) -> dict[str, str]:
    """Colour the arsenals. Other land goes, paler, with its country's arsenals beside it."""
    map, countries = geometry.map, dict(geometry.map.board.nodes(data="country"))
    owners = {code: arsenal.power for code, arsenal in arsenals.items()}
    fills = {code: mix(LAND, liveries[power].wash(0.7), 0.68) for code, power in owners.items()}
    for code, near in map.reach["A"].items():
        if code not in map.arsenals and countries[code]:
            homes = [c for c in near if c in map.arsenals and countries[c] == countries[code]]
            lord, *rivals = {owners.get(home) for home in homes} or {None}
            if lord and not rivals:
                fills[code] = mix(LAND, liveries[lord].wash(0.8), 0.52)
    return fills


def draw_codes(
    scene: Scene, geometry: Geometry, regions: Sequence[str], fills: Mapping[str, str]
) -> None:
    for code in regions:
        ink, halo = (
            (SEA_INK, SEA) if geometry.map.kinds[code] == "sea" else (DARK, fills.get(code, LAND))
        )
        scene.text(
            *geometry.labels[code], code, 12.5, ink, bold=code in geometry.map.arsenals, halo=halo
        )
