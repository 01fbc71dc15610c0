"""Writing notebooks for a designer, and starting JupyterLab or Voilà on them."""

import importlib.util
import json
import keyword
import os
import re
import signal
import subprocess
import sys
import tempfile
import urllib.parse
from pathlib import Path
from typing import NoReturn

from playground.bundled import bundled
from playground.engine.errors import ParameterError, PlaygroundError
from playground.files import write_bytes, write_text

TOUR = "tour.ipynb"
TEMPLATES = ("dice", "cards", "board", "deck", "workers", "cooperative")
SETTINGS = Path(__file__).parent / "jupyter"  # They turn off JupyterLab's pop-up about its news.
CULLING = [  # A kernel ends once its page has been gone for so many seconds.
    "--MappingKernelManager.cull_idle_timeout=15",
    "--MappingKernelManager.cull_interval=5",
]


def copy_notebooks(folder: Path) -> list[str]:
    """Copy the bundled notebooks that a folder lacks, with the studies' bots. Name the former."""
    copied = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        source = bundled("notebooks")
        for file in sorted([*source.glob("*.ipynb"), *source.glob("bots/*.json")]):
            if not os.path.lexists(copy := folder / file.relative_to(source)):
                copy.parent.mkdir(exist_ok=True)
                write_bytes(copy, file.read_bytes(), PlaygroundError)
                copied += [file.name] if file.suffix == ".ipynb" else []
    except OSError as error:
        raise PlaygroundError(f"Cannot put the notebooks in {folder}: {error.strerror}.") from error
    return copied


def new_notebook(name: str, template: str) -> Path:
    """Write a template as NAME.ipynb, with its game named to match, and not yet run.

    If it reads its cards from a spreadsheet, that is put beside it, unless there is one already.
    """
    path = Path(name.removesuffix(".ipynb") + ".ipynb")
    game = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", path.name[:-6]))
    game = game if game.isidentifier() and not keyword.iskeyword(game) else f"Game{game}"
    if game == "Game" or not game.isidentifier():
        raise ParameterError(f"Give the game a name of its own, in letters, not {name!r}.")
    if os.path.lexists(path):
        raise PlaygroundError(f"{path} exists already. Choose another name.")
    folder = bundled("notebooks") / "templates"
    source = (folder / f"{template}.ipynb").read_text("utf-8")
    notebook = json.loads(source.replace("MyGame", game))
    for cell in notebook["cells"]:
        cell |= {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
    if "MyGame.csv" in source and not os.path.lexists(sheet := path.with_name(f"{game}.csv")):
        write_bytes(sheet, (folder / "MyGame.csv").read_bytes(), PlaygroundError)
    write_text(path, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    return path


def lab(place: Path, options: list[str]) -> NoReturn:
    """Open a notebook; or the tour, in a folder that is given the bundled notebooks."""
    if place.suffix != ".ipynb":
        if copied := copy_notebooks(place):
            print(f"Copied to {place}: {', '.join(copied)}", flush=True)
        place /= TOUR
    elif not place.is_file():
        raise ParameterError(f"There is no notebook {place}. `playground new` writes one.")
    command = [
        "jupyterlab",
        f"--LabApp.default_url=/lab/tree/{urllib.parse.quote(place.name)}",
        f"--ServerApp.root_dir={place.parent}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in a container, where Jupyter refuses.
        command.append("--allow-root")
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    _run([*command, *options])


def serve(
    title: str, game: str, preset: str | None, settings: list[str], options: list[str]
) -> NoReturn:
    """Each load of the page has a kernel of its own, which carries on from the journal."""
    if importlib.util.find_spec("voila") is None:
        raise PlaygroundError("Serving needs Voilà. Install it with: pip install voila")
    code = (
        "import os, playground as pg\nfrom playground.cli import find_rules\n"
        f"os.chdir({os.getcwd()!r})\n"
        f"bench = pg.workbench(find_rules({game!r}, {preset!r}, {settings!r}))\n"
        "bench.carry_on()\nbench"
    )
    cell: dict[str, object] = {
        "cell_type": "code",
        "source": code,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    about = {**kernel, "title": title}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": about, "cells": [cell]}
    with tempfile.TemporaryDirectory() as folder:
        write_text(path := Path(folder, "playground.ipynb"), json.dumps(notebook))
        _run(["voila", str(path), "--Voila.ip=127.0.0.1", *CULLING, *options])


def _run(command: list[str]) -> NoReturn:
    """Run a server until it ends. Ctrl-C reaches it by itself; a request to stop is passed on."""
    server = subprocess.Popen([sys.executable, "-m", *command])
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    raise SystemExit(server.wait())
