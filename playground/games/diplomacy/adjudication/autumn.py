"""The end of the year: arsenals lost, units removed, arsenals gained, units built."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

from playground.games.diplomacy.maps.pieces import KINDS, Arsenal, Unit, region_of
from playground.games.diplomacy.orders.order import Order, Ruling
from playground.games.diplomacy.orders.position import Position, Stray, Terms


class Autumn:
    """Units and arsenals, which change as each step is taken."""

    def __init__(self, terms: Terms, units: Iterable[Unit], arsenals: Mapping[str, Arsenal]):
        self.terms, self.map = terms, terms.map
        self.after = Position(terms, units)  # After the steps taken so far.
        self.arsenals = dict(arsenals)
        self.lost: dict[str, Arsenal] = {}
        self.gained: dict[str, Arsenal] = {}
        self.rulings: list[Ruling] = []
        self.imposed: list[Ruling] = []  # The removals that no order chose.
        self.strays: list[Stray] = []

    def room(self, power: str, kind: str, pending: Sequence[Order] = ()) -> int:
        """Count a power's arsenals less its units, of one kind if arsenals are typed.

        `pending` are its builds and removals that are chosen but not yet made.
        """
        kinds = kind if self.terms.typed_arsenals else "AF"
        owned = sum(a.power == power and a.kind in kinds for a in self.arsenals.values())
        units = sum(u.power == power and u.kind in kinds for u in self.after.units)
        change = sum(1 if o.action == "build" else -1 for o in pending if o.kind in kinds)
        return owned - units - change

    def lose(self) -> None:
        """Turn neutral every arsenal under a foreign unit."""
        for region, arsenal in sorted(self.arsenals.items()):
            if self.after.holder(region) not in (None, arsenal.power):
                self.lost[region] = self.arsenals.pop(region)

    def removable(self, power: str, pending: Sequence[Order] = ()) -> list[Unit]:
        """List the units among which a power must still remove one."""
        kinds = [kind for kind in KINDS if self.room(power, kind, pending) < 0]
        units = [unit for unit in self.after.of(power) if unit.kind in kinds]
        for order in pending:
            if (unit := Unit.at(power, order.kind, order.place)) in units:
                units.remove(unit)
        return units

    def remove(self, power: str, orders: Iterable[Order]) -> None:
        """Make the first legal removals listed. For any still due, take the farthest from home."""
        for order in orders:
            if isinstance(unit := self.after.find(power, order), str):
                self.strays.append(Stray(power, order, unit))
            elif self.room(power, unit.kind) >= 0:
                self.strays.append(Stray(power, order, f"no {self._noun(unit.kind)} has to go"))
            else:
                self._take(unit)
        while units := self.removable(power):
            self._take(min(units, key=self._expendable))
            self.imposed.append(self.rulings[-1])

    def _take(self, unit: Unit) -> None:
        units = self.after.units.copy()
        units.remove(unit)
        self.after = Position(self.terms, units)
        self.rulings.append(Ruling(unit, Order(unit.kind, unit.place, "disband"), "disband"))

    def _expendable(self, unit: Unit) -> tuple[float, bool, str]:
        kind = "F" if unit.kind == "F" else ""  # An army counts through land and sea alike.
        ways = (self.map.distances(kind, home) for home in self.map.homes[unit.power])
        distance = min((way.get(unit.place, math.inf) for way in ways), default=math.inf)
        return -distance, unit.kind == "A", self.map.names[unit.region].casefold()

    def claims(self) -> dict[str, list[Arsenal]]:
        """Give, for each neutral arsenal under a unit, what it may become."""
        typed, at = self.terms.typed_arsenals, self.after.at
        return {
            region: sorted({Arsenal(unit.power, unit.kind if typed else "") for unit in at[region]})
            for region in self.map.arsenals
            if region in at and region not in self.arsenals
        }

    def gain(self, kinds: Mapping[str, str]) -> None:
        """Hand over the neutral arsenals under a unit. `kinds` has the choices of mixed stacks."""
        for region, claims in self.claims().items():
            chosen = next((claim for claim in claims if claim.kind == kinds.get(region)), claims[0])
            self.arsenals[region] = self.gained[region] = chosen

    def sites(self, power: str, kind: str, pending: Sequence[Order] = ()) -> list[str]:
        """List the places where a power may still build a unit of a kind."""
        if self.room(power, kind, pending) <= 0:
            return []
        taken = [] if self.terms.stacking else [region_of(order.place) for order in pending]
        return [
            place
            for home in self.map.homes[power]
            if home not in taken and not self._site_fault(power, kind, home)
            for place in (self.map.places[home] if kind == "F" else [home])
        ]

    def _site_fault(self, power: str, kind: str, region: str) -> str:
        name, holder = self.map.names[region], self.after.holder(region)
        if region not in self.map.homes[power]:
            return f"{name} is not one of its home arsenals"
        if region not in self.arsenals or self.arsenals[region].power != power:
            return f"it does not own {name}"
        if holder and not (self.terms.stacking and holder == power):
            return f"{name} is occupied"
        return f"{name} has no coast" if kind == "F" and self.map.kinds[region] != "coast" else ""

    def build(self, power: str, orders: Iterable[Order]) -> None:
        """Make the first legal builds listed."""
        for order in orders:
            region = region_of(order.place)
            kind = order.kind or ("A" if self.map.kinds[region] == "inland" else "")
            places = self.map.places[region] if kind == "F" else (region,)
            place = places[0] if len(places) == 1 else order.place
            if order.action != "build":
                fault = f"this is not the time to {order.action}"
            elif site_fault := self._site_fault(power, kind, region):
                fault = site_fault
            elif not kind:
                fault = "it must say whether to build an army or a fleet"
            elif place not in places:
                fault = f"it must name a coast: {' or '.join(places)}"
            elif self.room(power, kind) <= 0:
                fault = f"no further {self._noun(kind)} is due"
            else:
                fault = ""
            if fault:
                self.strays.append(Stray(power, order, fault))
            else:
                unit = Unit.at(power, kind, place)
                self.after = Position(self.terms, [*self.after.units, unit])
                self.rulings.append(Ruling(unit, Order(kind, place, "build"), "build"))

    def _noun(self, kind: str) -> str:
        return KINDS[kind] if self.terms.typed_arsenals else "unit"
