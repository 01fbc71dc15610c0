"""Playtesting a campaign: how often is each episode reached?"""

from __future__ import annotations

from typing import Any

from playground.bots.names import Bots
from playground.campaigns import campaign, picture
from playground.campaigns.campaign import BASE
from playground.campaigns.journey import Journey, as_campaign
from playground.drawing.scene import Scene
from playground.engine.errors import ParameterError, listing
from playground.engine.game import Game
from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.playtest import Playtest, playtest
from playground.markup import html


def playtest_campaign(
    rules: Game | type[Game], games: int = 1000, bots: Bots = "random", **options: Any
) -> Reach:
    """Let bots play whole campaigns. It takes the arguments of `pg.playtest`.

    >>> playtest_campaign(Rematches, games=20).rate(1)
    100% (95% interval 83 to 100%, 20 games)
    """
    measures = {**(options.pop("measures", None) or {}), "path": campaign.path}
    return Reach(playtest(as_campaign(rules), games, bots, measures=measures, **options))


class Reach:
    """How far campaigns got. `results` is their playtest, whose table has a column `path`."""

    def __init__(self, results: Playtest) -> None:
        self.results, self._rules = results, as_campaign(results.rules)
        self._numbers = sorted(n for column in picture.columns(self._rules) for n in column)

    def rate(self, scenario: int) -> Estimate:
        """Estimate the share of campaigns that reach an episode, whether or not it has rules."""
        if scenario not in self._numbers:
            known = listing(self._numbers)
            raise ParameterError(f"There is no episode {scenario!r}. Choose among: {known}.")
        return estimates.share([scenario in path for path in self.results.table["path"]])

    def journey(self, row: Any) -> Journey:
        """Open a campaign of the table, given its row or its row's number."""
        return Journey(self.results.match(row))

    def picture(self) -> Scene:
        """Draw the episodes, each with how often it is reached."""
        return picture.draw(self._rules, notes={n: self.rate(n).headline for n in self._numbers})

    def _rows(self) -> list[tuple[str, Estimate]]:
        rules = self._rules
        return [
            (
                campaign.heading(rules, n) + ("" if n in rules.episodes else ", no rules"),
                self.rate(n),
            )
            for n in self._numbers
            if n != BASE
        ]

    def _title(self) -> str:
        played = f"{len(self.results):,} campaigns, {self.results.bots}"
        return f"{self._rules!r}, {played} (95% intervals)"

    def __repr__(self) -> str:
        lines = [f"  {name}: {rate.headline} ({rate.interval})" for name, rate in self._rows()]
        return "\n".join([self._title(), *lines])

    def _repr_html_(self) -> str:
        rows = [[name, html("lab.figure", rate)] for name, rate in self._rows()]
        return str(html("lab.titled", self._title(), ["", "Reached"], rows, self.picture()))
