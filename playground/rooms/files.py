"""A room's lines in a file that can be sent to someone."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playground.boards import values as graphs
from playground.engine.errors import PlaygroundError, RecordError
from playground.engine.game import Game
from playground.engine.saving.record import dump
from playground.match import history_of, load, match_of, replay
from playground.rooms.branches import branches_of
from playground.rooms.room import Room


class WouldReplace(PlaygroundError):
    """A question for the person. If they agree, call `allow` and try again."""

    def __init__(self, path: Path, allow: Callable[[], None]) -> None:
        super().__init__(f"{path} exists already.")
        self.allow = allow


class Files:
    """Lets a file be replaced without asking only if it was opened or saved here."""

    def __init__(self, *opened: Path) -> None:
        self._ours = set(opened)

    def claim(self, path: Path) -> Path:
        if path not in self._ours and os.path.exists(path):
            raise WouldReplace(path, lambda: self.adopt(path))
        self.adopt(path)
        return path

    def adopt(self, path: Path) -> None:
        self._ours.add(path)


def named(typed: str, suffix: str = "") -> Path:
    """Make a path of a typed name, with this suffix in place of one of ours."""
    name = typed.strip()
    if suffix:
        name = name.removesuffix(".json").removesuffix(".html") + suffix
    if not os.path.basename(name).rsplit(".", 1)[0].strip(". "):
        raise RecordError("Give the file a name.")
    return Path(os.path.expanduser(name))


def save_lines(room: Room, path: Path, up_to_date: Callable[[Game], Game]) -> None:
    """Write every line, the present one first. A file has one code, so that is the latest."""
    lines = []
    for branch in sorted(room.lines, key=lambda branch: branch is not room.branch):
        tip, rules = branch.tip, up_to_date(branch.tip.rules)
        try:
            dump(history_of(tip), graphs)
        except RecordError as error:
            room.notices.tell(f"“{branch.name}” is left out. {error}")
            continue
        if rules is not tip.rules:
            tip = replay(tip, rules).match
            room.notices.tell(f"“{branch.name}” is saved as far as the present code can play it.")
        lines.append(match_of(replace(history_of(tip), name=branch.name)))
    if not lines:
        raise RecordError("There is nothing else to save.")
    lines[0].save(path, lines[1:])


def open_lines(room: Room, path: Path, game: type[Game]) -> None:
    room.open_all(branches_of(load(path, game)))
