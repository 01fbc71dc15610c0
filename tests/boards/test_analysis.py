import itertools

import networkx as nx
import pytest

import playground as pg
from playground import boards
from playground.games import Schlaflu


def test_chokepoints_of_two_rooms_and_a_corridor():
    found = boards.analyse(nx.barbell_graph(4, 1), starts=[0, 8])
    assert (sorted(found.cut_cells), [*map(set, found.bridges)]) == ([3, 4, 5], [{3, 4}, {4, 5}])
    assert found.betweenness[4] == pytest.approx(16 / 28)
    assert (found.degree[3], found.distances["0"][8]) == (4, 4)
    assert [found.territory[cell] for cell in range(9)] == ["0"] * 4 + [None] + ["8"] * 4
    assert [region - {4} for region in sorted(found.regions, key=min)] == [
        {0, 1, 2, 3},
        {5, 6, 7, 8},
    ]
    assert "Holding 3, 5, 4" in found.overlay("chokepoints").sentence


@pytest.mark.parametrize(
    ("board", "count"),
    [
        ("grid5", 8),
        ("hex19", 12),
        (boards.square_board(3, 4), 4),
        (nx.cycle_graph(7), 14),
        (nx.frucht_graph(), 1),
        (nx.complete_graph(30), 48),
        *((boards.potato_board(n, 2, kind), 2) for n in (20, 21) for kind in ("mirror", "turn")),
    ],
)
def test_symmetries(board, count):
    assert len(boards.analyse(board).symmetries) == count


def test_reach_and_exposure_keep_to_a_type_of_border_and_to_a_coast():
    graph = nx.Graph()
    graph.add_nodes_from([("A", {"home": "West"}), ("E", {"home": "East"})], centre=True)
    graph.add_node("C", centre=True)
    nx.add_path(graph, "ACE", army=True)
    for a, b, pair in [
        ("A", "N", ("A", "N")),
        ("N", "C", ("N", "C/NC")),
        ("C", "S", ("C/SC", "S")),
        ("S", "E", ("S", "E")),
    ]:
        graph.add_edge(a, b, fleet=[pair])
    by_army, by_fleet = (
        boards.analyse(graph, by=kind).reach.loc["West"].tolist() for kind in ("army", "fleet")
    )
    assert (by_army, by_fleet) == ([1, 2, 2, 1], [0, 1, 1, 0])
    assert "E" not in boards.analyse(graph, by="fleet").distances["West"]
    with pytest.raises(pg.BoardError, match="army, fleet"):
        boards.analyse(graph, by="air")


def test_two_boards_compared():
    edited = pg.load_board("grid5").copy()
    edited.remove_node("a1")
    edited.add_edge("b2", "c3")
    edited.nodes["c3"]["rim"] = True
    found = boards.compare_boards("grid5", edited)
    assert (found.removed_cells, found.changed_cells, found.added_borders) == (
        ["a1"],
        ["c3"],
        [("b2", "c3")],
    )
    assert "Removed (orange): a1, a1|b1, a1|a2." in found._repr_html_()
    assert "play the same" in repr(boards.compare_boards("grid5", "grid5"))


@pytest.mark.parametrize(
    ("suffix", "mark"), [(".png", b"PNG"), (".svg", b"<svg"), (".pdf", b"%PDF")]
)
def test_figures_export_with_names_kept_as_text(tmp_path, suffix, mark):
    board = nx.path_graph(["<script>", r"$\oops$", "c"])
    overlay = boards.analyse(board).overlay("chokepoints")
    for subject, graph in ((board, False), (overlay, False), (overlay, True)):
        boards.save_figure(subject, tmp_path / f"board{suffix}", graph)
        content = (tmp_path / f"board{suffix}").read_bytes()
        assert mark in content[:400]
        assert b"<script>" not in content
    assert "<script" not in overlay.picture().svg() + boards.analyse(board)._repr_html_()


class Corner(pg.Game):
    board = pg.Param("grid5", choices=["grid5"], custom=boards.as_board)

    def turn(self, player):
        cell = self.choose(player, ["a1", "b1", "c1"][: 2 + (self.roll(50) == 1)])
        self.end("done", [0] if cell == "a1" else [1])


def test_heat_maps_grey_thin_samples():
    heat = pg.heat_map(Corner, games=600)
    assert heat.table.wins[["a1", "b1", "c1"]].tolist() == [1, 0, 0]
    assert (heat.table.used.sum(), heat.table.openings.sum()) == (pytest.approx(1), 600)
    assert heat.openings.texts == {"a1": "100%", "b1": "0%"}
    assert "The opening matters" in heat.openings.sentence
    with pytest.raises(pg.BoardError, match="one fixed board"):
        pg.heat_map(Schlaflu)


def test_the_fairest_board_is_found_and_confirmed_on_fresh_seeds():
    class Tilted(Corner):
        def turn(self, player):
            self.end("done", [int(self.roll(10) > len(self.board))])

    found = pg.fairest_boards(Tilted, map(nx.path_graph, range(2, 9)), keep=1)
    assert (len(found.boards[0]), found.gaps[0].games) == (5, 1000)
    assert found.results[0].table.seed.min() == 200
    assert len(pg.fairest_boards(Schlaflu(cells=10), 3, keep=2, games=5).boards[1]) == 10


def test_a_board_in_pieces_gets_no_false_reading():
    board = nx.union(nx.path_graph("abc"), nx.path_graph("xy"))
    board.add_node("lone")
    found = boards.analyse(board, starts=["a", "c"])
    said = {name: found.overlay(name).sentence for name in ("distance", "territory", "chokepoints")}
    assert all(sentence.startswith("It is in 3 pieces") for sentence in said.values())
    assert "there is no way to x, y, lone" in said["distance"]
    assert "The 1 pale ones" in said["territory"]
    assert "No side can reach x, y, lone" in said["territory"]
    assert "in two" not in said["chokepoints"]
    assert found.betweenness["b"] == 0.5  # Of the routes a-c and x-y.
    assert set(boards.analyse(board).starts) == {"a", "c"}


def test_two_routes_between_two_cells_are_kept():
    routes = [("Port", "Cape", {"by": "land"}), ("Port", "Cape", {"by": "sea"})]
    board = boards.as_board(nx.MultiGraph([*routes, ("Cape", "Fort", {"by": "land"})]))
    assert board["Port"]["Cape"] == {"routes": ({"by": "land"}, {"by": "sea"})}
    assert boards.analyse(board).bridges == [("Cape", "Fort")]
    assert boards.analyse(board, by="sea").bridges == [("Port", "Cape")]
    assert len(boards.plan(board, 0, 0, 99, 99).lanes("Port", "Cape", 2)) == 2


def test_a_printed_map_shows_seas_centres_and_homes_and_no_label_covers_another():
    europe = pg.load_board("europe")
    chart = boards.Overlay(europe, "Europe").figure(blank=True)
    chart.draw_without_rendering()
    _, *labels, key = chart.axes[0].texts
    assert {"PAR\n★F", "BEL\n★", "NTH"} <= {label.get_text() for label in labels}
    assert "F:\xa0home\xa0of\xa0FRANCE" in key.get_text()
    boxes = [label.get_window_extent() for label in labels]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    fills = dict(zip(europe, map(tuple, chart.axes[0].collections[0].get_facecolor()), strict=True))
    assert len({fills[cell] for cell in ("NTH", "BUR", "PAR", "MUN")}) == 4
