"""Small games that the tests play."""

import playground as pg

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
THROUGH = [[line for line in LINES if cell in line] for cell in range(9)]


class Pig(pg.Game):
    """Roll to build a pot; a 1 loses it."""

    players = pg.Param(2, low=2, high=6, doc="Seats")
    target = pg.Param(100, low=10, high=200, doc="Points needed to win")
    presets = {"short": {"target": 20}}

    def setup(self):
        self.banked = [0] * self.players
        self.pot = 0

    def turn(self, player):
        self.pot = 0
        while self.choose(player, ["roll", "hold"]) == "roll":
            die = self.roll(6)
            self.say("{player} rolls a {die}.", player=player, die=die)
            if die == 1:
                return
            self.pot += die
        self.banked[player] += self.pot
        if self.banked[player] >= self.target:
            self.end("target", winners=[player])

    def score(self, player):
        return self.banked[player]


class Rematch(pg.Episode):
    def begin(self):
        self.banked = [0] * self.players


class Rematches(pg.Campaign, Pig):
    target, leads_to, episodes = 20, {"target": 1}, {1: Rematch}


class Endless(Pig):
    max_turns = 10**9

    def turn(self, player):
        self.banked[player] += self.choose(player, [1, 2]) * self.roll(6)
        self.say("{player} has {n}.", n=self.banked[player])


class TicTacToe(pg.Game):
    def setup(self):
        self.board, self.free = [None] * 9, list(range(9))

    def turn(self, player):
        board, free = self.board, self.free
        cell = self.choose(player, free)
        free.remove(cell)
        board[cell] = player
        for a, b, c in THROUGH[cell]:
            if board[a] == board[b] == board[c]:
                self.end("line", [player])
        if not free:
            self.end("full")


DECK = [pg.Card(name, rank=rank) for rank, name in enumerate("ABCDEFGH")]


class Hoard(pg.Game):
    """Each turn, play a card openly or bury it face down, then draw."""

    def setup(self):
        self.deck = pg.Zone(DECK)
        self.shuffle(self.deck)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in (0, 1)]
        self.buried, self.table = pg.Zone(), pg.Zone(seen_by=pg.EVERYONE)
        for hand in self.hands:
            self.deck.deal(hand, 2)

    def turn(self, player):
        hand = self.hands[player]
        card = self.choose(player, hand)
        way = self.choose(player, ["play", "bury"], about=card)
        hand.move(card, self.table if way == "play" else self.buried)
        self.say("{player} lets go of {card}.", player=player, card=card)
        if not self.deck:
            self.end("empty", [max((0, 1), key=lambda seat: self.hands[seat][0].rank)])
        self.deck.deal(hand)


class Hands(pg.Game):
    """Rock, paper, scissors."""

    def setup(self):
        self.shown = []

    def turn(self, player):
        with self.together():
            signs = []
            for seat in (0, 1):
                signs.append(self.choose(seat, ["rock", "paper", "scissors"]))
                self.say("{player} shows {sign}.", player=seat, sign=signs[-1])
        self.shown = signs
        first, second = (["rock", "paper", "scissors"].index(sign) for sign in signs)
        self.end("shown", [[], [0], [1]][(first - second) % 3])


def game(turn, setup=lambda self: None, **members):
    """Make a game out of two functions."""
    return type("Toy", (pg.Game,), {"setup": setup, "turn": turn, **members})


def names(cards):
    return [card.name for card in cards]
