"""`pg.Match`: the engine's history, with its bots, its record and its pictures."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.arguments import as_viewer, whole_number
from playground.boards import values as graphs
from playground.bots.names import Bots, seat_bots
from playground.bots.seating import Seated
from playground.engine.errors import (
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RecordError,
    RulesError,
    explain,
)
from playground.engine.game import Game, as_rules, rebind, seat_name
from playground.engine.play.copying import Copier
from playground.engine.play.decisions import Decision
from playground.engine.play.history import History
from playground.engine.play.options import labels
from playground.engine.play.run import Run, Step
from playground.engine.play.snapshots import Snapshot
from playground.engine.play.story import Line, outcome
from playground.engine.play.turns import TurnLog, revisit
from playground.engine.play.view import View, whole_view
from playground.engine.values import several
from playground.listing import recorder_for

if TYPE_CHECKING:
    from playground.files import StrPath


class Match:
    """A game in progress, paused at a decision, or over. Playing on gives a new match.

    >>> match = Match(Pig).play("roll").play("hold")
    >>> match.player, match.options
    (1, ('roll', 'hold'))
    >>> match.at(1).play("roll").moves
    ('roll', 'roll')
    """

    __slots__ = ("_branches", "_history")

    def __init__(self, rules: Game | type[Game], seed: int = 0) -> None:
        rules = as_rules(rules)
        self._history = History.begun(rules, whole_number(seed, "The seed"), recorder_for(rules))
        self._branches: tuple[Match, ...] = ()

    @property
    def rules(self) -> Game:
        return self._history.rules

    @property
    def seed(self) -> int:
        return self._history.seed

    @property
    def player(self) -> int | None:
        """The seat that must decide, or None once the game is over."""
        return asked.player if (asked := self._history.now.decision) else None

    @property
    def options(self) -> tuple[Any, ...]:
        """What that seat can play. There are none if it was asked a `task`."""
        return tuple(asked.options) if (asked := self._history.now.decision) else ()

    @property
    def labels(self) -> tuple[str, ...]:
        """The label of each option."""
        return labels(self.options)

    @property
    def task(self) -> Any:
        """The task that waits for an answer, if the rules called `ask`."""
        return Copier()(asked.task) if (asked := self._history.now.decision) else None

    @property
    def moves(self) -> tuple[Any, ...]:
        """The labels of the options played so far, and the answers given to tasks."""
        return tuple(move.played for move in self._history.moves)

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        return self._history.turns

    @property
    def over(self) -> bool:
        return self._history.now.ending is not None

    @property
    def ending(self) -> str | None:
        return self._history.now.ending

    @property
    def winners(self) -> tuple[int, ...]:
        return self._history.now.winners

    @property
    def state(self) -> Any:
        """A copy of the whole state, secrets included."""
        return Copier()(self._history.now.snapshot.state)

    @property
    def notes(self) -> Mapping[int, str]:
        """The designer's notes, by the number of moves made."""
        return MappingProxyType(self._history.notes)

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
        listed = list(moves)
        return self._then(lambda history: history.play_all(listed))

    def finish(self, bots: Bots = "random") -> Match:
        """Let bots play to the end."""
        return self._let_play(bots, math.inf)

    def step(self, bots: Bots = "random") -> Match:
        """Let a bot make the next move."""
        return self._let_play(bots, 1)

    def at(self, moves: int) -> Match:
        """Return this match as it stood after so many moves."""
        made, moves = self._history.log.last, whole_number(moves, "The number of moves")
        if not 0 <= moves <= made:
            raise ParameterError(
                f"There is no move {moves}: go to one from 0 to {made}. Forced ones do not count."
            )
        return self if moves == made else self._then(lambda history: history.at(moves))

    def arrange(self, edit: Callable[[Any], object]) -> Match:
        """Start a new match from the state in which this turn began, edited by a function."""
        history = self._history
        run = Run(history.now.snapshot if self.over else history.log.start, self.seed)
        if not run.start.ready:
            raise PlaygroundError("The setup is still asking for choices: play them, then arrange.")
        try:
            run.edit(edit)
        except Exception as error:
            raise RulesError(f"Cannot arrange this position. {explain(error)}") from error
        return match_of(History.begun(self.rules, self.seed, history.recorder, run.snapshot()))

    def note(self, text: str) -> Match:
        """Pin a note to this move, or with "" take it off. Notes are saved with the match."""
        notes = {**self.notes, self._history.log.last: str(text)}
        return self._then(lambda history: history.with_notes(notes))

    def view(self, seat: int | None = None) -> View:
        """Return the state as a seat knows it. With no seat, it is the designer's."""
        return whole_view(self._history.situation(resume), as_viewer(self.rules, seat))

    def lines(self, viewer: int | None = None) -> list[Line]:
        """Return the story's lines, each with its move, its turn and the clause that said it.

        A seat does not count the moves that its rivals made in secret.
        """
        return self._history.lines(as_viewer(self.rules, viewer))

    def story(self, viewer: int | None = None) -> str:
        """Tell the game as a seat heard it. With no viewer, tell every secret."""
        return "\n".join(line.text for line in self.lines(viewer))

    def save(self, path: StrPath, branches: Iterable[Match] | None = None) -> None:
        """Write a JSON record, with other lines of play if given, that `pg.load` opens."""
        from playground import records

        others = self._branches if branches is None else tuple(several(branches))
        if not all(isinstance(m, Match) and type(m.rules) is type(self.rules) for m in others):
            raise RecordError("Branches must be matches of the same game.")
        records.save([*map(history_of, (self, *others))], path, graphs)

    def export(self, path: StrPath, viewer: int | None = None) -> None:
        """Write one HTML page that steps through the game. A seat's holds no rival's secret."""
        from playground.pages.match import export

        export(self._history, path, as_viewer(self.rules, viewer), resume)

    def _let_play(self, bots: Bots, moves: float) -> Match:
        made = self._history.log.last
        seated = Seated(seat_bots(self.rules, bots), self.seed, resume, made)

        def pick(run: Run, decision: Decision) -> int | str | None:
            return seated(run, decision) if run.moves < made + moves else None

        return self._then(lambda history: history.go_on(pick))

    def _then(self, change: Callable[[History], History]) -> Match:
        try:
            changed = change(self._history)
        except PlayError as error:
            error.match = error.match and match_of(error.match, self._branches)
            raise
        return self if changed is self._history else match_of(changed, self._branches)

    def __repr__(self) -> str:
        if self.ending is not None:
            status = outcome(self.rules, self.ending, self.winners)
        else:
            status = f"{seat_name(self.rules, self.player or 0)} to play."
        return f"<{self.rules!r}, seed {self.seed}, move {self._history.log.last}: {status}>"

    def _repr_html_(self) -> str:
        from playground.pages.display import match_html

        return str(match_html(self._history, self.view()))


def history_of(match: Match) -> History:
    return match._history


def match_of(history: History, branches: tuple[Match, ...] = ()) -> Match:
    match = object.__new__(Match)
    match._history, match._branches = history, branches
    return match


def resume(rules: Game, seed: int, start: Snapshot, steps: Sequence[Step]) -> Match:
    """Begin a match, with no past, at the decision to which some steps lead."""
    log = TurnLog(start, steps=tuple(steps))
    return match_of(History(rules, seed, recorder_for(rules), log, revisit(log, seed)))


class Replay(NamedTuple):
    """A match as far as it goes under other rules. If it parts from them, `error` says why."""

    match: Match
    error: IllegalMove | PlayError | None


def replay(match: Match, rules: Game) -> Replay:
    """Replay a match under other rules, with its notes and its arranged start, if it has one."""
    history, start = match._history, None
    first = history.logs[0]
    arranged = first.start.ready and len(first.steps) == len(first.moves)
    if arranged and rules.players == match.rules.players:
        run = Run(first.start, match.seed)
        rebind(run.state, rules)
        start = run.snapshot()
    begun = History.begun(rules, match.seed, recorder_for(rules), start)
    reached, error = begun.follow([move.replayed for move in history.moves], history.reseeds)
    found = Replay(match_of(reached.with_notes(match.notes)), error)
    if isinstance(error, PlayError):
        error.match = found.match
    return found


def load(path: StrPath, game: Game | type[Game] | None) -> Match:
    from playground import records

    main, *branches = records.load(path, game, graphs, recorder_for)
    return match_of(main, tuple(map(match_of, branches)))
