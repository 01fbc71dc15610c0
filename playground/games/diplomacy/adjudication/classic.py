"""Classic combat: the rulebook of 2000, with the readings that the DATC prefer.

Three steps each need only those before. Convoys depend on one another alone, as a convoying fleet
stays put and so do its supporters. Then supports can be told. Last, a move depends only on whether
the unit in its way leaves.
"""

from __future__ import annotations

from collections.abc import Collection

from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.orders.order import Ruling


class Classic(Combat):
    """One unit a region; the strongest move wins, and any attack cuts a support."""

    def voyage_fault(self, move: Ruling) -> str:
        if self.map.linked(move.unit.region, move.to, self.position.manned_seas):
            return ""
        names = self.map.names
        return (
            f"no border and no chain of fleets joins {names[move.unit.region]} to {names[move.to]}"
        )

    def backing_fault(self, support: Ruling, move: Ruling) -> str:
        named, taken = support.order.target, move.order.target
        if "/" in named and "/" in taken and named != taken:
            return f"the fleet goes to another coast, {taken}"
        return ""

    def carrying_fault(self, convoy: Ruling, armies: list[Ruling]) -> str:
        if self.position.can_carry(convoy.unit.region, convoy.order.origin, convoy.to):
            return ""
        return "it is on no chain of fleets between those coasts"

    def judge(self) -> None:
        self.paradoxes: list[Ruling] = []
        moves = [move for moves in self.into.values() for move in moves]
        self._choose_ways(moves)
        self._settle_convoys([move for move in moves if move.by_sea])
        self._settle_supports()
        self._settle_moves(moves)
        for move in moves:
            if move.success and (other := self.unit_in(move.to)):
                other.dislodged = other.action != "move" or not other.success
                other.success = other.success and not other.dislodged
        for (origin, _), fleets in self.convoys.items():
            if (army := self.at[origin][0]).stranded or not army.by_sea:
                for fleet in fleets:
                    fleet.success = False

    def unit_in(self, region: str) -> Ruling | None:
        return self.at[region][0] if region in self.at else None

    def fleets(self, army: Ruling) -> list[Ruling]:
        return self.convoys.get((army.unit.region, army.to), [])

    def afloat(self, army: Ruling, fleets: list[Ruling]) -> bool:
        return self.map.linked(army.unit.region, army.to, [f.unit.region for f in fleets])

    def _choose_ways(self, moves: list[Ruling]) -> None:
        """An army that could walk sails only if a route is ordered, and its power means it."""
        for move in moves:
            fleets = self.fleets(move)
            if (fleets or move.by_sea) and move.to in self.position.reach(move.unit):
                meant = move.by_sea or any(f.unit.power == move.unit.power for f in fleets)
                move.by_sea = meant and self.afloat(move, fleets)

    def _settle_convoys(self, unsure: list[Ruling]) -> None:
        """Decide the convoys that go the same way whatever the others do, until none is left."""
        while unsure:
            before = len(unsure)
            for army in unsure.copy():
                fates = [(f, self._falls(f.unit.region, unsure)) for f in self.fleets(army)]
                if self.afloat(army, [fleet for fleet, falls in fates if falls is False]):
                    unsure.remove(army)
                elif not self.afloat(army, [fleet for fleet, falls in fates if not falls]):
                    unsure.remove(army)
                    army.stranded = True
            if len(unsure) == before:
                for army in self._paradox(unsure):
                    unsure.remove(army)
                    army.stranded = True
                    self.paradoxes.append(army)

    def _paradox(self, unsure: list[Ruling]) -> list[Ruling]:
        """Find the convoys that wait on one another in a circle, and on nothing else."""

        def awaited(army: Ruling) -> list[Ruling]:
            seas = [fleet.unit.region for fleet in self.fleets(army)]
            at_stake = [sea for sea in seas if self._falls(sea, unsure) is None]
            helpers = [s for group in self.supports.values() for s in group if s.to in at_stake]
            cutters = (self.cutters(support) for support in helpers)
            return [move for moves in cutters if all(m in unsure for m in moves) for move in moves]

        waits = {army: awaited(army) for army in unsure}
        for found in waits.values():
            for other in found:
                found += [army for army in waits[other] if army not in found]
        return [army for army in unsure if all(army in waits[other] for other in waits[army])]

    def cutters(self, support: Ruling) -> list[Ruling]:
        """List the attacks that cut a support: foreign ones, but not from where it is aimed."""
        return [
            move
            for move in self.into.get(support.unit.region, ())
            if move.unit.power != support.unit.power
            and move.unit.region != support.to
            and not move.stranded
        ]

    def _falls(self, region: str, unsure: Collection[Ruling] = ()) -> bool | None:
        """Tell whether a unit that stays is dislodged; None if that depends on unsure convoys."""
        owner = self.at[region][0].unit.power

        def bounds(origin: str, without: str = "") -> tuple[int, int]:
            helpers = self.supports.get((origin, region), ())
            threats = [self.cutters(s) for s in helpers if s.unit.power != without]
            may_stand = sum(all(move in unsure for move in moves) for moves in threats)
            return 1 + threats.count([]), 1 + may_stand

        verdict: bool | None = False
        attackers = [move.unit for move in self.into.get(region, ()) if not move.stranded]
        for unit in attackers:
            if unit.power != owner:
                least, most = bounds(unit.region, without=owner)
                others = [bounds(region), *(bounds(u.region) for u in attackers if u != unit)]
                if all(least > high for _, high in others):
                    return True
                if all(most > low for low, _ in others):
                    verdict = None
        return verdict

    def _settle_supports(self) -> None:
        for group in self.supports.values():
            for support in group:
                if (region := support.unit.region) in self.into:
                    support.success = not self.cutters(support) and not self._falls(region)

    def _settle_moves(self, moves: list[Ruling]) -> None:
        """Suppose that all succeed, and take back those that cannot. So a ring of moves turns."""
        doubtful = moves.copy()
        while doubtful:
            move = doubtful.pop()
            if move.success and not self._prevails(move):
                move.success = False
                doubtful += self.into.get(move.unit.region, ())

    def _prevails(self, move: Ruling) -> bool:
        if move.stranded:
            return False
        if move.to not in self.at and len(self.into[move.to]) == 1:
            return True
        attack = self.attack(move)
        return attack > self.resistance(move) and all(
            attack > self.hindrance(rival) for rival in self.into[move.to] if rival is not move
        )

    def helpers(self, ruling: Ruling) -> list[Ruling]:
        """List the supports for a unit's move or, if it stays, for its defence."""
        region = ruling.unit.region
        return self.supports.get((region, ruling.to if ruling.action == "move" else region), [])

    def strength(self, ruling: Ruling, without: str = "") -> int:
        return 1 + sum([s.success and s.unit.power != without for s in self.helpers(ruling)])

    def opponent(self, move: Ruling) -> Ruling | None:
        """Find the unit that a move meets head to head."""
        other = self.unit_in(move.to)
        if other and other.action == "move" and other.to == move.unit.region:
            return None if move.by_sea or other.by_sea else other
        return None

    def obstacle(self, move: Ruling) -> Ruling | None:
        """Find the unit that a move would have to dislodge."""
        other = self.unit_in(move.to)
        leaves = other and other.action == "move" and other.success and not self.opponent(move)
        return None if leaves else other

    def attack(self, move: Ruling) -> int:
        """No power dislodges its own unit, nor helps to."""
        other = self.obstacle(move)
        owner = other.unit.power if other else ""
        return 0 if owner == move.unit.power else self.strength(move, without=owner)

    def resistance(self, move: Ruling) -> int:
        other = self.obstacle(move)
        if other is None:
            return 0
        return self.strength(other) if other.action != "move" or self.opponent(move) else 1

    def hindrance(self, move: Ruling) -> int:
        """Give the strength with which a move keeps others out: none if beaten head to head."""
        other = self.opponent(move)
        return 0 if move.stranded or (other and other.success) else self.strength(move)

    def sides(self, region: str) -> tuple[list[tuple[str, int]], int]:
        moves = [move for move in self.into[region] if not move.stranded]
        forces = [(move.unit.power, self.attack(move) or self.strength(move)) for move in moves]
        return forces, max(map(self.resistance, moves), default=0)

    def fought_over(self, region: str, power: str) -> bool:
        return any(map(self.hindrance, self.into.get(region, ())))
