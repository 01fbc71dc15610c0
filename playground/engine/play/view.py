"""The state as one seat knows it: the only thing that bots and pictures are given."""

from random import Random
from typing import TYPE_CHECKING, Any

from playground.engine.errors import PlaygroundError
from playground.engine.game import IDLE, VIEW_NAMES, Game, as_rules, state_values
from playground.engine.play.copying import Copier, SeatCopier
from playground.engine.play.decisions import Decision
from playground.engine.play.options import numbered
from playground.engine.play.run import stop_there
from playground.engine.play.worlds import Situation, Worlds
from playground.engine.values import ATOMS, all_atoms

_Base = Game if TYPE_CHECKING else object  # A view passes for its game.


class View(_Base):  # type: ignore[valid-type, misc]
    """A game's attributes, parameters and methods, with the cards a seat has not seen blanked.

    It also has `seat`; the `options`, `prompt` and `about` of the decision, if it is the seat's;
    and `chosen`, the seat's own choices so far this turn. Seat None is the designer, who sees all.
    An attribute is copied when it is first read, so changing a view changes nothing else.
    """

    __slots__ = ("__dict__", "_copier", "_pg_truth", "seat")
    _engine = IDLE

    def __init__(self, situation: Situation, seat: int | None) -> None:
        self._pg_truth, self.seat = situation, seat
        self._copier: Copier | None = None

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Pass for the game, so that its methods can call `super()` on a view."""
        return type(self._pg_truth.state)

    def __getattr__(self, name: str) -> Any:
        if name in View.__slots__:
            raise AttributeError(name)
        state = self._pg_truth.state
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
            self._copier = Copier() if self.seat is None else SeatCopier(self.seat)
            self._copier.memo[id(self._pg_truth.state)] = self
        self._copier.linked = linked
        return self._copier.keeping(value)

    def _question(self, name: str) -> Any:
        decision = self._pg_truth.decision
        seat = decision.player if decision and self.seat is None else self.seat
        if name == "chosen":
            return self._copied(tuple(x for by, x in self._pg_truth.chosen if by == seat))
        if decision is None or decision.player != seat:
            return {"options": (), "prompt": "", "about": None}[name]
        if name != "options":
            return self._copied(getattr(decision, name))
        if all_atoms(map(type, decision.options)):
            return tuple(decision.options)
        return numbered(self._copied(tuple(decision.options), linked=True))

    def imagine(self, rng: Random) -> Any:
        """Return a match that starts here, with all that the seat does not know drawn afresh."""
        if not isinstance(rng, Random):
            raise PlaygroundError(f"imagine takes a random.Random, as a bot's rng is, not {rng!r}.")
        run = worlds_of(self).world(seed := rng.getrandbits(62), stop_there, marks=True)
        run.play()
        return self._pg_truth.resume(as_rules(self._pg_truth.state), seed, run.start, run.steps)

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._pg_truth.state), *VIEW_NAMES})

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise PlaygroundError("A view cannot be copied or stored. To try moves, use view.imagine.")

    def __repr__(self) -> str:
        state = self._pg_truth.state
        shown = (f"{name}={getattr(self, name)!r}" for name in state_values(state))
        return f"View(seat={self.seat}, {', '.join(shown)})"


def whole_view(situation: Situation, seat: int | None) -> View:
    """Make a view that has copied the whole state already, so that `vars` lists it."""
    view = View(situation, seat)
    for name in vars(situation.state):
        getattr(view, name)
    return view


def worlds_of(view: View) -> Worlds:
    """Give the worlds that a seat's view allows, for a bot to play in."""
    if view.seat is None:
        raise PlaygroundError("Only a seat can imagine: the designer's view hides nothing.")
    return Worlds(view._pg_truth, view.seat)


def game_of(view: View) -> type[Game]:
    return type(view._pg_truth.state)


def names_set(view: View) -> tuple[str, ...]:
    """Name what has been put on the state. It is far quicker than `dir`."""
    return tuple(vars(view._pg_truth.state))


def kind_asked(view: View) -> str | None:
    """Give the kind of the decision that the view's seat must make."""
    decision: Decision | None = view._pg_truth.decision
    return decision.kind if decision and view.seat in (None, decision.player) else None
