"""How often a seat imagines the impossible, and what it costs search not to."""

import random
from functools import partial
from unittest import mock

import playground as pg
from tests import hidden
from tests.benchmarks.harness import benchmark, seconds

GUESSES = hidden.Guess, hidden.Letters, hidden.Fish  # A failed guess may leave a few.
COSTLY = hidden.Builder, hidden.Tricks, hidden.Fish, pg.games.Gobelinours, pg.games.GrandeFronde


def forgetting():
    return mock.patch("playground.engine.play.worlds.recall", return_value={})


def impossible(game):
    wrong, judged = hidden.impossible_worlds(game, range(8))
    with forgetting():
        blind, _ = hidden.impossible_worlds(game, range(8))
    return 100 * wrong / judged, f"{wrong} of {judged}; {blind} if a seat recalls nothing"


def searching(game):
    """Time search at each of a game's first moves, as a seat that thinks of each turn once."""
    match, bot = pg.Match(game, seed=3).finish(), pg.SearchBot()
    views = [(past := match.at(n)).view(past.player) for n in range(min(24, len(match.moves)))]
    return sum(seconds(partial(bot, v, list(v.options), random.Random(1))) for v in views)


def cost(game):
    with forgetting():
        blind = searching(game)
    return searching(game) / blind


for each in hidden.JUDGES:
    title = f"Impossible worlds in {each.__name__}"
    benchmark(title, "%", at_most=1 if each in GUESSES else 0)(lambda game=each: impossible(game))
for each in COSTLY:
    title = f"Search in {each.__name__}, against a seat that recalls nothing"
    benchmark(title, "times", at_most=2.5)(lambda game=each: cost(game))
