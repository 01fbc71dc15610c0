"""Where the cards and the zones of a state are."""

from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

from playground.engine.cards import Card, Zone, seen_by
from playground.engine.game import Game, state_values
from playground.engine.play.copying import inventory, is_shared
from playground.engine.values import ATOMS, is_graph

Spot = tuple[Any, ...]  # The object that holds a zone, then the way from there.
DEEPEST = 4


def count_cards(state: Game) -> tuple[Counter[Card], list[Card]]:
    """Count the cards in the state's zones, and list those that it holds otherwise."""
    found = inventory(state)
    return Counter(card for zone in found.zones for card in zone), found.held


def zones_by_name(state: Game) -> dict[str, Zone]:
    return {name: zone for _, name, zone in _zones_in(state_values(state), (), "self", 0)}


class Layout:
    """Remembers where each zone was first put, and who could see the first zone in each spot."""

    def __init__(self) -> None:
        self._homes: dict[int, tuple[Zone, set[Spot]]] = {}
        self._audiences: dict[Spot, int] = {}

    def misplaced(self, state: Game) -> str | None:
        """Name a spot to which a zone has moved, though it was made for other eyes."""
        found = list(_zones_in(state_values(state), (), "self", 0))
        for spot, name, zone in found:
            spots = {where for where, _, other in found if other is zone}
            _, homes = self._homes.setdefault(id(zone), (zone, spots))
            if spot in homes:
                self._audiences[spot] = seen_by(zone)
            has_moved = homes.isdisjoint(spots)  # Else it only has one more name.
            if has_moved and self._audiences.setdefault(spot, seen_by(zone)) != seen_by(zone):
                return name
        return None


def _zones_in(value: Any, spot: Spot, name: str, depth: int) -> Iterator[tuple[Spot, str, Zone]]:
    if isinstance(value, Zone):
        yield spot, name, value
    elif type(value) in ATOMS or depth > DEEPEST or isinstance(value, Card | Game):
        return
    elif isinstance(value, list | tuple | deque):
        for index, item in enumerate(value):
            # Zones that shift as a list grows or shrinks have not changed places.
            yield from _zones_in(item, (*spot, index, len(value)), f"{name}[{index}]", depth + 1)
    elif isinstance(value, dict):
        holder = (id(value),) if depth > 1 else spot  # Seats' own records may be reordered.
        for key, item in value.items():
            inner = f"{name}[{key!r}]" if depth else f"{name}.{key}"
            yield from _zones_in(item, (*holder, key), inner, depth + 1)
    elif not is_shared(value) and not is_graph(value):
        for key, item in getattr(value, "__dict__", {}).items():
            yield from _zones_in(item, (id(value), key), f"{name}.{key}", depth + 1)
