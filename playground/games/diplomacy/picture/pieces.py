"""Armies are shields, fleets are ships, and arsenals are rings: a fleet arsenal's has an anchor."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from playground.drawing import Point, Scene
from playground.games.diplomacy.maps.pieces import Unit
from playground.games.diplomacy.picture.style import ALARM, DARK, WHITE, Livery, mix

FIGURES = {
    "A": "M-10-8Q-4-8 0-11Q4-8 10-8V1Q10 8 0 11.5Q-10 8-10 1Z",
    "F": "M-13.5-2H13.5Q12 7 8.5 11H-8.5Q-12 7-13.5-2ZM0-3.5V-13Q7-10 9-3.5ZM-2-3.5V-11L-8.5-3.5Z",
}
ANCHOR = "M0 2V13M-3.5 6.3H3.5M-6.5 8.5Q-5.5 13 0 13Q5.5 13 6.5 8.5"
BARBS = "M-7.6 6.2l3.4 2.9-3.7 1.5zM7.6 6.2l-3.4 2.9 3.7 1.5z"


def draw_unit(scene: Scene, at: Point, kind: str, livery: Livery, opacity: float = 1) -> None:
    with scene.moved(*at, opacity=opacity):
        with scene.moved(0.8, 1.6, opacity=0.35):
            scene.path(FIGURES[kind], fill=DARK, stroke=DARK, width=4)
        scene.path(FIGURES[kind], stroke=WHITE, width=3.6)
        scene.path(FIGURES[kind], fill=livery.colour, stroke=DARK, width=0.8)
        scene.text(0, 4.4 if kind == "F" else -0.5, livery.letters, 12, livery.ink, bold=True)


def draw_count(scene: Scene, x: float, y: float, count: int) -> None:
    scene.circle(x, y, 7.5, fill=DARK, stroke=WHITE, width=1.2)
    scene.text(x, y, count, 12, WHITE, bold=True)


def draw_arsenal(scene: Scene, at: Point, kind: str = "", livery: Livery | None = None) -> None:
    x, y = at
    if livery is None:
        scene.circle(x, y, 5.5, fill=WHITE, stroke=DARK, width=1.2)
        scene.circle(x, y, 2, fill=DARK)
        return
    if kind == "F":
        y -= 4
        with scene.moved(x, y + 4.5, scale=0.85):
            scene.path(ANCHOR, stroke=WHITE, width=3.4, opacity=0.7)
            scene.path(ANCHOR, stroke=DARK, width=1.5)
            scene.path(BARBS, fill=DARK)
    scene.circle(x, y, 7, fill=WHITE, stroke=mix(livery.colour, DARK, 0.2), width=1.7)
    scene.text(x, y, livery.initial, 12, mix(livery.colour, DARK, 0.7), bold=True)


def stand(units: Iterable[Unit], spot_of: Callable[[str], Point]) -> dict[Unit, Point]:
    """Find where each stack stands. Those that share a place stand side by side."""
    stacks = sorted(set(units))
    sharing, seen, spots = Counter(unit.place for unit in stacks), Counter[str](), {}
    for unit in stacks:
        x, y = spot_of(unit.place)
        spots[unit] = x + 22 * (seen[unit.place] - (sharing[unit.place] - 1) / 2), y
        seen[unit.place] += 1
    return spots


def draw_stacks(
    scene: Scene,
    units: Iterable[Unit],
    spots: Mapping[Unit, Point],
    liveries: Mapping[str, Livery],
    beaten: bool = False,
) -> None:
    counts = Counter(units)
    for unit, (x, y) in spots.items():
        if beaten:
            scene.star(x, y, 20, tips=11, fill=ALARM, stroke=WHITE, width=1)
        with scene.moved(x, y, turn=14 * beaten, scale=0.9 if beaten else 1):
            if counts[unit] > 1:
                draw_unit(scene, (3, -3), unit.kind, liveries[unit.power]._replace(letters=""))
            draw_unit(scene, (0, 0), unit.kind, liveries[unit.power])
    for unit, (x, y) in spots.items():
        if counts[unit] > 1:
            draw_count(scene, x + 13, y - 9, counts[unit])
