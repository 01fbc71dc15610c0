"""A bot whose choices a policy starts from, so that it has only the corrections to learn."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from playground.bots.learning.features.tokens import Features
from playground.bots.names import find_bot
from playground.bots.seating import Bot
from playground.engine.play.options import original_of
from playground.engine.play.view import View, game_of

ADVISED = "advised"  # The feature of the option that the adviser would take.
TRUST = 4.0  # Its weight, which is never learnt.
WHIMS = 4  # Times in a game that a policy which has learnt nothing strays from the advice.
FEWEST_ODDS = 5  # For the advice, however short the game.


class Adviser(NamedTuple):
    """A file can hold it only if the `bot` is a name."""

    bot: Bot | str
    price: float  # Of one decision.
    decisions: float  # Of a seat, in a usual game.

    def choice(self, view: View, options: Sequence[Any], rng: Random) -> int | None:
        return original_of(find_bot(game_of(view), self.bot)(view, list(options), rng), options)

    def features(self, question: str, options: int) -> Features:
        """Describe the option that it takes, so that it stands out among any number."""
        odds = max(FEWEST_ODDS, self.decisions / WHIMS) * max(1, options - 1)
        return {ADVISED: math.log(odds) / TRUST, f"{question}: {ADVISED}": 1.0}
