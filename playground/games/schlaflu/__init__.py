"""Schlaflu, by ZamZam with Mikoeur (2005)."""

from playground.games.schlaflu.rules import Schlaflu

__all__ = ["Schlaflu"]
