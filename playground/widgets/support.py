"""Saying so where the widgets cannot run."""

import sys
import warnings

import ipywidgets

from playground.engine.errors import PlaygroundError

INSTEAD = (
    "Open this notebook in JupyterLab for that: `playground lab` starts it. "
    "Matches, playtests and reviews work anywhere, and show themselves at the end of a cell."
)


def require_widgets() -> None:
    if int(ipywidgets.__version__.partition(".")[0]) < 8:
        raise PlaygroundError(
            f"The workbench and the studio need ipywidgets 8, and here it is "
            f"{ipywidgets.__version__}, as on Google Colab. {INSTEAD}"
        )
    if "google.colab" in sys.modules:
        text = (
            "Google Colab is made for ipywidgets 7, and may not show the workbench or the studio."
        )
        warnings.warn(f"{text} {INSTEAD}", stacklevel=4)
