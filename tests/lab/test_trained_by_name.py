"""`bots="trained"`: which bot stands behind the name, and what its luck does to a figure."""

import numpy as np
import pytest

import playground as pg
from playground import games
from playground.bots.names import default_bot, seat_bots
from playground.lab.data import estimates
from playground.lab.training import shelf
from playground.lab.training.fingerprint import fingerprint
from tests.lab.shapes import Market

SOURCE = """
import playground as pg
PRICES = {"gem": 3}
_memo = {}
def bonus(worth):
    _memo[worth] = True
    return worth + 1
class Shop(pg.Game):
    tax = pg.Param(1, low=0, high=2)
    def turn(self, player):
        self.end("sold", int(bonus(PRICES["gem"]) > self.tax + 2))
"""
CORN = Market(prices={"mud": 0, "corn": 5, "gem": 1})


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(shelf, "EFFORT", 0.005)


def defined(source):
    scope = {"__name__": "__main__"}
    exec(source, scope)
    return scope["Shop"]


def test_it_plays_wherever_a_bot_is_named():
    assert pg.Match(Market).finish("trained").moves.count("gem") >= 3
    assert "gem" not in pg.Match(Market).finish(pg.Habit("trained", never="gem")).moves
    results = pg.playtest(Market, 50, ["trained", "random"])
    assert (results.bots, results.win_rate(0).value > 0.7) == ("trained against random", True)
    assert pg.tournament(Market, ["random", "trained"], 50).ranking == ["trained", "random"]
    assert "trained bot beats random play" in repr(pg.review(Market, effort=0.1, bots="trained"))
    assert default_bot(Market) == "greedy"


def test_a_playtest_warns_of_a_bot_that_learnt_other_rules(recwarn):
    bot = shelf.trained(Market())
    pg.playtest(Market, 2, bot)
    assert not recwarn
    with pytest.warns(UserWarning, match=r"learnt Market\(\), and plays Market\(prices"):
        pg.playtest(CORN, 2, bot)


def test_it_is_kept_for_the_same_rules_alone():
    first, again, other = (seat_bots(rules, "trained")[0] for rules in (Market(), Market(), CORN))
    assert first is again is not other
    assert pg.Match(CORN).finish("trained").moves.count("corn") >= 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tax + 2", "tax + 3"),
        ('"gem": 3', '"gem": 4'),
        ("worth + 1", "worth - 1"),
        ("Param(1", "Param(2"),
    ],
)
def test_an_edit_is_noticed(old, new):
    assert fingerprint(defined(SOURCE)()) != fingerprint(defined(SOURCE.replace(old, new))())


def test_running_a_cell_again_or_playing_is_no_edit():
    shop = defined(SOURCE)
    pg.Match(shop)
    assert fingerprint(shop()) == fingerprint(defined("\n# A remark.\n" + SOURCE)())


def test_rules_may_use_a_template_that_has_been_rendered():
    source = "import jinja2\nWORDS = jinja2.Template('{% macro a() %}{{ b }}{% endmacro %}').module"
    shop = defined(source + SOURCE.replace('"sold"', "WORDS.a() or 'sold'"))
    assert fingerprint(shop()) == fingerprint(shop())


@pytest.mark.parametrize("name", games.__all__)
def test_playing_a_bundled_game_is_no_edit(name):
    rules = getattr(games, name)()
    pg.playtest(rules, 1, workers=1)
    before = fingerprint(rules)
    pg.playtest(rules, 1, seed=1, workers=1)
    assert fingerprint(rules) == before


def test_a_comparison_trains_each_side_several_times():
    found = pg.compare(Market, CORN, 80, "trained", measures={"worth": lambda end: end.worth[0]})
    casts = [cast[0] for side in (found.a, found.b) for cast in side._trial.casts]
    assert len({*map(id, casts)}) == 2 * shelf.TRAININGS
    assert found.mean("worth").value > 2  # A bot of the other rules would have lost 4.
    assert found.b.match(5).winners == found.b.table.winners[5]
    swept = pg.sweep(Market, {"prices": [Market().prices, CORN.prices]}, 80, "trained")
    assert [cast[0] for side in swept.results for cast in side._trial.casts] == casts


def test_intervals_allow_for_the_luck_of_training():
    rng, plain, widened = np.random.default_rng(0), 0, 0
    for _ in range(200):  # Each of four bots has its own rate, around a half.
        wins = rng.random(800) < np.tile(rng.uniform(0.3, 0.7, 4), 200)
        found = estimates.share(wins)
        wide = estimates.across(found, wins, 4)
        plain, widened = (
            plain + (found.low < 0.5 < found.high),
            widened + (wide.low < 0.5 < wide.high),
        )
    assert plain < 120 < 180 < widened
