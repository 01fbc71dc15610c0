"""Two cells, as a designer would write them."""

RULES = """import playground as pg

class Race(pg.Game):
    \"\"\"Walk one step, or run on a die.\"\"\"
    length = pg.Param(12, low=6, high=30, doc="Steps to the finish")
    def setup(self):
        self.at = [0, 0]
    def turn(self, player):
        move = self.choose(player, ["walk", "run"])
        self.at[player] += 1 if move == "walk" else self.roll(4)
        self.say("{player} is at {at}.", at=self.at[player])
        if self.at[player] >= self.length:
            self.end("first_home", [player])"""
BENCH = 'bench = pg.workbench(Race, seats=["person", "person"])\nbench'
