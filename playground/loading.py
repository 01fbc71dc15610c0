"""Running a designer's file or notebook, to find the games in it."""

import json
import re
import sys
from importlib.abc import SourceLoader
from pathlib import Path
from types import ModuleType
from typing import Any

# The magics that run a cell's own Python. The others, and shell commands, are passed over.
KEPT_MAGICS = ("time", "capture", "run", "env")


def run_file(path: Path) -> ModuleType:
    """Run a .py file; or of a notebook, the cells up to the last one that defines a class."""
    module = sys.modules[f"{path.stem}_rules"] = ModuleType(f"{path.stem}_rules")
    module.__file__ = str(path)
    sys.path.append(str(path.parent))
    if path.suffix == ".ipynb":
        _run_cells(path, module)
    else:
        _Source(path).exec_module(module)
    return module


class _Source(SourceLoader):
    """Reads a file afresh each time, with no cache of bytecode."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get_filename(self, fullname: str) -> str:
        return str(self.path)

    def get_data(self, path: str) -> bytes:
        return self.path.read_bytes()


def _run_cells(path: Path, module: ModuleType) -> None:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    class Shell(InteractiveShell):
        def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
            return (
                super().run_line_magic(magic_name, line, 2) if magic_name in KEPT_MAGICS else None
            )

        def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
            return (
                super().run_cell_magic(magic_name, line, cell)
                if magic_name in KEPT_MAGICS
                else None
            )

        def pass_over(self, *args: Any, **kwargs: Any) -> list[str]:
            return []

        system = getoutput = showtraceback = showsyntaxerror = showindentationerror = pass_over  # type: ignore[assignment]

    notebook = json.loads(path.read_bytes())
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    last = max((n for n, cell in enumerate(cells) if re.search("(?m)^class ", cell)), default=0)
    settings = Config(HistoryManager={"enabled": False})
    shell = Shell(config=settings, user_module=module, ast_node_interactivity="none")
    for cell in cells[: last + 1]:
        shell.run_cell(cell).raise_error()
