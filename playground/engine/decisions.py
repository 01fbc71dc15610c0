"""A question put to a seat, the labels of its options, and the steps that a turn is replayed by."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.engine.cards import Card
from playground.engine.errors import BotError, RulesError

if TYPE_CHECKING:
    from playground.engine.chance import Stream
    from playground.engine.game import Task
    from playground.engine.run import Run


class Simulated(str):
    """A bot's answer to a task, as JSON text. A replay spares it `task.check`, made for people."""


class Answer(NamedTuple):
    """What a seat answered: an option's index, or a task's answer as JSON text."""

    player: int
    value: int | str
    secret: bool
    block: int


class Effect:
    """A step that is no answer, applied as block number `block` opens, or else at a decision."""

    block: int

    def apply(self, run: Run) -> None:
        raise NotImplementedError


Step = Answer | Effect


class Decision(NamedTuple):
    """A call to `choose`, or to `ask` if there is a task."""

    player: int
    options: Sequence[Any]
    prompt: str
    about: Any
    secret: bool
    block: int
    task: Task | None

    def at_random(self, rng: Stream) -> int | str:
        if self.task is not None:
            return Simulated(json.dumps(self.task.simulate(rng)))
        return rng.below(len(self.options))

    def admits(self, answer: Answer) -> bool:
        """Tell whether an earlier answer could have been given to this question."""
        if isinstance(answer.value, str):
            return answer.player == self.player and self.task is not None
        return answer.player == self.player and answer.value < len(self.options)


def ordered(options: Any, verb: str) -> Sequence[Any]:
    """Return options as a sequence, refusing those that a replay could not rely on."""
    if isinstance(options, (list, tuple)) and options:
        return [*options]
    if isinstance(options, set | frozenset):
        raise RulesError(f"{verb}() was given a set, whose order varies. Use sorted(options).")
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise RulesError(f"{verb}() takes a list of options, not {options!r}.")
    sequence = options if isinstance(options, range) else list(options)
    if not sequence:
        raise RulesError(f"{verb}() was given no options. Test for that first, or offer a pass.")
    return sequence


def labels(options: Iterable[Any]) -> tuple[str, ...]:
    """Give each option a label of its own.

    >>> labels(["Guard", 7, "Guard"])
    ('Guard', '7', 'Guard #2')
    """
    plain = tuple(map(str, options))
    taken = set(plain)
    if len(taken) == len(plain):
        return plain
    counts: dict[str, int] = {}
    numbered = []
    for text in plain:
        counts[text] = counts.get(text, 0) + 1
        while counts[text] > 1 and f"{text} #{counts[text]}" in taken:
            counts[text] += 1
        numbered.append(f"{text} #{counts[text]}" if counts[text] > 1 else text)
    return tuple(numbered)


def index_of(option: Any, options: Sequence[Any]) -> int | None:
    """Find an option: the very object if it is there, or else an equal one."""
    for index, other in enumerate(options):
        if other is option:
            return index
    if isinstance(option, Card):  # A copy, from a view or from `match.state`.
        twins = [
            index
            for index, other in enumerate(options)
            if isinstance(other, Card)
            and (vars(other) == vars(option) or (option.name is None and other.back == option.back))
        ]
        place = getattr(option, "_option", None)
        return place if place in twins else twins[0] if twins and option.name is not None else None
    for index, other in enumerate(options):
        if isinstance(other, bool) == isinstance(option, bool) and (other == option) is True:
            return index
    return None


def indices(some: Sequence[Any], options: Sequence[Any]) -> list[int]:
    """Find each of the options that a bot was given, which may be fewer than its view's."""
    if len(some) == len(options) and all(map(operator.is_, some, options)):
        return list(range(len(options)))
    found = [index for option in some if (index := index_of(option, options)) is not None]
    if not some or len(found) < len(some):
        raise BotError(f"A bot needs some of its view's options, {options}, not {some}.")
    return found
