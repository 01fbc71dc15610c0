"""The picture of a game that has none of its own."""

import re

import networkx as nx
import pytest

import playground as pg
from playground.pages.display import picture
from tests.benchmarks.strangers import cooperative, deck_builder, tile_laying, worker_placement
from tests.toys import game

ROADS = nx.path_graph(["Inn", "Ford", "Keep"])


def drawn(setup, options=("go", "stay"), seat=None, **settings):
    view = pg.Match(game(lambda self, p: self.choose(p, options), setup, **settings)).view(seat)
    return picture(view).svg(view.options)


def texts(svg):
    return re.findall(r">([^<]+)</text>", svg)


@pytest.mark.parametrize(
    "rules",
    [deck_builder.DeckBuilder, worker_placement.Village, cooperative.Wildfire, tile_laying.Mosaic],
)
def test_it_fits_the_workbench_late_in_a_game(rules):
    match = pg.Match(rules).finish()
    scene = picture(match.at(len(match.moves) - 1).view(None))
    assert scene.height <= 0.7 * scene.width


def test_piles_are_counts_and_cards_tell_their_text_to_those_who_saw_them():
    def setup(self):
        spell = pg.Card("Spell", cost=2, text="Burn <all> the things, twice over.")
        self.decks = [pg.Zone([spell] * 30) for _ in range(2)]
        self.hands = [pg.Zone([spell], seen_by=[0]), pg.Zone([pg.Card("Secret")], seen_by=[1])]

    svg = drawn(setup, seat=0)
    assert texts(svg).count("30 cards") == 2
    assert "text: Burn &lt;all&gt; the things, twice over.</title>" in svg
    assert "Secret" not in svg


def test_a_graph_in_the_rules_is_a_board_with_the_state_on_it():
    def setup(self):
        self.at, self.gold = [next(iter(ROADS)), "Keep"], {"Ford": 3}

    svg = drawn(setup, [pg.Move("ride to {place}", place="Ford"), "stay"])
    assert {"Inn", "Ford", "Keep", "gold 3"} <= set(texts(svg))
    assert re.search(r'data-option="0"[^>]*><title>Ford', svg)
    assert "at" not in texts(svg)


def test_a_bid_is_not_shared_out_between_two_seats():
    assert "(3, 2)" in texts(drawn(lambda self: setattr(self, "bid", (3, 2))))


def test_the_rulebook_lists_cards_that_no_parameter_holds():
    book = pg.rulebook(deck_builder.DeckBuilder).markdown
    assert "| Forge | 4 | 0 | 0 | 3 | 0 | yes | 1 |" in book
