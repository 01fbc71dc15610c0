"""One reading of a user's file: its bytes, its text, and all that was not plain in it."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from playground.engine.errors import ParameterError, PlaygroundError
from playground.files import StrPath, decode_text

_TIDY = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff\x1a\0")


class Reading:
    """Its `doubts` are guesses, of which the user is warned. Its `notes` are only shown."""

    def __init__(
        self, path: StrPath, content: bytes, sheet: str | None = None, encoding: str | None = None
    ) -> None:
        self.path, self.content, self.sheet, self.encoding = path, content, sheet, encoding
        self.doubts: list[str] = []
        self.notes: list[str] = []

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    @cached_property
    def text(self) -> str:
        text, is_guessed = decode_text(self.content, self.encoding)
        if is_guessed:
            word = re.findall(r"\w*[^\0-\x7f]+\w*", text[:100_000] + "…")[0]
            self.doubts.append(
                f"It is not Unicode, so it was read as Western European. If “{word:.30}” is "
                'wrong, save it as UTF-8, or pass encoding="cp1250" or the like.'
            )
        return re.sub(r"(?m)^```\w*$", "", re.sub(r"\r\n?", "\n", tidy(text)))

    @contextmanager
    def naming_the_file(self, error: type[PlaygroundError]) -> Iterator[None]:
        """A `ValueError` that starts with a row or a line is raised as an `error` there."""
        try:
            yield
        except ParameterError:
            raise
        except (ValueError, RecursionError) as fault:
            mark = "," if re.match(r"row \d+[,:]", str(fault)) else ":"
            raise error(f"In {self.path}{mark} {fault}") from None

    def warn(self, depth: int = 1) -> None:
        """Warn the user's code, which is so many calls over the caller."""
        if self.doubts:
            warnings.warn(f"In {self.path}: {' '.join(self.doubts)}", stacklevel=depth + 2)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TIDY)
