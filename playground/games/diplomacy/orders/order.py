"""Orders and what becomes of them, as plain values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Self

from playground.games.diplomacy.maps.pieces import Unit


class Order(NamedTuple):
    """An order to the unit of that `kind` and `place`. A kind that was not written is empty.

    `action` is hold, move, support, convoy, retreat, disband or build. A support or a convoy is for
    the `other` kind of unit in `origin`, going to `target`; a support to hold has no target.

    >>> print(Order("A", "MAR", "support", "BUR", "PAR", "A"))
    A MAR S A PAR - BUR
    """

    kind: str
    place: str
    action: str = "hold"
    target: str = ""
    origin: str = ""
    other: str = ""
    by_sea: bool = False

    def __str__(self) -> str:
        sign = "-" if self.action == "move" else self.action[0].upper()
        dash = "-" if self.origin and self.target else ""
        words = self.kind, self.place, sign, self.other, self.origin, dash, self.target
        text = " ".join(filter(None, words))
        return f"{text} VIA" if self.by_sea else text


def in_full(order: object) -> str:
    """Write an order for people, who cannot tell what the notation's bare VIA is by."""
    return f"{order} CONVOY" if str(order).endswith(" VIA") else str(order)


@dataclass(slots=True, eq=False)
class Ruling:
    """A unit's order, and what became of it."""

    unit: Unit
    order: Order
    action: str  # What the unit really does: "hold" if its order is void.
    to: str = ""  # The region that it moves to, or that its support or convoy is aimed at.
    void: str = ""  # Why the order is void, if it is.
    success: bool = True
    by_sea: bool = False  # The army really goes by convoy.
    stranded: bool = False  # Its convoy fails, so that it has no effect.
    dislodged: bool = False

    def annul(self, reason: str) -> None:
        self.action, self.to, self.void, self.success = "hold", "", reason, False


class Battle(NamedTuple):
    """A contested region: each attacking power with its force, strongest first."""

    region: str
    forces: tuple[tuple[str, int], ...]
    defence: int  # 0 if nobody defends it.
    winner: str | None  # The power that enters.


class Draft(NamedTuple):
    """A power's secret orders so far: what a decision is `about`."""

    power: str
    phase: str  # orders, flight, losses, gains or builds.
    orders: tuple[Order, ...] = ()
    clicks: tuple[str, ...] = ()  # The answers so far for the order in hand: ("A PAR", "move").

    def __deepcopy__(self, memo: object) -> Self:
        return self
