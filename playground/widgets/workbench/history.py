"""The History tab: the versions and the games that the journal has."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from playground.engine.errors import RecordError
from playground.markup import html
from playground.rooms.journal.reading import KeptLine, KeptVersion, read_lines, read_versions
from playground.rooms.journal.writing import Keeper
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act

PAGE = 25
VERSIONS, NAMED, GAMES = "versions", "named versions", "games played"
OFF = "The journal is turned off, so there is no history."


class HistoryTab:
    """It reads the journal only while it is `in_sight`."""

    def __init__(self, sitting: Sitting, act: Act) -> None:
        self._sitting, self._act, self.in_sight = sitting, act, False
        self._count, self._lock = PAGE, threading.Lock()
        self._actions: list[Callable[[], object]] = []
        self.what = w.Dropdown(options=[VERSIONS, NAMED, GAMES], description="Show")
        self.what.observe(lambda _: self.show(), "value")
        self.name = w.Text(description="Call the present version", placeholder="a name")
        name = parts.button("Name it", "Name the present version", lambda: act(self._name))
        self.panel = Panel("history", lambda kind, number: self._actions[number]())
        controls = parts.row(self.what, self.name, name)
        parts.hide(controls, sitting.keeper is None)
        self.box = parts.page(controls, self.panel)

    def show(self) -> None:
        keeper = self._sitting.keeper
        if keeper is None:
            return self.panel.show(html("workbench.remark", OFF))
        if self.in_sight:
            with self._lock:
                actions: list[Callable[[], object]] = []
                try:
                    listing = self._listing(keeper, partial(_numbered, actions))
                except RecordError as error:
                    listing = html("workbench.error", str(error))
                self._actions = actions
                self.panel.show(listing)

    def _listing(self, keeper: Keeper, button: Callable[[Callable[[], object]], int]) -> str:
        sitting, game = self._sitting, self._sitting.code.game.__name__
        more = button(self._show_more)
        if self.what.value == GAMES:
            lines = read_lines(keeper.store, game, latest=self._count + 1)[::-1]
            games = [(line, button(partial(self._open, line))) for line in lines[: self._count]]
            rest = more if len(lines) > self._count else None
            return html("history.games", games, sitting.room.viewer is None, rest)
        found = [v for v in read_versions(keeper.store, game) if v.name or self.what.value != NAMED]
        rows = [
            (v, button(partial(self._bring_back, v)), button(partial(self._rebase, v)))
            for v in found[: -self._count - 1 : -1]
        ]
        present, baseline = (sitting.version(r).key for r in (sitting.room.rules, sitting.baseline))
        rest = more if len(found) > self._count else None
        return html("history.versions", rows, present, baseline, sitting.code.source, rest)

    def _show_more(self) -> None:
        self._count *= 2
        self.show()

    def _name(self) -> None:
        self._sitting.name_version(self.name.value)
        self.name.value = ""

    def _bring_back(self, version: KeptVersion) -> None:
        sitting = self._sitting
        self._act(lambda: sitting.tweak(sitting.recall(version)), pause=True)

    def _rebase(self, version: KeptVersion) -> None:
        sitting = self._sitting
        self._act(lambda: sitting.rebase(sitting.recall(version, old_code=True)), pause=True)

    def _open(self, line: KeptLine) -> None:
        self._act(lambda: self._sitting.open_line(line), pause=True, at_table=True)


def _numbered(actions: list[Callable[[], object]], action: Callable[[], object]) -> int:
    actions.append(action)
    return len(actions) - 1
