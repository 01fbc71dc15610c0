"""Telling a designer's code from everyone else's, and pointing at a line of it."""

import functools
import glob
import linecache
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Mapping
from types import CodeType, FrameType
from typing import Any, NamedTuple, Self


class Place(NamedTuple):
    """A line of a designer's code."""

    file: str
    line: int
    function: str

    @classmethod
    def of(cls, frame: FrameType, line: int | None = None) -> Self:
        return cls(frame.f_code.co_filename, line or frame.f_lineno, frame.f_code.co_name)

    def __str__(self) -> str:
        in_cell = "ipykernel_" in self.file or self.file.startswith("<ipython")
        file = "a notebook cell" if in_cell else os.path.basename(self.file)
        source = linecache.getline(self.file, self.line).strip()
        return f"At line {self.line} of {file}, in {self.function}: {source}"


def designers_lines(error: BaseException) -> list[Place]:
    """List the lines of a designer's code that an error came through, outermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    return [Place.of(frame, line) for frame, line in frames if is_designers(frame.f_globals)]


def is_designers(scope: Mapping[str, Any]) -> bool:
    """Tell by its globals whether code is a game's or a notebook's, and no library's."""
    module, file = str(scope.get("__name__")), scope.get("__file__")
    if module.partition(".")[0] == "playground":
        return module.startswith("playground.games.")
    if file is None:  # A cell; or else a built-in module, or a package that is only a folder.
        return module == "__main__" or scope.get("__spec__") is None
    return not _is_installed(str(file))


def names_in(code: CodeType) -> list[str]:
    """List the globals and attributes that some code names, its inner functions' too."""
    inner = [name for x in code.co_consts if isinstance(x, CodeType) for name in names_in(x)]
    return list(dict.fromkeys([*code.co_names, *inner]))


@functools.cache
def _is_installed(file: str) -> bool:
    return os.path.realpath(file).startswith(_library_folders())


@functools.cache
def _library_folders() -> tuple[str, ...]:
    folders = {sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")}
    folders |= {*site.getsitepackages(), site.getusersitepackages()}
    # `pip install --target` and `uv run --with` install into folders that `site` does not list.
    folders |= {path for path in sys.path if path and glob.glob("*.dist-info", root_dir=path)}
    folders -= {sys.prefix, sys.exec_prefix}  # Windows lists the whole environment.
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
