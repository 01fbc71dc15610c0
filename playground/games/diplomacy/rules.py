"""The rules of Diplomacy."""

from __future__ import annotations

from typing import ClassVar

import playground as pg
from playground.games.diplomacy.adjudication.autumn import Autumn
from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.adjudication.flight import Flight
from playground.games.diplomacy.bots.general import general_bot
from playground.games.diplomacy.bots.marshal import marshal_bot
from playground.games.diplomacy.clauses import Clauses
from playground.games.diplomacy.entry.menus import (
    KIND_OF,
    BuildsMenu,
    FlightMenu,
    LossesMenu,
)
from playground.games.diplomacy.maps.pieces import KINDS
from playground.games.diplomacy.orders.lists import (
    by_power,
    write_arsenals,
    write_units,
)
from playground.games.diplomacy.orders.order import Draft

FIRST_YEAR = 1901


class Diplomacy(Clauses):
    """Seven powers write their orders in secret, and all of Europe moves at once.

    Each year has a spring and an autumn. Armies and fleets move, support and convoy; in autumn,
    the arsenals that they stand on change hands, and each arsenal keeps one unit. These are Yves
    Philippe de Francqueville's house rules; each way in which they differ from the classic game is
    a parameter.
    """

    bots: ClassVar = {"general": general_bot, "marshal": marshal_bot}
    score_name = "arsenals"
    negotiation = True

    def setup(self) -> None:
        self.year, self.season, self.phase = FIRST_YEAR, "spring", "orders"
        self.last_units = {}
        self.last_orders = {}
        self.deploy()

    def turn(self, player: int) -> None:
        """Play a season. It belongs to no one player."""
        self.say("{season} {year}.", season=self.season.title(), year=self.year)
        combat = self.orders()
        self.report(combat)
        if combat.dislodged:
            self.flight(combat)
        if self.season == "autumn":
            self.close_year()
        self.year += self.season == "autumn"
        self.season, self.phase = "spring" if self.season == "autumn" else "autumn", "orders"

    @pg.rule
    def flight(self, combat: Combat) -> None:
        """A beaten unit flees to a neighbour that holds no foreign unit, and that no foreign force
        tried to enter. With none, it is removed. In classic combat, the neighbour must be empty,
        and not left so by a stand-off.

        Assumed: it cannot flee to where its attacker came from by land, nor through the straits.
        Choices are secret, and one may disband. Units of different powers that flee to one region
        are all removed; without stacking, any two are.
        """
        flight = Flight(combat, self.gather("flight", lambda power: FlightMenu(combat, power)))
        self.units = write_units(flight.after.units)
        for ruling in flight.rulings:
            self.tell(ruling.unit.power, f"{ruling.unit} {flight.explain(ruling)}")

    def keep(self, autumn: Autumn) -> None:
        self.units, self.arsenals = write_units(autumn.after.units), write_arsenals(autumn.arsenals)

    def close_year(self) -> None:
        autumn = self.autumn()
        autumn.lose()
        if autumn.lost:
            self.losses(autumn)
        if self.losses_first:
            self.removals(autumn)
        if autumn.claims():
            self.gains(autumn)
        if not self.losses_first:
            self.removals(autumn)
        for region in autumn.lost:
            if region not in autumn.arsenals:
                self.lost_twice(region)
        scores = [self.score(seat) for seat in range(self.players)]
        if max(scores) >= self.win_arsenals or self.year - FIRST_YEAR + 1 >= self.max_years:
            self.ending(scores)
        if any(autumn.sites(power, kind) for power in self.powers for kind in KINDS):
            self.builds(autumn)

    @pg.rule
    def losses(self, autumn: Autumn) -> None:
        """In autumn, all arsenals under a foreign unit turn neutral at once. For each, its owner
        removes a unit, of the arsenal's type if arsenals are typed ({typed_arsenals}). Units
        already destroyed count.

        Assumed: so a power removes units, in secret, until they do not outnumber its arsenals.
        """
        self.keep(autumn)
        for power, names in by_power(
            (a.power, self.map.names[r]) for r, a in autumn.lost.items()
        ).items():
            self.say("{power} loses {names}.", power=power.title(), names=names)

    def removals(self, autumn: Autumn) -> None:
        given = self.gather("losses", lambda power: LossesMenu(autumn, power))
        for power in self.map.powers:
            before = len(autumn.rulings)
            autumn.remove(power, given.get(power, ()))
            if gone := [str(ruling.unit) for ruling in autumn.rulings[before:]]:
                self.say("{power} removes {units}.", power=power.title(), units=gone)
        self.keep(autumn)

    @pg.rule
    def gains(self, autumn: Autumn) -> None:
        """Each neutral arsenal under a unit then goes to that power, and takes the unit's type.

        Removals come before this if `losses_first` ({losses_first}), and else after.

        Assumed: a mixed stack chooses the type, and an arsenal that is kept keeps its own.
        """
        self.phase, kinds = "gains", {}
        with self.together():
            for region, (claim, *others) in autumn.claims().items():
                if others and claim.power in self.powers:
                    prompt = f"You gain {self.map.names[region]}: an army or a fleet arsenal?"
                    seat, draft = (
                        self.powers.index(claim.power),
                        Draft(claim.power, "gains", (), (region,)),
                    )
                    kinds[region] = KIND_OF[self.choose(seat, KIND_OF, prompt, about=draft)]
        autumn.gain(kinds)
        self.keep(autumn)
        for power, names in by_power(
            (a.power, self.map.names[r]) for r, a in autumn.gained.items()
        ).items():
            self.say("{power} gains {names}.", power=power.title(), names=names)

    @pg.rule
    def lost_twice(self, region: str) -> None:
        """An arsenal whose invader has just been removed stays neutral, even if it is a home."""
        self.say("{name} is lost twice, and stays neutral.", name=self.map.names[region])

    @pg.rule
    def builds(self, autumn: Autumn) -> None:
        """Last, each power builds units on its home arsenals, up to the number of its arsenals.

        Assumed: any home that it owns will do, whatever its type, but a fleet needs a coast, and
        without stacking the home must be empty. Builds that are not made are due again next year.
        """
        given = self.gather("builds", lambda power: BuildsMenu(autumn, power))
        for power, orders in given.items():
            autumn.build(power, orders)
            if built := [f"{order.kind} {order.place}" for order in orders]:
                self.say("{power} builds {units}.", power=power.title(), units=built)
        self.keep(autumn)

    @pg.rule
    def ending(self, scores: list[int]) -> None:
        """The game ends when a power has {win_arsenals} arsenals, or after {max_years} years.

        Assumed: this is tested before the builds. The most arsenals win, and a tie is shared.
        """
        self.phase = "the end"
        ranked = sorted(zip(self.names, scores, strict=True), key=lambda entry: -entry[1])
        self.say("Arsenals: {tally}.", tally=[f"{name} {score}" for name, score in ranked])
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        self.end("victory" if max(scores) >= self.win_arsenals else "year_limit", winners)

    def score(self, player: int) -> int:
        return len(self.arsenals.get(self.powers[player], ()))

    def outlook(self, player: int) -> float:
        """Judge a position for the bots: arsenals, units, and the arsenals that those stand on."""
        power, map = self.powers[player], self.map
        held = {unit.split()[1].partition("/")[0] for unit in self.units.get(power, ())}
        owned = {arsenal.split()[-1] for arsenal in self.arsenals.get(power, ())}
        taking = len(held.intersection(map.arsenals) - owned)
        return len(owned) + 0.6 * taking + 0.3 * len(self.units.get(power, ()))
