"""The `playground` command."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playground.engine.errors import PlaygroundError
from playground.engine.files import bundled

TOUR = "tour.ipynb"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="playground", description="A workbench for game designers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks to a folder, and open JupyterLab on the tour",
        epilog="Other options go to JupyterLab; write them as --port=8890.",
    )
    lab.add_argument("folder", nargs="?", default="notebooks", help="default: notebooks")
    lab.set_defaults(run=_lab)
    options, rest = parser.parse_known_args(arguments)
    try:
        return int(options.run(options, rest))
    except PlaygroundError as error:
        print(f"playground: {error}", file=sys.stderr)
        return 1


def copy_notebooks(folder: Path) -> list[str]:
    """Copy the bundled notebooks that a folder lacks, and return their names."""
    copied = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for notebook in sorted(bundled("notebooks").glob("*.ipynb")):
            if not os.path.lexists(folder / notebook.name):
                shutil.copyfile(notebook, folder / notebook.name)
                copied.append(notebook.name)
    except OSError as error:
        raise PlaygroundError(f"Cannot put the notebooks in {folder}: {error.strerror}.") from error
    return copied


def _lab(options: argparse.Namespace, rest: list[str]) -> int:
    folder = Path(options.folder).expanduser().resolve()
    if copied := copy_notebooks(folder):
        print(f"Copied to {folder}: {', '.join(copied)}")
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{TOUR}"]
    command += [f"--ServerApp.root_dir={folder}", *rest]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in a container, where Jupyter refuses.
        command.append("--allow-root")
    if os.name == "posix":  # Become JupyterLab, so that Ctrl-C and kill reach it.
        sys.stdout.flush()
        os.execv(sys.executable, command)
    return subprocess.call(command)
