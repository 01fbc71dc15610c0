"""A program written against a release keeps working, and its seeds give the same games."""

import json
from pathlib import Path

import pytest

import playground as pg
from playground.cli import main
from tests import surface, toys

RELEASED = json.loads((Path(__file__).parent / "released" / "api-1.json").read_text("utf-8"))


def assert_kept(released, present):
    """Every name is still there, with the same arguments first. A new argument is optional."""
    assert [name for name in released if name not in present] == []
    for name, old in released.items():
        if old is not None:
            new = present[name]
            by_place = [argument for argument in old if not argument.startswith("*")]
            assert new[: len(by_place)] == by_place, name
            assert set(old) <= set(new), name
            assert all("=" in added or added[0] == "*" for added in set(new) - set(old)), name


@pytest.mark.parametrize("path", RELEASED["names"])
def test_an_exported_name_keeps_its_path_and_arguments(path):
    assert path in surface.exported()
    assert_kept(RELEASED["names"][path], surface.of_name(path))


def test_the_objects_that_users_are_handed_keep_their_names():
    objects = surface.handed()
    for name, released in RELEASED["objects"].items():
        assert type(objects[name]).__name__ == name
        assert_kept(released, surface.of_object(objects[name]))
    assert (objects["Workbench"].mistake, objects["Studio"].bench) == (None, None)
    assert objects["Studio"].error is objects["CampaignBench"].bench.error is None
    for name in ("Workbench", "Studio", "CampaignBench"):
        objects[name].close()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(RELEASED["flags"][command]) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("name", RELEASED["games"])
def test_a_seed_gives_the_same_random_games(name):
    assert surface.random_games(surface.rule_sets()[name]) == RELEASED["games"][name]


@pytest.mark.parametrize("base", [pg.Game, pg.Campaign], ids=lambda base: base.__name__)
def test_no_word_is_taken_from_designers(base):
    taken = RELEASED["names"][f"playground:{base.__name__}"]
    assert [name for name in dir(base) if name[0] != "_" and name not in taken] == []


@pytest.mark.parametrize(
    "word", ["round", "phase", "teams", "title", "log", "kind", "_run", "_situation"]
)
def test_a_game_and_its_view_may_use_a_free_word(word):
    toy = toys.game(
        lambda self, player: self.choose(player, [1, 2]), lambda self: setattr(self, word, "mine")
    )
    assert getattr(pg.Match(toy).view(0), word) == "mine"
