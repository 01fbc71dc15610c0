"""A seat's moves are listed, taken back and confirmed, in a game that can write them."""

import pytest

import playground as pg
from playground.games import Diplomacy
from tests.hands import click, control, panel, push, text


@pytest.fixture
def bench(open_bench):
    seats = ["general"] * 2 + ["person"] + ["general"] * 4
    return open_bench(Diplomacy.preset("classic"), seats=seats, viewer=2)


def paste(bench, orders):
    control(bench, "Type here").value = orders
    control(bench, "Send").click()


def test_orders_are_listed_changed_taken_back_and_confirmed(bench):
    paste(bench, "A Par - Bur\nA Mar S A Par - Bur")
    for label in ("F BRE", "move", "MAO"):
        click(bench, label)
    assert (bench.match.turns, text(bench, "moves")) == (1, "")
    assert "Confirm your moves" in text(bench, "status")
    push(bench, "plan", "A PAR - BUR")
    assert "What does A PAR do?" in text(bench, "status")
    click(bench, "move")
    click(bench, "PIC")
    push(bench, "plan", "✕")
    assert "A MAR" not in text(bench, "plan")
    paste(bench, "A Mar - Spa")
    assert bench.match.turns == 1
    push(bench, "plan", "Confirm")
    assert bench.match.state.last_orders["FRANCE"] == ["A MAR - SPA", "A PAR - PIC", "F BRE - MAO"]
    assert (bench.error, len(control(bench, "Line").options)) == (None, 1)


def test_done_confirms_by_itself_and_a_half_made_order_can_be_dropped(bench):
    click(bench, "A PAR")
    push(bench, "plan", "✕")
    assert "None yet" in text(bench, "plan")
    click(bench, "done")
    assert bench.match.turns == 2


def test_a_hint_is_a_whole_plan_with_reasons(bench):
    control(bench, "Hint").click()
    assert panel(bench, "plan").html.count("<b>") == 3
    assert "to take Spain" in text(bench, "plan")
    push(bench, "plan", "Take this plan")
    push(bench, "plan", "Confirm")
    assert len(bench.match.state.last_orders["FRANCE"]) == 3


def test_no_line_ends_on_a_dangling_via():
    story = pg.Match(Diplomacy(max_years=2)).finish("general").story()
    assert story.count(" VIA") == story.count(" VIA CONVOY") > 0
