"""The story: lines captured as the rules run, and worded for each reader when they are read."""

from __future__ import annotations

import json
import string
import types
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.engine.cards import Card, Unseen
from playground.engine.copying import Copier, Veil
from playground.engine.decisions import Decision, Simulated, labels
from playground.engine.errors import RulesError
from playground.engine.game import Game, seat_name

if TYPE_CHECKING:
    from playground.engine.run import Run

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


class Said(NamedTuple):
    """A line not yet worded. Its values are copies, which know who had seen them at the time."""

    template: str
    values: dict[str, Any]
    move: int
    turn: int
    clause: str | None = None
    block: int = 0
    owner: int | None = None  # The seat whose choice this is, in a story that lists choices.
    secret: bool = False

    def read(self, rules: Game, viewer: int | None) -> Line:
        values = self.values if viewer is None else Veil(viewer)(self.values)
        try:
            text = Wording(rules).vformat(self.template, (), values)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise RulesError(
                f"Cannot word say({self.template!r}) in turn {self.turn}: {error!r}. Give each "
                "{name} a value, as in say('{player} draws {card}.', player=player, card=card)."
            ) from error
        return Line(text, self.move, self.turn, self.clause)


class Wording(string.Formatter):
    """`str.format`, with seats by name and lists as a player would say them."""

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
        if isinstance(value, list) or type(value) is tuple:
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


class Scribe:
    """Takes down the moves and the lines of one turn."""

    def __init__(self, rules: Game, moves: Iterable[Move], lines: Iterable[Said]) -> None:
        self.moves, self.lines = list(moves), list(lines)
        self.lists_choices = not _narrates(type(rules))

    def say(self, run: Run, template: str, values: dict[str, Any]) -> None:
        if not isinstance(template, str):
            raise RulesError(f"say() takes a sentence, not {template!r}.")
        if run.state.turns:
            values.setdefault("player", run.player)
        said = Said(template, Copier()(values), run.moves, run.state.turns, run.clause, run.block)
        self.lines.append(said)

    def rolled(self, run: Run, sides: int, result: int) -> None:
        if self.lists_choices:
            self.say(run, "A d{sides} shows {result}.", {"sides": sides, "result": result})

    def answered(self, run: Run, decision: Decision, value: int | str) -> None:
        player, options, task = decision.player, decision.options, isinstance(value, str)
        if task or len(options) > 1:
            label = value if isinstance(value, str) else labels(options)[value]
            self.moves.append(Move(player, label, task, decision.secret, decision.block))
        if not self.lists_choices:
            return
        copy = Copier()
        choice = value if isinstance(value, str) else copy(options)[value]
        # A rival can tell which card was chosen only if it has seen all those on offer.
        witnesses = -1
        for card in copy.held:
            witnesses &= card._seen
        for card in copy.held:
            copy.memo.get(id(card), card)._seen &= witnesses | 1 << player
        template = "{player} answers {choice}." if task else "{player} chooses {choice!s}."
        where = run.moves, run.state.turns, run.clause, run.block
        values = {"player": player, "choice": choice}
        self.lines.append(Said(template, values, *where, player, decision.secret))


def _narrates(game: type[Game]) -> bool:
    """Tell whether any method of a game mentions `say`."""

    def mentions(code: types.CodeType) -> bool:
        inner = (c for c in code.co_consts if isinstance(c, types.CodeType))
        return "say" in code.co_names or any(map(mentions, inner))

    methods = (m for owner in game.__mro__ if owner is not Game for m in vars(owner).values())
    plain = (getattr(method, "__wrapped__", method) for method in methods)
    return any(mentions(m.__code__) for m in plain if isinstance(m, types.FunctionType))


def outcome(rules: Game, ending: str, winners: tuple[int, ...]) -> str:
    """Say how a game ended."""
    if ending == "stalled" and not winners:
        return "The game is stopped unfinished (stalled)."
    names = Wording(rules).format_field(winners, "seat")
    verdict = ["It is a draw", f"{names} wins", f"{names} share the win"][min(len(winners), 2)]
    return f"{verdict} ({ending})."
