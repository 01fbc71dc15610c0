"""Knowing which cell made a workbench, and hearing when any cell has run."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from playground.rooms.sitting import Sitting


class Made(NamedTuple):
    """A workbench that follows its code: in which run of which cell it was made, and its parts."""

    cell: str
    run: object
    game: str
    sitting: Sitting | None
    follow: Callable[[], object]
    retire: Callable[[], object]


_following: list[Made] = []


def this_cell() -> str:
    """Name the running cell, and its notebook. A button's callback, or a script, has no name."""
    cell = _request().get("metadata", {}).get("cellId")
    return f"{os.path.basename(os.environ.get('JPY_SESSION_NAME', ''))}#{cell}" if cell else ""


def follow_code(
    cell: str,
    game: str,
    sitting: Sitting | None,
    follow: Callable[[], object],
    retire: Callable[[], object],
) -> Sitting | None:
    """Call `follow` after each cell, until this cell has made another workbench: then `retire`.

    Give the sitting of the one that this replaces. One with no sitting of its own passes that on.
    """
    if (shell := get_ipython()) is None:
        return None
    if _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)
    run = _request().get("header", {}).get("msg_id") or shell.execution_count
    own = [made for made in _following if made.follow == follow]  # It was waiting for an edit.
    alike = [m for m in _following if (m.cell, m.game) == (cell, game) and m.run != run]
    earlier = next(iter(own or (alike if cell else alike[::-1])), None)
    if earlier and (own or cell):
        stop_following(earlier.follow)
        earlier.retire()
    inherited = earlier.sitting if earlier else None
    _following.append(Made(cell, run, game, sitting or inherited, follow, retire))
    return inherited


def stop_following(follow: Callable[[], object]) -> None:
    _following[:] = [made for made in _following if made.follow != follow]


def _after_cell(result: object) -> None:
    for made in list(_following):
        made.follow()


def _request() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return dict(kernel.get_parent()) if kernel else {}
