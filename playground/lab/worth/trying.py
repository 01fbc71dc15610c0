"""Finding a game's options, and spending games on those whose worth is still unclear."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playground.lab.best import are_alike, learns
from playground.lab.costs import game_cost
from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.ledger.tally import Tally
from playground.lab.options import Option, titles
from playground.lab.playtest import play
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner
from playground.lab.worth.experiment import Effects, Experiment, Nudge
from playground.words import counted

PILOT, FEWEST, FIRST_LOOK, MOST_GAMES = 60, 24, 100, 6400
WATCHING = 25  # The cost of a move of the seat that is nudged.
# A figure is settled once it is known to within so much, or to within this part of its size.
NEAR, PART = 0.02, 0.12


class Trials:
    """Experiments on one table of bots. A few games first show what is offered, and taken."""

    def __init__(
        self,
        table: Trial,
        runner: Runner,
        skip: int = 0,
        budget: float = math.inf,
        near: float = NEAR,
    ) -> None:
        self.table, self.runner, self.skip, self.near = table, runner, skip, near
        cost = game_cost(table)
        self.cost = cost.work + WATCHING * cost.moves / table.rules.players
        games = int(max(FEWEST, min(PILOT, budget / 10 / self.cost)))
        watched = replace(table, note_taker=Tally)
        (self.pilot,) = play(runner, [watched], games, "Listing the options", skip)
        self.skip += games
        self.margins: dict[Nudge, list[float]] = defaultdict(list)
        self.offered, self.taken = Counter[Option](), Counter[Option]()
        prompts: list[tuple[str, str]] = []
        for game in self.pilot._games.notes:
            prompts += game.prompts.items()
            for option, line in game.options.items():
                self.offered[option] += sum(line.offered)
                self.taken[option] += sum(line.taken)
        self.decisions, self.are_alike = titles(prompts), are_alike(self.pilot)

    @property
    def can_adapt(self) -> bool:
        return learns(self.table.bots[0]) and all(x is self.table.bots[0] for x in self.table.bots)

    def final_effects(
        self, nudges: Sequence[Nudge], games: int | None, budget: float, others: int = 0
    ) -> list[Estimate]:
        """Give the last of the `effects`; or none, if there was an interrupt first."""
        return [[], *self.effects(nudges, games, budget, others)][-1] if nudges else []

    def effects(
        self,
        nudges: Sequence[Nudge],
        games: int | None,
        budget: float,
        others: int = 0,
    ) -> Iterator[list[Estimate]]:
        """Yield what each nudge does, more exactly after each round of games.

        With no number of `games`, it stops when the budget is spent. All the intervals hold at
        once, 19 times in 20, over all the rounds and with so many `others` that are looked at.
        """
        most = games or MOST_GAMES
        looks = 2 + max(0, math.ceil(math.log2(most / FIRST_LOOK)))
        level = 1 - 0.05 / (looks * (len(nudges) + others))
        changes: list[list[float]] = [[] for _ in nudges]
        unclear, done, share = list(range(len(nudges))), 0, 0.6  # The share that are played again.
        for _ in range(looks):
            count = min(most - done, max(done, FIRST_LOOK))
            if games is None:
                affordable = int(budget / (self.cost * (1 + share * len(unclear))))
                count = min(count, affordable if done else max(FEWEST, affordable // 2))
            if not unclear or self.runner.interrupted or count <= (0 if games else done // 8):
                return
            notes = self._round([nudges[n] for n in unclear], count)
            played = sum(note.games for note in notes)
            done, budget = done + len(notes), budget - played * self.cost
            share = (played / len(notes) - 1) / len(unclear)
            for place, number in enumerate(unclear):
                changes[number] += [note.changes[place] for note in notes]
                self.margins[nudges[number]] += [note.margins[place] for note in notes]
            found = [estimates.change([0] * len(x), x, True, level) for x in changes]
            unclear = [number for number in unclear if not self._is_settled(found[number])]
            yield found

    def _is_settled(self, found: Estimate) -> bool:
        return (found.high - found.low) / 2 <= max(self.near, PART * abs(found.value))

    def _round(self, nudges: list[Nudge], games: int) -> list[Effects]:
        rules, bots = self.table.rules, self.table.bots
        experiment = Experiment(rules, bots, nudges=nudges, sides=self.pilot._sides)
        title = f"Trying {counted(len({nudge.options for nudge in nudges}), 'option')}"
        _, (played,) = self.runner.play([experiment], games, title, self.skip)
        self.skip += games
        return played.notes


def better(one: Estimate, other: Estimate) -> Estimate:
    """Estimate the greater of two figures."""
    low, high = max(one.low, other.low), max(one.high, other.high)
    return replace(max(one, other, key=float), low=low, high=high)
