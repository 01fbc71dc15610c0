"""Looking ahead in an imagined world, by one choice or by a whole turn and its answer."""

from random import Random

import numpy as np
import pytest

import playground as pg
from playground import games
from playground.bots.learning.aims import Aims
from playground.bots.learning.learners.foresight import Foresight
from playground.bots.learning.learners.learner import Log
from playground.bots.learning.learners.stage import Stage, sure_win
from playground.bots.learning.vocabulary import Vocabulary
from playground.engine.play.run import stop_there
from playground.engine.play.view import worlds_of


def untaught(search):
    """Make a player that knows nothing but the score."""
    return Foresight(Aims((0, 1), 0.1, 10), Vocabulary(), np.zeros(2), search)


class Safe(pg.Game):
    """Three digits open the safe, and win. Each 0 on the way scores a point."""

    def setup(self):
        self.points = [0, 0]

    def turn(self, player):
        code = [self.choose(player, range(3), f"Digit {place}") for place in range(3)]
        self.points[player] += code.count(0)
        self.end("tried", player if code == [2, 1, 2] else 1 - player)

    def score(self, player):
        return self.points[player]


class Bait(pg.Game):
    """The bait scores, but lets the rival win with two right choices, unless luck is a shield."""

    shield = pg.Param(0, low=0, high=6)

    def setup(self):
        self.points, self.exposed = [0, 0], False

    def turn(self, player):
        if player == 0:
            if self.choose(0, ["bait", "crumb"]) == "bait":
                self.points[0] += 5
                self.exposed = self.roll(6) > self.shield
        elif [self.choose(1, [*"abc"]) for _ in range(2)] != ["c", "b"]:
            self.end("missed")
        elif self.exposed:
            self.end("caught", 1)
        else:
            self.points[1] += 1

    def score(self, player):
        return self.points[player]


def first_moves(rules, player):
    return [pg.Match(rules, seed).step(player).moves[0] for seed in range(30)]


def test_search_finds_a_win_several_choices_away_and_keeps_to_its_plan():
    assert pg.Match(Safe).finish(untaught(True)).winners == (0,)
    match, rng, worlds = pg.Match(Safe), Random(0), []
    while not match.over:
        view, log = match.view(0), Log()
        match = match.play(untaught(True).choose(view, view.options, rng, log))
        worlds.append(log.worlds)
    assert (match.winners, worlds[0] > 0, worlds[1:]) == ((0,), True, [0, 0])


def test_search_sees_the_rivals_answer_where_one_step_does_not():
    assert set(first_moves(Bait, untaught(False))) == {"bait"}
    assert set(first_moves(Bait, untaught(True))) == {"crumb"}
    assert set(first_moves(Bait(shield=6), untaught(True))) == {"bait"}


def test_search_does_not_trust_the_luck_of_one_world():
    assert first_moves(Bait(shield=3), untaught(True)).count("bait") <= 4


@pytest.mark.parametrize("search", [False, True])
def test_rules_that_break_in_an_imagined_world_do_not_stop_it(search):
    class Brittle(pg.Game):
        def turn(self, player):
            assert self.choose(0, ["crack", "win"]) == "win"
            self.end("won", 0)

    assert pg.Match(Brittle).finish(untaught(search)).winners == (0,)


def test_a_sure_win_is_one_that_needs_no_luck():
    class Finish(pg.Game):
        def turn(self, player):
            move = self.choose(0, ["wait", "gamble", "share", "win"])
            if move == "gamble":
                self.roll(6)
            if move != "wait":
                self.end("over", [0, 1] if move == "share" else [0])

    view = pg.Match(Finish).view(0)
    assert [sure_win(view, view.options[:count], Log()) for count in (3, 4)] == [None, 3]


def test_a_stage_repeats_the_world_that_was_imagined():
    match = pg.Match(games.PetiteFronde).step().step()
    worlds = worlds_of(match.view(match.player))
    (run := worlds.world(5, stop_there)).play()
    stage = Stage.imagined(worlds, 5)
    hands = [repr(stage.play(stop_there).state.hands) for _ in range(2)]
    assert hands == [repr(run.state.hands)] * 2 != [repr(match.state.hands)] * 2
