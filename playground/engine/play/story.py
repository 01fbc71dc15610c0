"""The story: lines captured as the rules run, and worded for each reader when they are read."""

import json
import string
from collections.abc import Iterable
from typing import Any, NamedTuple

from playground.engine.cards import Card, Unseen
from playground.engine.errors import RulesError
from playground.engine.game import Game, seat_name
from playground.engine.play.copying import Copier, SeatCopier
from playground.engine.play.decisions import Decision, Simulated
from playground.engine.play.observers import Observer
from playground.engine.play.options import labels
from playground.engine.play.run import Run
from playground.engine.values import is_number

_UNKNOWN = "?"  # How a field of an unseen card reads.


class Line(NamedTuple):
    """A sentence of the story, said in `turn` once `move` moves were made, under `clause`."""

    text: str
    move: int
    turn: int
    clause: str | None


class Move(NamedTuple):
    """A move as a match keeps it. A task's answer has its JSON text as its label."""

    player: int
    label: str
    task: bool
    secret: bool
    block: int

    @property
    def played(self) -> Any:
        return json.loads(self.label) if self.task else self.label

    @property
    def replayed(self) -> Any:
        """What to play to make this move again."""
        return self.label if isinstance(self.label, Simulated) else self.played


class RawLine(NamedTuple):
    """A line not yet worded. Its values are copies, which know who had seen them at the time."""

    template: str
    values: dict[str, Any]
    move: int
    turn: int
    clause: str | None = None
    block: int = 0
    owner: int | None = None  # The seat whose choice this is, in a story that lists choices.
    secret: bool = False
    audience: int = -1  # The seats that may read it, as a mask. The others read `vague`.
    vague: str = ""

    def words(self, rules: Game, viewer: int | None) -> str:
        values = self.values if viewer is None else SeatCopier(viewer)(self.values)
        in_full = viewer is None or self.audience >> viewer & 1
        try:
            return Wording(rules).vformat(self.template if in_full else self.vague, (), values)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise RulesError(
                f"Cannot word say({self.template!r}) in turn {self.turn}: {error!r}. Give each "
                "{name} a value, as in say('{player} draws {card}.', player=player, card=card)."
            ) from error


class Wording(string.Formatter):
    """`str.format`, with seats by name and lists as a player says them. A bid stays (3, 2)."""

    def __init__(self, rules: Game) -> None:
        self.rules = rules

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        root, dot, field = field_name.rpartition(".")
        owner = super().get_field(root, args, kwargs)[0] if dot else None
        if isinstance(owner, Unseen) and field != "back":
            return owner if field == "name" else _UNKNOWN, root
        value, key = super().get_field(field_name, args, kwargs)
        return _Seat(value) if field_name == "player" and type(value) is int else value, key

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        is_label = not format_spec and type(value) is tuple and any(map(is_number, value))
        if isinstance(value, list) or (type(value) is tuple and not is_label):
            words = [self.format_field(item, format_spec) for item in value] or ["nothing"]
            return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
        if format_spec == "seat":
            return "nobody" if value is None else seat_name(self.rules, value)
        if isinstance(value, _Seat) and not format_spec:
            return seat_name(self.rules, value)
        if isinstance(value, Card) or value is _UNKNOWN:
            return str(value)
        return format(value, format_spec)


class _Seat(int):
    """The value of `{player}`."""


class Recorder(Observer):
    """Takes down the moves and the lines of a run."""

    def __init__(
        self, moves: Iterable[Move] = (), lines: Iterable[RawLine] = (), listening: bool = True
    ) -> None:
        self.moves, self.lines = list(moves), list(lines)
        self.player = 0  # Whose turn it is.
        self.listening = listening  # It does not take down again what it has already.

    def turn_begins(self, run: Run) -> None:
        self.player = run.state.next_player

    def said(self, run: Run, template: str, values: dict[str, Any]) -> None:
        if not isinstance(template, str):
            raise RulesError(f"say() takes a sentence, not {template!r}.")
        if run.state.turns:
            values = {"player": self.player, **values}
        if self.listening:
            self.add(run, template, values)

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if self.listening and not decision.forced:
            label = answer if isinstance(answer, str) else labels(decision.options)[answer]
            task = decision.task is not None
            self.moves.append(Move(decision.player, label, task, decision.secret, decision.block))

    def add(self, run: Run, template: str, values: dict[str, Any], **more: Any) -> None:
        where = run.moves, run.state.turns, run.clause, run.block
        self.lines.append(RawLine(template, Copier()(values), *where, **more))


def outcome(rules: Game, ending: str, winners: tuple[int, ...]) -> str:
    """Say how a game ended."""
    if ending == "stalled" and not winners:
        return "The game is stopped unfinished (stalled)."
    names = Wording(rules).format_field(winners, "seat")
    verdict = ["It is a draw", f"{names} wins", f"{names} share the win"][min(len(winners), 2)]
    return f"{verdict} ({ending.replace('_', ' ')})."
