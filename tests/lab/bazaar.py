"""A game in which the worth of every option is known exactly."""

import playground as pg

GAINS = {"sword": 30, "shield": 0, "curse": -20}  # In 100, on the chance of a win.


class Bazaar(pg.Game):
    """One seat makes one purchase, which shifts its chance. A lucky seat may also take a trophy."""

    gains = pg.Param(GAINS)

    def turn(self, player):
        buyer, lucky = self.roll(2) - 1, self.roll(2) == 1
        bought = self.choose(buyer, list(self.gains), "Buy")
        if lucky:
            self.choose(buyer, ["trophy", "modesty"], "Boast")
        chance = (60 if lucky else 30) + self.gains[bought]
        self.end("duel", [buyer if self.roll(100) <= chance else 1 - buyer])


def truth(option):
    """Give what barring and pushing an option do to a random seat, which buys in half its games."""
    if option not in GAINS:
        return 0, 0
    mean, others = sum(GAINS.values()) / 3, (sum(GAINS.values()) - GAINS[option]) / 2
    return (others - mean) / 200, (GAINS[option] - mean) / 200


class Fair(pg.Game):
    """Earn a die of coins, and buy a card or save. Points are about one a coin, but for `cards`."""

    cards = pg.Param(
        [
            pg.Card("Pot", cost=2, points=2),
            pg.Card("Rug", cost=3, points=3),
            pg.Card("Lamp", cost=4, points=4),
            pg.Card("Horse", cost=6, points=6),
        ]
    )

    def setup(self):
        self.coins, self.bought = [0, 0], [[], []]
        self.next_player = self.roll(2) - 1

    def turn(self, player):
        self.coins[player] += self.roll(6)
        on_sale = {card.name: card for card in self.cards if card.cost <= self.coins[player]}
        if card := on_sale.get(self.choose(player, [*on_sale, "pass"], "Buy")):
            self.coins[player] -= card.cost
            self.bought[player].append((card.name, card.points))
        if self.turns == 10:
            self.end("dusk", pg.leaders(self))

    def score(self, player):
        sheet = {"coins": self.coins[player]}
        for name, points in self.bought[player]:
            sheet[name] = sheet.get(name, 0) + points
        return sheet


def bargain_hunter(view, options, rng):
    """Buy the card that gains most over its cost; among equals, any."""
    gains = {card.name: card.points - card.cost for card in view.cards}
    return max(options, key=lambda name: gains.get(name, 0) + rng.random() / 2)
