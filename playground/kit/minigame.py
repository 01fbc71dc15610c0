"""A task that a person plays by clicking on a picture."""

from collections.abc import Sequence
from random import Random
from typing import Any

from playground.engine.errors import RulesError, listing
from playground.engine.values import is_number


class MiniGame:
    """A game inside a game, for `Game.ask`. Write `options`, `picture` and `simulate`.

    The workbench keeps it covered until the person starts, then collects clicks until no option is
    left. The answer is `{"clicks": [...], "seconds": 4.2}`. A bot's is whatever `simulate` gives.
    One that hides nothing, such as a move at noughts and crosses, may set `covered` to False.
    """

    prompt = "Play the mini-game"
    covered = True

    def options(self, clicks: Sequence[Any]) -> Sequence[str | int]:
        """List what can be clicked after these clicks: nothing, once the mini-game is over."""
        raise RulesError(f"{type(self).__name__} needs a method options(self, clicks).")

    def picture(self, clicks: Sequence[Any]) -> Any:
        """Draw the mini-game after these clicks, with shapes tagged by their options."""
        raise RulesError(f"{type(self).__name__} needs a method picture(self, clicks).")

    def simulate(self, rng: Random) -> Any:
        """Answer for a bot. Unless overridden, click at random."""
        clicks: list[Any] = []
        while options := self.options(clicks):
            clicks.append(rng.choice(options))
        return {"clicks": clicks, "seconds": 0}

    def check(self, answer: Any) -> None:
        """Refuse anything but a whole play."""
        if not isinstance(answer, dict) or not isinstance(clicks := answer.get("clicks"), list):
            raise ValueError('it must look like {"clicks": [...], "seconds": 4.2}.')
        if not is_number(answer.get("seconds")) or answer["seconds"] < 0:
            raise ValueError('"seconds" must be a number from 0.')
        for count, click in enumerate(clicks):
            if not (options := self.options(clicks[:count])):
                raise ValueError(f"the mini-game is over before click {count + 1}.")
            if click not in options:
                raise ValueError(f"click {count + 1} is {click!r}, not one of: {listing(options)}.")
        if self.options(clicks):
            raise ValueError("the clicks stop before the mini-game is over.")
