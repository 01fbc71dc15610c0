import pickle

import networkx as nx
import numpy as np
import pytest

import playground as pg
from tests.toys import Pig, game


class Mixed(Pig):
    bombs = pg.Param(1, low=0, high=3, choices=["unlimited"])
    chance = pg.Param(0.5, low=0, high=1)
    hand = pg.Param(4, low=2, high=7)
    most = pg.Param(3, low=1, high=6, check=lambda n, rules: n < rules.hand or "too many")
    odd = pg.Param(1, check=lambda n: n == "any" or n % 2 == 1)
    quick = pg.Param(False)
    costs = pg.Param({"elf": [1, 2]})
    board = pg.Param(nx.path_graph(3))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"targte": 5}, "Did you mean 'target'"),
        ({"target": 5}, "from 10 to 200"),
        ({"target": 50.5}, "whole number"),
        ({"target": "50"}, "whole number"),
        ({"bombs": True}, "'unlimited'"),
        ({"bombs": "many"}, "from 0 to 3, or one of 'unlimited'"),
        ({"chance": float("nan")}, "not a number"),
        ({"hand": 3}, "most cannot be 3: too many"),
        ({"odd": 2}, "fails its check"),
        ({"odd": None}, "odd cannot be None"),
        ({"quick": 1}, "True or False"),
        ({"costs": 3}, "like {'elf'"),
        ({"costs": {"elf": print}}, "not a builtin_function"),
    ],
)
def test_a_bad_value_is_refused_with_the_valid_ones(changes, words):
    with pytest.raises(pg.ParameterError, match=words):
        Mixed(**changes)


def test_good_values_are_kept_frozen():
    costs = {"orc": [3]}
    rules = Mixed(bombs="unlimited", chance=1, odd="any", target=np.int64(20), costs=costs)
    costs["orc"].append(4)
    assert (rules.bombs, rules.chance, rules.odd, rules.costs) == (
        "unlimited",
        1,
        "any",
        {"orc": (3,)},
    )
    assert type(rules.target) is int
    with pytest.raises(pg.PlaygroundError):
        rules.costs["orc"] = 1
    with pytest.raises(nx.NetworkXError):
        rules.board.add_node(9)


def test_a_rule_set_is_an_immutable_value():
    rules = Pig(target=50)
    assert rules.replace(players=3) == Pig(players=3, target=50) != rules
    assert len({rules, Pig(target=50), pickle.loads(pickle.dumps(rules))}) == 1
    assert Mixed(board=nx.path_graph(4)) == Mixed(board=nx.path_graph(4)) != Mixed()
    for name in ("target", "anything"):
        with pytest.raises(pg.RulesError):
            setattr(rules, name, 1)
    assert repr(rules) == "Pig(target=50)"


def test_presets():
    assert Pig.preset("short", players=3) == Pig(target=20, players=3)
    with pytest.raises(pg.ParameterError, match="Choose among: short"):
        Pig.preset("long")


def test_a_plain_value_in_a_subclass_is_a_new_default():
    class Short(Pig):
        target = 30

    assert (Short().target, Short(target=40).target, Pig().target) == (30, 40, 100)


@pytest.mark.parametrize("name", ["size", "roll", "players", "turns", "seat", "chosen", "score"])
def test_rules_cannot_assign_to_a_parameter_or_to_our_names(name):
    toy = game(lambda self, player: setattr(self, name, 1), size=pg.Param(3))
    with pytest.raises(pg.RulesError, match=f"Cannot assign to {name}"):
        pg.Match(toy)


def test_designers_keep_the_words_they_will_want():
    words = ["draw", "deck", "hand", "round", "board", "player", "moves", "over", "winner", "bots"]

    def setup(self):
        for word in words:
            setattr(self, word, word)

    match = pg.Match(game(lambda self, player: self.choose(player, [1, 2]), setup))
    assert [getattr(match.view(0), word) for word in words] == words
