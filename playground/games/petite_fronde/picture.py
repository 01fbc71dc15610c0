"""The picture of Petite Fronde: hands and plays round a table, with the ladder beside it."""

from collections.abc import Sequence

import playground as pg
from playground.drawing import CardTable, draw_suit
from playground.games.petite_fronde.ladder import Rung, ladder
from playground.games.petite_fronde.state import CARDS, PetiteFrondeState

CHALK, DIM, GOLD = CardTable.CHALK, CardTable.DIM, CardTable.GOLD
SIDE, RUNG, WILD = 184, "#34514e", "#8e44c9"
SUITS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def draw(view: PetiteFrondeState) -> pg.Scene:
    table = CardTable(view, side=SIDE, title="The Petite Fronde table")
    for seat in range(view.players):
        draw_seat(table, view, seat)
        draw_play(table, view, seat)
    draw_middle(table, view)
    with table.moved(table.width - SIDE + 8, 10):
        draw_ladder(table, view)
    return table


def is_laying(view: PetiteFrondeState) -> bool:
    """Tell whether cards are going face down. If not, the latest reveal lies in their place."""
    return any(view.plays) or (view.count > 0 and any(view.hands) and not any(view.revealed))


def draw_cards(
    table: CardTable,
    view: PetiteFrondeState,
    x: float,
    y: float,
    cards: Sequence[pg.Card],
    span: float,
) -> None:
    for edge, card in zip(table.row(x, y, cards, span, centred=True), cards, strict=True):
        if card.name in view.wilds:
            draw_wild(table, edge + 8.5, y + 57)


def draw_wild(table: CardTable, x: float, y: float) -> None:
    table.circle(x, y, 7, fill=WILD)
    table.star(x, y, 5.5, fill="#fff")


def draw_seat(table: CardTable, view: PetiteFrondeState, seat: int) -> None:
    def order(card: pg.Card) -> tuple[int, int]:
        return (4, 0) if card.name is None else (list(SUITS).index(card.suit), card.rank)

    with table.mat(seat, active=seat == view.round_winner and any(view.revealed)) as width:
        draw_cards(table, view, width / 2, 34, sorted(view.hands[seat], key=order), width - 16)
        if seat == view.dealer:
            table.rect(50, 6, 56, 21, radius=10.5, fill=CHALK)
            table.text(78, 16.5, "dealer", 13, "#212121", bold=True)
        table.text(width - 32, 17, view.score(seat), 20, CHALK, "end", bold=True)
        table.text(width - 28, 19, "pts", 12, DIM, "start")


def draw_play(table: CardTable, view: PetiteFrondeState, seat: int) -> None:
    x, y = table.in_front(seat, 41)
    if is_laying(view) or seat not in view.shown:
        return draw_cards(table, view, x, y - 33, view.plays[seat], 150)
    names, made = view.shown[seat]
    bygone = not view.count  # The next round is about to be led.
    with table.moved(opacity=0.55 if bygone else 1):
        cards = view.revealed[seat] or [CARDS[name] for name in names]
        draw_cards(table, view, x, y - 33, cards, 150)
    best = seat == view.round_winner
    words = f"{made} {'won' if bygone else 'wins'}" if best else made
    table.text(*table.in_front(seat, 87), words, 14, GOLD if best else DIM, bold=best, fit=160)


def draw_middle(table: CardTable, view: PetiteFrondeState) -> None:
    x, y = table.centre
    table.pile(62, y, view.pile, "pile")
    table.pile(2 * x - 62, y, view.aside, "aside")
    title = "Last round" if view.is_last_round else f"Round {view.turns}"
    if is_laying(view) and view.shown:
        words = f"{title}: everyone lays {view.count}, face down"
        table.text(x, y - 60, words, 17, CHALK, bold=True, fit=380)
        with table.moved(x - 186, y - 42):
            return draw_previous_round(table, view)
    if view.is_last_round and not any(view.hands) and not any(view.plays):
        scores = [view.score(seat) for seat in range(view.players)]
        winners = [view.names[seat] for seat, score in enumerate(scores) if score == max(scores)]
        title, news = "The game is over", f"Most points: {', '.join(winners)}"
    elif is_laying(view):
        news = f"Everyone lays {view.count}, face down"
    elif view.count:
        news = f"{view.names[view.round_winner or 0]} captures a card"
    else:
        news = "How many cards?"
    counts = () if view.count else view.options
    table.text(x, y - 12 - 20 * bool(counts), title, 17, CHALK, bold=True)
    table.text(x, y + 12 - 22 * bool(counts), news, 14, DIM, fit=320)
    for index, count in enumerate(counts):
        table.button(x + 52 * (index - len(counts) / 2) + 4, y + 7, 44, 36, count, option=count)


def draw_previous_round(table: CardTable, view: PetiteFrondeState) -> None:
    """Recall the latest reveal, whose cards have made way for new ones."""
    best, rows = view.round_winner, (len(view.shown) + 1) // 2
    verdict = "nobody won" if best is None else f"{view.names[best]}'s {view.shown[best][1]} won"
    table.rect(0, 0, 372, 32 + 28 * rows, radius=9, fill=RUNG)
    table.text(186, 15, f"Previous round: {verdict}", 16, GOLD, bold=True, fit=356)
    for index, (seat, (names, _)) in enumerate(sorted(view.shown.items())):
        x, y = 12 + 180 * (index % 2), 43 + 28 * (index // 2)
        table.text(x, y, view.names[seat], 16, GOLD if seat == best else DIM, "start", True, 28)
        table.chips(x + 30, y, names, span=142)


def draw_ladder(table: CardTable, view: PetiteFrondeState) -> None:
    rungs, width = ladder(view.combinations, view.leaders), SIDE - 16
    step = min(58, 420 / max(1, len(rungs)))
    winning = (
        view.shown[view.round_winner][1]
        if view.round_winner is not None and any(view.revealed)
        else None
    )
    table.text(width / 2, 14, "Best to worst", 14, CHALK, bold=True)
    for row, rung in enumerate(rungs):
        top, edge = 32 + row * step, GOLD if rung.name == winning else RUNG
        y = top + (step - 6) / 2
        table.rect(0, top, width, step - 6, radius=9, fill=RUNG, stroke=edge, width=2)
        table.circle(23, y, 15, fill=GOLD if rung.leader else CHALK)
        draw_suit(table, 23, y, rung.suit, 17)
        table.text(46, y - 9, rung.name, 15, CHALK, "start", bold=True, fit=width - 52)
        table.text(46, y + 9, recipe(rung), 12, DIM, "start", fit=width - 50)
    if view.wilds:
        draw_wild(table, 12, 470)
        table.text(26, 470, "Wild: of every suit", 13, CHALK, "start", bold=True)
    for index, name in enumerate(view.wilds[:10]):
        x, y = 34 * (index % 5), 486 + 27 * (index // 5)
        table.rect(x, y, 32, 24, radius=4, fill=CHALK)
        if index == 9 < len(view.wilds) - 1:
            table.text(x + 16, y + 12, f"+{len(view.wilds) - 9}", 13, "#212121", bold=True)
        else:
            table.text(x + 10, y + 12, name[:-1], 13, "#212121", bold=True)
            draw_suit(table, x + 24, y + 12, name[-1], 11)


def recipe(rung: Rung) -> str:
    if rung.leader:
        return f"{rung.leader} alone"
    low, high = min(rung.sizes), max(rung.sizes)
    unbroken = low < high and len(set(rung.sizes)) > high - low
    sizes = f"{low}–{high}" if unbroken else " or ".join(map(str, rung.sizes))
    words = f"{sizes} {SUITS[rung.suit]}"
    if high > 1:
        words += "s"
    if rung.consecutive:
        words += " in a row"
    return words
