import re
from collections import Counter

import pypdf
import pytest
from PIL import Image

import playground as pg
from playground import games
from playground.cli import main
from tests.toys import Pig

SHOP = [pg.Card("Forge", cost=4, text="Gain two iron.")] * 3 + [pg.Card("Tower", cost=6)] * 8
HOSTILE = "#set page(width: 1pt) *not bold* <b>$x$ \\ @ref // Łódź"


def deck_builder(cards=SHOP):
    class Town(pg.Game):
        """Buy the best."""

        players = pg.Param(2, low=2, high=4)
        shop = pg.Param(cards)

        def setup(self):
            self.market = pg.Zone(self.shop)
            self.decks = [
                pg.Zone([pg.Card("Copper", back="Start")] * 5) for _ in range(self.players)
            ]

        def turn(self, player):
            self.choose(player, ["a", "b"])
            self.roll(8)
            self.end("over")

    return Town


def texts(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def printed(path, *names):
    faces = " ".join(text for text in texts(path)[1:] if re.search(r"v\. \w{5}", text))
    return Counter({name: faces.count(name) for name in names})


def test_each_card_is_there_the_right_number_of_times(tmp_path):
    kit = pg.print_and_play(deck_builder()(players=3), path := tmp_path / "kit.pdf")
    wanted = {"Forge": 3, "Tower": 8, "Copper": 15}
    assert printed(path, *wanted, "Gain two iron.") == wanted | {"Gain two iron.": 3}
    assert dict(zip(kit.cards.card, kit.cards.copies, strict=True)) == wanted
    assert kit.to_fetch == ["1 die of 8 sides"]
    assert "Buy the best." in texts(path)[-1]


def test_backs_lie_behind_their_faces(tmp_path):
    pg.print_and_play(deck_builder(), path := tmp_path / "kit.pdf", paper="Letter")
    pages, width = pypdf.PdfReader(path).pages, 612

    def columns(page, word):
        found = []

        def visit(text, cm, tm, *_):
            if word in text:
                found.append((cm[4] + tm[4] - (width - 3 * 178.6) / 2) // 178.6)

        page.extract_text(visitor_text=visit)
        return sorted(found)

    assert pages[0].mediabox.width == pytest.approx(width)
    for face in (4, 6):  # From 0, so these are the fronts of their sheets.
        assert columns(pages[face], "Copper") == sorted(
            2 - x for x in columns(pages[face + 1], "Start")
        )
        assert columns(pages[face], "Copper")


def test_after_a_tweak_only_what_changed_is_printed(tmp_path):
    town = deck_builder()
    pg.print_and_play(town, first := tmp_path / "kit.pdf")
    for since in (first, town):
        kit = pg.print_and_play(town(**{"shop.Forge.cost": 5}), tmp_path / "new.pdf", since=since)
        assert +printed(tmp_path / "new.pdf", "Forge", "Tower", "Copper") == {"Forge": 3}
        assert "Take out of the box: 3 × Forge" in repr(kit)
    with pytest.raises(pg.PlaygroundError, match="no kit"):
        pg.print_and_play(town, tmp_path / "new.pdf", since=tmp_path / "none.pdf")


def test_text_stays_text_and_shrinks_to_fit(tmp_path):
    cards = [pg.Card("Odd", text=HOSTILE), pg.Card("Long", text="word " * 150 + "finis")]
    pg.print_and_play(deck_builder(cards), path := tmp_path / "kit.pdf")
    assert HOSTILE in " ".join(" ".join(texts(path)).split())
    assert printed(path, "word", "finis") == {"word": 150, "finis": 1}


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (pg.Card("Epic", text="word " * 2000), "text of Epic does not fit"),
        (pg.Card("Rune", text="\U0010fffd"), "No font"),
        (pg.Card("Icon", art="none.png"), "image none.png of Icon"),
    ],
)
def test_nothing_is_dropped_in_silence(tmp_path, card, cause):
    with pytest.raises(pg.PlaygroundError, match=cause):
        pg.print_and_play(deck_builder([card]), tmp_path / "kit.pdf")
    assert not [*tmp_path.iterdir()]


def test_art_is_found_beside_the_spreadsheet(tmp_path):
    Image.new("RGB", (60, 40), "red").save(tmp_path / "axe.png")
    (tmp_path / "cards.csv").write_text("Name,Art\nAxe,axe.png\n")
    pg.print_and_play(deck_builder(pg.load_cards(tmp_path / "cards.csv")), tmp_path / "kit.pdf")
    assert sum(len(page.images) for page in pypdf.PdfReader(tmp_path / "kit.pdf").pages) == 1


def test_sheets_for_a_virtual_tabletop(tmp_path):
    faces, backs = pg.print_and_play(deck_builder(), tmp_path / "town.png").files
    assert (faces.name, backs.name) == ("town-1-faces-10x3-21.png", "town-1-backs-10x3-21.png")
    with Image.open(faces) as image:
        assert image.width <= 4096
        assert image.width / image.height == pytest.approx(10 * 63 / (3 * 88), rel=0.01)


@pytest.mark.parametrize(
    ("game", "cards", "has_board"),
    [(games.Gobelinours, 54, False), (games.Fronde, 56, True), (games.Schlaflu, 0, True)],
)
def test_bundled_games(tmp_path, game, cards, has_board):
    kit = pg.print_and_play(game, tmp_path / "kit.pdf")
    assert (kit.cards.copies.sum(), "The board" in repr(kit)) == (cards, has_board)


@pytest.mark.parametrize("wrong", [{"paper": "A9"}, {"size": "huge"}, {"size": (5, 5)}])
def test_bad_arguments_are_named(tmp_path, wrong):
    with pytest.raises(pg.ParameterError, match=next(iter(wrong)).replace("size", "size|sides")):
        pg.print_and_play(Pig, tmp_path / "kit.pdf", **wrong)


def test_the_command(tmp_path):
    assert main(["print", "petite-fronde", str(tmp_path / "kit.pdf"), "--size=mini"]) == 0
    assert printed(tmp_path / "kit.pdf", "v. ") == {"v. ": 52}


def test_tokens_are_told_from_the_state(tmp_path):
    class Lanterns(pg.Game):
        board = pg.Param(pg.boards.square_board(3))

        def setup(self):
            self.lit, self.coins = {}, [90, 90]

        def turn(self, player):
            cell = self.choose(player, [x for x in self.board if x not in self.lit])
            self.lit[cell], self.coins[player] = player, self.coins[player] - 7
            if len(self.lit) == 5:
                self.end("lit")

    kit = pg.print_and_play(Lanterns, tmp_path / "kit.pdf")
    assert (kit.tokens, "coins" in kit.to_fetch[0]) == ({"P1 lit": 3, "P2 lit": 2}, True)
