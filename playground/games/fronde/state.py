"""Fronde's parameters and state: what the rules, the bot and the picture all read."""

from typing import NamedTuple

import playground as pg
from playground.games.fronde.ways import (
    DIRECTIONS,
    TOKENS,
    Ways,
    blast,
    side_of,
    start_fault,
    step_table,
    with_directions,
)


class Blow(NamedTuple):
    owner: int
    suit: str
    hits: int


class FrondeState(pg.Game):
    """Tokens on a chessboard, and their cards. `Fronde` adds the rules of play."""

    players = pg.Param(2, low=2, high=4, doc="Seats (assumed)")
    top_value = pg.Param(7, low=4, high=10, doc="The highest card of each suit")
    row_size = pg.Param(10, low=6, high=14, doc="Cards in a full row")
    start_squares = pg.Param(
        ("c1", "d1", "e1", "f1"),
        check=start_fault,
        doc="South's Pique, Carreau, Coeur and Trèfle",
        assumed=[("a1", "c1", "f1", "h1")],
    )
    directions = pg.Param(
        DIRECTIONS, custom=with_directions, doc="Each token's steps; N is forward (assumed)"
    )
    blocked_step_counts = pg.Param(True, doc="The blocked step is a hit too", assumed=True)
    friendly_fire = pg.Param(True, doc="You can hit your own tokens", assumed=True)
    bare_token_dies = pg.Param(False, doc="A token with no card is removed", assumed=True)
    ace_returns = pg.Param(
        "always", choices=["always", "unless_repeated", "never"], doc="A played Ace comes back"
    )
    min_clubs = pg.Param(1, low=1, high=3, doc="Fewest clubs in an opening row")
    mines = pg.Param(0, low=0, high=6, doc="Our proposal: mines for each player")
    mine_reach = pg.Param(3, low=1, high=7, doc="Our proposal: squares that a mine reaches")
    dodging = pg.Param(False, doc="Our proposal: spend one card to dodge a blow")
    max_turns = pg.Param(300, low=50, high=2000, doc="Turns before a game is given up (assumed)")

    decks: list[pg.Zone]
    rows: list[pg.Zone]
    discards: list[pg.Zone]
    tokens: list[dict[str, str]]  # A square for each suit still in play.
    played_ace: list[bool]  # On that seat's previous turn.
    trail: list[str]  # The squares of the latest move, from where it began.
    struck: str | None  # The square that it ran into.
    steps_left: int
    starter: int
    acting: int
    laid: tuple[tuple[int, str], ...] = ()  # The owner and the square of each live mine.
    miners: tuple[int, ...] = ()  # The owner of each mine that was ever laid.

    def ways(self, player: int, suit: str) -> Ways:
        return step_table(self.directions[TOKENS[suit]], side_of(player, self.players))

    def obstacles(self, player: int, suit: str) -> tuple[dict[str, tuple[int, str]], list[str]]:
        """Give the owner and suit on each square that a token can hit, and the squares barred."""
        targets = {at: (seat, s) for seat, its in enumerate(self.tokens) for s, at in its.items()}
        del targets[self.tokens[player][suit]]
        barred = [] if self.friendly_fire else [at for at in targets if targets[at][0] == player]
        for square in barred:
            del targets[square]
        return targets, barred

    def in_blast(self, mine: str) -> list[tuple[int, str]]:
        """List the owner and the suit of each token that a mine would reach."""
        return [
            (seat, suit)
            for seat, tokens in enumerate(self.tokens)
            for suit, square in tokens.items()
            if square in blast(mine, self.mine_reach)
        ]

    def hits(self, steps_left: int) -> int:
        return steps_left - (not self.blocked_step_counts)

    def life(self, player: int, suit: str) -> list[pg.Card]:
        """List a token's hit points: the cards of its suit in its owner's row."""
        return [card for card in self.rows[player] if card.suit == suit]


def in_order(cards: list[pg.Card]) -> list[pg.Card]:
    """Sort cards as they lie in a row: by suit, in the order of the tokens, then by value."""
    return sorted(cards, key=lambda card: ("SDHC".index(card.suit), card.rank))
