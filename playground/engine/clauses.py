"""Clauses: the methods that make up a rulebook, and whose use is counted."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, overload

from playground.engine.game import IDLE, Game

F = TypeVar("F", bound=Callable[..., Any])

# Passing *args and **kwargs on doubles the cost of a call, so a plain signature is written out.
_SHORT_CUT = """
def short_cut({names}):
    if (_run := {game}._engine).watched:
        return _counted({names})
    if _run.fired is not None:
        _run.fired.add(_clause)
    return _method({names})
"""


@overload
def rule(name: F) -> F: ...
@overload
def rule(name: str) -> Callable[[F], F]: ...
def rule(name: Any) -> Any:
    """Mark a method as a clause of the rulebook. Its docstring is the text; its use is counted."""

    def mark(method: Any) -> Any:
        clause = name if isinstance(name, str) else method.__name__

        def counted(game: Game, /, *args: Any, **kwargs: Any) -> Any:
            if (run := game._engine) is IDLE:
                return method(game, *args, **kwargs)
            if run.fired is not None:
                run.fired.add(clause)
            outer, run.clause = run.clause, clause  # The story says which clause each line is from.
            try:
                return method(game, *args, **kwargs)
            finally:
                run.clause = outer

        scope: dict[str, Any] = {"__name__": __name__, "short_cut": counted}
        if names := _plain_parameters(method):
            scope |= {"_counted": counted, "_clause": clause, "_method": method}
            exec(_SHORT_CUT.format(game=names[0], names=", ".join(names)), scope)
        marked = functools.wraps(method)(scope["short_cut"])
        vars(marked)["clause"] = clause
        return marked

    return mark if isinstance(name, str) else mark(name)


def _plain_parameters(method: Callable[..., Any]) -> list[str]:
    """Name a method's parameters, unless one has a default, a star or a leading underscore."""
    found = inspect.signature(method, follow_wrapped=False).parameters.values()
    plain = (p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in found)
    return [p.name for p in found] if all(plain) and all(p.name[0] != "_" for p in found) else []


def clauses(rules: Game) -> dict[str, Callable[..., Any]]:
    """List a game's `@rule` methods by clause name, in the order they were written."""
    found: dict[str, Callable[..., Any]] = {}
    for game in rules._games():
        methods = {k: v for owner in reversed(game.__mro__) for k, v in vars(owner).items()}
        found |= {m.clause: m for m in methods.values() if callable(m) and hasattr(m, "clause")}
    return found
