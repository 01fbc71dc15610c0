"""The class that a designer extends: a rule set, and the verbs that rules are written with."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Protocol, Self, TypeVar

from playground.engine.cards import EVERYONE, Card, Seats, Zone
from playground.engine.errors import ParameterError, RulesError, unknown
from playground.engine.params import BaseParam, same_value

T = TypeVar("T")
G = TypeVar("G", bound="Game")
Weights = Iterable[float] | Mapping[Any, float]

READY = frozenset({list, tuple, Zone})  # Options that need no converting.
VERBS = {"choose", "ask", "together", "roll", "pick", "shuffle", "show", "say", "end"}
VIEW_NAMES = {"seat", "prompt", "about", "chosen", "options", "imagine"}
SETTINGS = {"players", "names", "presets", "max_turns"}
METHODS = {"setup", "turn", "score", "picture", "replace", "preset"}
RESERVED = frozenset({*VERBS, *VIEW_NAMES, *SETTINGS, *METHODS, "turns", "_engine", "_values"})


class Task(Protocol):
    """Free-form input for `Game.ask`, such as a mini-game."""

    def check(self, answer: Any) -> object:
        """Refuse a person's answer by raising `ValueError` or returning False."""

    def simulate(self, rng: Random) -> Any:
        """Return a bot's answer, as JSON data."""


class Idle:
    """Stands in for the run in whatever is not being played: a view, or a copied state."""

    block, watched, dice = 0, True, ()

    def apply_clause(self, name: str, method: Any, args: Any, kwargs: Any) -> Any:
        return method(*args, **kwargs)

    def __getattr__(self, verb: str) -> NoReturn:
        if verb.startswith("__"):
            raise AttributeError(verb)
        raise RulesError(f"{verb}() works only while setup() or turn() is being played.")


IDLE = Idle()


class Game:
    """A game's rules. Write `setup` and `turn`; keep the state on `self`.

    Calling the class gives an immutable rule set. A match plays on another instance, which has
    the same parameters and also the state.

    >>> class Race(Game):
    ...     length = pg.Param(10, low=5, high=50)
    >>> Race(length=20).replace(length=30)
    Race(length=30)
    """

    __slots__ = ("__dict__", "_engine", "_values")
    _engine: Any  # The `Run` that serves the verbs below, or `IDLE`.
    _values: dict[str, Any]

    players: Any = 2
    max_turns: Any = 1000
    names: Any = ()
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    turns: int
    next_player: int

    if TYPE_CHECKING:  # A view has these too, and `picture` is called on a view.
        seat: int | None
        prompt: str
        about: Any
        chosen: tuple[Any, ...]
        options: tuple[Any, ...]

    def __init__(self, **changes: Any) -> None:
        params = parameters(type(self))
        values = {name: p.accept(name, changes.get(name, p.default)) for name, p in params.items()}
        for name, change in changes.items():
            root, dot, path = name.partition(".")
            if dot and root in params:
                values[root] = params[root].with_part(root, values[root], path, change)
            elif name not in params and (name not in SETTINGS or change != getattr(self, name)):
                raise ParameterError(unknown(f"{type(self).__name__} parameter", root, params))
        _set_values(self, values)
        attach(self, IDLE)
        vars(self).update(values)
        for name, param in params.items():
            param.verify(name, values[name], self)
        for name in ("players", "max_turns"):
            if type(number := getattr(self, name)) is not int or number < 1:
                raise ParameterError(f"{name} must be a whole number from 1, not {number!r}.")

    def replace(self, **changes: Any) -> Self:
        """Return these rules with some parameters changed, or parts: `**{"costs.Hut": 3}`."""
        return type(self)(**{**self._values, **changes})

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> Self:
        """Return the rules named in `presets`, with any further changes."""
        if name not in cls.presets:
            raise ParameterError(unknown(f"{cls.__name__} preset", name, cls.presets))
        return cls(**{**cls.presets[name], **changes})

    def setup(self) -> None:
        """Lay out the starting state."""

    def turn(self, player: int) -> None:
        """Play one turn."""
        raise RulesError(f"{type(self).__name__} needs a method turn(self, player).")

    def __steps__(self) -> tuple[Callable[[], None], Callable[[int], None], float]:
        """Give a run the setup, the turn, and the turn to stall at. A campaign wraps them."""
        return self.setup, self.turn, self.max_turns

    def __games__(self) -> list[type[Game]]:
        """List the classes whose clauses may come into play. A campaign adds its episodes."""
        return [type(self)]

    def choose(
        self,
        player: int,
        options: Iterable[T],
        prompt: str = "",
        about: Any = None,
        secret: bool = False,
    ) -> T:
        """Ask a seat to pick one of the options. A single option is taken without asking.

        `about` is passed to the seat's view. `secret` hides from rivals even that it was asked.
        """
        run = self._engine
        offered: Sequence[T] = options  # type: ignore[assignment]
        if type(player) is int and player in run.dice and type(offered) in READY and offered:
            next(run.calls)  # Random play is mostly this, so it goes no further.
            return offered[run.dice[player].below(len(offered)) if len(offered) > 1 else 0]
        return run.choose(player, options, prompt, about, secret)  # type: ignore[no-any-return]

    def ask(self, player: int, task: Task) -> Any:
        """Ask a seat for JSON data: `task.check` vets a person's, `task.simulate` makes a bot's."""
        return self._engine.ask(player, task)

    def together(self) -> AbstractContextManager[None]:
        """Make the choices inside a `with` block simultaneous. Change the state after it."""
        block: AbstractContextManager[None] = self._engine.together()
        return block

    def roll(self, sides: int = 6) -> int:
        """Roll a die, in public."""
        result: int = self._engine.roll(sides)
        return result

    def pick(self, options: Iterable[T], weights: Weights | None = None) -> T:
        """Pick one of the options at random. A dict of numbers is a bag: they are its counts."""
        option: T = self._engine.pick(options, weights)
        return option

    def shuffle(self, zone: Zone | list[Any]) -> None:
        """Shuffle a zone, so that those who cannot see it lose track of its cards."""
        self._engine.shuffle(zone)

    def show(self, card: Card | Iterable[Card], to: Seats = EVERYONE) -> None:
        """Let some seats see a card, or several, where it lies."""
        self._engine.show(card, to)

    def say(self, template: str, /, **values: Any) -> None:
        """Add a line to the story. Pass cards as values, so that each reader gets their own text.

        `{player}` and `{x:seat}` print a seat's name; a card not seen reads "a card".
        """
        run = self._engine
        if run.watched:
            return run.say(template, values)  # type: ignore[no-any-return]
        next(run.calls)

    def end(self, reason: str, winners: Iterable[int] | int = ()) -> NoReturn:
        """Stop the game at once. With no winners, it is a draw."""
        raise self._engine.end(reason, winners)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in RESERVED or name in self._values:
            owner = "a parameter" if name in self._values else "a name that playground uses"
            raise RulesError(f"Cannot assign to {name}, which is {owner}. Choose another name.")
        if "turns" not in self.__dict__:
            raise RulesError(f"A rule set cannot be changed. Set {name} in setup().")
        if self._engine.block:
            raise early_change(f"self.{name} is set")
        if name == "next_player":
            value = seat_number(self, value, "next_player")
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)
        object.__delattr__(self, name)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self) or "turns" in vars(self) or "turns" in vars(other):
            return self is other
        return same_value(self._values, other._values)

    def __hash__(self) -> int:
        return hash((type(self), *self._values))

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._values, vars(self)

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        _set_values(self, state[0])
        attach(self, IDLE)
        vars(self).update(state[1])

    def __repr__(self) -> str:
        shown, params = dict[str, Any](), parameters(type(self))
        for name, value in self._values.items():
            shown |= params[name].changes(name, value)
        parts = {name: shown.pop(name) for name in list(shown) if "." in name}
        words = [f"{name}={value!r}" for name, value in (shown | state_values(self)).items()]
        return f"{type(self).__name__}({', '.join([*words, f'**{parts}'] if parts else words)})"


attach = vars(Game)["_engine"].__set__
_set_values = vars(Game)["_values"].__set__


def blank_state(rules: G) -> G:
    """Make an instance with the same parameters, ready for `setup`."""
    state = object.__new__(type(rules))
    _set_values(state, rules._values)
    attach(state, IDLE)
    values = state.__dict__
    for name, value in rules._values.items():  # Unlike `update`, this keeps Python's fast layout.
        values[name] = value
    values["turns"] = values["next_player"] = 0
    return state


def rebind(state: Game, rules: Game) -> None:
    """Put a state under other rules."""
    object.__setattr__(state, "__class__", type(rules))
    _set_values(state, rules._values)
    vars(state).update(rules._values)


def as_rules(rules: G | type[G]) -> G:
    """Take a game's class to mean its default rules."""
    if isinstance(rules, type) and issubclass(rules, Game):
        return rules()
    if not isinstance(rules, Game):
        raise ParameterError(f"Expected a game, such as Pig or Pig(target=50), not {rules!r:.80}.")
    return rules.replace() if "turns" in vars(rules) else rules


def parameters(game: type[Game]) -> dict[str, BaseParam[Any]]:
    """List a game's parameters. A plain value in a subclass gives one a new default."""
    params: dict[str, BaseParam[Any]] = {}
    for owner in reversed(game.__mro__):
        for name, value in vars(owner).items():
            if isinstance(value, BaseParam):
                params[name] = value
            elif name in params and hasattr(value, "__get__"):
                del params[name]
            elif name in params:
                params[name] = copy.copy(params[name])
                params[name].default = params[name].accept(name, value)
    if taken := params.keys() & (RESERVED | {"next_player"}) - {"players", "max_turns", "names"}:
        raise RulesError(f"A parameter cannot be called {min(taken)}: playground uses that name.")
    return params


def param_values(rules: Game) -> Mapping[str, Any]:
    return rules._values


def state_values(state: Game) -> dict[str, Any]:
    """Return what is on `self`, but for the parameters."""
    return {name: value for name, value in vars(state).items() if name not in state._values}


def seat_name(rules: Game, seat: int) -> str:
    return str(rules.names[seat]) if seat < len(rules.names) else f"P{seat + 1}"


def seat_number(rules: Game, seat: Any, role: str, error: type[Exception] = RulesError) -> int:
    """Return a seat as a plain int, or refuse it."""
    if type(seat) is int and 0 <= seat < rules.players:
        return seat
    if isinstance(seat, bool) or not hasattr(seat, "__index__") or not 0 <= seat < rules.players:
        raise error(f"{role} must be a seat from 0 to {rules.players - 1}, not {seat!r}.")
    return int(seat)


def early_change(what: str) -> RulesError:
    return RulesError(
        f"{what} inside `with self.together()`, where rivals would see it. "
        "Keep the choices in local variables, and change the state after the block."
    )
