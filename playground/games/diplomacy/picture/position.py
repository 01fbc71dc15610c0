"""A position: the map with its pieces and orders, and whatever can be clicked on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from playground.drawing import Point, Scene
from playground.games.diplomacy.maps import Map
from playground.games.diplomacy.orders import KINDS, Arsenal, Battle, Draft, Ruling, Unit, region_of
from playground.games.diplomacy.picture import strips
from playground.games.diplomacy.picture.arrows import Arrows, deeds_of, draw_battles
from playground.games.diplomacy.picture.chart import WIDTH, Chart, chart_of
from playground.games.diplomacy.picture.ground import draw_codes, draw_ground, washes
from playground.games.diplomacy.picture.pieces import FLEEING, draw_arsenal, draw_stacks, stand
from playground.games.diplomacy.picture.style import DARK, GOLD, MARKED, WHITE, liveries_of

CLOSE_UP, MARGIN, LEAST = 450, 52, 280  # A close-up's width, and the land that it shows at least.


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
    chart, liveries = chart_of(map), liveries_of(map, neutral)
    arrows = Arrows(chart, deeds_of(rulings, draft), liveries)
    fills = washes(chart, arsenals, liveries)
    standing, fleeing = stand(chart, units), stand(chart, dislodged, FLEEING)
    left, top, width, height = 0.0, 0.0, float(WIDTH), chart.height
    if close_up:
        places = [*marked, *(unit.place for unit in (*units, *dislodged))]
        places += [p for r in rulings for p in (r.unit.place, r.order.target, r.order.origin)]
        left, top, width, height = window(chart, places)
    scale = max(1, CLOSE_UP / width)
    foot = 0 if close_up else strips.tallies_height(len(liveries))
    scene = Scene(round(width * scale), round(height * scale) + strips.HEAD + foot, title)

    with scene.moved(-left * scale, strips.HEAD - top * scale, scale=scale):
        draw_ground(scene, chart, fills)
        draw_regions(scene, chart, [*units, *dislodged], arsenals, options)
        for region in marked:
            outline_region(scene, chart, region, MARKED)
        for click in draft.clicks if draft else ():
            outline_region(scene, chart, click, GOLD)
        for code in map.arsenals:
            power, kind = arsenals.get(code, ("", ""))
            draw_arsenal(scene, chart.marks[code], kind, liveries.get(power))
        arrows.draw_lines(scene)
        draw_codes(scene, chart, fills)
        mine = own_units(draft, standing, fleeing)
        for label in draft.clicks[:1] if draft else ():
            if label in mine:
                scene.circle(*mine[label], 19, fill=GOLD, stroke=DARK, width=1)
        draw_stacks(scene, units, standing, liveries)
        draw_stacks(scene, dislodged, fleeing, liveries, beaten=True)
        arrows.draw_signs(scene)
        tips = [line[-3] for line in arrows.lines.values() if len(line) > 2]
        draw_battles(
            scene, chart, battles, liveries, [*standing.values(), *fleeing.values(), *tips]
        )
        draw_coasts(scene, chart, options)
        for label, spot in mine.items():
            scene.circle(*spot, 17, fill="none", option=label)

    words = [option for option in options if option.islower()]
    strips.draw_head(scene, title, scene.width if close_up else 290)
    if words:
        strips.draw_buttons(scene, words)
    elif not close_up:
        strips.draw_key(scene, any(arrows.lines.values()), any(a.kind for a in arsenals.values()))
    if not close_up:
        acting = draft.power if draft else None
        strips.draw_tallies(scene, liveries, [*units, *dislodged], arsenals, acting)
    strips.round_corners(scene)
    return scene


def window(chart: Chart, places: Sequence[str]) -> tuple[float, float, float, float]:
    """Frame some places: give the left, top, width and height."""
    spots = [chart.spots[region_of(p)] for p in places if region_of(p) in chart.spots]
    spots += [chart.spots[place] for place in places if place in chart.spots]
    if not spots:
        return 0, 0, WIDTH, chart.height
    xs, ys = zip(*spots, strict=True)
    width, height = (max(values) - min(values) + 2 * MARGIN for values in (xs, ys))
    width = min(WIDTH, max(width, height, LEAST))
    height = min(chart.height, max(height, width * 0.7))
    left = min(max(0, (min(xs) + max(xs) - width) / 2), WIDTH - width)
    top = min(max(0, (min(ys) + max(ys) - height) / 2), chart.height - height)
    return left, top, width, height


def draw_regions(
    scene: Scene,
    chart: Chart,
    units: Sequence[Unit],
    arsenals: Mapping[str, Arsenal],
    options: Sequence[str],
) -> None:
    """Name each region under the pointer, and light up those on offer."""
    map, tips = chart.map, dict(chart.map.names)
    for code in map.arsenals:
        power, kind = arsenals.get(code, ("", ""))
        what = f"{KINDS[kind]} arsenal" if kind else "arsenal"
        tips[code] += f", {what} of {power.title()}" if power else ", arsenal"
    for unit, count in sorted(Counter(units).items()):
        tips[unit.region] += f"\n{unit.power.title()}: {f'{count} × ' * (count > 1)}{unit}"
    for code, outline in chart.rough_outlines.items():
        scene.path(outline, fill="none", tip=tips[code])
    for code, outline in chart.outlines.items():
        offered = [place for place in map.places[code] if place in options]
        if code in options or len(offered) == 1:
            option = code if code in options else offered[0]
            scene.path(outline, fill=WHITE, opacity=0.45, option=option, tip=tips[code])


def draw_coasts(scene: Scene, chart: Chart, options: Sequence[str]) -> None:
    for place in options:
        if "/" in place and place in chart.spots:
            x, y = chart.spots[place]
            scene.button(x - 17, y - 12, 34, 24, place.partition("/")[2], option=place)


def outline_region(scene: Scene, chart: Chart, region: str, colour: str) -> None:
    if region in chart.outlines:
        scene.path(chart.outlines[region], stroke=WHITE, width=5.5, opacity=0.8)
        scene.path(chart.outlines[region], stroke=colour, width=3)


def own_units(
    draft: Draft | None, standing: Mapping[Unit, Point], fleeing: Mapping[Unit, Point]
) -> dict[str, Point]:
    """Find the units that the drafting power may be asked about, by their labels."""
    if draft is None:
        return {}
    spots = fleeing if draft.phase == "flight" else standing
    return {str(unit): spot for unit, spot in spots.items() if unit.power == draft.power}
