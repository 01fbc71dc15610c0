import playground as pg
from tests.hands import control, press, tab, text
from tests.lab.test_questions import Coin
from tests.toys import Pig, TicTacToe


def ran(bench, title, **inputs):
    page = tab(bench, title)
    for name, value in inputs.items():
        control(page, name).value = value
    control(page, "Run").click()
    bench.wait()
    return page


def test_a_finding_opens_on_the_table(open_bench):
    bench = open_bench(Coin(bias=80))
    page = ran(bench, "Review")
    assert "of the games that someone wins" in text(page, "results")
    press(page, "results", "action", 0)
    assert bench.error is None
    assert "example of" in control(bench, "Line").label


def test_the_other_tabs(open_bench):
    bench = open_bench(Coin(bias=90))
    assert "<img" in ran(bench, "Sweep", Vary="length").children[1].html
    page = ran(bench, "Tune", Change=("bias",))
    press(page, "results", "action", 0)
    assert abs(bench.rules.bias - 50) < 10
    assert "against greedy" in text(ran(bench, "Tournament"), "results")
    bench = open_bench(TicTacToe)
    assert "Without 4, a seat wins" in text(ran(bench, "Ban a move", Without="4"), "results")
    assert "no option in these games" in text(ran(bench, "Ban a move", Without="x"), "results")


def test_a_tool_can_be_stopped(open_bench):
    bench = open_bench(Pig)
    page = tab(bench, "Review")
    control(page, "Run").click()
    control(page, "Stop").click()
    bench.wait()
    assert (text(page, "results")[:13], bench.error) == ("Stopped early", None)


def test_the_playtests_odd_games_open_without_losing_its_results(open_bench):
    bench = open_bench(Pig(target=20))
    control(bench, "target").value = 10
    bench.wait()
    results = bench.results
    press(bench, "results", "action", 0)
    assert bench.match.turns == results.b.table.turns.min()
    press(bench, "results", "action", 3)
    assert (bench.match.moves, bench.results) == (results.parting().b.moves, results)


def test_a_playtest_from_the_position_on_the_table(open_bench):
    bench = open_bench(TicTacToe, seats=["person", "person"])
    bench.match = pg.Match(TicTacToe).play_all([0, 1, 4, 2, 3, 5])
    control(bench, "from").value = True
    bench.wait()
    assert bench.results.table.turns.min() == 7
    assert len(control(bench, "Line").options) == 1
