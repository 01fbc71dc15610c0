"""Set order, however it reaches the options: play the same game under other hash seeds."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from playground.engine.decisions import ordered
from playground.engine.errors import Place
from playground.engine.game import Game
from playground.engine.players import Seated, random_bot
from playground.engine.run import Run, opening
from playground.lab.batches import Job, Trial
from playground.lab.check.source import Mistake, is_theirs

HASH_SEEDS, MOVES = "123", 300


class _Listener(Run):
    """Notes what each decision offers, and where it is asked."""

    def __init__(self, rules: Game, seed: int) -> None:
        super().__init__(opening(rules, seed), seed)
        self.chooser = Seated([random_bot] * rules.players, seed)
        self.heard: list[tuple[list[str], Place]] = []

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        options, frame = ordered(options, "choose"), sys._getframe()
        while frame.f_back and not is_theirs(frame):
            frame = frame.f_back
        self.heard.append(([str(option) for option in options], Place.of(frame)))
        if len(self.heard) > MOVES:
            self.stop()
        return super().choose(player, options, prompt, about, secret)


def offers(rules: Game) -> list[tuple[list[str], Place]]:
    runs = [_Listener(rules, seed) for seed in range(2)]
    for run in runs:
        run.play()
    return [offer for run in runs for offer in run.heard]


def mistakes(rules: Game) -> Iterator[Mistake]:
    from playground.lab.workers import packed

    if (job := packed(Job([Trial(rules, [])]), must=False)) is None:
        return
    here = offers(rules)
    for hash_seed in HASH_SEEDS:
        settings = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        code = f"import {__name__} as order; order.serve()"
        done = subprocess.run(
            [sys.executable, "-c", code], input=job, capture_output=True, env=os.environ | settings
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
    reply.write(pickle.dumps(offers(pickle.load(sys.stdin.buffer).trials[0].rules)))
    reply.flush()
