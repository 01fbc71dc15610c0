"""The picture of Fronde: a chessboard, with each player's row of cards on their side."""

from playground.drawing import Point, Scene, draw_suit, seat_colour, text_on
from playground.games.fronde.state import FrondeState, in_order
from playground.games.fronde.ways import COMPASS, SQUARES, TOKENS, blast, side_of

WIDTH, HEIGHT, SQUARE, CARD = 750, 630, 49, 52
LEFT, TOP = 179, 119  # Of the squares.
TABLE, PANEL, CHALK, DIM = "#27382f", "#344a3f", "#f7f1e1", "#b0c2b6"
FRAME, LIGHT, DARK, GOLD, BLOOD = "#5a3d28", "#f3e6c8", "#c9a678", "#f4c542", "#c8232c"
PANELS = [(6, 532, 738, 92), (6, 103, 152, 424), (6, 6, 738, 92), (592, 103, 152, 424)]


def draw(view: FrondeState) -> Scene:
    scene = Scene(WIDTH, HEIGHT, title="The Fronde board")
    scene.rect(0, 0, WIDTH, HEIGHT, radius=14, fill=TABLE)
    draw_board(scene)
    draw_mines(scene, view)
    draw_trail(scene, view)
    for seat, tokens in enumerate(view.tokens):
        draw_player(scene, view, seat)
        for suit, square in tokens.items():
            draw_token(scene, view, seat, suit, *centre(square))
    draw_blows(scene, view)
    if view.players < 4:
        draw_directions(scene, view)
    if view.players < 3:
        draw_key(scene)
    return scene


def centre(square: str) -> Point:
    x, y = SQUARES[square]
    return LEFT + SQUARE * (x + 0.5), TOP + SQUARE * (7.5 - y)


def name_of(view: FrondeState, seat: int) -> str:
    return view.names[seat] if seat < len(view.names) else f"P{seat + 1}"


def draw_board(scene: Scene) -> None:
    scene.rect(LEFT - 16, TOP - 16, 8 * SQUARE + 32, 8 * SQUARE + 32, radius=8, fill=FRAME)
    for square, place in SQUARES.items():
        x, y = (middle - SQUARE / 2 for middle in centre(square))
        scene.rect(x, y, SQUARE, SQUARE, fill=LIGHT if sum(place) % 2 else DARK)
        scene.rect(x + 2, y + 2, SQUARE - 4, SQUARE - 4, 4, fill="none", option=square, tip=square)
    for index, file in enumerate("abcdefgh"):
        x, y = centre(f"{file}{index + 1}")
        scene.text(x, TOP + 8 * SQUARE + 7, file, 12, LIGHT)
        scene.text(LEFT - 8, y, index + 1, 12, LIGHT)


def draw_mines(scene: Scene, view: FrondeState) -> None:
    for owner, mine in view.laid:
        for square in sorted(blast(mine, view.mine_reach)):
            scene.star(*centre(square), 20, tips=8, fill=GOLD, opacity=0.55)
        scene.circle(*centre(mine), 12, fill="#1f2328", stroke=seat_colour(view, owner), width=4)


def draw_trail(scene: Scene, view: FrondeState) -> None:
    points = [*map(centre, view.trail)]
    if len(points) > 1:
        mover = [
            seat for seat, tokens in enumerate(view.tokens) if view.trail[-1] in tokens.values()
        ]
        colour = seat_colour(view, mover[0]) if mover else FRAME
        scene.line(points, stroke="#ffffff", width=7, opacity=0.7)
        scene.line(points, stroke=colour, width=4)
        for x, y in points[:-1]:
            scene.circle(x, y, 5, fill=colour, stroke="#ffffff", width=1.5)
    if view.struck:
        scene.star(*centre(view.struck), SQUARE * 0.62, tips=10, fill=BLOOD, opacity=0.75)


def draw_token(scene: Scene, view: FrondeState, seat: int, suit: str, x: float, y: float) -> None:
    """Draw the suit upright, with a pointer to its owner's forward. A Trèfle's life is gold."""
    colour, life = seat_colour(view, seat), len(view.life(seat, suit))
    with scene.moved(x, y, turn=90 * side_of(seat, view.players)):
        scene.polygon([(-6, -18), (6, -18), (0, -24)], fill="#1f2328")
    for dx, dy in COMPASS.values():
        draw_suit(scene, x + 1.2 * dx, y + 1.2 * dy, suit, 30, "#1f2328")
    draw_suit(scene, x, y, suit, 30, colour)
    ground = BLOOD if not life else GOLD if suit == "C" else "#ffffff"
    scene.circle(x + 14, y + 14, 9, fill=ground, stroke="#1f2328")
    scene.text(x + 14, y + 14, life, 13, text_on(ground), bold=True)


def draw_blows(scene: Scene, view: FrondeState) -> None:
    """During a move, show the steps left, and the hits that each step on offer would deal."""
    if not view.steps_left:
        return
    x, y = centre(view.trail[-1])
    scene.rect(x - 22, y - 32, 44, 18, radius=9, fill="#1f2328", stroke="#ffffff")
    scene.text(x, y - 23, f"{view.steps_left} left", 13, "#ffffff", bold=True)
    for square in [at for tokens in view.tokens for at in tokens.values() if at in view.options]:
        x, y = centre(square)
        scene.star(x - 9, y - 7, 19, tips=9, fill=BLOOD, stroke="#ffffff")
        scene.text(x - 9, y - 7, view.hits(view.steps_left), 14, "#ffffff", bold=True)


def draw_player(scene: Scene, view: FrondeState, seat: int) -> None:
    x, y, width, height = PANELS[side_of(seat, view.players)]
    colour, tokens = seat_colour(view, seat), view.tokens[seat]
    edge = colour if seat == view.acting and tokens else PANEL
    scene.rect(x, y, width, height, radius=10, fill=PANEL, stroke=edge, width=2)
    with scene.moved(x, y, opacity=1 if tokens else 0.45):
        draw_piles(scene, view, seat)
        row = {suit: in_order(view.life(seat, suit)) for suit in TOKENS}
        # Along the top and the bottom, the suits share the room that their cards can overlap in.
        overlaps = sum(len(cards[1:]) for cards in row.values())
        step, left = min(CARD + 3, (width - 170 - 4 * (CARD + 14)) / max(1, overlaps)), 172.0
        for line, (suit, cards) in enumerate(row.items()):
            span = CARD + step * len(cards[1:]) if width > height else width - 14
            cx, cy = (left, 9) if width > height else (7, 100 + 80 * line)
            left += span + 14
            scene.cards(cx, cy, cards, span, CARD)
            if not cards:
                draw_gap(scene, cx, cy, suit, suit in tokens)


def draw_piles(scene: Scene, view: FrondeState, seat: int) -> None:
    colour, deck, discards = seat_colour(view, seat), view.decks[seat], view.discards[seat]
    scene.circle(24, 36, 18, fill=colour)
    scene.text(24, 36, name_of(view, seat), 16, text_on(colour), bold=True, fit=32)
    scene.text(24, 68, "" if view.tokens[seat] else "out", 14, CHALK, bold=True)
    for x, label in ((48, "deck"), (100, "discards")):
        scene.rect(x, 8, 44, 62, radius=4, stroke=DIM, dash="3 4", opacity=0.6)
        scene.text(x + 22, 81, label, 12, DIM)
    if deck:
        scene.rect(48, 8, 44, 62, radius=4, fill=colour, stroke="#fffefa", width=3)
        scene.text(70, 39, len(deck), 20, text_on(colour), bold=True)
    if discards:
        scene.card(100, 8, discards[-1], 44)


def draw_gap(scene: Scene, x: float, y: float, suit: str, standing: bool) -> None:
    """Mark the place of a suit with no card."""
    scene.rect(x, y, CARD, CARD * 1.4, radius=4, stroke=DIM, dash="3 4", opacity=0.6)
    draw_suit(scene, x + CARD / 2, y + 28, suit, 22, DIM if standing else TABLE)
    scene.text(x + CARD / 2, y + 56, "bare" if standing else "fallen", 12, DIM)


def draw_directions(scene: Scene, view: FrondeState) -> None:
    """Use the empty east side to show how the shapes move, for the seat whose turn it is."""
    x, y, width, _ = PANELS[3]
    title = f"One step for {name_of(view, view.acting)}"
    scene.text(x + width / 2, y + 18, title, 14, CHALK, bold=True, fit=width)
    for line, (suit, token) in enumerate(TOKENS.items()):
        cx, cy = x + 44, y + 82 + 96 * line
        draw_suit(scene, cx, cy, suit, 24, CHALK)
        scene.text(x + 88, cy, token, 14, DIM, "start")
        for dx, dy in map(COMPASS.__getitem__, view.directions[token]):
            near, far = (13, 30) if dx and dy else (17, 38)
            with scene.moved(cx, cy, turn=90 * side_of(view.acting, view.players)):
                scene.arrow([(dx * near, -dy * near), (dx * far, -dy * far)], stroke=GOLD, width=2)


def draw_key(scene: Scene) -> None:
    """Use the empty west side to explain the marks."""
    x, y, width, _ = PANELS[1]
    notes = [
        (GOLD, "Guard the Trèfle:", "lose it, and", "you are out"),
        ("#ffffff", "Hit points:", "its cards", "in the row"),
        (BLOOD, "A hit costs a card", "for each step", "that was left"),
    ]
    for index, (colour, *lines) in enumerate(notes):
        cx, cy = x + width / 2, y + 46 + 132 * index
        if colour == BLOOD:
            scene.star(cx, cy, 19, tips=9, fill=colour, stroke="#ffffff")
        else:
            scene.circle(cx, cy, 12, fill=colour)
        scene.text(cx, cy, 3, 14, text_on(colour), bold=True)
        for row, line in enumerate(lines):
            scene.text(cx, cy + 32 + 18 * row, line, 14, DIM if row else CHALK)
