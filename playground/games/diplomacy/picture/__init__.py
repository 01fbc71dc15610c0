"""Pictures of Diplomacy: a position on its map, and the map's networks."""

from playground.games.diplomacy.picture.graph import networks
from playground.games.diplomacy.picture.position import draw

__all__ = ["draw", "networks"]
