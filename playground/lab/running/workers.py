"""Spreading games over cores. The results do not depend on who played which games."""

from __future__ import annotations

import os
import time
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import TYPE_CHECKING, Any, TypeAlias

import loky

from playground.engine.errors import ParameterError, PlaygroundError
from playground.lab.running.batches import AT_HOME, Batch, Games, Workload, play, play_packed
from playground.lab.running.interrupts import Alarm
from playground.lab.running.jobs import CURRENT_JOB
from playground.lab.running.packing import pack

if TYPE_CHECKING:
    from distributed import Client

Executors: TypeAlias = "Executor | Client | None"  # One that a caller lends, or else our own.
BATCH_SECONDS = 0.2  # Long enough to hide the cost of a task.
LIVELY_SECONDS = 0.06  # For work that may be replaced at any moment.
WORTH_A_POOL = 0.6  # Seconds of work, below which starting workers costs more than it saves.
PATIENCE = 1.5  # Seconds that an unwanted batch may take to end by itself.
RETRIES = 3
STUCK = 2  # Seconds after which an interrupted batch is looked into.


def play_batches(
    workload: Workload,
    seeds: range,
    workers: int | None = None,
    executor: Executors = None,
) -> Generator[list[Games], None, None]:
    """Yield each trial's games, a batch at a time, in the order of the seeds.

    With neither `workers` nor `executor`, use every core, unless the work is too small to gain by
    it or cannot be sent to another process. In a job, end when that is stopped.
    """
    if workers is not None and (type(workers) is not int or workers < 1):
        raise ParameterError(f"workers must be a whole number from 1, not {workers!r}.")
    automatic, job = workers is None and executor is None, CURRENT_JOB.get()
    if (
        automatic
        and job is None
        and (cores() == 1 or (seeds := (yield from _probe(workload, seeds))))
    ):
        workers = cores()
    parcel = None
    if seeds and (executor is not None or workers != 1):
        parcel = _parcel(workload, must=not automatic)
    seconds = LIVELY_SECONDS if job else BATCH_SECONDS
    if parcel is None:
        yield from _here(workload, seeds, seconds)
    else:
        yield from _Crew(workload, parcel, workers, executor).play(seeds, seconds)


def cores() -> int:
    return int(loky.cpu_count())


def workers_for(work: object) -> int:
    """Count the workers for many short rounds of some work: all, if it can be sent to them."""
    try:
        pack(work)
    except Exception:
        return 1
    return cores()


def _stopped() -> bool:
    return (job := CURRENT_JOB.get()) is not None and job.stopped


def _probe(workload: Workload, seeds: range) -> Generator[list[Games], None, range]:
    """Play here for as long as the rest looks quick, and return the seeds that are left."""
    done, start = 0, time.perf_counter()
    for games in _here(workload, seeds, seconds=0.03):
        yield games
        done, spent = done + len(games[0]), time.perf_counter() - start
        if spent > 0.05 and spent / done * (len(seeds) - done) > WORTH_A_POOL:
            break
    return seeds[done:]


def _here(workload: Workload, seeds: range, seconds: float) -> Iterator[list[Games]]:
    size = 1
    while seeds and not _stopped():
        batch, seeds = play(workload, seeds[:size]), seeds[size:]
        yield _checked(workload, batch)
        size = _next_size(size, batch, seconds)


def _next_size(size: int, batch: Batch, seconds: float) -> int:
    return max(1, min(8 * size, int(seconds * size / (batch.seconds or 1e-6))))


def _checked(workload: Workload, batch: Batch) -> list[Games]:
    """Raise a batch's fault, by playing its game again to get the match just before it."""
    if batch.fault is not None:
        batch.fault.match = workload.trials[len(batch.games)].match(batch.fault.seed or 0)
        raise batch.fault
    return batch.games


class _Crew:
    """Keeps an executor's workers fed, and gives a lost batch to another."""

    def __init__(
        self, workload: Workload, packed: bytes, workers: int | None, executor: Any
    ) -> None:
        if hasattr(executor, "get_executor"):  # A Dask client.
            workers = workers or sum(executor.nthreads().values())
            executor = executor.get_executor(pure=False)
        if executor is not None and not hasattr(executor, "submit"):
            raise ParameterError(f"executor must be a Dask client or an Executor: {executor!r}.")
        self.workload, self.packed, self.key, self.lent = (
            workload,
            packed,
            uuid.uuid4().hex,
            executor,
        )
        self.workers = workers or getattr(executor, "_max_workers", None) or cores()
        self.pending: dict[Future[Batch], tuple[range, int]] = {}
        AT_HOME[self.key] = workload

    def play(self, seeds: range, seconds: float) -> Iterator[list[Games]]:
        ready: dict[int, Batch] = {}
        size, due, last, since = 1, seeds.start, seeds.stop, time.monotonic()
        try:
            while (seeds or self.pending) and not _stopped():
                while seeds and len(self.pending) < 2 * self.workers:
                    count = min(size, -(-len(seeds) // (2 * self.workers)))
                    self._submit(seeds[:count], 0)
                    seeds = seeds[count:]
                for future in wait(self.pending, 0.05, FIRST_COMPLETED).done:
                    part, tries = self.pending.pop(future)
                    if (batch := self._result(future, part, tries)) is not None:
                        ready[part.start], size = batch, _next_size(len(part), batch, seconds)
                while due in ready:
                    games = _checked(self.workload, ready.pop(due))
                    due, since = due + len(games[0]), time.monotonic()
                    yield games
        except KeyboardInterrupt:
            if time.monotonic() > since + STUCK and not _stopped():
                self._interrupt_here(range(due, last))
            raise
        finally:
            self._dismiss()

    def _interrupt_here(self, seeds: range) -> None:
        """A worker cannot be asked where it is stuck, so play its games here for a moment."""
        with Alarm() as alarm:
            alarm.set(4 * BATCH_SECONDS)
            play(self.workload, seeds)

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
            advice = "" if CURRENT_JOB.get() else " Try workers=1, which plays in this process."
            raise PlaygroundError(
                f"Workers failed {tries + 1} times on seeds {part[0]} to {part[-1]}: {error!r}."
                + advice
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


def _parcel(workload: Workload, must: bool) -> bytes | None:
    try:
        return pack(workload)
    except Exception as error:
        if not must:
            return None
        raise PlaygroundError(
            f"The game, a bot or a measure cannot be sent to other processes ({error}). It may "
            "use a global such as a widget or an open file. Remove that, or pass workers=1."
        ) from None
