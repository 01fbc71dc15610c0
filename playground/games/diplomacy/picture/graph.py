"""The map as a graph: where armies can go, and where fleets can."""

import playground as pg
from playground.drawing import Scene, text_width
from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import KINDS, region_of
from playground.games.diplomacy.picture import strips
from playground.games.diplomacy.picture.geometry import WIDTH, Geometry, geometry_of
from playground.games.diplomacy.picture.ground import draw_ground
from playground.games.diplomacy.picture.strokes import curve, sparse
from playground.games.diplomacy.picture.style import CHALK, DARK, LAND, WHITE, mix

ROADS, LANES = "#c2661d", "#14609e"


def networks(map: Map, kinds: str = "AF") -> Scene:
    """Draw the network of armies (`A`), of fleets (`F`), or both. Arsenals have a heavy edge."""
    if kinds not in ("A", "F", "AF"):
        raise pg.PlaygroundError(f'The networks are "A", "F" or "AF", not {kinds!r}.')
    geometry, title = (
        geometry_of(map),
        f"Where {' and '.join(plural(kind) for kind in kinds)} can go",
    )
    scene = Scene(WIDTH, geometry.height + strips.HEAD, title)
    links = {
        kind: [(a, b) for a, near in map.moves[kind].items() for b in near if a < b]
        for kind in kinds
    }
    with scene.moved(0, strips.HEAD):
        if geometry.shaped:
            draw_ground(scene, geometry, [*geometry.shapes], {})
        scene.rect(0, 0, WIDTH, geometry.height, fill=WHITE, opacity=0.62 if geometry.shaped else 1)
        places = [place for kind in kinds for place in map.moves[kind]]
        for coast in (place for place in places if "/" in place):
            ends = [geometry.spots[coast], geometry.spots[region_of(coast)]]
            scene.line(ends, stroke=DARK, width=7, opacity=0.2)
        for kind in kinds:
            for a, b in links[kind]:
                line = curve(geometry.route(a, b), 0.1 * (kind == "F"))
                draw_link(scene, kind, sparse(line))
        for place in dict.fromkeys([*(region_of(place) for place in places), *places]):
            draw_node(scene, geometry, place)
    strips.draw_head(scene, title, 380)
    for index, kind in enumerate(reversed(kinds), 1):
        x, y = WIDTH - 172 * index, strips.HEAD / 2
        scene.rect(x, y - 8, 38, 16, radius=8, fill=WHITE)
        draw_link(scene, kind, [(x + 7, y), (x + 31, y)])
        scene.text(x + 44, y, f"{len(links[kind])} {KINDS[kind]} borders", 13, CHALK, "start")
    strips.round_corners(scene)
    return scene


def plural(kind: str) -> str:
    return "armies" if kind == "A" else "fleets"


def draw_link(scene: Scene, kind: str, line: list[tuple[float, float]]) -> None:
    if kind == "A":
        scene.line(line, stroke=ROADS, width=2.2)
    else:
        scene.line(line, stroke=LANES, width=1.4, dash="4 3")


def draw_node(scene: Scene, geometry: Geometry, place: str) -> None:
    map, (x, y), (region, _, coast) = geometry.map, geometry.spots[place], place.partition("/")
    home, arsenal = map.board.nodes[region].get("home"), place in map.arsenals
    at_sea = map.kinds[region] == "sea"
    fill = LANES if at_sea else mix(WHITE, map.colours[home], 0.42) if home else LAND
    half, radius = text_width(coast or place, 12) / 2 + 3, 9 if at_sea or coast else 3
    box, edge = (x - half, y - 9, 2 * half, 18), 2 if arsenal else 0.6
    scene.rect(*box, radius, fill=fill, stroke=DARK, width=edge, tip=map.name(place))
    scene.text(x, y, coast or place, 12, WHITE if at_sea else DARK, bold=arsenal)
