"""Kuhn poker, and the exact best reply to any bot."""

from itertools import count, permutations, product
from random import Random

import playground as pg


class KuhnPoker(pg.Game):
    """One card each, an ante of one chip, and at most one bet."""

    def setup(self):
        self.deck = pg.Zone(pg.Card(name, rank=rank) for rank, name in enumerate("JQK"))
        self.hands = [pg.Zone(seen_by=[seat]) for seat in (0, 1)]
        self.stakes, self.chips = [1, 1], [0, 0]
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand)

    def turn(self, player):
        facing_a_bet = self.stakes[player] < self.stakes[1 - player]
        move = self.choose(player, ["fold", "call"] if facing_a_bet else ["check", "bet"])
        self.stakes[player] += move in ("bet", "call")
        if move == "fold":
            self.pay(1 - player, "fold")
        if move == "call" or (move == "check" and player == 1):
            self.show(self.hands[0] + self.hands[1])
            self.pay(int(self.hands[1][0].rank > self.hands[0][0].rank), "showdown")

    def pay(self, winner, ending):
        self.chips[winner], self.chips[1 - winner] = min(self.stakes), -min(self.stakes)
        self.end(ending, winners=[winner])

    def score(self, player):
        return self.chips[player]


POINTS = [(), ("check", "bet")], [("check",), ("bet",)]  # Where each seat decides.


def loss_to_best_reply(bot, samples=2000):
    """Give the chips a hand that a bot loses, over both seats, to a rival who knows its odds.

    The odds are counted over so many answers at each of its twelve decisions.
    """
    deals = {}
    for seed in count():
        match = pg.Match(KuhnPoker, seed)
        deals.setdefault(tuple(hand[0].rank for hand in match.state.hands), match)
        if len(deals) == 6:
            break
    rng, odds = Random(0), {}
    for deal, seat in product(deals, (0, 1)):
        for moves in POINTS[seat]:
            if (deal[seat], moves) not in odds:
                view = deals[deal].play_all(moves).view(seat)
                answers = [bot(view, list(view.options), rng) for _ in range(samples)]
                odds[deal[seat], moves] = 1 - answers.count(view.options[0]) / samples
    return (_best_gain(odds, 0) + _best_gain(odds, 1)) / 2


def _best_gain(odds, seat):
    """Try each way of playing each card from a seat."""
    total = 0
    for card in range(3):
        deals = [deal for deal in permutations(range(3), 2) if deal[seat] == card]
        plans = [
            odds | {(card, moves): bold for moves, bold in zip(POINTS[seat], plan, strict=True)}
            for plan in product((0, 1), repeat=2)
        ]
        total += max(sum((1 - 2 * seat) * _chips(plan, *deal) for deal in deals) for plan in plans)
    return total / 6


def _chips(odds, first, second):
    """Give what the first seat expects from a deal, given the odds of each bet and call."""
    high = 1 if first > second else -1
    bet, call = odds[first, ()], odds[second, ("bet",)]
    late_bet, late_call = odds[second, ("check",)], odds[first, ("check", "bet")]
    checked = (1 - late_bet) * high + late_bet * (late_call * 2 * high - (1 - late_call))
    return bet * (call * 2 * high + 1 - call) + (1 - bet) * checked
