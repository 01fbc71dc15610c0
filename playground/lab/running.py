"""Getting trials played: on which workers, with what progress bar, and until when."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

from tqdm.auto import tqdm

from playground.engine.errors import ParameterError
from playground.engine.match import whole_number
from playground.lab.batches import Games, Job, Trial
from playground.lab.workers import stream

MAX_GAMES = 10**8
SEEDS = 10**9  # Each seed of a playtest has so many seeds of games to itself.


class Overseer(NamedTuple):
    """Whoever runs the lab in the background: how it says stop, and how it hears of progress."""

    stop: threading.Event
    report: Callable[[str, int, int], None]


OVERSEER: ContextVar[Overseer | None] = ContextVar("overseer", default=None)


def seeds_for(seed: int, games: int, skip: int = 0) -> range:
    first, games = whole_number(seed, "The seed") * SEEDS + skip, whole_number(games, "games")
    if not 1 <= games <= MAX_GAMES:
        raise ParameterError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    return range(first, first + games)


@dataclass
class Runner:
    """Plays the trials of one question. After an interrupt it plays no more."""

    seed: int
    workers: int | None
    executor: Any
    interrupted: bool = False

    def play(
        self, trials: Sequence[Trial], games: int, title: str = "Playing", skip: int = 0
    ) -> tuple[range, list[Games]]:
        """Play trials on the same seeds, past the first `skip`, and return those that were played.

        An interrupt keeps the games played so far; with none, it is raised.
        """
        seeds, played = seeds_for(self.seed, games, skip), [Games() for _ in trials]
        if self.interrupted:
            raise KeyboardInterrupt
        overseer = OVERSEER.get()
        batches = stream(
            Job(trials), seeds, self.workers, self.executor, overseer and overseer.stop
        )
        quiet = True if overseer or os.environ.get("TQDM_DISABLE") else None  # None: in a log.
        bar = tqdm(total=games, desc=title, unit="game", delay=2, leave=False, disable=quiet)
        try:
            for batch in batches:
                for total, more in zip(played, batch, strict=True):
                    total.extend(more)
                if overseer:
                    overseer.report(title, len(played[0]), games)
                bar.update(len(batch[0]))
        except KeyboardInterrupt:
            batches.close()
        finally:
            bar.close()
        seeds = seeds[: min(map(len, played))]
        self.interrupted = len(seeds) < games
        if not seeds:
            raise KeyboardInterrupt
        if self.interrupted and not overseer:
            warnings.warn(f"Interrupted: keeping {len(seeds):,} of {games:,} games.", stacklevel=4)
        return seeds, played
