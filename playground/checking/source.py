"""What can be told from the text of the rules."""

from __future__ import annotations

import ast
import contextlib
import difflib
import functools
import importlib
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from playground.engine.clauses import clauses
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import SETTINGS, VERBS, VIEW_NAMES, Game, param_values, parameters
from playground.engine.places import Place, is_designers
from playground.parts import setting

MISSING: Any = object()


class Mistake(NamedTuple):
    text: str  # What is wrong, and the mend.
    place: Place

    def __str__(self) -> str:
        return f"{self.text}\n{self.place}"


def place_of(function: Any) -> Place:
    code = inspect.unwrap(function).__code__
    return Place(code.co_filename, code.co_firstlineno, code.co_name)


def functions(rules: Game) -> list[FunctionType]:
    """Collect the designer's functions that the game's methods can reach."""
    found: list[FunctionType] = []
    waiting: list[Any] = [owner for game in rules.__games__() for owner in game.__mro__]
    met: set[int] = set()
    while waiting:
        thing = waiting.pop()
        if id(thing) in met or thing is Game:
            continue
        met.add(id(thing))
        if isinstance(thing, FunctionType) and not hasattr(thing, "__wrapped__"):
            if is_designers(thing.__globals__):
                found.append(thing)
                waiting += _reached_by(thing)
        elif isinstance(thing, type | ModuleType):
            waiting += vars(thing).values() if _may_hold_rules(thing) else ()
        elif isinstance(thing, list | tuple | dict):
            waiting += thing.values() if isinstance(thing, dict) else thing
        elif callable(thing) or hasattr(thing, "__get__"):
            waiting += [getattr(thing, name, None) for name in ("__wrapped__", "fget", "func")]
    return found


def _reached_by(function: FunctionType) -> list[Any]:
    names, package = mentions(function.__code__), str(function.__module__).partition(".")[0]
    found = [*map(function.__globals__.get, names), *closure(function).values()]
    for name in names:
        if (
            "." in name and name.partition(".")[0] == package
        ):  # It is imported as the function runs.
            with contextlib.suppress(ImportError):
                found.append(importlib.import_module(name))
    return found


def _may_hold_rules(thing: type | ModuleType) -> bool:
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(thing.__module__)
    return module is None or module is sys.modules["__main__"] or is_designers(vars(module))


def closure(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # It is not assigned yet.
            values[name] = cell.cell_contents
    return values


def mentions(code: CodeType) -> set[str]:
    """List the names that some code uses, and the words that it holds as text."""
    inner = (mentions(c) for c in code.co_consts if isinstance(c, CodeType))
    words = (w for c in code.co_consts for w in (c if isinstance(c, tuple) else [c]))
    return {*code.co_names, *(w for w in words if isinstance(w, str) and w.isidentifier())}.union(
        *inner
    )


def mistakes(rules: Game) -> Iterator[Mistake]:
    game, reached = type(rules), functions(rules)
    used = set().union(*(mentions(function.__code__) for function in reached))
    for name, param in parameters(game).items():
        if param.place and name not in used and name not in SETTINGS:
            text = f"Nothing reads the parameter {name}, so its slider does nothing."
            yield Mistake(f"{text} Use self.{name} in the rules, or remove it.", param.place)
    for method in clauses(rules).values():
        for name in re.findall(r"\{(\w+)[:}]", method.__doc__ or ""):
            if name not in param_values(rules) and difflib.get_close_matches(
                name, param_values(rules)
            ):
                yield Mistake(unknown("parameter", name, param_values(rules)), place_of(method))
        for name in re.findall(r"\{(\w+\.[^{}:]+)[:}]", method.__doc__ or ""):
            try:
                if name.partition(".")[0] in param_values(rules):
                    setting(rules, name)
            except ParameterError as error:
                yield Mistake(str(error), place_of(method))
    for name in sorted(VERBS | VIEW_NAMES | {"turns", "replace", "preset"}):
        own = inspect.getattr_static(game, name, MISSING)
        if own is not MISSING and own is not vars(Game).get(name):
            is_method = isinstance(own, FunctionType)
            if (
                not is_method
                or (own in reached and "super" not in own.__code__.co_names)
                or hasattr(own, "clause")
            ):
                text = f"{game.__name__}.{name} hides playground's own {name}. Choose another name."
                yield Mistake(text, place_of(own if is_method else game.turn))


@functools.lru_cache(maxsize=64)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:  # A cell with notebook magic in it.
        return ast.Module([], [])


class Source:
    """The statements of a designer's file or cell, by line."""

    def __init__(self, file: str) -> None:
        self.nodes = list(ast.walk(_parsed("".join(linecache.getlines(file)))))
        self.tries = [node for node in self.nodes if isinstance(node, ast.Try)]
        self.assignments = {
            n.lineno: n
            for n in self.nodes
            if isinstance(n, ast.Assign | ast.AnnAssign | ast.AugAssign)
        }

    def guard(self, line: int) -> tuple[str, int] | None:
        """Find a bare `except` or a `finally` that covers a line."""
        for node in self.tries:
            if node.lineno <= line <= (node.body[-1].end_lineno or 0):
                for handler in node.handlers:
                    catches_all = handler.type is None or "BaseException" in ast.unparse(
                        handler.type
                    )
                    if catches_all and not isinstance(handler.body[-1], ast.Raise):
                        return "except", handler.lineno
                if node.finalbody:
                    return "finally", node.finalbody[0].lineno - 1
        return None

    def options_at(self, line: int) -> ast.expr | None:
        """Find what a call to `choose` on this line offers, through a variable if need be."""
        calls = [n for n in self.nodes if isinstance(n, ast.Call) and line - 8 < n.lineno <= line]
        methods = {getattr(call.func, "attr", ""): call for call in calls if call.lineno == line}
        if "choose" not in methods or not methods["choose"].args[1:]:
            return None
        offered = methods["choose"].args[1]
        if not isinstance(offered, ast.Name):
            return offered
        if any(ast.unparse(call.func) == f"{offered.id}.sort" for call in calls):
            return None
        earlier = (self.assignments.get(number) for number in range(line - 1, line - 8, -1))
        return next((a.value for a in earlier if a and offered.id in targets(a)), offered)

    def is_read_after(self, name: str, frame: FrameType) -> bool:
        last = max(line or 0 for *_, line in frame.f_code.co_lines())
        reads = (n for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
        return any(node.id == name and frame.f_lineno <= node.lineno <= last for node in reads)


def targets(assignment: Any) -> list[str]:
    """List the local variables that a statement assigns."""
    places = getattr(assignment, "targets", None) or [assignment.target]
    names = (node for place in places for node in ast.walk(place) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def peek(node: ast.AST, frame: FrameType) -> Any:
    """Evaluate a chain such as `self.hands[1 - player][0]`. Anything with a call is not run."""
    is_chain = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    if not is_chain or any(isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(node)):
        return MISSING
    try:
        code = compile(ast.Expression(node), "<frozen check>", "eval")  # type: ignore[arg-type]
        return eval(code, frame.f_globals, dict(frame.f_locals))
    except Exception:
        return MISSING


def follows_a_set(node: ast.AST | None, frame: FrameType) -> bool:
    """Tell whether an expression gives its items in the order of some set."""
    match node:
        case ast.Set() | ast.SetComp() | ast.Call(func=ast.Name(id="set" | "frozenset")):
            return True
        case ast.Call(func=ast.Name(id="list" | "tuple"), args=[inner]) | ast.Starred(value=inner):
            return follows_a_set(inner, frame)
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            return any(follows_a_set(loop.iter, frame) for loop in loops)
        case ast.BinOp(left=left, right=right):
            return follows_a_set(left, frame) or follows_a_set(right, frame)
        case ast.List(elts=items):
            return any(
                isinstance(item, ast.Starred) and follows_a_set(item, frame) for item in items
            )
    return node is not None and isinstance(peek(node, frame), set | frozenset)
