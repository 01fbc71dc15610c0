import io

import pytest
import shapely
from PIL import Image

import playground as pg
from playground import boards
from playground.boards.editing import shaping
from playground.boards.editing.attributes import read, written
from playground.boards.editing.backdrop import backdrop
from playground.boards.editing.draft import Draft


def square(x, y, size=100):
    return [(x, y), (x + size, y), (x + size, y + size), (x, y + size)]


def test_borders_are_proposed_and_doubtful_contacts_flagged():
    draft = Draft()
    for corner in [(0, 0), (80, 0), (-100, 100), (0, -115), (400, 400)]:
        shaping.add(draft, square(*corner))
    assert list(draft.graph.edges) == [("1", "2")]
    assert min(x for x, _ in draft.graph.nodes["2"]["shape"]) == 100  # It yields to the first.
    assert draft.doubts == [("1", "3", "corner"), ("1", "4", "near miss"), ("2", "4", "near miss")]
    draft.set_border("1", "3", True)
    draft.set_border("2", "4", False)
    shaping.move(draft, "4", 0, 15)
    assert (set(draft.graph["1"]), draft.doubts) == ({"2", "3", "4"}, [("2", "4", "corner")])
    draft.rename("4", "Top")
    draft.delete("5")
    assert draft.doubts == [("2", "Top", "corner")]
    with pytest.raises(pg.BoardError, match="Another cell is named '1'"):
        draft.rename("2", "1")
    latest = draft.board
    for _ in range(2):
        draft.undo()
    assert list(draft.graph) == list("12345")
    for _ in range(3):
        draft.redo()
    assert draft.board == latest


def test_the_rim_is_found():
    draft = Draft("grid5")
    draft.set([("c3",)], "rim", True)
    shaping.mark_rim(draft)
    assert draft.board == pg.load_board("grid5")


def area(draft, cell):
    return draft.outline(cell).shape.area


def test_a_split_shares_out_the_borders_and_a_merge_undoes_it():
    draft = Draft(boards.square_board(3))
    draft.set([("b2",)], "terrain", "wood")
    draft.set([("b2",)], "home", "Red")
    draft.set([("b2", "b3")], "cost", 3)
    new = shaping.split(draft, [(1.1, 1.6), (1.9, 1.6)])  # It stops short of both sides.
    assert (area(draft, "b2"), area(draft, new)) == pytest.approx((0.6, 0.4))
    assert set(draft.graph["b2"]) == {"a2", "b1", "c2", new}
    assert set(draft.graph[new]) == {"a2", "b2", "b3", "c2"}
    assert (draft.graph[new]["b3"], draft.doubts) == ({"cost": 3}, [])
    assert (draft.graph.nodes[new]["terrain"], "home" in draft.graph.nodes[new]) == ("wood", False)
    shaping.merge(draft, "b2", new)
    assert set(draft.graph["b2"]) == {"a2", "b1", "b3", "c2"}
    assert (area(draft, "b2"), draft.graph["b2"]["b3"]) == (pytest.approx(1), {"cost": 3})


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda draft: shaping.split(draft, [(1.5, 1.5), (1.5, 1.55)]), "right across the cell"),
        (lambda draft: shaping.split(draft, [(9, 9), (9, 8)]), "across a cell"),
        (lambda draft: shaping.merge(draft, "a1", "c3"), "Only cells that touch"),
        (lambda draft: shaping.merge(draft, "a1", "b2"), "Only cells that touch"),
        (lambda draft: shaping.reshape(draft, (1.5, 1.5), (2, 2), 0.1), "Press on an outline"),
        (lambda draft: draft.set([("a1",)], "shape", 3), "cannot be called"),
    ],
)
def test_an_edit_that_fails_changes_nothing(edit, words):
    draft = Draft(boards.square_board(3))
    with pytest.raises(pg.BoardError, match=words):
        edit(draft)
    assert (draft.board, len(draft.past)) == (boards.square_board(3), 0)


def test_a_shared_outline_moves_for_both_cells():
    draft = Draft(boards.square_board(3))
    shaping.reshape(draft, (2, 1.5), (2.3, 1.5), 0.1)
    left, right = (draft.outline(cell).shape for cell in ("b2", "c2"))
    assert left.covers(shapely.Point(2.25, 1.5))
    assert (left.area + right.area, (left & right).area) == pytest.approx((2, 0), abs=0.005)
    assert set(draft.graph.edges) == set(boards.square_board(3).edges)


def test_a_word_is_changed_wherever_it_stands():
    draft = Draft("three-powers")
    old = draft.graph.graph["powers"][0]
    draft.replace_value(old, "ROME")
    assert draft.graph.graph["powers"][0] == "ROME"
    assert old not in repr([*draft.graph.nodes.values()])


@pytest.mark.parametrize("value", [True, False, 3, 2.5, "wood", ("NC", "SC"), (("a", "b/NC"),)])
def test_a_value_reads_as_it_is_written(value):
    assert read(written(value), [value]) == value


def test_an_image_is_shrunk_or_refused():
    def png(size, mode="RGBA"):
        Image.new(mode, size).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    kept = Image.open(io.BytesIO(backdrop(png((3200, 800)), "a.png", (0, 0, 1, 1)).jpeg))
    assert (kept.size, kept.getpixel((0, 0))) == ((1600, 400), (255, 255, 255))
    with pytest.raises(pg.BoardError, match=r"a\.png is over the limit"):
        backdrop(png((9000, 9000), "1"), "a.png", (0, 0, 1, 1))
    for content in (b"words", png((99, 99))[:50]):
        with pytest.raises(pg.BoardError, match="cannot be read as an image"):
            backdrop(content, "a.png", (0, 0, 1, 1))
