"""A workbench under a campaign's map, which follows the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import default_bot
from playground.bots.seating import Bot
from playground.campaigns.campaign import Campaign
from playground.campaigns.journey import Journey
from playground.engine.errors import PlaygroundError
from playground.engine.game import Game
from playground.markup import html
from playground.match import Match
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.bench import workbench

FITTED = '<svg style="max-width:100%;height:auto"'


def campaign_workbench(
    start: type[Game] | Game | Match | Journey,
    seed: int = 0,
    seats: Sequence[Bot | str] | None = None,
) -> CampaignBench:
    """Open a campaign in the workbench, under its map, to step through it game by game."""
    return CampaignBench(start if isinstance(start, Journey) else Journey(start, seed), seats)


class CampaignBench(w.VBox):  # type: ignore[misc]
    """The widget. `journey` is how far the table has got, and `bench` is the workbench."""

    def __init__(self, journey: Journey, seats: Sequence[Bot | str] | None) -> None:
        self.bench = workbench(journey.match, seats=seats)
        self._map, self._report = Panel("map"), Panel("report")
        self._map.layout = w.Layout(flex="3 1 480px", padding="0 14px 0 0")
        self._report.layout = w.Layout(max_height="170px", overflow="auto")
        self._back = parts.button("Back a game", "Go to the start of a game", self._go_back)
        self._on = parts.button("Play this game out", "Let bots finish this game", self._go_on)
        buttons = parts.row(parts.title("Campaign"), self._back, self._on)
        side = w.VBox([buttons, self._report], layout={"flex": "1 1 290px"})
        card = parts.card("campaign", w.HBox([self._map, side], layout={"flex_flow": "row wrap"}))
        self._header = w.VBox([card], layout={"margin": "0 0 10px"}).add_class("pg-workbench")
        super().__init__([self._header, self.bench])
        self.bench.on_redraw(self._show)
        self._show()

    @property
    def journey(self) -> Journey:
        return Journey(self.bench.match)

    def _show(self) -> None:
        match = self.bench.match
        if not (isinstance(match.rules, Campaign) and match.rules.campaign):
            self._map.show("")
            self._report.show(html("workbench.campaign_off"))
            self._back.disabled = self._on.disabled = True
            return
        journey = self.journey
        self._map.show(Markup(journey.picture().svg().replace("<svg", FITTED, 1)))
        self._report.show(html("common.lines", journey.report(self.bench.viewer)))
        self._back.disabled, self._on.disabled = not match.moves, match.over

    def _go_back(self) -> None:
        """Go to the start of this game or, from there, to that of the one before."""
        journey = self.journey
        starts = (journey.at(games).match for games in range(len(journey.history), -1, -1))
        made = len(journey.match.moves)
        self.bench.match = next((m for m in starts if len(m.moves) < made), journey.match)

    def _go_on(self) -> None:
        bot = default_bot(type(self.bench.rules))
        try:
            self.bench.match = self.journey.play_episode(bot).match
        except PlaygroundError as error:
            hidden = "Something went wrong. The details may give away secrets: view as designer."
            self._report.show(
                html("workbench.error", str(error) if self.bench.viewer is None else hidden)
            )

    def close(self) -> None:
        """Stop the playtest, and let go of every widget."""
        if hasattr(self, "_header"):
            self.bench.close()
            for widget in (*parts.descendants(self._header), self._header):
                widget.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Campaign workbench {self.bench.rules!r}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Add the map and the report, for a notebook that is read with no kernel."""
        still = self._map.html + self._report.html
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self), "text/html": still}
