"""A game's code as text: its class, with the designer's own helpers and constants that it uses."""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import inspect
import json
import linecache
import re
import sys
import textwrap
from collections.abc import Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

from playground.boards import values as graphs
from playground.engine.params import BaseParam
from playground.engine.places import is_designers, names_in
from playground.engine.saving.data import Encoder

LONGEST_VALUE = 400  # Characters. A longer one is written as a digest.


class Source:
    """The `text`, and the `bindings` of global names that it was made from: scope, name, value.

    Whatever else shares a cell with the game is left out, so that editing it makes no new version.
    """

    def __init__(self, game: type) -> None:
        self.bindings: list[tuple[Mapping[str, Any], str, Any]] = []
        self._pieces: dict[str, None] = {}
        self._met: set[int] = set()
        self._add_class(game)
        self.text = "\n\n".join(self._pieces) + "\n"

    def _add(self, name: str, value: Any) -> None:
        """Write down something that the code calls by this name."""
        if isinstance(value, type):
            if _is_own(_scope_of(value)):
                self._add_class(value)
        elif function := _function_in(value):
            if _is_own(function.__globals__):
                self._add_function(function)
        elif not isinstance(value, ModuleType) and not inspect.isroutine(value):
            self._pieces[f"{name} = {self._written(value)}"] = None

    def _is_new(self, thing: object) -> bool:
        new = id(thing) not in self._met
        self._met.add(id(thing))
        return new

    def _add_class(self, owner: type) -> None:
        if not self._is_new(owner):
            return
        text = _class_text(owner) or f"class {owner.__name__}: ..."
        self._pieces[text] = None
        if not _is_own(_scope_of(owner)):
            return
        plain = ast.unparse(_parsed(text))
        for name, member in vars(owner).items():
            if function := _function_in(member):
                inside = f"def {function.__name__}(" in text or function.__name__ == "<lambda>"
                if _is_own(function.__globals__):
                    self._add_function(function, written=inside)
            elif _is_setting(name, member) and f"{name} = {member!r}" not in plain:
                self._add(f"{owner.__name__}.{name}", member)
        for base in owner.__bases__:
            self._add(base.__name__, base)

    def _add_function(self, function: FunctionType, written: bool = False) -> None:
        if not self._is_new(function):
            return
        if not written:
            self._pieces[_function_text(function)] = None
        names, scopes = names_in(function.__code__), [function.__globals__]
        for scope in scopes:
            for name in names:
                if name in scope and not name.startswith("__"):
                    self.bindings.append((scope, name, value := scope[name]))
                    self._add(name, value)
                    inner = vars(value) if isinstance(value, ModuleType) else {}
                    if inner and _is_own(inner) and not any(inner is known for known in scopes):
                        scopes.append(inner)
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with contextlib.suppress(ValueError):  # The cell is still empty.
                self._add(name, cell.cell_contents)

    def _written(self, value: Any) -> str:
        """Write data alike in every process, and add the functions and classes that it holds."""
        encode = Encoder(graphs)
        try:
            whole = json.dumps(encode(value))
        except Exception:  # Such as a DataFrame.
            whole = repr(value)
        for name, thing in encode.named.items():
            if callable(thing) and thing is not value:
                self._add(name, thing)
        text = re.sub(" at 0x[0-9a-f]+", "", repr(value))
        if len(text) <= LONGEST_VALUE and _is_literal(text):
            return text
        return f"...  # A {type(value).__name__}, with the digest {digest(whole)[:8]}."


def digest(text: str) -> str:
    return hashlib.sha256(re.sub(" at 0x[0-9a-f]+", "", text).encode(errors="replace")).hexdigest()


def _is_own(scope: Mapping[str, Any]) -> bool:
    """A bundled game's helpers change only with a release, so they are left out."""
    return is_designers(scope) and not str(scope.get("__name__")).startswith("playground.")


def _scope_of(owner: type) -> Mapping[str, Any]:
    module = sys.modules.get(owner.__module__)
    return vars(module) if module else {"__name__": owner.__module__}


def _is_setting(name: str, member: Any) -> bool:
    """A parameter is left out: a version has its value."""
    descriptor = hasattr(member, "__get__") or isinstance(member, BaseParam)
    return not name.startswith("_") and not descriptor


def _is_literal(text: str) -> bool:
    """A set is none: its order changes from one process to the next."""
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return False
    return not any(isinstance(node, ast.Set) for node in ast.walk(_parsed(text)))


def _function_in(member: Any) -> FunctionType | None:
    """Find the plain function under a decorator, a property or a static method."""
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, functools.cached_property | functools.partial):
        member = member.func
    while not isinstance(member, type) and "__wrapped__" in dir(member):
        member = member.__wrapped__
    return member if isinstance(member, FunctionType) else None


def _function_text(function: FunctionType) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except (OSError, SyntaxError):
        mark = digest(_compiled(function.__code__))[:8]
        return f"# The text of {function.__name__} is not known. Its digest is {mark}."


def _compiled(code: CodeType) -> str:
    constants = [
        _compiled(c) if isinstance(c, CodeType) else sorted(repr(c)) for c in code.co_consts
    ]
    return repr((code.co_code, code.co_names, constants))


def _class_text(owner: type) -> str | None:
    """Find a class through its methods or parameters: `inspect` cannot find one in a cell."""
    members = vars(owner).values()
    codes = [function.__code__ for member in members if (function := _function_in(member))]
    places = [(code.co_filename, code.co_firstlineno) for code in codes]
    places += [m.place[:2] for m in members if isinstance(m, BaseParam) and m.place]
    for file, line in places:
        text = "".join(linecache.getlines(file))
        for node in ast.walk(_parsed(text)):
            is_it = isinstance(node, ast.ClassDef) and node.name == owner.__name__
            if is_it and node.lineno <= line <= node.end_lineno:  # type: ignore[attr-defined]
                return textwrap.dedent(ast.get_source_segment(text, node, padded=True) or "")
    return None


@functools.lru_cache(maxsize=16)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:  # The file was edited since it was run.
        return ast.Module([], [])
