"""A rule-of-thumb player, who bets as much as the odds are worth."""

from random import Random
from typing import Any

from playground.games.frontiera.state import FrontieraState


def settler_bot(view: FrontieraState, options: list[Any], rng: Random) -> Any:
    """Take défis while land is free, never stake the last cell, and then duel the leader."""
    me = view.seat or 0
    mine, near = view.territories[me], view.land.near
    if view.about:  # Keep the territory in one lump.
        best = max if view.about == "take" else min
        return best(options, key=lambda cell: (near[cell] & mine).bit_count() + rng.random())
    if view.bout and 1 in view.options:
        chance, free = view.defi_chance(me, view.bout.level), view.neutral().bit_count()

        def gain(stake: int) -> float:
            ruin = 10 * (stake == view.score(me) and not view.last_cell_safe)
            return chance * min(view.win_multiplier * stake, free) - (1 - chance) * (stake + ruin)

        return max(options, key=gain)
    if "defi" in options:
        return "defi"
    sizes = {f"duel {view.names[seat]}": view.score(seat) for seat in range(view.players)}
    return max(options, key=sizes.__getitem__)
