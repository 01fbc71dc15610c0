"""The map: its regions, who can go where, and the pieces that stand on it."""

from playground.games.diplomacy.maps.checking import playable
from playground.games.diplomacy.maps.completing import places_of
from playground.games.diplomacy.maps.map import COLOURS, SPARE_COLOURS, Map, map_of

__all__ = ["COLOURS", "SPARE_COLOURS", "Map", "map_of", "places_of", "playable"]
