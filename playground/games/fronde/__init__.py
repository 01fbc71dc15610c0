"""Fronde: playing cards on a chessboard."""

from playground.games.fronde.rules import Fronde

__all__ = ["Fronde"]
