"""The search bot: information-set Monte Carlo tree search, over imagined worlds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playground.bots.search.forks import Forks, wins_surely
from playground.bots.search.tree import Arm, Tree
from playground.bots.seating import indices
from playground.engine.errors import ParameterError
from playground.engine.play.chance import Stream
from playground.engine.play.options import labels
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Worlds

CURIOSITY = 1.0  # The bonus of an option that was tried once, against rewards from 0 to 1.


class Advice(NamedTuple):
    """An option, its side's wins in the simulations that began with it, and their number."""

    option: Any
    label: str
    win_chance: float
    simulations: int

    def __repr__(self) -> str:
        return f"{self.label}: {self.win_chance:.0%} ({self.simulations} simulations)"


@dataclass(frozen=True)
class SearchBot:
    """Plays out many games from worlds that its seat finds possible, and takes what wins most.

    The budget is a count, so results repeat. A simulation that outlasts `horizon` turns is judged
    by the game's `outlook` or `score`, if it has one.
    """

    simulations: int = 100
    horizon: int = 150

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or value < 1:
                raise ParameterError(f"{name} must be a whole number from 1, not {value!r}.")

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        return self.explain(view, options, rng)[0].option

    def explain(
        self, view: View, options: list[Any] | None = None, rng: Random | None = None
    ) -> list[Advice]:
        """Rank the options of a seat's view, best first.

        >>> match = pg.Match(Pig(target=10)).play_all(["roll"] * 3)
        >>> match.state.pot, SearchBot(50).explain(match.view(0))[0].label
        (9, 'roll')
        """
        if view.seat is None or not view.options:
            raise ParameterError("Search needs the view of a seat that has options to choose from.")
        options = list(view.options if options is None else options)
        worlds, seed = worlds_of(view), (rng or Stream()).getrandbits(60)
        places, names = indices(options, view.options), labels(view.options)
        offered, arms = dict(zip(places, options, strict=True)), self._search(worlds, places, seed)
        return [
            Advice(offered[arm.place], names[arm.place], arm.wins / (arm.tries or 1), arm.tries)
            for arm in sorted(arms, key=_merit, reverse=True)
        ]

    def __repr__(self) -> str:
        return f"search({self.simulations})"

    def _search(self, worlds: Worlds, places: list[int], seed: int) -> list[Arm]:
        tree = Tree(worlds, seed, self.horizon)
        arms, forks = tree.arms(worlds.seat, places), Forks(tree, self.simulations)
        simulate = forks.simulate if forks.root else tree.simulate
        # At the root it grows with the budget, so that bad luck does not bury the best option.
        curiosity = math.sqrt(math.log(1 + self.simulations) / 2)
        promises = [arm.promise for arm in arms]
        for _ in range(self.simulations):
            arm = arms[best := promises.index(max(promises))]
            # The nth try of each option meets the same world, so luck hardly tells them apart.
            run = simulate(arm, seed + arm.tries)
            earned = tree.rewards(run)
            for tried in tree.path:
                tries = tried.tries = tried.tries + 1
                reward = tried.reward = tried.reward + earned[tried.seat]
                bonus = curiosity if tried is arm else CURIOSITY
                tried.promise = reward / tries + bonus / math.sqrt(tries)
            promises[best] = arm.promise
            arm.wins += earned[arm.seat] if run.winners or run.ending is None else 0
        return arms


def _merit(arm: Arm) -> tuple[float, int, float]:
    """Put the soonest sure win first, and then the options that search came back to most."""
    return -arm.sequel.state.turns if wins_surely(arm) else -math.inf, arm.tries, arm.reward
