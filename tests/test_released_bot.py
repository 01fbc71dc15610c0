"""Bots as a released playground saved them. Every later release must play them as it did.

So these also pin the names of features, which a saved bot's weights depend on.
"""

from pathlib import Path
from random import Random

import pytest

import playground as pg
from tests.benchmarks.strangers.kuhn import KuhnPoker
from tests.lab.shapes import Market, Sums
from tests.toys import TicTacToe


def released(method, game):
    return pg.load_bot(Path(__file__).parent / "released" / f"bot-1-{method}.json", game)


def test_a_policy_keeps_its_odds():
    bot, calls = released("policy", KuhnPoker), {}
    for seed in range(5):
        view = pg.Match(KuhnPoker, seed).play("bet").view(1)
        calls[view.hands[1][0].name] = {x.label: x.chance for x in bot.explain(view)}["call"]
    assert calls == pytest.approx({"J": 0.0034, "Q": 0.4206, "K": 0.9940}, abs=1e-4)


def test_priorities_keep_their_order_and_what_was_known_of_them():
    bot = released("priorities", Market)
    assert [x.label for x in bot.explain(pg.Match(Market).view(0))] == ["gem", "corn", "mud"]
    assert (bot.method, bot.strength["random"].games) == ("evolved priorities", 28)
    assert "Takes first: gem" in bot.describe()
    assert {point.method for point in bot.curve} == {bot.method}


def test_looking_ahead_keeps_its_judgement():
    view = pg.Match(TicTacToe).play(4).view(1)
    advice = released("foresight", TicTacToe).explain(view, rng=Random(0))
    assert [x.option for x in advice] == [0, 7, 1, 8, 2, 3, 6, 5]


def test_a_packed_policy_keeps_its_adviser_and_its_own_changes():
    bot = pg.load_bot(Path(__file__).parent / "released" / "bot-2-advised.json", Sums)
    match = pg.Match(Sums)
    assert bot.explain(match.view(0))[0].option == match.state.a * match.state.b % 23
    assert bot.explain(match.play(0).play(0).view(0))[0].option == "take"
