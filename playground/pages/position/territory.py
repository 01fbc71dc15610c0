"""A graph that the rules use, drawn as a board with whatever the state says of its places."""

from __future__ import annotations

import contextlib
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from playground.boards.board import Board, board_of
from playground.boards.layout import fit
from playground.boards.overlay import LINK, TABLE, Overlay
from playground.drawing.colours import seat_colour, text_on
from playground.drawing.quick import draw_piece
from playground.drawing.scene import Scene
from playground.drawing.shapes import text_width
from playground.engine.errors import PlaygroundError
from playground.engine.play.view import View
from playground.engine.values import is_plain
from playground.pages.position.contents import by_seat, option_about, text_of
from playground.words import spoken

WHEREABOUTS = re.compile("pos|^at$|place|loc|pawn|where|site|cell|space|node|room")
OWNERS = re.compile("own|control|hold|claim")
MOST_LABELS = 120


class Territory:
    """The attributes that it shows are `used`."""

    def __init__(self, view: View, board: Board, values: Mapping[str, Any]) -> None:
        self._view, self._board = view, board
        self._pawns: dict[Any, list[int]] = defaultdict(list)
        self._marks: dict[Any, list[str]] = defaultdict(list)
        self._owners: dict[Any, str] = {}
        self.used = {name for name, value in values.items() if self._read(name, value)}

    def _read(self, name: str, value: Any) -> bool:
        def is_place(thing: Any) -> bool:  # A number is a place only if its name says so.
            is_sure = not isinstance(thing, int) or WHEREABOUTS.search(name)
            return is_plain(thing) and thing in self._board and bool(is_sure)

        seats = by_seat(self._view, value)
        if seats and all(map(is_place, seats)):
            for seat, place in enumerate(seats):
                self._pawns[place].append(seat)
        elif (
            isinstance(value, Mapping) and value and not seats and value.keys() <= set(self._board)
        ):
            for place, item in value.items():
                self._mark(place, name, item)
        elif isinstance(value, set | frozenset) and value and all(map(is_place, value)):
            for place in value:
                self._mark(place, name, True)
        elif is_place(value):
            self._mark(value, name, True)
        else:
            return False
        return True

    def _mark(self, place: Any, name: str, item: Any) -> None:
        if OWNERS.search(name) and type(item) is int and 0 <= item < self._view.players:
            self._owners[place] = seat_colour(self._view, item)
        elif item is True:
            self._marks[place].append(spoken(name))
        elif isinstance(item, int | float | str | list | set | dict | None) and not item:
            return
        else:
            self._marks[place].append(f"{spoken(name)} {text_of(item):.20}")

    def draw(self, scene: Scene, width: float, height: float) -> None:
        scene.rect(0, 0, width, height, radius=10, fill=TABLE)
        board, plan = self._board, fit(self._board, 22, 10, width - 44, height - 34)
        size, ground = max(7, min(plan.radius, 26)), Overlay(board, "")
        has_shapes = all("shape" in fields for _, fields in board.nodes(data=True))
        for a, b in board.edges:
            scene.line([plan.centres[a], plan.centres[b]], stroke=LINK, width=size / 8)
        for place, (x, y) in plan.centres.items():
            fill = self._owners.get(place) or ground.fill(place)
            tip = "\n".join([str(place), *self._marks[place]])
            option = option_about(self._view, place)
            if has_shapes:
                scene.polygon(plan.blobs[place], size / 2, fill=fill, option=option, tip=tip)
            else:
                scene.circle(x, y, size, fill=fill, option=option, tip=tip)
            if len(board) <= MOST_LABELS:
                scene.text(x, y, place, min(13, size * 0.7), text_on(fill), fit=2.1 * size)
        for place, (x, y) in plan.centres.items():
            for row, mark in enumerate(self._marks[place][:3]):
                wide, top = text_width(mark, 11, bold=True) + 6, y + size * 0.45 + 15 * row
                scene.rect(x - wide / 2, top, wide, 14, 7, fill="#ffe08a")
                scene.text(x, top + 7, mark, 11, "#222", bold=True)
            for rank, seat in enumerate(here := self._pawns[place]):
                across = 19 * (rank - (len(here) - 1) / 2)
                draw_piece(scene, self._view, x + across, y - size * 0.85, 10, seat)


def territory(view: View, graphs: list[Any], values: Mapping[str, Any]) -> Territory | None:
    """Pick the graph of which the state says most."""
    found = []
    for graph in graphs:
        with contextlib.suppress(PlaygroundError):  # Its attributes are none that a board can hold.
            found.append(Territory(view, board_of(graph), values))
    return max(found, key=lambda each: len(each.used), default=None)
