"""What the two kinds of combat share: vetting the orders, and the form of the outcome."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from typing import Self

from playground.games.diplomacy.maps.pieces import Unit, region_of
from playground.games.diplomacy.orders.order import Battle, Ruling
from playground.games.diplomacy.orders.position import Orders, Position


class Combat(ABC):
    """A season's orders, judged as soon as it is made."""

    def __init__(self, position: Position, orders: Orders) -> None:
        self.position, self.terms, self.map = position, position.terms, position.map
        self.rulings, self.strays = position.assign(orders, "hold")
        self.at: dict[str, list[Ruling]] = {}  # By the region where the unit starts.
        self.into: dict[str, list[Ruling]] = {}  # Moves, by their target.
        self.supports: dict[tuple[str, str], list[Ruling]] = {}  # By origin and target.
        self.convoys: dict[tuple[str, str], list[Ruling]] = {}
        self._vet()
        self.judge()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _vet(self) -> None:
        """Make illegal orders void. Moves come first, since the rest must match them."""
        for ruling in self.rulings:
            self.at.setdefault(ruling.unit.region, []).append(ruling)
            if ruling.action == "move":
                if fault := self._move_fault(ruling):
                    ruling.annul(fault)
                else:
                    self.into.setdefault(ruling.to, []).append(ruling)
        for ruling in self.rulings:
            action, order = ruling.action, ruling.order
            if action in ("support", "convoy"):
                ruling.to = region_of(order.target) or order.origin
                there = self.position.at.get(order.origin)
                if there and not order.other:
                    ruling.order = order._replace(other=there[0].kind)
                supports = action == "support"
                if fault := self._support_fault(ruling) if supports else self._convoy_fault(ruling):
                    ruling.annul(fault)
                else:
                    table = self.supports if supports else self.convoys
                    table.setdefault((order.origin, ruling.to), []).append(ruling)
            elif action not in ("hold", "move"):
                ruling.annul(f"this is not the time to {action}")

    def _move_fault(self, move: Ruling) -> str:
        unit, target, kinds = move.unit, move.order.target, self.map.kinds
        move.to = region_of(target)
        if move.to == unit.region:
            return "it is there already"
        place, fault = self.position.destination(unit, target, self.position.moves(unit))
        if unit.kind == "A" and kinds[unit.region] == kinds[move.to] == "coast":
            move.by_sea = not place or move.order.by_sea
            place, fault = move.to, "" if place else self.voyage_fault(move)
        if not fault and place != target:
            move.order = move.order._replace(target=place)
        return fault

    def _support_fault(self, support: Ruling) -> str:
        unit, origin, to, names = support.unit, support.order.origin, support.to, self.map.names
        if to == unit.region:
            return "a unit cannot support its own region"
        if to not in self.position.reach(unit):
            return f"it could not move to {names[to]} itself"
        if origin not in self.at:
            return f"there is no unit in {names[origin]}"
        if not support.order.target:
            return "" if self.garrison(origin) else f"no unit stays in {names[origin]}"
        if not self.position.borders(unit, origin):
            return f"it has no border with {names[origin]}, where the attack starts"
        for move in self.at[origin]:
            if move.action == "move" and move.to == to:
                return self.backing_fault(support, move)
        return f"no unit moves from {names[origin]} to {names[to]}"

    def _convoy_fault(self, convoy: Ruling) -> str:
        origin, names = convoy.order.origin, self.map.names
        if self.map.kinds[convoy.unit.region] != "sea":
            return "only a fleet at sea can convoy"
        if self.map.kinds[origin] != "coast" or self.map.kinds[convoy.to] != "coast":
            return "a convoy goes from one coast to another"
        armies = [move for move in self.journey(origin, convoy.to) if move.unit.kind == "A"]
        if not armies:
            return f"no army moves from {names[origin]} to {names[convoy.to]}"
        return self.carrying_fault(convoy, armies)

    def journey(self, origin: str, target: str) -> list[Ruling]:
        return [move for move in self.into.get(target, ()) if move.unit.region == origin]

    def garrison(self, region: str) -> list[Ruling]:
        """List the units of a region that are not ordered out of it."""
        return [ruling for ruling in self.at.get(region, ()) if ruling.action != "move"]

    def entering(self, region: str) -> list[Ruling]:
        return [move for move in self.into.get(region, ()) if move.success]

    @functools.cached_property
    def after(self) -> Position:
        """The units that are left standing, without those that must flee."""
        units = [
            Unit(r.unit.power, r.unit.kind, r.order.target, r.to)
            if r.action == "move" and r.success
            else r.unit
            for r in self.rulings
            if not r.dislodged
        ]
        return Position(self.terms, units)

    @property
    def dislodged(self) -> list[Unit]:
        return [ruling.unit for ruling in self.rulings if ruling.dislodged]

    def refuges(self, unit: Unit) -> list[str]:
        """List the places that a dislodged unit may flee to."""
        return [p for p in self.map.moves[unit.kind][unit.place] if not self.barred(unit, p)]

    def barred(self, unit: Unit, place: str) -> str:
        """Say why a dislodged unit may not flee to a neighbouring place, if it may not."""
        region = region_of(place)
        name, holder = self.map.names[region], self.after.holder(region)
        if holder and not (self.terms.stacking and holder == unit.power):
            return f"{name} is occupied"
        if any(m.unit.region == region and not m.by_sea for m in self.entering(unit.region)):
            return f"the attack came from {name}"
        return f"{name} was fought over" if self.fought_over(region, unit.power) else ""

    @property
    def battles(self) -> list[Battle]:
        """The regions where a move met a defence or a rival, in alphabetical order."""
        found = []
        for region in sorted(self.into):
            forces, defence = self.sides(region)
            if forces and len(forces) + bool(defence) > 1:
                winner = next((move.unit.power for move in self.entering(region)), None)
                ranked = sorted(forces, key=lambda force: (-force[1], force[0]))
                found.append(Battle(region, tuple(ranked), defence, winner))
        return found

    @abstractmethod
    def voyage_fault(self, move: Ruling) -> str:
        """Say why an army cannot be ordered to a coast that it does not touch, if so."""

    @abstractmethod
    def backing_fault(self, support: Ruling, move: Ruling) -> str:
        """Say why a support is void although the move is ordered, if it is."""

    @abstractmethod
    def carrying_fault(self, convoy: Ruling, armies: list[Ruling]) -> str:
        """Say why a convoy is void although the journey is ordered, if it is."""

    @abstractmethod
    def judge(self) -> None:
        """Settle each ruling."""

    @abstractmethod
    def sides(self, region: str) -> tuple[list[tuple[str, int]], int]:
        """Give the powers that attack a region with their strengths, and its defence."""

    @abstractmethod
    def fought_over(self, region: str, power: str) -> bool:
        """Tell whether the fighting has closed a region to a power's flight."""
