"""Games in which learners' players take part, played as trials on the lab's workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playground.bots.learning.aims import Aims, Ending
from playground.bots.learning.learners.learner import Episode, Lesson, Log, Player
from playground.bots.seating import Bot, Seated, bot_name
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.engine.play.view import View
from playground.lab.running.batches import Games, Trial
from playground.lab.training.prices import Prices
from playground.match import Match, resume


class Outsider(NamedTuple):
    """A bot that keeps no log, and the price of one of its decisions."""

    bot: Bot
    price: float


Entrant = Player | Outsider


@dataclass
class Bout(Lesson):
    """A lesson in which nothing is learnt."""

    player: Player

    def pupil(self, game: int) -> tuple[int, Player]:
        return game, self.player

    def rival(self, game: int) -> None:
        return None


class Seat:
    """An entrant in one game, with its log."""

    def __init__(self, entrant: Entrant, learning: bool) -> None:
        self.entrant, self.log = entrant, Log(learning)
        self.needs_leads = learning and isinstance(entrant, Player) and entrant.needs_leads
        self.__name__ = "trained" if isinstance(entrant, Player) else bot_name(entrant.bot)

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        if isinstance(self.entrant, Outsider):
            self.log.work += self.entrant.price
            return self.entrant.bot(view, options, rng)
        return options[self.entrant.choose(view, options, rng, self.log)]


class Coach(Seated):
    """Seats the entrants. It notes the true lead, which guides learning but is never played by."""

    def __init__(self, seats: list[Seat], seed: int, aims: Aims) -> None:
        super().__init__(seats, seed, resume)
        self.seats, self.aims = seats, aims

    def __call__(self, run: Run, decision: Decision) -> int | str:
        seat = self.seats[decision.player]
        seat.log.state = run.state
        if seat.needs_leads and decision.task is None:
            seat.log.leads.append(self.aims.standing(run, decision.player))
        return super().__call__(run, decision)


@dataclass(frozen=True, kw_only=True)
class Practice(Trial):
    """A lesson's games, from the seed `first` on. Each game's note is an `Episode`.

    If the pupil has rivals, its side takes each seat in turn. `rival` replaces the lesson's own.
    """

    bots: Sequence[Bot] = ()
    lesson: Lesson
    aims: Aims
    prices: Prices
    first: int
    rival: Entrant | None = None
    learning: bool = True

    def play(self, seeds: range) -> Games:
        games = Games()
        for seed in seeds:
            episode = self._episode(seed)
            games.notes.append(episode)
            games.turns.append(episode.turns)
        return games

    def match(self, seed: int) -> Match:
        """Play again the game that was dealt from a seed. Of several such, one that fails."""
        for game in range(self.first, self.first + MOST_GAMES):
            deal, seats, _ = self._table(game)
            if deal > seed:
                break
            if deal == seed:
                match = Match(self.rules, seed).finish(seats)
        return match

    def _table(self, seed: int) -> tuple[int, list[Seat], list[int]]:
        """Give the seed of the deal, who sits where, and the pupil's seats."""
        game, sides = seed - self.first, self.aims.sides
        deal, pupil = self.lesson.pupil(game)
        deal += self.first
        rival = self.rival or self.lesson.rival(game)
        own = [n for n, side in enumerate(sides) if not rival or side == sides[deal % len(sides)]]
        if self.aims.together and self.rival and self.learning:  # It learns to join that team.
            own = [deal % len(sides)]
        seats = [
            Seat(rival, False) if rival and seat not in own else Seat(pupil, self.learning)
            for seat in range(len(sides))
        ]
        return deal, seats, own

    def _episode(self, seed: int) -> Episode:
        deal, seats, own = self._table(seed)
        pupil: Any = seats[own[0]].entrant
        logs = {seat: seats[seat].log for seat in own}
        run = Run(opening(self.rules, deal), deal, Coach(seats, deal, self.aims))
        run.play()
        notes = {seat: pupil.notes(log) if self.learning else None for seat, log in logs.items()}
        prices, work = self.prices, 150 + run.moves * self.prices.move
        for log in (seat.log for seat in seats):
            work += log.work + log.views * prices.view + len(log.leads) * prices.lead
            work += log.worlds * (prices.world + prices.move + prices.lead)
        return Episode(deal, Ending.of(run), run.state.turns, run.moves, notes, work)


MOST_GAMES = 100_000
