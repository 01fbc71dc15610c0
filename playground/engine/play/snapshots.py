"""A state between two turns, kept so that any number of runs can start from it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from playground.engine.cards import Card, Zone
from playground.engine.game import Game, blank_state
from playground.engine.play.chance import first_state
from playground.engine.play.copying import Copier


class Snapshot(NamedTuple):
    """A state that is never played on, only copied. Before `setup`, `state` is the rule set."""

    state: Game
    chance: int
    zones: Sequence[Zone] = ()  # Every zone of the match, on `self` or not, oldest first.
    strays: Sequence[Card] = ()  # Cards that `self` referred to while they were shuffled.
    past: Sequence["Turn"] = ()  # In a game with cards, for seats to think back on.

    @property
    def ready(self) -> bool:
        """Whether `setup` has been played."""
        return "turns" in self.state.__dict__

    def copy(self) -> tuple[Game, list[Zone], list[Card]]:
        """Give a state, with its zones and strays, to play on."""
        if not self.ready:
            return blank_state(self.state), [], []
        copy = Copier()
        return copy.game(self.state), [*map(copy, self.zones)], [*map(copy, self.strays)]


class Turn(NamedTuple):
    start: Snapshot
    steps: Sequence[Any]
    known: dict[int, dict[int, Any]]  # At its end, by seat, for those that have thought about it.


def opening(rules: Game, seed: int) -> Snapshot:
    return Snapshot(rules, first_state(seed))
