import pytest

import playground as pg
from tests.hands import control, panel, press
from tests.toys import Pig


@pytest.fixture(autouse=True)
def _journal(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_JOURNAL", str(tmp_path))


def people(rules=Pig):
    return pg.people(rules, 30, workers=1)


def test_one_paper_game_proves_little_but_gives_a_pace():
    results = pg.playtest(Pig(target=20), 30, workers=1)
    assert (results.minutes(), "Nobody has played" in people().verdict) == (None, True)
    pg.log_game(Pig, "P2", minutes=20, turns=40, rating=4, remark="Tense")
    figures = people().table.set_index("figure")
    assert figures.people["Minutes"] == pytest.approx(20)
    assert (figures.people["P1 wins"], figures.people_high["P1 wins"] > 0.7) == (0, True)
    minutes = results.minutes()
    assert minutes.value == pytest.approx(results.mean("turns").value / 2)
    assert minutes.low < minutes.value / 1.5
    assert "minutes" in repr(results).lower()


def test_a_spreadsheet_of_games_replaces_what_was_read_from_it(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("Winner;Minutes;Turns;Target;Remark\nP1;20;40;;Fun\n2;25;44;;\ndraw;5;9;20;\n")
    assert [pg.log_games(Pig, path) for _ in range(2)] == [3, 3]
    assert [*people().games.winners] == [(0,), (1,)]
    assert len(people(Pig(target=20)).games) == 1
    path.write_text("Winner\nP1\nZoe\n")
    with pytest.raises(pg.PlaygroundError, match=r"row 3.*zoe"):
        pg.log_games(Pig, path)
    assert len(people().games) == 2


@pytest.mark.parametrize("wrong", [{"minutes": -1}, {"rating": 9}, {"turns": "x"}, {"winners": 5}])
def test_a_slip_in_the_form_is_refused(wrong):
    with pytest.raises(pg.ParameterError):
        pg.log_game(Pig, **{"winners": 0} | wrong)


@pytest.mark.parametrize(("seats", "kept"), [(["person"] * 2, 1), (["person", "random"], 0)])
def test_a_game_at_a_shared_screen_counts_and_a_designers_trial_does_not(seats, kept):
    bench = pg.workbench(Pig(target=10), seats=seats)
    press(bench, "moves", "option", 0)
    control(bench, "dull").click()
    while not bench.match.over:
        press(bench, "moves", "option", int(bench.match.state.pot >= 10))
    control(bench, "Keep this with the game").click()
    bench.close()
    found = people(Pig(target=10))
    assert len(found.games) == kept
    if kept:
        assert [len(found.games.thinking[0]), len(found.games.moments[0])] == [
            len(bench.match.moves),
            1,
        ]
        assert found.hesitations.times[0] == len(bench.match.moves)
        assert "Takes roll" in [*found.table.figure]


def test_the_tabs_print_and_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = pg.workbench(Pig)
    control(bench, "Run: Print").click()
    control(bench, "Minutes").value = "15"
    control(bench, "Log a paper game").click()
    bench.wait()
    assert (tmp_path / "pig-kit.pdf").exists()
    assert [*bench.lab["People"].games.minutes] == [15]
    assert "won by nobody" in panel(bench, "notice").html
    bench.close()


def test_a_game_that_was_logged_wrongly_can_be_taken_out():
    assert "won by P2" in pg.log_game(Pig, 1)
    pg.log_game(Pig, "P1")
    people().forget(0)
    assert [*people().games.winners] == [(0,)]
