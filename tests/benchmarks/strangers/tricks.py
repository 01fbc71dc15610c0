"""Trick taking in partnerships, and an opponent who wins cheaply and never overtakes a partner."""

import playground as pg

PACK = [card for card in pg.standard_deck() if card.rank > 6]
TRUMPS = "S"


def power(card, led):
    return card.suit == TRUMPS, card.suit == led, card.rank


class Tricks(pg.Game):
    """Follow suit if you can. Spades are trumps, and the pair with most of seven tricks wins."""

    players = 4

    def setup(self):
        self.pack = pg.Zone(PACK)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in range(4)]
        self.trick, self.played = pg.Zone(seen_by=pg.EVERYONE), pg.Zone(seen_by=pg.EVERYONE)
        self.tricks = [0, 0, 0, 0]
        self.shuffle(self.pack)
        for hand in self.hands:
            self.pack.deal(hand, 7)

    def turn(self, player):
        seats = [(player + place) % 4 for place in range(4)]
        for seat in seats:
            hand = self.hands[seat]
            following = [card for card in hand if self.trick and card.suit == self.trick[0].suit]
            hand.move(self.choose(seat, following or hand, "Play a card"), self.trick)
        powers = [power(card, self.trick[0].suit) for card in self.trick]
        self.next_player = winner = seats[powers.index(max(powers))]
        self.tricks[winner] += 1
        self.trick.deal(self.played, 4)
        if not self.hands[0]:
            self.end("played_out", [0, 2] if self.score(0) > self.score(1) else [1, 3])

    def score(self, player):
        return self.tricks[player] + self.tricks[player - 2]


def partner(view, options, rng):
    """Lead a card that is the best left of its suit. Else win as cheaply as it can, or play low."""

    def cost(card):
        return card.suit == TRUMPS, card.rank

    if not view.trick:
        gone = {card.name for card in [*view.played, *view.hands[view.seat]]}
        out = [card for card in PACK if card.name not in gone]
        best = [c for c in options if all(x.suit != c.suit or x.rank < c.rank for x in out)]
        return min(best or options, key=cost)
    powers = [power(card, view.trick[0].suit) for card in view.trick]
    ours = len(powers) >= 2 and powers[-2] == max(powers)
    winning = [card for card in options if power(card, view.trick[0].suit) > max(powers)]
    return min(winning if winning and not ours else options, key=cost)
