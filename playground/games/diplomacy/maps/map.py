"""The map in play: a board, checked, with its optional regions in or out."""

from __future__ import annotations

import functools
from collections.abc import Collection
from itertools import cycle
from typing import Self

from playground import boards
from playground.games.diplomacy.maps.checking import playable
from playground.games.diplomacy.maps.completing import places_of
from playground.games.diplomacy.maps.pieces import Unit, region_of

COLOURS = {
    "AUSTRIA": "#d5501e",
    "ENGLAND": "#1d4c9f",
    "FRANCE": "#56b4e9",
    "GERMANY": "#45423f",
    "ITALY": "#009e73",
    "RUSSIA": "#cc79a7",
    "TURKEY": "#f0cc35",
}
SPARE_COLOURS = (
    *("#d5501e", "#1d4c9f", "#f0cc35", "#009e73", "#cc79a7", "#56b4e9", "#45423f"),
    *("#7b3fb5", "#a6d854", "#8c510a", "#a50f3c", "#f7a35c"),
)


class Map:
    """Regions, and who can go where. `off` names the optional regions that are left out."""

    def __init__(self, board: boards.Board, off: tuple[str, ...] = (), stp_coast: str = "north"):
        self.board, self.off = board, off
        about = board.graph
        self.powers: tuple[str, ...] = tuple(about["powers"])
        self.neutral_first: tuple[str, ...] = tuple(about.get("neutral_first", ()))
        taken = {COLOURS.get(power) for power in self.powers}
        spare = cycle(colour for colour in SPARE_COLOURS if colour not in taken)
        self.colours = {power: COLOURS.get(power) or next(spare) for power in self.powers}
        left_out = {name: how for name, how in about.get("optional", {}).items() if name in off}
        self.absent: dict[str, str] = {how["cell"]: name for name, how in left_out.items()}
        cells = {code: cell for code, cell in board.nodes(data=True) if code not in self.absent}
        self.names: dict[str, str] = {code: cell.get("name", code) for code, cell in cells.items()}
        self.kinds: dict[str, str] = {code: cell["kind"] for code, cell in cells.items()}
        self.arsenals: tuple[str, ...] = tuple(c for c in cells if cells[c].get("arsenal"))
        self.homes: dict[str, tuple[str, ...]] = {
            power: tuple(c for c in cells if cells[c].get("home") == power) for power in self.powers
        }
        self.places = {code: places_of(code, cell) for code, cell in cells.items()}
        self.start = tuple(
            Unit.at(cell["home"], *cell["unit"].split())
            for cell in cells.values()
            if "unit" in cell
        )
        if (coast := f"STP/{stp_coast[0].upper()}C") in self.places.get("STP", ()):
            self.start = tuple(
                u._replace(place=coast) if "STP/" in u.place else u for u in self.start
            )
        self.straits: dict[tuple[str, str], str] = {}  # The region that a passage goes through.
        for a, through, b in about.get("straits", ()):
            if cells.keys() >= {a, through, b}:
                self.straits[a, b] = self.straits[b, a] = through
        self._link({how["cell"]: how.get("part_of") for how in left_out.values()})
        self._distances: dict[tuple[str, str], dict[str, int]] = {}

    def _link(self, merged: dict[str, str | None]) -> None:
        pairs: list[tuple[str, str, str]] = []
        for a, b, border in self.board.edges(data=True):
            if border.get("army"):
                pairs.append(("A", a, b))
            pairs += [("F", x, y) for x, y in border.get("fleet") or ()]
        near: dict[str, dict[str, set[str]]] = {
            "A": {code: set() for code, kind in self.kinds.items() if kind != "sea"},
            "F": {
                p: set() for c in self.kinds if self.kinds[c] != "inland" for p in self.places[c]
            },
        }
        for kind, *ends in pairs:
            a, b = (merged.get(region_of(end), end) for end in ends)
            if a != b and a in near[kind] and b in near[kind]:
                near[kind][a].add(b)
                near[kind][b].add(a)
        # For each kind of unit and each place: the places, and the regions, that are a move away.
        self.moves = {k: {p: tuple(sorted(near[k][p])) for p in near[k]} for k in near}
        self.reach = {
            kind: {place: tuple(dict.fromkeys(map(region_of, to))) for place, to in moves.items()}
            for kind, moves in self.moves.items()
        }
        self.seas = {  # The seas that touch each region.
            code: tuple(
                s for s in self.kinds if self.kinds[s] == "sea" and code in self.reach["F"][s]
            )
            for code in self.kinds
        }

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Map of {len(self.names)} regions and {len(self.arsenals)} arsenals>"

    def name(self, place: str) -> str:
        """Give a place's full name, such as "Spain (NC)"."""
        region, _, coast = place.partition("/")
        return f"{self.names[region]} ({coast})" if coast else self.names[region]

    def chain(self, start: str, seas: Collection[str]) -> list[str]:
        """List those of the seas that can be reached from a region without leaving them."""
        found = [sea for sea in self.seas[start] if sea in seas]
        for sea in found:
            found += [other for other in self.seas[sea] if other in seas and other not in found]
        return found

    def linked(self, origin: str, target: str, seas: Collection[str]) -> bool:
        """Tell whether a chain of these seas joins two regions."""
        return any(sea in self.seas[target] for sea in self.chain(origin, seas))

    def distances(self, kind: str, region: str) -> dict[str, int]:
        """Count a kind of unit's moves to a region from each place; with no kind, any border's."""
        if (kind, region) not in self._distances:
            near = self.moves[kind] if kind else self.touching
            queue = [p for p in (self.places[region] if kind == "F" else [region]) if p in near]
            far = self._distances[kind, region] = dict.fromkeys(queue, 0)
            for place in queue:
                for other in near[place]:
                    if other not in far:
                        far[other] = far[place] + 1
                        queue.append(other)
        return self._distances[kind, region]

    @functools.cached_property
    def touching(self) -> dict[str, tuple[str, ...]]:
        """The regions that each one borders, by land or by sea."""
        army, fleet = self.reach["A"], self.reach["F"]
        return {
            code: tuple(sorted(set(army.get(code, ())).union(*(fleet.get(p, ()) for p in places))))
            for code, places in self.places.items()
        }


@functools.lru_cache(maxsize=32)
def map_of(board: boards.Board | str, bonn: bool, iceland: bool, stp_coast: str) -> Map:
    off = tuple(name for name, on in (("bonn", bonn), ("iceland", iceland)) if not on)
    return Map(playable(board), off, stp_coast)
