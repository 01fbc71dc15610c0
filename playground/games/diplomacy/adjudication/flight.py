"""The flight, or retreat, of dislodged units."""

from __future__ import annotations

from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.maps.pieces import Unit, region_of
from playground.games.diplomacy.orders.order import Ruling
from playground.games.diplomacy.orders.position import Orders, Position


class Flight:
    """Orders to the units that a combat dislodged, judged. Any that do not get away are lost."""

    def __init__(self, combat: Combat, orders: Orders) -> None:
        self.combat, self.map = combat, combat.map
        self.rulings, strays = Position(combat.terms, combat.dislodged).assign(orders, "disband")
        self.strays = [
            stray._replace(void=stray.void.replace(" has no ", " has no dislodged "))
            for stray in strays
        ]
        for ruling in self.rulings:
            if ruling.action != "disband" and (fault := self._fault(ruling)):
                ruling.annul(fault)
        fleeing = [ruling for ruling in self.rulings if ruling.action == "retreat"]
        for ruling in fleeing:
            rivals = [r.unit.power for r in fleeing if r.to == ruling.to and r is not ruling]
            ruling.success = all(combat.terms.stacking and p == ruling.unit.power for p in rivals)
        safe = [Unit.at(r.unit.power, r.unit.kind, r.order.target) for r in fleeing if r.success]
        self.after = Position(combat.terms, [*combat.after.units, *safe])

    def _fault(self, ruling: Ruling) -> str:
        if ruling.action not in ("retreat", "move"):
            return "a dislodged unit can only flee or disband"
        unit, near = ruling.unit, self.map.moves[ruling.unit.kind][ruling.unit.place]
        place, fault = self.combat.position.destination(unit, ruling.order.target, near)
        ruling.action, ruling.to = "retreat", region_of(place)
        ruling.order = ruling.order._replace(action="retreat", target=place or ruling.order.target)
        return fault or self.combat.barred(unit, place)

    def explain(self, ruling: Ruling) -> str:
        if ruling.void:
            return f"is void, since {ruling.void}: the unit is removed"
        if ruling.action == "disband":
            trapped = not self.combat.refuges(ruling.unit)
            return "has nowhere to flee, and is removed" if trapped else "is disbanded"
        if ruling.success:
            return f"flees to {self.map.name(ruling.order.target)}"
        return f"runs into another fleeing unit in {self.map.names[ruling.to]}, and is removed"
