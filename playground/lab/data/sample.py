"""Some games of one trial."""

from collections import Counter
from functools import cached_property

from playground.bots.seating import bot_name
from playground.bots.sides import Ending, Sides, glimpse_of, sides_in
from playground.engine.game import seat_name
from playground.lab.running.batches import Games, Trial

TELLING = 500  # Games that are enough to tell the sides by.


class Sample:
    """The `rules`, the `bots` and the games of a playtest, which the lab's figures are made of."""

    def __init__(self, trial: Trial, seeds: range, games: Games) -> None:
        self.rules = trial.rules
        self._trial, self._seeds, self._games = trial, seeds[: len(games)], games
        self._trainings = len(trial.casts) or 1

    def __len__(self) -> int:
        return len(self._seeds)

    @cached_property
    def _sides(self) -> Sides:
        """Tell who plays with whom from these games and, if they leave doubt, from random ones."""
        players, winners = self.rules.players, self._games.winners[: min(len(self), TELLING)]
        endings = list(map(Ending, winners, self._games.endings))
        if any(winners) and (sides := sides_in(endings, players)).all_rivals:
            return sides
        return sides_in([*endings, *glimpse_of(self.rules).endings], players)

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
