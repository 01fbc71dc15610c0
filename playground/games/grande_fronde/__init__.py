"""Grande Fronde, the unfinished last part of La Fronde."""

from playground.games.grande_fronde.episode import RienNeVaPlus
from playground.games.grande_fronde.rules import GrandeFronde

__all__ = ["GrandeFronde", "RienNeVaPlus"]
