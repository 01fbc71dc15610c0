"""A seat's worlds agree with what it has seen and been told, and with nothing else."""

import random
from itertools import islice

import pytest

import playground as pg
from playground.engine.play.comparing import digest, sight
from tests import hidden
from tests.toys import names

BUNDLED = [getattr(pg.games, name) for name in pg.games.__all__]
SHUFFLED = [*hidden.JUDGES, pg.games.PetiteFronde, pg.games.GrandeFronde]


def by_name(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.__name__)


def world(match, seat, seed=0):
    return match.view(seat).imagine(random.Random(seed))


@by_name(hidden.JUDGES)
def test_no_world_is_one_that_a_player_would_call_impossible(game):
    impossible, judged = hidden.impossible_worlds(game, range(2), moves=24)
    assert (impossible, judged > 0) == (0, True)


@by_name(hidden.JUDGES)
def test_the_judges_do_catch_a_seat_that_remembers_nothing(game, monkeypatch):
    monkeypatch.setattr("playground.engine.play.worlds.recall", lambda now, seat: {})
    assert hidden.impossible_worlds(game, range(2), moves=24)[0] > 0


def test_what_is_left_after_failed_guesses_is_imagined_evenly():
    match = pg.Match(hidden.Guess, seed=1)
    mine, theirs = (hand[0].name for hand in match.state.hands)
    *wrong, spared = (n for n in range(1, 10) if n not in (mine, theirs))
    for guess in wrong:
        match = match.play(guess).play(theirs)
    held = [world(match, 0, seed).state.hands[1][0].name for seed in range(200)]
    assert set(held) == {theirs, spared}
    assert 75 <= held.count(theirs) <= 125


def test_search_finds_what_it_was_told():
    match = pg.Match(hidden.Guess, seed=1)
    mine, theirs = (hand[0].name for hand in match.state.hands)
    for guess in (n for n in range(1, 10) if n not in (mine, theirs)):
        match = match.play(guess).play(theirs)
    assert match.step(pg.SearchBot(40)).winners == (0,)


def test_a_rival_in_a_world_does_not_know_what_the_seat_knows():
    dream = world(pg.Match(hidden.Guess, seed=1), 0).play(3)
    assert len({names(world(dream, 1, n).state.hands[0])[0] for n in range(60)}) > 5


def stacked(game, key):
    """The same game, but that two cards change places before each shuffle, bar the smallest."""

    def shuffle(self, zone):
        if key and isinstance(zone, pg.Zone) and len(zone) > 1 + key % 5:
            a, b = random.Random(key).sample(range(len(zone)), 2)
            first, second = zone[a], zone[b]
            list.__setitem__(zone, a, second)
            list.__setitem__(zone, b, first)
        game.shuffle(self, zone)

    return type(game.__name__, (game,), {"shuffle": shuffle})


def twins(game, seed, key, moves=14):
    """Yield two matches with other deals, and a seat to play that could never tell them apart."""
    pair, rng = [pg.Match(stacked(game, k), seed) for k in (0, key)], random.Random(seed)
    fooled = set(range(pair[0].rules.players))
    for _ in range(moves):
        one, other = pair
        fooled = {seat for seat in fooled if seen(one, seat) == seen(other, seat)}
        if not fooled or one.over or len(one.labels) != len(other.labels):
            return
        if one.player in fooled and digest(one.state) != digest(other.state):
            yield one, other, one.player
        index = rng.randrange(len(one.labels))
        pair = [match.play(match.labels[index]) for match in pair]


def seen(match, seat):
    asked = match.view(seat).options
    return match.player, match.story(seat), sight(seat, match.state), digest(asked)


@by_name(SHUFFLED)
def test_deals_that_a_seat_cannot_tell_apart_give_it_the_same_worlds(game):
    found = (twin for key in range(1, 200) for twin in islice(twins(game, key, key), 0, None, 2))
    compared = [
        digest(world(one, seat).state) == digest(world(other, seat).state)
        for one, other, seat in islice(found, 8)
    ]
    assert compared == [True] * 8


@by_name(dict.fromkeys([*BUNDLED, *hidden.JUDGES]))
def test_a_world_gives_the_same_worlds_as_the_truth(game):
    match = pg.Match(game, seed=5)
    for _ in range(4):
        if match.over:
            break
        seat = match.player
        true, again = world(match, seat), world(world(match, seat, 1), seat)
        assert digest(true.state) == digest(again.state)
        for _ in range(3):
            match = match if match.over else match.step()
