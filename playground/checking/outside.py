"""What rules must not lean on, since no replay restores it: globals, and other dice than ours."""

import os
import random
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from playground.checking import source
from playground.engine.game import Game
from playground.engine.places import is_designers
from playground.engine.play.comparing import digest


def dice_used(frame: FrameType, event: str, argument: Any) -> str | None:
    """Given a profiler's event, name the dice that the rules are using, if they are not ours."""
    if event == "c_call" and argument is os.urandom:
        dice = "a generator with no seed"
    elif (event == "c_call" and getattr(argument, "__self__", None) is vars(random)["_inst"]) or (
        event == "call"
        and frame.f_code is random.Random.seed.__code__
        and frame.f_locals["a"] is None
    ):
        dice = "the `random` module"
    else:
        return None
    while not is_designers(frame.f_globals):
        # A library may seed itself as it loads, and so may a generator that we are copying.
        module = frame.f_globals.get("__name__", "")
        if frame.f_back is None or module.startswith(("importlib", "playground.")):
            return None
        frame = frame.f_back
    return dice


def numpy_dice() -> Any:
    """Read the state of NumPy's global generator, whose calls no profiler sees."""
    read = getattr(sys.modules.get("numpy.random"), "get_state", None)
    return read and digest(read())


def readers(rules: Game) -> dict[str, Callable[[], Any]]:
    """Give a reader for each class attribute and global that the rules might change.

    Those named as caches, or with a leading underscore, are taken to be meant.
    """
    found: dict[str, Callable[[], Any]] = {}
    for owner in type(rules).__mro__[:-2]:
        found[f"The class {owner.__name__}"] = lambda o=owner: _plain(vars(o))  # type: ignore[misc]
    for f in source.functions(rules):
        for name in source.mentions(f.__code__) & f.__globals__.keys():
            found[f"The global {name}"] = lambda f=f, n=name: _plain({n: f.__globals__[n]})  # type: ignore[misc]
        for name in source.closure(f):
            found[f"The variable {name}"] = lambda f=f, n=name: _plain({n: source.closure(f)[n]})  # type: ignore[misc]
    return found


def _plain(values: Any) -> dict[str, Any]:
    data = (int, float, str, list, dict, set, tuple, type(None))
    meant = ("cache", "memo")
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, data)
        and not name.startswith("_")
        and not any(w in name.lower() for w in meant)
    }
