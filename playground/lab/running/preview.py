"""Showing what a long question has found so far, wherever its asker is looking."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from typing import Any, Self

from playground.lab.running.jobs import CURRENT_JOB


class Preview:
    """In a job it is the partial result. In a notebook it shows until the `with` block ends."""

    def __init__(self) -> None:
        self._shown: Any = None

    def __enter__(self) -> Self:
        return self

    def show(self, result: object) -> None:
        if job := CURRENT_JOB.get():
            job.result = result
        elif self._shown:
            self._shown.update(result)
        elif _is_watched():
            self._shown = import_module("IPython.display").display(result, display_id=True)

    def __exit__(self, *error: object) -> None:
        if self._shown:
            self._shown.update({"text/plain": ""}, raw=True)


def _is_watched() -> bool:
    """Tell whether a notebook's cell is running, with progress bars on."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return hasattr(shell, "kernel") and not os.environ.get("TQDM_DISABLE")
