"""The picture of Gobelinours: hands and caches round a table, and the action in the middle."""

from collections.abc import Sequence

import playground as pg
from playground.drawing import CardTable
from playground.games.gobelinours.sets import best_set
from playground.games.gobelinours.tribe import Duel, Tribe

CHALK, DIM, GOLD = CardTable.CHALK, CardTable.DIM, CardTable.GOLD
STAGE, STAGE_WIDTH = 490, 420  # The middle and the width of the space where things happen.
STRIP, STRIP_GROUND = 36, "#1f302f"  # A line under the table.
ACTIONS = {
    "adventure": "draw a card",
    "stash": "hand to cache",
    "barter": "swap a card",
    "rummage": "top discard",
    "challenge": "duel the Chef",
    "steal": "duel a rival",
    "extort": "raid a cache",
}
HEADLINES = {
    "launch": "The tribe draws lots: {chef} is Chef, {player} starts",
    "stash": "{player} stashes a treasure",
    "barter": "{player} barters",
    "challenge": "{player} challenges for the crown",
    "steal": "{player} tries to steal",
    "extort": "{player} extorts a treasure",
    "two_moons": "The first moon sets: everyone discards",
    "showdown": "The caches are opened",
}


def draw(view: Tribe) -> pg.Scene:
    table = CardTable(view, seat_height=178, title="The Gobelinours table")
    for seat in range(view.players):
        draw_seat(table, view, seat)
    draw_piles(table, view)
    player, chef = view.names[view.acting], view.names[view.chef]
    if view.action in HEADLINES:
        headline = HEADLINES[view.action].format(player=player, chef=chef)
    else:
        left = view.actions_per_turn - sum(map(bool, view.steps))
        noun = "action" if left == 1 else "actions"
        headline = f"{player} has {left} {noun} left"
    table.text(STAGE, 214, headline, 16, CHALK, bold=True, fit=STAGE_WIDTH)
    if view.action == "showdown":
        draw_ranking(table, view)
    elif view.action in HEADLINES:
        draw_stage(table, view)
    else:
        draw_actions(table, view)
    draw_duels(table, view)
    if any(view.dropped):
        draw_dropped(table, view)
    return table


def draw_seat(table: CardTable, view: Tribe, seat: int) -> None:
    def order(card: pg.Card) -> int:
        return 1 if card.name is None else -view.strength(card)

    dropped = view.about or ()  # Between moons: the cards that this seat has already picked.
    hand = [card for card in view.hands[seat] if card not in dropped]
    with table.mat(seat, active=seat == view.acting and view.action != "showdown") as width:
        for y, label, cards in ((32, "hand", hand), (104, "cache", view.caches[seat])):
            table.text(27, y + 24, label, 12, DIM)
            table.text(27, y + 42, len(cards), 16, CHALK, bold=True)
            table.row(52, y, sorted(cards, key=order), span=width - 60)
        treasure, left = view.treasure(seat), 52
        if seat == view.chef:
            draw_crown(table, 64, 17)
            table.text(80, 17, "Chef", 14, GOLD, "start", bold=True)
            left = 118
        if treasure and all(card.name for card in treasure):
            words = str(best_set(treasure))
            words = words if width > 300 else words.partition(" with")[0]
            table.text(width - 10, 17, words, 13, DIM, "end", fit=width - 10 - left)


def draw_crown(table: CardTable, x: float, y: float) -> None:
    """The Chef's Joker, worn as a crown with bells."""
    with table.moved(x, y):
        table.path("M-9 8L-11-5L-4.5 1L0-8L4.5 1L11-5L9 8Z", fill=GOLD, tip="The Chef's Joker")
        table.path("M-11-5v.1M0-8v.1M11-5v.1", stroke="#d9a6ff", width=5)


def draw_piles(table: CardTable, view: Tribe) -> None:
    table.pile(72, 296, view.pile, "pile")
    table.row(122, 254.5, view.discard[-6:], span=126)
    table.text(122, 338.5, f"discard {len(view.discard)}", 13, CHALK, "start")
    if view.discard:
        names = ", ".join(map(str, reversed(view.discard)))
        table.rect(122, 254, 126, 94, fill="none", tip=f"From the top: {names}")
    with table.moved(62, 220):
        table.path("M3-11A11 11 0 1 0 11 4A9 9 0 0 1 3-11Z", fill="#f3e6b3")
    table.text(82, 220, f"moon {view.moon} of {view.moons}", 13, DIM, "start")


def draw_actions(table: CardTable, view: Tribe) -> None:
    for index, (action, effect) in enumerate(ACTIONS.items()):
        row, column = divmod(index, 4)
        x, y = STAGE - 210 + 106 * column + 53 * row, 238 + 60 * row
        with table.moved(x, y, opacity=1 if action in view.options else 0.3):
            table.rect(0, 0, 100, 52, radius=9, fill="#fdf8ea", option=action)
            table.text(50, 18, action, 15, "#212121", bold=True)
            table.text(50, 37, effect, 12, "#5f6670")


def draw_stage(table: CardTable, view: Tribe) -> None:
    """Lay out the cards in play, each above its owner's name, and the options that are words."""
    groups: list[tuple[str, Sequence[pg.Card]]] = [
        (view.names[seat], view.played[seat])
        for seat in (*range(view.acting, view.players), *range(view.acting))
        if view.played[seat] or seat in view.duellists
    ]
    groups += [(name, c) for name, c in (("drawn", view.loot), ("picked", view.about)) if c]
    widths = [51 * max(1, len(cards)) + 16 for _, cards in groups]
    x = STAGE - sum(widths) / 2
    for (label, cards), width in zip(groups, widths, strict=True):
        middle, x = x + width / 2, x + width
        table.row(middle, 232, cards, span=width, centred=True)
        table.text(middle, 312, label, 13, CHALK)
        if not cards:  # A duellist's card, still face down.
            table.rect(middle - 24, 232, 48, 67, 4, fill="#35507e", stroke="#fffefa", width=3)
            table.text(middle, 265, "?", 28, CHALK, bold=True)
    words = [o for o in view.options if o in ("no offer", "take back", "keep", "redraw")]
    for index, word in enumerate(words):
        table.button(STAGE + 110 * (index - len(words) / 2) + 5, 326, 100, 32, word, option=word)
    if not groups:
        table.text(STAGE, 280, view.prompt, 14, DIM, fit=STAGE_WIDTH)


def draw_ranking(table: CardTable, view: Tribe) -> None:
    sets = {seat: best_set(view.treasure(seat)) for seat in range(view.players)}
    for row, seat in enumerate(sorted(sets, key=sets.__getitem__, reverse=True)):
        y, wins = 292 + 21 * (row - (len(sets) - 1) / 2), sets[seat] == max(sets.values())
        ink = GOLD if wins else CHALK
        table.text(STAGE - 110, y, view.names[seat], 14, ink, "start", bold=True)
        table.text(STAGE - 76, y, sets[seat], 14, ink, "start", bold=wins)


def add_strip(table: CardTable) -> float:
    """Lengthen the picture by a line, and give the middle of it."""
    table.rect(0, table.height + 2, table.width, STRIP - 2, radius=10, fill=STRIP_GROUND)
    table.height += STRIP
    return table.height - STRIP / 2 + 1


def draw_duels(table: CardTable, view: Tribe) -> None:
    """Recall the last duel, and the viewer's own if others have fought since."""
    y = add_strip(table)
    if not view.duels:
        return table.text(14, y, "No duel yet", 16, DIM, "start")
    table.text(14, y, "Last duel", 16, DIM, "start")
    last = view.duels[None]
    draw_duel(table, view, 96, y, last)
    if (own := view.duels.get(view.seat, last)) != last:
        table.text(400, y, "Your last duel", 16, DIM, "start")
        draw_duel(table, view, 516, y, own)


def draw_duel(table: CardTable, view: Tribe, x: float, y: float, duel: Duel) -> None:
    winner, high, loser, low = duel
    table.text(x, y, view.names[winner], 16, GOLD, "start", bold=True, fit=26)
    table.chips(x + 26, y, [high], span=43)
    table.text(x + 92, y, "beat", 16, GOLD, bold=True)
    table.text(x + 118, y, view.names[loser], 16, CHALK, "start", bold=True, fit=26)
    if low:
        table.chips(x + 144, y, [low], span=43)
    else:
        table.text(x + 144, y, "(no card)", 16, DIM, "start")


def draw_dropped(table: CardTable, view: Tribe) -> None:
    """Recall the cards that went from the hands into the second moon's pile."""
    y, width = add_strip(table), 620 / view.players
    table.text(14, y, "Into the pile", 16, DIM, "start")
    for seat, names in enumerate(view.dropped):
        x = 124 + width * seat
        table.text(x, y, view.names[seat], 16, CHALK, "start", bold=True, fit=26)
        table.chips(x + 26, y, names, span=width - 32)
