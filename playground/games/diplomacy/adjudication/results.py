"""A position on its own: what happens if these orders are given?"""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import playground as pg
from playground.games.diplomacy.adjudication.autumn import Autumn
from playground.games.diplomacy.adjudication.classic import Classic
from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.adjudication.explain import explain
from playground.games.diplomacy.adjudication.flight import Flight
from playground.games.diplomacy.adjudication.francqueville import Francqueville
from playground.games.diplomacy.maps.pieces import KINDS, Arsenal, Unit, region_of
from playground.games.diplomacy.orders.lists import (
    Lists,
    by_power,
    read_arsenals,
    read_orders,
    read_units,
    write_arsenals,
    write_units,
)
from playground.games.diplomacy.orders.notation import notation_of
from playground.games.diplomacy.orders.order import Battle, Ruling, in_full
from playground.games.diplomacy.orders.position import Orders, Position, Stray, Terms
from playground.games.diplomacy.parameters import Parameters


class Explanation(NamedTuple):
    """What became of one order, or of one arsenal."""

    power: str
    subject: str
    text: str
    success: bool

    @property
    def heading(self) -> str:
        return in_full(self.subject)

    def __str__(self) -> str:
        return f"{self.heading} {self.text}."


class Result(ABC):
    """A phase, judged. It shows itself as a map, over a sentence for each order.

    `remarks` lists the lines that could not be read.
    """

    title: str

    def __init__(
        self, phase: Combat | Flight | Autumn, owners: Mapping[str, Arsenal], remarks: list[str]
    ) -> None:
        self.phase, self.owners, self.remarks = phase, owners, remarks

    @functools.cached_property
    def units(self) -> dict[str, list[str]]:
        """The units standing afterwards, by power."""
        return write_units(self.phase.after.units)

    @property
    def dislodged(self) -> dict[str, list[str]]:
        """The units that must flee, by power, even those with nowhere to go."""
        return write_units(self.beaten)

    @property
    def arsenals(self) -> dict[str, list[str]]:
        return write_arsenals(self.owners)

    @property
    def void(self) -> dict[str, str]:
        """The illegal orders, each with the reason."""
        orders: list[Ruling | Stray] = [*self.phase.rulings, *self.phase.strays]
        return {str(given.order): given.void for given in orders if given.void}

    @property
    def beaten(self) -> Sequence[Unit]:
        return ()

    @property
    def battles(self) -> Sequence[Battle]:
        return ()

    @abstractmethod
    def tell(self) -> list[Explanation]:
        """Explain all but the orders that no unit takes."""

    @property
    def explanations(self) -> list[Explanation]:
        strays = [
            Explanation(stray.power, str(stray.order), f"is void, since {stray.void}", False)
            for stray in self.phase.strays
        ]
        return sorted(self.tell() + strays, key=lambda explanation: explanation.power)

    def why(self, region: str) -> str:
        """Explain the orders given in one region, which may be written "BER" or "A Berlin"."""
        order, _, fault = notation_of(self.phase.map).order(region, bare="hold")
        if fault or not order:
            raise pg.ParameterError(f"Cannot read {region!r}: {fault}.")
        code = region_of(order.place)
        found = [e for e in self.explanations if code in map(region_of, e.subject.split()[:2])]
        return "\n".join(map(str, found)) or f"No order is given in {self.phase.map.names[code]}."

    def picture(
        self, title: str = "", marked: Sequence[str] = (), close_up: bool = True
    ) -> pg.Scene:
        """Draw the outcome: only the part of the map that matters, unless not `close_up`."""
        from playground.games.diplomacy.picture import draw

        return draw(
            self.phase.map,
            title=title or self.title,
            units=self.phase.after.units,
            arsenals=self.owners,
            dislodged=self.beaten,
            rulings=self.phase.rulings,
            battles=self.battles,
            marked=marked,
            close_up=close_up,
        )

    def __str__(self) -> str:
        return "\n".join([*(f"{e.power.title()}: {e}" for e in self.explanations), *self.remarks])

    def __repr__(self) -> str:
        standing, dislodged = len(self.phase.after.units), len(self.beaten)
        return f"<{self.title}: {standing} units standing, {dislodged} dislodged>"

    def _repr_html_(self) -> str:
        from playground.games.diplomacy.adjudication.templates import render

        return render(
            "result",
            picture=self.picture()._repr_html_(),
            remarks=self.remarks,
            explanations=self.explanations,
            colours=self.phase.map.colours,
        )


class MovesResult(Result):
    title = "Moves"
    phase: Combat

    @property
    def beaten(self) -> list[Unit]:
        return self.phase.dislodged

    @property
    def battles(self) -> list[Battle]:
        return self.phase.battles

    @property
    def broken(self) -> list[str]:
        """The legal supports and convoys that fail."""
        helps = (r for r in self.phase.rulings if r.action in ("support", "convoy"))
        return [str(ruling.order) for ruling in helps if not ruling.success]

    @property
    def retreat_options(self) -> dict[str, list[str]]:
        return {str(unit): self.phase.refuges(unit) for unit in self.beaten}

    def tell(self) -> list[Explanation]:
        return [
            Explanation(r.unit.power, str(r.order), explain(self.phase, r), r.success)
            for r in self.phase.rulings
        ]


class RetreatsResult(Result):
    title = "Flight"
    phase: Flight

    def tell(self) -> list[Explanation]:
        return [
            Explanation(r.unit.power, str(r.order), self.phase.explain(r), r.success)
            for r in self.phase.rulings
        ]


class AutumnResult(Result):
    title = "Losses and gains"
    phase: Autumn

    @property
    def lost(self) -> dict[str, list[str]]:
        return write_arsenals(self.phase.lost)

    @property
    def gained(self) -> dict[str, list[str]]:
        return write_arsenals(self.phase.gained)

    @property
    def turned_neutral(self) -> list[str]:
        """The arsenals lost twice: by their owner, then by an invader that was removed."""
        return [region for region in self.phase.lost if region not in self.phase.gained]

    @property
    def builds_due(self) -> dict[str, list[str]]:
        """The units that each power has yet to build: "A", "F", or "A or F"."""
        kinds = list(KINDS) if self.phase.terms.typed_arsenals else ["A or F"]
        powers, room = self.phase.map.powers, self.phase.room
        return by_power((p, kind) for p in powers for kind in kinds for _ in range(room(p, kind)))

    def tell(self) -> list[Explanation]:
        autumn, told = self.phase, []
        for region, lost in autumn.lost.items():
            text = (
                f"is lost to {autumn.gained[region].power.title()}"
                if region in autumn.gained
                else "is lost twice, as its invader is removed: it turns neutral"
            )
            told.append(Explanation(lost.power, region, text, False))
        for region, gained in autumn.gained.items():
            kind = {"A": ", as an army arsenal", "F": ", as a fleet arsenal"}.get(gained.kind, "")
            told.append(Explanation(gained.power, region, f"is gained{kind}", True))
        for ruling in autumn.rulings:
            text = "is built" if ruling.action == "build" else "is removed"
            if ruling in autumn.imposed:
                text += ", as the farthest from home"
            told.append(Explanation(ruling.unit.power, str(ruling.order), text, True))
        return told


def fight(position: Position, orders: Orders) -> Combat:
    return (Classic if position.terms.classic else Francqueville)(position, orders)


def resolve_moves(
    rules: Parameters | type[Parameters],
    units: Lists,
    orders: Lists | str,
    arsenals: Lists | None = None,
) -> MovesResult:
    """Judge one season's orders. `orders` may also be one text; `arsenals` are only drawn.

    >>> from playground.games import Diplomacy
    >>> units = {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"]}
    >>> print(resolve_moves(Diplomacy, units, "A Paris - Burgundy; A. Mun — Bou."))
    France: A PAR - BUR stands off Germany, 1 against 1.
    Germany: A MUN - BUR stands off France, 1 against 1.
    """
    terms = _terms(rules)
    position = read_units(terms, units)
    given, remarks = read_orders(terms, orders, position.holder)
    owners = read_arsenals(terms, arsenals) if arsenals else {}
    return MovesResult(fight(position, given), owners, remarks)


def resolve_retreats(result: MovesResult, orders: Lists | str = "") -> RetreatsResult:
    """Judge the flight of the units that `resolve_moves` dislodged. With no order, one is lost."""
    if not isinstance(result, MovesResult):
        raise pg.ParameterError(f"Give the result of resolve_moves, not {result!r:.60}.")
    combat = result.phase
    given, remarks = read_orders(combat.terms, orders, combat.position.holder)
    return RetreatsResult(Flight(combat, given), result.owners, remarks)


def resolve_autumn(
    rules: Parameters | type[Parameters],
    units: Lists,
    arsenals: Lists,
    orders: Lists | str = "",
    types: Mapping[str, str] | None = None,
    captures: bool = True,
) -> AutumnResult:
    """Judge the losses, gains and builds. `orders` has removals ("A PAR D") and builds ("A PAR B").

    `types` says what a mixed stack makes of an arsenal, as {"BEL": "F"}; else it is an army's.
    With `captures=False`, the arsenals have already changed hands.
    """
    terms = _terms(rules)
    autumn = Autumn(terms, read_units(terms, units).units, read_arsenals(terms, arsenals))
    for region, kind in (types or {}).items():
        if region not in terms.map.arsenals or kind not in KINDS:
            raise pg.ParameterError(
                f'types maps arsenals to "A" or "F", not {region!r} to {kind!r}.'
            )
    owners = {region: arsenal.power for region, arsenal in autumn.arsenals.items()}
    given, remarks = read_orders(terms, orders, lambda r: autumn.after.holder(r) or owners.get(r))
    if captures:
        autumn.lose()
    if captures and not terms.losses_first:
        autumn.gain(types or {})
    for power in terms.map.powers:
        autumn.remove(power, [order for order in given.get(power, ()) if order.action == "disband"])
    if captures and terms.losses_first:
        autumn.gain(types or {})
    for power in terms.map.powers:
        autumn.build(power, [order for order in given.get(power, ()) if order.action != "disband"])
    return AutumnResult(autumn, autumn.arsenals, remarks)


def _terms(rules: Parameters | type[Parameters]) -> Terms:
    game = rules() if isinstance(rules, type) and issubclass(rules, pg.Game) else rules
    if not isinstance(terms := getattr(game, "terms", None), Terms):
        raise pg.ParameterError(
            f'Give rules such as Diplomacy.preset("classic"), not {rules!r:.60}.'
        )
    return terms
