"""Frontiera's parameters and state: what the rules, the bot and the picture all read."""

from typing import Any

import playground as pg
from playground import boards
from playground.games.frontiera.bank import Bank, as_bank
from playground.games.frontiera.bout import Bout, skills_fault
from playground.games.frontiera.land import Area, Land


class FrontieraState(pg.Game):
    """Territories on a grid, and the bots' odds. `Frontiera` adds the rules of play."""

    players = pg.Param(4, low=2, high=4, doc="Seats")
    size = pg.Param(7, choices=[5, 7, 9], doc="Side of the board")
    start_cells: pg.Param[Any] = pg.Param(
        "die", low=1, high=6, choices=["die"], doc="Cells that each player starts with"
    )
    win_multiplier = pg.Param(2, low=1, high=4, doc="Cells gained for each one staked on a défi")
    minutes = pg.Param(12, low=1, high=60, doc="Length of a game")
    seconds_per_turn = pg.Param(20, low=5, high=120, doc="What a turn costs (assumed)")
    max_stake = pg.Param(3, low=1, high=10, doc="Highest number on a défi card", assumed=[5])
    max_duel_stake = pg.Param(3, low=1, high=10, doc="Highest number on a duel card (assumed)")
    success_chance = pg.Param(
        0.6, low=0, high=1, doc="Of a medium défi at skill 1", assumed=[0.4, 0.8]
    )
    skills: pg.Param[tuple[float, ...]] = pg.Param(
        (1, 1, 1, 1), check=skills_fault, doc="Each seat's skill as a bot, 0.1 to 10 (assumed)"
    )
    difficulty_factor = pg.Param(2, low=1.0, high=4.0, doc="1 makes all cards alike (assumed)")
    short_stake = pg.Param(
        "own", choices=["own", "matched"], doc="If a duellist is short of cells", assumed=True
    )
    adjacent_gains = pg.Param(True, doc="Cells gained must touch your territory", assumed=True)
    last_cell_safe = pg.Param(False, doc="A lost défi spares your last cell", assumed=True)
    real_clock = pg.Param(False, doc="Our proposal: people play against real time")
    questions: pg.Param[Bank | str] = pg.Param(
        "built_in", choices=["built_in"], custom=as_bank, doc="Quizzes and riddles, or your file"
    )

    names = ("Yellow", "Red", "Green", "Blue")
    seat_colours = ("#f2c230", "#e0483e", "#2fb573", "#3d8bfd")

    land: Land
    territories: list[Area]
    bout: Bout | None  # The latest défi or duel.
    starter: int
    last_morpion: tuple[Bout, tuple[str, ...]] | None = None  # With its marks, once it is over.

    overtime: float = 0  # What a real clock has counted, less the usual cost of the turns.

    def seconds_left(self) -> float:
        return 60 * self.minutes - self.turns * self.seconds_per_turn - self.overtime

    def neutral(self) -> Area:
        return self.land.whole - sum(self.territories)

    def cells(self, player: int) -> list[str]:
        """Name the cells of a player's territory."""
        return self.land.cells(self.territories[player])

    def score(self, player: int) -> int:
        return self.territories[player].bit_count()

    def plain_board(self) -> boards.Board:
        return boards.square_board(self.size)

    def tokens_to_print(self) -> dict[tuple[int, str], int]:
        return {(seat, "cell"): self.size**2 for seat in range(self.players)}

    def defi_chance(self, seat: int, level: int) -> float:
        good: float = (
            self.success_chance * self.skills[seat] / self.difficulty_factor ** (level - 1.0)
        )
        return good / (good + (1 - self.success_chance))

    def duel_chance(self, seat: int, rival: int, level: int) -> float:
        power = self.difficulty_factor ** (level - 1.0)
        return float(1 / (1 + (self.skills[rival] / self.skills[seat]) ** power))
