import pytest

import playground as pg
from playground import boards
from tests.hands import control, panel, push, text


class Hand:
    """Works a studio's tools on cells, by name."""

    def __init__(self, studio):
        self.studio = studio
        self.tools = panel(studio, "area-drawing").children[0].children[0]

    def use(self, tool, *cells, name=None, shift=(0, 0)):
        self.tools.value = tool
        if name is not None:
            control(self.studio, "Name").value = name
        page = self.studio._viewport
        places = [self.studio.board.nodes[cell]["pos"] for cell in cells]
        points = [(page.left + x * page.scale, page.top + y * page.scale) for x, y in places]
        points.append((points[-1][0] + shift[0], points[-1][1] + shift[1]))
        panel(self.studio, "canvas")._handle_custom_msg({"points": points}, [])

    def play(self, game):
        control(self.studio, "Game").label = game
        control(self.studio, "Play on this board").click()
        assert self.studio.error is None
        return self.studio.bench


def test_each_tool():
    studio = pg.board_studio(boards.square_board(3))
    hand = Hand(studio)
    hand.use("Border", "a1", "b2")  # A drag.
    hand.use("Border", "a1")  # Two clicks.
    hand.use("Border", "b1")
    assert set(studio.board["a1"]) == {"a2", "b2"}
    hand.use("Rim", "b2")
    hand.use("Rename", "b2", name="<Heart>")
    assert studio.board.nodes["<Heart>"]["rim"]
    assert "&lt;Heart&gt;" in panel(studio, "canvas").svg
    hand.use("Rename", "a1", name="c3")
    assert ("Another cell is named 'c3'" in text(studio, "notice"), "a1" in studio.board) == (
        True,
        True,
    )
    hand.use("Move", "c3", shift=(200, 0))
    control(studio, "Play on this board").click()
    assert "no path leads from 'a1' to 'c3'" in text(studio, "notice")
    assert len(studio.board) == 9


def test_a_sketch_becomes_a_diplomacy_variant():
    studio = pg.board_studio(boards.square_board(4))
    hand = Hand(studio)
    for cell, side in [("a1", "North"), ("b1", "North"), ("d4", "South"), ("c4", "South")]:
        hand.use("Home", cell, name=side)
    hand.use("Centre", "d1")
    hand.use("Sea", "b3")
    control(studio, "Show").value = "territory"
    assert "exposure" in text(studio, "advisor")
    bench = hand.play("Diplomacy")
    assert (bench.error, bench.rules.players) == (None, 2)
    assert bench.match.finish("general").over
    bench.close()


@pytest.mark.parametrize("name", ["three-powers", "europe"])
def test_an_edited_map_still_plays(name):
    studio = pg.board_studio(name)
    hand, board = Hand(studio), studio.board
    plain = next(
        c for c, f in board.nodes(data=True) if f["kind"] != "sea" and not f.get("arsenal")
    )
    hand.use("Centre", plain)
    hand.use("Rename", plain, name="NEW")
    assert boards.compare_boards(name, studio.board).added_cells == ["NEW"]
    bench = hand.play("Diplomacy")
    assert (bench.error, studio.board.nodes["NEW"]["arsenal"]) == (None, True)
    bench.close()


def test_saving_asks_before_replacing_and_a_draft_in_pieces_reopens(tmp_path):
    path = tmp_path / "board.json"
    path.write_text("someone's")
    studio = pg.board_studio(boards.square_board(3, 1))
    Hand(studio).use("Delete", "b1")
    control(studio, "File").value = str(path)
    control(studio, "Save").click()
    control(studio, "Save").click()
    assert path.read_text() == "someone's"
    push(studio, "notice", "Replace it")
    assert list(pg.board_studio(path).board) == ["a1", "c1"]
    control(studio, "Print").click()
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")
