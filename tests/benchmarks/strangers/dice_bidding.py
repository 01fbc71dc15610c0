"""Bidding on hidden dice, and an opponent who works out the odds."""

from math import comb

import playground as pg


class DiceBidding(pg.Game):
    """Raise the bid on all the dice, or call it. Whoever is wrong loses a die."""

    dice = pg.Param(3, low=1, high=5)

    def setup(self):
        self.left = [self.dice] * 2
        self.shake()

    def shake(self):
        self.cups = [
            pg.Zone([pg.Card(self.roll(6)) for _ in range(self.left[seat])], seen_by=[seat])
            for seat in range(2)
        ]
        self.bid = None

    def turn(self, player):
        bids = [(count, face) for count in range(1, sum(self.left) + 1) for face in range(1, 7)]
        options = [bid for bid in bids if bid > self.bid] + ["call"] if self.bid else bids
        move = self.choose(player, options, "Bid, or call")
        if move != "call":
            self.bid = move
            return
        count, face = self.bid
        self.show(self.cups[0] + self.cups[1])
        found = sum(die.name == face for cup in self.cups for die in cup)
        loser = player if found >= count else 1 - player
        self.left[loser] -= 1
        if not self.left[loser]:
            self.end("no_dice", winners=[1 - loser])
        self.shake()
        self.next_player = loser

    def score(self, player):
        return self.left[player]


def reckoner(view, options, rng):
    """Make the likeliest bid, or call if the last one is likelier to be false than that is true."""
    own, others = [die.name for die in view.cups[view.seat]], view.left[1 - view.seat]

    def chance(bid):
        need = max(0, bid[0] - own.count(bid[1]))
        ways = sum(comb(others, n) * 5 ** (others - n) for n in range(need, others + 1))
        return ways / 6**others

    def worth(option):
        return 1 - chance(view.bid) if option == "call" else chance(option)

    return max(options, key=lambda option: worth(option) + 0.01 * rng.random())
