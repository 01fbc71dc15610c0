"""The strips above and below the map: the season, the buttons or the key, and the tallies."""

from collections import Counter
from collections.abc import Mapping, Sequence

from playground.drawing import PAPER, Scene, text_width
from playground.games.diplomacy.maps.pieces import KINDS, Arsenal, Unit
from playground.games.diplomacy.picture.arrows import draw_strengths
from playground.games.diplomacy.picture.pieces import (
    ANCHOR,
    BARBS,
    FIGURES,
    draw_arsenal,
    draw_unit,
)
from playground.games.diplomacy.picture.strokes import curve, draw_cross, ripple
from playground.games.diplomacy.picture.style import CHALK, DIM, FRAME, GOLD, Livery, mix

HEAD, BUTTON, ROW, COLUMNS = 34, 80, 42, 7
ANYONE = Livery(DIM, "", "")


def draw_head(scene: Scene, title: str, room: float) -> None:
    scene.rect(0, 0, scene.width, HEAD, fill=FRAME)
    scene.text(14, HEAD / 2, title, 17, CHALK, "start", bold=True, fit=room - 24)


def draw_buttons(scene: Scene, words: Sequence[str]) -> float:
    """Draw a row of buttons from the right, and give its left edge."""
    left = scene.width - 6 - BUTTON * len(words)
    for index, word in enumerate(words):
        scene.button(left + BUTTON * index, 4, BUTTON - 7, HEAD - 8, word, option=word)
    return left


def draw_key(scene: Scene, right: float, with_orders: bool, typed: bool) -> None:
    """Explain the orders if there are any to see, and else the pieces."""
    pieces = ["army", "fleet", "arsenal"]
    if typed:
        pieces.append("fleet arsenal")
    orders = ["move", "support", "convoy", "fails", "force : defence"]
    x, y = right - 8, HEAD / 2
    for word in reversed(orders if with_orders else pieces):
        x -= text_width(word, 12)
        scene.text(x, y, word, 12, DIM, "start")
        half = {"move": 11, "support": 11, "convoy": 11, "force : defence": 21, "fleet": 9}.get(
            word, 7
        )
        _draw_sample(scene, word, x - half - 5, y)
        x -= 2 * half + 16


def _draw_sample(scene: Scene, word: str, x: float, y: float) -> None:
    ends = [(x - 11, y), (x + 11, y)]
    match word:
        case "army" | "fleet":
            with scene.moved(x, y + 1, scale=0.66):
                draw_unit(scene, (0, 0), word[0].upper(), ANYONE)
        case "arsenal":
            draw_arsenal(scene, (x, y))
        case "fleet arsenal":
            with scene.moved(x, y - 7):
                scene.path(ANCHOR + BARBS, stroke=CHALK, width=1.6)
                scene.circle(0, 0, 2, stroke=CHALK, width=1.4)
        case "move":
            scene.arrow(ends, stroke=CHALK, width=2)
        case "support":
            scene.line(ends, stroke=CHALK, width=2, dash="4 5")
        case "convoy":
            scene.line(ripple(curve([ends[0], (x + 23, y)], 0))[:-5], stroke=CHALK, width=1.8)
        case "fails":
            draw_cross(scene, (x, y))
        case _:
            draw_strengths(scene, (x, y), [(ANYONE, 2)], 1)


def tallies_height(powers: int) -> int:
    return ROW * -(-powers // COLUMNS)


def draw_tallies(
    scene: Scene,
    liveries: Mapping[str, Livery],
    units: Sequence[Unit],
    arsenals: Mapping[str, Arsenal],
    acting: str | None,
) -> None:
    """Count each power's arsenals, and its units by type: out of its arsenals of that type."""
    top = scene.height - tallies_height(len(liveries))
    width = (scene.width - 8) / min(COLUMNS, len(liveries))
    fielded = Counter((unit.power, unit.kind) for unit in units)
    owned, typed = Counter(arsenals.values()), any(kind for _, kind in arsenals.values())
    scene.rect(0, top, scene.width, scene.height - top, fill=FRAME)
    for seat, (power, livery) in enumerate(liveries.items()):
        x, y = 4 + width * (seat % COLUMNS), top + ROW * (seat // COLUMNS)
        total = sum(owner == power for owner, _ in arsenals.values())
        ink = CHALK if total or fielded[power, "A"] or fielded[power, "F"] else mix(FRAME, DIM, 0.6)
        tip = [f"{power.title()}. Arsenals: {total}."]
        for kind, name in KINDS.items():
            tally = f"{name.title()} units: {fielded[power, kind]}"
            if typed:
                tally += f"; {name} arsenals: {owned[Arsenal(power, kind)]}"
            tip.append(f"{tally}.")
        edge, card = GOLD if power == acting else FRAME, mix(FRAME, CHALK, 0.08)
        scene.rect(x + 1, y + 3, width - 2, ROW - 6, 7, fill=card, stroke=edge, tip=" ".join(tip))
        scene.circle(x + 16, y + ROW / 2, 12, fill=livery.colour, stroke=CHALK, width=1)
        count = total if arsenals else livery.initial
        scene.text(x + 16, y + ROW / 2, count, 15, livery.ink, bold=True)
        scene.text(x + 33, y + 13, power.title(), 13, ink, "start", bold=True, fit=width - 36)
        for column, kind in enumerate(KINDS):
            left = x + 37 + 36 * column
            with scene.moved(left, y + 29.5, scale=0.38):
                scene.path(FIGURES[kind], fill=DIM)
            figure = f"{fielded[power, kind]}"
            if typed:
                figure += f"/{owned[Arsenal(power, kind)]}"
            scene.text(left + 7, y + 29, figure, 12, ink, "start", fit=25)


def round_corners(scene: Scene, radius: float = 12) -> None:
    corners = [(0, 0), (scene.width, 0), (scene.width, scene.height), (0, scene.height)]
    for quarter, corner in enumerate(corners):
        with scene.moved(*corner, turn=90 * quarter):
            scene.path(f"M-1-1H{radius}V0A{radius} {radius} 0 0 0 0 {radius}H-1Z", fill=PAPER)
