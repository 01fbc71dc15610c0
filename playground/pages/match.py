"""A match as one HTML page that steps through its pictures and its story."""

import re
from bisect import bisect_left
from typing import Any

from playground.drawing.display import picture
from playground.engine.game import seat_name
from playground.engine.play.match import BaseMatch
from playground.engine.saving.files import StrPath, write_text
from playground.markup import page
from playground.timeline import stops, told, visit


def export(match: BaseMatch, path: StrPath, viewer: int | None) -> None:
    moves = stops(match, viewer)
    lines = [(stop, line.text, False) for stop, line in told(match, viewer, moves)]
    if viewer is None:  # Notes are the designer's, and may tell secrets.
        lines += [(bisect_left(moves, move), note, True) for move, note in match.notes.items()]
    lines.sort(key=lambda line: line[0])
    pieces: dict[str, int] = {}
    frames: list[list[int]] = []

    def draw(view: Any) -> None:
        parts = re.split("(?<=>)(?=<[^/])", picture(view).svg())
        frames.append([pieces.setdefault(part, len(pieces)) for part in parts])

    visit(match, viewer, draw)
    title = repr(match.rules).removesuffix("()")
    if viewer is not None:
        title += f", as {seat_name(match.rules, viewer)} saw it"
    write_text(path, page("match", title=title, lines=lines, pieces=list(pieces), frames=frames))
