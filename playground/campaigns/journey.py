"""A campaign's match, read and played an episode at a time."""

from __future__ import annotations

from bisect import bisect_left

from playground.bots.names import Bots
from playground.campaigns import campaign, picture
from playground.campaigns.campaign import BASE, Campaign, Played
from playground.drawing.scene import Scene
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.engine.play.story import Wording
from playground.engine.play.view import View
from playground.files import StrPath
from playground.markup import html
from playground.match import Match


def as_campaign(rules: Game | type[Game]) -> Campaign:
    """Return rules whose endings lead on, or say why these do not."""
    rules = as_rules(rules)
    if not isinstance(rules, Campaign):
        name = type(rules).__name__
        raise ParameterError(f"{name} is no campaign. Write: class Saga(pg.Campaign, {name}).")
    if not rules.campaign:
        raise ParameterError(f"{rules!r} plays its base game alone. Give it campaign=True.")
    return rules


class Journey:
    """How far a campaign has got. Like its `match`, it never changes: playing gives another.

    >>> journey = Journey(Rematches)
    >>> journey.path, journey.play_episode().path
    ((0,), (0, 1))
    """

    def __init__(self, start: Match | Game | type[Game], seed: int = 0) -> None:
        self._rules = as_campaign(start.rules if isinstance(start, Match) else start)
        self._match = start if isinstance(start, Match) else Match(self._rules, seed)
        self._state: Campaign = self._match.state

    @property
    def match(self) -> Match:
        """The whole campaign so far, to play move by move."""
        return self._match

    @property
    def history(self) -> tuple[Played, ...]:
        """The games that are over: `scenario`, `ending`, `winners`, `turns` and `leads_to`."""
        return self._state.history

    @property
    def path(self) -> tuple[int, ...]:
        """The episodes reached, from 0, the base game."""
        return campaign.path(self._state)

    @property
    def unwritten(self) -> int | None:
        """The episode with no rules at which the campaign stopped, if it did."""
        last = self.path[-1]
        return None if last == BASE or last in self._rules.episodes else last

    def play_episode(self, bots: Bots = "random") -> Journey:
        """Let bots play the present game out, and stop at the first decision of the next."""
        match = self._match
        while not match.over and len(match.state.history) == len(self.history):
            match = match.step(bots)
        return Journey(match)

    def at(self, games: int) -> Journey:
        """Go back to the moment when so many games were over."""
        if games not in range(len(self.history) + 1):
            raise ParameterError(f"Go to a number from 0 to {len(self.history)}, not {games!r}.")
        match, moves = self._match, range(len(self._match.moves))
        move = bisect_left(moves, games, key=lambda n: len(match.at(n).state.history))
        return Journey(match.at(move))

    def save(self, path: StrPath) -> None:
        """Write the match's record. Resume with `pg.Journey(pg.load(path))`."""
        self._match.save(path)

    def picture(self) -> Scene:
        """Draw the episodes, with the path lit and those with no rules greyed."""
        return picture.draw(self._rules, self.path)

    def report(self, viewer: int | None = None) -> str:
        """Tell how each game ended and where the campaign stands, with a seat's knowledge."""
        rules, last = self._rules, self.path[-1]
        lines = [campaign.result(rules, game) for game in self.history]
        name, premise = campaign.heading(rules, last), campaign.premise(rules, last)
        if not self._match.over:
            lines += [f"{name} is being played.", premise]
        elif self.unwritten:
            lines += [f"{name} has no rules yet, so the campaign stops here.", premise]
            lines += ["It would receive:", *self._carried(self._match.view(viewer))]
        elif self.history[-1].leads_to:
            lines.append("The campaign has had all its episodes (max_episodes).")
        else:
            lines.append("The campaign is over.")
        return "\n".join(filter(None, lines))

    def _carried(self, view: View) -> list[str]:
        words = Wording(self._rules).format_field
        return [f"  {name}: {words(value, '')}" for name, value in view.carried().items()]

    def __repr__(self) -> str:
        return self.report()

    def _repr_html_(self) -> str:
        return str(html("common.journey", self.picture(), self.report()))
