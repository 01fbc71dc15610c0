"""The mini-games for two players."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import playground as pg
from playground import boards
from playground.games.frontiera.challenge import CHALK, DIM, GLOW, SLATE, Challenge, Clicks
from playground.games.frontiera.land import land_of

SQUARES = [f"{column}{row}" for row in "123" for column in "abc"]
CENTRES = {square: (94 * (i % 3 - 1), 94 * (i // 3 - 1)) for i, square in enumerate(SQUARES)}
LINES = [
    frozenset(SQUARES[first + step * k] for k in range(3))
    for first, step in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]
]


class Race(Challenge):
    prompt = "Do the sums fast and with no mistake, unseen by your rival"

    @cached_property
    def sums(self) -> list[tuple[int, int, list[int]]]:
        """Two numbers to add, and four totals to pick from."""
        dice, top, sums = self.dice(), (20, 60, 200)[self.level], []
        for _ in range(3 + self.level):
            a, b = dice.randint(top // 3, top), dice.randint(top // 3, top)
            # Each total is as likely to be the right one, whatever its rank among the four.
            slip, ten = dice.choice([-2, -1, 1, 2]), dice.choice([-10, 10])
            sums.append((a, b, sorted(a + b + error for error in (0, slip, ten, slip + ten))))
        return sums

    def options(self, clicks: Clicks) -> list[int]:
        return self.sums[len(clicks)][2] if len(clicks) < len(self.sums) else []

    def merit(self, clicks: Clicks) -> int:
        return sum(a + b == click for (a, b, _), click in zip(self.sums, clicks, strict=True))

    def succeeded(self, clicks: Clicks) -> bool:
        return self.merit(clicks) == len(self.sums)

    def report(self, clicks: Clicks) -> str:
        return f"gets {self.merit(clicks)} of the {len(self.sums)} sums right"

    def picture(self, clicks: Clicks) -> pg.Scene:
        number = min(len(clicks) + 1, len(self.sums))
        a, b, totals = self.sums[number - 1]
        return self.poster(f"Sum {number} of {len(self.sums)}", f"{a} + {b}", totals)


class Maze(Challenge):
    prompt = "Cross the maze by the shortest way, unseen by your rival"

    @property
    def size(self) -> int:
        return 5 + 2 * self.level

    @cached_property
    def plan(self) -> tuple[dict[str, list[str]], list[str]]:
        """The doors from each cell, which are a random spanning tree, and the way out."""
        import networkx as nx

        grid: nx.Graph[str] = nx.Graph()
        dice, borders = self.dice(), boards.square_board(self.size).edges
        grid.add_weighted_edges_from((a, b, dice.random()) for a, b in borders)
        tree = nx.minimum_spanning_tree(grid)
        return {cell: sorted(tree[cell]) for cell in tree}, nx.shortest_path(tree, "a1", max(tree))

    def options(self, clicks: Clicks) -> list[str]:
        (doors, way), here = self.plan, clicks[-1] if clicks else "a1"
        return [] if here in (way[-1], "give up") else [*doors[here], "give up"]

    def merit(self, clicks: Clicks) -> float:
        return float("-inf") if "give up" in clicks else -len(clicks)

    def succeeded(self, clicks: Clicks) -> bool:
        return list(clicks) == self.plan[1][1:]

    def report(self, clicks: Clicks) -> str:
        if "give up" in clicks:
            return "gives up"
        return f"gets out in {len(clicks)} steps, where the best is {len(self.plan[1]) - 1}"

    def picture(self, clicks: Clicks) -> pg.Scene:
        (doors, way), land, side = self.plan, land_of(self.size), 284 / self.size
        scene = self.scene(f"Reach the star. Steps so far: {len(clicks)}")
        at = {
            c: (98 + side * (x + 0.5), 44 + side * (y + 0.5)) for c, (x, y) in land.places.items()
        }
        scene.rect(95, 41, 290, 290, radius=8, fill=DIM)
        for cell, (x, y) in at.items():
            for door in doors[cell]:
                (x0, y0), (x1, y1), r = *sorted([(x, y), at[door]]), side / 2 - 2
                scene.rect(x0 - r, y0 - r, x1 - x0 + 2 * r, y1 - y0 + 2 * r, radius=3, fill=SLATE)
        trail = [at[cell] for cell in ("a1", *clicks) if cell in at]
        scene.line(trail, stroke=GLOW, width=3, opacity=0.6)
        scene.star(*at[way[-1]], side * 0.36, fill=CHALK)
        scene.circle(*trail[-1], side * 0.26, fill=GLOW)
        for cell, (x, y) in at.items():
            scene.rect(x - r + 3, y - r + 3, 2 * r - 6, 2 * r - 6, 4, fill="none", option=cell)
        scene.button(396, 298, 72, 30, "Give up", option="give up")
        return scene


class Morpion(Challenge):
    """Noughts and crosses. The rules ask for one mark at a time, and add it to `marks`."""

    prompt = "Noughts and crosses: mark a square, to get three in a row"
    covered = False
    marks: tuple[str, ...] = ()  # In the order of play; the first is a cross.

    def options(self, clicks: Clicks) -> tuple[str, ...]:
        return () if clicks else free_squares(self.marks)

    def picture(self, clicks: Clicks) -> pg.Scene:
        marks = (*self.marks, *clicks)
        scene = self.scene(f"{('Crosses', 'Noughts')[len(marks) % 2]} to play")
        with scene.moved(240, 186):
            draw_grid(scene, marks)
            for square in free_squares(marks):
                x, y = CENTRES[square]
                scene.rect(x - 43, y - 43, 86, 86, radius=10, fill="none", option=square)
                scene.text(x, y, square, 13, "#7d89a8")
        return scene


def draw_grid(scene: pg.Scene, marks: tuple[str, ...], inks: Sequence[str] = (GLOW, CHALK)) -> None:
    """Draw noughts and crosses, 274 wide around the origin, with any winning line struck out."""
    for square, (x, y) in CENTRES.items():
        scene.rect(x - 43, y - 43, 86, 86, radius=10, fill=SLATE)
        if square in marks[::2]:
            scene.path(f"M{x - 22} {y - 22}l44 44m0-44l-44 44", stroke=inks[0], width=12)
        elif square in marks:
            scene.circle(x, y, 24, stroke=inks[1], width=12)
    if line := line_made(marks):
        ends = [CENTRES[line[0]], CENTRES[line[-1]]]
        scene.line(ends, stroke=CHALK, width=12, tip=f"The winning line: {', '.join(line)}")


def line_made(marks: tuple[str, ...]) -> list[str]:
    """Give the three in a row of whoever marked last, if there are any."""
    mine = set(marks[::-2])
    return next((sorted(line) for line in LINES if line <= mine), []) if len(mine) > 2 else []


@lru_cache(1024)
def free_squares(marks: tuple[str, ...]) -> tuple[str, ...]:
    return () if line_made(marks) else tuple(square for square in SQUARES if square not in marks)


@lru_cache(1024)
def best_squares(marks: tuple[str, ...]) -> tuple[str, ...]:
    """List the moves that do best against perfect play."""
    return _solved(frozenset(marks[-2::-2]), frozenset(marks[::-2]))[1]


@cache
def _solved(mine: frozenset[str], theirs: frozenset[str]) -> tuple[int, tuple[str, ...]]:
    """Give what a position is worth to the side to play, and its best moves."""
    if any(line <= theirs for line in LINES):
        return -1, ()
    free = [square for square in SQUARES if square not in mine | theirs]
    worth = {square: -_solved(theirs, mine | {square})[0] for square in free}
    best = max(worth.values(), default=0)
    return best, tuple(square for square in free if worth[square] == best)
