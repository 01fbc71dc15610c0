"""A workbench follows edits of the code, in a real IPython shell."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell

import playground as pg
from tests.hands import click, control, push, show_tab, text
from tests.toys import Pig, TicTacToe

RACE = """
import playground as pg

STRIDE = 2

class Race(pg.Game):
    length = pg.Param(10, low=3, high=50)
    wind = pg.Param(0, low=0, high=3)

    def setup(self):
        self.at = [0, 0]

    def turn(self, player):
        self.at[player] += self.choose(player, [1, STRIDE]) + self.wind
        if self.at[player] >= self.length:
            self.end("home", [player])
"""
OPEN = 'bench = pg.workbench(Race, seats=["person", "person"], journal=JOURNAL)'


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a cell, known by a name as in JupyterLab, and return the notebook's `bench`."""
    main, benches = sys.modules["__main__"], set()
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(user_ns={"JOURNAL": tmp_path / "journal"})

    def run(name, code):
        shell.kernel = SimpleNamespace(get_parent=lambda: {"metadata": {"cellId": name}})
        shell.run_cell(code, store_history=True).raise_error()
        benches.add(bench := shell.user_ns.get("bench"))
        return bench

    run.names = shell.user_ns
    yield run
    for bench in benches - {None}:
        bench.close()
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


def played(bench):
    control(bench, "Games").value = 100
    for move in "2122":
        click(bench, move)
    return bench


def test_running_the_definition_again_replays_and_compares(run):
    run("rules", RACE)
    bench = played(run("bench", OPEN))
    control(bench, "length").value = 20
    run("rules", RACE.replace("+ self.wind", "+ self.wind + 1"))
    assert (type(bench.rules), bench.rules.length) == (run.names["Race"], 20)
    assert bench.match.state.at == [6, 5]
    assert "The code has changed" in text(bench, "notice")
    bench.wait()
    assert (bench.results.a.rules.length, bench.error) == (20, None)
    assert "Games are shorter" in text(bench, "verdict")
    assert "20) with the old code → Race(length=20) with the new code" in text(bench, "results")
    results = bench.results
    again = run("bench", OPEN)  # As the next Shift+Enter would.
    again.wait()
    assert (again.match.moves, again.rules) == (bench.match.moves, bench.rules)
    assert again.results.a.rules == results.a.rules


def test_one_cell_for_both_goes_on_after_an_edit_and_starts_afresh_after_none(run):
    first = played(run("all", RACE + OPEN))
    second = run("all", RACE.replace("Param(10,", "Param(12,") + OPEN)
    assert (second.match.moves, second.rules.length) == (first.match.moves, 12)
    assert first.rules.length == 10  # It was replaced, so it follows no more.
    third = run("all", RACE.replace("Param(10,", "Param(12,") + OPEN)
    assert (third.match.moves, third.results) == ((), None)
    push(third, "alerts", "Carry on where you left off")
    assert third.match.moves == first.match.moves


@pytest.mark.parametrize("edit", [RACE.replace("STRIDE = 2", "STRIDE = 4"), "STRIDE = 4"])
def test_the_earlier_code_keeps_the_constants_that_it_had(run, edit, tmp_path):
    run("rules", RACE)
    bench = played(run("bench", OPEN))
    run("rules", edit)
    assert "move 1 (P1: 2) is no longer legal" in text(bench, "notice")
    assert text(bench, "moves") == "14"
    bench.wait()
    assert "Games are shorter" in text(bench, "verdict")
    control(bench, "Line").value = 0
    control(bench, "Back a move").click()
    assert (bench.match.state.at, bench.error) == ([4, 1], None)
    assert "Earlier code" in control(bench, "Line").label
    show_tab(bench, "History")
    assert "-STRIDE = 2+STRIDE = 4" in text(bench, "history")
    control(bench, "New game").click()
    bench.match.save(tmp_path / "race.json")
    assert type(pg.load(tmp_path / "race.json").rules) is run.names["Race"]


def test_running_the_same_definition_again_changes_nothing_on_show(run):
    run("rules", RACE)
    bench = run("bench", OPEN)
    click(bench, "2")
    run("rules", RACE + "print('only a remark')")
    assert (type(bench.rules), bench.match.moves) == (run.names["Race"], ("2",))
    assert (bench.results, text(bench, "notice")) == (None, "")


def test_a_new_parameter_gets_a_control_and_an_edited_default_wins(run):
    run("rules", RACE)
    bench = run("bench", OPEN)
    control(bench, "length").value, control(bench, "wind").value = 20, 1
    edit = "length = pg.Param(30, low=3, high=50)\n    rain = pg.Param(False)"
    run("rules", RACE.replace("length = pg.Param(10, low=3, high=50)", edit))
    control(bench, "rain").value = True
    assert bench.rules == run.names["Race"](length=30, wind=1, rain=True)


@pytest.mark.parametrize("one_cell", [True, False])
def test_an_edit_that_breaks_the_setup_loses_nothing(run, one_cell):
    tail = OPEN if one_cell else ""
    bench = played(run("rules", RACE + tail) or run("bench", OPEN))
    bench = run("rules", RACE.replace("[0, 0]", "[0, 1 / 0]") + tail)
    assert "ZeroDivisionError" in text(bench, "notice")
    bench = run("rules", RACE.replace("[0, 0]", "[0, 1]") + tail)
    assert (bench.error, bench.match.state.at) == (None, [4, 4])


def test_an_edit_that_broke_the_setup_can_be_undone(run):
    played(run("rules", RACE + OPEN))
    run("rules", RACE.replace("[0, 0]", "[0, 1 / 0]") + OPEN)
    assert run("rules", RACE + OPEN).match.state.at == [4, 3]


def test_a_bug_and_its_mend_leave_one_line_and_the_last_baseline_that_worked(run):
    bench = played(run("rules", RACE) or run("bench", OPEN))
    run("rules", RACE.replace("self.wind\n", "wind\n"))
    assert "meets an error in the code" in text(bench, "notice")
    run("rules", RACE.replace("+ self.wind", "+ self.wind + 1"))
    bench.wait()
    assert ("error" in text(bench, "notice"), len(control(bench, "Line").options)) == (False, 1)
    assert "Games are shorter" in text(bench, "verdict")


def test_an_endless_loop_is_reported_and_not_played(run, monkeypatch):
    monkeypatch.setattr("playground.checking.inspector.LINES_PER_TURN", 1000)
    bench = played(run("rules", RACE) or run("bench", OPEN))
    run("rules", RACE.replace("if self.at", "while self.length: pass\n        if self.at"))
    assert "The turn does not end" in text(bench, "notice")
    assert bench.match.state.at == [4, 3]


def test_a_game_that_was_carried_on_under_a_bug_comes_back_with_its_mend(run):
    bench = played(run("rules", RACE) or run("bench", OPEN))
    control(bench, "Note").value = "Close"
    bench.close()
    run("rules", RACE.replace("self.wind\n", "wind\n"))
    (bench := run("bench", OPEN)).carry_on()
    assert bench.match.moves == ()
    run("rules", RACE)
    assert (bench.match.state.at, dict(bench.match.notes)) == ([4, 3], {4: "Close"})
    assert [*pg.journal(path=run.names["JOURNAL"]).games.moves] == [4]


def test_a_tweak_that_an_edit_drops_is_told(run):
    bench = played(run("rules", RACE) or run("bench", OPEN))
    control(bench, "wind").value = 1
    run("rules", RACE.replace("wind", "breeze"))
    assert "It no longer has wind, which you had at 1." in text(bench, "notice")


def test_a_workbench_that_opened_on_a_fault_comes_alive_and_is_not_compared_with_it(run):
    run("rules", RACE.replace("[0, 0]", "[0, 1 / 0]"))
    bench = run("bench", OPEN)
    run("rules", RACE.replace('self.end("home"', 'self.ned("home"'))
    assert (text(bench, "moves"), bench.error) == ("12", None)
    assert "ned" in str(bench.mistake)
    run("rules", RACE)
    bench.wait()
    assert (bench.error, bench.mistake, len(bench.results)) == (None, None, 400)
    assert "The earlier code fails" in text(bench, "verdict")


def test_a_new_definition_can_be_assigned(open_bench):
    class Kind(Pig):
        def setup(self):
            super().setup()
            self.banked = [50, 0]

    bench = open_bench(pg.Match(Pig).play("hold"), seats=["person", "person"])
    bench.rules = Kind()
    assert (bench.match.moves, bench.match.state.banked) == (("hold",), [50, 0])
    bench.wait()
    assert bench.results.win_rate(0) == pg.compare(Pig, Kind, games=400).win_rate(0)
    with pytest.raises(pg.ParameterError, match="takes rules of Kind"):
        bench.rules = TicTacToe()
