import json
import pickle

import networkx as nx
import pytest
import shapely

import playground as pg
from playground import boards


@pytest.mark.parametrize(
    ("board", "borders", "rim"),
    [
        (boards.square_board(5), 40, 16),
        (boards.hex_board(3), 42, 12),
        (boards.hex_board(4), 90, 18),
    ],
)
def test_the_bundled_boards_are_the_generators(board, borders, rim):
    assert pg.load_board(board.name) == board
    assert (board.number_of_edges(), sum(r for _, r in board.nodes(data="rim"))) == (borders, rim)


@pytest.mark.parametrize("cells", [10, 25, 60])
def test_potatoes_fill_the_square_and_their_borders_match_their_shapes(cells):
    for seed in range(15):
        board = boards.potato_board(cells, seed)
        shapes = {cell: shapely.Polygon(shape) for cell, shape in board.nodes(data="shape")}
        assert list(board) == [str(n + 1) for n in range(cells)]
        assert sum(shape.area for shape in shapes.values()) == pytest.approx(10_000, rel=1e-4)
        assert nx.is_connected(board)
        for a in board:
            frame = shapes[a].intersection(shapely.box(0, 0, 100, 100).exterior).length
            assert board.nodes[a]["rim"] == (frame > 0)
            long = {b for b in board if b != a and (shapes[a] & shapes[b]).length > 25 / cells**0.5}
            assert set(board[a]) == long


def test_a_board_is_frozen_to_its_attributes_and_its_copy_is_not():
    board = pg.load_board("grid5")
    with pytest.raises(nx.NetworkXError):
        board.remove_node("a1")
    with pytest.raises(pg.PlaygroundError):
        board.nodes["a1"]["rim"] = False
    draft = board.copy()
    draft.nodes["a1"]["rim"] = False
    draft.remove_node("c3")
    assert len(boards.as_board(draft)) == 24
    assert pickle.loads(pickle.dumps(board)) == board


def test_a_board_survives_its_file(tmp_path):
    board = boards.potato_board(12, seed=1)
    boards.save_board(board, tmp_path / "mine.json")
    assert pg.load_board(tmp_path / "mine.json") == board


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 9}, "newer"),
        ({"cells": []}, "there are no cells"),
        ({"cells": [{"cell": "a"}, {"cell": "a"}]}, "two cells are named 'a'"),
        ({"cells": [{"cell": "a", "pos": [1]}]}, "\"pos\" of 'a'"),
        ({"cells": [{"pos": [1, 2]}]}, "cell number 1 has no name"),
        ({"borders": [{"between": ["a", "z"]}]}, "no cell 'z'"),
        ({"borders": [["a", "b"]]}, "list of objects"),
    ],
)
def test_a_faulty_file_names_the_cause(tmp_path, changes, words):
    data = {"format": "playground-board", "version": 1, "cells": [{"cell": "a"}], "borders": []}
    (tmp_path / "bad.json").write_text(json.dumps(data | changes))
    with pytest.raises(pg.BoardError, match=words):
        pg.load_board(tmp_path / "bad.json")


@pytest.mark.parametrize(
    "graph", [nx.petersen_graph(), nx.grid_2d_graph(3, 4), nx.empty_graph(1), nx.DiGraph([(1, 2)])]
)
def test_any_graph_gets_a_place_for_each_cell_within_the_box(graph):
    plan = boards.plan(graph, 10, 20, 100, 50)
    assert len(set(plan.centres.values())) == len(graph)
    assert all(10 <= x <= 110 and 20 <= y <= 70 for o in plan.outlines.values() for x, y in o)
    assert "<img" in boards.as_board(graph)._repr_html_()
