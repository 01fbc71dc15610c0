"""The rules of Fronde."""

from typing import ClassVar

import playground as pg
from playground import boards
from playground.games.fronde.bot import slinger_bot
from playground.games.fronde.state import Blow, FrondeState, in_order
from playground.games.fronde.ways import BLAST_HITS, DIRECTIONS, TOKENS, results, side_of, turned

DECKS = [pg.standard_deck(back=f"P{seat + 1}") for seat in range(4)]


class Fronde(FrondeState):
    """Cards move your four tokens on a chessboard, and are also their hit points.

    On your turn, play a card and move the token of its suit. Run into another token to strip it of
    its cards. Whoever loses their Trèfle is out, and the last player left wins.
    """

    bots: ClassVar = {"slinger": slinger_bot}
    presets: ClassVar = {
        "as_written": {},
        "playable": {"ace_returns": "unless_repeated", "min_clubs": 2},
    }

    def setup(self) -> None:
        seats = range(self.players)
        self.decks = [self.material(seat) for seat in seats]
        self.rows, self.discards = self.sight(), self.sight()
        self.tokens = [self.start(seat) for seat in seats]
        self.played_ace = [False for _ in seats]
        self.trail = []
        self.struck = None
        self.steps_left = 0
        for seat in seats:
            self.deal(seat)
        self.starter = self.acting = self.next_player = self.first_player()

    @pg.rule
    def material(self, player: int) -> pg.Zone:
        """Each player has a deck of their own, from Ace (1) to {top_value} in the four suits.

        Assumed: two players sit south and north; more sit south, west, north and east, and play in
        that order.
        """
        return pg.Zone([card for card in DECKS[player] if card.rank <= self.top_value])

    @pg.rule
    def sight(self) -> list[pg.Zone]:
        """Every row lies face up.

        Assumed: so do the discards. Only the order of the decks is hidden.
        """
        return [pg.Zone(seen_by=pg.EVERYONE) for _ in range(self.players)]

    @pg.rule
    def start(self, player: int) -> dict[str, str]:
        """Put your four tokens on your side of the chessboard.

        Assumed: South's Pique, Carreau, Coeur and Trèfle stand on {start_squares}, and the other
        players' likewise, as seen from their sides.
        """
        side = side_of(player, self.players)
        return dict(zip(TOKENS, [turned(at, side) for at in self.start_squares], strict=True))

    @pg.rule
    def deal(self, player: int) -> None:
        """Lay {row_size} cards face up: your row. Reshuffle and start again until it has all suits.

        It needs at least {min_clubs} in clubs.

        Assumed: Aces count among these first cards.
        """
        deck, row = self.decks[player], self.rows[player]
        while True:
            self.shuffle(deck)
            suits = [card.suit for card in deck.deal(row, self.row_size)]
            if len(set(suits)) == 4 and suits.count("C") >= self.min_clubs:
                return self.say("{player} lays out {row}.", player=player, row=in_order(row))
            lack = "lacks a suit" if len(set(suits)) < 4 else "is short of clubs"
            self.say("{player}'s row {lack}, and is reshuffled.", player=player, lack=lack)
            row.deal(deck, len(row))

    @pg.rule
    def first_player(self) -> int:
        """The lowest card starts. Spades come before hearts, diamonds and clubs; then look further.

        Assumed: players with the very same row draw lots.
        """
        rows = [sorted([(c.rank, "SHDC".index(c.suit)) for c in row]) for row in self.rows]
        first = self.pick([seat for seat, row in enumerate(rows) if row == min(rows)])
        self.say("{player} has the lowest cards, and starts.", player=first)
        return first

    def turn(self, player: int) -> None:
        self.acting = player
        if self.laid:
            self.explosion(player)
        if cards := self.playable(player):
            prompt = "Play a card: the token of its suit moves that many steps"
            self.play_card(player, self.choose(player, cards, prompt))
        elif self.tokens[player]:
            self.exhausted(player)
        while not self.tokens[self.next_player]:
            self.next_player = (self.next_player + 1) % self.players

    @pg.rule("turn")
    def play_card(self, player: int, card: pg.Card) -> None:
        """Discard a card from your row, move the token of its suit, then refill. Nobody passes."""
        self.rows[player].move(card, self.discards[player])
        self.move(player, card)
        if not self.tokens[player]:
            return
        if self.miners.count(player) < self.mines and len(set(self.trail)) > 1:
            self.mine(player)
        repeated, self.played_ace[player] = self.played_ace[player], card.rank == 1
        if card.rank == 1 and self.ace_returns != "never":
            self.ace(player, card, repeated)
        self.refill(player)
        if self.bare_token_dies:
            for suit in list(self.tokens[player]):
                if suit in self.tokens[player] and not self.life(player, suit):
                    self.removal(player, suit)

    @pg.rule
    def move(self, player: int, card: pg.Card) -> None:
        """Take exactly as many steps as the card's value, on the board. You may retrace them."""
        suit, tokens = card.suit, self.tokens[player]
        targets, barred = self.obstacles(player, suit)
        self.trail, self.struck = [tokens[suit]], None
        for left in range(card.rank, 0, -1):
            self.steps_left = left
            squares = self.steps(player, suit, targets, barred)
            prompt = f"Step your {TOKENS[suit]} ({left} to go); step into a token to hit it"
            square = self.choose(player, squares, prompt, about=card)
            if square in targets:
                self.struck = square
                break
            tokens[suit] = square
            self.trail.append(square)
        self.steps_left, start, stop = 0, self.trail[0], self.trail[-1]
        way = "goes from {start} to {stop}" if start != stop else "comes back to {stop}"
        story = "{player} plays {card}: {token} " + (way if self.trail[1:] else "stays on {stop}")
        self.say(story + ".", card=card, token=TOKENS[suit], start=start, stop=stop)
        if self.struck:
            self.hit(player, *targets[self.struck], self.hits(left))

    @pg.rule("directions")
    def steps(
        self, player: int, suit: str, targets: dict[str, tuple[int, str]], barred: list[str]
    ) -> list[str]:
        """Each shape has its own directions, and one move may mix them.

        Assumed: with N as its owner's forward, they are {directions}. A step is allowed only if
        the move can be finished from there.
        """
        ways, left = self.ways(player, suit), self.steps_left - 1
        squares = ways[self.tokens[player][suit]]
        if self.never_trapped():
            return list(squares)
        return [
            square
            for square in squares
            if square in targets
            or (square not in barred and any(results(ways, square, left, targets, barred)))
        ]

    @pg.rule
    def hit(self, player: int, owner: int, suit: str, hits: int) -> None:
        """Stepping towards another token ends your move. It takes a hit for each step you had left.

        Assumed: the blocked step is one of them, you stay where you were, and your own tokens can
        be hit too.
        """
        whose = "their own" if owner == player else "{owner:seat}'s"
        blow = pg.counted(hits, "hit") if hits else "no harm done"
        story = "{player} strikes " + whose + " {token} on {square}: {blow}."
        self.say(story, owner=owner, token=TOKENS[suit], square=self.struck, blow=blow)
        if not (hits and self.dodging and self.dodge(owner, suit, hits)):
            self.wound(owner, suit, hits)

    def wound(self, owner: int, suit: str, hits: int) -> None:
        if hits and self.life(owner, suit):
            self.damage(owner, suit, hits)
        if hits and not self.life(owner, suit):
            self.removal(owner, suit)

    @pg.rule
    def dodge(self, owner: int, suit: str, hits: int) -> bool:
        """Our proposal, if `dodging` is on: a token that is struck may roll aside, unharmed.

        Its owner discards one of its cards, worth at least the hits, and takes one step to a free
        square. An Ace does not come back.
        """
        taken = [at for tokens in self.tokens for at in tokens.values()]
        free = [at for at in self.ways(owner, suit)[self.tokens[owner][suit]] if at not in taken]
        cards = [card for card in in_order(self.life(owner, suit)) if card.rank >= hits and free]
        prompt = f"Spend a card to dodge {pg.counted(hits, 'hit')}?"
        card = self.choose(owner, [*cards, "stand"], prompt, about=Blow(owner, suit, hits))
        if not isinstance(card, pg.Card):
            return False
        self.rows[owner].move(card, self.discards[owner])
        square = self.choose(owner, free, "Roll to which square?", about=Blow(owner, suit, hits))
        self.tokens[owner][suit] = square
        self.say(
            "{player} spends {card}, and dodges to {square}.",
            player=owner,
            card=card,
            square=square,
        )
        return True

    @pg.rule
    def mine(self, player: int) -> None:
        """Our proposal: you have {mines} mines. After a move, you may leave one where it began."""
        if self.choose(player, ["no mine", "mine"], "Leave a mine behind?") == "mine":
            self.laid += ((player, self.trail[0]),)
            self.miners += (player,)
            self.say("{player} leaves a mine on {square}.", square=self.trail[0])

    @pg.rule
    def explosion(self, player: int) -> None:
        """As your next turn starts, your mine deals two hits to each token that it reaches.

        It reaches {mine_reach} squares along its rank and its file, hits your own tokens too, and
        cannot be dodged.
        """
        for mine in [square for owner, square in self.laid if owner == player]:
            self.laid = tuple(each for each in self.laid if each[0] != player)
            self.say("The mine on {mine} explodes.", mine=mine)
            for owner, suit in sorted(self.in_blast(mine), key=lambda hit: hit[0] != player):
                if suit in self.tokens[owner]:
                    self.say("{player}'s {token} is caught.", player=owner, token=TOKENS[suit])
                    self.wound(owner, suit, BLAST_HITS)

    @pg.rule
    def damage(self, owner: int, suit: str, hits: int) -> None:
        """For each hit, the token's owner discards a card of its suit from their row.

        Assumed: the owner picks them, and does not refill until the end of their own turn. An Ace
        lost this way is gone for good. Spare hits are wasted.
        """
        lost = []
        for left in range(min(hits, len(self.life(owner, suit))), 0, -1):
            prompt = f"Your {TOKENS[suit]} is hit: discard {left} of the cards that keep it alive"
            lost.append(self.choose(owner, in_order(self.life(owner, suit)), prompt, about=suit))
            self.rows[owner].move(lost[-1], self.discards[owner])
        self.say("{player} loses {lost}.", player=owner, lost=lost)

    @pg.rule
    def removal(self, owner: int, suit: str) -> None:
        """A token that is hit and has no card left is taken off the board.

        Assumed: a token whose last card was played stays, until any hit fells it.
        """
        del self.tokens[owner][suit]
        self.say("{player}'s {token} has no card left and falls.", player=owner, token=TOKENS[suit])
        if suit == "C":
            self.trefle_lost(owner)

    @pg.rule
    def ace(self, player: int, card: pg.Card, repeated: bool) -> None:
        """After moving, take back an Ace that you played ({ace_returns})."""
        if repeated and self.ace_returns == "unless_repeated":
            return self.say("That is two Aces in a row, so {player} loses {card}.", card=card)
        self.discards[player].move(card, self.rows[player])
        self.say("{player} takes back {card}.", card=card)

    @pg.rule
    def refill(self, player: int) -> None:
        """Draw until your row has {row_size} cards, Aces apart, or your deck runs out."""
        deck, row = self.decks[player], self.rows[player]
        owed = self.row_size - sum([card.rank > 1 for card in row])
        drawn, dead = [], []
        while owed > 0 and deck:
            (card,) = deck.deal(row)
            drawn.append(card)
            if card.suit not in self.tokens[player]:
                dead.append(card)
            owed -= card.rank > 1 or card in dead
        if drawn:
            self.say(
                "{player} draws {drawn}" + ("." if deck else ", emptying the deck."), drawn=drawn
            )
        if dead:
            self.dead_suit(player, dead)

    @pg.rule
    def dead_suit(self, player: int, cards: list[pg.Card]) -> None:
        """A card drawn for a token that you have lost is discarded, and not replaced.

        Assumed: it counts as one of the cards owed, even an Ace. The next refill counts afresh.
        """
        for card in cards:
            self.rows[player].move(card, self.discards[player])
        self.say("With no token to move, {player} discards {cards}.", cards=cards)

    @pg.rule
    def trefle_lost(self, player: int) -> None:
        """If you lose your Trèfle, you are out at once.

        Assumed: even if the hit was your own.
        """
        self.say("Without a Trèfle, {player} is out.", player=player)
        self.leave(player, "trefle_lost")

    @pg.rule
    def exhausted(self, player: int) -> None:
        """If you cannot play, you are out.

        Assumed: this is tested as your turn starts.
        """
        self.say("{player} has no card to play, and is out.")
        self.leave(player, "exhausted")

    def leave(self, player: int, reason: str) -> None:
        self.tokens[player].clear()
        if self.laid:
            self.laid = tuple(each for each in self.laid if each[0] != player)
        if len(left := [seat for seat, tokens in enumerate(self.tokens) if tokens]) == 1:
            self.last_standing(left[0], reason)

    @pg.rule
    def last_standing(self, player: int, reason: str) -> None:
        """The last player left wins.

        Assumed: a player who is out takes their tokens off the board, and has no more turns.
        """
        self.end(reason, winners=[player])

    def playable(self, player: int) -> list[pg.Card]:
        """List the cards whose token can make the whole move."""
        tokens = self.tokens[player]
        cards = [card for card in in_order(self.rows[player]) if card.suit in tokens]
        if self.never_trapped():
            return cards
        ways, obstacles = self.ways, self.obstacles
        return [
            c
            for c in cards
            if any(
                results(ways(player, c.suit), tokens[c.suit], c.rank, *obstacles(player, c.suit))
            )
        ]

    def never_trapped(self) -> bool:
        """With the usual directions every square has a way out, unless friends can bar it."""
        return self.friendly_fire and self.directions == DIRECTIONS

    def score(self, player: int) -> int:
        """Count the hit points on the board, the Trèfle's twice."""
        tokens = self.tokens[player]
        return sum(1 + (card.suit == "C") for card in self.rows[player] if card.suit in tokens)

    def plain_board(self) -> boards.Board:
        """Give the chessboard, with a1 at the bottom left."""
        names = {cell: f"{cell[0]}{9 - int(cell[1])}" for cell in boards.square_board(8)}
        return boards.as_board(boards.rename_cells(boards.square_board(8), names))

    def tokens_to_print(self) -> dict[tuple[int, str], int]:
        each = dict.fromkeys(TOKENS.values(), 1) | ({"mine": 1} if self.mines else {})
        return {(seat, name): n for seat in range(self.players) for name, n in each.items()}

    def picture(self) -> pg.Scene:
        from playground.games.fronde.picture import draw

        return draw(self)
