"""The rules of Diplomacy."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any, ClassVar, Self

import playground as pg
from playground.games.diplomacy.autumn import Autumn
from playground.games.diplomacy.bot import general_bot
from playground.games.diplomacy.clauses import Clauses
from playground.games.diplomacy.combat import Combat
from playground.games.diplomacy.flight import Flight
from playground.games.diplomacy.lists import (
    by_power,
    read_arsenals,
    read_units,
    write_arsenals,
    write_units,
)
from playground.games.diplomacy.maps import Map, map_of, playable
from playground.games.diplomacy.menus import (
    KIND_OF,
    BuildsMenu,
    FlightMenu,
    LossesMenu,
    Menu,
    OrdersMenu,
)
from playground.games.diplomacy.orders import KINDS, Arsenal, Draft, Order
from playground.games.diplomacy.pasting import paste
from playground.games.diplomacy.position import Terms
from playground.games.diplomacy.results import MovesResult, fight, resolve_moves

FIRST_YEAR = 1901


def _seats_fault(players: Any, rules: Diplomacy) -> str | None:
    most = len(rules.map.powers)
    fewest = max(2, most - len(rules.map.neutral_first))
    if type(players) is int and fewest <= players <= most:
        return None
    return f"this map is for {most if fewest == most else f'{fewest} to {most}'} players."


class Diplomacy(Clauses):
    """Seven powers write their orders in secret, and all of Europe moves at once.

    Each year has a spring and an autumn. Armies and fleets move, support and convoy; in autumn,
    the arsenals that they stand on change hands, and each arsenal keeps one unit. These are Yves
    Philippe de Francqueville's house rules; each way in which they differ from the classic game is
    a parameter.
    """

    players = pg.Param(
        7,
        low=5,
        high=7,
        choices=[3],
        custom=lambda n: n,
        check=_seats_fault,
        doc="Italy, then Austria, is neutral with fewer",
    )
    board: pg.Param[Any] = pg.Param(
        "europe", choices=["europe", "three-powers"], custom=playable, doc="The map"
    )
    combat = pg.Param(
        "francqueville", choices=["francqueville", "classic"], doc="Classic ignores the next three"
    )
    stacking = pg.Param(True, doc="A region holds any number of a power's units")
    support_break = pg.Param(
        "force", choices=["force", "any"], doc="The attack that breaks a support"
    )
    convoy_break = pg.Param(
        "force", choices=["force", "dislodged"], doc="What breaks a convoy (assumed)"
    )
    support_border = pg.Param(True, doc="Supporting an attack needs a border with its origin")
    straits = pg.Param(True, doc="Fleets pass between the Black Sea and the Aegean")
    typed_arsenals = pg.Param(True, doc="An arsenal keeps an army, or else a fleet")
    losses_first = pg.Param(True, doc="Units are removed before arsenals are gained")
    bonn = pg.Param(True, doc="Bonn is a fourth German home")
    iceland = pg.Param(True, doc="Iceland is a neutral arsenal")
    stp_coast = pg.Param(
        "north", choices=["north", "south"], doc="Where Russia's northern fleet starts"
    )
    win_arsenals = pg.Param(18, low=5, high=36, doc="Arsenals needed to win (assumed)")
    max_years = pg.Param(10, low=1, high=50, doc="Years before the game is scored (assumed)")

    bots: ClassVar = {"general": general_bot}
    presets: ClassVar = {
        "francqueville": {},
        "classic": {
            "combat": "classic",
            "stacking": False,
            "support_break": "any",
            "convoy_break": "dislodged",
            "support_border": False,
            "straits": False,
            "typed_arsenals": False,
            "losses_first": False,
            "bonn": False,
            "iceland": False,
            "stp_coast": "south",
        },
    }

    def __init__(self, **changes: Any) -> None:
        if "board" in changes and "players" not in changes:
            with contextlib.suppress(pg.BoardError):  # The parameter's own check reports it.
                changes["players"] = len(playable(changes["board"]).graph["powers"])
        super().__init__(**changes)

    def replace(self, **changes: Any) -> Self:
        """Return these rules with some parameters changed. A new map seats all its powers."""
        if changes.get("board", self.board) != self.board and "players" not in changes:
            changes["players"] = Diplomacy(board=changes["board"]).players
        return super().replace(**changes)

    @property
    def map(self) -> Map:
        return map_of(self.board, self.bonn, self.iceland, self.stp_coast)

    @property
    def terms(self) -> Terms:
        classic = self.combat == "classic"
        return Terms(
            self.map,
            classic,
            self.stacking and not classic,
            self.support_break,
            self.convoy_break,
            self.support_border,
            self.straits,
            self.typed_arsenals,
            self.losses_first,
        )

    @property
    def powers(self) -> tuple[str, ...]:
        """The powers that are played, by seat."""
        map = self.map
        neutral = map.neutral_first[: len(map.powers) - self.players]
        return tuple(power for power in map.powers if power not in neutral)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(power.title() for power in self.powers)

    @property
    def seat_colours(self) -> tuple[str, ...]:
        return tuple(self.map.colours[power] for power in self.powers)

    def setup(self) -> None:
        self.year, self.season, self.phase = FIRST_YEAR, "spring", "orders"
        self.last_units: dict[str, list[str]] = {}  # The last season's position and orders.
        self.last_orders: dict[str, list[str]] = {}
        self.deploy()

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
                home: Arsenal(power, kinds.get(home, "A") * self.typed_arsenals)
                for power, homes in map.homes.items()
                for home in homes
            }
        )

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
        """Each spring and autumn, all powers at once order each unit to hold, move, support or convoy.

        Assumed: talks happen outside the game. A unit with no order, or a void one, holds. If like
        units in a place get more orders than they number, all are void.
        """
        position = read_units(self.terms, self.units)
        given = self.gather("orders", lambda power: OrdersMenu(position, power))
        combat = fight(position, given)
        self.last_units, self.units = self.units, write_units(combat.after.units)
        self.last_orders = by_power((power, order) for power in given for order in given[power])
        return combat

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

    def autumn(self) -> Autumn:
        terms = self.terms
        return Autumn(
            terms, read_units(terms, self.units).units, read_arsenals(terms, self.arsenals)
        )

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
        removes a unit of his choice, of the arsenal's type if arsenals are typed ({typed_arsenals}).
        Units already destroyed count.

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
                    prompt = f"Which type of arsenal does {self.map.names[region]} become?"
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

    def last_season(self) -> MovesResult:
        """Give the last orders as a result, which draws itself and explains each."""
        return resolve_moves(self, self.last_units, self.last_orders, self.arsenals)

    def read_moves(self, text: str) -> tuple[list[str], list[str]]:
        """Turn orders in either notation into moves, with a remark on each line that is refused."""
        draft = self.about
        if not isinstance(draft, Draft):
            return [], ["It is not your turn to give orders."]
        if draft.phase == "gains":
            word = text.strip().lower()
            return ([word], []) if word in KIND_OF else ([], ['Answer "army" or "fleet".'])
        menus: dict[str, Callable[[], Menu]] = {
            "orders": lambda: OrdersMenu(read_units(self.terms, self.units), draft.power),
            "flight": lambda: FlightMenu(self.last_season().phase, draft.power),
            "losses": lambda: LossesMenu(self.autumn(), draft.power),
            "builds": lambda: BuildsMenu(self.autumn(), draft.power),
        }
        return paste(menus[draft.phase](), draft, text)

    def picture(self) -> pg.Scene:
        from playground.games.diplomacy.picture import draw

        draft, last = self.about, self.last_season()
        busy = draft and draft.phase == "orders" and (draft.orders or draft.clicks)
        shown = not busy and self.phase in ("orders", "flight")
        return draw(
            self.map,
            title=f"{self.season.title()} {self.year}: {self.phase}",
            units=read_units(self.terms, self.units).units,
            arsenals=last.owners,
            dislodged=last.beaten if self.phase == "flight" else (),
            rulings=last.phase.rulings if shown else (),
            battles=last.battles if shown else (),
            draft=draft,
            options=self.options,
            neutral=[power for power in self.map.powers if power not in self.powers],
        )
