"""The games from which a bot is described. They are played only if anyone asks."""

from __future__ import annotations

from typing import NamedTuple

from playground.bots.learning.learners.learner import Player
from playground.bots.seating import Seated
from playground.engine.game import Game
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.lab.training.description import Choice, Choices, Description, described
from playground.lab.training.practice import Seat
from playground.lab.training.prices import SECOND, Prices
from playground.match import resume

WORK = 4 * SECOND
MOST_GAMES = 300
FEWEST_MOVES = 200  # However slow they are.


class Watching(NamedTuple):
    rules: Game
    prices: Prices

    def describe(self, player: Player) -> Description:
        """Watch a player play itself. A long game is left unfinished once the work is spent."""
        seat, moves = Seat(player, learning=False), 0
        games: list[list[tuple[int, Choice]]] = []

        def spent() -> bool:
            work = self.prices.of(seat.log) + moves * self.prices.move
            return moves >= FEWEST_MOVES and work > WORK

        def answer(run: Run, decision: Decision) -> int | str:
            nonlocal moves
            if run.moves >= FEWEST_MOVES and spent():
                run.stop()
            moves += 1
            return seated(run, decision)

        while len(games) < MOST_GAMES and not spent():
            seed, choices = len(games), Choices()
            seated = Seated([seat] * self.rules.players, seed, resume)
            run = Run(opening(self.rules, seed), seed, answer, observers=[choices])
            run.play()
            games.append(choices.notes(run))
        return described(player.manner, games)
