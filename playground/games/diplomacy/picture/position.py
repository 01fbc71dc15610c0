"""A position: the map with its pieces and orders, and whatever can be clicked on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from playground.drawing import Point, Scene
from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import KINDS, Arsenal, Unit, region_of
from playground.games.diplomacy.orders.order import Battle, Draft, Ruling
from playground.games.diplomacy.picture import strips
from playground.games.diplomacy.picture.arrows import Arrows, deeds_of, draw_battles
from playground.games.diplomacy.picture.geometry import WIDTH, Geometry, geometry_of
from playground.games.diplomacy.picture.ground import draw_codes, draw_ground, washes
from playground.games.diplomacy.picture.pieces import draw_arsenal, draw_stacks, stand
from playground.games.diplomacy.picture.style import GOLD, LAND, MARKED, WHITE, liveries_of, mix

SMALLEST, LARGEST = (450, 315), (520, 640)  # A close-up's size, unless it cannot zoom at all.
MARGIN = 50
ZOOMS = 2, 1.6, 1.3
GLOW = 0.55  # How much gold lies on a marked region.


def draw(
    map: Map,
    *,
    title: str,
    units: Sequence[Unit],
    arsenals: Mapping[str, Arsenal],
    dislodged: Sequence[Unit] = (),
    rulings: Sequence[Ruling] = (),
    battles: Sequence[Battle] = (),
    draft: Draft | None = None,
    options: Sequence[str] = (),
    neutral: Sequence[str] = (),
    marked: Sequence[str] = (),
    close_up: bool = False,
) -> Scene:
    """Draw the `units` as they stand, after the `rulings` and before the `draft`'s orders.

    Each option is a unit of the drafting power, a place, or a word for a button. Nobody plays the
    `neutral` powers. A `close_up` shows only the regions in play, and no tallies.
    """
    busy = [ruling for ruling in rulings if ruling.order.action != "hold"]
    places = [*marked, *(unit.place for unit in dislodged)]
    places += [p for r in busy for p in (r.unit.place, r.order.target, r.order.origin)]
    everyone = [*places, *(unit.place for unit in units)]
    geometry, window = frame(map, everyone if close_up else [])
    moving = any(ruling.order.target for ruling in busy)
    if close_up and moving and geometry.width == WIDTH:  # Better to zoom than to show idle units.
        geometry, window = frame(map, places)
    (left, top, width, height), regions = window, geometry.within(*window)
    liveries = liveries_of(map, neutral)
    fills, standing = washes(geometry, arsenals, liveries), stand(units, geometry.spots.__getitem__)
    arrows = Arrows(geometry, deeds_of(rulings, draft), liveries, standing)
    fleeing = stand(dislodged, arrows.aside)
    mine, clicks = own_units(draft, standing, fleeing), draft.clicks if draft else ()
    foot = 0 if close_up else strips.tallies_height(len(liveries))
    scene = Scene(width, strips.HEAD + height + foot, title)

    with scene.moved(-left, strips.HEAD - top):
        draw_ground(scene, geometry, regions, fills)
        for region in (*marked, *clicks):
            mark_region(scene, geometry, region)
            fills[region] = mix(fills.get(region, LAND), GOLD, GLOW)
        draw_regions(scene, geometry, regions, tips(map, [*units, *dislodged], arsenals), options)
        for label, spot in mine.items():
            if label in options or label in clicks:
                scene.circle(*spot, 18, fill=WHITE if label in options else GOLD, opacity=0.9)
        for code in map.arsenals:
            power, kind = arsenals.get(code, ("", ""))
            draw_arsenal(scene, geometry.marks[code], kind, liveries.get(power))
        draw_codes(scene, geometry, regions, fills)
        arrows.draw_lines(scene)
        draw_stacks(scene, dislodged, fleeing, liveries, beaten=True)
        draw_stacks(scene, units, standing, liveries)
        arrows.draw_signs(scene)
        draw_battles(scene, geometry, battles, liveries, [*arrows.taken, *fleeing.values()])
        draw_coasts(scene, geometry, options)
        for label, spot in mine.items():
            scene.circle(*spot, 18, fill="none", option=label)

    words = [option for option in options if option not in geometry.spots and option not in mine]
    strips.draw_head(scene, title, width if close_up else 250)
    edge = strips.draw_buttons(scene, words)
    if not close_up and len(words) < 2:
        typed = any(arsenal.kind for arsenal in arsenals.values())
        strips.draw_key(scene, edge, any(arrows.lines.values()), typed)
    if not close_up:
        acting = draft.power if draft else None
        strips.draw_tallies(scene, liveries, [*units, *dislodged], arsenals, acting)
    strips.round_corners(scene)
    return scene


def frame(map: Map, places: Sequence[str]) -> tuple[Geometry, tuple[float, ...]]:
    """Zoom in on some places, if any: give a geometry, and a window's left, top and size.

    The land grows but the pieces do not, which leaves more room for arrows.
    """
    whole = geometry_of(map)
    regions = [
        region for region in dict.fromkeys(region_of(p) for p in places) if region in whole.shapes
    ]
    shown = [place for region in regions for place in (region, *map.places[region])]
    if not shown:
        return whole, (0, 0, whole.width, whole.height)
    span = np.ptp([whole.spots[place] for place in shown], axis=0)
    geometry = geometry_of(
        map, next((z for z in ZOOMS if all(span * z + 2 * MARGIN <= LARGEST)), 1)
    )
    spots, limits = (
        np.array([geometry.spots[place] for place in shown]),
        (geometry.width, geometry.height),
    )
    size = np.minimum(np.maximum(np.ptp(spots, axis=0) + 2 * MARGIN, SMALLEST), limits).round()
    corner = np.clip((spots.min(0) + spots.max(0) - size) / 2, 0, limits - size)
    return geometry, (*corner.tolist(), *size.tolist())


def tips(map: Map, units: Sequence[Unit], arsenals: Mapping[str, Arsenal]) -> dict[str, str]:
    """Say what each region is, and what is in it."""
    words = dict(map.names)
    for code in map.arsenals:
        power, kind = arsenals.get(code, ("", ""))
        what = f"{KINDS[kind]} arsenal" if kind else "arsenal"
        words[code] += f", {what} of {power.title()}" if power else ", arsenal"
    for unit, count in sorted(Counter(units).items()):
        stack = f"{count} × {unit}" if count > 1 else str(unit)
        words[unit.region] += f"\n{unit.power.title()}: {stack}"
    return words


def draw_regions(
    scene: Scene,
    geometry: Geometry,
    regions: Sequence[str],
    tips: Mapping[str, str],
    options: Sequence[str],
) -> None:
    """Name each region under the pointer, and light up those on offer."""
    for code in regions:
        scene.path(geometry.rough_outlines[code], fill="none", tip=tips[code])
    for code in regions:
        offered = [place for place in geometry.map.places[code] if place in options]
        if code in options or len(offered) == 1:
            option = code if code in options else offered[0]
            scene.path(
                geometry.outlines[code], fill=WHITE, opacity=0.4, option=option, tip=tips[code]
            )


def draw_coasts(scene: Scene, geometry: Geometry, options: Sequence[str]) -> None:
    for place in options:
        if "/" in place and place in geometry.spots:
            x, y = geometry.spots[place]
            scene.button(x - 17, y - 12, 34, 24, place.partition("/")[2], option=place)


def mark_region(scene: Scene, geometry: Geometry, region: str) -> None:
    """Gild a region. A sea only gets a gold edge, or it would pass for land."""
    if region in geometry.outlines:
        at_sea, outline = geometry.map.kinds[region] == "sea", geometry.outlines[region]
        scene.path(outline, fill=WHITE if at_sea else GOLD, opacity=0.2 if at_sea else GLOW)
        scene.path(outline, stroke=GOLD if at_sea else MARKED, width=2.4)


def own_units(
    draft: Draft | None, standing: Mapping[Unit, Point], fleeing: Mapping[Unit, Point]
) -> dict[str, Point]:
    """Find the units that the drafting power may be asked about, by their labels."""
    if draft is None:
        return {}
    spots = fleeing if draft.phase == "flight" else standing
    return {str(unit): spot for unit, spot in spots.items() if unit.power == draft.power}
