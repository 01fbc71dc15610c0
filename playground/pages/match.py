"""A match as one HTML page that steps through its pictures and its story."""

import re

from playground.engine.game import seat_name
from playground.engine.play.history import History
from playground.engine.play.view import View
from playground.engine.play.worlds import Resume
from playground.files import StrPath, write_text
from playground.markup import page
from playground.pages.display import picture
from playground.timeline import place, stops, told, visit


def export(history: History, path: StrPath, viewer: int | None, resume: Resume) -> None:
    moves = stops(history, viewer)
    lines = told(history, viewer, moves)
    places: list[str] = []
    pieces: dict[str, int] = {}
    frames: list[list[int]] = []

    def draw(view: View) -> None:
        places.append(place(view.turns, moves[len(places)], moves[-1], viewer))
        parts = re.split("(?<=>)(?=<[^/])", picture(view).svg())
        frames.append([pieces.setdefault(part, len(pieces)) for part in parts])

    visit(history, viewer, resume, draw)
    title = repr(history.rules).removesuffix("()")
    if viewer is not None:
        title += f", as {seat_name(history.rules, viewer)} saw it"
    steps = {"pieces": list(pieces), "frames": frames, "places": places}
    write_text(path, page("match", title=title, lines=lines, **steps))
