"""The journal, as the workbench shows it."""

import pytest

import playground as pg
from tests.hands import click, control, panel, push, show_tab, tab_in_sight, text
from tests.toys import Pig

PEOPLE = ["person", "person"]


@pytest.fixture
def opened(open_bench, tmp_path):
    return lambda: open_bench(Pig(target=40), seats=PEOPLE, journal=tmp_path)


def test_one_click_carries_on(opened):
    first = opened()
    assert text(first, "alerts") == ""
    click(first, "hold")
    control(first, "target").value = 30
    second = opened()
    assert (second.match.moves, second.rules) == ((), Pig(target=40))
    push(second, "alerts", "Carry on where you left off")
    assert (second.match.moves, second.rules) == (("hold",), Pig(target=30))
    assert text(second, "alerts") == ""


def test_a_game_that_was_not_carried_on_is_in_the_history(opened):
    click(opened(), "hold")
    bench = opened()
    push(bench, "alerts", "No, start afresh")
    click(bench, "roll")
    control(show_tab(bench, "History"), "Show").value = "games played"
    push(bench, "history", "Put on the table", -1)
    assert (bench.match.moves, tab_in_sight(bench)) == (("hold",), "Table")


def test_versions_tell_what_changed_and_can_be_named_and_brought_back(opened):
    bench = opened()
    control(bench, "target").value = 20
    bench.wait()
    turns = [side.mean("turns").headline for side in (bench.results.a, bench.results.b)]
    control(bench, "Call the present version").value = "<i>short</i>"
    control(bench, "Name it").click()
    bench = opened()
    show_tab(bench, "History")
    listed = text(bench, "history")
    assert "2. <i>short</i>" in listed
    assert "<i>short" not in panel(bench, "history").html
    assert "target: 40 → 20" in listed
    assert f"Turns {turns[0]} → {turns[1]}" in listed
    assert "Against version 1: Games are shorter" in listed
    push(bench, "history", "Make baseline")
    bench.wait()
    assert (bench.results.a.rules, bench.results.b.rules) == (Pig(target=20), Pig(target=40))
    push(bench, "history", "Bring back")
    assert bench.rules == Pig(target=20)


def test_a_journal_that_cannot_be_written_is_reported_and_play_goes_on(open_bench, tmp_path):
    bench = open_bench(Pig, seats=PEOPLE, journal=tmp_path / "nowhere" / "journal")
    click(bench, "hold")
    assert "cannot be written" in text(bench, "alerts")
    assert (bench.error, bench.match.moves) == (None, ("hold",))
    (tmp_path / "nowhere").mkdir()
    click(bench, "hold")
    assert text(bench, "alerts") == ""
    assert list(pg.journal(Pig, tmp_path / "nowhere" / "journal").games.moves) == [2]
