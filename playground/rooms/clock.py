"""The time that answers a game's stopwatch."""

import time


class Clock:
    """It starts at a person's first move."""

    def __init__(self) -> None:
        self.is_paused = self.was_read = False
        self._seconds = 0.0
        self._since: float | None = None

    def start(self) -> None:
        self._since = self._since or time.monotonic()

    def _count(self) -> None:
        now = time.monotonic()
        if self._since is not None:
            self._seconds += 0 if self.is_paused else now - self._since
            self._since = now

    def pause(self, is_paused: bool) -> None:
        self._count()
        self.is_paused = is_paused

    def lap(self) -> float:
        """Give the seconds since the last lap."""
        self._count()
        seconds, self._seconds, self.was_read = self._seconds, 0, True
        return round(seconds, 1)
