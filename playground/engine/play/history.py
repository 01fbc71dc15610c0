"""A match, as the engine keeps it: an immutable position, with the turns that led to it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from playground.engine.errors import IllegalMove, PlayError, RulesError, listing
from playground.engine.game import Game, seat_name
from playground.engine.play.decisions import Decision, Simulated
from playground.engine.play.observers import Observer
from playground.engine.play.options import labels, original_of
from playground.engine.play.run import Run
from playground.engine.play.snapshots import Snapshot, opening
from playground.engine.play.story import Line, Move, Recorder, outcome
from playground.engine.play.turns import Picker, Position, TurnLog, Writer, revisit, verify
from playground.engine.play.worlds import Reseed, Resume, Situation


@dataclass(frozen=True, repr=False, eq=False)
class History:
    """What is inside a `pg.Match`. Each new turn is taken down by a `recorder` of this class."""

    rules: Game
    seed: int
    recorder: type[Recorder]
    log: TurnLog
    now: Position
    notes: Mapping[int, str] = field(default_factory=dict)
    name: str = ""  # Of the line of play, as it was saved.
    reseeds: tuple[tuple[int, int], ...] = ()  # After how many moves chance took which new seed.

    @classmethod
    def begun(
        cls, rules: Game, seed: int, recorder: type[Recorder], start: Snapshot | None = None
    ) -> History:
        """Play the setup, or go from a state between two turns, up to the first decision."""
        writer = Writer(TurnLog(start or opening(rules, seed)), seed, recorder, lambda *_: None)
        return cls(rules, seed, recorder, *writer.write())

    @property
    def logs(self) -> list[TurnLog]:
        """The setup and the turns, in order."""
        return list(self.log.back())[::-1]

    @property
    def moves(self) -> list[Move]:
        return [move for log in self.logs for move in log.moves]

    @property
    def turns(self) -> int:
        return self.now.snapshot.state.turns

    def go_on(self, picker: Picker) -> History:
        """Play on for as long as `picker` answers. A fault's `match` is the history before it."""
        if self.now.ending is not None:
            return self
        writer = Writer(self.log, self.seed, self.recorder, picker, self.now)
        try:
            log, now = writer.write()
        except PlayError as error:
            written = writer.written()
            # A bot fails before its move; the rules fail after the last one.
            moves = written.last - isinstance(error, RulesError)
            error.match = self._rewound(written, moves) if moves > self.log.last else self
            raise
        return replace(self, log=log, now=now)

    def play_all(self, moves: Sequence[Any]) -> History:
        left, asked = list(moves)[::-1], self.now.decision
        if left and asked and not isinstance(left[-1], str):  # The replay has other copies.
            index = original_of(left[-1], asked.options)
            left[-1] = left[-1] if index is None else labels(asked.options)[index]
        played = self.go_on(lambda run, asked: _answer(run, asked, left.pop()) if left else None)
        if left:
            made = played.log.last
            raise _illegal(f"Cannot play {left[-1]!r} as move {made + 1}: the game is over.", made)
        return played

    def follow(
        self, moves: Sequence[Any], reseeds: Sequence[tuple[int, int]] = ()
    ) -> tuple[History, IllegalMove | PlayError | None]:
        """Play moves as far as they go, and tell what stops them there, if anything.

        After as many of them as each of the `reseeds` says, chance takes its seed.
        """
        history, first, done = self, self.log.last, 0
        try:
            for made, seed in reseeds:
                history = history.play_all(moves[done:made])._reseeded(seed)
                done = made
            return history.play_all(moves[done:]), None
        except IllegalMove as error:
            return history.play_all(moves[done : (error.move or 0) - first]), error
        except PlayError as error:
            return error.match, error

    def _reseeded(self, seed: int) -> History:
        log = replace(self.log, steps=(*self.log.steps, Reseed(seed, 0)))
        return replace(self, log=log, reseeds=(*self.reseeds, (log.last, seed)))

    def at(self, moves: int) -> History:
        log, end = next(pair for pair in self._turns_and_ends() if pair[0].first <= moves)
        verify(log, self.seed, end)
        return self._rewound(log, moves)

    def watch(self, observer: Observer) -> None:
        """Tell an observer all that happened, by replaying it."""
        for log, end in [*self._turns_and_ends()][::-1]:
            verify(log, self.seed, end, [observer])

    def with_notes(self, notes: Mapping[int, str]) -> History:
        """Take these notes, as far as the moves go, in place of its own."""
        kept = {n: note for n, note in sorted(notes.items()) if note and n <= self.log.last}
        return replace(self, notes=kept)

    def situation(self, resume: Resume) -> Situation:
        now, route = self.now, (self.log.start, self.log.steps)
        return Situation(now.snapshot.state, now.decision, now.chosen, lambda: route, resume)

    def lines(self, viewer: int | None) -> list[Line]:
        asked, known = self.now.decision, self.known_moves(viewer)
        sealed = (self.turns, asked.block) if asked and asked.block else None
        lines = [
            Line(raw.words(self.rules, viewer), known[raw.move], raw.turn, raw.clause)
            for log in self.logs
            for raw in log.lines
            if viewer in (None, raw.owner) or not (raw.secret or (raw.turn, raw.block) == sealed)
        ]
        if self.now.ending is not None:
            text = outcome(self.rules, self.now.ending, self.now.winners)
            lines.append(Line(text, known[-1], self.turns, None))
        return lines

    def known_moves(self, viewer: int | None) -> list[int]:
        """For each number of moves made, count those that a viewer knows to have been made."""
        known = (viewer in (None, move.player) or not move.secret for move in self.moves)
        return list(accumulate(known, initial=0))

    def _turns_and_ends(self) -> Iterator[tuple[TurnLog, Snapshot]]:
        """Yield each turn, latest first, with the state that it led to."""
        end = self.now.snapshot
        for log in self.log.back():
            yield log, end
            end = log.start

    def _rewound(self, latest: TurnLog, moves: int) -> History:
        log = next(log for log in latest.back() if log.first <= moves).cut(moves)
        reseeds = tuple(pair for pair in self.reseeds if pair[0] <= moves)
        rewound = replace(self, log=log, now=revisit(log, self.seed), reseeds=reseeds)
        return rewound.with_notes(self.notes)


def _answer(run: Run, decision: Decision, move: Any) -> int | str:
    """Turn a person's move into an answer, or say why it is none."""
    if decision.task is None:
        names = labels(decision.options)
        index = None if isinstance(move, str) else original_of(move, decision.options)
        if index is not None:
            return index
        # Only a label itself says which of several namesakes is meant.
        is_clear = isinstance(move, str) or f"{move} #2" not in names
        if str(move) in names and is_clear:
            return names.index(str(move))
        reason = f"Legal moves: {listing(names)}."
    elif isinstance(move, Simulated):
        return move
    else:
        try:
            text = json.dumps(move, allow_nan=False)
            if decision.task.check(json.loads(text)) is not False:
                return text
            reason = "The task does not accept that answer."
        except (ValueError, TypeError, LookupError, AttributeError) as refusal:
            reason = f"The task does not accept that answer: {refusal}"
    name, move_made = seat_name(run.state, decision.player), f"{move!r:.80} as move {run.moves + 1}"
    place = f"turn {run.state.turns}, seed={run.seed}"
    raise _illegal(f"{name} cannot play {move_made} ({place}). {reason}", run.moves)


def _illegal(text: str, moves: int) -> IllegalMove:
    error = IllegalMove(text)
    error.move = moves
    return error
