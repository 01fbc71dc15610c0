"""A workbench with a campaign's map, which follows the table."""

from __future__ import annotations

from collections.abc import Sequence

import ipywidgets as w
from markupsafe import Markup

from playground.bots.seating import Bot
from playground.campaigns.campaign import Campaign
from playground.campaigns.journey import Journey
from playground.engine.game import Game
from playground.markup import html
from playground.match import Match
from playground.widgets import parts
from playground.widgets.frame import Framed
from playground.widgets.panel import Panel
from playground.widgets.workbench.bench import workbench

FITTED = '<svg style="max-width:100%;height:auto"'


def campaign_workbench(
    start: type[Game] | Game | Match | Journey,
    seed: int = 0,
    seats: Sequence[Bot | str] | None = None,
) -> CampaignBench:
    """Open a campaign in the workbench, with its map, to step through it game by game."""
    return CampaignBench(start if isinstance(start, Journey) else Journey(start, seed), seats)


class CampaignBench(Framed):
    """The widget. `journey` is how far the table has got, and `bench` is the workbench."""

    def __init__(self, journey: Journey, seats: Sequence[Bot | str] | None) -> None:
        self.bench = workbench(journey.match, seats=seats)
        super().__init__()
        self._screen = screen = self.bench._shown
        self._map, self._report, self._stage = Panel("map"), Panel("report"), Panel("episode")
        self._back = parts.button(
            "Back a game",
            "Go to the start of a game",
            lambda: screen.act(self._go_back, pause=True),
        )
        self._on = parts.button(
            "Play this game out",
            "Let bots finish this game",
            lambda: screen.act(self._go_on, pause=True),
        )
        screen.add_tab("Campaign", parts.page(w.VBox([self._map, self._report])))
        header = parts.row(self._stage.add_class("pg-grow"), self._back, self._on)
        self.children = [self._frame, header.add_class("pg-campaign"), self.bench]
        self.bench.on_redraw(self._show)
        self._show()

    @property
    def journey(self) -> Journey:
        return Journey(self.bench.match)

    def _show(self) -> None:
        room, match = self._screen.room, self.bench.match
        self._changed()
        if not (isinstance(match.rules, Campaign) and match.rules.campaign):
            self._map.show("")
            for panel in (self._report, self._stage):
                panel.show(html("workbench.campaign_off"))
            self._back.disabled = self._on.disabled = True
            return
        journey, covered = self.journey, room.awaited is not None
        report = journey.report(room.viewer)  # Only a campaign that is over tells of a seat's own.
        self._map.show(Markup(journey.picture().svg().replace("<svg", FITTED, 1)))
        self._report.show(html("common.lines", report))
        self._stage.show(html("common.paragraph", report.splitlines()[len(journey.history)]))
        self._back.disabled, self._on.disabled = covered or not match.moves, covered or match.over

    def _go_back(self) -> None:
        """Go to the start of this game or, from there, to that of the one before."""
        journey = self.journey
        starts = (journey.at(games).match for games in range(len(journey.history), -1, -1))
        made = len(journey.match.moves)
        self._screen.room.place(next((m for m in starts if len(m.moves) < made), journey.match))

    def _go_on(self) -> None:
        room = self._screen.room
        room.place(self.journey.play_episode(room.house_bot).match)

    def close(self) -> None:
        """Stop the playtest, and let go of every widget."""
        if hasattr(self, "_stage") and self.comm is not None:
            self.bench.close()
            parts.close_all(*parts.descendants(self))
        super().close()

    def _still(self) -> str:
        return Markup(self._map.html + self._report.html)

    def __repr__(self) -> str:
        return f"<Campaign workbench {self.bench.rules!r}>"
