"""A match: an immutable position, with the history that led to it."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from playground.engine import hooks
from playground.engine.cards import RUNNING
from playground.engine.copying import Copier
from playground.engine.decisions import Decision, Simulated, Step, index_of, labels
from playground.engine.errors import (
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RulesError,
    explain,
    listing,
)
from playground.engine.game import Game, as_rules, rebind, seat_name, seat_number
from playground.engine.history import Chapter, Picker, Position, Writer, revisit, verify
from playground.engine.imagine import Imagination, Reseed
from playground.engine.players import Bots, Seated, seat_bots
from playground.engine.run import Run, Snapshot, opening
from playground.engine.story import Line, Move, outcome
from playground.engine.view import Sight, View

if TYPE_CHECKING:
    from playground.engine.files import StrPath


class Match:
    """A game in progress, paused at a decision, or over. Playing on gives a new match.

    >>> match = Match(Pig).play("roll").play("hold")
    >>> match.player, match.options
    (1, ('roll', 'hold'))
    >>> match.at(1).play("roll").moves
    ('roll', 'roll')
    """

    __slots__ = ("_branches", "_chapter", "_notes", "_now", "_rules", "_seed")

    def __init__(self, rules: Game | type[Game], seed: int = 0) -> None:
        self._rules, self._seed = as_rules(rules), whole_number(seed, "The seed")
        self._notes: dict[int, str] = {}
        self._branches: tuple[Match, ...] = ()
        first = Chapter(opening(self._rules, self._seed))
        self._chapter, self._now = Writer(first, self._seed, _pause, None).write()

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
    def branches(self) -> tuple[Match, ...]:
        """The other lines of play that were saved with this one."""
        return self._branches

    def play(self, move: Any) -> Match:
        """Play an option, given as itself or by its label, or answer a task."""
        return self.play_all([move])

    def play_all(self, moves: Iterable[Any]) -> Match:
        """Play several moves: all of them or, if one is illegal, none."""
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise IllegalMove(f"play_all takes a list of moves. For one, use play({moves!r}).")
        left = list(moves)[::-1]
        if left and self._now.decision and self.task is None and not isinstance(left[-1], str):
            index = index_of(left[-1], self.options)  # The replay has other copies of the options.
            left[-1] = left[-1] if index is None else self.labels[index]
        match = self._go_on(lambda run, asked: _answer(run, asked, left.pop()) if left else None)
        if left:
            number = match._chapter.last
            error = IllegalMove(f"Cannot play {left[-1]!r} as move {number + 1}: the game is over.")
            error.move = number
            raise error
        return match

    def finish(self, bots: Bots = "random") -> Match:
        """Let bots play to the end."""
        return self._go_on(Seated(seat_bots(self._rules, bots), self._seed, self._chapter.last))

    def step(self, bots: Bots = "random") -> Match:
        """Let a bot make the next move."""
        made = self._chapter.last
        seated = Seated(seat_bots(self._rules, bots), self._seed, made)
        return self._go_on(lambda run, asked: seated(run, asked) if run.moves == made else None)

    def at(self, moves: int) -> Match:
        """Return this match as it stood after so many moves."""
        made, moves = self._chapter.last, whole_number(moves, "The number of moves")
        if not 0 <= moves <= made:
            raise ParameterError(
                f"There is no move {moves}: go to one from 0 to {made}. Forced ones do not count."
            )
        if moves == made:
            return self
        after = self._now.snapshot
        for chapter in self._chapter.back():
            if chapter.first <= moves:
                break
            after = chapter.start
        verify(chapter, self._seed, after)
        return self._rewound(chapter, moves)

    def arrange(self, edit: Callable[[Any], object]) -> Match:
        """Start a new match from the state in which this turn began, edited by a function."""
        run = Run(self._now.snapshot if self.over else self._chapter.start, self._seed)
        if not run.start.ready:
            raise PlaygroundError("The setup is still asking for choices: play them, then arrange.")
        before, after = Copier(), Copier()
        before(run.state)
        token = RUNNING.set(run)
        try:
            edit(run.state)
        except Exception as error:
            raise RulesError(f"Cannot arrange this position. {explain(error)}") from error
        finally:
            RUNNING.reset(token)
        after(run.state)  # The zones that the edit replaced leave the match, with their cards.
        run.zones = [z for z in run.zones if id(z) in after.memo or id(z) not in before.memo]
        return started(self._rules, self._seed, run.snapshot())

    def note(self, text: str) -> Match:
        """Pin a note to this move, or with "" take it off. Notes are saved with the match."""
        notes = {**self._notes, self._chapter.last: str(text)}
        kept = {move: note for move, note in sorted(notes.items()) if note}
        return self._then(self._chapter, self._now, kept)

    def view(self, seat: int | None = None) -> Any:
        """Return the state as a seat knows it. With no seat, it is the designer's."""
        chapter, now = self._chapter, self._now
        state = now.snapshot.state
        sight = Sight(state, now.decision, now.chosen, lambda: (chapter.start, chapter.steps))
        view = View(sight, self._viewer(seat))
        for name in vars(state):
            getattr(view, name)
        return view

    def lines(self, viewer: int | None = None) -> list[Line]:
        """Return the story's lines, each with its move, its turn and the clause that said it."""
        viewer, decision = self._viewer(viewer), self._now.decision
        sealed = (self.turns, decision.block) if decision and decision.block else None
        lines = [
            said.read(self._rules, viewer)
            for chapter in chapters(self)
            for said in chapter.lines
            if viewer in (None, said.owner)
            or not (said.secret or (said.turn, said.block) == sealed)
        ]
        if self.ending is not None:
            text = outcome(self._rules, self.ending, self.winners)
            lines.append(Line(text, self._chapter.last, self.turns, None))
        return lines

    def story(self, viewer: int | None = None) -> str:
        """Tell the game as a seat heard it. With no viewer, tell every secret."""
        return "\n".join(line.text for line in self.lines(viewer))

    def save(self, path: StrPath, branches: Iterable[Match] | None = None) -> None:
        """Write a JSON record, with other lines of play if given, that `pg.load` opens."""
        from playground.engine.record import save

        save(self, self._branches if branches is None else tuple(branches), path)

    def export(self, path: StrPath, viewer: int | None = None) -> None:
        """Write one HTML page that steps through the game. A seat's holds no rival's secret."""
        hooks.export(self, path, self._viewer(viewer))

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else seat_number(self._rules, seat, "A viewer", ParameterError)

    def _go_on(self, picker: Picker) -> Match:
        if self.over:
            return self
        writer = Writer(self._chapter, self._seed, picker, self._now)
        try:
            return self._then(*writer.write(), self._notes)
        except PlayError as error:
            error.match = self
            written = writer.written()
            # A bot fails before its move; the rules fail after the last one.
            moves = written.last - isinstance(error, RulesError)
            if moves > self._chapter.last:
                chapter = next(c for c in written.back() if c.first <= moves)
                error.match = self._rewound(chapter, moves)
            raise

    def _rewound(self, chapter: Chapter, moves: int) -> Match:
        chapter = chapter.cut(moves)
        notes = {move: note for move, note in self._notes.items() if move <= moves}
        return self._then(chapter, revisit(chapter, self._seed), notes)

    def _then(self, chapter: Chapter, now: Position, notes: dict[int, str]) -> Match:
        match = _match(self._rules, self._seed, chapter, now)
        match._notes, match._branches = notes, self._branches
        return match

    def __repr__(self) -> str:
        if self.ending is not None:
            status = outcome(self._rules, self.ending, self.winners)
        else:
            status = f"{seat_name(self._rules, self.player or 0)} to play."
        return f"<{self._rules!r}, seed {self._seed}, move {self._chapter.last}: {status}>"

    def _repr_html_(self) -> str:
        return hooks.match_html(self)


def whole_number(value: Any, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ParameterError(f"{what} must be a whole number, not {value!r}.")
    return operator.index(value)


def history(match: Match) -> list[Move]:
    """List a match's moves, with who made each and how."""
    return [move for chapter in chapters(match) for move in chapter.moves]


def chapters(match: Match) -> list[Chapter]:
    """List a match's setup and turns, in order."""
    return list(match._chapter.back())[::-1]


def stops(match: Match, viewer: int | None) -> list[int]:
    """List the moves that a viewer may stop at.

    A seat stops only between turns and at its own decisions: the number of moves in between would
    tell it who was asked in secret.
    """
    moves = history(match)
    own = {n for n, move in enumerate(moves) if viewer in (None, move.player)}
    return sorted(own | {chapter.first for chapter in chapters(match)} | {len(moves)})


def restarted(match: Match, rules: Game) -> Match:
    """Go back to a match's beginning, arranged or not, under other rules."""
    first = chapters(match)[0]
    arranged = first.start.state is not match.rules and len(first.steps) == len(first.moves)
    if not arranged or rules.players != match.rules.players:
        return Match(rules, match.seed)
    run = Run(first.start, match.seed)
    rebind(run.state, rules)
    return started(rules, match.seed, run.snapshot())


def started(rules: Game, seed: int, start: Snapshot) -> Match:
    """Begin a match from a state between two turns."""
    return _match(rules, seed, *Writer(Chapter(start), seed, _pause, None).write())


def rerolled(rules: Game, start: Snapshot, steps: tuple[Step, ...], seed: int) -> Match:
    """Begin a match at a decision, with the cards as they lie and other chance to come."""
    return _begun_at(rules, seed, Chapter(start, steps=(*steps, Reseed(seed, 0))))


def _begun_at(rules: Game, seed: int, chapter: Chapter) -> Match:
    return _match(rules, seed, chapter, revisit(chapter, seed))


def imagined(sight: Sight, seat: int, seed: int) -> Match:
    """Begin a match at a seat's present decision, in a world drawn from `seed`."""
    run = Imagination(sight, seat).world(seed, lambda run, _: run.stop())
    run.marking = True
    run.play()
    return _begun_at(as_rules(sight.state), seed, Chapter(run.start, steps=tuple(run.steps)))


def _match(rules: Game, seed: int, chapter: Chapter, now: Position) -> Match:
    match = object.__new__(Match)
    match._rules, match._seed, match._chapter, match._now = rules, seed, chapter, now
    match._notes, match._branches = {}, ()
    return match


def _pause(run: Run, decision: Decision) -> None:
    return None


def _answer(run: Run, decision: Decision, move: Any) -> int | str:
    """Turn a person's move into an answer, or say why it is none."""
    if decision.task is None:
        names = labels(decision.options)
        index = None if isinstance(move, str) else index_of(move, decision.options)
        if index is not None:
            return index
        if str(move) in names:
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
