import pytest

import playground as pg
from playground.lab.training import shelf
from tests.toys import Pig


class Gate(pg.Game):
    """The first seat wins unless the second, who sees no need, bars the gate."""

    bar_holds = pg.Param(True, doc="A barred gate holds", assumed=True)
    lock = pg.Param(False, assumed=True)
    length = pg.Param(3, low=1, high=9, assumed=True)

    def turn(self, player):
        barred = self.choose(1, ["nap", "sing", "bar"]) == "bar" and self.bar_holds
        self.end("over", winners=[int(barred or self.lock)])


def napper(view, options, rng):
    return options[0]


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(shelf, "EFFORT", 0.005)


def verdicts(audit):
    return dict(zip(audit.table.test, audit.table.verdict, strict=True))


def test_it_finds_the_bots_blind_spot_and_the_reading_that_a_claim_rests_on():
    audit = pg.audit(pg.playtest(Gate, 60, napper), "P1 wins > 50%", workers=1)
    assert verdicts(audit) == {
        "As played": "holds",
        "bar_holds=False": "holds",
        "lock=True": "fails",
        "length=2": "holds",
        "length=4": "holds",
        "Trained bots": "fails",
        "Rivals trained to beat napper": "fails",
    }
    assert "holds in 4 of 7 tests. It fails in: lock=True; Trained bots; Rivals" in audit.verdict
    assert "P1 wins &gt; 50%" in audit._repr_html_()


def test_a_comparison_keeps_the_parameter_that_it_is_about():
    change = pg.compare(Gate(), Gate(lock=True), 60, napper)
    audit = pg.audit(change, "P1 wins falls", trained=False, exploiter=napper, workers=1)
    assert [*verdicts(audit).values()] == [*["holds"] * 4, "untested"]
    assert not [test for test in verdicts(audit) if "lock" in test]
    assert "holds in every test. The rivals did no better" in audit.verdict


def test_too_few_games_are_no_verdict():
    audit = pg.audit(pg.playtest(Gate, 4), "wins_0 > 60%", trained=False, exploiter=False)
    assert verdicts(audit)["As played"] == "unclear"
    alone = pg.audit(pg.playtest(Pig(target=10), 4), "wins_0 > 50%", trained=False, exploiter=False)
    assert alone.verdict.endswith("More games may settle it.")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("P1 wins falls by 50%", "holds"),
        ("P1 wins rise by 5%", "fails"),
        ("P2 wins >= 90%", "holds"),  # Under the new rules.
        ("P2 wins < 10%", "fails"),
        ("Turns < 0.5", "fails"),  # Though it has changed by less than that.
    ],
)
def test_a_claim_about_a_comparison_is_of_the_change_only_if_it_says_so(claim, verdict):
    change = pg.compare(Gate(), Gate(lock=True), 60, napper)
    audit = pg.audit(change, [claim], games=1, trained=False, exploiter=False)
    assert verdicts(audit)["As played"] == verdict


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("P1 is lucky", "Write a claim"),
        ("Turns falls", "Write a claim"),
        ("P1 win > 5%", "P1 wins"),
        ("P1 wins > 50", "50%"),
        ("Turns > 3%", "no share"),
    ],
)
def test_a_claim_that_cannot_be_read_is_refused_before_any_training(claim, cause):
    with pytest.raises(pg.ParameterError, match=cause):
        pg.audit(pg.playtest(Gate, 10), claim)


def test_an_assumed_rule_says_so():
    assert "A barred gate holds (assumed)" in pg.rulebook(Gate).markdown


def test_rivals_say_nothing_of_a_seat_that_they_took():
    results = pg.playtest(Gate, 20, napper)
    table = pg.audit(
        results, "P1 wins > 50%", "P2 wins < 50%", trained=False, exploiter="random"
    ).table
    assert [*table.verdict][-1] == "untested"


@pytest.mark.parametrize(
    ("own", "other", "remark"),
    [
        (napper, lambda view, options, rng: "bar", "is stronger than napper"),
        ("greedy", napper, "is weaker than greedy"),
    ],
)
def test_when_other_bots_upset_a_claim_it_says_who_plays_better(own, other, remark):
    claim = "P1 wins > 50%" if own is napper else "P1 wins < 50%"
    audit = pg.audit(pg.playtest(Gate, 60, own), claim, trained=other, exploiter=False)
    assert remark in audit.verdict


def test_the_slow_tests_may_have_fewer_games():
    results = pg.playtest(Gate, 20, napper)
    for asked, games in (8, [8, 8]), ((4, 6), [4, 6]):
        found = pg.audit(results, "Turns < 2", trained="random", exploiter=napper, bot_games=asked)
        assert [*found.table.games][-2:] == games
    with pytest.raises(pg.ParameterError, match="bot_games"):
        pg.audit(results, "Turns < 2", bot_games=(1, 2, 3))
