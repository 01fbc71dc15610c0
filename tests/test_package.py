"""The package as it is imported and installed."""

import random
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

import playground as pg
from playground import games
from playground.cli import main
from playground.launch import copy_notebooks
from tests.toys import Pig

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
TEMPLATES = sorted((ROOT / "notebooks" / "templates").glob("*.ipynb"))


def test_importing_loads_no_other_library():
    code = (
        "import sys; before = set(sys.modules); import playground, playground.games\n"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "unlisted = {'_missing_stdlib_info'}  # Python 3.15 leaves it out of its own list.\n"
        "print(sorted(new - sys.stdlib_module_names - unlisted))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['playground']\n"


@pytest.mark.parametrize("game", games.__all__)
def test_each_game_has_a_study_from_its_workbench_through_an_audit(game):
    name = re.sub("(?<=.)(?=[A-Z])", "-", game).lower()
    cells = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert f"pg.workbench({game}" in code[0]
    assert any("pg.audit(" in cell for cell in code)


def test_nothing_leads_to_the_strangers_package_of_our_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extras, dev = project["project"]["optional-dependencies"], project["dependency-groups"]["dev"]
    wanted = {re.match(r"[\w-]+", line)[0] for extra in extras.values() for line in extra}
    assert wanted <= set(dev)
    assert not any(name.startswith("playground") for name in dev)
    texts = (
        "README.md",
        "environment.yml",
        "docs/**/*.md",
        "notebooks/**/*.ipynb",
        "playground/**/*.py",
    )
    advice = re.compile(r"(install|add|upgrade) (-\S+ )*[\"'`]?playground", re.IGNORECASE)
    files = [file for pattern in texts for file in ROOT.glob(pattern)]
    assert [file for file in files if advice.search(file.read_text("utf-8"))] == []


def test_what_users_are_handed_can_be_imported():
    match = pg.Match(Pig(target=10))
    results = pg.playtest(match.rules, 2)
    assert isinstance(results, pg.Playtest)
    assert isinstance(results.win_rate(0), pg.Estimate)
    assert isinstance(match.view(0), pg.View)
    assert type(match.view(0).imagine(random.Random(0))) is pg.Match
    assert issubclass(pg.RulesError, pg.PlayError)


def test_every_public_name_exists_and_is_documented():
    assert all(getattr(pg, name).__doc__ for name in pg.__all__)


@pytest.mark.parametrize("path", NOTEBOOKS + TEMPLATES, ids=lambda path: path.name)
def test_notebooks_are_saved_with_their_outputs_and_no_dead_widgets(path):
    """nbval passes a notebook that was never run, with nothing compared."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")


def test_copying_the_notebooks_never_overwrites_a_file(tmp_path):
    assert copy_notebooks(tmp_path / "new") == [path.name for path in NOTEBOOKS]
    (tmp_path / "new" / "tour.ipynb").write_text("mine")
    assert copy_notebooks(tmp_path / "new") == []
    assert (tmp_path / "new" / "tour.ipynb").read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lab", str(tmp_path / "file")]) == 1
    assert "Cannot put the notebooks in" in capsys.readouterr().err
