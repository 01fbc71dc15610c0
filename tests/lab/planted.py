"""One small game with a switch for each flaw. With none on, it is sound."""

import playground as pg

FLAWS = [
    *("seat_advantage", "role_advantage", "stall", "draws", "early_end", "runaway_leader"),
    *("dead_rule", "no_choice", "luck", "dominant_option", "useless_option"),
]


class Harvest(pg.Game):
    """Each turn shows the weather; sow in the rain and reap in the sun. Most grain wins."""

    flaw = pg.Param("none", choices=["none", *FLAWS])
    max_turns = 60

    def setup(self):
        self.grain = [0, 0]
        self.next_player, self.reeve = self.roll(2) - 1, self.roll(2) - 1
        self.cursed = self.flaw == "stall" and self.roll(12) == 1
        self.grain[0] += 2 * (self.flaw == "seat_advantage")
        self.grain[self.reeve] += 2 * (self.flaw == "role_advantage")

    def turn(self, player):
        self.sunny = self.roll(2) == 1
        extra = {"useless_option": ["burn"], "dominant_option": ["buy"]}
        options = ["sow", "reap", *extra.get(self.flaw, [])]
        if self.flaw == "no_choice" and self.turns > 4:
            options = options[:1]
        move = self.choose(player, options)
        right = self.roll(2) == 1 if self.flaw == "luck" else (move == "reap") == self.sunny
        self.grain[player] += {"burn": -2, "buy": 4}.get(move, 3 * right) + self.roll(5)
        if self.flaw == "runaway_leader" and self.turns % 2 == 0 and self.grain[0] != self.grain[1]:
            self.grain[self.grain[1] > self.grain[0]] += 3
        if self.grain[player] >= (500 if self.flaw == "dead_rule" else 25):
            self.feast(player)
        if self.flaw == "early_end" and self.turns == 2 and self.roll(8) == 1:
            self.end("flood", [self.roll(2) - 1])
        if self.turns == 12 and not self.cursed:
            self.count()

    @pg.rule
    def feast(self, player):
        """A full barn calls for a feast."""
        self.say("{player} feasts.")

    @pg.rule
    def count(self):
        """After twelve turns, most grain wins."""
        lead = self.grain[0] - self.grain[1]
        level = abs(lead) <= (3 if self.flaw == "draws" else 0)
        self.end("winter", [] if level else [int(lead < 0)])

    def score(self, player):
        return self.grain[player]
