"""Gobelinours, a game of hoarding and theft for a pack of 54 cards."""

from playground.games.gobelinours.rules import Gobelinours

__all__ = ["Gobelinours"]
