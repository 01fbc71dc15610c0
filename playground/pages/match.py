"""A match as one HTML page that steps through its pictures and its story."""

import re
from bisect import bisect_left

from playground.drawing.display import picture
from playground.engine.game import seat_name
from playground.engine.play.history import History
from playground.engine.play.view import View
from playground.engine.play.worlds import Resume
from playground.engine.saving.files import StrPath, write_text
from playground.markup import page
from playground.timeline import stops, told, visit


def export(history: History, path: StrPath, viewer: int | None, resume: Resume) -> None:
    moves = stops(history, viewer)
    lines = [(stop, line.text, False) for stop, line in told(history, viewer, moves)]
    if viewer is None:  # Notes are the designer's, and may tell secrets.
        lines += [(bisect_left(moves, move), note, True) for move, note in history.notes.items()]
    lines.sort(key=lambda line: line[0])
    pieces: dict[str, int] = {}
    frames: list[list[int]] = []

    def draw(view: View) -> None:
        parts = re.split("(?<=>)(?=<[^/])", picture(view).svg())
        frames.append([pieces.setdefault(part, len(pieces)) for part in parts])

    visit(history, viewer, resume, draw)
    title = repr(history.rules).removesuffix("()")
    if viewer is not None:
        title += f", as {seat_name(history.rules, viewer)} saw it"
    write_text(path, page("match", title=title, lines=lines, pieces=list(pieces), frames=frames))
