"""What is printed on a card."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.colors import CSS4_COLORS, to_hex
from PIL import Image, ImageOps

from playground.drawing.suits import playing_card
from playground.engine.cards import Card
from playground.engine.errors import PlaygroundError
from playground.files import read_bytes
from playground.printing.inventory import Face
from playground.words import spoken

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SHORT, ART_SIDE = 16, 900  # Characters of a field that is no sentence; pixels.
_IMAGE = re.compile(r".+\.(png|jpe?g|webp|gif|bmp|tiff?)", re.IGNORECASE)
_COLOUR = re.compile("#[0-9a-f]{6}", re.IGNORECASE)


class Artist:
    """Finds the images that cards name, in some `folders`, and keeps them as `files`."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders, self._names = folders, dict[str, str]()
        self.files: dict[str, bytes] = {}

    def file_for(self, written: str, card: str) -> str:
        if written not in self._names:
            paths = [folder / Path(written).expanduser() for folder in self._folders]
            path = next((path for path in paths if path.is_file()), paths[0])
            try:
                with Image.open(io.BytesIO(read_bytes(path, PlaygroundError))) as image:
                    image.thumbnail((ART_SIDE, ART_SIDE))
                    upright = ImageOps.exif_transpose(image).convert("RGBA")
            except (OSError, SyntaxError, PlaygroundError, Image.DecompressionBombError) as error:
                raise PlaygroundError(
                    f"The image {written} of {card} cannot be used. {error}"
                ) from None
            paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
            paper.convert("RGB").save(kept := io.BytesIO(), "JPEG", quality=88)
            self._names[written] = name = f"art{len(self._names)}.jpg"
            self.files[name] = kept.getvalue()
        return self._names[written]


def layout_of(face: Face, artist: Artist) -> dict[str, Any]:
    """Sort a card's fields into short facts, sentences and art. Blanks are left out."""
    fields, facts, texts, art = json.loads(face.fields), [], [], None
    index = playing_card(Card(face.name, **fields))
    for key, value in fields.items():
        words = _words(value)
        if not words or (index and key in ("rank", "suit")) or _COLOUR.fullmatch(words):
            continue
        if art is None and _IMAGE.fullmatch(words):
            art = artist.file_for(words, face.name)
        elif len(words) <= SHORT and key != "text":
            facts.append([spoken(key).strip(), "" if value is True else words])
        else:
            texts.append(["" if key in ("text", "effect", "description") else spoken(key), words])
    colour = str(fields.get("colour") or fields.get("color") or "")
    said = " ".join([face.name, *(x for pair in facts + texts for x in pair)])
    return {
        "name": face.name,
        "index": index and (index[:-1] + SUITS[index[-1]] if index != "JK" else "★"),
        "red": bool(index and index[-1] in "HD"),
        "facts": facts,
        "texts": texts,
        "art": art,
        "colour": hex_of(colour),
        "back": face.back,
        "back_art": artist.file_for(face.back, face.name) if _IMAGE.fullmatch(face.back) else None,
        "mark": face.mark,
        "longest": {
            "name": _longest(face.name),
            "text": _longest(said),
            "back": _longest(face.back),
        },
    }


def hex_of(colour: str) -> str | None:
    is_known = _COLOUR.fullmatch(colour) or colour.lower() in CSS4_COLORS
    return to_hex(colour.lower()) if is_known else None


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)} {_words(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    return "" if value is None or value is False else "yes" if value is True else str(value)


def _longest(text: str) -> list[str]:
    """Give the words that may be too wide for a line. Chinese and Japanese break anywhere."""
    return sorted(re.findall(r"[^\s\u2e80-\u9fff\uff00-\uffef]+", text), key=len)[-3:]
