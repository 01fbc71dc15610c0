"""Set order, however it reaches the options: play the same game under other hash seeds."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator

from playground.bots.seating import random_bot
from playground.checking.source import Mistake
from playground.engine.game import Game
from playground.engine.places import Place, is_designers
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.lab.running.batches import Trial
from playground.lab.running.packing import pack, unpack

HASH_SEEDS, MOVES = "123", 300


class _Offers(Observer):
    """Notes what each decision offers, and where it is asked."""

    def __init__(self) -> None:
        self.heard: list[tuple[list[str], Place]] = []

    def asked(self, run: Run, decision: Decision) -> None:
        frame = sys._getframe()
        while frame.f_back and not is_designers(frame.f_globals):
            frame = frame.f_back
        self.heard.append(([str(option) for option in decision.options], Place.of(frame)))
        if len(self.heard) > MOVES:
            run.stop()


def offers(rules: Game) -> list[tuple[list[str], Place]]:
    observers = [_Offers(), _Offers()]
    for seed, observer in enumerate(observers):
        Trial(rules, [random_bot] * rules.players).run(seed, [observer])
    return [offer for observer in observers for offer in observer.heard]


def mistakes(rules: Game) -> Iterator[Mistake]:
    try:
        packed = pack(rules)
    except Exception:  # These rules cannot go to another process.
        return
    here = offers(rules)
    for hash_seed in HASH_SEEDS:
        settings = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        code = f"import {__name__} as order; order.serve()"
        done = subprocess.run(
            [sys.executable, "-c", code],
            input=packed,
            capture_output=True,
            env=os.environ | settings,
        )
        there = pickle.loads(done.stderr) if done.returncode == 0 else []
        for (ours, place), (theirs, _) in zip(here, there, strict=False):
            if ours != theirs:
                text = (
                    "With the same seed, these options differ from one run of Python to the next. "
                    "Something follows the order of a set: use sorted(...) there."
                )
                yield Mistake(text, place)
                return


def serve() -> None:
    """Answer on the error stream, since the rules may print."""
    reply, sys.stderr = sys.stderr.buffer, sys.stdout
    reply.write(pickle.dumps(offers(unpack(sys.stdin.buffer.read()))))
    reply.flush()
