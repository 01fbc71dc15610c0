"""An error is shown at the designer's line, wherever the libraries are installed."""

import importlib
import site
import sys

import networkx as nx
import pytest

import playground as pg
from playground.engine import places
from tests.toys import game


def test_code_that_a_library_generates_is_not_the_designers():
    def turn(self, player):
        self.route = nx.shortest_path(nx.path_graph(4), 0, 9)

    with pytest.raises(pg.RulesError, match=r"in turn: self\.route = "):
        pg.Match(game(turn))


@pytest.mark.parametrize(
    ("folder", "installed_by", "line"),
    [
        ("dist-packages", "site", "in turn: helper.fail()"),
        ("vendor", "pip --target", "in turn: helper.fail()"),
        ("my-site-packages-game", None, "in fail: 1 / 0"),
    ],
)
def test_a_library_is_known_by_how_it_is_installed(
    folder, installed_by, line, tmp_path, monkeypatch
):
    (home := tmp_path / folder).mkdir()
    (home / "far_helper.py").write_text("def fail():\n    1 / 0\n")
    monkeypatch.syspath_prepend(home)
    if installed_by == "site":
        usual = site.getsitepackages()
        monkeypatch.setattr(site, "getsitepackages", lambda: [*usual, str(home)])
    elif installed_by:
        (home / "far_helper-1.0.dist-info").mkdir()
    places._library_folders.cache_clear()
    helper = importlib.import_module("far_helper")
    del sys.modules["far_helper"]

    def turn(self, player):
        helper.fail()

    with pytest.raises(pg.RulesError) as info:
        pg.Match(game(turn))
    assert line in str(info.value)
