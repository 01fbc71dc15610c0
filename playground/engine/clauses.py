"""Clauses: the methods that make up a rulebook, and whose use is counted."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, overload

from playground.engine.game import Game

F = TypeVar("F", bound=Callable[..., Any])


@overload
def rule(name: F) -> F: ...
@overload
def rule(name: str) -> Callable[[F], F]: ...
def rule(name: Any) -> Any:
    """Mark a method as a clause of the rulebook. Its docstring is the text; its use is counted."""

    def mark(method: Any) -> Any:
        clause = name if isinstance(name, str) else method.__name__

        @functools.wraps(method)
        def counted(*args: Any, **kwargs: Any) -> Any:
            run = args[0]._engine
            if run.watched or kwargs:
                return run.apply_clause(clause, method, args, kwargs)
            run.count_clause(clause)
            return method(*args)

        vars(counted)["clause"] = clause
        return counted

    return mark if isinstance(name, str) else mark(name)


def clauses(rules: Game) -> dict[str, Callable[..., Any]]:
    """List a game's `@rule` methods by clause name, in the order they were written."""
    found: dict[str, Callable[..., Any]] = {}
    for game in rules.__games__():
        methods = {k: v for owner in reversed(game.__mro__) for k, v in vars(owner).items()}
        found |= {m.clause: m for m in methods.values() if callable(m) and hasattr(m, "clause")}
    return found
