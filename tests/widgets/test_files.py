"""The tab of notes and files."""

import random

import pytest

import playground as pg
from tests.hands import click, control, panel, push, tab_in_sight, text
from tests.toys import Hoard, TicTacToe

PEOPLE = ["person", "person"]


@pytest.fixture
def bench(open_bench, tmp_path, monkeypatch):
    """Two named lines, the first with a note."""
    monkeypatch.chdir(tmp_path)
    bench = open_bench(pg.Match(TicTacToe).play_all([0, 1]), seats=PEOPLE)
    control(bench, "Note").value = "<b>Weak</b>"
    control(bench, "First move").click()
    click(bench, "4")
    control(bench, "This line").value = "centre"
    control(bench, "Rename").click()
    return bench


def names(bench):
    return [label.partition(",")[0] for label, _ in control(bench, "Line").options]


def test_notes_are_listed_and_lead_to_their_move(bench):
    assert "move 2 <b>Weak</b>" in text(bench, "lines")
    assert "<b>Weak" not in panel(bench, "lines").html
    push(bench, "lines", "move 2")
    assert (bench.match.moves, tab_in_sight(bench)) == (("0", "1"), "Table")
    assert text(bench, "story").endswith("<b>Weak</b>")


def test_lines_come_back_from_a_file_with_their_names(bench, open_bench):
    control(bench, "Save").click()
    again = open_bench(pg.load("tictactoe-game.json", TicTacToe), seats=PEOPLE)
    assert names(again) == ["1: centre", "2: first game"]
    blank = open_bench(TicTacToe, seats=PEOPLE)
    control(blank, "Open").click()
    assert (names(blank), blank.match.moves) == (names(again), ("4",))


def test_a_deleted_line_can_be_brought_back(bench):
    control(bench, "Delete").click()
    assert names(bench) == ["1: first game"]
    push(bench, "notice", "Bring it back")
    assert names(bench) == ["1: first game", "2: centre"]


@pytest.mark.parametrize(("button", "suffix"), [("Save", "json"), ("Export a page", "html")])
def test_only_its_own_button_replaces_a_file(bench, tmp_path, button, suffix):
    (path := tmp_path / f"tictactoe-game.{suffix}").write_text("someone's")
    for _ in range(2):
        control(bench, button).click()
    push(bench, "notice", "Leave it")
    assert (path.read_text(), text(bench, "notice")) == ("someone's", "")
    control(bench, button).click()
    push(bench, "notice", "Replace it")
    assert "TicTacToe" in path.read_text()


@pytest.mark.parametrize("name", ["", "  ", ".json", "folder/", ".."])
def test_a_file_needs_a_name(bench, tmp_path, name):
    control(bench, "File").value = name
    control(bench, "Save").click()
    assert (text(bench, "notice"), list(tmp_path.iterdir())) == ("Give the file a name.", [])


def test_a_line_that_cannot_be_saved_does_not_hold_up_the_others(open_bench, tmp_path):
    bench = open_bench(played := pg.Match(Hoard).step().step(), seats=PEOPLE, viewer=None)
    bench.match = played.view(1).imagine(random.Random(0))
    control(bench, "File").value = str(tmp_path / "hoard")
    control(bench, "Save").click()
    assert "“from Python” is left out" in text(bench, "notice")
    assert pg.load(tmp_path / "hoard.json", Hoard).moves == played.moves
