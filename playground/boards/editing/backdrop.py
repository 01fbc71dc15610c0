"""A photograph of a paper prototype, to trace a board over."""

import io
from typing import NamedTuple

from PIL import Image, ImageOps

from playground.engine.errors import BoardError
from playground.files import MAX_BYTES

MOST_PIXELS, KEPT_SIDE = 60_000_000, 1600
FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"


class Backdrop(NamedTuple):
    jpeg: bytes
    box: tuple[float, float, float, float]  # Its left, top, width and height on the board.


def backdrop(content: bytes, name: str, box: tuple[float, float, float, float]) -> Backdrop:
    """Read an image, shrink it, and give it a place. It will keep its proportions there."""
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            check_size(name, len(content), image.width * image.height)
            image.thumbnail((KEPT_SIDE, KEPT_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except (OSError, SyntaxError):
        raise BoardError(f"{name} cannot be read as an image. Save it as JPEG or PNG.") from None
    paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    paper.convert("RGB").save(kept := io.BytesIO(), "JPEG", quality=80)
    return Backdrop(kept.getvalue(), box)


def check_size(name: str, size: int, pixels: int = 0) -> None:
    if size > MAX_BYTES or pixels > MOST_PIXELS:
        raise _too_large(name)


def _too_large(name: str) -> BoardError:
    limit = f"{MAX_BYTES // 10**6} MB or {MOST_PIXELS // 10**6} million pixels"
    return BoardError(f"{name} is over the limit of {limit}. Save a smaller copy.")
