"""Any ordinary value, wherever a measure is taken."""

import enum
import math
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import playground as pg
from playground.lab.data import estimates
from tests.toys import Pig, game


class Role(enum.Enum):
    SPY = 1


@dataclass
class Purse:
    gold: int


@pytest.mark.parametrize(
    ("value", "figures"),
    [
        (Fraction(1, 2), {"x": 0.5}),
        (Decimal("1.5"), {"x": 1.5}),
        (np.int64(3), {"x": 3}),
        ("Spy", {"x is Spy": 1}),
        (Role.SPY, {"x is SPY": 1}),
        (pg.Card("Ace"), {"x is Ace": 1}),
        ({"huts": 4, "gold": {"mined": 2}}, {"x.huts": 4, "x.gold.mined": 2}),
        (Counter(wood=2), {"x.wood": 2}),
        ([3, 5], {"x.P1": 3, "x.P2": 5}),
        (np.array([3, 5]), {"x.P1": 3, "x.P2": 5}),
        ([{"huts": 1}, {"huts": 2}], {"x.P1.huts": 1, "x.P2.huts": 2}),
        ({"a": 1, "b": 2, "c": 3}.values(), {"x.0": 1, "x.1": 2, "x.2": 3}),
        ({"a", "b", "c"}, {"x.count": 3}),
        (Purse(7), {"x.gold": 7}),
    ],
)
def test_every_question_takes_it(value, figures):
    rules, asked = Pig(target=10), {"measures": {"x": lambda end: value}, "workers": 1}
    results = pg.playtest(rules, 3, **asked)
    assert {name: results.mean(name).value for name in figures} == figures
    assert set(figures) <= set(pg.compare(rules, Pig(target=12), 3, **asked).table.index)
    assert set(figures) <= set(pg.sweep(rules, {"target": [10, 12]}, 3, **asked).table)
    assert set(figures) <= set(pg.survey({"Pig": rules}, 3, **asked).table.index)


def test_a_line_that_a_sheet_lacks_is_nothing_and_none_is_left_out():
    def turn(self, player):
        self.sheet = self.pick([None, {}, {"huts": 4}])
        self.end("over", [0])

    found = pg.playtest(game(turn), 300, measures={"sheet": lambda end: end.sheet}, workers=1)
    huts = found.mean("sheet.huts")
    assert 170 < huts.games < 230
    assert huts.low < 2 < huts.high
    with pytest.raises(pg.ParameterError, match=r"Try: sheet\.huts"):
        found.mean("sheet")


def test_a_change_is_the_difference_of_the_means_that_are_shown():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(200):
        before = rng.integers(1, 9, 150).astype(float)
        after = before.copy()
        before[before > 4] = math.nan
        found = estimates.change(before, after, is_share=False)
        assert found.value == pytest.approx(after.mean() - np.nanmean(before))
        covered += found.low <= 4.5 - 2.5 <= found.high
    assert covered >= 186


def test_a_measure_named_like_another_figure_is_kept_apart():
    measures = {"target": lambda end: 7, "draws": lambda end: end.target}
    table = pg.sweep(Pig, {"target": [10, 20]}, 5, measures=measures, workers=1).table
    assert (table["target"].tolist(), table["target (measure)"].tolist()) == ([10, 20], [7, 7])
    verdict = pg.compare(Pig(target=10), Pig(target=20), 30, measures=measures, workers=1).verdict
    assert "“draws (measure)” goes up" in verdict


def test_a_sheet_is_followed_turn_by_turn():
    results = pg.playtest(Pig(target=10), 5, workers=1)
    table = results.by_turn(
        lambda state: {"turn": state.turns, "late": state.turns > 1 or None}
    ).table
    assert set(table.series) == {"turn", "late"}
    assert table[table.series == "late"].turn.min() == 2


def test_a_none_inside_a_dict_is_left_out_and_the_games_are_counted():
    measure = {"sheet": lambda end: {"first": 5 if end.banked[0] >= 10 else None}}
    results = pg.playtest(Pig(target=10), 30, measures=measure)
    found = results.mean("sheet.first")
    assert (found.value, found.games < 30) == (5, True)
    assert f"sheet.first (in {found.games} games)" in repr(results)
