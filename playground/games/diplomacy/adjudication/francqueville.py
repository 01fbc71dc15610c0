"""Francqueville's combat: whole forces against garrisons, with no failure that spreads."""

from __future__ import annotations

from collections.abc import Callable

from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.orders.order import Ruling

Counts = Callable[[Ruling], bool]  # Whether a support or a convoy is to be counted.
ENGAGED_FIRST = ("hold", "support", "convoy")


def unbroken(ruling: Ruling) -> bool:
    return ruling.success


class Francqueville(Combat):
    """Supports and convoys break; forces meet at borders; the greatest enters each region."""

    def voyage_fault(self, move: Ruling) -> str:
        return ""

    def backing_fault(self, support: Ruling, move: Ruling) -> str:
        power = support.unit.power
        if move.unit.power != power and any(r.unit.power == power for r in self.garrison(move.to)):
            return "it would help a foreign attack on its own garrison"
        return ""

    def carrying_fault(self, convoy: Ruling, armies: list[Ruling]) -> str:
        return "" if any(army.by_sea for army in armies) else "the army goes by land"

    def judge(self) -> None:
        self._break_orders()
        self.forces = {region: self.forces_on(region) for region in self.into}
        for region, moves in self.into.items():
            going = self.going(region)
            for move in moves:
                move.success, move.stranded = False, move not in going
        for region in self.into:
            self._fight(region)
        for ruling in self.rulings:
            if not (ruling.action == "move" and ruling.success):
                ruling.dislodged = any(
                    move.unit.power != ruling.unit.power or not self.terms.stacking
                    for move in self.entering(ruling.unit.region)
                )
                if ruling.dislodged and ruling.action == "hold":
                    ruling.success = False

    def going(self, region: str, counts: Counts = unbroken) -> list[Ruling]:
        """List the units that really move on a region: all but the armies that cannot sail."""
        going: list[Ruling] = []
        for move in self.into.get(region, ()):
            if move.by_sea:
                origin = move.unit.region
                aboard = sum(other.by_sea and other.unit.region == origin for other in going)
                seas = [f.unit.region for f in self.convoys.get((origin, region), ()) if counts(f)]
                if not self.map.linked(origin, region, [s for s in seas if seas.count(s) > aboard]):
                    continue
            going.append(move)
        return going

    def forces_on(self, region: str, counts: Counts = unbroken) -> dict[str, int]:
        """Add up, for each power, its units that move on a region and all their supports."""
        forces: dict[str, int] = {}
        origins = []
        for move in self.going(region, counts):
            power, origin = move.unit.power, move.unit.region
            forces[power] = forces.get(power, 0) + 1
            if origin not in origins:
                origins.append(origin)
                forces[power] += sum(map(counts, self.supports.get((origin, region), ())))
        return forces

    def threat(self, region: str, counts: Counts = unbroken) -> int:
        """Give the greatest foreign force on an occupied region."""
        owner, forces = self.position.holder(region), self.forces_on(region, counts)
        return max((force for power, force in forces.items() if power != owner), default=0)

    def shield(self, region: str, counts: Counts = unbroken) -> int:
        return sum(map(counts, self.supports.get((region, region), ())))

    def defence(self, region: str) -> int:
        return len(self.garrison(region)) + self.shield(region)

    def engaged(self, ruling: Ruling, attacks: Counts, defends: Counts) -> bool:
        """Tell whether a supporter or a convoyer is drawn into the defence of its own region."""
        region = ruling.unit.region
        garrison = sorted(
            self.garrison(region), key=lambda r: (ENGAGED_FIRST.index(r.action), str(r.order))
        )
        excess = self.threat(region, attacks)
        if ruling.action == "convoy" or self.terms.support_break == "force":
            excess -= self.shield(region, defends)
        if ruling.action == "convoy" and self.terms.convoy_break == "dislodged":
            return excess > len(garrison)
        return excess > garrison.index(ruling)

    def _break_orders(self) -> None:
        """Decide the orders that fare the same in their best and worst cases. The rest break."""
        self.undecided = [
            r
            for r in self.rulings
            if r.action in ("support", "convoy") and r.unit.region in self.into
        ]

        def sound(ruling: Ruling) -> bool:
            return ruling.success and ruling not in self.undecided

        before = 0
        while before != len(self.undecided):
            before = len(self.undecided)
            for ruling in self.undecided.copy():
                if self.engaged(ruling, attacks=sound, defends=unbroken):
                    ruling.success = False
                    self.undecided.remove(ruling)
                elif not self.engaged(ruling, attacks=unbroken, defends=sound):
                    self.undecided.remove(ruling)
        for ruling in self.undecided:
            ruling.success = False

    def met(self, power: str, region: str) -> list[tuple[str, str]]:
        """List the forces, by power and target, that a force meets at a border."""
        theirs = self.position.holder(region)
        if theirs is None or theirs == power:
            return []
        origins = [
            m.unit.region for m in self.into[region] if m.unit.power == power and not m.by_sea
        ]
        return [
            (theirs, move.to)
            for move in self.at[region]
            if move.action == "move" and not move.by_sea and move.to in origins
        ]

    def stopper(self, power: str, region: str) -> tuple[str, str] | None:
        """Find an equal or greater force that stops a force at a border."""
        force = self.forces[region][power]
        stronger = ((p, to) for p, to in self.met(power, region) if self.forces[to][p] >= force)
        return next(stronger, None)

    def contenders(self, region: str) -> dict[str, int]:
        return {p: force for p, force in self.forces[region].items() if not self.stopper(p, region)}

    def _fight(self, region: str) -> None:
        forces = self.contenders(region)
        greatest = [power for power in forces if forces[power] == max(forces.values())]
        if len(greatest) != 1:
            return
        power = greatest[0]
        if self.garrison(region) and self.position.holder(region) == power:
            enters = self.terms.stacking
        else:
            enters = forces[power] > self.defence(region)
        movers = [m for m in self.into[region] if m.unit.power == power and not m.stranded]
        if not self.terms.stacking:
            movers = [min(movers, key=lambda move: str(move.order))]
        for move in movers:
            move.success = enters

    def sides(self, region: str) -> tuple[list[tuple[str, int]], int]:
        forces, owner = self.forces[region], self.position.holder(region)
        if forces.keys() <= {owner}:
            return list(forces.items()), 0
        met = [self.forces[to][p] for power in forces for p, to in self.met(power, region)]
        return list(forces.items()), self.defence(region) or max(met, default=0)

    def fought_over(self, region: str, power: str) -> bool:
        return any(other != power for other in self.forces.get(region, ()))
