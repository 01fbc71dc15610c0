"""Tile laying on a shared grid, and an opponent who takes the most points on offer."""

import playground as pg

TILES = [
    pg.Card(f"{colour} {shape}", colour=colour, shape=shape)
    for colour in ("red", "blue", "green", "gold")
    for shape in ("sun", "moon", "star", "leaf")
] * 2


class Mosaic(pg.Game):
    """Lay a tile beside another. Each neighbour pays 2 for its colour, and 1 for its shape."""

    size = pg.Param(5, low=3, high=5)

    def setup(self):
        self.bag = pg.Zone(TILES)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in range(2)]
        self.laid = pg.Zone(seen_by=pg.EVERYONE)
        self.shuffle(self.bag)
        for hand in self.hands:
            self.bag.deal(hand, 3)
        self.grid = {(self.size // 2, self.size // 2): self.bag.deal(self.laid)[0]}
        self.points = [0, 0]

    def neighbours(self, cell):
        row, column = cell
        around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        return [self.grid[other] for other in around if other in self.grid]

    def open_cells(self):
        cells = [(row, column) for row in range(self.size) for column in range(self.size)]
        return [cell for cell in cells if cell not in self.grid and self.neighbours(cell)]

    def pay(self, tile, cell):
        near = self.neighbours(cell)
        return sum(2 * (t.colour == tile.colour) + (t.shape == tile.shape) for t in near)

    def turn(self, player):
        hand = self.hands[player]
        tile = self.choose(player, hand, "Pick a tile")
        cell = self.choose(player, self.open_cells(), "Lay it", about=tile)
        self.points[player] += self.pay(tile, cell)
        hand.move(tile, self.laid)
        self.grid[cell] = tile
        if len(self.grid) == self.size**2:
            best = max(self.points)
            self.end("full", [seat for seat in range(2) if self.points[seat] == best])
        self.bag.deal(hand)

    def score(self, player):
        return self.points[player]


def tiler(view, options, rng):
    """Lay the tile and cell that pay the most now."""
    if view.about:
        return max(options, key=lambda cell: view.pay(view.about, cell) + 0.1 * rng.random())
    cells = view.open_cells()
    return max(options, key=lambda tile: max(view.pay(tile, c) for c in cells) + 0.1 * rng.random())
