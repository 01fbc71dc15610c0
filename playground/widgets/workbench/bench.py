"""The workbench: four cards round one table, redrawn after each change."""

from __future__ import annotations

import asyncio
import inspect
import threading
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from playground.arguments import as_viewer
from playground.bots.names import seat_bots
from playground.bots.seating import Bot
from playground.checking.check import glance
from playground.drawing.display import game_title, match_html
from playground.engine.clauses import clauses
from playground.engine.errors import (
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RecordError,
    explain,
)
from playground.engine.game import Game, as_rules
from playground.lab.compare import Comparison
from playground.lab.playtest import Playtest
from playground.lab.running.jobs import PATIENCE
from playground.markup import html
from playground.match import Match, history_of
from playground.rooms.room import PERSON, Room
from playground.widgets import parts
from playground.widgets.panel import Panel, StyledPanel
from playground.widgets.support import require_widgets
from playground.widgets.workbench.controls import RulesCard
from playground.widgets.workbench.papers import RulebookTab, SavingTab
from playground.widgets.workbench.playing import TableCard
from playground.widgets.workbench.playtests import PlaytestCard
from playground.widgets.workbench.story import StoryCard
from playground.widgets.workbench.tools import TOOLS, Tool

PACE = 0.45  # Seconds between moves that play themselves.


def workbench(
    game: type[Game] | Game | Match, seed: int = 0, seats: Sequence[Bot | str] | None = None
) -> Workbench:
    """Open a game, a rule set or a match, to tweak, play, rewind and playtest it.

    `seats` lists who sits where: "person", a bot's name, or a bot.
    """
    return Workbench(game, seed, seats)


class Workbench(w.VBox):  # type: ignore[misc]
    """The widget. `rules`, `match`, `results` and `error` tell a program what it shows."""

    def __init__(
        self, game: type[Game] | Game | Match, seed: int, seats: Sequence[Bot | str] | None
    ) -> None:
        require_widgets()
        rules = game.rules if isinstance(game, Match) else as_rules(game)
        if seats is not None:
            seat_bots(rules, ["random" if seat == PERSON else seat for seat in seats])
        super().__init__()
        self.add_class("pg-workbench")
        self._baseline, self._lock, self._ticket = rules, threading.RLock(), 0
        self._error: Exception | None = None
        self.mistake: Exception | None = None  # What a brief `pg.check` found on opening.
        heading = StyledPanel("heading")
        summary = inspect.cleandoc(type(rules).__doc__ or "").partition("\n")[0]
        heading.show(html("workbench.heading", game_title(rules), summary))
        try:
            self._room = Room(game if isinstance(game, Match) else Match(rules, seed), seats)
        except PlayError as error:  # With no first position, there is only the error to show.
            self._error, self.children = error, [heading, notice := Panel("notice")]
            notice.show(html("workbench.error", str(error)))
            return
        self._rules_card = RulesCard(rules, self._tweak)
        self._table_card = TableCard(self._room, self._act)
        self._story_card = StoryCard(self._table_card.go_to_stop, self._read_clause)
        self._rulebook, self._saving = RulebookTab(), SavingTab(self._room, self._act)
        self._playtest_card = PlaytestCard(self._room, self._rebase, self._open_game)
        self._tools = [tool(lambda: self.rules, self._open_game) for tool in TOOLS]
        self._followers: list[Callable[[], object]] = []
        pages = {"Playtest": self._playtest_card.box} | {
            tool.title: tool.box for tool in self._tools
        }
        pages |= {"Rulebook": self._rulebook.box, "Notes and saving": self._saving.box}
        self._tabs = tabs = w.Tab(list(pages.values()), titles=list(pages)).add_class("pg-area-lab")
        cards = self._rules_card, self._table_card, self._story_card
        self.mistake, self._warning = glance(rules), Panel("mistake")
        self.children = [
            heading,
            self._warning,
            w.Box([*(card.box for card in cards), tabs]).add_class("pg-grid"),
        ]
        self._table_card.autoplay.observe(
            lambda change: self._tick() if change.new else None, "value"
        )
        self._act(lambda: None)

    @property
    def rules(self) -> Game:
        """The rule set that the controls show. Assign to it to move them."""
        return self._room.rules if self._opened else self._baseline

    @rules.setter
    def rules(self, rules: Game) -> None:
        if type(rules) is not type(self.rules):
            raise ParameterError(f"This workbench takes rules of {type(self.rules).__name__}.")
        self._tweak(lambda _: rules)

    @property
    def _opened(self) -> bool:
        return hasattr(self, "_playtest_card")

    @property
    def _lab_tabs(self) -> list[PlaytestCard | Tool]:
        return [self._playtest_card, *self._tools] if self._opened else []

    @property
    def match(self) -> Match:
        """The position on the table. Assign to it to put another there."""
        if not self._opened and self._error:
            raise self._error
        return self._room.match

    @match.setter
    def match(self, match: Match) -> None:
        if not isinstance(match, Match) or type(match.rules) is not type(self.rules):
            raise ParameterError(f"This workbench takes a match of {type(self.rules).__name__}.")
        self._act(lambda: self._room.place(match), pause=True)

    @property
    def results(self) -> Playtest | Comparison | None:
        """The background playtest, as far as it has got."""
        return self._playtest_card.results if self._opened else None

    @property
    def error(self) -> Exception | None:
        """The error on show, from the table or from the lab."""
        return self._error or next((tab.error for tab in self._lab_tabs if tab.error), None)

    @property
    def viewer(self) -> int | None:
        """The seat whose knowledge is shown, or None for the designer's. It can be assigned."""
        return self._room.viewer

    @viewer.setter
    def viewer(self, seat: int | None) -> None:
        seat = as_viewer(self.match.rules, seat)
        self._act(lambda: self._room.view_as(seat))

    def wait(self, seconds: float | None = None) -> None:
        """Wait for the work in the background to end."""
        for tab in self._lab_tabs:
            tab.background.wait(seconds)

    def on_redraw(self, callback: Callable[[], object]) -> None:
        """Call a function whenever the table changes, to keep a display of your own in step."""
        self._followers.append(callback)

    def close(self) -> None:
        """End the work in the background, and let go of every widget."""
        if self._opened and self.comm is not None:
            self._ticket += 1
            for tab in self._lab_tabs:
                tab.stop()
            self.wait(2 * PATIENCE)
            spare = [*self._table_card.seats, self._rules_card.preset]
            for widget in [
                *spare,
                *(d for root in (self, *spare) for d in parts.descendants(root)),
            ]:
                widget.close()
        super().close()

    def _tweak(self, change: Callable[[Game], Game]) -> None:
        def tweak() -> None:
            if (rules := change(self.rules)) != self.rules:
                self._room.tweak(rules)

        self._act(tweak, pause=True)

    def _open_game(self, match: Match, move: int | None, name: str) -> None:
        self._playtest_card.keep_results_for(match.rules)
        self._act(lambda: self._room.open(match, move, name), pause=True)

    def _read_clause(self, number: int) -> None:
        self._rulebook.marked = list(clauses(self.rules))[number]
        self._rulebook.show(self.rules, self._baseline)
        self._tabs.selected_index = self._tabs.titles.index("Rulebook")

    def _rebase(self) -> None:
        self._baseline = self.rules
        self._act(lambda: None, pause=True)

    def _act(self, change: Callable[[], object], pause: bool = False, own: bool = True) -> None:
        """Make a change and redraw, showing any error. Unless told to `pause`, let bots go on."""
        with self._lock:
            self._ticket += 1
            error, viewer, self._error = self._error, self._room.viewer, None
            if own:
                self._room.announce("")
            self._attempt(change)
            if self._room.viewer != viewer:  # The designer may have come to read it.
                self._error = error
            self._redraw(pause)
            if not pause and self._wants_tick():
                self._schedule()

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except Exception as error:
            self._error = self._error or error
            return False
        return True

    def _redraw(self, pause: bool) -> None:
        room, card = self._room, self._table_card
        if not self._attempt(card.show_position):
            card.picture.show("")
        if not self._attempt(lambda: self._story_card.show(room)):
            self._story_card.hide()
        if pause or self._error or room.match.over:
            card.autoplay.value = False
        card.show_controls()
        card.show_notice(self._error_text())
        self._rules_card.show(room.rules, self._baseline)
        self._rulebook.show(room.rules, self._baseline)
        self._saving.show()
        warning = html("workbench.error", f"pg.check found a mistake.\n{self.mistake}")
        self._warning.show(warning if self.mistake and room.viewer is None else "")
        self._playtest_card.follow(room.rules, self._baseline)
        for follower in self._followers:
            follower()

    def _error_text(self) -> str:
        error = self._error
        if error is None:
            return ""
        if self._room.viewer is not None and not isinstance(
            error, ParameterError | IllegalMove | RecordError
        ):
            return "Something went wrong. The details may give away secrets: view as designer."
        if not isinstance(error, PlayError):
            return str(error) if isinstance(error, PlaygroundError) else explain(error)
        place = f"\nAfter move {self._room.cursor}, seed={self.match.seed}."
        return str(error) + place if error.seed is None else str(error)

    def _wants_tick(self) -> bool:
        room = self._room
        replies = room.bot_is_due and PERSON in room.seats
        return not self._error and bool(self._table_card.autoplay.value or replies)

    def _tick(self) -> None:
        self._act(lambda: self._room.skip(1), own=False)

    def _schedule(self) -> None:
        """Play the next move in a moment, or at once where no event loop runs."""
        ticket = self._ticket

        def tick() -> None:
            with self._lock:
                if ticket == self._ticket and self._wants_tick():
                    self._tick()

        try:
            asyncio.get_running_loop().call_later(PACE, tick)
        except RuntimeError:
            while self._wants_tick() and not self.match.over:
                self._attempt(lambda: self._room.skip(1))
            self._redraw(pause=False)

    def __repr__(self) -> str:
        return f"<Workbench {self.rules!r}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Add the picture and the story, for a notebook that is read with no kernel."""
        try:
            still = match_html(history_of(self.match), self.match.view(self._room.viewer))
        except PlayError as error:
            still = html("common.preformatted", error)
        return {
            **super()._repr_mimebundle_(**kwargs),
            "text/plain": repr(self),
            "text/html": str(still),
        }
