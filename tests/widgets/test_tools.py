import sys

import pytest

import playground as pg
from tests.hands import control, panel, press, push, show_tab, tab_in_sight, text
from tests.lab.test_questions import Coin
from tests.toys import Pig, TicTacToe


def ran(bench, title, **inputs):
    page = show_tab(bench, title)
    for name, value in inputs.items():
        control(page, name).value = value
    control(page, "Run").click()
    bench.wait()
    return page


def test_a_finding_opens_on_the_table_and_a_review_can_be_kept(open_bench, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = open_bench(Coin(bias=80), seed=-1)  # Not one of the review's games.
    page = ran(bench, "Review")
    assert "of the games that someone wins" in text(page, "results")
    press(page, "results", "action", 0)
    assert bench.error is None
    assert "example of" in control(bench, "Line").label
    assert tab_in_sight(bench) == "Table"
    assert bench.lab["Review"].findings[0].sentence in text(bench, "notice")
    push(page, "results", "Save as a page")
    assert "Design review: Coin" in (tmp_path / "coin-review.html").read_text()


def test_the_other_tabs(open_bench):
    bench = open_bench(Coin(bias=90))
    assert "<img" in panel(ran(bench, "Sweep", Vary="length"), "results").html
    page = ran(bench, "Tune", Change=("bias",))
    press(page, "results", "action", 0)
    assert abs(bench.rules.bias - 50) < 10
    assert "against greedy" in text(ran(bench, "Tournament"), "results")
    bench = open_bench(TicTacToe)
    assert "Without 4, a seat wins" in text(ran(bench, "Ban a move", Without="4"), "results")


def test_ban_lists_the_moves_and_refuses_another_without_playing(open_bench, monkeypatch):
    bench = open_bench(Pig(target=20))
    page = show_tab(bench, "Ban a move")
    bench.wait()
    assert control(page, "Without").options == ("hold", "roll")
    monkeypatch.setattr("playground.widgets.workbench.tools.restricted_play", None)
    assert "Did you mean 'hold'" in text(ran(bench, "Ban a move", Without="hodl"), "results")


def test_a_result_is_marked_once_the_rules_have_changed(open_bench):
    bench = open_bench(Coin(bias=90))
    page = ran(bench, "Sweep")
    control(bench, "bias").value = 60
    assert "Out of date: this was run for Coin(bias=90)" in text(page, "stale")
    control(bench, "Reset").click()
    assert text(page, "stale") == ""


@pytest.mark.parametrize("title", ["Review", "Ban a move"])
def test_a_tool_that_is_stopped_gives_no_verdict(open_bench, title):
    bench = open_bench(TicTacToe)
    page = show_tab(bench, title)
    if title == "Ban a move":
        control(page, "Without").value, control(page, "How many games").value = "4", 5000
        bench.wait()
    control(page, "Run").click()
    control(page, "Stop").click()
    bench.wait()
    assert text(page, "results") == "Stopped early, so there is no verdict."
    assert (bench.error, bench.lab) == (None, {})


def test_a_tab_refuses_in_its_own_words(open_bench, monkeypatch):
    bench = open_bench(Pig)
    assert "Ctrl-click" in text(ran(bench, "Tournament", Between=("random",)), "results")
    assert text(ran(bench, "Tune", Change=()), "results") == "Pick a parameter to change."
    assert "No parameter has a range" in text(ran(open_bench(TicTacToe), "Sweep"), "results")
    monkeypatch.setitem(sys.modules, "optuna", None)
    assert "needs Optuna" in text(show_tab(open_bench(Pig), "Tune"), "results")
    bench.match = bench.match.finish()
    control(bench, "from").value = True
    assert text(bench, "results") == "This game is over. Go back a few moves, then press Run."


def test_the_playtests_odd_games_open_without_losing_its_results(open_bench):
    bench = open_bench(Pig(target=20))
    control(bench, "target").value = 10
    bench.wait()
    results = bench.results
    press(bench, "results", "action", 0)
    assert bench.match.turns == results.b.table.turns.min()
    press(bench, "results", "action", 3)
    pair = results.parting()
    assert panel(bench, "results").html.count("<img") == 2
    assert f"after move {pair.move}." in text(bench, "results")
    for number, side in enumerate([pair.a, pair.b]):
        push(bench, "results", "Put on the table", number)
        assert (bench.rules, bench.match.moves) == (side.rules, side.moves)
        assert bench.results is results
    push(bench, "results", "Back to the figures")
    assert results.verdict in text(bench, "results")


def test_a_playtest_from_the_position_on_the_table(open_bench):
    bench = open_bench(TicTacToe, seats=["person", "person"])
    bench.match = pg.Match(TicTacToe).play_all([0, 1, 4, 2, 3, 5])
    control(bench, "from").value = True
    bench.wait()
    assert bench.results.table.turns.min() == 7
    assert len(control(bench, "Line").options) == 1
    assert "From the position in turn 7 of “first game”" in text(bench, "verdict")
    assert text(bench, "stale") == ""
    control(bench, "Back a move").click()
    assert "Out of date: this was run for the position in turn 7" in text(bench, "stale")


@pytest.mark.parametrize("moves", [["roll", "roll", "hold", "roll"], []])
def test_a_game_played_on_from_the_position_has_its_past_and_is_saved(open_bench, tmp_path, moves):
    position = pg.Match(Pig(target=30), seed=1).play_all(moves)
    bench = open_bench(position, seats=["person", "person"])
    control(bench, "from").value = True
    bench.wait()
    played = bench.results.longest()
    push(bench, "results", "longest game")
    assert bench.match.moves == position.moves + played.moves
    assert bench.match.state.banked == played.state.banked
    assert bench.match.at(len(moves) + 3).state.pot == played.at(3).state.pot
    story = bench.match.story()
    control(bench, "players").value = 3
    control(bench, "Reset").click()
    control(bench, "File").value = str(tmp_path / "on")
    control(bench, "Save").click()
    assert (bench.error, pg.load(tmp_path / "on.json", Pig).story()) == (None, story)
