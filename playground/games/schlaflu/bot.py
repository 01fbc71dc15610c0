"""A rule-of-thumb player, quick enough to play hundreds of games while a slider moves."""

from random import Random

from playground.games.schlaflu.state import SchlafluState


def builder_bot(view: SchlafluState, options: list[str], rng: Random) -> str:
    """Finish figures, build pairs that can spread, and keep special moves for a good target."""
    me = view.acting
    step = view.chosen[0] if view.chosen else None
    if view.options[-1] in ("stop", "pass"):
        return "Bombe" if view.score(me) <= view.score(1 - me) else options[-1]
    if "none" in view.options:
        return view.names[me] if view.names[me] in options else "none"

    # A rival who is ahead can win by getting blocked, so points come first until there is a lead.
    hurry = view.score(me) < view.score(1 - me) + (not view.schlaflus_left[1 - me])

    def worth(option: str) -> float:
        if option == "Bombe":
            return max(blast_worth(view, me, star) for star in view.bomb_targets(me)) - 3
        if option == "Schlaflu":
            return -2
        if view.must_bomb or step == "Bombe":
            return blast_worth(view, me, option)
        return pawn_worth(view, me, option, hurry)

    return max(options, key=lambda option: worth(option) + rng.random())


def pawn_worth(view: SchlafluState, me: int, cell: str, hurry: bool) -> float:
    pawns = view.pawns.get(cell, ())
    mine, room = pawns.count(me), view.cell_capacity - len(pawns)
    if room < 1:
        return view.spy_points
    if room == 1 and mine < len(pawns):
        return 2 + (
            view.even_points if 2 * (mine + 1) == view.cell_capacity else view.uneven_points
        )
    if room == 2 and mine < len(pawns):
        return -1.5  # The rival would lay the last pawn.
    free = sum(other not in view.pawns for other in view.land.touching[cell])
    if hurry and mine > 1:
        return 2 + mine
    if room == 1:  # A Star cannot spread, and invites a Bombe: it can wait.
        return 0.3
    if mine == 1:  # A pair cannot be chained, so it keeps the way open.
        return 1.5 + free / 3
    return 1 if mine else 0.4 + free / 5


def blast_worth(view: SchlafluState, me: int, star: str) -> float:
    hit = {star, *view.land.touching[star]}
    lost = [figure for figure in view.figures() if hit.intersection(figure.cells)]
    pawns = [owner for cell in hit for owner in view.pawns.get(cell, ())]
    points = sum(-figure.points if figure.owner == me else figure.points for figure in lost)
    return points + (pawns.count(1 - me) - pawns.count(me)) / 4


def rusher_bot(view: SchlafluState, options: list[str], rng: Random) -> str:
    """Make one Star, waste the Schlaflu, and stop: a player who is blocked ends the game."""
    own = [cell for cell, pawns in view.pawns.items() if view.acting in pawns]
    return next((wish for wish in [*own, "stop", "none"] if wish in options), options[0])
