"""Measures that read the story, and playtests side by side."""

import pytest

import playground as pg
from playground.games import Gobelinours
from tests.toys import Hoard, Pig, TicTacToe


class Script(pg.Game):
    rounds = pg.Param(4, low=1, high=9)
    players = pg.Param(2, low=2, high=3)

    def setup(self):
        self.coins = 10
        self.say("The bank opens.")

    def turn(self, player):
        self.coins -= 1
        self.say("{player} pays." if self.turns < 4 else "{player} begs.")
        if self.turns == self.rounds:
            self.end("closed", [0, 1])


def read(measure, rules=Script):
    return pg.playtest(rules, 2, measures={"x": measure}).table.x[0]


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (lambda end, story: story.count("pays"), 3),
        (lambda end, story: story.count(["begs", "bank"]), 2),
        (lambda end, story: story.about("P1").count("pays"), 2),
        (lambda end, story: story.during(2, 3).count(""), 2),
        (lambda end, story: story.around(["P2", "bank"]).count("pays"), 1),
        (lambda end, story: story.during(3).count("pays"), 1),
        (lambda end, story: story.share("begs", of="P2"), 0.5),
        (lambda end, story: story.share("begs"), 0.2),
        (lambda end, story: story.share("pays", of="begs"), 3),
        (lambda end, story: story.share("pays", of="steals"), None),
        (lambda end, story: story.first("P2"), 2),
        (lambda end, story: story.first("steals"), None),
        (lambda end, story: story.won(1), 0.5),
        (lambda end, story: (story.start.coins, end.coins, story.ending), (10, 6, "closed")),
        (lambda end, bonus=1: end.coins + bonus, 7),
    ],
)
def test_what_a_story_tells(measure, expected):
    assert read(measure) == expected


def test_shares_are_shown_as_percentages_and_counts_are_not():
    measures = {"share": lambda end, story: story.won(0), "count": lambda e, s: s.count("begs")}
    results = pg.playtest(Script, 20, measures=measures)
    assert (results.mean("share").headline, results.mean("count").headline) == ("50%", "1.0")


@pytest.mark.parametrize(
    ("rules", "bots"),
    [(Gobelinours, "random"), (TicTacToe, "random"), (Hoard, ["greedy", pg.SearchBot(5)])],
)
def test_the_story_is_the_matchs_and_listening_changes_no_game(rules, bots):
    heard = pg.playtest(rules, 4, bots, measures={"story": lambda end, story: repr(story)})
    assert heard.table.drop(columns="story").equals(pg.playtest(rules, 4, bots).table)
    for row in range(4):
        assert heard.table.story[row] == heard.match(row).story().rpartition("\n")[0]


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        (lambda end, story: story.count(7), "Expected words of the story"),
        (lambda end, story: story.won(5), "must be a seat from 0 to 1"),
    ],
)
def test_a_misread_story_names_the_measure_and_the_cause(measure, cause):
    with pytest.raises(pg.RulesError, match=f"The measure 'x' failed.*{cause}"):
        read(measure)


def test_columns_are_headed_by_what_sets_them_apart():
    plain, short = pg.playtest(Pig, 30), pg.playtest(Pig(target=20), 10, "greedy")
    both = pg.tabulate([plain, short], "turns", "wins")
    assert list(both.table) == ["target=100, random bots", "target=20, greedy bots"]
    assert both.table.iloc[:, 1].to_dict() == {
        "turns": short.mean("turns").value,
        "wins_0": short.win_rate(0).value,
        "wins_1": short.win_rate(1).value,
    }
    assert list(pg.tabulate([plain, plain]).table) == ["random bots", "random bots #2"]


def test_a_sweep_is_tabulated_with_a_gap_where_a_seat_is_missing():
    table = pg.tabulate(pg.sweep(Script, {"players": [2, 3]}, 5), "wins_2", "stalled").table
    assert table.fillna(-1).to_dict("list") == {"players=2": [-1, 0], "players=3": [0, 0]}


def test_names_stay_text_and_a_measure_with_no_value_is_a_dash():
    results = pg.playtest(Script, 5, measures={"<i>never": lambda end: None})
    html = pg.tabulate({"<b>mine": results}, "<i>never")._repr_html_()
    assert "&lt;b&gt;mine" in html
    assert "&lt;i&gt;never" in html
    assert ">–</td>" in html


def test_tabulate_refuses_what_it_cannot_show():
    with pytest.raises(pg.ParameterError, match="turns"):
        pg.tabulate(pg.playtest(Script, 2), "turn")
    with pytest.raises(pg.ParameterError, match="a list of playtests"):
        pg.tabulate([Script()])
