"""The tabs for a game of cards and tables: editing them, the ledger, worth and price."""

import pytest

import playground as pg
from playground.lab.worth import price, worth
from tests.lab.bazaar import Fair, bargain_hunter


class Hunted(Fair):
    bots = {"hunter": bargain_hunter}


@pytest.fixture
def bench():
    opened = pg.workbench(Hunted(**{"cards.Rug.points": 6}))
    yield opened
    opened.close()


def tool(bench, title):
    return next(tool for tool in bench._screen.tools if tool.title == title)


def test_a_cell_of_the_table_is_a_tweak(bench):
    tab = bench._screen.tables
    tab.edit("cards.Pot.cost", "3")
    assert bench.rules.cards[0].cost == 3
    assert 'title="It was 2"' in tab.panel.html
    tab.edit("cards.Pot.cost", "cheap")
    assert bench.rules.cards[0].cost == 3
    assert "Cannot read 'cheap'" in str(bench.error)


def test_a_slider_moves_the_part_that_is_picked(bench):
    control = bench._screen._rules.controls["cards"]
    control.part.value = "cards.Lamp.cost"
    assert (control.widget.value, bench.rules.cards[2].cost) == (4, 4)
    control.widget.value = 7
    assert repr(bench.rules) == "Hunted(**{'cards.Rug.points': 6, 'cards.Lamp.cost': 7})"
    assert "was Rug.points 6" in control.doc.value


def test_the_ledger_tab(bench):
    tool(bench, "Ledger").games.value = 100
    tool(bench, "Ledger").start()
    bench.wait()
    assert bench.lab["Ledger"].options.option[0] == "Rug"
    assert "Its takers win" in tool(bench, "Ledger").panel.html


def test_two_clicks_price_the_strongest_card_and_try_that_price(bench, monkeypatch):
    monkeypatch.setattr(worth, "BUDGET", 4e5)
    monkeypatch.setattr(price, "BUDGET", 4e5)
    tab = tool(bench, "Worth")
    tab.start()
    bench.wait()
    assert tab.panel.html.count("Price it") == 4
    tab.clicked(0)
    bench.wait()
    assert "Try a price of 6" in tab.panel.html
    tab.clicked(-2)
    assert bench.rules.cards[1].cost == 6
