"""Diplomacy, with the house rules of Yves Philippe de Francqueville beside the classic ones."""

from playground.games.diplomacy.adjudication.comparison import side_by_side
from playground.games.diplomacy.adjudication.results import (
    resolve_autumn,
    resolve_moves,
    resolve_retreats,
)
from playground.games.diplomacy.bots.pact import Pact
from playground.games.diplomacy.rules import Diplomacy

__all__ = [
    "Diplomacy",
    "Pact",
    "resolve_autumn",
    "resolve_moves",
    "resolve_retreats",
    "side_by_side",
]
