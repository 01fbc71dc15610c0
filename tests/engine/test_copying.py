import collections
import dataclasses
import enum
import random

import networkx as nx
import numpy as np

import playground as pg
from tests.toys import game


class Mood(enum.Enum):
    CALM = 1


@dataclasses.dataclass(slots=True)
class Purse:
    coins: list


Point = collections.namedtuple("Point", "x marks")


def test_the_copy_reaches_everywhere_keeps_aliases_and_shares_what_is_frozen():
    def setup(self):
        self.log = []
        self.nests = {"purse": Purse(self.log), "point": Point(1, self.log), "mood": Mood.CALM}
        self.queue, self.tally = collections.deque([self.log]), collections.defaultdict(list)
        self.grid, self.rng, self.roads = np.zeros(2), random.Random(1), nx.Graph()
        self.board, self.table = pg.load_board("grid5"), ((1, 2), (3, 4))
        self.ring = [self.log]
        self.ring.append(self.ring)
        self.actions = [self.note, lambda: self.log.append("lambda")]

    def turn(self, player):
        self.choose(player, ["a", "b"])
        for action in self.actions:
            action()
        self.tally[player].append(self.rng.random())
        self.grid[player] += 1
        self.roads.add_edge(self.turns, 0)

    first = pg.Match(game(turn, setup, note=lambda self: self.log.append("method")))
    before, after = first.state, first.play("a").play("b").at(1).state
    assert after.log == ["method", "lambda"]
    assert after.log is after.nests["purse"].coins is after.nests["point"].marks is after.queue[0]
    assert after.ring[1] is after.ring
    assert (list(after.grid), len(after.tally[0]), list(after.roads.edges)) == ([1, 0], 1, [(1, 0)])
    assert (before.log, list(before.grid), before.tally, len(before.roads)) == ([], [0, 0], {}, 0)
    assert after.board is before.board
    assert after.table is before.table
    assert after.nests["mood"] is Mood.CALM
