"""The grid, and the tables that the rules read from its graph."""

from collections.abc import Iterable
from functools import cache

from playground import boards

Area = int  # A set of cells, with a bit for each: `|` joins two, and `&` gives what they share.


class Land:
    """A square board. Playtests ask what touches an area on every turn, so that is looked up.

    >>> land = Land(3)
    >>> land.cells(land.border(land.area(["a1", "c3"])))
    ['b1', 'a2', 'c2', 'b3']
    """

    def __init__(self, size: int) -> None:
        board, self.size = boards.square_board(size), size
        self.places = {cell: (int(x), int(y)) for cell, (x, y) in board.nodes(data="pos")}
        self.bit = {cell: 1 << index for index, cell in enumerate(board)}
        self.near = {cell: self.area(board[cell]) for cell in board}
        self.whole = self.area(board)
        self.from_gate = [self._from_gate(side) for side in range(4)]
        # For each run of ten cells, the names and the border of every part of it.
        self._names: list[list[list[str]]] = []
        self._borders: list[list[Area]] = []
        for first in range(0, len(board), 10):
            names: list[list[str]] = [[]]
            borders = [0]
            for cell in list(board)[first : first + 10]:
                names += [[*part, cell] for part in names]
                borders += [border | self.near[cell] for border in borders]
            self._names.append(names)
            self._borders.append(borders)

    def area(self, cells: Iterable[str]) -> Area:
        return sum({self.bit[cell] for cell in cells})

    def cells(self, area: Area) -> list[str]:
        """Name the cells of an area, in reading order."""
        cells: list[str] = []
        for names in self._names:
            if part := area & 1023:
                cells += names[part]
            area >>= 10
        return cells

    def border(self, area: Area) -> Area:
        """Gather the cells that touch any cell of an area."""
        border = 0
        for borders in self._borders:
            border |= borders[area & 1023]
            area >>= 10
        return border

    def _from_gate(self, side: int) -> list[str]:
        """List the cells in the order that a camp on this side is given them."""

        def remoteness(cell: str) -> tuple[int, int, int]:
            x, y = self.places[cell]
            for _ in range(side):  # Turn the board until this side is north.
                x, y = y, self.size - 1 - x
            return (x - self.size // 2) ** 2 + y**2, y, -x

        return sorted(self.places, key=remoteness)

    def __deepcopy__(self, memo: object) -> "Land":
        return self


land_of = cache(Land)


def side_of(seat: int, players: int) -> int:
    """Count quarter turns clockwise from the north side. Two players face each other."""
    return 2 * seat if players == 2 else seat
