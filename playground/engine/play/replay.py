"""Going through a match again: under other rules, or before an observer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from playground.engine.errors import IllegalMove, PlayError
from playground.engine.game import Game, rebind
from playground.engine.play.history import verify
from playground.engine.play.match import BaseMatch, M, history, turn_logs, with_notes
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run


@dataclass(frozen=True)
class Replay(Generic[M]):
    """A match as far as some moves took it. If they part from it there, `error` says why."""

    match: M
    error: IllegalMove | PlayError | None = None


def follow(start: M, moves: Sequence[Any]) -> Replay[M]:
    """Play moves up to the first that is illegal, or on which the rules fail."""
    try:
        return Replay(start.play_all(moves))
    except IllegalMove as error:
        return Replay(start.play_all(moves[: error.move]), error)
    except PlayError as error:
        return Replay(error.match or start, error)


def replay(match: M, rules: Game) -> Replay[M]:
    """Replay a match under other rules, with its notes and its arranged start, if it has one."""
    first = turn_logs(match)[0]
    arranged = first.start.ready and len(first.steps) == len(first.moves)
    if arranged and rules.players == match.rules.players:
        run = Run(first.start, match.seed)
        rebind(run.state, rules)
        start = match._started(rules, match.seed, run.snapshot())
    else:
        start = type(match)(rules, match.seed)
    found = follow(start, [move.replayed for move in history(match)])
    return Replay(with_notes(found.match, match.notes), found.error)


def watch(match: BaseMatch, observer: Observer) -> None:
    """Tell an observer all that happened in a match, by replaying it."""
    logs = turn_logs(match)
    ends = [*(log.start for log in logs[1:]), match._now.snapshot]
    for log, end in zip(logs, ends, strict=True):
        verify(log, match.seed, end, [observer])
