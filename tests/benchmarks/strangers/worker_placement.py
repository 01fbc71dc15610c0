"""Worker placement for three, and an opponent who grows early and builds what pays best."""

import playground as pg

GATHER = {
    "forest": ("wood", 3),
    "grove": ("wood", 2),
    "quarry": ("stone", 2),
    "pit": ("stone", 1),
    "field": ("food", 3),
    "pond": ("food", 2),
    "mine": ("gold", 1),
}
BUILD = {
    "hut": ({"wood": 3}, 3),
    "wall": ({"stone": 3}, 5),
    "hall": ({"wood": 3, "stone": 2}, 8),
    "temple": ({"stone": 2, "gold": 2}, 11),
}


class Village(pg.Game):
    """Place workers on free spaces, feed them each round, and build for points."""

    players = 3
    rounds = pg.Param(7, low=3, high=12)

    def setup(self):
        self.goods = [{"wood": 0, "stone": 0, "food": 2 + seat, "gold": 0} for seat in range(3)]
        self.points, self.workers, self.idle = [0, 0, 0], [2, 2, 2], [2, 2, 2]
        self.taken = {}
        self.round, self.first = 1, 0

    def can_pay(self, player, price):
        return all(self.goods[player][good] >= count for good, count in price.items())

    def turn(self, player):
        goods = self.goods[player]
        spaces = [*GATHER, *(name for name in BUILD if self.can_pay(player, BUILD[name][0]))]
        if self.workers[player] < 4 and self.can_pay(player, {"wood": 2, "food": 2}):
            spaces.append("home")
        free = [space for space in spaces if space not in self.taken]
        space = self.choose(player, [*free, "beg"], "Place a worker")
        self.idle[player] -= 1
        if space == "beg":
            goods["food"] += 1
        else:
            self.taken[space] = player
        if space in GATHER:
            good, count = GATHER[space]
            goods[good] += count
        elif space in BUILD:
            price, points = BUILD[space]
            for good, count in price.items():
                goods[good] -= count
            self.points[player] += points
        elif space == "home":
            goods["wood"] -= 2
            goods["food"] -= 2
            self.workers[player] += 1
        waiting = [seat % 3 for seat in range(player + 1, player + 4) if self.idle[seat % 3]]
        if waiting:
            self.next_player = waiting[0]
        else:
            self.end_round()

    def end_round(self):
        for seat, goods in enumerate(self.goods):
            need = self.workers[seat] - 1
            self.points[seat] -= 2 * max(0, need - goods["food"])
            goods["food"] = max(0, goods["food"] - need)
        if self.round == self.rounds:
            best = max(self.points)
            self.end("last_round", [seat for seat in range(3) if self.points[seat] == best])
        self.round += 1
        self.taken, self.idle = {}, list(self.workers)
        self.first = self.next_player = (self.first + 1) % 3

    def score(self, player):
        return self.points[player]


def steward(view, options, rng):
    """Grow in the first rounds, build the best on offer, keep fed, and gather what is short."""
    goods, left = view.goods[view.seat], view.rounds - view.round
    hunger = view.workers[view.seat] - 1 - goods["food"]

    def worth(space):
        if space in BUILD:
            return BUILD[space][1] + (4 if not left else -1)
        if space == "home":
            return 9 if left >= 4 else -1
        good, count = GATHER.get(space, ("food", 1))
        if good == "food":
            return 2 * min(count, max(0, hunger)) + 0.4 * count * bool(left)
        if not left and view.idle[view.seat] == 1:
            return 0
        each = {"wood": 1.1, "stone": 1.7, "gold": 2.6}[good]
        return count * each * (0.4 if goods[good] >= (2 if good == "gold" else 4) else 1)

    return max(options, key=lambda space: worth(space) + 0.1 * rng.random())
