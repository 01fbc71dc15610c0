"""The workbench's cards and tabs round one sitting, redrawn after each change."""

from __future__ import annotations

import inspect
import threading

import ipywidgets as w

from playground.engine.clauses import clauses
from playground.engine.errors import (
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RecordError,
    explain,
)
from playground.lab.running.jobs import PATIENCE
from playground.markup import html
from playground.pages.display import game_title
from playground.rooms.files import WouldReplace
from playground.rooms.notices import without_seed
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.frame import Frame, later
from playground.widgets.notices import Change, NoticeBar
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Alerts
from playground.widgets.workbench.controls import RulesCard
from playground.widgets.workbench.history import HistoryTab
from playground.widgets.workbench.opinions import Opinions
from playground.widgets.workbench.outside import PeopleTool, PrintTool
from playground.widgets.workbench.papers import FilesTab, RulebookTab
from playground.widgets.workbench.playing import TableCard
from playground.widgets.workbench.playtests import PlaytestCard
from playground.widgets.workbench.story import StoryCard
from playground.widgets.workbench.tables import TablesTab
from playground.widgets.workbench.tool import Tool
from playground.widgets.workbench.tools import TOOLS

PACE = 0.45  # Seconds between moves that play themselves.
LOOK = 0.7  # Seconds between looks at the spreadsheets of cards.
RETRY = 5  # Seconds between tries at a journal that cannot be written.
HIDDEN = "Something went wrong. The details may give away secrets: view as designer."


class Screen:
    """Every card changes the sitting through `act`, and shows it in its `show`."""

    def __init__(
        self, sitting: Sitting, earlier: Sitting | None, frame: Frame, followers: list[Change]
    ) -> None:
        self.sitting, self.room, self._followers = sitting, sitting.room, followers
        self.error: Exception | None = None
        self._lock, self._ticket, act = threading.RLock(), 0, self.act
        self._heading, self.alerts, self._notices = (
            Panel("heading"),
            Alerts(sitting, act),
            NoticeBar(act),
        )
        self.table = TableCard(sitting, act)
        self._story = StoryCard(self.room, act, self.table.go_to_stop, self._read_clause)
        beside = self.table.planning.panel, self.table.answering.typing.add_class("pg-typing")
        self.opinions = Opinions(self.room, act)
        self._story.box.children = [*beside, *self._story.box.children, *self.opinions.rows]
        self._history = HistoryTab(sitting, act)
        self.playtests = PlaytestCard(sitting, act, self.select, self._history.show)
        self._rules = RulesCard(sitting, act, self.playtests.verdict)
        self.tools = [tool(sitting, act) for tool in (PrintTool, PeopleTool, *TOOLS)]
        self.tables = TablesTab(sitting, act)
        self._rulebook = RulebookTab(sitting)
        self._files = FilesTab(sitting, act, self._notices.offer, frame.download)
        pages = {
            "Table": w.Box([self.table.box, self._story.box]).add_class("pg-play"),
            **({self.tables.title: self.tables.box} if self.tables.is_needed else {}),
            "Playtest": self.playtests.box,
            "History": self._history.box,
            "Rulebook": self._rulebook.box,
            "Notes & files": self._files.box,
            **{tool.title: tool.box for tool in self.tools},
        }
        self.tabs = w.Tab(list(pages.values()), titles=list(pages)).add_class("pg-area-lab")
        self.tabs.observe(lambda _: self._show_tab(), "selected_index")
        cards = self._heading, self.alerts.panel, self.tabs, self._notices.panel, self._rules.box
        self.box = w.Box(cards).add_class("pg-grid")
        self.table.autoplay.observe(lambda change: self._tick() if change.new else None, "value")
        act(lambda: sitting.take_over(earlier) if earlier else None, own=False)
        self._is_stopped = False
        later(LOOK, self._watch)

    def _watch(self) -> None:
        if not self._is_stopped:
            later(LOOK, self._watch)
            with self._lock:
                self.alerts.look_at_sheets()

    @property
    def lab_tabs(self) -> list[PlaytestCard | Tool]:
        return [self.playtests, *self.tools]

    def act(
        self,
        change: Change,
        pause: bool = False,
        own: bool = True,
        at_table: bool = False,
        hurry: bool = True,
    ) -> None:
        """Make a change, redraw, keep it in the journal, and let any bot that is due reply.

        `pause` ends autoplay. A change is a person's `own` unless a bot or an edit makes it. One
        that is `at_table` brings that tab up. Where no event loop runs, bots reply if in a `hurry`.
        """
        with self._lock:
            self._ticket += 1
            error, viewer, self.error = self.error, self.room.viewer, None
            if own:
                with self.sitting.working():
                    self._attempt(change)
            else:
                self._attempt(change)
            if viewer is not None and self.room.viewer is None:  # The designer comes to read it.
                self.error = self.error or error
            if isinstance(self.error, WouldReplace):
                self._notices.ask(self.error, change)
            if at_table and not self.error:
                self.select("Table")
            if pause:
                self.table.autoplay.value = False
            if self._wants_tick() and not self._soon(PACE, self._tick) and hurry:
                while self._wants_tick():
                    self._attempt(self._move_on)
            self._redraw()
            self._keep()

    def _attempt(self, work: Change) -> bool:
        try:
            work()
        except Exception as error:
            self.error = self.error or error
            return False
        return True

    def _soon(self, seconds: float, action: Change) -> bool:
        """Do something in a moment, unless anything else is done first."""
        ticket = self._ticket
        return later(seconds, lambda: action() if ticket == self._ticket else None)

    def _wants_tick(self) -> bool:
        room = self.room
        plays = self.table.autoplay.value and not room.match.over and room.awaited is None
        return not self.error and bool(plays or room.owes_reply)

    def _move_on(self) -> None:
        self.room.bot_move() if self.room.owes_reply else self.room.skip(1)

    def _tick(self) -> None:
        if self._wants_tick():
            self.act(self._move_on, own=not self.room.owes_reply)

    def _keep(self) -> None:
        self.sitting.keep()
        self.alerts.show()
        self._show_tab()
        if (keeper := self.sitting.keeper) and keeper.is_behind:
            self._soon(RETRY, self._keep)

    def _redraw(self) -> None:
        room, table = self.room, self.table
        if not self._attempt(table.show_position):
            table.picture.show("")
        if not self._attempt(self._story.show):
            self._story.hide()
        if self.error or room.match.over or room.awaited is not None:
            table.autoplay.value = False
        table.show_controls()
        self.opinions.show()
        if self.tables.box not in self.tabs.children and self.tables.is_needed:
            self.add_tab(self.tables.title, self.tables.box)
        for card in (self._rules, self.tables, self._rulebook, self._files, *self.lab_tabs):
            self._attempt(card.show)
        summary = inspect.cleandoc(type(room.rules).__doc__ or "").partition("\n")[0]
        self._heading.show(html("workbench.heading", game_title(room.rules), summary))
        note = room.notes.get(room.cursor) if room.viewer is None else None
        self._notices.show([room.notice, f"Note: {note}" if note else ""], self.worded(self.error))
        for follower in self._followers:
            follower()

    def worded(self, error: Exception | None) -> str:
        """Tell the viewer as much of an error as they may know."""
        room = self.room
        if error is None:
            return ""
        is_plain = isinstance(error, ParameterError | IllegalMove | RecordError | WouldReplace)
        if room.viewer is not None and not is_plain:
            return HIDDEN
        if isinstance(error, IllegalMove):
            return without_seed(error)
        if not isinstance(error, PlayError):
            return str(error) if isinstance(error, PlaygroundError) else explain(error)
        place = f"\nAfter move {room.cursor}, seed={room.match.seed}."
        return str(error) + place if error.seed is None else str(error)

    def add_tab(self, title: str, page: w.Widget) -> None:
        """Add a tab next to the table's."""
        pages, titles = list(self.tabs.children), list(self.tabs.titles)
        self.tabs.children = [pages[0], page, *pages[1:]]
        self.tabs.titles = [titles[0], title, *titles[1:]]

    def select(self, title: str) -> None:
        self.tabs.selected_index = self.tabs.titles.index(title)

    def _show_tab(self) -> None:
        """Let the tab in sight do what is too slow to do for all."""
        in_sight = self.tabs.children[self.tabs.selected_index or 0]
        self._history.in_sight = in_sight is self._history.box
        self._history.show()
        for tool in self.tools:
            if tool.box is in_sight:
                tool.prepare()

    def _read_clause(self, number: int) -> None:
        self._rulebook.marked = list(clauses(self.room.rules))[number]
        self._rulebook.show()
        self.select("Rulebook")

    def wait(self, seconds: float | None) -> None:
        for tab in self.lab_tabs:
            tab.wait(seconds)

    def stop(self) -> None:
        """End whatever would go on by itself."""
        self._ticket, self._is_stopped = self._ticket + 1, True
        self.table.autoplay.value = False
        for tab in self.lab_tabs:
            tab.stop()

    def close(self) -> None:
        self.stop()
        self.wait(2 * PATIENCE)
        self.sitting.keep()
        parts.close_all(*self.table.seats, self.tables.box, self._rules.preset)
