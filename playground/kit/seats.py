"""Who wins, and who is next."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from playground.engine.errors import RulesError
from playground.engine.game import Game, seat_number
from playground.scores import points

BySeat = Callable[[int], Any] | Sequence[Any] | Mapping[int, Any]


def leaders(game: Game, *tie_breaks: BySeat, among: Iterable[int] | None = None) -> list[int]:
    """List the seats with the highest `score`, if the game has one, and then each tie-break.

    A tie-break is a list by seat, or a function of the seat. Seats that are still level share.

    >>> leaders(pg.Match(Pig).state), leaders(pg.Match(Pig).state, [2, 3])
    ([0, 1], [1])
    """
    score = getattr(game, "score", None)
    keys = [*([lambda seat: points(score(seat))] if score else []), *tie_breaks]
    if not keys:
        raise RulesError("leaders() needs a score(self, player) method, or a list by seat.")
    seats = list(range(game.players) if among is None else among)
    for key in keys:
        if not callable(key) and not (isinstance(key, Collection) and len(key) == game.players):
            raise RulesError(f"A tie-break is a function, or a list by seat, not {key!r:.60}.")
        values = {seat: key(seat) if callable(key) else key[seat] for seat in seats}
        seats = [seat for seat in seats if values[seat] == max(values.values())]
    return seats


def next_seat(
    game: Game, player: int, skip: Callable[[int], object] | Collection[Any] = (), step: int = 1
) -> int | None:
    """Find the next seat round the table that is not skipped: `player` itself last; or None.

    `skip` is a set of seats, a list of True and False by seat, or a function of the seat.

    >>> next_seat(Pig(), 0), next_seat(Pig(), 0, skip={1}), next_seat(Pig(), 0, [True, True])
    (1, 0, None)
    """
    player, seats = seat_number(game, player, "The seat to start from"), range(game.players)
    if callable(skip):
        skipped = {seat for seat in seats if skip(seat)}
    elif isinstance(skip, Mapping):
        skipped = {seat for seat in skip if skip[seat]}
    elif len(skip) == len(seats) and all(type(x).__name__.startswith("bool") for x in skip):
        skipped = {seat for seat, is_out in enumerate(skip) if is_out}
    elif len(skipped := {seat_number(game, x, "A seat to skip") for x in skip}) < len(skip):
        raise RulesError(f"skip={skip} is unclear. Give seats, or True and False for each seat.")
    after = ((player + step * (n + 1)) % len(seats) for n in seats)
    return next((seat for seat in after if seat not in skipped), None)
