import collections
import dataclasses
import decimal
import enum
import functools
import random

import networkx as nx
import numpy as np
import pytest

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


def after_a_pause(setup, act):
    """Give the states before and after an act that follows a decision, and so a copy."""

    def turn(self, player):
        self.choose(player, ["a", "b"])
        act(self)
        self.end("done")

    first = pg.Match(game(turn, setup))
    after = first.play("a").state
    return first.state, after


@pytest.mark.parametrize(
    "effect",
    [
        lambda purse: lambda purse=purse: purse.append("coin"),
        lambda purse: lambda *, purse=purse: purse.append("coin"),
        lambda purse: functools.partial(purse.append, "coin"),
    ],
)
def test_an_effect_that_is_kept_for_later_acts_on_its_own_state(effect):
    def setup(self):
        self.purse = []
        self.later = effect(self.purse)

    before, after = after_a_pause(setup, lambda self: self.later())
    assert (before.purse, after.purse) == ([], ["coin"])


@pytest.mark.parametrize("kind", [int, object])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "part", [lambda a: a[1], lambda a: a[:, 1], lambda a: a.T[::-1], lambda a: a[1:, ::-2][0]]
)
def test_a_part_of_an_array_stays_a_part_of_it(part, order, kind):
    def setup(self):
        self.grid = np.array(np.arange(12).reshape(3, 4), kind, order=order)
        self.part = part(self.grid)

    def act(self):
        self.part[0] += 100

    before, after = after_a_pause(setup, act)
    setup(expected := type("Plain", (), {})())
    assert before.grid.tolist() == expected.grid.tolist()
    act(expected)
    assert (after.grid.tolist(), after.part.tolist()) == (
        expected.grid.tolist(),
        expected.part.tolist(),
    )


@pytest.mark.parametrize(
    "part", [lambda g: g.subgraph([0, 1]), lambda g: g.edge_subgraph([(0, 1)]), nx.freeze]
)
def test_a_subgraph_or_a_graph_with_a_frozen_shape_is_copied_with_its_link(part):
    def setup(self):
        self.map = nx.path_graph(4)
        self.west = part(self.map)

    before, after = after_a_pause(setup, lambda self: self.map.nodes[0].update(owner=1))
    assert (before.west.nodes[0], after.west.nodes[0]) == ({}, {"owner": 1})


@pytest.mark.parametrize("kind", [decimal.Decimal, np.int64])
def test_a_replay_that_reaches_another_number_of_any_kind_is_noticed(kind):
    gains = [1]

    def turn(self, player):
        self.gold = kind(gains[0])
        self.choose(player, ["a", "b"])

    match = pg.Match(game(turn))
    gains[0] = 2
    with pytest.raises(pg.RulesError, match="no longer replays"):
        match.play("a")
