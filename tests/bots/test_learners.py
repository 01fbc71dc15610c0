"""Each way of learning, by itself."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix

import playground as pg
from playground.bots.learning.aims import aims_of
from playground.bots.learning.learners import network
from playground.bots.learning.methods import METHODS
from playground.bots.sides import Ending
from playground.lab.running.runner import Runner
from playground.lab.training.gym import Gym


class Orchard(pg.Game):
    """Planting scores nothing at once, but pays best in the end."""

    def setup(self):
        self.trees, self.fruit = [0, 0], [0, 0]

    def turn(self, player):
        move = self.choose(player, ["gather", "plant", "nap"], "Work")
        self.trees[player] += move == "plant"
        self.fruit[player] += move == "gather"
        if self.turns == 6:
            self.fruit = [
                fruit + 3 * trees for fruit, trees in zip(self.fruit, self.trees, strict=True)
            ]
            self.end("winter", [seat for seat in (0, 1) if self.fruit[seat] == max(self.fruit)])

    def score(self, player):
        return self.fruit[player]


@pytest.mark.parametrize("method", METHODS)
def test_each_learner_finds_what_pays_later(method):
    gym = Gym(Orchard(), Runner(0, 1, None), 1, lambda: None, None)
    gym.find_aims(1e5)
    learner = METHODS[method][1](gym.aims, 0)
    for step in range(8):
        episodes = gym.play(learner.lesson(), learner.games(30, 400), None, learning=True)
        learner.learn(episodes, step / 8)
    player = learner.players()[-1]
    moves = [move for seed in range(5) for move in pg.Match(Orchard, seed).finish(player).moves]
    assert moves.count("plant") >= 0.8 * len(moves)


def test_priorities_know_which_options_are_rare():
    class Shop(Orchard):
        def choose(self, player, options, prompt):
            return super().choose(player, options if self.turns <= 2 else options[::2], prompt)

    gym = Gym(Shop(), Runner(0, 1, None), 1, lambda: None, None)
    gym.find_aims(1e4)
    learner = METHODS["priorities"][1](gym.aims, 0)
    learner.learn(gym.play(learner.lesson(), 4, None, learning=True), 0)
    odds = dict(zip(learner.names, np.exp(learner.rarity).round(), strict=True))
    assert odds == {"Work: gather": 1, "Work: nap": 1, "Work: plant": 3}


def test_a_policy_practises_some_games_with_a_rare_question_left_to_chance():
    class Weather(Orchard):
        def turn(self, player):
            if self.turns == 1:
                self.choose(0, ["rain", "sun"], "Weather")
            super().turn(player)

    gym = Gym(Weather(), Runner(0, 1, None), 1, lambda: None, None)
    learner = METHODS["policy"][1](gym.aims, 0)
    learner.learn(gym.play(learner.lesson(), 4, None, learning=True), 0)
    episodes = gym.play(learner.lesson(), 2, None, learning=True)
    whims = [np.isinf(episode.notes[0].chances).tolist() for episode in episodes]
    assert whims == [[True, False, False, False], [False] * 4]


def test_the_gradient_is_that_of_the_objective():
    rng, counts = np.random.default_rng(0), np.array([2, 3])
    shapes = (
        (4, network.VIEW_UNITS),
        (3, network.OPTION_UNITS + 1),
        network.Weights.fresh(rng).mix.shape,
    )
    weights = network.Weights(*(0.2 * rng.standard_normal(shape) for shape in shapes))
    views, options = rng.random((2, 4)), rng.random((5, 3))

    def outputs(weights):
        matter, units = np.maximum(views @ weights.view, 0) @ weights.mix, options @ weights.option
        ranks = (np.maximum(units[:, :-1], 0) * matter[[0, 0, 1, 1, 1], :-1]).sum(1) + units[:, -1]
        return [np.exp(x) / np.exp(x).sum() for x in (ranks[:2], ranks[2:])], matter[:, -1]

    taken, advantages, returns = np.array([1, 2]), np.array([1.0, -0.5]), np.array([0.3, -0.2])
    old = np.array([chances[n] for chances, n in zip(outputs(weights)[0], taken, strict=True)])

    def objective(weights):
        (first, second), guesses = outputs(weights)
        entropy = -(first @ np.log(first) + second @ np.log(second))
        gain = advantages @ ([first[1], second[2]] / old) + 0.1 * entropy
        return (gain - network.CRITIC * ((returns - guesses) ** 2).sum() / 2) / 2

    batch = network.Batch(
        csr_matrix(views), csr_matrix(options), counts, taken, old, advantages, returns
    )
    slopes = network.gradient(weights, batch, np.zeros(4), 0.1)
    way = [rng.standard_normal(shape) for shape in shapes]
    moved = network.Weights(*(w + 1e-7 * x for w, x in zip(weights, way, strict=True)))
    expected = sum((slope * x).sum() for slope, x in zip(slopes, way, strict=True))
    assert (objective(moved) - objective(weights)) / 1e-7 == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("winners", "stalled", "sides"),
    [
        ([(0,), (1,), (2,), (3,), (0, 1)], False, (0, 1, 2, 3)),
        ([(0, 2), (1, 3)], False, (0, 1, 0, 1)),
        ([(0,), (1, 2, 3)], False, (0, 1, 1, 1)),
        ([(0, 1, 2, 3), ()], False, (0, 0, 0, 0)),
        ([()], False, (0, 0, 0, 0)),
        ([()], True, (0, 1, 2, 3)),
    ],
)
def test_sides_are_told_from_who_wins_together(winners, stalled, sides):
    reason = "stalled" if stalled else "over"
    assert aims_of([Ending(w, reason, [0] * 4) for w in winners * 6], 9).sides == sides


def test_where_the_low_score_wins_a_lead_is_a_low_score():
    aims = aims_of([Ending((0,), "over", [70, 75]), Ending((1,), "over", [80, 72])] * 6, 9)
    assert aims.lead([70, 75], 0) > 0 > aims.lead([70, 75], 1)
