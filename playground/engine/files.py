"""Reading and writing users' files: whole or not at all, with errors that name the file."""

import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Any

from playground.engine.errors import PlaygroundError

StrPath = str | os.PathLike[str]
MAX_BYTES = 20_000_000


def bundled(folder: str) -> Path:
    """Find the boards or the notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return inside if (inside := package / f"_{folder}").is_dir() else package.parent / folder


def write_text(path: StrPath, text: str, error: type[PlaygroundError] = PlaygroundError) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".{target.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
        with open(draft, "x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as failure:
        raise error(f"Cannot write {path}: {failure.strerror or failure}.") from failure
    finally:
        if draft.exists():
            draft.unlink()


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


def decode_text(content: bytes) -> str:
    """Decode text as editors save it: UTF-8, -16 or -32, marked or not, or else Windows-1252."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_json(path: StrPath, kind: str, version: int, error: type[PlaygroundError]) -> Any:
    """Read one of playground's JSON formats, of this version or an earlier one."""
    try:
        data = json.loads(decode_text(read_bytes(path, error)))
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
            f"playground (version {version} at most). Upgrade playground to open it."
        )
    return data
