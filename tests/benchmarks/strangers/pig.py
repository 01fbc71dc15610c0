"""Pig, and the opponent who holds at 20."""

import playground as pg


class Pig(pg.Game):
    """Roll to add to the pot, or hold to bank it. A 1 loses the pot."""

    target = pg.Param(100, low=10, high=200)

    def setup(self):
        self.banked, self.pot = [0, 0], 0

    def turn(self, player):
        while self.choose(player, ["roll", "hold"]) == "roll":
            die = self.roll(6)
            if die == 1:
                self.pot = 0
                break
            self.pot += die
        self.banked[player] += self.pot
        self.pot = 0
        if self.banked[player] >= self.target:
            self.end("target", winners=[player])

    def score(self, player):
        return self.banked[player]


def hold_at_20(view, options, rng):
    enough = view.pot >= 20 or view.banked[view.seat] + view.pot >= view.target
    return "hold" if enough else "roll"
