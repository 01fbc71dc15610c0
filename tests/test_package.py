"""The package as it is imported and installed."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import playground as pg
from playground import games
from playground.cli import main
from playground.launch import copy_notebooks

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
TEMPLATES = sorted((ROOT / "notebooks" / "templates").glob("*.ipynb"))


def test_importing_loads_no_other_library():
    code = (
        "import sys; before = set(sys.modules); import playground, playground.games\n"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(sorted(new - sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['playground']\n"


def test_the_engine_uses_the_standard_library_alone():
    for file in (ROOT / "playground" / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                inside = module.startswith("playground.engine")
                assert inside or module.partition(".")[0] in sys.stdlib_module_names, file


def test_no_game_is_named_outside_the_games():
    names = re.compile("|".join(games.__all__), re.IGNORECASE)
    for file in (ROOT / "playground").rglob("*.*"):
        if not {"games", "__pycache__"} & {*file.relative_to(ROOT).parts}:
            assert not names.findall(file.read_text("utf-8")), file


def test_the_games_use_no_private_name_of_another_object():
    for file in (ROOT / "playground" / "games").rglob("*.py"):
        text = file.read_text("utf-8")
        own = set(re.findall(r"def (_\w+)|\.(_\w+)(?::.*)? = ", text))
        used = set(re.findall(r"\.(_[a-z]\w*)", text)) - {"_replace"}
        assert used <= {name for pair in own for name in pair}, file


@pytest.mark.parametrize("game", games.__all__)
def test_each_game_has_a_study_from_its_workbench_to_a_proved_change(game):
    name = re.sub("(?<=.)(?=[A-Z])", "-", game).lower()
    cells = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert f"pg.workbench({game}" in code[0]
    assert "pg.compare(" in code[-1]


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
