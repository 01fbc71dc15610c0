"""The race: each learner has a stint, they meet on fresh seeds, and the leader gets more work."""

from __future__ import annotations

from statistics import fmean
from typing import NamedTuple

from playground.bots.learning.learners.advice import Adviser
from playground.bots.learning.learners.learner import Learner, Player
from playground.bots.learning.methods import METHODS
from playground.lab.data.estimates import Estimate, share
from playground.lab.training.gym import RANDOM, Gap, Gym
from playground.lab.training.practice import Entrant
from playground.lab.training.prices import SECOND

# Shares of the budget. In each stage, the learners get theirs by rank.
STAGES = (0.10, 0.08, 0.07), (0.13, 0.07, 0.0), (0.14, 0.06, 0.0), (0.15, 0.0, 0.0)
HEAT, FINAL, AUDITION, POINT, STRETCH = 0.02, 0.02, 0.09, 0.003, 0.07
LEARNING = 0.9  # What the race takes in all. The rest measures the winner.
# Gaps in merit. A gap of 0.2 is about 5 more wins in 100, with the leads that go with them.
OUTCLASSED = 0.8  # Even for a learner that starts slowly.
MIXING = 0.15  # What it is worth paying for play that a rival cannot read.
FEW, VERY_FEW = 6, 3  # Choices of a seat in a game.
BLUFFING = 3  # With very few, mixing is worth so many times more: whoever beats it is soon read.
SEARCHING = 0.2  # What search must gain, to be worth the wait.


class Point(NamedTuple):
    """A learner's wins against random play, or `against`, with so much of the training `done`."""

    done: float
    method: str
    wins: Estimate


class Lane:
    """A learner in the race, and what its last round of games was like."""

    def __init__(self, learner: Learner, gym: Gym) -> None:
        self.learner, self.gap = learner, Gap(0.0, 0.0)
        self.decisions, self.cost = gym.moves, gym.cost(self.player)

    @property
    def player(self) -> Player:
        return self.learner.players()[0]

    def may_reach(self, top: Gap) -> bool:
        slack = OUTCLASSED if self.learner.starts_slowly else 0.0
        return self.gap.mean + 2 * max(self.gap.error, top.error) + slack >= top.mean


class Race:
    """At any moment, `best` is the best player so far."""

    def __init__(
        self,
        gym: Gym,
        against: Entrant | None,
        start: Player | None,
        adviser: Adviser | None,
        draws_curve: bool,
    ) -> None:
        self.gym, self.against, self.start, self.draws_curve = gym, against, start, draws_curve
        learners = [
            learner(gym.aims, len(METHODS) * gym.runner.seed + n, start)
            for n, (player, learner) in enumerate(METHODS.values())
            if start is None or type(start) is player
        ]
        if adviser and start is None:
            for learner in learners:
                learner.heed(adviser)
        self.lanes = [Lane(learner, gym) for learner in learners]
        quickest = min(lane.cost for lane in self.lanes)
        self.lanes = [lane for lane in self.lanes if lane.cost <= max(quickest, gym.longest)]
        self.entered = list(self.lanes)
        self.best = start or self.lanes[0].player
        self.halfway = [self.best]  # The leader's ways of playing then.
        self.curve: list[Point] = []
        # A rival soon reads a player whose choices are few, or are made in secret.
        self.readable = gym.moves < FEW * gym.rules.players or gym.price_list.sealed > 1 / 3

    def run(self) -> None:
        gym = self.gym
        for stage, shares in enumerate(STAGES):
            # Whatever was saved, or spent beyond the plan, is shared among the stages left.
            left = (LEARNING - 2 * FINAL) * gym.budget - gym.spent
            left -= HEAT * gym.budget * (len(self.lanes) - 1) * (len(STAGES) - 1 - stage)
            work = left * sum(shares) / sum(map(sum, STAGES[stage:]))
            if stage and work <= 0:
                break
            for lane, part in zip(self.lanes, shares, strict=False):
                self._stint(lane, work * part / sum(shares[: len(self.lanes)]))
            if stage + 1 < len(STAGES):
                self._heat(sum(part > 0 for part in STAGES[stage + 1]))
            if stage < len(STAGES) // 2:
                self.halfway = self.lanes[0].learner.players()
        self._final()

    def progress(self) -> tuple[Player, Player]:
        """Give the best player and the leader at halfway, alike in style and with no search."""
        now = self.best
        if now.searches:
            now = next(lane.player for lane in self.entered if lane.player.method == now.method)
        alike = (player for player in self.halfway if player.mixes == now.mixes)
        return now, self._alert(next(alike, self.halfway[0]))

    def _stint(self, lane: Lane, work: float) -> None:
        gym, stretches = self.gym, max(1, round(work / (STRETCH * self.gym.budget)))
        begun = gym.spent
        for stretch in range(1, stretches + 1):
            self._round(lane, work)
            while gym.spent < begun + work * stretch / stretches:
                self._round(lane, work)
            if self.draws_curve:
                rival = self.against or (None if gym.aims.together else RANDOM)
                wins = gym.wins(gym.sample(lane.player, rival, POINT * gym.budget, most=200))
                done = min(1.0, gym.spent / gym.budget)
                self.curve.append(Point(done, lane.learner.title, share(wins)))

    def _round(self, lane: Lane, work: float) -> None:
        gym, learner = self.gym, lane.learner
        games = learner.games(lane.decisions, work / lane.cost)
        episodes = gym.play(learner.lesson(), games, self.against, learning=True)
        lane.cost = fmean(episode.work for episode in episodes)
        own = fmean(episode.moves * len(episode.notes) for episode in episodes)
        lane.decisions = max(1.0, own / gym.rules.players)
        work = learner.learn(episodes, min(1.0, gym.spent / (LEARNING * gym.budget)))
        if lane is self.lanes[0]:
            self.best = lane.player
        gym.charge(work)

    def _heat(self, places: int) -> None:
        """Rank the learners by how they do against the leader, and keep those with a chance."""
        leader, *others = self.lanes
        leader.gap = Gap(0.0, 0.0)
        for lane in others:
            lane.gap = self._contest(self._champion(lane), self._champion(leader), HEAT)
        # Where a rival could read it, a learner that never mixes has to be clearly better.
        doubt = min(2 * MIXING, max(x.gap.error for x in self.lanes)) if self.readable else 0.0
        is_brief = self.gym.moves < VERY_FEW * self.gym.rules.players
        weight = (BLUFFING if is_brief else 1) + doubt / MIXING
        # One that starts from its rival's choices is no fool, so the others must prove better.
        proof = 2 * max(x.gap.error for x in self.lanes)

        def standing(lane: Lane) -> float:
            bonus = proof if lane.player.adviser else weight * self._bonus(lane.player)
            return lane.gap.mean + bonus

        self.lanes.sort(key=standing, reverse=True)
        top = self.lanes[0].gap
        self.lanes = [lane for lane in self.lanes if lane.may_reach(top)][:places]
        self.best = self.lanes[0].player

    def _champion(self, lane: Lane) -> Player:
        wary = lane.learner.wariest()
        return wary if wary and self.readable and self._bonus(wary) else lane.player

    def _bonus(self, player: Player) -> float:
        """Between equals, the one who mixes is better against a rival who watches and adapts."""
        bluffs = self.gym.price_list.has_secrets and not self.gym.aims.together
        return MIXING if player.mixes and bluffs and self.against is None else 0.0

    def _final(self) -> None:
        """Try other ways of playing, and keep the start if nothing was gained."""
        self._choose_style(self.lanes[0].learner)
        self.best = self._alert(self.best).rounded()
        if self.start and not self.start.searches:
            gap = self._contest(self.start, self.best, FINAL)
            self.best = self.start if gap.sign(2) > 0 else self.best
        for lane in self.entered:
            errors = 1.5 if lane is self.lanes[0] else 3  # A beaten learner needs more proof.
            for slower in (player for player in lane.learner.players() if player.searches):
                gap = self.gym.audition(slower, self.best, self.against, AUDITION * self.gym.budget)
                if gap.mean - errors * gap.error > self._bonus(self.best) + SEARCHING:
                    self.best = slower

    def _alert(self, player: Player) -> Player:
        """Have it look out for wins, where that is quick and it can be sure of them."""
        prices = self.gym.prices
        quick = prices.imagining + 4 * (prices.world + prices.move) < SECOND / 1500
        return player.alert() if quick and not self.gym.price_list.has_secrets else player

    def _choose_style(self, learner: Learner) -> None:
        """Play more warily, or more boldly. If the games leave doubt, the game's shape decides."""
        self.best, *variants = learner.players()
        if (wary := learner.wariest()) and self._bonus(wary):
            gap = self._contest(wary, self.best, FINAL)
            if gap.mean + (2 if self.readable else -2) * gap.error > -MIXING:
                self.best = wary
        for bolder in (player for player in variants if not player.searches):
            gap = self._contest(bolder, self.best, FINAL)
            if gap.mean + (-2 if self.best is wary else 2) * gap.error > self._bonus(self.best):
                self.best = bolder

    def _contest(self, one: Player, other: Player, part: float) -> Gap:
        work = part * self.gym.budget
        if one.slowness >= other.slowness:  # The slower takes one seat, and the quicker the rest.
            return self.gym.contest(one, other, self.against, work)
        gap = self.gym.contest(other, one, self.against, work)
        return Gap(-gap.mean, gap.error)
