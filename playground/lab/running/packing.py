"""Sending rules to another process, as they are in this one.

A warm worker may have imported the designer's modules before they were edited. So those go by
value, and the worker forgets its own copies.
"""

import dis
import functools
import io
import pickle
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from playground.engine.places import is_designers

_CACHED = type(functools.cache(len))
_packing = threading.Lock()


def pack(thing: object) -> bytes:
    """Pickle something. If a module cannot go by value, the worker reads them all from disk."""
    try:
        return _pickled(thing, _designers_modules())
    except Exception:
        return _pickled(thing, {})


def unpack(packed: bytes) -> Any:
    for name in _designers_modules():
        del sys.modules[name]
    reader = pickle.Unpickler(io.BytesIO(packed))
    sys.path[:] = dict.fromkeys([*reader.load(), *sys.path])
    thing = reader.load()
    while modules := reader.load():
        sys.modules.update(modules)
    return thing


def unpack_apart(packed: bytes) -> Any:
    """Unpack in the process that packed, with classes that are twins of those it has already."""
    reader = _TwinUnpickler(io.BytesIO(packed))
    reader.load()
    return reader.load()


class _TwinUnpickler(pickle.Unpickler):
    """cloudpickle knows a class by an id, the last argument but one of its maker. This drops it."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if name in ("_make_skeleton_class", "_make_skeleton_enum"):
            return lambda *arguments: found(*arguments[:-2], None, arguments[-1])
        return found


def _designers_modules() -> dict[str, ModuleType]:
    return {
        name: module
        for name, module in sys.modules.copy().items()
        if type(module) is ModuleType
        and vars(module).get("__name__") == name
        and not name.startswith(("playground.", "__"))
        and str(vars(module).get("__file__")).endswith(".py")
        and is_designers(vars(module))
    }


def _pickled(thing: object, by_value: dict[str, ModuleType]) -> bytes:
    """Write the designer's folders, the thing, the modules that its functions import, and {}."""
    writer, left = _Pickler(file := io.BytesIO()), dict(by_value)
    with _packing:
        try:
            for module in by_value.values():
                cloudpickle.register_pickle_by_value(module)
            writer.dump([path for path in sys.path if is_designers({"__file__": f"{path}/_"})])
            writer.dump(thing)
            while wanted := {name: left.pop(name) for name in writer.imports & left.keys()}:
                writer.dump(wanted)
            writer.dump({})
        finally:
            for module in by_value.values():
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType) and is_designers(thing.__globals__):
            self.imports.update(_imports(thing.__code__, thing.__globals__.get("__package__")))
        if type(thing) is _CACHED and is_designers(getattr(thing.__wrapped__, "__globals__", {})):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Any, settings: Any) -> Any:
    return functools.lru_cache(**settings)(function)


def _imports(code: CodeType, package: str | None) -> Iterator[str]:
    """Name the modules that some code may import, with the packages that they are in."""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            for path in (step.argval.split("."), f"{package}.{step.argval}".split(".")):
                yield from (".".join(path[:n]) for n in range(1, len(path) + 1))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _imports(inner, package)
