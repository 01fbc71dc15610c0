"""Where one training's games are played: it hands out fresh seeds, and counts the work."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from playground.bots.learning.aims import Aims, aims_of
from playground.bots.learning.learners.learner import Episode, Lesson, Player, SelfPlay
from playground.bots.seating import Bot, random_bot
from playground.engine.game import Game
from playground.lab.options import Option
from playground.lab.running.batches import Workload
from playground.lab.running.runner import SEEDS, Runner
from playground.lab.running.workers import play_batches, workers_for
from playground.lab.training.practice import Entrant, Outsider, Practice, Table
from playground.lab.training.prices import SECOND, PriceList

FIRST_SEED = SEEDS // 2  # Beyond the games of any playtest, so that none was practised on.
FEWEST = 4  # Games from which anything is concluded.
ENOUGH = 30  # Games, below which a close result says little.
PROMISING = 0.8  # A gap in merit, as between winning 7 games in 10 and losing them.
WORTH_WORKERS = 4 * SECOND
LONGEST = 0.035  # The share of the budget that one game may take, unless the rules alone need more.
RANDOM = Outsider(random_bot, 0.0)


class Gap(NamedTuple):
    """By how much one entrant does better than another, and the standard error of that."""

    mean: float
    error: float

    @classmethod
    def of(cls, gaps: Sequence[float]) -> Gap:
        error = stdev(gaps) / math.sqrt(len(gaps)) if len(gaps) >= FEWEST else math.inf
        return cls(fmean(gaps), error)

    def sign(self, errors: float) -> int:
        """Give 1 or -1 if the gap is over so many errors from 0, or else 0."""
        return 0 if abs(self.mean) <= errors * self.error else 1 if self.mean > 0 else -1


class Gym:
    """`on_work` is called whenever `spent` has grown."""

    def __init__(
        self,
        rules: Game,
        runner: Runner,
        budget: float,
        on_work: Callable[[], object],
        against: Bot | None,
        barred: frozenset[Option] = frozenset(),
    ) -> None:
        self.barred = barred
        self.rules, self.runner, self.budget, self.on_work = rules, runner, budget, on_work
        self.spent, self._seed = 0.0, runner.seed * SEEDS + FIRST_SEED
        self._workers = runner.workers
        if runner.workers is None and runner.executor is None:  # A round is too short to judge by.
            self._workers = workers_for([rules, against]) if budget > WORTH_WORKERS else 1
        self.price_list = PriceList(rules)
        self.prices = self.price_list.prices
        self.aims = Aims(tuple(range(rules.players)), 0.0, 1.0)
        self.moves, self.longest = 1.0, math.inf  # In a random game; and the most work for any.

    def find_aims(self, work: float) -> None:
        """Watch random games, to see who plays with whom and what a point is worth."""
        episodes = self.sample(RANDOM, None, work, least=12, most=300)
        turns = fmean(episode.turns for episode in episodes)
        self.aims = aims_of([episode.ending for episode in episodes], turns)
        self.moves = max(1.0, fmean(episode.moves for episode in episodes))
        self.longest = max(LONGEST * self.budget, 30 * fmean(each.work for each in episodes))

    def cost(self, player: Player) -> float:
        """Guess the work of a player's game against itself, from the opening of one."""
        (episode,) = self.play(SelfPlay(player), 1, None, False, most=self.longest / 8)
        return episode.work / max(1, episode.moves) * self.moves

    def outsider(self, bot: Bot) -> Outsider:
        price, work = self.price_list.of_bot(bot)
        self.spent += work
        return Outsider(bot, price)

    def play(
        self, lesson: Lesson, games: int, rival: Entrant | None, learning: bool, most: float = 0
    ) -> list[Episode]:
        """Play games on fresh seeds. If the job was stopped, raise `KeyboardInterrupt`."""
        seeds = range(self._seed, self._seed + games)
        self._seed += games
        table = Table(lesson, self.aims, seeds.start, rival, learning, self._whims(), self.barred)
        most = most or self.longest
        workload = Workload([Practice(self.rules, (), table=table, prices=self.prices, most=most)])
        episodes: list[Episode] = []
        for (batch,) in play_batches(workload, seeds, self._workers, self.runner.executor):
            episodes += batch.notes
        if len(episodes) < games:
            raise KeyboardInterrupt
        self.charge(sum(episode.work for episode in episodes))
        return episodes

    def _whims(self) -> int:
        """Give the random choices with which each seat opens, if nothing else varies the games."""
        if self.price_list.has_luck or self.price_list.has_secrets:
            return 0
        return min(2, int(self.moves / self.rules.players / 6))

    def charge(self, work: float) -> None:
        self.spent += work
        self.on_work()

    def sample(
        self, entrant: Entrant, rival: Entrant | None, work: float, least: int = 0, most: int = 2000
    ) -> list[Episode]:
        """Play as many games as some work pays for, from each seat equally often."""
        seats = 1 if rival is None else self.rules.players
        lesson, episodes = SelfPlay(entrant), list[Episode]()
        games = max(least, seats, 2)
        while games := games + -games % seats:
            episodes += self.play(lesson, games, rival, learning=False)
            affordable = min(most, int(work / fmean(episode.work for episode in episodes)))
            games = max(0, min(affordable - len(episodes), 8 * len(episodes))) // seats * seats
        return episodes

    def gaps(self, episodes: Sequence[Episode]) -> list[float]:
        """Give how much better the pupil's side did than the others, or how well with no others."""
        found = []
        for episode in episodes:
            seats = range(self.rules.players)
            merits = [self.aims.merit(episode.ending, seat) for seat in seats]
            others = [merits[seat] for seat in seats if seat not in episode.notes]
            found.append(merits[min(episode.notes)] - fmean(others or [0.0]))
        return found

    def wins(self, episodes: Sequence[Episode]) -> list[float]:
        return [self.aims.win(episode.ending, min(episode.notes)) for episode in episodes]

    def contest(self, one: Player, other: Player, against: Entrant | None, work: float) -> Gap:
        """Find which of two players is better. It stops early once that is plain."""
        end, ones, others = self.spent + work, list[float](), list[float]()
        apart = against is not None or self.aims.together  # They cannot meet, or need not.
        while True:
            part = work / (8 if apart else 4)
            ones += self.gaps(self.sample(one, against if apart else other, part))
            if apart:
                others += self.gaps(self.sample(other, against, part))
            gap = difference(ones, others) if apart else Gap.of(ones)
            if self.spent + work / 8 > end or (len(ones) >= 8 and gap.sign(4)) or not gap.error:
                return gap

    def audition(self, slow: Player, other: Player, against: Entrant | None, work: float) -> Gap:
        """Find by how much a very slow player is better. Give up as soon as it looks no better.

        While it looks far better, but has yet to prove that, it may take three times the work.
        """
        apart = against is not None or self.aims.together
        others = self.gaps(self.sample(other, against, work / 8, least=4)) if apart else [0.0] * 4
        games, begun, ones = 2, self.spent, list[float]()
        while True:
            ones += self.gaps(self.play(SelfPlay(slow), games, against if apart else other, False))
            gap, spent = difference(ones, others), self.spent - begun
            left = work * (3 if gap.mean > PROMISING else 1) - spent
            games = min(len(ones) // 2, int(left * len(ones) / spent))
            # A lucky run of like results looks certain, so quick games are not judged on a few.
            is_enough = len(ones) >= (6 if spent > work / 3 else ENOUGH)
            if games < 1 or gap.mean + gap.error <= 0 or (is_enough and gap.sign(4)):
                return gap


def difference(ones: Sequence[float], others: Sequence[float]) -> Gap:
    a, b = Gap.of(ones), Gap.of(others)
    return Gap(a.mean - b.mean, math.hypot(a.error, b.error))
