import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground import boards

TRIANGLE = {frozenset(pair) for pair in [("Été", "B"), ("B", "Old Town"), ("Old Town", "Été")]}
EDGES = "Été,B\nB,Old Town\nOld Town,Été\n"
LISTS = "Été: B, Old Town\nB: Old Town\n"


def borders(board):
    return set(map(frozenset, board.edges))


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="board.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return pg.load_board(tmp_path / name)

    return loaded


@pytest.mark.parametrize("suffix", [".json", ".graphml", ".csv", ".txt"])
def test_round_trips(tmp_path, suffix):
    graph = nx.relabel_nodes(
        boards.potato_board(12, seed=3).copy(), {"1": "=Été <&> 1", "2": "007"}
    )
    nx.set_edge_attributes(graph, True, "army")
    boards.save_board(graph, tmp_path / f"board{suffix}")
    board, again = boards.as_board(graph), pg.load_board(tmp_path / f"board{suffix}")
    assert borders(again) == borders(board)
    if suffix in (".json", ".graphml"):
        assert again == board
    elif suffix == ".txt":
        assert dict(again.nodes(data="rim")) == dict(board.nodes(data="rim"))
    else:
        assert set(nx.get_edge_attributes(again, "army").values()) == {True}
        assert '"=' not in (tmp_path / "board.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        EDGES,
        ("From,To\n" + EDGES).replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ("My map\n\n Source , Target ,\n" + EDGES + "\n,\n").encode("utf-8-sig"),
        ("Ville 1\tVille 2\n" + EDGES.replace(",", "\t")).encode("utf-16"),
        "Weight,To,From\n" + "".join(f"2,{line}\n" for line in EDGES.splitlines()),
        LISTS,
        EDGES.replace(",", " - "),
        "Board: my map\nÉté <-> B and Old Town.\nB <-> Old Town.\n",
        "cell;neighbours\nÉté;B, Old Town\nB;Old Town\n",
        ("My map\n\n" + LISTS.replace(":", "\xa0:").replace(",", " ;") + "# the end\n").encode(
            "cp1252"
        ),
        LISTS.replace("É", "E\u0301", 1).replace(": ", " -> ") + "Old Town:\n",
        "Été -> B\nÉté -> Old Town\nB -> Old Town\n",
        "Été -> B -> Old Town -> Été",
        EDGES.replace(",", " -- "),
        'Territory,Continent,Neighbours\nÉté,W,"B, Old Town"\nB,W,"Été, Old Town"\nOld Town,E,\n',
        "Region,Neighbour 1,Neighbour 2\nÉté,B,Old Town\nB,Old Town,Été\nOld Town,B,Été\n",
        "Name,Borders,,\nÉté,B,Old Town\nB,Old Town\n",
        "Land;Kontinent;Nachbarn\nÉté;W;B, Old Town\nB;W;Old Town\nOld Town;O;Été\n",
        "Été,B,Old Town\nB,Old Town,Été\nOld Town,B,Été\n",
        ",Été,B,Old Town\nÉté,0,1,1\nB,1,0,x\nOld Town,1,,0\n",
        "\n".join(nx.generate_gml(nx.Graph([*map(tuple, TRIANGLE)]))),
    ],
)
@pytest.mark.filterwarnings("ignore:.*not Unicode")
def test_files_as_people_save_them_load_like_clean_ones(load, content):
    assert borders(load(content, "board.csv")) == TRIANGLE


def graphml(body, doctype=""):
    return f'<?xml version="1.0"?>{doctype}\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n<graph>{body}</graph></graphml>'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("A: B\nB: A, Cc\nC: D\nD: C", "line 2: There is no cell 'Cc'. Did you mean 'C'"),
        ("A: B\n\nA: C", "line 3: 'A' already has line 1"),
        ("A: B\nB: C\nwhat", "line 3"),
        (
            "Croatia: Slovenia, Bosnia and Herzegovina",
            "line 1: is 'Bosnia and Herzegovina' one cell",
        ),
        ("graph map {\n a -- b\n}", "Graphviz"),
        ("A B 3\nB C 4", "row 1 has a third value"),
        ("A: A", "line 1: 'A' borders itself"),
        ("A: B\nC: D", "no path leads from 'A' to 'C'"),
        ("A: B\nrim: Z", "line 2: There is no cell 'Z'"),
        ("A,B\nB,\nB,C", "row 2 must name two different cells"),
        ("", "no cells"),
        ("A\nB\n", "no row names two cells"),
        ("from,to\nParis,Lyon\nlyon,Paris", "are 'Lyon' and 'lyon' one cell"),
        ("A: B, C\nB: A, C\nC: A, B, Dd\nD: C", "line 3: There is no cell 'Dd'"),
        (graphml('<node id="a"/><node id="a"/>'), "two cells are named 'a'"),
        (graphml('<node id="a"/><edge source="a" target="z"/>'), "line 3: There is no cell 'z'"),
        (graphml('<node id="&x;"/>', '<!DOCTYPE g [<!ENTITY x "y">]>'), "declares an XML entity"),
        (graphml("<node"), "damaged XML"),
        pytest.param(
            "".join(f"{n},{n + 1}\n" for n in range(10_001)), "limit is 10,000", id="huge"
        ),
    ],
)
def test_bad_input_names_the_cell_or_the_line(load, content, words):
    with pytest.raises(pg.BoardError, match=words):
        load(content)


def test_graphml_from_networkx(tmp_path):
    graph = nx.path_graph(["a", "b", "c"], nx.DiGraph)
    graph.nodes["a"].update(rim=True, x=1, y=2)
    nx.write_graphml(graph, tmp_path / "g.graphml")
    assert pg.load_board(tmp_path / "g.graphml").nodes["a"] == {"rim": True, "pos": (1, 2)}


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("Plateau: Vale, Peak\nVale: Peak", ["Plateau", "Vale", "Peak"]),
        ("Elm St.: Oak St.\nOak St.: Elm St.", ["Elm St.", "Oak St."]),
        ("Inn: Elm St.\nMill: Inn", ["Inn", "Mill", "Elm St."]),
        (
            "A: B, Bosnia and Herzegovina\nBosnia and Herzegovina: B",
            ["A", "Bosnia and Herzegovina", "B"],
        ),
        ("Inn Mill {'weight': 1}\nMill Ford {}", ["Inn", "Mill", "Ford"]),
    ],
)
def test_names_are_kept_whole(load, content, cells):
    assert list(load(content)) == cells


def test_the_other_columns_of_a_row_a_cell_are_the_cells_and_are_shown(load):
    board = load('My map\nTerritory,Continent,Gold,Neighbours\nInn,West,2,"Mill"\nMill,East,,Inn\n')
    assert dict(board.nodes) == {
        "Inn": {"continent": "West", "gold": 2},
        "Mill": {"continent": "East"},
    }
    for words in ("2 cells, 1 border", "(number, 1 blank)", "“My map”) is left out"):
        assert words in board._repr_html_()


def test_yeds_groups_and_blank_labels_lose_no_name(load):
    def node(name, label, inner=""):
        kind, group = ("GroupNode", ' yfiles.foldertype="group"') if inner else ("ShapeNode", "")
        look = f"<y:{kind}><y:NodeLabel>{label}</y:NodeLabel></y:{kind}>"
        return f'<node id="{name}"{group}><data key="d">{look}</data>{inner}</node>'

    group = node("n0", "West", f"<graph>{node('n0::n0', 'Inn')}{node('n0::n1', 'Mill')}</graph>")
    edges = '<edge source="n0::n0" target="n0::n1"/><edge source="n0::n1" target="n1"/>'
    text = graphml(group + node("n1", "") + edges).replace(
        ">\n<graph>",
        ' xmlns:y="http://www.yworks.com/xml/graphml">'
        '<key for="node" id="d" yfiles.type="nodegraphics"/><graph>',
    )
    with pytest.warns(UserWarning, match="n1: with a blank or a repeated label"):
        assert set(load(text)) == {"Inn", "Mill", "n1"}


@pytest.mark.parametrize("name", ["europe", "three-powers", "hex19"])
def test_a_bundled_board_goes_through_graphml(tmp_path, name):
    boards.save_board(name, tmp_path / "board.graphml")
    assert pg.load_board(tmp_path / "board.graphml") == pg.load_board(name)


@pytest.mark.parametrize("suffix", [".json", ".graphml", ".csv"])
def test_two_routes_between_two_cells_are_kept(load, tmp_path, suffix):
    board = load("from,to,by,cost\nPort,Cape,land,4\nCape,Port,sea,1\nCape,Fort,land,2\n")
    assert board["Port"]["Cape"]["routes"] == ({"by": "land", "cost": 4}, {"by": "sea", "cost": 1})
    boards.save_board(board, tmp_path / f"again{suffix}")
    assert pg.load_board(tmp_path / f"again{suffix}") == board


NAMES = st.sampled_from(
    ["Plateau", "Elm St.", "Bosnia and Herzegovina", "=A1", "007", "To", "Name"]
)
NAMES |= st.text("abéŁ' -", min_size=3, max_size=6).map(lambda name: f"Z{name}z")


@pytest.mark.parametrize("suffix", [".json", ".graphml", ".csv", ".txt"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(NAMES, min_size=2, max_size=6, unique=True), st.randoms())
def test_any_board_reads_back(tmp_path_factory, suffix, names, rng):
    graph = nx.path_graph(names)
    graph.add_edge(*rng.sample(names, 2))
    boards.save_board(graph, path := tmp_path_factory.getbasetemp() / f"board{suffix}")
    assert borders(pg.load_board(path)) == borders(graph)


def test_a_dash_is_no_neighbour(load):
    board = load("Room,North,South,East\nHall,Attic,-,Den\nAttic,-,Hall,-\nDen,-,-,-", "rooms.csv")
    assert borders(board) == {frozenset(("Hall", other)) for other in ("Attic", "Den")}


def test_columns_of_neighbours_give_their_kind_to_the_borders(load):
    board = load('Name,Land neighbours,Sea neighbours\nA,B,"B, C"\nB,A,A\nC,,A', "map.csv")
    assert (board["A"]["C"]["kind"], len(board["A"]["B"]["routes"])) == ("sea", 2)


def test_a_cost_in_a_name_is_warned_of(load):
    with pytest.warns(UserWarning, match=r"All of “Mill \(3\)”"):
        load("Inn - Mill (3)\nInn - Ford (2)")
