"""Small games of every shape, in each of which the right play is known."""

import playground as pg


class Market(pg.Game):
    """Gems are the best buy, and mud the worst."""

    players = pg.Param(2, low=1, high=6)
    prices = pg.Param({"mud": 0, "corn": 1, "gem": 3})

    def setup(self):
        self.worth = [0] * self.players

    def turn(self, player):
        self.worth[player] += self.prices[self.choose(player, list(self.prices), "Buy")]
        self.worth[player] += self.roll(2)
        if self.turns == 2 * self.players:
            best = max(*self.worth, 8 if self.players == 1 else 0)
            self.end("closed", [seat for seat, worth in enumerate(self.worth) if worth == best])

    def score(self, player):
        return self.worth[player]


class Teams(pg.Game):
    """Partners sit opposite. Giving pays the partner more than keeping pays oneself."""

    players = 4

    def setup(self):
        self.gold = [0] * 4

    def turn(self, player):
        if self.choose(player, ["keep", "give"]) == "give":
            self.gold[player - 2] += 4
        else:
            self.gold[player] += 1
        if self.turns == 4:
            lead = sum(self.gold[::2]) - sum(self.gold[1::2]) + self.roll(8) - 4.5
            self.end("counted", [0, 2] if lead > 0 else [1, 3])

    def score(self, player):
        return self.gold[player]


class Lock(pg.Game):
    """Co-operation with no score: each must turn the key that the lamp shows."""

    def setup(self):
        self.lamp = self.pick(["red", "blue"])

    def turn(self, player):
        if self.choose(player, ["red", "blue"], "Turn a key") != self.lamp:
            self.end("jammed")
        if self.turns == 2:
            self.end("open", [0, 1])
        self.lamp = self.pick(["red", "blue"])


class Siege(pg.Game):
    """Unequal roles. The keeper answers in the raider's turn, and wants the other option."""

    def turn(self, player):
        odds = 3 + 2 * (self.choose(0, ["gate", "wall"], "Where?") == "gate")
        odds -= 2 * (self.choose(1, ["gate", "wall"], "Where?") == "wall")
        self.end("over", 0 if self.roll(6) <= odds else 1)


class Pennies(pg.Game):
    """Both choose at once. Any habit can be punished."""

    def turn(self, player):
        with self.together():
            coins = [self.choose(seat, ["heads", "tails"], "Show") for seat in (0, 1)]
        self.end("shown", int(coins[0] != coins[1]))


class Guess(pg.Game):
    """The first seat names a card, which it has seen only if it is `open`. The score knows it."""

    open = pg.Param(False)

    def setup(self):
        self.pile = pg.Zone([pg.Card("sun"), pg.Card("moon")], seen_by=[1])
        self.shuffle(self.pile)
        self.box = pg.Zone(seen_by=[0, 1] if self.open else [1])
        self.pile.deal(self.box)

    def turn(self, player):
        self.end("named", int(self.choose(0, ["sun", "moon"], "Name it") != self.box[0].name))

    def score(self, player):
        return int(self.box[0].name == "sun" and player == 0)


class Toss(pg.Game):
    """No choice matters."""

    def turn(self, player):
        self.choose(0, ["hope", "pray"])
        self.end("tossed", self.roll(2) - 1)


def clerk(view, options, rng):
    """It does every sum, but overlooks the tip."""
    return "leave" if "leave" in options else view.a * view.b % 23


class Sums(pg.Game):
    """The sums are too many to learn by heart, and whoever takes the tip beats one who does not."""

    bots = {"clerk": clerk}

    def setup(self):
        self.marks, self.answers, self.a, self.b = [0, 0], [], 0, 0

    def turn(self, player):
        if self.turns <= 2:
            self.a, self.b = self.roll(100), self.roll(100)
            self.answers.append((self.a, self.b, self.choose(player, range(23), "Sum")))
            return
        self.marks[player] += self.choose(player, ["leave", "take"], "Tip") == "take"
        if self.turns == 4:
            for seat, (a, b, answer) in enumerate(self.answers):
                self.marks[seat] += 2 * (answer == a * b % 23)
            self.end("marked", pg.leaders(self))

    def score(self, player):
        return self.marks[player]
