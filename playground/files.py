"""Reading and writing users' files: whole or not at all, with errors that name the file."""

import json
import os
import secrets
import shutil
import stat
from pathlib import Path
from typing import Any, NamedTuple

from playground.engine.errors import PlaygroundError

StrPath = str | os.PathLike[str]
MAX_BYTES = 20_000_000
ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"


def write_text(path: StrPath, text: str, error: type[PlaygroundError] = PlaygroundError) -> None:
    write_bytes(path, text.encode(errors="backslashreplace"), error)


def write_bytes(path: StrPath, content: bytes, error: type[PlaygroundError]) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(path).expanduser()
    try:
        if target.exists() and not target.is_file():  # A pipe or a device is written to.
            target.write_bytes(content)
        else:
            _write_and_rename(Path(os.path.realpath(target)), content)
    except OSError as failure:
        raise error(f"Cannot write {path}: {failure.strerror or failure}.") from failure


def _write_and_rename(target: Path, content: bytes) -> None:
    if target.exists():  # Renaming asks nothing of the old file, so ask it here.
        if not target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise PermissionError("it is read-only")
        target.open("ab").close()
    draft = target.parent / f".{target.name[:50]}.{secrets.token_hex(4)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_bytes(path: StrPath, error: type[PlaygroundError]) -> bytes:
    """Read a file of at most `MAX_BYTES`."""
    try:
        with open(Path(path).expanduser(), "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as failure:
        raise error(f"Cannot read {path}: {failure.strerror or failure}.") from failure
    if len(content) > MAX_BYTES:
        raise error(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return content


class Text(NamedTuple):
    """A file's text. If it `is_guessed`, it was not Unicode, and was taken for Western European."""

    text: str
    is_guessed: bool


def decode_text(content: bytes, encoding: str | None = None) -> Text:
    import chardet

    found = (
        encoding
        or chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    )
    if found is None:
        raise ValueError("it is not text.")
    try:
        text = content.decode(found, "strict" if encoding else "replace")
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"it cannot be read as {found} ({error}).") from None
    is_guessed = not encoding and not found.lower().startswith("utf") and not text.isascii()
    return Text(text.removeprefix("\ufeff"), is_guessed)


def read_json(path: StrPath, kind: str, version: int, error: type[PlaygroundError]) -> Any:
    """Read one of playground's JSON formats, of this version or an earlier one."""
    content = read_bytes(path, error)
    try:
        data = json.loads(decode_text(content).text)
    except (ValueError, RecursionError) as failure:
        raise error(f"{path} is damaged: it is not JSON ({failure}).") from None
    if not isinstance(data, dict) or data.get("format") != f"playground-{kind}":
        raise error(f'{path} is not a {kind} file: it lacks "format": "playground-{kind}".')
    found = data.get("version")
    if type(found) is not int or found < 1:
        raise error(f"{path} is damaged: its version is {found!r}.")
    if found > version:
        raise error(
            f"{path} is in version {found} of the {kind} format, which is newer than this "
            f"playground (version {version} at most). Open it with the release that wrote it."
        )
    return data
