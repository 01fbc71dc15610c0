"""A match as one HTML page that steps through its pictures and its story."""

import re
from bisect import bisect_left

from playground.drawing.display import picture
from playground.engine.files import StrPath, write_text
from playground.engine.game import seat_name
from playground.engine.match import Match, stops
from playground.pages.templates import render


def export(match: Match, path: StrPath, viewer: int | None) -> None:
    told = [(line.move, line.text, False) for line in match.lines(viewer)]
    if viewer is None:  # Notes are the designer's, and may tell secrets.
        told += [(move, note, True) for move, note in match.notes.items()]
    moves, pieces = stops(match, viewer), dict[str, int]()
    frames = []
    for move in moves:
        svg = picture(match.at(move).view(viewer)).svg()
        frames.append([pieces.setdefault(p, len(pieces)) for p in re.split("(?<=>)(?=<[^/])", svg)])
    lines = [(bisect_left(moves, move), *rest) for move, *rest in sorted(told, key=lambda t: t[0])]
    title = repr(match.rules).removesuffix("()")
    title += "" if viewer is None else f", as {seat_name(match.rules, viewer)} saw it"
    write_text(path, render("match", title=title, lines=lines, pieces=list(pieces), frames=frames))
