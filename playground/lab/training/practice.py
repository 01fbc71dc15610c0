"""Games in which learners' players take part, played as trials on the lab's workers."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playground.bots.learning.aims import Aims
from playground.bots.learning.learners.learner import Episode, Lesson, Log, Player
from playground.bots.seating import Bot, Seated, bot_name
from playground.bots.sides import Ending
from playground.engine.errors import PlayError
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.engine.play.view import View
from playground.lab.options import Option, without
from playground.lab.running.batches import Games, Trial
from playground.lab.training.prices import Prices
from playground.match import Match, resume


class Outsider(NamedTuple):
    """A bot that keeps no log, and the price of one of its decisions."""

    bot: Bot
    price: float


Entrant = Player | Outsider


class Seat:
    """An entrant in one game, with its log. Its first few choices may be `whims`."""

    def __init__(
        self,
        entrant: Entrant,
        learning: bool,
        whims: int = 0,
        barred: frozenset[Option] = frozenset(),
    ) -> None:
        self.barred = barred
        self.entrant, self.log, self.whims = entrant, Log(learning), whims
        self.needs_leads = learning and isinstance(entrant, Player) and entrant.needs_leads
        self.__name__ = "trained" if isinstance(entrant, Player) else bot_name(entrant.bot)

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        options = without(view, options, self.barred) if self.barred else options
        if self.whims:
            self.whims -= 1
            return rng.choice(options)
        if isinstance(self.entrant, Outsider):
            self.log.work += self.entrant.price
            return self.entrant.bot(view, options, rng)
        return options[self.entrant.choose(view, options, rng, self.log)]

    def notes(self) -> Any:
        learns = self.log.learning and isinstance(self.entrant, Player)
        return self.entrant.notes(self.log) if learns else None  # type: ignore[union-attr]


class Coach(Seated):
    """Seats the entrants, and stops a game that has taken too much work.

    It notes the true lead, which guides learning but is never played by.
    """

    def __init__(self, seats: list[Seat], seed: int, practice: Practice) -> None:
        super().__init__(seats, seed, resume)
        self.seats, self.aims = seats, practice.table.aims
        self.prices, self.most = practice.prices, practice.most

    def work(self, run: Run) -> float:
        deciding = sum(self.prices.of(seat.log) for seat in self.seats)
        return 200 + run.moves * self.prices.move + deciding

    def __call__(self, run: Run, decision: Decision) -> int | str:
        if run.moves % 4 == 3 and self.work(run) > self.most:
            run.stop()
        seat = self.seats[decision.player]
        seat.log.state = run.state
        if seat.needs_leads and not seat.whims and decision.task is None:
            seat.log.leads.append(self.aims.standing(run, decision.player))
        return super().__call__(run, decision)


class Table(NamedTuple):
    """Who sits where in a lesson's games, from the seed `first` on.

    If the pupil has rivals, its side takes each seat in turn. `rival` replaces the lesson's own,
    and in half of the games that the pupil learns from, it is the rival who sits alone.
    """

    lesson: Lesson
    aims: Aims
    first: int
    rival: Entrant | None
    learning: bool
    whims: int  # Without luck, two players would play the same game for ever.
    barred: frozenset[Option]

    def laid(self, seed: int) -> tuple[int, list[Seat], list[int]]:
        """Give the seed of a game's deal, its seats, and which of those are the pupil's."""
        game, sides = seed - self.first, self.aims.sides
        deal, pupil = self.lesson.pupil(game)
        deal += self.first
        rival, place = self.rival or self.lesson.rival(game), deal % len(sides)
        own = [seat for seat, side in enumerate(sides) if not rival or side == sides[place]]
        if self.rival and self.learning and deal // len(sides) % 2:
            own = [seat for seat in range(len(sides)) if seat not in own]
        if rival and self.aims.together:  # It joins a team of those.
            own = [place]
        whims = self.whims if isinstance(rival, Player) else 0
        seats = [
            Seat(rival, False, whims, self.barred)
            if rival and seat not in own
            else Seat(pupil, self.learning, whims, self.barred)
            for seat in range(len(sides))
        ]
        return deal, seats, own


@dataclass(frozen=True, kw_only=True)
class Practice(Trial):
    """Games at a table. The note of each is an `Episode`."""

    table: Table
    prices: Prices
    most: float  # Work for one game. Beyond that it counts as stalled.

    def play(self, seeds: range) -> Games:
        games = Games()
        for seed in seeds:
            try:
                episode = self._episode(seed)
            except PlayError as fault:
                fault.seed = seed  # Several games may share a deal, and `match` must find this one.
                raise
            games.notes.append(episode)
            games.turns.append(episode.turns)
        return games

    def match(self, seed: int) -> Match:
        deal, seats, _ = self.table.laid(seed)
        return Match(self.rules, deal).finish(seats)

    def _episode(self, seed: int) -> Episode:
        deal, seats, own = self.table.laid(seed)
        coach = Coach(seats, deal, self)
        run = Run(opening(self.rules, deal), deal, coach)
        run.play()
        notes = {seat: seats[seat].notes() for seat in own}
        return Episode(Ending.of(run), run.state.turns, run.moves, notes, coach.work(run))
