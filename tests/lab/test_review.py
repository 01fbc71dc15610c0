import re

import pytest

import playground as pg
from playground.lab.review import CHECKS
from tests.lab.planted import Harvest
from tests.toys import Pig, TicTacToe, game


def kinds(review):
    return {finding.kind for finding in review.findings}


@pytest.mark.parametrize("flaw", CHECKS)
def test_each_planted_flaw_is_found_and_no_other(flaw):
    review = pg.review(Harvest(flaw=flaw), effort=1 if flaw == "luck" else 0.4)
    # Beside an option that is always best, the others are useless.
    assert (
        {flaw} <= kinds(review) <= {flaw, "useless_option" if flaw == "dominant_option" else flaw}
    )
    assert {*kinds(review), *review.healthy, *review.unchecked} == set(CHECKS)
    finding = next(finding for finding in review.findings if finding.kind == flaw)
    assert all(e.low <= e.value <= e.high for e in finding.figures.values())
    assert finding.game.moves[: len(finding.match.moves)] == finding.match.moves
    shows = {
        "stall": lambda: finding.match.ending == "stalled",
        "draws": lambda: finding.match.winners == (),
        "early_end": lambda: finding.match.ending == "flood",
        "seat_advantage": lambda: finding.match.winners == (0,),
        "role_advantage": lambda: finding.game.winners == (finding.match.state.reeve,),
        "dominant_option": lambda: "buy" in finding.match.options and "“buy”" in finding.sentence,
        "useless_option": lambda: "burn" in finding.match.options and "“burn”" in finding.sentence,
        "dead_rule": lambda: "“feast”" in finding.sentence,
        "runaway_leader": lambda: finding.match.turns == 5,
    }
    assert shows.get(flaw, lambda: finding.match.over)()


def test_a_sound_game_is_healthy_throughout_and_a_review_repeats():
    """tests/benchmarks counts false alarms over many seeds."""
    review = pg.review(Harvest, effort=0.3)
    assert (review.findings, set(review.healthy)) == ([], set(CHECKS))
    assert repr(pg.review(Harvest, effort=0.3, workers=1)) == repr(review)


def test_options_that_depend_on_the_position_are_not_flaws():
    assert kinds(pg.review(TicTacToe)) == {"seat_advantage", "draws"}
    assert not kinds(pg.review(Pig(target=20), effort=0.5)) & {
        "useless_option",
        "dominant_option",
        "luck",
    }


def test_book_keeping_is_no_role_but_a_crown_that_changes_hands_is():
    def setup(self):
        self.points, self.top, self.current, self.result, self.crown = [0, 0], None, 0, None, 0

    def turn(self, player):
        self.current = player
        self.points[player] += self.roll(100)
        self.top = int(self.points[1] > self.points[0])
        self.crown = self.roll(2) - 1 if self.roll(3) == 1 else self.crown
        if self.turns == 8:
            self.result = self.crown if self.crowned else self.top
            self.end("done", [self.result])

    toy = game(turn, setup, crowned=pg.Param(False), score=lambda self, seat: self.points[seat])
    found = [
        [f.sentence for f in pg.review(rules, effort=0.1).findings if f.kind == "role_advantage"]
        for rules in (toy(), toy(crowned=True))
    ]
    assert found == [
        [],
        ["Whoever ends as crown wins 100% of the time, where an even share is 50%."],
    ]


def test_the_page_needs_nothing_else_and_keeps_text_as_text(tmp_path):
    class Named(Harvest):
        names = ("<script>a</script>", "$b$")

    pg.review(Named(flaw="seat_advantage"), effort=0.1).save(tmp_path / "review.html")
    page = (tmp_path / "review.html").read_text("utf-8")
    assert "&lt;script&gt;a&lt;/script&gt; wins (winter)." in page
    assert "<script" not in page
    assert {source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}


def test_a_fault_in_the_rules_stops_the_review_with_its_match():
    def turn(self, player):
        self.end(str(1 / self.choose(player, [1, 0])))

    with pytest.raises(pg.RulesError, match="seed=") as info:
        pg.review(game(turn))
    assert info.value.match.options == (1, 0)
