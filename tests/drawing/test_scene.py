import base64
import re
from xml.etree import ElementTree

import pytest

import playground as pg
from playground.pages.display import picture
from tests.toys import Hoard, Pig, game

NASTY = '<script>alert("x")</script> & \x00'


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.text]


def test_only_shapes_whose_option_is_on_offer_can_be_clicked():
    scene = pg.Scene(10, 10)
    for option in ("a", ("b", 1), None, "c"):
        scene.circle(1, 1, 1, option=option)
    scene.rect(0, 0, 1, 1)
    assert re.findall(r'data-option="(\d)"', scene.svg([None, "a", ("b", 1)])) == ["1", "2", "0"]


def test_text_stays_text():
    scene = pg.Scene(10, 10, title=NASTY)
    scene.text(0, 0, NASTY, fill=NASTY)
    scene.path(NASTY, stroke=NASTY, tip=NASTY)
    assert texts(scene.svg()) == [NASTY.replace("\x00", "\ufffd")] * 2


def test_a_match_shows_itself_with_names_and_story_escaped():
    def turn(self, player):
        self.word, self.hand = NASTY, pg.Zone([pg.Card(NASTY, NASTY)])
        self.say("{player} says {word}", word=NASTY)
        self.choose(0, [1, 2])

    html = pg.Match(game(turn, names=(NASTY, "B")))._repr_html_()
    svg = base64.b64decode(re.search(r'base64,([^"]+)', html)[1]).decode()
    assert "<script" not in html + svg
    assert html.count("&lt;script&gt;") == 3
    assert any(text.startswith("<script>") for text in texts(svg))


def test_with_no_picture_the_state_is_a_table_with_cards():
    written = texts(picture(pg.Match(Pig).view()).svg())
    assert written == ["pot", "0", "P1", "banked", "0", "P2", "banked", "0"]
    match = pg.Match(Hoard)
    view = match.view(0)
    svg = picture(view).svg(view.options)
    assert {text for text in texts(svg) if len(text) == 1 and text.isalpha()} == set(match.labels)
    assert re.findall(r'data-option="(\d)"', svg) == ["0", "1"]


def test_a_faulty_picture_names_its_line():
    toy = game(lambda self, player: self.end("done"), picture=lambda self: self.nothing)
    with pytest.raises(pg.RulesError, match=r"(?s)picture failed.*self\.nothing"):
        picture(pg.Match(toy).view())


def test_a_card_with_a_usual_rank_and_suit_is_drawn_as_a_playing_card():
    drawn = []
    for card in (pg.Card("Queen of Hearts", rank="Queen", suit="Hearts"), pg.standard_deck()[24]):
        scene = pg.Scene(60, 84)
        scene.card(0, 0, card)
        drawn.append(re.sub("(?s)<title>.*</title>", "", scene.svg()))
    assert drawn[0] == drawn[1]


def test_quick_pictures_make_the_options_clickable():
    view = pg.Match(Hoard).view(0)
    for scene, options in [
        (pg.drawing.grid_picture(view, [[0, None], ["x", 1]]), [(0, 1), (1, 0)]),
        (pg.drawing.grid_picture(view, [None] * 9, columns=3), [4, 8]),
        (pg.drawing.track_picture(view, [0, 99], 30), [3, 30]),
        (pg.drawing.table_picture(view, view.hands, deck=view.deck, pot=3), view.options),
        (pg.boards.board_picture(view, "hex19", {"a1": 0}), ["a1", "c3"]),
    ]:
        assert re.findall(r'data-option="(\d)"', scene.svg(options)) == ["0", "1"]
