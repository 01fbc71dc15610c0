import io

import pytest
from PIL import Image

import playground as pg
from playground import boards
from playground.games import Diplomacy
from tests.hands import control, edit, panel, press, push, text


class Hand:
    """Works a studio's tools on cells, by name."""

    def __init__(self, studio):
        self.studio, self.canvas = studio, panel(studio, "canvas")
        self.tools = panel(studio, "area-drawing").children[0].children[0]

    def stroke(self, tool, *points):
        self.tools.value = tool
        on_page = [*map(self.canvas.viewport.to_page, points)]
        self.canvas._handle_custom_msg({"points": [*on_page, on_page[-1]]}, [])

    def use(self, tool, *cells):
        self.stroke(tool, *(self.studio.board.nodes[cell]["pos"] for cell in cells))

    def set(self, label, value):
        edit(self.studio, "inspector", label, value)

    def press(self, label):
        control(self.studio, label).click()


@pytest.fixture
def hand_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hands = []

    def opened(*args, **kwargs):
        hands.append(Hand(pg.board_studio(*args, **kwargs)))
        return hands[-1], hands[-1].studio

    yield opened
    for hand in hands:
        hand.studio.close()


def test_each_tool(hand_on):
    hand, studio = hand_on(boards.square_board(3))
    hand.use("Border", "a1", "b2")  # A drag.
    hand.use("Border", "a1")  # Two clicks.
    hand.use("Border", "b1")
    assert set(studio.board["a1"]) == {"a2", "b2"}
    hand.use("Select", "b2")
    hand.set("called", "c3")
    assert "Another cell is named 'c3'" in text(studio, "notice")
    hand.set("called", "<Heart>")
    hand.set("rim", "True")
    assert studio.board.nodes["<Heart>"]["rim"]
    assert "&lt;Heart&gt;" in panel(studio, "canvas").svg
    hand.use("Merge", "a3", "b3")
    hand.stroke("Split", (0.5, 1.9), (0.4, 3.1))
    hand.stroke("Reshape", (2, 0.5), (2.3, 0.5))
    hand.use("Delete", "c1")
    assert set(studio.board) == {"a1", "b1", "a2", "<Heart>", "c2", "a3", "1", "c3"}
    hand.stroke("Move", (2.5, 2.5), (5, 2.5))
    assert "c3: cut off from the rest" in text(studio, "advisor").replace("C3", "c3")
    hand.press("Play")
    assert "no path leads from 'a1' to 'c3'" in text(studio, "notice")


def test_attributes_of_ones_own_are_typed_painted_and_shown_in_colour(hand_on):
    hand, studio = hand_on(boards.square_board(3))
    hand.use("Select", "a1")
    hand.set("New attribute", "terrain")
    hand.set("terrain", "wood")
    hand.stroke("Select", (1, 0.5))
    hand.set("New attribute", "cost")
    hand.set("cost", "2")
    assert studio.board["a1"]["b1"] == {"cost": 2}
    hand.tools.value = "Paint"
    control(studio, "Give").value = "terrain"
    hand.use("Paint", "a3", "c3")
    hand.use("Paint", "b3")
    edit(studio, "study", "Rename wood", "forest")
    forest = [cell for cell, terrain in studio.board.nodes(data="terrain") if terrain == "forest"]
    assert forest == ["a1", "a3", "c3"]
    hand.tools.value = "Select"
    for shown in control(studio, "Show").options:
        control(studio, "Show").value = shown
        assert studio.error is None


def test_a_sketch_becomes_a_diplomacy_variant(hand_on):
    hand, studio = hand_on(boards.square_board(4), Diplomacy)
    assert "needs two powers or more" in text(studio, "advisor")
    for cell, key, value in [
        *(("a1", "home", "North"), ("d4", "home", "South"), ("d1", "arsenal", "True")),
        ("b3", "kind", "sea"),
    ]:
        hand.use("Select", cell)
        hand.set(key, value)
    control(studio, "Show").value = "territory"
    assert "exposure" in text(studio, "study")
    hand.press("Play")
    assert (studio.error, studio.bench.error, studio.bench.rules.players) == (None, None, 2)
    assert studio.bench.match.finish("general").over


def test_playing_again_keeps_the_first_game(hand_on):
    hand, studio = hand_on("grid5")
    hand.press("Play")
    studio.bench.match = first = studio.bench.match.play("a1")
    hand.use("Delete", "a1")
    hand.press("Play")
    assert (len(studio.bench.rules.board), studio.bench.match.moves) == (24, ())
    control(studio.bench, "Line").value = 0
    assert (studio.bench.rules, studio.bench.match.moves[0]) == (first.rules, "a1")


def test_a_variant_is_compared_with_its_original_at_a_click(hand_on):
    hand, studio = hand_on("three-powers", Diplomacy(max_years=1))
    hand.use("Delete", "MES")
    hand.press("Compare")
    studio._playing.background.wait()
    assert "Removed (orange): MES" in text(studio, "maps")
    assert "Arsenals" in text(studio, "maps")


def test_saving_asks_before_replacing_and_a_draft_in_pieces_reopens(hand_on, tmp_path):
    (path := tmp_path / "board.json").write_text("someone's")
    hand, studio = hand_on(boards.square_board(3, 1))
    hand.use("Delete", "b1")
    control(studio, "File").value = str(path)
    hand.press("Save")
    hand.press("Save")
    assert path.read_text() == "someone's"
    push(studio, "notice", "Replace it")
    assert list(hand_on(path)[1].board) == ["a1", "c1"]
    hand.press("Print")
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")


def test_undoing_an_open_does_not_save_over_the_file_that_was_opened(hand_on):
    for name in ("grid5", "hex19"):
        boards.save_board(name, f"{name}.json")
    hand, studio = hand_on("grid5.json")
    control(studio, "File").value = "hex19.json"
    hand.press("Open")
    hand.press("Undo")
    assert control(studio, "File").value == "grid5.json"
    control(studio, "File").value = "hex19.json"
    hand.press("Save")
    assert "exists already" in text(studio, "notice")
    assert len(pg.load_board("hex19.json")) == 19


def test_the_journal_brings_the_drawing_back(hand_on, tmp_path):
    Image.new("RGB", (40, 30)).save("paper.png")
    hand, _ = hand_on("grid5", image="paper.png", journal=tmp_path)
    hand.use("Delete", "c3")
    hand, again = hand_on("grid5", journal=tmp_path)
    assert (len(again.board), bool(hand.canvas.backdrop)) == (24, True)
    assert len(hand_on("hex19", journal=tmp_path)[1].board) == 19
    push(again, "notice", "Start afresh")
    assert len(hand_on("grid5", journal=tmp_path)[1].board) == 25
    assert [*pg.journal(path=tmp_path).drawings.cells] == [24, 25]


def test_edits_after_a_save_come_back_too(hand_on, tmp_path):
    boards.save_board("grid5", "mine.json")
    hand, _ = hand_on("mine.json", journal=tmp_path)
    hand.use("Delete", "c3")
    hand.press("Save")
    hand.use("Delete", "a1")
    assert len(hand_on("mine.json", journal=tmp_path)[1].board) == 23


def test_a_bad_image_is_refused_and_the_drawing_stays(hand_on):
    hand, studio = hand_on("grid5")
    hand.canvas._handle_custom_msg({"image": "notes.txt", "size": 9}, [])
    assert "notes.txt cannot be read as an image" in text(studio, "notice")
    hand.canvas._handle_custom_msg({"image": "huge.tif", "size": 10**8}, [])
    assert "huge.tif is over the limit of 20 MB" in text(studio, "notice")
    Image.new("RGB", (40, 30)).save(jpeg := io.BytesIO(), "JPEG")
    hand.canvas._handle_custom_msg({"image": "a.jpg", "size": 99}, [jpeg.getbuffer()])
    assert hand.canvas.backdrop["href"].startswith("data:image/jpeg")
    assert studio.board == pg.load_board("grid5")


def test_an_answer_to_one_doubt_does_not_answer_the_next(hand_on):
    hand, studio = hand_on()
    for point in [(100, 100), (195, 100), (147, 183)]:
        hand.stroke("Add", point)
    stamp = panel(studio, "advisor").stamp
    for _ in range(2):
        press(studio, "advisor", "action", 1, stamp)
    assert studio.board.number_of_edges() == 1
