"""The board as the rules use it: who touches whom, and where the chains run."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Any, Self

import playground as pg
from playground import boards

Walls = frozenset[frozenset[str]]
Chain = tuple[str, ...]
MOVE_NAMES = {"Schlaflu", "Bombe", "stop", "pass"}
SEARCH_LIMIT = 20_000  # Partial paths tried for one chain, after which the best so far stands.


class Land:
    """A board's cells by label, in their order, with answers remembered. It never changes."""

    def __init__(self, board: boards.Board) -> None:
        self.board = board
        self.nodes = {str(node): node for node in board}
        self.cells = tuple(self.nodes)
        self.rim = [str(node) for node, on_rim in board.nodes(data="rim") if on_rim]
        self.bits = {cell: 1 << number for number, cell in enumerate(self.cells)}
        self.touching = {
            str(node): sorted((str(n) for n in near if n != node), key=self.bits.__getitem__)
            for node, near in board.adjacency()
        }
        self._open: dict[Walls, dict[str, list[str]]] = {frozenset(): self.touching}
        self._chains: dict[tuple[int, Walls, bool], tuple[Chain, ...]] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return repr(self.board)

    def neighbours(self, walls: Walls) -> dict[str, list[str]]:
        """Map each cell to those that it touches with no wall between."""
        if walls not in self._open:
            _make_room(self._open, 500)
            near = self._open[walls] = dict(self.touching)
            for a, b in walls:
                near[a], near[b] = [c for c in near[a] if c != b], [c for c in near[b] if c != a]
        return self._open[walls]

    def chains(self, lone: int, walls: Walls, loops_first: bool) -> tuple[Chain, ...]:
        """Take the longest line of lone pawns, then the longest of the rest, down to pairs.

        `lone` is the sum of those cells' `bits`.
        """
        key = lone, walls, loops_first
        if (chains := self._chains.get(key)) is None:
            groups = [group for group in self._groups(lone, walls) if group & (group - 1)]
            if groups == [lone]:
                chain = self._longest(lone, walls, loops_first)
                rest = lone - sum(self.bits[cell] for cell in chain)
                chains = (chain, *self.chains(rest, walls, loops_first))
            else:
                parts = (self.chains(g, self._inside(g, walls), loops_first) for g in groups)
                chains = sum(parts, ())
            _make_room(self._chains, 50_000)
            self._chains[key] = chains
        return chains

    def is_loop(self, chain: Chain, walls: Walls) -> bool:
        return len(chain) >= 3 and chain[0] in self.neighbours(walls)[chain[-1]]

    def _inside(self, group: int, walls: Walls) -> Walls:
        """Keep the walls that matter to a group, so that its answer serves many games."""
        return frozenset(wall for wall in walls if all(self.bits[cell] & group for cell in wall))

    def _groups(self, lone: int, walls: Walls) -> Iterator[int]:
        near, bits = self.neighbours(walls), self.bits
        while lone:
            group = lone & -lone
            cells = [self.cells[group.bit_length() - 1]]
            for cell in cells:
                for other in near[cell]:
                    if bits[other] & lone & ~group:
                        group |= bits[other]
                        cells.append(other)
            lone -= group
            yield group

    def _longest(self, group: int, walls: Walls, loops_first: bool) -> Chain:
        """Search depth first in the cells' order, so that the first of the longest is found."""
        near, bits, budget = self.neighbours(walls), self.bits, SEARCH_LIMIT
        best: Chain = ()
        merit, perfect = (0, False), (group.bit_count(), loops_first and group.bit_count() >= 3)
        for start in (cell for cell in self.cells if bits[cell] & group):
            stack: list[tuple[Chain, int]] = [((start,), bits[start])]
            tried = set()
            while stack and budget and merit < perfect:
                path, used = stack.pop()
                if (used, path[-1]) in tried:
                    continue
                tried.add((used, path[-1]))
                budget -= 1
                if (found := (len(path), loops_first and self.is_loop(path, walls))) > merit:
                    best, merit = path, found
                for cell in reversed(near[path[-1]]):
                    if bits[cell] & group & ~used:
                        stack.append(((*path, cell), used | bits[cell]))
        return best


def _make_room(memory: dict[Any, Any], most: int) -> None:
    if len(memory) >= most:
        memory.clear()


@functools.lru_cache(maxsize=8)
def fixed_land(board: boards.Board | str) -> Land:
    return Land(boards.as_board(board))


@functools.lru_cache(maxsize=8)
def new_land(cells: int, seed: int) -> Land:
    return Land(boards.potato_board(cells, seed))


def playable(source: object) -> boards.Board:
    """Accept a designer's own board, or say why Schlaflu cannot be played on it."""
    import networkx as nx

    board = boards.as_board(source)
    name, uses = Counter([*MOVE_NAMES, *map(str, board)]).most_common(1)[0]
    if uses > 1:
        raise pg.BoardError(f"the name {name!r} is taken, by a move or by another cell.")
    if not any(on_rim for _, on_rim in board.nodes(data="rim")):
        raise pg.BoardError("it has no rim to land on. Set board.nodes[cell]['rim'] = True.")
    reached = nx.node_connected_component(board, first := next(iter(board)))
    if lost := [cell for cell in board if cell not in reached]:
        raise pg.BoardError(f"it is in pieces: no path leads from {first!r} to {lost[0]!r}.")
    return board
