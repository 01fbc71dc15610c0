"""What a designer can change, and what follows from it: the map, the seats, the terms of combat."""

from __future__ import annotations

import contextlib
from typing import Any, ClassVar, Self

import playground as pg
from playground import boards
from playground.games.diplomacy.maps.checking import Fault, faults, playable
from playground.games.diplomacy.maps.completing import Graph, complete, follow
from playground.games.diplomacy.maps.map import Map, map_of
from playground.games.diplomacy.orders.position import Terms


def _seats_fault(players: object, rules: Parameters) -> str | None:
    most = len(rules.map.powers)
    fewest = max(2, most - len(rules.map.neutral_first))
    if type(players) is int and fewest <= players <= most:
        return None
    return f"this map is for {most if fewest == most else f'{fewest} to {most}'} players."


class Parameters(pg.Game):
    """The parameters of Diplomacy. Each house rule has its own, so that they can be mixed."""

    players = pg.Param(
        7,
        low=5,
        high=7,
        choices=[3],
        custom=lambda n: n,
        check=_seats_fault,
        doc="Italy, then Austria, is neutral with fewer",
    )
    board: pg.Param[boards.Board | str] = pg.Param(
        "europe", choices=["europe", "three-powers"], custom=playable, doc="The map"
    )
    combat = pg.Param(
        "francqueville", choices=["francqueville", "classic"], doc="Classic ignores the next three"
    )
    stacking = pg.Param(True, doc="A region holds any number of a power's units")
    support_break = pg.Param(
        "force", choices=["force", "any"], doc="The attack that breaks a support"
    )
    convoy_break = pg.Param(
        "force", choices=["force", "dislodged"], doc="What breaks a convoy", assumed=True
    )
    support_border = pg.Param(True, doc="Supporting an attack needs a border with its origin")
    straits = pg.Param(True, doc="Fleets pass between the Black Sea and the Aegean")
    typed_arsenals = pg.Param(True, doc="An arsenal keeps an army, or else a fleet")
    losses_first = pg.Param(True, doc="Units are removed before arsenals are gained")
    bonn = pg.Param(True, doc="Bonn is a fourth German home")
    iceland = pg.Param(True, doc="Iceland is a neutral arsenal")
    stp_coast = pg.Param(
        "north", choices=["north", "south"], doc="Where Russia's northern fleet starts"
    )
    win_arsenals = pg.Param(18, low=5, high=36, doc="Arsenals needed to win (assumed)")
    max_years = pg.Param(10, low=1, high=50, doc="Years before the game is scored (assumed)")

    presets: ClassVar = {
        "francqueville": {},
        "classic": {
            "combat": "classic",
            "stacking": False,
            "support_break": "any",
            "convoy_break": "dislodged",
            "support_border": False,
            "straits": False,
            "typed_arsenals": False,
            "losses_first": False,
            "bonn": False,
            "iceland": False,
            "stp_coast": "south",
        },
    }

    def __init__(self, **changes: Any) -> None:
        if "board" in changes and "players" not in changes:
            with contextlib.suppress(pg.BoardError):  # The parameter's own check reports it.
                changes["players"] = len(playable(changes["board"]).graph["powers"])
        super().__init__(**changes)

    def replace(self, **changes: Any) -> Self:
        """Return these rules with some parameters changed. A new map seats all its powers."""
        if changes.get("board", self.board) != self.board and "players" not in changes:
            changes["players"] = Parameters(board=changes["board"]).players
        return super().replace(**changes)

    @property
    def map(self) -> Map:
        return map_of(self.board, self.bonn, self.iceland, self.stp_coast)

    def plain_board(self) -> boards.Board:
        """Give the map as these rules play it: without Bonn, say. A variant can start from it."""
        from playground.games.diplomacy.maps.plain import plain_board

        return plain_board(self.map)

    def tokens_to_print(self) -> dict[tuple[int, str], int]:
        """Give each power more of each kind than it is likely to need."""
        kinds, each = ("army", "fleet", "arsenal", "fleet arsenal"), len(self.map.arsenals) // 3
        return {(seat, kind): each for seat in range(self.players) for kind in kinds}

    def mend_board(self, board: Graph, before: Graph) -> None:
        """After an edit in the studio, let crossings, units, powers and straits follow."""
        follow(board, before)

    def board_faults(self, board: Graph) -> list[Fault]:
        """Tell the studio what keeps a map from being played on."""
        complete(board := board.copy())
        return list(faults(board))

    @property
    def terms(self) -> Terms:
        classic = self.combat == "classic"
        return Terms(
            self.map,
            classic,
            self.stacking and not classic,
            self.support_break,
            self.convoy_break,
            self.support_border,
            self.straits,
            self.typed_arsenals,
            self.losses_first,
        )

    @property
    def powers(self) -> tuple[str, ...]:
        """The powers that are played, by seat."""
        map = self.map
        neutral = map.neutral_first[: len(map.powers) - self.players]
        return tuple(power for power in map.powers if power not in neutral)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(power.title() for power in self.powers)

    @property
    def seat_colours(self) -> tuple[str, ...]:
        return tuple(self.map.colours[power] for power in self.powers)
