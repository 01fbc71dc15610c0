"""Measures that read the story."""

import pytest

import playground as pg
from playground.games import Gobelinours
from tests.toys import Hoard, TicTacToe


class Script(pg.Game):
    rounds = pg.Param(4, low=1, high=9)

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
    assert (results.mean("share").headline, results.mean("count").headline) == ("50%", "1")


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


def test_a_count_of_what_never_happens_is_not_thought_negative():
    never = pg.playtest(Script, 60, measures={"x": lambda end, story: story.count("steals")})
    assert never.mean("x").low == never.mean("x").value == 0 < never.mean("x").high
