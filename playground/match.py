"""`pg.Match`: the engine's match, with the bots that have names, its record and its pictures."""

from __future__ import annotations

import math
from collections.abc import Iterable

from playground.boards import values as graphs
from playground.bots.names import Bots, seat_bots
from playground.bots.seating import Seated
from playground.engine.game import Game
from playground.engine.play.match import BaseMatch, as_viewer, go_on, moves_made
from playground.engine.saving.files import StrPath


class Match(BaseMatch):
    """A game in progress, paused at a decision, or over. Playing on gives a new match.

    >>> match = Match(Pig).play("roll").play("hold")
    >>> match.player, match.options
    (1, ('roll', 'hold'))
    >>> match.at(1).play("roll").moves
    ('roll', 'roll')
    """

    __slots__ = ()

    def finish(self, bots: Bots = "random") -> Match:
        """Let bots play to the end."""
        return _played(self, bots, math.inf)

    def step(self, bots: Bots = "random") -> Match:
        """Let a bot make the next move."""
        return _played(self, bots, 1)

    def save(self, path: StrPath, branches: Iterable[Match] | None = None) -> None:
        """Write a JSON record, with other lines of play if given, that `pg.load` opens."""
        from playground.engine.saving import record

        record.save(self, self.branches if branches is None else tuple(branches), path, graphs)

    def export(self, path: StrPath, viewer: int | None = None) -> None:
        """Write one HTML page that steps through the game. A seat's holds no rival's secret."""
        from playground.pages.match import export

        export(self, path, as_viewer(self.rules, viewer))

    def _repr_html_(self) -> str:
        from playground.drawing.display import match_html

        return str(match_html(self))


def load(path: StrPath, game: Game | type[Game] | None) -> Match:
    from playground.engine.saving import record

    return record.load(Match, path, game, graphs)


def _played(match: Match, bots: Bots, moves: float) -> Match:
    made = moves_made(match)
    seated = Seated(seat_bots(match.rules, bots), match.seed, Match, made)
    return go_on(match, lambda run, asked: seated(run, asked) if run.moves < made + moves else None)
