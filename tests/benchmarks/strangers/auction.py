"""Sealed bids for three, and an opponent who spreads its purse over the lots by their worth."""

import playground as pg

LOTS = [
    pg.Card(f"{painter} {value}", painter=painter, value=value)
    for painter in ("Abel", "Bosch", "Corot")
    for value in (1, 2, 3, 4, 6)
]


class Auction(pg.Game):
    """All bid at once for a painting. It scores its value, and 2 for each like it that you own."""

    players = 3
    purse = pg.Param(20, low=5, high=50)
    lots = pg.Param(12, low=3, high=15)

    def setup(self):
        self.crate, self.easel = pg.Zone(LOTS), pg.Zone(seen_by=pg.EVERYONE)
        self.walls = [pg.Zone(seen_by=pg.EVERYONE) for _ in range(3)]
        self.coins, self.points = [self.purse] * 3, [0, 0, 0]
        self.shuffle(self.crate)

    def worth(self, seat, lot):
        return lot.value + 2 * sum(own.painter == lot.painter for own in self.walls[seat])

    def turn(self, player):
        (lot,) = self.crate.deal(self.easel)
        with self.together():
            bids = [
                self.choose(seat, range(min(12, self.coins[seat]) + 1), "Bid", about=lot)
                for seat in range(3)
            ]
        buyer = self.pick([seat for seat in range(3) if bids[seat] == max(bids)])
        self.coins[buyer] -= bids[buyer]
        self.points[buyer] += self.worth(buyer, lot)
        self.easel.deal(self.walls[buyer])
        if self.turns == self.lots:
            self.end("sold", [seat for seat in range(3) if self.points[seat] == max(self.points)])

    def score(self, player):
        return self.points[player]


def dealer(view, options, rng):
    """Bid this lot's share of the purse, hoping to buy a third of what is still to come."""
    worth, to_come = view.worth(view.seat, view.about), view.lots - view.turns
    fair = view.coins[view.seat] * worth / (worth + 4.5 * to_come / 3)
    return min(options, key=lambda bid: abs(bid - fair) + rng.random())
