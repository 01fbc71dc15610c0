import pytest

import playground as pg
from tests.toys import Pig

SHORT = Pig(target=20)


def test_a_survey_plays_the_games_that_its_playtests_would():
    found = pg.survey({"a": Pig, "b": SHORT}, [30, 10], {"a": "random", "b": "greedy"}, seed=3)
    short = pg.playtest(SHORT, 10, "greedy", seed=3)
    assert found.results["a"].table.equals(pg.playtest(Pig, 30, seed=3).table)
    assert found.only("turns", "wins").among("b").table.to_dict() == {
        "b": {
            "turns": short.mean("turns").value,
            "wins_0": short.win_rate(0).value,
            "wins_1": short.win_rate(1).value,
        }
    }


def test_a_missing_seat_is_a_gap_and_stalls_can_be_asked_for_when_there_are_none():
    table = pg.survey({2: SHORT, 3: SHORT.replace(players=3)}, 5).only("wins_2", "stalled").table
    assert table.isna().to_dict("list") == {"2": [True, False], "3": [False, False]}
    assert table.loc["stalled"].tolist() == [0, 0]


def test_names_stay_text_and_a_measure_with_no_value_is_a_dash():
    found = pg.survey({"<b>mine": SHORT}, 5, measures={"<i>never": lambda end: None})
    html = found.only("<i>never")._repr_html_()
    assert "&lt;b&gt;mine" in html
    assert "&lt;i&gt;never" in html
    assert ">–</td>" in html


def test_an_interrupt_keeps_the_playtests_that_are_done():
    def interrupting(view, options, rng):
        raise KeyboardInterrupt

    found = pg.survey(SHORT, 5, {"done": "random", "cut": interrupting}, workers=1)
    assert [*found.results] == ["done"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: pg.survey(SHORT), "as a dict"),
        (lambda: pg.survey({}), "as a dict"),
        (lambda: pg.survey({"a": SHORT}, 5, {"b": "random"}), "the same names"),
        (lambda: pg.survey({"a": SHORT}, [5, 5]), "one for each name"),
        (lambda: pg.survey({"a": SHORT, "b": SHORT}, [10**7, 0]), "games must be from 1"),
        (lambda: pg.survey({"a": SHORT}, 5).only("turn"), "turns"),
        (lambda: pg.survey({"a": SHORT}, 5).among("b"), "playtest called 'b'"),
    ],
)
def test_a_survey_refuses_before_it_plays_and_says_why(ask, cause):
    with pytest.raises(pg.ParameterError, match=cause):
        ask()
