"""The picture of Grande Fronde: four camps round the Pays, and a strip for the decision."""

from collections.abc import Sequence

import playground as pg
from playground.drawing import Scene, draw_suit, text_width
from playground.games.grande_fronde import reminders
from playground.games.grande_fronde.common import COEUR, PIQUE, SUITS
from playground.games.grande_fronde.episode import RienNeVaPlus
from playground.games.grande_fronde.families import Families

WIDTH, HEIGHT = 750, 590
PANEL, TALL, MIDDLE, STRIP = 362, 186, 202, 514  # A family's size; the tops of the Pays and strip.
CORNERS = ((9, 9), (379, 9), (379, 321), (9, 321))  # Clockwise, by seat.
TABLE, FELT, WELL = "#22313a", "#31454f", "#1a262d"
CHALK, DIM, GOLD = "#f7f1e1", "#b1c2c9", "#f4c542"


def draw(view: Families, winners: Sequence[int]) -> Scene:
    """Draw the game. Between turns, the strip names the `winners` of the latest game."""
    scene = Scene(WIDTH, HEIGHT, title="The Grande Fronde table")
    scene.rect(0, 0, WIDTH, HEIGHT, radius=14, fill=TABLE)
    for seat, corner in enumerate(CORNERS):
        edge = view.seat_colours[seat] if seat == view.acting and view.step else FELT
        scene.rect(*corner, PANEL, TALL, radius=10, fill=FELT, stroke=edge, width=2)
        with scene.moved(*corner):
            draw_family(scene, view, seat)
    with scene.moved(9, MIDDLE):
        draw_centre(scene, view)
    with scene.moved(9, STRIP):
        draw_strip(scene, view, winners)
    return scene


def draw_family(scene: Scene, view: Families, seat: int) -> None:
    colour, camp, hand = view.seat_colours[seat], view.camps[seat], view.hands[seat]
    scene.circle(21, 20, 13, fill=colour)
    draw_suit(scene, 21, 20, SUITS[seat], 15, fill="#fff")
    scene.text(41, 20, view.names[seat], 17, CHALK, "start", bold=True)
    draw_gauge(scene, view, seat)
    share = min(0.7, max(0.3, (len(camp) + 2) / (len(camp) + len(hand) + 4)))
    split = 10 + (PANEL - 20) * share
    scene.text(10, 46, f"Camp, worth {view.total(camp)}", 12, DIM, "start")
    scene.text(split + 6, 46, f"Hand, {len(hand)}", 12, DIM, "start")
    if offer := view.offers.get(seat):
        scene.text(PANEL - 10, 46, f"offers {view.total(offer)}", 12, GOLD, "end", bold=True)
    draw_row(scene, view, 10, 58, camp, split - 16)
    in_order = sorted(hand, key=lambda c: (bool(c.name), c.suit or "", c.name and view.value(c)))
    draw_row(scene, view, split + 6, 58, in_order, PANEL - 16 - split)
    lines = reminders.reminder(view, seat)
    for row, line in enumerate(lines):
        y = 160 + (row - (len(lines) - 1) / 2) * (18 if len(lines) < 3 else 15)
        scene.text(10, y, line, 12.5 if len(lines) < 3 else 12, DIM, "start", fit=PANEL - 14)


def draw_gauge(scene: Scene, view: Families, seat: int) -> None:
    """Draw a bar towards a number, or a box for each of the three rivals."""
    (has, needs), colour = view.progress()[seat], view.seat_colours[seat]
    left, size = 132, PANEL - 142
    if seat in (COEUR, PIQUE):
        done = view.courted() if seat == COEUR else view.captured()
        for place, rival in enumerate(other for other in range(4) if other != seat):
            x, won = PANEL - 86 + 26 * place, rival in done
            scene.rect(x, 9, 24, 22, radius=6, fill=colour if won else WELL, tip=view.names[rival])
            draw_suit(scene, x + 12, 20, SUITS[rival], 13, fill="#fff" if won else "#647882")
        text = f"{has} of {needs} {reminders.GOALS[seat]}"
        scene.text(PANEL - 92, 20, text, 12.5, CHALK, "end", bold=True)
        return
    scene.rect(left, 9, size, 22, radius=6, fill=WELL)
    if has:
        scene.rect(left, 9, size * min(1, has / needs), 22, radius=6, fill=colour, opacity=0.75)
    text = f"{has} of {needs} {reminders.GOALS[seat]}"
    scene.text(left + size - 8, 20, text, 12.5, CHALK, "end", bold=True)


def draw_row(
    scene: Scene, view: Families, x: float, y: float, cards: Sequence[pg.Card], span: float
) -> None:
    """Fan cards out, in two rows of smaller ones if their corners would be covered."""
    if not cards:
        scene.rect(x, y, 52, 73, radius=5, stroke=DIM, dash="4 4", opacity=0.4)
    crowded, half = 52 + 17 * (len(cards) - 1) > span, (len(cards) + 1) // 2
    width, rows = (40, [cards[:half], cards[half:]]) if crowded else (52, [cards])
    for level, row in enumerate(rows):
        step = min(width + 4, (span - width) / max(1, len(row) - 1))
        for place, card in enumerate(row):
            draw_card(scene, view, x + place * step, y + (25 * level - 3) * crowded, card, width)


def draw_card(
    scene: Scene, view: Families, x: float, y: float, card: pg.Card, width: float
) -> None:
    """Dim a face-down card. Gild one that is picked, offered, or the cause of an interrupt."""
    about, height = view.about, width * 1.4
    marked = [*about.picked, about.card] if about else []
    marked += [club for club, _ in view.waiting[:1]]
    marked += [offered for cards in view.offers.values() for offered in cards]
    scene.card(x, y, card, width)
    if card.name in view.face_down:
        scene.rect(x, y, width, height, radius=4.5, fill="#243a63", opacity=0.55)
        scene.text(x + 9, y + height - 10, "1", 13, "#fff", bold=True)
    if card in marked:
        scene.rect(x, y, width, height, radius=4.5, fill=GOLD, opacity=0.25)
        if card not in view.options:
            scene.rect(x, y, width, height, radius=4.5, stroke=GOLD, width=3)


def draw_centre(scene: Scene, view: Families) -> None:
    """Fan out the cards last swept from the Pays: some may have been shown only as they went."""
    collapsed, salvage = isinstance(view, RienNeVaPlus), [*filter(view.discard.count, view.options)]
    pays, discard = (8, 440) if collapsed else (104, 520)
    if not collapsed:
        draw_pile(scene, len(view.pile))
    scene.rect(pays - 8, 0, discard - pays - 4, 112, radius=10, fill="#2c5546")
    scene.text(pays + 2, 15, "The Pays", 14, CHALK, "start", bold=True)
    note = f"{len(view.face_up(view.pays))} face up; discarded at {view.purge_at}"
    if isinstance(view, RienNeVaPlus):
        note = f"{view.title}: {view.passes} of 4 passes in a row"
    scene.text(discard - 22, 15, note, 12, DIM, "end")
    draw_row(scene, view, pays + 2, 29, view.pays, discard - pays - 24)
    scene.text(discard, 15, f"Discard, {len(view.discard)}", 12, DIM, "start")
    shown = sorted(view.discard, key=lambda card: (card.suit, view.value(card)))
    shown = salvage or (shown if collapsed else view.discard[-max(1, view.purged) :])
    draw_row(scene, view, discard, 29, shown, 728 - discard)


def draw_pile(scene: Scene, count: int) -> None:
    scene.text(42, 15, "Pile", 12, DIM)
    scene.rect(16, 29, 52, 73, radius=5, stroke=DIM, dash="4 4", opacity=0.4)
    layers = (count + 9) // 10
    for lift in range(0, 2 * layers, 2):
        scene.rect(16 + lift, 31 - lift, 52, 73, radius=5, fill="#35507e", stroke=CHALK, width=1.5)
    scene.text(41 + 2 * layers, 68 - 2 * layers, count, 22, CHALK if count else DIM, bold=True)


def draw_strip(scene: Scene, view: Families, winners: Sequence[int]) -> None:
    """Name the step of the turn and any interrupt, and draw the options that are not cards."""
    scene.rect(0, 0, WIDTH - 18, 68, radius=10, fill=WELL)
    if not view.step and not view.options:
        verdict = [view.names[seat] for seat in winners]
        text = f"Victory: {' and '.join(verdict)}" if verdict else "No family has won"
        scene.text(WIDTH / 2 - 9, 34, text, 18, GOLD if verdict else DIM, bold=True)
        return
    x: float = 12
    for word in [f"{view.names[view.acting]}:", *reminders.steps(view)]:
        size, lit = text_width(word, 13, True) + 12, word == view.step
        if lit:
            scene.rect(x - 6, 6, size, 20, radius=6, fill=view.seat_colours[view.acting])
        scene.text(x + size / 2 - 6, 16, word, 13, WELL if lit else DIM, bold=lit or ":" in word)
        x += size
    scene.text(WIDTH - 30, 16, interrupt(view), 13, GOLD, "end", True, fit=WIDTH - 40 - x)
    words = [option for option in view.options if not isinstance(option, pg.Card)]
    draw_buttons(scene, words, WIDTH - 42 - 230 * bool(tally(view)))
    if tally(view):
        scene.text(WIDTH - 30, 47, tally(view), 14, CHALK, "end", bold=True)
    if view.prompt and len(words) < 5:
        left = 12 + sum(map(button_width, words)) + 4 * bool(words)
        room = WIDTH - 30 - left - 130 * bool(tally(view))
        scene.text(left, 47, view.prompt, 13, CHALK, "start", fit=room)


def button_width(word: object) -> float:
    return text_width(str(word), 14) + 26


def draw_buttons(scene: Scene, words: Sequence[object], span: float) -> None:
    sizes = [*map(button_width, words)]
    if sum(sizes) <= span:
        for place, (word, size) in enumerate(zip(words, sizes, strict=True)):
            label = str(word).replace("_", " ")
            scene.button(10 + sum(sizes[:place]), 33, size - 5, 28, label, word)
        return
    half = (len(words) + 1) // 2  # A market may have dozens of totals.
    size = min(44, span / half)
    for place, word in enumerate(words):
        x, y = 10 + place % half * size, 29 + place // half * 19
        scene.rect(x, y, size - 3, 16, radius=4, fill=CHALK, option=word)
        scene.text(x + size / 2 - 1.5, y + 8, word, 12, WELL, fit=size)


def interrupt(view: Families) -> str:
    if view.about and view.about.step == "replace":
        return f"Coeur may replace {view.about.card}"
    if view.waiting:
        club, place = view.waiting[0]
        more = f" (+{len(view.waiting) - 1})" if len(view.waiting) > 1 else ""
        return f"Trèfle reacts to {club} in {view.where(place)}{more}"
    return ""


def tally(view: Families) -> str:
    """Give the running total of a set that is being picked."""
    about = view.about
    if about and about.total:
        return f"Picked {view.total(about.picked)} of {about.total}"
    return f"Offering {view.total(about.picked)}" if about and about.step == "offer" else ""
