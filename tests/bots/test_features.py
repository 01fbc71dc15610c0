"""What a learner reads of a view."""

import os
import subprocess
import sys
from dataclasses import dataclass
from random import Random

import networkx as nx
import numpy as np
import pytest

import playground as pg
from playground import games
from playground.bots.learning.features.options import option_features
from playground.bots.learning.features.reading import Reading, features
from playground.bots.learning.vocabulary import Newcomers, Vocabulary
from playground.match import history_of, resume
from tests import toys


def holding(options=("a", "b"), players=2, **state):
    """Make a match whose state is what these functions give."""

    def setup(self):
        for name, make in state.items():
            setattr(self, name, make())

    def turn(self, player):
        self.choose(player, options, "Pick")

    return pg.Match(toys.game(turn, setup, players=players))


def offered(match):
    view = match.view(match.player)
    return option_features(Reading(view), view.options)


def positions(name):
    match = pg.Match(getattr(games, name), seed=1)
    for move in range(24):
        if match.options and move % 4 == 3:
            yield match
        match = match if match.over else match.step()


def test_each_seat_reads_itself_first():
    match = holding(players=3, gold=lambda: [5, 7, 9], owner=lambda: 1, by=lambda: {"P3": 4})
    found = features(match.view(1))
    assert [found[f"gold[{place}]"] for place in range(3)] == [7, 9, 5]
    assert (found["gold lead"], found["owner@0"], found["by[1]"]) == (-2, 1, 4)


def test_a_card_is_known_by_its_likeness_to_others():
    deck = [pg.Card(name, suit=name[1]) for name in ("2H", "3H", "4S")]

    def turn(self, player):
        self.choose(0, self.hand, "Play")

    match = pg.Match(toys.game(turn, lambda self: setattr(self, "hand", pg.Zone(deck, [0]))))
    assert [found["Play: it.suit in hand.suit"] for found in offered(match)] == [2, 2, 1]
    assert features(match.view(0))["hand.suit:H"] == 2
    assert [name for name in features(match.view(1)) if "hand" in name] == ["hand#", "hand#=3"]


@pytest.mark.parametrize(
    "roads", [nx.path_graph("abcde"), nx.to_dict_of_lists(nx.path_graph("abcde"))]
)
def test_a_place_is_known_by_what_is_near_it(roads):
    match = holding(["a", "c", "d"], roads=roads.copy, fires=lambda: {"e"})
    far, nearer, beside = offered(match)
    assert (
        far["Pick: it near fires"] < nearer["Pick: it near fires"] < beside["Pick: it near fires"]
    )
    assert beside["Pick: it beside fires"] == 1


def test_a_grid_has_neighbours_and_owners():
    match = holding([(0, 1), (2, 2)], grid=lambda: [[1, None, None], [None] * 3, [None] * 3])
    assert ["Pick: it beside grid@1" in found for found in offered(match)] == [True, False]


def test_stacks_side_by_side_are_a_grid_whose_rows_count():
    found = features(holding(stacks=lambda: [[1], [0, 1], [0, 0, 1], []]).view(1))
    assert (found["stacks@0 rows of 3"], found["stacks@1 rows of 2"]) == (1, 3)


def test_an_option_is_also_read_under_the_wording_of_its_prompt():
    def turn(self, player):
        self.choose(0, ["a", "b"], f"Pick {self.turns} of 3")

    assert any(x.startswith("Pick 1 of 3 | ") for x in offered(pg.Match(toys.game(turn)))[0])


def test_any_state_can_be_read():
    @dataclass
    class Unit:
        health: float

    def circle():
        loop = []
        loop.append(loop)
        return loop

    match = holding(
        [Unit(1), frozenset("ab"), None, 10**400],
        unit=lambda: Unit(2.5),
        array=lambda: np.eye(3),
        odd=lambda: [float("inf"), float("nan"), 10**400, 1e-320, b"x", 2j, range(3)],
        keyed=lambda: {frozenset("ab"): 1, (1, 2): [Unit(1)], 3: None, "x": 10**400},
        loop=circle,
        function=lambda: len,
    )
    found = [features(match.view(0)), *offered(match)]
    assert found[0]["unit.health"] == 2.5
    assert all(np.isfinite(np.float32(list(each.values()))).all() for each in found)


def test_a_question_outlasts_an_edit_above_its_line():
    def names(blank_lines):
        scope = {}
        exec("def turn(self, player):" + "\n" * blank_lines + " self.choose(0, [3, 4])", scope)
        return set(offered(pg.Match(toys.game(scope["turn"])))[0])

    before, after = names(1), names(5)
    assert before - after == {"line 2 of turn(): 3"}
    assert "turn(): it=3" in before & after


@pytest.mark.parametrize("name", games.__all__)
def test_secrets_leave_no_trace_even_on_the_short_way(name):
    for match in positions(name):
        view = match.view(match.player)
        other = view.imagine(Random(0)).view(match.player)
        truth = history_of(match).situation(resume).state
        assert Reading(view, truth).features == features(view) == features(other)


def test_features_are_the_same_in_any_process():
    code = (
        "import playground as pg; from playground import games\n"
        "from playground.bots.learning.features.reading import features\n"
        "match = pg.Match(games.GrandeFronde).step().step().step()\n"
        "print(features(match.view(0)))"
    )
    said = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(said) == 1


def test_a_name_counts_once_it_is_common_and_a_stranger_never():
    names = Newcomers(100).admit(Vocabulary(), [{"gold": 1}] * 3 + [{"fluke": 1}])
    assert names.rows([{"gold": 1, "fluke": 1, "new": 9}]).values.tolist() == [1, 0, 0]
