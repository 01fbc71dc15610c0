"""Where the boards and the notebooks that come with playground are."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """Find a folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return inside if (inside := package / f"_{folder}").is_dir() else package.parent / folder
