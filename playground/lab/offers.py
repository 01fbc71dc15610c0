"""The options that a game offers, found quickly, for someone to pick from."""

from playground.bots.names import Bots
from playground.engine.game import Game
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.lab.options import Option, named
from playground.lab.playtest import trial

GAMES, RANDOM_DECISIONS, BOTS_DECISIONS = 60, 10_000, 300


def offered_labels(rules: Game, bots: Bots) -> list[str]:
    return sorted({option.label for option in offered_options(rules, bots)})


def offered_options(rules: Game, bots: Bots) -> set[Option]:
    """Collect the options met by random play, and by some bots, which may get further."""
    found: set[Option] = set()
    for players, decisions in (("random", RANDOM_DECISIONS), (bots, BOTS_DECISIONS)):
        sample, offers = trial(rules, players), _Offers(found, decisions)
        for seed in range(GAMES):
            if offers.left > 0:
                sample.run(seed, [offers])
    return found


class _Offers(Observer):
    def __init__(self, found: set[Option], decisions: int) -> None:
        self.found, self.left = found, decisions

    def asked(self, run: Run, decision: Decision) -> None:
        if not decision.forced:
            self.found.update(filter(None, named(decision.kind, decision.options, decision.player)))
            self.left -= 1
        if self.left <= 0:
            run.stop()
