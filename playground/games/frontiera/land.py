"""The grid, and the tables that the rules read from its graph."""

from functools import cache
from typing import NamedTuple

from playground import boards


class Land(NamedTuple):
    cells: set[str]
    near: dict[str, frozenset[str]]
    places: dict[str, tuple[int, int]]  # Column and row, from the north-west.
    from_gate: list[list[str]]  # For each side from north, the cells in the order they are given.


@cache
def land_of(size: int) -> Land:
    board = boards.square_board(size)
    places = {cell: (int(x), int(y)) for cell, (x, y) in board.nodes(data="pos")}

    def remoteness(cell: str, side: int) -> tuple[int, int, int]:
        x, y = places[cell]
        for _ in range(side):  # Turn the board until this side is north.
            x, y = y, size - 1 - x
        return (x - size // 2) ** 2 + y**2, y, -x

    orders = [sorted(board, key=lambda cell: remoteness(cell, side)) for side in range(4)]
    return Land(set(board), {c: frozenset(board[c]) for c in board}, places, orders)


def side_of(seat: int, players: int) -> int:
    """Count quarter turns clockwise from the north side. Two players face each other."""
    return 2 * seat if players == 2 else seat
