"""Some games of one trial."""

from collections import Counter

from playground.bots.seating import bot_name
from playground.engine.game import seat_name
from playground.lab.running.batches import Games, Trial


class Sample:
    """The `rules`, the `bots` and the games of a playtest, which the lab's figures are made of."""

    def __init__(self, trial: Trial, seeds: range, games: Games) -> None:
        self.rules = trial.rules
        self._trial, self._seeds, self._games = trial, seeds[: len(games)], games
        self._trainings = len(trial.casts) or 1

    def __len__(self) -> int:
        return len(self._seeds)

    @property
    def bots(self) -> str:
        """Who played, in words."""
        names = [bot_name(bot) for bot in self._trial.bots]
        (most, count), *others = Counter(names).most_common()
        if not others:
            return f"{most} bots"
        if len(others) > 1 or count == others[0][1]:
            return " against ".join(names)
        seats = [seat_name(self.rules, seat) for seat, name in enumerate(names) if name != most]
        return f"{others[0][0]} as {' and '.join(seats)}, against {most} bots"
