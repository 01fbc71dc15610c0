import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import playground as pg
from playground.engine.play.chance import Stream
from tests.toys import Hoard, Pig, game, names


def test_streams_are_pinned_because_records_depend_on_them():
    assert pg.Match(Pig).play_all(["roll"] * 2).story() == "P1 rolls a 2.\nP1 rolls a 3."
    assert names(pg.Match(Hoard, seed=1).state.deck) == ["B", "F", "C", "A"]


def test_neighbouring_seeds_and_lanes_roll_like_independent_dice():
    rolls = Counter(
        (Stream(seed).below(4), Stream(seed + 1).below(4), Stream(seed, 1).below(4))
        for seed in range(0, 20_000, 2)
    )
    assert len(rolls) == 64
    assert chisquare(list(rolls.values())).pvalue > 0.001


def test_a_stream_serves_as_a_random_generator():
    rng = Stream(3)
    state = rng.getstate()
    draws = [rng.randrange(10**30), rng.sample(range(9), 9), rng.gauss(), rng.getrandbits(5)]
    rng.setstate(state)
    assert isinstance(rng, random.Random)
    assert rng.randrange(10**30) == draws[0] > 10**20
    assert sorted(draws[1]) == list(range(9))


def test_a_bot_never_changes_the_deal_or_the_dice():
    def hungry(view, options, rng):
        for _ in range(view.turns):
            rng.random()
        return options[0]

    quiet = pg.Match(Hoard, seed=5).finish(lambda view, options, rng: options[0])
    assert pg.Match(Hoard, seed=5).finish(hungry).story() == quiet.story()
    opening = pg.Match(Hoard, seed=5).finish("greedy").at(0).state
    assert names(opening.deck) == names(quiet.at(0).state.deck)


def test_weights():
    def turn(self, player):
        self.end(self.pick(["never", "rare", "common"], weights=[0, 1, 3]))

    results = pg.playtest(game(turn), games=2000)
    assert "never" not in set(results.table.ending)
    assert results.ending_rate("rare").low < 0.25 < results.ending_rate("rare").high


@pytest.mark.parametrize(
    "call",
    [
        lambda self: self.roll(0),
        lambda self: self.roll(2.5),
        lambda self: self.pick([]),
        lambda self: self.pick({1, 2}),
        lambda self: self.pick([1, 2], weights=[1]),
        lambda self: self.pick([1, 2], weights=[0, 0]),
        lambda self: self.pick([1, 2], weights={1: 3}),
        lambda self: self.pick({1: 0, 2: 0}),
        lambda self: self.shuffle([pg.Card("Ace")]),
    ],
)
def test_bad_chance_names_the_designers_line(call):
    with pytest.raises(
        pg.RulesError, match=r"line \d+ of test_chance\.py, in <lambda>: lambda self: self\."
    ):
        pg.Match(game(lambda self, player: call(self)))


def test_dice_outside_a_match_are_refused():
    with pytest.raises(pg.RulesError, match="only while"):
        pg.Match(Pig).view(0).roll(6)


@pytest.mark.parametrize(
    "arguments",
    [
        [Counter(never=0, rare=1, common=3)],
        [{"never": 0, "rare": 0.25, "common": 0.75}],
        [["never", "rare", "common"], {"common": 3, "rare": 1, "never": 0}],
    ],
)
def test_a_dict_of_counts_is_a_bag(arguments):
    def endings(*arguments):
        toy = game(lambda self, player: self.end(self.pick(*arguments)))
        return list(pg.playtest(toy, games=200).table.ending)

    assert endings(*arguments) == endings(["never", "rare", "common"], [0, 1, 3])
    assert endings({"a": 2, "b": 2}) == endings({"a": "Ann", "b": "Bo"}) == endings(["a", "b"])
