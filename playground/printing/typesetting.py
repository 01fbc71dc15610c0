"""Running typst. Its templates are fixed, and a designer's text reaches them only as JSON."""

from __future__ import annotations

import functools
import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import matplotlib

from playground.engine.errors import PlaygroundError

TEMPLATES = Path(__file__).parent / "templates"
MISSING = "Printing needs typst and pypdf. Install them with: pip install typst pypdf"


def library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise PlaygroundError(MISSING) from None


def typeset(template: str, data: Any, files: Mapping[str, bytes], **how: Any) -> Any:
    """Give a PDF, or the images of its pages. PDF/A refuses a letter that no font has."""
    typst, text = library("typst"), json.dumps(data, ensure_ascii=False)
    text = re.sub(r"[\ud800-\udfff]|\\u00(0[0-8bcef]|1[0-9a-f])", "\ufffd", text)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(TEMPLATES, folder, dirs_exist_ok=True)
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        source = str(Path(folder, f"{template}.typ"))
        try:
            return typst.compile(source, font_paths=_fonts()[1], sys_inputs={"kit": text}, **how)
        except typst.TypstError as error:
            raise PlaygroundError(_cause(str(error))) from None


@functools.cache
def _fonts() -> tuple[Any, Any]:
    """matplotlib's DejaVu has accents and suits. The machine's own fonts supply other scripts."""
    folder = tempfile.TemporaryDirectory()  # Without matplotlib's font of last resort.
    for font in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSans[.-]*"):
        shutil.copy(font, folder.name)
    return folder, library("typst").Fonts(font_paths=[folder.name])


def _cause(message: str) -> str:
    if found := re.search("TOO LONG: (.*)", message):
        way = 'Shorten it, or print larger cards: size="tarot".'
        return (
            f"The text of {found[1].rstrip(chr(34))} does not fit, even in the smallest type. {way}"
        )
    if found := re.search(r"the text (.+) could not be displayed", message):
        return f"No font on this machine has {found[1]}. Install one that does, or leave it out."
    return f"The kit cannot be typeset: {message}"
