"""Orders: what they are, how they are written, and which a position allows."""

from playground.games.diplomacy.maps.pieces import KINDS, Arsenal, Unit, region_of
from playground.games.diplomacy.orders.order import Battle, Draft, Order, Ruling

__all__ = ["KINDS", "Arsenal", "Battle", "Draft", "Order", "Ruling", "Unit", "region_of"]
