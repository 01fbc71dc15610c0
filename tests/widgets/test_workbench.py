import sys
import threading

import ipywidgets
import pytest

import playground as pg
from playground.games import Schlaflu
from tests.engine.test_match import Guess
from tests.engine.test_params import Mixed
from tests.hands import click, control, panel, press, tab, text
from tests.toys import Pig, TicTacToe, game

PEOPLE = ["person", "person"]


def test_each_parameter_gets_a_fitting_control(open_bench):
    bench = open_bench(Mixed)
    kinds = {
        name: type(control(bench, name)).__name__ for name in ("target", "bombs", "chance", "quick")
    }
    assert list(kinds.values()) == ["IntSlider", "SelectionSlider", "FloatSlider", "Checkbox"]
    control(bench, "target").value = 50
    control(bench, "bombs").label = "unlimited"
    assert bench.rules == Mixed(target=50, bombs="unlimited")
    control(bench, "Preset").value = "short"
    assert (bench.rules, control(bench, "target").value) == (Mixed(target=20), 20)
    control(bench, "Reset").click()
    assert bench.rules == Mixed()


def test_a_refused_value_is_explained_and_the_control_goes_back(open_bench):
    bench = open_bench(Mixed)
    control(bench, "hand").value = 2
    assert "most cannot be 3: too many" in text(bench, "notice")
    assert (control(bench, "hand").value, bench.rules) == (4, Mixed())


def test_a_value_with_no_range_is_typed(open_bench):
    bench = open_bench(game(lambda self, player: self.end("over"), stakes=pg.Param([1, 2])))
    control(bench, "stakes").value = "[3]"
    assert bench.rules.stakes == (3,)
    control(bench, "stakes").value = "[oops"
    assert "Cannot read '[oops'" in text(bench, "notice")


def test_a_bot_replies_and_a_stale_click_is_dropped(open_bench):
    bench = open_bench(TicTacToe)
    stamp = panel(bench, "moves").stamp
    click(bench, "4")
    press(bench, "moves", "option", 0, stamp)
    assert (len(bench.match.moves), bench.match.player) == (2, 0)


def test_a_second_press_plays_nothing_though_the_options_read_the_same(open_bench):
    bench = open_bench(Pig, seed=1, seats=PEOPLE)
    stamp = panel(bench, "moves").stamp
    for _ in range(2):
        press(bench, "moves", "option", 0, stamp)
    assert bench.match.moves == ("roll",)


def test_the_table_never_waits_on_a_bot(open_bench):
    bench = open_bench(TicTacToe)
    control(bench, "Next turn").click()
    assert len(bench.match.moves) == 2
    first = bench.match.moves[0]
    control(bench, "First move").click()
    click(bench, first)
    assert (len(bench.match.moves), len(control(bench, "Line").options)) == (2, 1)
    bench = open_bench(Pig)
    bench.match = bench.match.play("hold")
    control(bench, "target").value = 50
    assert bench.match.player == 0


def test_an_ending_is_told_in_words(open_bench):
    bench = open_bench(game(lambda self, player: self.end("pile_empty")))
    assert text(bench, "status").endswith("It is a draw (pile empty).")
    assert (bench.match.ending, "_" in text(bench, "story")) == ("pile_empty", False)


def test_stepping_by_move_and_by_turn(open_bench):
    bench = open_bench(
        pg.Match(Pig).play_all(["hold", "roll", "roll", "hold", "hold"]), seats=PEOPLE
    )
    assert bench.match.turns == 4
    steps = ["Back a turn", "Back a turn", "Next move", "Next turn", "First move", "Last move"]
    places = [control(bench, step).click() or len(bench.match.moves) for step in steps]
    assert places == [4, 1, 2, 4, 0, 5]
    control(bench, "Autoplay").value = True
    assert (bench.match.over, control(bench, "Autoplay").value) == (True, False)


def test_playing_from_the_past_branches_and_the_same_move_does_not(open_bench):
    bench = open_bench(pg.Match(TicTacToe).play_all([0, 1, 2]), seats=PEOPLE)
    press(bench, "story", "stop", 1)
    click(bench, "1")
    assert len(control(bench, "Line").options) == 1
    click(bench, "8")
    assert bench.match.moves == ("0", "1", "8")
    control(bench, "New game").click()
    control(bench, "Line").value = 0
    assert (bench.match.moves, len(control(bench, "Line").options)) == (("0", "1", "2"), 3)


def test_a_tweak_says_where_the_game_stops_being_legal_and_loses_nothing(open_bench):
    moves = ("a1", "e5", "a1", "e5", "a1", "e5", "a1", "e5")
    bench = open_bench(pg.Match(Schlaflu(board="grid5")).play_all(moves).note("Two Stars"))
    control(bench, "star_points").value = 9
    assert "every move is still legal" in text(bench, "notice")
    assert "+9, 9-9" in text(bench, "story")
    control(bench, "cell_capacity").value = 3
    assert "move 7 (Pink: a1) is no longer legal" in text(bench, "notice")
    assert bench.match.moves == moves[:6]
    control(bench, "cell_capacity").value = 5
    assert (bench.match.moves, bench.match.notes[8]) == (moves, "Two Stars")
    control(bench, "Line").value = 0
    assert (bench.rules.cell_capacity, control(bench, "cell_capacity").value) == (4, 4)


def test_an_arranged_position_survives_a_tweak(open_bench):
    bench = open_bench(pg.Match(Pig).arrange(lambda state: state.banked.__setitem__(0, 60)))
    bench.rules = Pig(target=50)
    click(bench, "hold")
    assert bench.match.winners == (0,)
    bench.rules = Pig(players=4)
    assert (bench.error, control(bench, "P4").value) == (None, "greedy")


def test_the_playtest_follows_the_latest_tweak(open_bench):
    bench = open_bench(Pig(target=40))
    for target in (30, 20, 10):
        control(bench, "target").value = target
    bench.wait()
    direct = pg.compare(Pig(target=40), Pig(target=10), games=400)
    assert bench.results.mean("turns") == direct.mean("turns")
    assert "Games are shorter" in text(bench, "results")
    control(bench, "target").value = 20  # The baseline's games are known by now.
    bench.wait()
    assert bench.results.a.table.equals(direct.a.table)
    control(bench, "Make baseline").click()
    bench.wait()
    assert (bench.results.rules, control(bench, "Reset").disabled) == (Pig(target=20), True)


def test_a_stopped_playtest_gives_no_verdict(open_bench):
    bench = open_bench(Pig)
    control(bench, "Games").value = 20000
    control(bench, "target").value = 200
    control(bench, "Stop").click()
    bench.wait()
    assert "Stopped early" in text(bench, "results")
    assert "longer" not in text(bench, "results")


def test_a_fault_in_the_rules_shows_and_leaves_the_match(open_bench):
    def turn(self, player):
        self.ratio = 1 / self.choose(player, [1, 0])

    bench = open_bench(game(turn), seed=12, seats=PEOPLE)
    click(bench, "0")
    assert isinstance(bench.error, pg.RulesError)
    assert all(part in text(bench, "notice") for part in ("self.ratio = 1 /", "seed=12", "move 1"))
    click(bench, "1")
    assert (bench.error, bench.match.moves) == (None, ("1",))
    control(bench, "Run").click()
    bench.wait()
    assert "ZeroDivisionError" in text(bench, "results")
    assert isinstance(bench.error, pg.RulesError)


@pytest.mark.parametrize("method", ["setup", "picture", "score"])
def test_a_fault_anywhere_else_shows_too(open_bench, method):
    bench = open_bench(type("Faulty", (Pig,), {method: lambda self, *_: self.missing}))
    assert isinstance(bench.error, pg.RulesError)
    assert all(part in text(bench, "notice") for part in ("self.missing", "seed=0"))
    assert "text/html" in bench._repr_mimebundle_()


def test_a_task_takes_a_typed_answer(open_bench):
    bench = open_bench(game(lambda self, player: self.end(str(self.ask(player, Guess())))))
    control(bench, "Type here").value = '{"number": 12}'
    control(bench, "Send").click()
    assert "it must be a digit" in text(bench, "notice")
    control(bench, "Type here").value = '{"number": 2}'
    control(bench, "Send").click()
    assert bench.match.ending == "{'number': 2}"


def test_with_no_kernel_there_is_still_a_picture_and_a_story(open_bench):
    bundle = open_bench(
        pg.Match(Schlaflu(board="grid5")).play("a1"), seats=PEOPLE
    )._repr_mimebundle_()
    assert "data:image/svg+xml;base64," in bundle["text/html"]
    assert "Pink lands on a1." in bundle["text/html"]


def test_use_leaves_no_widgets_or_threads_behind():
    live = ipywidgets.widgets.widget._instances
    before = len(live)
    bench = pg.workbench(Pig)
    opened = len(live)
    for target in range(20, 60):
        control(bench, "target").value = target
        control(bench, "Next move").click()
    assert len(live) == opened
    assert sum(thread.name == "playtest" for thread in threading.enumerate()) <= 1
    bench.close()
    bench.wait()
    assert len(live) == before


@pytest.mark.parametrize("title", ["Playtest", "Tournament"])
def test_closing_ends_the_thread_of_a_game_that_cannot_be_pickled(title):
    stuck, armed = threading.Event(), threading.Event()  # Neither can be pickled.

    def turn(self, player):
        self.choose(player, ["a", "b"])
        while armed.is_set():
            stuck.set()
        self.end("over")

    bench = pg.workbench(game(turn))
    armed.set()
    control(tab(bench, title), "Run").click()
    assert stuck.wait(60)
    bench.close()
    assert title.lower() not in [thread.name.lower() for thread in threading.enumerate()]


@pytest.mark.parametrize("widget", [lambda: pg.workbench(Pig), pg.board_studio])
def test_an_old_ipywidgets_gets_a_clear_message(widget, monkeypatch):
    monkeypatch.setattr(ipywidgets, "__version__", "7.7.1")
    with pytest.raises(pg.PlaygroundError, match=r"need ipywidgets 8.*7\.7\.1.*JupyterLab"):
        widget()


def test_colab_gets_a_warning(open_bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", object())
    with pytest.warns(UserWarning, match="Colab"):
        open_bench(Pig)
