"""Getting trials played: on which workers, with what progress bar, and until when."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tqdm.auto import tqdm

from playground.arguments import whole_number
from playground.engine.errors import ParameterError
from playground.lab.running.batches import Games, Trial, Workload
from playground.lab.running.jobs import CURRENT_JOB, Progress
from playground.lab.running.workers import Executors, play_batches

MAX_GAMES = 10**8
SEEDS = 10**9  # Each seed of a playtest has so many seeds of games to itself.


def seeds_for(seed: int, games: int, skip: int = 0) -> range:
    first, games = whole_number(seed, "The seed") * SEEDS + skip, whole_number(games, "games")
    if not 1 <= games <= MAX_GAMES:
        raise ParameterError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    return range(first, first + games)


def progress_bar(total: int, title: str, unit: str) -> tqdm[Any]:
    """Make a bar that shows after two seconds; but not in a job, which has its own."""
    quiet = True if CURRENT_JOB.get() or os.environ.get("TQDM_DISABLE") else None  # None: in a log.
    return tqdm(total=total, desc=title, unit=unit, delay=2, leave=False, disable=quiet)


@dataclass
class Runner:
    """Plays the trials of one question. After an interrupt it plays no more."""

    seed: int
    workers: int | None
    executor: Executors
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
        job, where = CURRENT_JOB.get(), ""
        batches = play_batches(Workload(trials), seeds, self.workers, self.executor)
        bar = progress_bar(games, title, "game")
        try:
            for batch in batches:
                for total, more in zip(played, batch, strict=True):
                    total.extend(more)
                if job:
                    job.report(Progress(title, len(played[0]), games))
                bar.update(len(batch[0]))
        except KeyboardInterrupt as interrupt:
            where = str(interrupt)
            batches.close()
        finally:
            bar.close()
        seeds = seeds[: min(map(len, played))]
        self.interrupted = len(seeds) < games
        if not seeds:
            raise KeyboardInterrupt(where)
        if self.interrupted and not job:
            text = f"Interrupted: keeping {len(seeds):,} of {games:,} games. {where}"
            warnings.warn(text.strip(), stacklevel=4)
        return seeds, played
