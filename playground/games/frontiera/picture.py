"""The picture of Frontiera: glowing cells between the camps, with the clock and the card beside."""

from playground.drawing import Scene, text_on
from playground.games.frontiera.bank import LEVELS
from playground.games.frontiera.bout import CELLS, Bout
from playground.games.frontiera.challenge import CHALK, DIM, GLOW, NIGHT, SLATE
from playground.games.frontiera.duels import draw_grid, line_made
from playground.games.frontiera.land import side_of
from playground.games.frontiera.state import FrontieraState

SIZE, PANEL, MARGIN = 560, 176, 62
CARD, CARD_INK, CARD_DIM = "#fbf7ec", "#1d2336", "#5c6480"
DEFI, DUEL = "#6a4bc4", "#b5452f"


def draw(view: FrontieraState) -> Scene:
    scene = Scene(750, SIZE, title="The Frontiera board")
    scene.rect(0, 0, 750, SIZE, radius=14, fill=NIGHT)
    draw_cells(scene, view)
    for seat in range(view.players):
        draw_camp(scene, view, seat)
    with scene.moved(SIZE + 2, 0):
        draw_clock(scene, view)
        if view.bout:
            draw_card(scene, view, view.bout)
        else:
            scene.rect(0, 84, PANEL, 264, radius=12, stroke=SLATE, width=2, dash="6 7")
            scene.text(PANEL / 2, 216, "No card drawn yet", 14, DIM)
        draw_choices(scene, view)
    if view.last_morpion:
        draw_morpion(scene, view, *view.last_morpion)
    return scene


def draw_cells(scene: Scene, view: FrontieraState) -> None:
    """Each colour has a mark of its own too. Cells that have just changed hands are ringed."""
    step = (SIZE - 2 * MARGIN) / view.land.size
    owners = {cell: seat for seat in range(view.players) for cell in view.cells(seat)}
    for cell, (column, row) in view.land.places.items():
        x, y, side = MARGIN + step * column + 4, MARGIN + step * row + 4, step - 8
        fill = view.seat_colours[owners[cell]] if cell in owners else "#39445f"
        if cell in owners:
            for halo in (4, 2):
                wide = side + 2 * halo
                scene.rect(x - halo, y - halo, wide, wide, 8 + halo, fill=fill, opacity=0.22)
        scene.rect(x, y, side, side, radius=8, fill=fill)
        if cell in owners:
            scene.rect(x + 3, y + 3, side - 6, side * 0.4, radius=6, fill="#ffffff", opacity=0.16)
            draw_mark(scene, owners[cell], x + side / 2, y + side / 2, side / 6, "#ffffff")
        else:
            scene.text(x + side / 2, y + side / 2, cell, 13, DIM)
        if view.bout and cell in view.bout.cells:
            scene.rect(x + 2, y + 2, side - 4, side - 4, 6, stroke=CHALK, width=2, dash="4 5")
        scene.rect(x - 1, y - 1, side + 2, side + 2, radius=9, fill="none", option=cell, tip=cell)


def draw_mark(scene: Scene, seat: int, x: float, y: float, size: float, fill: str) -> None:
    if seat == 0:
        scene.circle(x, y, size * 0.85, fill=fill)
    elif seat == 1:
        scene.polygon(
            [(x, y - size), (x + size, y + size * 0.8), (x - size, y + size * 0.8)], fill=fill
        )
    elif seat == 2:
        scene.polygon([(x, y - size), (x + size, y), (x, y + size), (x - size, y)], fill=fill)
    else:
        scene.star(x, y, size * 1.2, fill=fill)


def draw_camp(scene: Scene, view: FrontieraState, seat: int) -> None:
    side, count, name = side_of(seat, view.players), view.score(seat), view.names[seat]
    colour = view.seat_colours[seat] if count else SLATE
    ink, far = text_on(colour) if count else DIM, SIZE - 30
    x, y = [(SIZE / 2, 30), (far, SIZE / 2), (SIZE / 2, far), (30, SIZE / 2)][side]
    with scene.moved(x, y, turn=90 * side):
        scene.polygon([(-11, 18), (11, 18), (0, 31)], fill=colour)
    with scene.moved(x, y, turn=(0, 90, 0, -90)[side]):
        scene.rect(-100, -19, 200, 38, radius=19, fill=colour, option=f"duel {name}")
        draw_mark(scene, seat, -79, 0, 8, ink)
        scene.text(-62, 0, name, 17, ink, "start", bold=True, fit=70)
        scene.text(84, 0, CELLS[count] if count else "out", 17, ink, "end")


def draw_clock(scene: Scene, view: FrontieraState) -> None:
    total = 60 * view.minutes
    left = min(total, max(0, round(view.seconds_left())))
    scene.text(0, 30, "Time left", 14, DIM, "start")
    scene.text(PANEL, 29, f"{left // 60}:{left % 60:02}", 24, CHALK, "end", bold=True)
    scene.rect(0, 50, PANEL, 12, radius=6, fill=SLATE)
    scene.rect(0, 50, PANEL * left / total, 12, radius=6, fill=GLOW)


def draw_card(scene: Scene, view: FrontieraState, bout: Bout) -> None:
    """Show the card in play, or else the last one, with how it went."""
    middle, name = PANEL / 2, view.names[bout.player]
    colour, kind = (DEFI, "DÉFI") if bout.rival is None else (DUEL, "DUEL")
    scene.rect(0, 84, PANEL, 264, radius=12, fill=CARD)
    scene.rect(6, 90, PANEL - 12, 54, radius=8, fill=colour)
    scene.text(middle, 108, kind, 19, CHALK, bold=True)
    against = "" if bout.rival is None else f" against {view.names[bout.rival]}"
    scene.text(middle, 130, name + against, 14, CHALK, fit=PANEL - 22)
    scene.text(middle, 170, bout.game, 26, CARD_INK, bold=True, fit=PANEL - 16)
    for level in range(3):
        scene.star(38 + 19 * level, 199, 9, fill=colour if level <= bout.level else "#d8d3c4")
    scene.text(94, 199, LEVELS[bout.level], 14, CARD_DIM, "start")
    scene.circle(middle, 243, 24, stroke=colour, width=3)
    scene.text(middle, 243, bout.number, 28, colour, bold=True)
    staked = f"{CELLS[bout.stake]} at stake" if bout.stake else "at most"
    scene.text(middle, 282, staked, 14, CARD_DIM)
    if bout.outcome:
        verdict = "A draw" if bout.outcome == "drawn" else f"{name} {bout.outcome}"
        scene.text(middle, 310, verdict, 18, CARD_INK, bold=True, fit=PANEL - 16)
    if bout.chance is not None:
        scene.text(middle, 332, f"the bot's chance: {bout.chance:.0%}", 13, CARD_DIM)


def draw_morpion(scene: Scene, view: FrontieraState, bout: Bout, marks: tuple[str, ...]) -> None:
    """Lay the final grid on its card. Once another card is drawn, keep it small in a corner."""
    seats = bout.player, bout.rival or 0
    if bout is view.bout:
        x, y, scale = SIZE + 2 + PANEL / 2, 210, 0.43
        scene.rect(x - 80, y - 62, 160, 124, radius=8, fill=NIGHT)
    else:
        x, y, scale = 33, 33, 0.2
        verdict = f"{view.names[seats[1 - len(marks) % 2]]} won" if line_made(marks) else "A draw"
        scene.text(68, 22, "Last morpion", 14, DIM, "start")
        scene.text(68, 42, verdict, 15, CHALK, "start", bold=True, fit=106)
    with scene.moved(x, y, scale=scale):
        draw_grid(scene, marks, [view.seat_colours[seat] for seat in seats])


def draw_choices(scene: Scene, view: FrontieraState) -> None:
    stakes = [option for option in view.options if isinstance(option, int)]
    moves = [o for o in view.options if o == "defi" or str(o).startswith("duel ")]
    if stakes:
        scene.text(PANEL / 2, 374, "Cells to stake", 15, CHALK, bold=True)
    across = min(4, len(stakes)) or 1
    for index, stake in enumerate(stakes):
        x, y = (PANEL + 8) * (index % across) / across, 396 + 50 * (index // across)
        width = (PANEL + 8) / across - 8
        scene.rect(x, y, width, 42, radius=10, fill=DEFI, option=stake)
        scene.text(x + width / 2, y + 21, stake, 20, CHALK, bold=True)
    for index, move in enumerate(moves):
        y, label = 364 + 47 * index, "Défi" if move == "defi" else f"D{move[1:]}"
        scene.rect(0, y, PANEL, 39, radius=10, fill=DEFI if move == "defi" else DUEL, option=move)
        scene.text(PANEL / 2, y + 20, label, 17, CHALK, bold=True, fit=PANEL - 16)
