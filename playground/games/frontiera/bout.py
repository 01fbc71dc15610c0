"""A turn's card and what came of it, and the skills that bots bring to it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import playground as pg
from playground.games.frontiera.challenge import Challenge

Games = tuple[Any, ...]  # Subclasses of Challenge, which mypy would not let `cache` hash.
CELLS = ["no cell", "1 cell", *(f"{count} cells" for count in range(2, 82))]


@dataclass(slots=True)
class Bout:
    """A défi, or a duel if there is a `rival`. It names the mini-game, but holds none of it."""

    player: int
    rival: int | None
    number: int  # On the card: the most that a défi may stake, or what a duel must.
    game: str
    level: int
    stake: int = 0
    chance: float | None = None  # Of the roll that settled it, if a bot rolled.
    outcome: str = ""  # For the player: won, lost or drawn.
    cells: list[str] = field(default_factory=list)  # Those that have changed hands.


@cache
def every_card(top: int, games: Games) -> tuple[tuple[int, type[Challenge], int], ...]:
    return tuple(
        (n, game, level) for n in range(1, top + 1) for game in games for level in range(3)
    )


def skills_fault(skills: Any, rules: pg.Game) -> str | None:
    numbers = isinstance(skills, tuple) and all(type(skill) in (int, float) for skill in skills)
    if numbers and rules.players <= len(skills) <= 4 and 0.1 <= min(skills) <= max(skills) <= 10:
        return None
    return f"give a number from 0.1 to 10 for each of the {rules.players} seats."
