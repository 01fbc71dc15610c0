"""`pg.workbench`: what a program can ask of the widget. `screen.py` has what a person sees."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from playground.arguments import as_viewer
from playground.bots.names import TRAINED
from playground.bots.seating import Bot
from playground.checking.check import glance
from playground.checking.inspector import EndlessTurn
from playground.engine.errors import ParameterError, PlayError, PlaygroundError
from playground.engine.game import Game, as_rules
from playground.files import StrPath
from playground.lab.compare import Comparison
from playground.lab.playtest import Playtest
from playground.markup import html
from playground.match import Match
from playground.pages.display import game_title
from playground.rooms.journal.store import journal_path
from playground.rooms.room import Room, seating
from playground.rooms.sitting import Sitting
from playground.rooms.versions import Code, carried, is_same_game
from playground.widgets import notebook, parts
from playground.widgets.frame import Framed
from playground.widgets.panel import Panel
from playground.widgets.support import require_widgets
from playground.widgets.workbench.screen import Screen

Viewer = int | Literal["auto"] | None


def workbench(
    game: type[Game] | Game | Match,
    seed: int = 0,
    seats: Sequence[Bot | str] | None = None,
    viewer: Viewer = "auto",
    journal: StrPath | bool = True,
) -> Workbench:
    """Open a game, a rule set or a match, to tweak, play, rewind and playtest it.

    `seats` lists who sits where: "person", a bot's name, or a bot. `viewer` is the seat whose eyes
    it opens with, or None for the designer's; people who have secrets get the seat to play.
    `journal` is the file that keeps the work, by default beside the notebook, or False for none.
    """
    return Workbench(game, seed, seats, viewer, journal)


def _follow(sitting: Sitting, game: type[Game]) -> None:
    """Nobody asked to run the edited code, so it must not hang the cell that defines it."""
    sitting.code.pass_over()
    if isinstance(mistake := glance(game()), EndlessTurn):
        raise mistake
    sitting.follow(game)


class Workbench(Framed):
    """The widget. `rules`, `match`, `results` and `error` tell a program what it shows."""

    def __init__(
        self,
        game: type[Game] | Game | Match,
        seed: int,
        seats: Sequence[Bot | str] | None,
        viewer: Viewer = "auto",
        journal: StrPath | bool = True,
    ) -> None:
        require_widgets()
        rules = game.rules if isinstance(game, Match) else as_rules(game)
        self._seats = None if seats is None else seating(rules, seats)
        named = () if seats is None else zip(self._seats or (), seats, strict=True)
        self._trained = [bot for bot, seat in named if seat == TRAINED and callable(bot)]
        self._first_viewer = viewer if viewer == "auto" else as_viewer(rules, viewer)
        self._seed, self._journal, self._place = seed, journal_path(journal), notebook.this_cell()
        super().__init__()
        self._screen: Screen | None = None
        self._failure: tuple[Game, Code, PlayError]
        self._instead: list[Panel] = []  # What shows while there is no screen.
        self._followers: list[Callable[[], object]] = [self._changed]
        self._open(game if isinstance(game, Match) else rules)

    def _open(self, start: Game | Match) -> None:
        """Lay the table; or, if the setup fails, show only that and wait for an edit."""
        rules, sitting = start.rules if isinstance(start, Match) else start, None
        try:
            room = Room(
                start if isinstance(start, Match) else Match(rules, self._seed), self._seats
            )
        except PlayError as error:
            self._failure = rules, Code(type(rules)), error
        else:
            if self._first_viewer != "auto":
                room.view_as(self._first_viewer)
            sitting = Sitting(room, self._journal, self._place)
            if sitting.left_off and self._first_viewer == "auto":  # It may be the same deal.
                room.cover()
            sitting.trained |= dict.fromkeys(self._trained, sitting.version(rules).key)
        earlier = None
        if (sitting.code if sitting else self._failure[1]).has_name:
            earlier = notebook.follow_code(
                self._place, type(rules).__name__, sitting, self._follow_code, self._retire
            )
        if earlier and not sitting:  # Even an edit that is undone then goes on from it.
            earlier.just_edited = True
        parts.close_all(*self._instead)
        if sitting:
            self._screen = Screen(sitting, earlier, self._frame, self._followers)
            self.children = [self._frame, self._screen.box]
        else:
            heading, notice = Panel("heading"), Panel("notice")
            summary = inspect.cleandoc(type(rules).__doc__ or "").partition("\n")[0]
            heading.show(html("workbench.heading", game_title(rules), summary))
            notice.show(html("workbench.error", str(self._failure[2])))
            self._instead = [heading, notice]
            self.children = [self._frame, *self._instead]

    def _follow_code(self) -> None:
        screen = self._screen
        if screen and (game := screen.sitting.code.successor()):
            screen.act(partial(_follow, screen.sitting, game), own=False, pause=True)
        elif not screen and (game := self._failure[1].successor()):
            self._open(carried(self._failure[0], game()))
            self._changed()

    def _retire(self) -> None:
        if self._screen:
            self._screen.stop()

    @property
    def _shown(self) -> Screen:
        if self._screen is None:
            raise self._failure[2]
        return self._screen

    @property
    def rules(self) -> Game:
        """The rule set that the controls show. Assign other parameters to it, or edited code."""
        return self._screen.room.rules if self._screen else self._failure[0]

    @rules.setter
    def rules(self, rules: Game) -> None:
        game = type(self.rules)
        rules = rules() if isinstance(rules, type) and issubclass(rules, Game) else rules
        if not isinstance(rules, Game) or not is_same_game(type(rules), game):
            raise ParameterError(f"This workbench takes rules of {game.__name__}, old or new.")
        if screen := self._screen:
            screen.act(lambda: screen.sitting.tweak(as_rules(rules)), pause=True)
        else:
            self._open(rules)

    @property
    def match(self) -> Match:
        """The position on the table. Assign to it to put another there."""
        return self._shown.room.match

    @match.setter
    def match(self, match: Match) -> None:
        game = type(self.rules)
        if not isinstance(match, Match) or not is_same_game(type(match.rules), game):
            raise ParameterError(f"This workbench takes a match of {game.__name__}.")
        self._shown.act(lambda: self._shown.room.place(match), pause=True, hurry=False)

    @property
    def results(self) -> Playtest | Comparison | None:
        """The background playtest, as far as it has got."""
        return self._screen.playtests.results if self._screen else None

    @property
    def lab(self) -> dict[str, Any]:
        """What the lab's other tabs have found, by their titles: `bench.lab["Review"]`."""
        tools = self._screen.tools if self._screen else []
        return {tool.title: tool.result for tool in tools if tool.result is not None}

    @property
    def error(self) -> Exception | None:
        """The error on show, from the table or from the lab."""
        if self._screen is None:
            return self._failure[2]
        errors = self._screen.error, *(tab.error for tab in self._screen.lab_tabs)
        return next(filter(None, errors), None)

    @property
    def mistake(self) -> Exception | None:
        """What a brief `pg.check` found in the code."""
        return self._screen.alerts.mistake if self._screen else None

    @property
    def viewer(self) -> int | None:
        """The seat whose knowledge is shown, or None for the designer's. It can be assigned."""
        return self._shown.room.viewer

    @viewer.setter
    def viewer(self, seat: int | None) -> None:
        seat = as_viewer(self.rules, seat)
        self._shown.act(lambda: self._shown.room.view_as(seat))

    def carry_on(self) -> None:
        """Do what the button "Carry on where you left off" does, if there is one."""
        if self._screen:
            self._screen.act(self._screen.sitting.carry_on)

    def wait(self, seconds: float | None = None) -> None:
        """Wait for the work in the background to end."""
        if self._screen:
            self._screen.wait(seconds)

    def on_redraw(self, callback: Callable[[], object]) -> None:
        """Call a function whenever the table changes, to keep a display of your own in step."""
        self._followers.append(callback)

    def close(self) -> None:
        """End the work in the background, and let go of every widget."""
        if hasattr(self, "_followers") and self.comm is not None:
            notebook.stop_following(self._follow_code)
            if self._screen:
                self._screen.close()
            parts.close_all(*parts.descendants(self))
        super().close()

    def _still(self) -> str:
        try:
            return self._shown.table.still()
        except PlaygroundError as error:
            return html(
                "common.preformatted", self._screen.worded(error) if self._screen else error
            )

    def __repr__(self) -> str:
        return f"<Workbench {self.rules!r}>"
