"""What can be computed of a board's graph."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import networkx as nx

from playground.boards.board import Board
from playground.boards.kinds import Cell, Graph
from playground.boards.routes import routes_of, types_of
from playground.engine.errors import BoardError, unknown

if TYPE_CHECKING:
    import pandas as pd

EXACT_UP_TO, SAMPLED_ROUTES = 300, 60  # On more cells, betweenness is estimated from a sample.


def is_centre(fields: Mapping[str, Any]) -> bool:
    return bool(fields.get("centre") or fields.get("arsenal"))


def border_types(board: Graph) -> list[str]:
    return sorted({name for *_, fields in board.edges(data=True) for name in types_of(fields)})


class GraphFacts:
    """Figures by cell, each worked out when it is first asked for."""

    MOST_SYMMETRIES, SYMMETRY_UP_TO = 48, 2000

    def __init__(self, board: Board, starts: Any, by: str | None) -> None:
        if not board:
            raise BoardError("The board has no cells.")
        if by is not None and by not in border_types(board):
            raise BoardError(unknown("type of border", by, border_types(board)))
        self.board, self.by = board, by
        self.graph: Graph = nx.Graph()
        kept = [(a, b) for a, b, e in board.edges(data=True) if by is None or by in types_of(e)]
        reached = {cell for ends in kept for cell in ends}
        self.graph.add_nodes_from(cell for cell in board if by is None or cell in reached)
        self.graph.add_edges_from((a, b) for a, b in kept if a != b)
        self.starts = self._starts(starts)

    def _starts(self, given: Any) -> dict[str, list[Cell]]:
        starts: dict[str, list[Cell]] = {}
        if given is None:
            for cell, home in self.board.nodes(data="home"):
                if home:
                    starts.setdefault(home, []).append(cell)
            given = starts or self._far_apart()
        sides = given if isinstance(given, Mapping) else {str(cell): [cell] for cell in given}
        starts = {
            side: [cells] if self.board.has_node(cells) else list(cells)
            for side, cells in sides.items()
        }
        if missing := [c for cells in starts.values() for c in cells if c not in self.board]:
            raise BoardError(unknown("cell", missing[0], map(str, self.board)))
        return starts

    def _far_apart(self) -> list[Cell]:
        main = [cell for cell in self.graph if cell in self.pieces[0]]
        rim = [cell for cell in main if self.board.nodes[cell].get("rim")] or main
        ends = [rim[0]]
        for _ in range(3):
            steps = dict(nx.shortest_path_length(self.graph, ends[-1]))
            ends.append(max(rim, key=steps.__getitem__))
        return list(dict.fromkeys(ends[:1:-1]))[::-1]

    @cached_property
    def pieces(self) -> list[set[Cell]]:
        """The groups of cells between which there is no way, largest first."""
        return sorted(nx.connected_components(self.graph), key=len, reverse=True)

    @cached_property
    def degree(self) -> dict[Cell, int]:
        return dict(self.graph.degree)

    @cached_property
    def cut_cells(self) -> list[Cell]:
        """The cells without which the board would fall apart."""
        found = set(nx.articulation_points(self.graph))
        return [cell for cell in self.graph if cell in found]

    @cached_property
    def bridges(self) -> list[tuple[Cell, Cell]]:
        """The borders without which it would, unless they have a second route."""
        return [ends for ends in nx.bridges(self.graph) if self._routes(*ends) < 2]

    def _routes(self, a: Cell, b: Cell) -> int:
        return sum(self.by in (None, *types_of(route)) for route in routes_of(self.board[a][b]))

    @cached_property
    def betweenness(self) -> dict[Cell, float]:
        """The share of shortest routes that pass through each cell."""
        sample = None if len(self.graph) <= EXACT_UP_TO else SAMPLED_ROUTES
        found = nx.betweenness_centrality(self.graph, sample, seed=0)
        # networkx counts the pairs that no route joins as well.
        cells, sizes = len(self.graph), {c: len(piece) for piece in self.pieces for c in piece}
        joined = sum(len(piece) * (len(piece) - 1) for piece in self.pieces)
        pairs = {cell: joined - 2 * (sizes[cell] - 1) for cell in found}
        return {c: x and x * (cells - 1) * (cells - 2) / pairs[c] for c, x in found.items()}

    @cached_property
    def distances(self) -> dict[str, dict[Cell, int]]:
        """For each side, the moves from its nearest start to each cell that it can reach.

        A typed border may list pairs of places such as "STP/NC"; a move then keeps to its coast.
        """
        places: Any = nx.empty_graph([(cell, "") for cell in self.graph])
        for a, b in self.graph.edges:
            pairs = self.board[a][b].get(self.by)
            for pair in pairs if isinstance(pairs, tuple) else ():
                places.add_edge(*(tuple(place.partition("/")[::2]) for place in pair))
            if not isinstance(pairs, tuple):
                places.add_edge((a, ""), (b, ""))
        found: dict[str, dict[Cell, int]] = {side: {} for side in self.starts}
        for side, cells in self.starts.items():
            for moves, layer in enumerate(
                nx.bfs_layers(places, [p for p in places if p[0] in cells])
            ):
                for cell, _ in layer:
                    found[side].setdefault(cell, moves)
        return found

    @cached_property
    def territory(self) -> dict[Cell, str | None]:
        """The side that reaches each cell first, or None if there is no single one."""
        owners = {}
        for cell in self.graph:
            moves = {side: reach.get(cell, math.inf) for side, reach in self.distances.items()}
            first = [side for side, n in moves.items() if n == min(moves.values()) < math.inf]
            owners[cell] = first[0] if len(first) == 1 else None
        return owners

    @cached_property
    def symmetries(self) -> list[dict[Cell, Any]]:
        """Ways to map the graph onto itself, rim and centres kept, the identity included.

        At most 48 are listed, and boards of over 2,000 cells are not searched.
        """
        graph = self.graph.copy()
        if len(graph) > self.SYMMETRY_UP_TO:
            return [{cell: cell for cell in graph}]
        nx.set_node_attributes(graph, self._looks(), "look")
        return list(islice(nx.vf2pp_all_isomorphisms(graph, graph, "look"), self.MOST_SYMMETRIES))

    def _looks(self) -> dict[Cell, Any]:
        """Describe each cell in a way that symmetries keep, so that the search has few choices."""
        from scipy.sparse.csgraph import shortest_path

        links = nx.to_scipy_sparse_array(self.graph)
        # Older SciPy takes no wider indices.
        links.indices, links.indptr = links.indices.astype("int32"), links.indptr.astype("int32")
        steps = shortest_path(links, unweighted=True)
        steps[steps == math.inf] = -1
        moments = zip(steps.sum(axis=1).tolist(), (steps**2).sum(axis=1).tolist(), strict=True)
        fields = (self.board.nodes[cell] for cell in self.graph)
        looks = (
            (bool(f.get("rim")), is_centre(f), m) for f, m in zip(fields, moments, strict=True)
        )
        return dict(zip(self.graph, looks, strict=True))

    @cached_property
    def regions(self) -> list[set[Cell]]:
        """Groups of cells with many borders inside and few between, largest first."""
        numbered, cells = nx.convert_node_labels_to_integers(self.graph), list(self.graph)
        groups = nx.community.louvain_communities(numbered, seed=0)
        return [
            {cells[n] for n in group} for group in sorted(groups, key=lambda g: (-len(g), min(g)))
        ]

    @cached_property
    def reach(self) -> pd.DataFrame:
        """A row a side: the other centres within 1, 2 and 3 moves of its starts, and its
        `exposure`: the rivals' starts that lie within two moves."""
        import pandas as pd

        centres = [cell for cell, fields in self.board.nodes(data=True) if is_centre(fields)]
        rows = {}
        for side, moves in self.distances.items():
            others = [
                moves.get(cell, math.inf) for cell in centres if cell not in self.starts[side]
            ]
            rivals = [
                cell for rival, cells in self.starts.items() if rival != side for cell in cells
            ]
            rows[side] = {f"within_{n}": sum(m <= n for m in others) for n in (1, 2, 3)}
            rows[side]["exposure"] = sum(moves.get(cell, math.inf) <= 2 for cell in rivals)
        return pd.DataFrame.from_dict(rows, orient="index")
