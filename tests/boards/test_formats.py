import networkx as nx
import pytest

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
        ("My map\n\n" + LISTS.replace(":", "\xa0:").replace(",", " ;") + "# the end\n").encode(
            "cp1252"
        ),
        LISTS.replace("É", "E\u0301", 1).replace(": ", " -> ") + "Old Town:\n",
    ],
)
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
        ("A: A", "line 1: 'A' borders itself"),
        ("A: B\nC: D", "no path leads from 'A' to 'C'"),
        ("A: B\nrim: Z", "line 2: There is no cell 'Z'"),
        ("A,B\nB,\nB,C", "row 2 must name two different cells"),
        ("", "no cells"),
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
