"""Frontiera: territory staked on mini-games."""

from playground.games.frontiera.challenge import Challenge
from playground.games.frontiera.rules import Frontiera

__all__ = ["Challenge", "Frontiera"]
