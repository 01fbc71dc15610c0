"""The state as one seat knows it: the only thing that bots and pictures are given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.engine.cards import ATOMS, TEMPLATE, Card, all_atoms
from playground.engine.copying import Copier, Veil
from playground.engine.decisions import Decision, Step
from playground.engine.errors import PlaygroundError
from playground.engine.game import IDLE, VIEW_NAMES, Game

if TYPE_CHECKING:
    from playground.engine.match import Match
    from playground.engine.run import Snapshot


class Sight(NamedTuple):
    """The truth behind a view. `route` gives the turn's snapshot and the steps since."""

    state: Game
    decision: Decision | None
    chosen: Sequence[tuple[int, Any]]
    route: Callable[[], tuple[Snapshot, Sequence[Step]]]


class View:
    """A game's attributes, parameters and methods, with the cards a seat has not seen blanked.

    It also has `seat`; the `options`, `prompt` and `about` of the decision, if it is the seat's;
    and `chosen`, the seat's own choices so far this turn. Seat None is the designer, who sees all.
    An attribute is copied when it is first read, so changing a view changes nothing else.
    """

    __slots__ = ("__dict__", "_copier", "_sight", "seat")
    _engine = IDLE

    def __init__(self, sight: Sight, seat: int | None) -> None:
        self._sight, self.seat = sight, seat
        self._copier: Copier | None = None

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Pass for the game, so that its methods can call `super()` on a view."""
        return type(self._sight.state)

    def __getattr__(self, name: str) -> Any:
        if name in View.__slots__:
            raise AttributeError(name)
        state = self._sight.state
        if name in state._values:
            value = state._values[name]
        elif name in state.__dict__:
            value = self._copied(state.__dict__[name])
        elif name in VIEW_NAMES:
            value = self._question(name)
        elif name == "_values":
            return state._values
        else:
            for owner in type(state).__mro__:
                if name in vars(owner):
                    found = vars(owner)[name]
                    return found.__get__(self, type(state)) if hasattr(found, "__get__") else found
            raise AttributeError(f"{type(state).__name__} has no attribute {name!r}")
        self.__dict__[name] = value
        return value

    def _copied(self, value: Any, linked: bool = False) -> Any:
        if type(value) in ATOMS:
            return value
        if self._copier is None:
            self._copier = Copier() if self.seat is None else Veil(self.seat)
            self._copier.memo[id(self._sight.state)] = self
        self._copier.linked = linked
        return self._copier.keeping(value)

    def _question(self, name: str) -> Any:
        decision = self._sight.decision
        seat = decision.player if decision and self.seat is None else self.seat
        if name == "chosen":
            return self._copied(tuple(option for by, option in self._sight.chosen if by == seat))
        if decision is None or decision.player != seat:
            return {"options": (), "prompt": "", "about": None}[name]
        if name != "options":
            return self._copied(getattr(decision, name))
        if all_atoms(map(type, decision.options)):
            return tuple(decision.options)
        return numbered(self._copied(tuple(decision.options), linked=True))

    def imagine(self, rng: Random) -> Match:
        """Return a match that starts here, with all that the seat does not know drawn afresh."""
        from playground.engine.match import imagined

        if self.seat is None:
            raise PlaygroundError("Only a seat can imagine: the designer's view hides nothing.")
        if not isinstance(rng, Random):
            raise PlaygroundError(f"imagine takes a random.Random, as a bot's rng is, not {rng!r}.")
        return imagined(self._sight, self.seat, rng.getrandbits(62))

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._sight.state), *VIEW_NAMES})

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise PlaygroundError("A view cannot be copied or stored. To try moves, use view.imagine.")

    def __repr__(self) -> str:
        state = self._sight.state
        shown = (f"{k}={getattr(self, k)!r}" for k in vars(state) if k not in state._values)
        return f"View(seat={self.seat}, {', '.join(shown)})"


def numbered(options: tuple[Any, ...]) -> tuple[Any, ...]:
    """Mark copied cards with their place among the options, so that twins can be told apart."""
    for index, option in enumerate(options):
        if isinstance(option, Card) and option._batch != TEMPLATE:
            option._option = index
    return options
