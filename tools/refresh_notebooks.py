"""Run notebooks and save them so that they read well with no kernel.

    uv run python tools/refresh_notebooks.py [NOTEBOOK ...]

A widget's model ends with its kernel, so only its still picture is kept.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, record_timing=False, resources=resources).execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ |= {"TQDM_DISABLE": "1", "PLAYGROUND_JOURNAL": "off"}
    everything = sorted((Path(__file__).parent.parent / "notebooks").glob("**/[!.]*.ipynb"))
    everything = [path for path in everything if ".ipynb_checkpoints" not in path.parts]
    for path in map(Path, sys.argv[1:] or everything):
        refresh(path)
        print(path)
