"""A person's go at a mini-game, which is timed from its start."""

import json
import time
from collections.abc import Sequence
from typing import Any

from playground.kit.minigame import MiniGame


class Attempt:
    def __init__(self, task: MiniGame) -> None:
        self.task, self.clicks = task, list[Any]()
        self._started: float | None = None

    @property
    def has_started(self) -> bool:
        return self._started is not None

    @property
    def options(self) -> Sequence[Any]:
        return self.task.options(self.clicks)

    def start(self) -> None:
        self._started = self._started or time.monotonic()

    def click(self, index: int | None) -> dict[str, Any] | None:
        """Start it, or else click an option. Give the answer once it is over."""
        if self.has_started and index is not None:
            self.clicks.append(self.options[index])
        self.start()
        if self.options:
            return None
        seconds = round(time.monotonic() - (self._started or 0), 2)
        answer, self.clicks, self._started = {"clicks": self.clicks, "seconds": seconds}, [], None
        return answer


def typed_answer(text: str) -> Any:
    """Read what was typed for a task that is no mini-game."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
