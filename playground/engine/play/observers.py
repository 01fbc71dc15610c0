"""Watching a run. The story, the lab's notes and `pg.check` are all observers."""

from collections.abc import Sequence
from typing import Any

from playground.engine.cards import Card, Zone
from playground.engine.game import early_change
from playground.engine.play.comparing import digest
from playground.engine.play.decisions import Decision


class Observer:
    """Is told what happens in a `Run`, replayed steps included, until the run stops."""

    def turn_begins(self, run: Any) -> None:
        """`run.state.next_player` is about to play."""

    def turn_ends(self, run: Any) -> None:
        """The setup or a turn is over, and perhaps the game with it."""

    def asked(self, run: Any, decision: Decision) -> None:
        """A decision waits for its answer, even if it is forced."""

    def answered(self, run: Any, decision: Decision, answer: int | str) -> None:
        """It has one: an option's index, or JSON text."""

    def drawn(self, run: Any, verb: str, options: Sequence[Any], result: Any) -> None:
        """Chance has served a "roll", a "pick" or a "shuffle"."""

    def moved(self, run: Any, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        """Cards have gone to a zone. With no source, the zone is new."""

    def taken(self, run: Any, card: Card, source: Zone) -> None:
        """A card is about to leave a zone, from a place that only those who see into it know."""

    def mixed(self, run: Any, zone: Zone) -> None:
        """Those who do not see into a zone have lost track of its cards."""

    def shown(self, run: Any, card: Card) -> None:
        """Some seats have seen a card where it lies."""

    def said(self, run: Any, template: str, values: dict[str, Any]) -> None:
        """The rules add a line to the story."""

    def sealed(self, run: Any, opens: bool) -> None:
        """A `together` block opens; or it closes, or the run stops inside it."""


class SealCheck(Observer):
    """Refuses a change of state inside `together`, in the first so many blocks."""

    def __init__(self, blocks: float = float("inf")) -> None:
        self.blocks = blocks

    def sealed(self, run: Any, opens: bool) -> None:
        if self.blocks and opens:
            self.before = digest(run.state)
        elif self.blocks:
            self.blocks, after = self.blocks - 1, digest(run.state)
            if changed := [name for name in after if after[name] != self.before.get(name)]:
                raise early_change(f"self.{changed[0][1:-1]} changes")
