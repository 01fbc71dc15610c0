"""Making boards. Each is a set of shapes; cells that share a side are neighbours."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from string import ascii_lowercase

import networkx as nx
import shapely

from playground.boards.board import MAX_CELLS, Board, make_board
from playground.engine.errors import BoardError, unknown
from playground.engine.play.chance import Stream
from playground.engine.values import FrozenDict

Point = tuple[float, float]
SIDE = 100  # Of the square that a potato board fills.
_PLAIN = FrozenDict()
_IMAGES: dict[str, Callable[[float, float], Point]] = {
    "mirror": lambda x, y: (SIDE - x, y),
    "turn": lambda x, y: (SIDE - x, SIDE - y),
}


def square_board(columns: int, rows: int | None = None) -> Board:
    """Make a grid, from a1 at the top left. Corners do not touch.

    >>> list(square_board(3).neighbors("b1"))
    ['a1', 'c1', 'b2']
    """
    rows = columns if rows is None else rows
    _check_size(min(columns, rows), columns * rows)
    shapes: dict[str, list[Point]] = {
        f"{_letters(x)}{y + 1}": [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        for y in range(rows)
        for x in range(columns)
    }
    return _tiled(f"grid{columns}" + f"x{rows}" * (rows != columns), shapes)


def hex_board(side: int) -> Board:
    """Make a hexagon of hexagons, with so many on each side. Each row starts at a.

    >>> hex_board(3)
    <Board hex19: 19 cells, 42 borders>
    """
    _check_size(side, 3 * side * (side - 1) + 1)
    corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
    shapes = {}
    for row in range(2 * side - 1):
        indent = abs(row - side + 1)
        for column in range(2 * side - 1 - indent):
            x, y = 2 * column + indent + 1, 3 * row + 2
            shapes[f"{_letters(column)}{row + 1}"] = [
                (round((x + dx) * math.sqrt(3), 3), float(y + dy)) for dx, dy in corners
            ]
    return _tiled(f"hex{len(shapes)}", shapes)


def potato_board(cells: int = 25, seed: int = 0, symmetry: str | None = None) -> Board:
    """Make uneven blobs that fill a square, numbered from 1 in reading order.

    They are Voronoi cells. A contact too short to be obvious counts as a corner, not a border.
    With the `symmetry` "mirror" or "turn", one half is the image of the other.

    >>> len(potato_board(30, seed=4))
    30
    """
    _check_size(cells - 1, cells)
    if symmetry not in (None, *_IMAGES):
        raise BoardError(unknown("symmetry", symmetry, _IMAGES))
    rng, width = Stream(seed), SIDE / math.sqrt(cells)
    while True:
        sites = sorted(
            _scatter(cells, width, rng, _IMAGES.get(symmetry or "")),
            key=lambda p: (p[1] // width, p[0]),
        )
        frame = shapely.box(0, 0, SIDE, SIDE)
        regions = shapely.voronoi_polygons(
            shapely.multipoints(sites), extend_to=frame, ordered=True
        )
        clipped = shapely.clip_by_rect(shapely.get_parts(regions), 0, 0, SIDE, SIDE)
        points, owners = shapely.get_coordinates(clipped, return_index=True)
        rings: list[list[Point]] = [[] for _ in sites]
        for owner, (x, y) in zip(owners.tolist(), points.round(2).tolist(), strict=True):
            rings[owner].append((x, y))
        shapes = {str(number): ring[:-1] for number, ring in enumerate(rings, 1)}
        board = _tiled(f"potatoes {seed}", shapes, shortest=width / 4)
        if nx.is_connected(board):
            return board


def _scatter(
    count: int, width: float, rng: Stream, image: Callable[[float, float], Point] | None
) -> list[Point]:
    """Throw darts at the square, keeping those that land clear of the others, and their images."""
    sites: list[Point] = []
    squares: dict[tuple[int, int], list[Point]] = {}

    def keep(x: float, y: float) -> None:
        sites.append((x, y))
        column, row = int(x // width), int(y // width)
        for near in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            squares.setdefault(near, []).append((x, y))

    if image and count % 2:
        keep(SIDE / 2, SIDE / 2)
    gap, margin, draw = 0.8 * width, 0.3 * width, rng.random
    while len(sites) < count:
        x, y = margin + draw() * (SIDE - 2 * margin), margin + draw() * (SIDE - 2 * margin)
        near = squares.get((int(x // width), int(y // width)), [])
        for a, b in [*near, image(x, y)] if image else near:
            if (x - a) * (x - a) + (y - b) * (y - b) < gap * gap:
                gap *= 1 - 0.03 / count  # So that a crowded square cannot hold things up for ever.
                break
        else:
            keep(x, y)
            if image:
                keep(*image(x, y))
    return sites


def _tiled(name: str, shapes: dict[str, list[Point]], shortest: float = 0) -> Board:
    """Join the cells that share a side. A side that is nobody else's puts its cell on the rim."""
    sides: dict[tuple[Point, Point], list[str]] = {}
    for cell, shape in shapes.items():
        for a, b in zip(shape, shape[1:] + shape[:1], strict=True):
            if a != b:
                sides.setdefault((a, b) if a < b else (b, a), []).append(cell)
    rim = {cells[0] for cells in sides.values() if len(cells) == 1}
    number = {cell: index for index, cell in enumerate(shapes)}
    pairs = [c for side, c in sides.items() if len(c) == 2 and math.dist(*side) > shortest]
    pairs.sort(key=lambda pair: (number[pair[0]], number[pair[1]]))
    cells = {
        cell: FrozenDict(pos=_centre(shape), rim=cell in rim, shape=tuple(shape))
        for cell, shape in shapes.items()
    }
    return make_board(cells, [(a, b, _PLAIN) for a, b in pairs], FrozenDict(name=name))


def _centre(shape: Sequence[Point]) -> Point:
    """Find a polygon's centre of gravity; shapely would take longer to be asked."""
    area = x = y = 0.0
    x0, y0 = shape[-1]
    for x1, y1 in shape:
        cross = x0 * y1 - x1 * y0
        area, x, y = area + cross, x + (x0 + x1) * cross, y + (y0 + y1) * cross
        x0, y0 = x1, y1
    return round(x / (3 * area), 2), round(y / (3 * area), 2)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + ascii_lowercase[column % 26]


def _check_size(side: int, cells: int) -> None:
    if not isinstance(cells, int) or side < 1 or cells > MAX_CELLS:
        raise BoardError(f"Cannot make a board of that size: use 2 to {MAX_CELLS:,} cells.")
