"""A question put to a seat, and its answer."""

import json
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from playground.engine.game import Task
from playground.engine.play.chance import Stream

HELPERS = 4  # How many calls up the text of a prompt is looked for.


class Simulated(str):
    """A bot's answer to a task, as JSON text. A replay spares it `task.check`, made for people."""


class Answer(NamedTuple):
    """What a seat answered: an option's index, or a task's answer as JSON text."""

    player: int
    value: int | str
    secret: bool
    block: int


class Decision(NamedTuple):
    """A call to `choose`, or to `ask` if there is a task.

    Decisions of one `kind` ask the same question, in any game and whatever their options.
    """

    player: int
    kind: str
    options: Sequence[Any]
    prompt: str
    about: Any
    secret: bool
    block: int
    task: Task | None = None

    @property
    def forced(self) -> bool:
        """Whether it has a single option, which is taken without asking and is no move."""
        return len(self.options) == 1

    def at_random(self, rng: Stream) -> int | str:
        if self.task is not None:
            return Simulated(json.dumps(self.task.simulate(rng)))
        return rng.below(len(self.options))

    def admits(self, answer: Answer) -> bool:
        """Tell whether an earlier answer could have been given to this question."""
        if isinstance(answer.value, str):
            return answer.player == self.player and self.task is not None
        return answer.player == self.player and answer.value < len(self.options)


def kind_of(prompt: str) -> str:
    """Name the question being asked: by its prompt if that is fixed text, or else by its line."""
    asker = sys._getframe(1)
    while asker.f_back and asker.f_globals.get("__name__", "").startswith("playground.engine."):
        asker = asker.f_back
    frame = asker
    for _ in range(HELPERS if prompt else 0):
        fixed = frame.f_code.co_consts
        if prompt in fixed or any(type(x) is tuple and prompt in x for x in fixed):
            return prompt
        frame = frame.f_back or frame
    code = asker.f_code  # Counted from the function's top, a line survives edits elsewhere.
    return f"line {asker.f_lineno - code.co_firstlineno + 1} of {code.co_qualname}()"
