"""What `bots="trained"` stands for. A bot is kept while its rules and code are the same."""

from __future__ import annotations

from playground.bots.seating import Bot
from playground.engine.game import Game
from playground.lab.running.runner import Runner
from playground.lab.training.fingerprint import fingerprint

EFFORT = 1.0
TRAININGS, THEIR_EFFORT = 4, 0.4  # For each rule set of a comparison, and as a share of EFFORT.
MOST_KEPT = 64

_shelf: dict[tuple[str, float, int], Bot] = {}


def trained(rules: Game, runner: Runner | None = None, effort: float = 1) -> Bot:
    """Give a bot that was trained for these rules, at a multiple of the default effort."""
    return _kept(rules, EFFORT * effort, 0, runner or Runner(0, None, None), "Training")


def one_of_several(rules: Game, runner: Runner, number: int) -> Bot:
    """Give one of the bots whose differences show how much luck there is in training."""
    seed, title = TRAININGS * runner.seed + number + 1, f"Training {number + 1} of {TRAININGS}"
    return _kept(rules, EFFORT * THEIR_EFFORT, seed, runner, title)


def _kept(rules: Game, effort: float, seed: int, runner: Runner, title: str) -> Bot:
    key = fingerprint(rules), effort, seed
    if (bot := _shelf.get(key)) is None:
        from playground.lab.training.train import Training  # Most playtests never need it.

        runner = Runner(seed, runner.workers, runner.executor)
        training = Training(rules, effort, runner, backstage=True)
        training.run(title)  # An interrupt goes through: half a training is no fair stand-in.
        # Playing may have loaded a module that the rules import late, which changes the print.
        bot = _shelf[key] = _shelf[fingerprint(rules), effort, seed] = training.bot()
        for old in list(_shelf)[:-MOST_KEPT]:
            del _shelf[old]
    return bot
