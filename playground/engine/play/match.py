"""A match: an immutable position, with the history that led to it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Self, TypeVar

from playground.engine.errors import (
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RulesError,
    explain,
    listing,
)
from playground.engine.game import Game, as_rules, seat_name, seat_number
from playground.engine.play.copying import Copier
from playground.engine.play.decisions import Decision, Simulated
from playground.engine.play.history import Picker, Position, TurnLog, Writer, revisit, verify
from playground.engine.play.options import labels, original_of
from playground.engine.play.run import Run, Step
from playground.engine.play.snapshots import Snapshot, opening
from playground.engine.play.story import Line, Move, outcome
from playground.engine.play.view import whole_view
from playground.engine.play.worlds import Reseed, Situation
from playground.engine.values import whole_number


class BaseMatch:
    """All of `pg.Match` that needs no named bot, no file and no picture."""

    __slots__ = ("_branches", "_log", "_notes", "_now", "_rules", "_seed")
    _branches: tuple[Self, ...]

    def __init__(self, rules: Game | type[Game], seed: int = 0) -> None:
        self._rules, self._seed = as_rules(rules), whole_number(seed, "The seed")
        self._notes: Mapping[int, str] = {}
        self._branches = ()
        self._log, self._now = _first_decision(opening(self._rules, self._seed), self._seed)

    @property
    def rules(self) -> Game:
        return self._rules

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def player(self) -> int | None:
        """The seat that must decide, or None once the game is over."""
        return self._now.decision.player if self._now.decision else None

    @property
    def options(self) -> tuple[Any, ...]:
        """What that seat can play. There are none if it was asked a `task`."""
        return tuple(self._now.decision.options) if self._now.decision else ()

    @property
    def labels(self) -> tuple[str, ...]:
        """The label of each option."""
        return labels(self.options)

    @property
    def task(self) -> Any:
        """The task that waits for an answer, if the rules called `ask`."""
        return Copier()(self._now.decision.task) if self._now.decision else None

    @property
    def moves(self) -> tuple[Any, ...]:
        """The labels of the options played so far, and the answers given to tasks."""
        return tuple(move.played for move in history(self))

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        return self._now.snapshot.state.turns

    @property
    def over(self) -> bool:
        return self._now.ending is not None

    @property
    def ending(self) -> str | None:
        return self._now.ending

    @property
    def winners(self) -> tuple[int, ...]:
        return self._now.winners

    @property
    def state(self) -> Any:
        """A copy of the whole state, secrets included."""
        return Copier()(self._now.snapshot.state)

    @property
    def notes(self) -> Mapping[int, str]:
        """The designer's notes, by the number of moves made."""
        return MappingProxyType(self._notes)

    @property
    def branches(self) -> tuple[Self, ...]:
        """The other lines of play that were saved with this one."""
        return self._branches

    def play(self, move: Any) -> Self:
        """Play an option, given as itself or by its label, or answer a task."""
        return self.play_all([move])

    def play_all(self, moves: Iterable[Any]) -> Self:
        """Play several moves: all of them or, if one is illegal, none."""
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise IllegalMove(f"play_all takes a list of moves. For one, use play({moves!r}).")
        left = list(moves)[::-1]
        if left and self._now.decision and self.task is None and not isinstance(left[-1], str):
            index = original_of(
                left[-1], self.options
            )  # The replay has other copies of the options.
            left[-1] = left[-1] if index is None else self.labels[index]
        match = go_on(self, lambda run, asked: _answer(run, asked, left.pop()) if left else None)
        if left:
            number = match._log.last
            error = IllegalMove(f"Cannot play {left[-1]!r} as move {number + 1}: the game is over.")
            error.move = number
            raise error
        return match

    def at(self, moves: int) -> Self:
        """Return this match as it stood after so many moves."""
        made, moves = self._log.last, whole_number(moves, "The number of moves")
        if not 0 <= moves <= made:
            raise ParameterError(
                f"There is no move {moves}: go to one from 0 to {made}. Forced ones do not count."
            )
        if moves == made:
            return self
        after = self._now.snapshot
        for log in self._log.back():
            if log.first <= moves:
                break
            after = log.start
        verify(log, self._seed, after)
        return self._rewound(log, moves)

    def arrange(self, edit: Callable[[Any], object]) -> Self:
        """Start a new match from the state in which this turn began, edited by a function."""
        run = Run(self._now.snapshot if self.over else self._log.start, self._seed)
        if not run.start.ready:
            raise PlaygroundError("The setup is still asking for choices: play them, then arrange.")
        try:
            run.edit(edit)
        except Exception as error:
            raise RulesError(f"Cannot arrange this position. {explain(error)}") from error
        return self._started(self._rules, self._seed, run.snapshot())

    def note(self, text: str) -> Self:
        """Pin a note to this move, or with "" take it off. Notes are saved with the match."""
        return with_notes(self, {**self._notes, self._log.last: str(text)})

    def view(self, seat: int | None = None) -> Any:
        """Return the state as a seat knows it. With no seat, it is the designer's."""
        log, now = self._log, self._now
        truth = now.snapshot.state, now.decision, now.chosen, lambda: (log.start, log.steps)
        return whole_view(Situation(*truth, type(self)), as_viewer(self._rules, seat))

    def lines(self, viewer: int | None = None) -> list[Line]:
        """Return the story's lines, each with its move, its turn and the clause that said it.

        A seat does not count the moves that its rivals made in secret.
        """
        viewer, decision = as_viewer(self._rules, viewer), self._now.decision
        sealed = (self.turns, decision.block) if decision and decision.block else None
        lines = [
            raw.read(self._rules, viewer)
            for log in turn_logs(self)
            for raw in log.lines
            if viewer in (None, raw.owner) or not (raw.secret or (raw.turn, raw.block) == sealed)
        ]
        if self.ending is not None:
            text = outcome(self._rules, self.ending, self.winners)
            lines.append(Line(text, self._log.last, self.turns, None))
        known = known_moves(self, viewer)
        if known[-1] == self._log.last:
            return lines
        return [line._replace(move=known[line.move]) for line in lines]

    def story(self, viewer: int | None = None) -> str:
        """Tell the game as a seat heard it. With no viewer, tell every secret."""
        return "\n".join(line.text for line in self.lines(viewer))

    @classmethod
    def _made(cls, rules: Game, seed: int, log: TurnLog, now: Position) -> Self:
        match = object.__new__(cls)
        match._rules, match._seed, match._log, match._now = rules, seed, log, now
        match._notes, match._branches = {}, ()
        return match

    @classmethod
    def _started(cls, rules: Game, seed: int, start: Snapshot) -> Self:
        """Begin a match from a state between two turns."""
        return cls._made(rules, seed, *_first_decision(start, seed))

    @classmethod
    def _resumed(cls, rules: Game, seed: int, start: Snapshot, steps: Sequence[Step]) -> Self:
        """Begin a match at the decision to which some steps lead."""
        log = TurnLog(start, steps=tuple(steps))
        return cls._made(rules, seed, log, revisit(log, seed))

    def _rewound(self, log: TurnLog, moves: int) -> Self:
        log = log.cut(moves)
        return with_notes(self._then(log, revisit(log, self._seed), {}), self._notes)

    def _then(self, log: TurnLog, now: Position, notes: Mapping[int, str]) -> Self:
        match = self._made(self._rules, self._seed, log, now)
        match._notes, match._branches = notes, self._branches
        return match

    def __repr__(self) -> str:
        if self.ending is not None:
            status = outcome(self._rules, self.ending, self.winners)
        else:
            status = f"{seat_name(self._rules, self.player or 0)} to play."
        return f"<{self._rules!r}, seed {self._seed}, move {self._log.last}: {status}>"


M = TypeVar("M", bound=BaseMatch)


def as_viewer(rules: Game, seat: int | None) -> int | None:
    return None if seat is None else seat_number(rules, seat, "A viewer", ParameterError)


def turn_logs(match: BaseMatch) -> list[TurnLog]:
    """List a match's setup and turns, in order."""
    return list(match._log.back())[::-1]


def history(match: BaseMatch) -> list[Move]:
    """List a match's moves, with who made each and how."""
    return [move for log in turn_logs(match) for move in log.moves]


def known_moves(match: BaseMatch, viewer: int | None) -> list[int]:
    """For each number of moves made, count those that a viewer knows to have been made."""
    known = (viewer in (None, move.player) or not move.secret for move in history(match))
    return list(accumulate(known, initial=0))


def moves_made(match: BaseMatch) -> int:
    return match._log.last


def decision_of(match: BaseMatch) -> Decision | None:
    return match._now.decision


def with_notes(match: M, notes: Mapping[int, str]) -> M:
    """Give a match these notes, as far as it goes, in place of its own."""
    kept = {move: note for move, note in sorted(notes.items()) if note and move <= match._log.last}
    return match._then(match._log, match._now, kept)


def go_on(match: M, picker: Picker) -> M:
    """Play on for as long as `picker` answers."""
    if match.over:
        return match
    writer = Writer(match._log, match._seed, picker, match._now)
    try:
        return match._then(*writer.write(), match._notes)
    except PlayError as error:
        error.match = match
        written = writer.written()
        # A bot fails before its move; the rules fail after the last one.
        moves = written.last - isinstance(error, RulesError)
        if moves > match._log.last:
            log = next(c for c in written.back() if c.first <= moves)
            error.match = match._rewound(log, moves)
        raise


def rerolled(kind: type[M], rules: Game, start: Snapshot, steps: Sequence[Step], seed: int) -> M:
    """Begin a match at a decision, with the cards as they lie and other chance to come."""
    return kind._resumed(rules, seed, start, (*steps, Reseed(seed, 0)))


def _first_decision(start: Snapshot, seed: int) -> tuple[TurnLog, Position]:
    return Writer(TurnLog(start), seed, lambda run, decision: None, None).write()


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
    error = IllegalMove(
        f"{seat_name(run.state, decision.player)} cannot play {move!r:.80} as move "
        f"{run.moves + 1} (turn {run.state.turns}, seed={run.seed}). {reason}"
    )
    error.move = run.moves
    raise error
