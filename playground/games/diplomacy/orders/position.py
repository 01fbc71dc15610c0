"""Units on a map, under a set of rules: where each can go, and whose order is whose."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import KINDS, Unit, region_of
from playground.games.diplomacy.orders.order import Order, Ruling

Orders = Mapping[str, Sequence[Order]]  # By power.


class Terms(NamedTuple):
    """The parameters that judging depends on. `stacking` is never true in classic combat."""

    map: Map
    classic: bool
    stacking: bool
    support_break: str
    convoy_break: str
    support_border: bool
    straits: bool
    typed_arsenals: bool
    losses_first: bool


class Stray(NamedTuple):
    """A void order that no unit takes."""

    power: str
    order: Order
    void: str


class Position:
    """Units, which never change. Judging orders gives new ones."""

    def __init__(self, terms: Terms, units: Iterable[Unit]) -> None:
        self.terms, self.map, self.units = terms, terms.map, sorted(units)
        self.at: dict[str, list[Unit]] = {}
        for unit in self.units:
            self.at.setdefault(unit.region, []).append(unit)
        self.manned_seas = [region for region in self.at if self.map.kinds[region] == "sea"]
        self._landings: dict[str, tuple[str, ...]] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def holder(self, region: str) -> str | None:
        return self.at[region][0].power if region in self.at else None

    def of(self, power: str) -> list[Unit]:
        return [unit for unit in self.units if unit.power == power]

    def moves(self, unit: Unit) -> tuple[str, ...]:
        """List the places that a unit can move to without a convoy."""
        return self.map.moves[unit.kind][unit.place] + self._through_straits(unit)

    def reach(self, unit: Unit) -> tuple[str, ...]:
        """List the regions that a unit can move to without a convoy."""
        return self.map.reach[unit.kind][unit.place] + self._through_straits(unit)

    def _through_straits(self, unit: Unit) -> tuple[str, ...]:
        if not self.terms.straits or unit.kind == "A":
            return ()
        return tuple(
            beyond
            for (sea, beyond), through in self.map.straits.items()
            if sea == unit.place and self.holder(through) in (None, unit.power)
        )

    def landings(self, unit: Unit) -> tuple[str, ...]:
        """List the coasts to which the fleets now at sea could carry an army."""
        if unit.kind == "F":
            return ()
        if (start := unit.region) not in self._landings:
            seas = self.map.chain(start, self.manned_seas)
            shores = {region for sea in seas for region in self.map.reach["F"][sea]} - {start}
            self._landings[start] = tuple(sorted(r for r in shores if self.map.kinds[r] == "coast"))
        return self._landings[start]

    def can_carry(self, sea: str, origin: str, target: str) -> bool:
        """Tell whether the fleet in a sea is on a chain of fleets between two coasts."""
        map, seas = self.map, self.manned_seas
        if sea not in map.chain(origin, seas) or sea not in map.chain(target, seas):
            return False
        if sea in map.seas[origin] or sea in map.seas[target]:
            return True
        # It is up a dead end if one other fleet stands between it and both coasts.
        without = ([other for other in seas if other != gone] for gone in seas if gone != sea)
        return all(sea in map.chain(origin, rest) + map.chain(target, rest) for rest in without)

    def borders(self, unit: Unit, origin: str) -> bool:
        """Tell whether a unit is near enough to a mover's origin to support its attack."""
        return not self.terms.support_border or origin == unit.region or origin in self.reach(unit)

    @functools.cached_property
    def comers(self) -> dict[str, list[Unit]]:
        """The units that could move to each region, by convoy too."""
        comers: dict[str, list[Unit]] = {}
        for unit in self.units:
            for region in dict.fromkeys([*self.reach(unit), *self.landings(unit)]):
                comers.setdefault(region, []).append(unit)
        return comers

    def supportable(self, unit: Unit) -> dict[str, list[str]]:
        """Map each region whose units a unit could support to the regions where it could."""
        found: dict[str, list[str]] = {}
        for target in self.reach(unit):
            others = self.comers[target].copy()
            others.remove(unit)
            origins = [other.region for other in others if self.borders(unit, other.region)]
            if target in self.at:
                origins.insert(0, target)
            for origin in dict.fromkeys(origins):
                found.setdefault(origin, []).append(target)
        return found

    def passengers(self, fleet: Unit) -> list[str]:
        """List the coasts with an army that a fleet could help to carry somewhere."""
        if fleet.region not in self.manned_seas:
            return []
        seas = [fleet.region, *self.map.chain(fleet.region, self.manned_seas)]
        shores = sorted({region for sea in seas for region in self.map.reach["F"][sea]})
        return [s for s in shores if s in self.at and any(self.crossings(fleet.region, s))]

    def crossings(self, sea: str, origin: str) -> Iterator[str]:
        """List the coasts to which the fleet in a sea could help to carry an army from a region."""
        targets = self.landings(min(self.at[origin]))  # An army, if there is one.
        return (target for target in targets if self.can_carry(sea, origin, target))

    def helping(self, unit: Unit, action: str, origin: str, target: str) -> Order:
        """Write in full a support or a convoy. A support with its origin as target is to hold."""
        there = self.at[origin]
        other = next((u for u in there if u in self.comers.get(target, ())), there[0])
        kind = "A" if action == "convoy" else other.kind
        aim = "" if target == origin else target
        return Order(unit.kind, unit.place, action, aim, origin, kind)

    def destination(self, unit: Unit, target: str, places: Sequence[str]) -> tuple[str, str]:
        """Find which of some places an order means. If none, give the reason instead."""
        if target in places:
            return target, ""
        region = region_of(target)
        found = [place for place in places if region_of(place) == region]
        name = self.map.names[region]
        if not found:
            whom = "an army" if unit.kind == "A" else "a fleet"
            return "", f"{whom} cannot go from {self.map.name(unit.place)} to {name}"
        if found != [region] and target != region:
            return "", f"it cannot reach that coast of {name}"
        if len(found) > 1:
            return "", f"it must name a coast: {' or '.join(found)}"
        return found[0], ""

    def find(self, power: str, order: Order) -> Unit | str:
        """Find the unit that an order is for, or say why there is none.

        A wrong coast is forgiven, and in classic combat a wrong kind too.
        """
        region = region_of(order.place)
        here = self.at.get(region, ())
        for unit in here:
            if unit.place == order.place and unit.kind == order.kind and unit.power == power:
                return unit
        kind = "" if self.terms.classic else order.kind
        found = {unit for unit in here if unit.power == power and kind in ("", unit.kind)}
        if len(found) > 1:
            return f"it could be for {' or '.join(sorted(map(str, found)))}"
        if found:
            return found.pop()
        return f"{power.title()} has no {KINDS.get(kind, 'unit')} in {self.map.names[region]}"

    def assign(self, orders: Orders, default: str) -> tuple[list[Ruling], list[Stray]]:
        """Give each unit its order, or else the `default` action."""
        given: dict[Unit, list[Order]] = {}
        strays = []
        for power, written in orders.items():
            for order in written:
                if isinstance(unit := self.find(power, order), str):
                    strays.append(Stray(power, order, unit))
                elif unit.place == order.place and unit.kind == order.kind:
                    given.setdefault(unit, []).append(order)
                else:
                    given.setdefault(unit, []).append(Order(unit.kind, unit.place, *order[2:]))
        for unit, written in given.items():
            if len(written) > 1 and len(written) > (count := self.at[unit.region].count(unit)):
                noun = "units" if count > 1 else "unit"
                reason = f"{len(written)} orders are given to {count} {noun}"
                strays += [Stray(unit.power, order, reason) for order in written]
                written.clear()
            written.sort(reverse=True)
        rulings = []
        for unit in self.units:
            left = given.get(unit)
            order = left.pop() if left else Order(unit.kind, unit.place, default)
            rulings.append(Ruling(unit, order, order.action))
        return rulings, sorted(strays)
