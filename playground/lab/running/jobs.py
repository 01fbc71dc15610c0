"""Long work in the background, which tells how far it has got and can be stopped."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from playground.engine.game import Game
from playground.lab.running.interrupts import Alarm

PATIENCE = 2  # Seconds that a stopped job has to end by itself.
NEWS_EVERY = 0.2  # Seconds.


class Progress(NamedTuple):
    title: str
    done: int
    total: int


class Job:
    """Some `work` on a rule set. Its `result` may be partial until it is `finished`.

    Any function of the lab will do as work: each finds the job that it runs in, reports to it and
    heeds its stop. `on_news` is called, from the job's thread, as it goes and when it is finished.
    """

    def __init__(
        self, rules: Game, work: Callable[[], Any], on_news: Callable[[Job], object]
    ) -> None:
        self.rules, self._work, self._on_news = rules, work, on_news
        self.progress: Progress | None = None
        self.result: Any = None
        self.error: Exception | None = None
        self.finished = self._stopped = False
        self._alarm, self._told = Alarm(), 0.0

    @property
    def stopped(self) -> bool:
        return self._stopped or not threading.main_thread().is_alive()

    def stop(self) -> None:
        self._stopped = True
        self._alarm.set(PATIENCE)

    def report(self, progress: Progress, partial_result: Any = None) -> None:
        self.progress = progress
        if partial_result is not None:
            self.result = partial_result
        if time.monotonic() > self._told + NEWS_EVERY:
            self._on_news(self)
            self._told = time.monotonic()

    def run(self) -> None:
        token = CURRENT_JOB.set(self)
        try:
            with contextlib.suppress(KeyboardInterrupt), self._alarm:
                if not self.stopped:
                    self.result = self._work()
        except Exception as error:
            self.error = error
        CURRENT_JOB.reset(token)
        self.finished = True
        self._on_news(self)


CURRENT_JOB: ContextVar[Job | None] = ContextVar("job", default=None)


class Background:
    """Runs the latest `job` that it was given, on one thread, which ends when there is none."""

    def __init__(self, name: str) -> None:
        self.job: Job | None = None
        self._name, self._lock = name, threading.Lock()
        self._thread: threading.Thread | None = None

    def start(self, job: Job) -> None:
        with self._lock:
            self.stop()
            self.job = job
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name=self._name, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    def wait(self, seconds: float | None = None) -> None:
        if (thread := self._thread) and thread is not threading.current_thread():
            thread.join(seconds)

    def _serve(self) -> None:
        while job := self._next():
            try:
                job.run()
            except Exception as error:  # Its news could not be shown.
                job.error = error

    def _next(self) -> Job | None:
        with self._lock:
            if self.job and not self.job.finished:
                return self.job
            self._thread = None
            return None
