"""Setting up, giving orders, and the clauses of combat.

Combat is judged all at once, in `adjudication`. A clause then tells what it decided.
"""

from __future__ import annotations

from collections.abc import Callable

import playground as pg
from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.adjudication.explain import Account
from playground.games.diplomacy.adjudication.francqueville import Francqueville
from playground.games.diplomacy.adjudication.results import fight
from playground.games.diplomacy.entry.menus import Menu, OrdersMenu
from playground.games.diplomacy.maps.pieces import Arsenal
from playground.games.diplomacy.orders.lists import (
    by_power,
    read_units,
    write_arsenals,
    write_units,
)
from playground.games.diplomacy.orders.order import Draft, Order, Ruling, in_full
from playground.games.diplomacy.screen import Screen


class Clauses(Screen):
    """The rulebook up to the end of combat."""

    @pg.rule("setup")
    def deploy(self) -> None:
        """Each power starts with a unit on each of its home arsenals, which has that unit's type.

        Bonn ({bonn}) is cut from Kiel as a fourth German home, Iceland ({iceland}) is a neutral
        arsenal, and Russia's northern fleet starts on the {stp_coast} coast. With six players
        Italy is neutral; with five, Austria too.

        Assumed: Iceland touches the Norwegian Sea and the North Atlantic. Neutral powers hold, and
        never flee or build.
        """
        map = self.map
        kinds = {unit.region: unit.kind for unit in map.start}
        self.units = write_units(map.start)
        self.arsenals = write_arsenals(
            {
                home: Arsenal(power, kinds.get(home, "A") if self.typed_arsenals else "")
                for power, homes in map.homes.items()
                for home in homes
            }
        )

    def gather(self, phase: str, menu_for: Callable[[str], Menu]) -> dict[str, tuple[Order, ...]]:
        """Take every power's secret orders for a phase, a small decision at a time."""
        self.phase, given = phase, {}
        with self.together():
            for seat, power in enumerate(self.powers):
                menu, draft = menu_for(power), Draft(power, phase)
                while step := menu.step(draft.orders, draft.clicks):
                    if isinstance(step, Order):
                        draft = Draft(power, phase, (*draft.orders, step))
                    else:
                        click = self.choose(seat, step.options, step.prompt, about=draft)
                        draft = Draft(power, phase, draft.orders, (*draft.clicks, click))
                given[power] = draft.orders
        return given

    @pg.rule
    def orders(self) -> Combat:
        """Each season, all powers at once order each unit to hold, move, support or convoy.

        Assumed: talks happen outside the game. A unit with no order, or a void one, holds. If like
        units in a place get more orders than they number, all are void.
        """
        position = read_units(self.terms, self.units)
        given = self.gather("orders", lambda power: OrdersMenu(position, power))
        combat = fight(position, given)
        self.last_units, self.units = self.units, write_units(combat.after.units)
        self.last_orders = by_power((power, order) for power in given for order in given[power])
        return combat

    def report(self, combat: Combat) -> None:
        """Tell of the quiet orders, a line a power, and then of each that met with trouble."""
        quiet: dict[str, list[Ruling]] = {}
        troubled = []
        for ruling in combat.rulings:
            if not ruling.success or (ruling.action == "move" and _opposed(combat, ruling)):
                troubled.append(ruling)
            elif ruling.action != "hold":
                quiet.setdefault(ruling.unit.power, []).append(ruling)
        for power, rulings in quiet.items():
            for action, clause in (
                ("move", self.move),
                ("support", self.support),
                ("convoy", self.convoy),
            ):
                if orders := [ruling.order for ruling in rulings if ruling.action == action]:
                    clause(power, orders)
        for ruling in troubled:
            self.clause_for(combat, ruling)(Account(combat, ruling))
        for region in combat.into:
            if combat.entering(region) and len(stack := combat.after.at[region]) > 1:
                self.stack(stack[0].power, len(stack), combat.map.names[region])

    def clause_for(self, combat: Combat, ruling: Ruling) -> Callable[[Account], None]:
        if ruling.void:
            return self.void
        if not isinstance(combat, Francqueville):
            at_sea = ruling.stranded or ruling.action == "convoy"
            return self.classic_convoys if at_sea else self.classic_combat
        if ruling.stranded or ruling.action in ("support", "convoy"):
            return self.breaks
        stopped = ruling.action == "move" and combat.stopper(ruling.unit.power, ruling.to)
        return self.border if stopped else self.battle

    def tell(self, power: str, what: object) -> None:
        self.say("{power}: {what}.", power=power.title(), what=what)

    @pg.rule
    def move(self, power: str, orders: list[Order]) -> None:
        """An army moves to a neighbouring land, and a fleet to a neighbouring sea or along a coast.

        With `straits` ({straits}), a fleet may also pass between the Black Sea and the Aegean.

        Assumed: the straits are shut while a foreign unit is in Constantinople. An army goes by sea
        if its order says so, or if the two coasts do not touch.
        """
        self.say("{power} moves {orders}.", power=power.title(), orders=[*map(in_full, orders)])

    @pg.rule
    def support(self, power: str, orders: list[Order]) -> None:
        """A unit may add its strength to the defence of a region that it could move to, or to an
        attack on one. With `support_border` ({support_border}), it must also be able to move to
        where that attack starts.

        Assumed: or be there itself. Support is void for a move that is not ordered, and in
        Francqueville's combat for a foreign move on your own garrison.
        """
        self.say("{power} supports with {orders}.", power=power.title(), orders=orders)

    @pg.rule
    def convoy(self, power: str, orders: list[Order]) -> None:
        """A fleet at sea carries one army, of any power. If the convoy fails, the army stays.

        Assumed: as many armies sail as a chain of seas has fleets for them in each sea.
        """
        self.say("{power} convoys with {orders}.", power=power.title(), orders=orders)

    @pg.rule
    def stack(self, power: str, count: int, name: str) -> None:
        """With `stacking` ({stacking}), a region holds any number of units, all of one power.

        Assumed: without it, only the first mover in alphabetical order enters.
        """
        self.say(
            "{power} has {count} units in {name}.", power=power.title(), count=count, name=name
        )

    @pg.rule
    def void(self, account: Account) -> None:
        """An order that is impossible, or that helps a move which nobody makes, is void."""
        self.tell(account.ruling.unit.power, account)

    @pg.rule("break")
    def breaks(self, account: Account) -> None:
        """Take the greatest foreign force on a region, less the supports that defend it. That many
        of its garrison are engaged, and their supports or convoys are broken.

        If `support_break` ({support_break}) is any, supports do not shield a supporter. If
        `convoy_break` ({convoy_break}) is dislodged, a convoy breaks only when its region falls.

        Assumed: holders are engaged first, then supporters, then convoyers. Orders that hang on
        one another in a circle all break.
        """
        self.tell(account.ruling.unit.power, account)

    @pg.rule
    def border(self, account: Account) -> None:
        """Forces that move on each other's regions fight first, at the border.

        Assumed: one that meets an equal or greater force is stopped whole. Convoys meet nobody.
        """
        self.tell(account.ruling.unit.power, account)

    @pg.rule
    def battle(self, account: Account) -> None:
        """A power's force is all its units that move on a region, plus the supports for them. The
        defence is the units that stay there, plus theirs. The greatest force enters, if it beats
        the defence; a tie stops all. A unit that moves has left, even if it fails: it returns, or
        flees if another power has entered its region.

        Assumed: a return undoes nothing, so one failure never causes another.
        """
        self.tell(account.ruling.unit.power, account)

    @pg.rule
    def classic_combat(self, account: Account) -> None:
        """In classic combat, a region holds one unit, and each unit fights with its own supports.
        A move must beat the unit in its way and every other move there. A foreign attack cuts a
        support, unless it comes from where the support is aimed and fails. No power dislodges its
        own unit, nor helps to.
        """
        self.tell(account.ruling.unit.power, account)

    @pg.rule
    def classic_convoys(self, account: Account) -> None:
        """In classic combat, a convoy fails only if a fleet is dislodged on each of its routes, or
        in a paradox. An army that could walk sails only if a whole route is ordered, and its order
        says so or a fleet of its own convoys it.
        """
        self.tell(account.ruling.unit.power, account)


def _opposed(combat: Combat, move: Ruling) -> bool:
    others = [*combat.into[move.to], *(r for r in combat.at.get(move.to, ()) if r.dislodged)]
    return any(other.unit.power != move.unit.power for other in others)
