"""Schlaflu's parameters and state: what the rules, the bot and the picture all read."""

from __future__ import annotations

from abc import abstractmethod
from typing import Literal, NamedTuple

import playground as pg
from playground import boards
from playground.games.schlaflu.land import Land, Walls, playable

Pawns = dict[str, tuple[int, ...]]


class Figure(NamedTuple):
    kind: str  # Star, Chain, Loop, Mixed or Spy.
    owner: int
    cells: tuple[str, ...]
    points: int


def total(figures: list[Figure], player: int) -> int:
    return sum(figure.points for figure in figures if figure.owner == player)


class SchlafluState(pg.Game):
    """A board and its pawns. `Schlaflu` adds the moves, and what makes a figure."""

    players = pg.Param(2, choices=[2], doc="Seats")
    board: pg.Param[boards.Board | str] = pg.Param(
        "random",
        choices=["random", "grid5", "hex19", "hex37"],
        custom=playable,
        doc="A new board each game, or a fixed one",
    )
    cells = pg.Param(25, low=10, high=60, doc="Size of a random board", assumed=[20, 35])
    cell_capacity = pg.Param(4, low=3, high=6, doc="Pawns that fill a cell")
    star_points = pg.Param(4, low=0, high=10, doc="A full cell of one colour")
    uneven_points = pg.Param(3, low=0, high=10, doc="A full cell such as 3+1 (assumed)")
    even_points = pg.Param(2, low=0, high=10, doc="A full cell such as 2+2 (assumed)")
    chain_min = pg.Param(3, low=2, high=6, doc="Lone pawns in the shortest Chain")
    chain_offset = pg.Param(-1, low=-2, high=2, doc="A Chain scores its length plus this")
    schlaflus = pg.Param(1, low=0, high=3, doc="Schlaflus for each player")
    bombs: pg.Param[int | Literal["unlimited"]] = pg.Param(
        1, low=0, high=3, choices=["unlimited"], doc="Bombes for each player"
    )
    blast = pg.Param("all", choices=["all", "one"], doc="Neighbours that a Bombe takes")
    sadaka_entry = pg.Param(False, doc="Variant: spread against three enemies too")
    zamzam_spy = pg.Param(False, doc="Variant: plant a Spy on an enemy Star")
    spy_points = pg.Param(1, low=0, high=4, doc="What a Spy scores")
    collet_loop = pg.Param(False, doc="Variant: a closed Chain scores 1 more")
    bomb_target = pg.Param("any", choices=["any", "own"], doc="Stars you may bomb", assumed=True)
    enemy_breaks_chain = pg.Param(True, doc="You may spread into an enemy Chain", assumed=True)
    wall_cuts_chain = pg.Param(True, doc="A Chain cannot cross a wall", assumed=True)
    end_when = pg.Param("one", choices=["one", "both"], doc="Blocked players it takes to end")

    names = ("Pink", "Red")
    seat_colours = ("#f59ac2", "#c62828")

    land: Land
    pawns: Pawns  # Their owners, in order of arrival, for each cell that has any.
    takers: dict[str, int]  # Who filled each mixed cell.
    walls: Walls
    craters: set[str]
    landed: list[bool]
    schlaflus_left: list[int]
    bombs_used: list[int]
    must_bomb: bool  # The player is blocked, and has chosen to bomb rather than stop.
    acting: int
    last_cell: str | None

    @abstractmethod
    def figures(self, pawns: Pawns | None = None, walls: Walls | None = None) -> list[Figure]:
        """List the figures on the board, or on the board with other pawns and walls."""

    def score(self, player: int) -> int:
        """Only the figures now on the board count."""
        return total(self.figures(), player)

    def tokens_to_print(self) -> dict[tuple[int | None, str], int]:
        pawns = len(self.land.board) * self.cell_capacity // 2
        walls, craters = 2 * self.schlaflus, len(self.land.board) // 2
        return {
            (0, "pawn"): pawns,
            (1, "pawn"): pawns,
            (None, "wall"): walls,
            (None, "crater"): craters,
        }

    def bomb_targets(self, player: int) -> list[str]:
        if self.bombs != "unlimited" and self.bombs_used[player] >= self.bombs:
            return []
        full, anyones = self.cell_capacity, self.bomb_target == "any"
        stars = [
            cell
            for cell, here in self.pawns.items()
            if len(here) >= full and here.count(here[0]) >= full and (anyones or here[0] == player)
        ]
        return sorted(stars, key=self.land.bits.__getitem__) if stars else stars
