"""Spreading a job over cores. The results do not depend on who played which games."""

from __future__ import annotations

import os
import sys
import threading
import time
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Any

import cloudpickle
import loky

from playground.bots.habit import Habit
from playground.engine.errors import ParameterError, PlaygroundError, is_designers
from playground.lab.batches import AT_HOME, Batch, Games, Job, play, play_packed

BATCH_SECONDS = 0.2  # Long enough to hide the cost of a task.
LIVELY_SECONDS = 0.06  # For a job that may be replaced at any moment.
WORTH_A_POOL = 0.6  # Seconds of work, below which starting workers costs more than it saves.
PATIENCE = 1.5  # Seconds that an unwanted batch may take to end by itself.
RETRIES = 3
_packing = threading.Lock()


def stream(
    job: Job,
    seeds: range,
    workers: int | None = None,
    executor: Any = None,
    stop: threading.Event | None = None,
) -> Generator[list[Games], None, None]:
    """Yield each trial's games, a batch at a time, in the order of the seeds.

    With neither `workers` nor `executor`, use every core, unless the job is too small to gain by
    it or cannot be sent to another process. Setting `stop` ends the stream.
    """
    if workers is not None and (type(workers) is not int or workers < 1):
        raise ParameterError(f"workers must be a whole number from 1, not {workers!r}.")
    automatic = workers is None and executor is None
    if automatic and stop is None and (cores() == 1 or (seeds := (yield from _probe(job, seeds)))):
        workers = cores()
    parcel = None
    if seeds and (executor is not None or workers != 1):
        parcel = packed(job, must=not automatic)
    seconds, stop = LIVELY_SECONDS if stop else BATCH_SECONDS, stop or threading.Event()
    if parcel is None:
        yield from _here(job, seeds, stop, seconds)
    else:
        yield from _Crew(job, parcel, workers, executor).play(seeds, stop, seconds)


def cores() -> int:
    return int(loky.cpu_count())


def _probe(job: Job, seeds: range) -> Generator[list[Games], None, range]:
    """Play here for as long as the rest looks quick, and return the seeds that are left."""
    done, start = 0, time.perf_counter()
    for games in _here(job, seeds, threading.Event(), seconds=0.03):
        yield games
        done, spent = done + len(games[0]), time.perf_counter() - start
        if spent > 0.05 and spent / done * (len(seeds) - done) > WORTH_A_POOL:
            break
    return seeds[done:]


def _here(job: Job, seeds: range, stop: threading.Event, seconds: float) -> Iterator[list[Games]]:
    size = 1
    while seeds and not stop.is_set():
        batch, seeds = play(job, seeds[:size]), seeds[size:]
        yield _checked(job, batch)
        size = _next_size(size, batch, seconds)


def _next_size(size: int, batch: Batch, seconds: float) -> int:
    return max(1, min(8 * size, int(seconds * size / (batch.seconds or 1e-6))))


def _checked(job: Job, batch: Batch) -> list[Games]:
    """Raise a batch's fault, by playing its game again to get the match just before it."""
    if batch.fault is not None:
        batch.fault.match = job.trials[len(batch.games)].match(batch.fault.seed or 0)
        raise batch.fault
    return batch.games


class _Crew:
    """Keeps an executor's workers fed, and gives a lost batch to another."""

    def __init__(self, job: Job, packed: bytes, workers: int | None, executor: Any) -> None:
        if hasattr(executor, "get_executor"):  # A Dask client.
            workers = workers or sum(executor.nthreads().values())
            executor = executor.get_executor(pure=False)
        if executor is not None and not hasattr(executor, "submit"):
            raise ParameterError(f"executor must be a Dask client or an Executor: {executor!r}.")
        self.job, self.packed, self.key, self.lent = job, packed, uuid.uuid4().hex, executor
        self.workers = workers or getattr(executor, "_max_workers", None) or cores()
        self.pending: dict[Future[Batch], tuple[range, int]] = {}
        AT_HOME[self.key] = job

    def play(self, seeds: range, stop: threading.Event, seconds: float) -> Iterator[list[Games]]:
        ready: dict[int, Batch] = {}
        size, due = 1, seeds.start
        try:
            while (seeds or self.pending) and not stop.is_set():
                while seeds and len(self.pending) < 2 * self.workers:
                    count = min(size, -(-len(seeds) // (2 * self.workers)))
                    self._submit(seeds[:count], 0)
                    seeds = seeds[count:]
                for future in wait(self.pending, 0.05, FIRST_COMPLETED).done:
                    part, tries = self.pending.pop(future)
                    if (batch := self._result(future, part, tries)) is not None:
                        ready[part.start], size = batch, _next_size(len(part), batch, seconds)
                while due in ready:
                    games = _checked(self.job, ready.pop(due))
                    due += len(games[0])
                    yield games
        finally:
            self._dismiss()

    def _pool(self) -> Any:
        return self.lent or loky.get_reusable_executor(
            self.workers, timeout=600, initializer=_yield
        )

    def _submit(self, part: range, tries: int) -> None:
        try:
            future = self._pool().submit(play_packed, self.key, self.packed, part)
        except RuntimeError as error:  # The pool is broken, or was shut down.
            future = Future()
            future.set_exception(BrokenExecutor(error))
        self.pending[future] = part, tries

    def _result(self, future: Future[Batch], part: range, tries: int) -> Batch | None:
        error = BrokenExecutor("cancelled") if future.cancelled() else future.exception()
        if error is None:
            return future.result()
        if tries >= RETRIES:
            raise PlaygroundError(
                f"Workers failed {tries + 1} times on seeds {part[0]} to {part[-1]}: {error!r}. "
                "Try workers=1, which plays in this process."
            ) from error
        if isinstance(error, BrokenExecutor) and tries:
            self.lent = None  # An executor that stays broken is of no more use: carry on with ours.
        self._submit(part, tries + 1)
        return None

    def _dismiss(self) -> None:
        """Drop what is queued. Batches that go on and on, as endless rules would, are killed."""
        running = [future for future in self.pending if not future.cancel()]
        if running and self.lent is None and wait(running, PATIENCE).not_done:
            self._pool().shutdown(wait=False, kill_workers=True)


def _yield() -> None:
    """Let the notebook's clicks go ahead of a worker's games."""
    if hasattr(os, "nice"):
        os.nice(5)


def packed(job: Job, must: bool) -> bytes | None:
    """Pickle a job. The designer's modules go by value, since a warm worker's may be stale."""
    code = [x for t in job.trials for x in (*type(t.rules).__mro__, *t.bots, *t.measures.values())]
    for piece in code:
        code += [piece.bot, piece.always, piece.never, piece.when] if type(piece) is Habit else []
    names = {getattr(piece, "__module__", None) or "builtins" for piece in code} - {"__main__"}
    modules = [sys.modules[name] for name in names if name in sys.modules]
    own = [
        m for m in modules if is_designers(m.__name__, getattr(m, "__file__", None) or "<frozen")
    ]
    own = [module for module in own if not module.__name__.startswith("playground.")]
    for by_value in (own, []):
        with _packing:
            try:
                for module in by_value:
                    cloudpickle.register_pickle_by_value(module)
                return bytes(cloudpickle.dumps(job))
            except Exception as error:
                failure = error
            finally:
                for module in by_value:
                    cloudpickle.unregister_pickle_by_value(module)
    if must:
        raise PlaygroundError(
            f"The game, a bot or a measure cannot be sent to other processes ({failure}). It may "
            "use a global such as a widget or an open file. Remove that, or pass workers=1."
        )
    return None
