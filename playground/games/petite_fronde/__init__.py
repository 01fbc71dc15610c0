"""Petite Fronde, a trick game in which the four suits are far from equal."""

from playground.games.petite_fronde.rules import PetiteFronde

__all__ = ["PetiteFronde"]
