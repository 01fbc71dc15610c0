"""`pg.host`, and the console from which the designer watches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import anywidget
import ipywidgets as w
import segno
from markupsafe import Markup

from playground.bots.names import TRAINED, known_bots
from playground.bots.seating import Bot, bot_name
from playground.engine.errors import ParameterError, PlaygroundError
from playground.engine.game import Game, as_rules
from playground.files import StrPath
from playground.hosting.gathering import Gathering
from playground.hosting.screens import public_picture, waiting
from playground.hosting.session import Session
from playground.markup import html
from playground.match import Match, history_of
from playground.pages.display import game_title, picture
from playground.rooms.room import PERSON
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.frame import Framed, later
from playground.widgets.panel import STATIC, Panel
from playground.widgets.support import require_widgets
from playground.widgets.workbench.controls import RulesCard

LOOK, LAST_LINES = 0.3, 40  # Seconds between looks at the game.


def host(
    game: type[Game] | Game | Match,
    seats: Sequence[Bot | str] | None = None,
    network: bool | str = False,
    port: int | None = None,
    seed: int | None = None,
    deadline: float | None = None,
    messages: bool | None = None,
    resume: bool = True,
    journal: StrPath | bool = True,
) -> Host:
    """Host one match, with a secret link for each "person" among the `seats`: by default, all.

    Phones need `network=True`. `deadline` is the seconds allowed for a decision, and `messages`
    lets seats write to one another. Unless told not to `resume`, it takes up its unfinished game.
    """
    require_widgets()
    return Host(Session(game, seats, network, port, seed, deadline, messages, resume, journal))


class Invitations(anywidget.AnyWidget):
    _esm = (STATIC / "invitations.js").read_text(encoding="utf-8")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.add_class("pg-invitations").on_msg(lambda *_: self.show())

    def show(self) -> None:
        rows = [
            (self._session.name(seat), link, Markup(_code(link)))
            for seat, link in self._session.links.items()
        ]
        self.send(str(html("hosting.invitations", rows)))


def _code(link: str) -> str:
    return str(segno.make_qr(link).svg_inline(light="#fff", omitsize=True))


class _Tweaks(Sitting):
    """Lets the workbench's Rules card tweak a hosted game."""

    def __init__(self, gathering: Gathering) -> None:
        super().__init__(gathering.room, None)
        self._gathering = gathering

    def tweak(self, rules: Game) -> None:
        self._gathering.tweak(rules)


class Host(Framed):
    """The console. It has the `match`, `rules` and `links`, and a method for each button."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._gathering = session, session.gathering
        self._refusal, self._shown, self._is_showing = "", object(), False
        self._status, self._notice = Panel("status"), Panel("notice")
        self._picture, self._story = Panel("picture"), Panel("story")
        self._rules = RulesCard(_Tweaks(self._gathering), self._act, Panel("hidden"))
        self._invitations = Invitations(session)
        self._secrets = w.Checkbox(description="Show secrets", indent=False)
        self._secrets.observe(lambda _: self._show(), "value")
        self._seats = [w.Dropdown() for _ in self._gathering.room.seats]
        for seat, dropdown in enumerate(self._seats):
            dropdown.observe(partial(self._seated, seat), "value")
        self._pause = self._button("Pause", "Pause, or go on", self._toggle)
        buttons = parts.row(
            self._pause,
            self._button("Take back", "Take back a person's last move", self.take_back),
            self._button("Stop", "Stop hosting. The game stays in the journal", self.stop),
            self._secrets,
        )
        table = parts.card("table", self._status, self._picture, buttons, parts.row(*self._seats))
        story = parts.card("story", parts.row(parts.title("Story")), self._story)
        reach, heading = Panel("reach"), Panel("heading")
        reach.show(html("workbench.remark", " ".join([session.reach, *session.remarks])))
        heading.show(html("workbench.heading", game_title(self.rules), ""))
        pages = [parts.page(reach, self._invitations), w.Box([table, story]).add_class("pg-play")]
        tabs = w.Tab(pages, titles=["Links", "Table"]).add_class("pg-area-lab")
        grid = w.Box([heading, tabs, self._notice, self._rules.box]).add_class("pg-grid")
        self.children = [self._frame, grid]
        self._watch()

    @property
    def match(self) -> Match:
        """The game so far, secrets included."""
        return self._gathering.match

    @property
    def rules(self) -> Game:
        """Assign other parameters to tweak the game. It is refused if a move stops being legal."""
        return self.match.rules

    @rules.setter
    def rules(self, rules: Game) -> None:
        if type(rules := as_rules(rules)) is not type(self.rules):
            raise ParameterError("That is other code. Run the cell that hosts the game again.")
        self._gathering.tweak(rules)

    @property
    def links(self) -> dict[int | None, str]:
        """Each person's link by seat, and under None the shared screen's. Keep them unprinted."""
        return dict(self._session.links)

    @property
    def error(self) -> str:
        """What went wrong in the rules, a bot or the journal, if that is why it is paused."""
        return self._gathering.error

    def pause(self) -> None:
        self._gathering.pause(True)

    def go_on(self) -> None:
        self._gathering.pause(False)

    def take_back(self) -> None:
        """Undo a person's last move, with the bots' replies."""
        self._gathering.take_back()

    def sit(self, seat: int, occupant: Bot | str) -> None:
        """Give a seat to a bot, or to a "person"."""
        self._gathering.sit(seat, occupant)
        self._invitations.show()

    def stop(self) -> None:
        """Stop listening. The game stays in the journal."""
        self._session.stop()

    def close(self) -> None:
        if hasattr(self, "_session") and self.comm is not None:
            self.stop()
            parts.close_all(*parts.descendants(self))
        super().close()

    def _toggle(self) -> None:
        self._gathering.pause(not self._gathering.is_paused)

    def _button(self, label: str, tip: str, change: Callable[[], object]) -> w.Button:
        return parts.button(label, tip, partial(self._act, change))

    def _seated(self, seat: int, change: Any) -> None:
        if not self._is_showing:
            self._act(partial(self.sit, seat, change.new))

    def _act(self, change: Callable[[], object], *_: Any, **__: Any) -> None:
        self._refusal, self._shown = "", None
        try:
            change()
        except PlaygroundError as error:
            self._refusal = str(error)
        self._show()

    def _watch(self) -> None:
        if self.comm is not None:
            if not self._gathering.is_closed:
                later(LOOK, self._watch)
            self._show()

    def _show(self) -> None:
        gathering, present = self._gathering, self._session.server.present
        with gathering.lock:
            match, seats, status = gathering.match, [*gathering.room.seats], waiting(gathering)
        for turn, seat, word in gathering.play.flags[-1:]:
            status += f" {self._session.name(seat)} found turn {turn} {word}."
        self._status.show("The host has stopped." if gathering.is_closed else status)
        self._pause.description = "Go on" if gathering.is_paused else "Pause"
        if self._shown != (shown := (match, self._secrets.value, seats, present)):
            self._shown = shown
            self._show_seats(seats, present)
            self._rules.show()
            try:
                self._show_table(match, self._secrets.value)
            except PlaygroundError as error:
                self._refusal = str(error)
            self._changed()
        trouble = self._refusal or gathering.error
        self._notice.show(html("workbench.error", trouble) if trouble else "")

    def _show_seats(self, seats: list[Any], present: set[int | None]) -> None:
        known = [PERSON, *(bot for bot in known_bots(type(self.rules)) if bot != TRAINED)]
        self._is_showing = True
        for seat, (dropdown, occupant) in enumerate(zip(self._seats, seats, strict=True)):
            person = "person" if seat in present else "person, away"
            offered = known if occupant in known else [*known, occupant]
            named = [(person if x == PERSON else f"{bot_name(x)} bot", x) for x in offered]
            dropdown.description = self._session.name(seat)
            parts.offer(dropdown, named, occupant)
        self._is_showing = False

    def _show_table(self, match: Match, secrets: bool) -> None:
        lines = history_of(match).lines(None if secrets else match.rules.players)[-LAST_LINES:]
        self._story.show(html("workbench.story", [(0, line, False) for line in lines], []))
        self._picture.show(parts.svg(picture(match.view()) if secrets else public_picture(match)))

    def _still(self) -> str:
        return html("common.paragraph", f"{game_title(self.rules)}, hosted. {self._told}")

    @property
    def _told(self) -> str:
        with self._gathering.lock:
            return waiting(self._gathering)

    def __repr__(self) -> str:
        return f"<Host of {self.rules!r}: {self._told} {self._session.reach}>"
