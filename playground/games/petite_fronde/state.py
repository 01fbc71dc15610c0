"""Petite Fronde's parameters and state: what the rules, the bot and the picture all read."""

from __future__ import annotations

from typing import Any

import playground as pg

Row = tuple[str, str, tuple[int, ...], bool]  # Of the `combinations` parameter.
CARDS = {card.name: card for card in pg.standard_deck()}


def check_cards(names: object) -> str | None:
    if not isinstance(names, tuple) or not all(name in CARDS for name in names):
        return "it must be a list of cards, such as ['AH', '10D']."
    return None


def check_leaders(names: Any, rules: PetiteFrondeState) -> str | None:
    if problem := check_cards(names) or check_cards(rules.wilds):
        return problem
    if len({CARDS[name].suit for name in names}) < len(names):
        return "a suit has one leader at most."
    return "a leader cannot be wild." if set(names) & set(rules.wilds) else None


def check_combinations(rows: object) -> str | None:
    for row in rows if isinstance(rows, tuple) else [rows]:
        match row:
            case (str(), "S" | "H" | "D" | "C", (_, *_) as sizes, bool()) if all(
                type(size) is int and size > 0 for size in sizes
            ):
                continue
        return (
            "each row is a name, a suit (S, H, D or C), its sizes, and whether ranks must follow, "
            f"such as ('Suite', 'H', [1, 2, 3], True), not {row!r}."
        )
    return None


class PetiteFrondeState(pg.Game):
    """The cards, wherever they lie. `PetiteFronde` adds the rules of play."""

    players = pg.Param(4, low=2, high=6, doc="Seats (assumed)")
    hand_size = pg.Param(4, low=2, high=7, doc="Cards in a full hand")
    max_play = pg.Param(
        3,
        low=1,
        high=6,
        check=lambda most, rules: most < rules.hand_size or "it must be less than hand_size.",
        doc="The most cards in a play",
    )
    combinations: pg.Param[tuple[Row, ...]] = pg.Param(
        (
            ("Armée", "S", (1, 2, 3), False),
            ("Suite", "H", (1, 2, 3), True),
            ("Trésor", "D", (2,), False),
            ("Peuple", "C", (1, 2, 3), False),
        ),
        check=check_combinations,
        doc="Best first: name, suit, sizes, consecutive (assumed)",
    )
    wilds: pg.Param[tuple[str, ...]] = pg.Param(
        ("AH", "JD", "QD", "KD", "3C"), check=check_cards, doc="Cards of every suit"
    )
    leaders: pg.Param[tuple[str, ...]] = pg.Param(
        ("AS", "QH", "AD"), check=check_leaders, doc="Cards that head their suit (assumed)"
    )
    leaders_join = pg.Param(False, doc="In a longer play, a leader is a plain card", assumed=True)
    wild_rank = pg.Param(
        "own", choices=["own", "any"], doc="A wild's rank in a Suite", assumed=True
    )
    next_dealer = pg.Param(
        "same",
        choices=["same", "clockwise", "winner"],
        doc="Who deals the next round",
        assumed=True,
    )

    names = ("P1", "P2", "P3", "P4", "P5", "P6")

    pile: pg.Zone
    aside: pg.Zone
    hands: list[pg.Zone]
    plays: list[pg.Zone]  # Still face down.
    revealed: list[pg.Zone]
    won: list[pg.Zone]
    dealer: int
    is_last_round: bool
    count: int  # Cards to play this round, once it is announced.
    # The latest reveal: each seat's cards by name and what they made, and whose was best.
    shown: dict[int, tuple[list[str], str]]
    round_winner: int | None

    def score(self, player: int) -> int:
        return len(self.won[player])
