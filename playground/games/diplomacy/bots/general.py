"""A rule-of-thumb player that never talks: it takes arsenals, backs its attacks, keeps guard."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from playground.games.diplomacy.entry.menus import KIND_OF, order_clicks
from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import Unit, region_of
from playground.games.diplomacy.orders.lists import read_arsenals, read_units
from playground.games.diplomacy.orders.order import Order
from playground.games.diplomacy.orders.position import Position, Terms
from playground.games.diplomacy.state import DiplomacyState

Frozen = tuple[tuple[str, tuple[str, ...]], ...]
# Given a front, whether it is autumn, and some luck, a planner lists the clicks of each order.
Planner = Callable[["Front", bool, str], list[tuple[str, ...]]]


class Situation(NamedTuple):
    terms: Terms
    powers: tuple[str, ...]  # Those that are played. The others hold.
    units: Frozen
    arsenals: Frozen


def general_bot(view: DiplomacyState, options: list[str], rng: Random) -> str:
    """Plan all of a season's orders at once, then give them click by click."""
    return carry_out(plan, view, options, rng)


def carry_out(planner: Planner, view: DiplomacyState, options: list[str], rng: Random) -> str:
    """Give the next click of a planner's orders. Flight, losses and builds go by rule of thumb."""
    draft = view.about
    if draft.phase == "gains":
        return rng.choice(options)
    if not (useful := [option for option in options if option not in ("done", "disband")]):
        return options[0]
    if draft.phase == "orders" and not draft.clicks:
        return rng.choice(useful)
    front = front_of(view, draft.power)
    if draft.phase != "orders":
        return max(
            useful,
            key=lambda option: front.appeal(draft.phase, draft.clicks, option) + rng.random() / 4,
        )
    # The unit picked first stands for all the luck of the plan, so that each click finds the same.
    first = str(draft.orders[0]).split()[:2] if draft.orders else draft.clicks[0].split()
    planned = planner(front, view.season == "autumn", f"{view.year} {first}").copy()
    for given in map(order_clicks, draft.orders):
        if given in planned:
            planned.remove(given)
    depth = len(draft.clicks)
    wanted = (clicks[depth] for clicks in planned if clicks[:depth] == draft.clicks)
    return next((click for click in wanted if click in options), options[0])


def front_of(view: DiplomacyState, power: str) -> Front:
    units, arsenals = (
        tuple([(p, tuple(x)) for p, x in lists.items()]) for lists in (view.units, view.arsenals)
    )
    return survey(Situation(view.terms, view.powers, units, arsenals), power)


class Front:
    """What one power makes of a position: what to take, and what is in danger."""

    def __init__(self, situation: Situation, power: str) -> None:
        self.situation, self.map, self.power = situation, situation.terms.map, power
        self.position, self.owners = read(situation)
        self.pulls: dict[tuple[str, str], float] = {}
        self.prizes = [region for region in self.map.arsenals if self.owners.get(region) != power]
        self.mine = self.position.of(power)
        self.danger: dict[str, int] = dict.fromkeys(self.map.names, 0)  # Foreign units next door.
        for unit in self.position.units:
            if unit.power != power:
                for region in self.position.reach(unit):
                    self.danger[region] += 1

    def guards(self, region: str) -> int:
        here = self.position.at.get(region)
        return len(here) if here and here[0].power != self.power else 0

    def marooned(self, army: Unit) -> bool:
        """Tell whether an army has nothing left to take by land."""
        return not any(army.region in self.map.distances("A", prize) for prize in self.prizes)

    def pull(self, kind: str, place: str) -> float:
        """Rate a place by the prizes within reach of a kind of unit; near ones count most."""
        if (kind, place) not in self.pulls:
            near = nearness(self.map, kind, place)
            self.pulls[kind, place] = sum([near[r] / (1 + guards) for r, guards in self.lures])
        return self.pulls[kind, place]

    @functools.cached_property
    def lures(self) -> list[tuple[str, int]]:
        """The prizes that none of the power's units stands on, each with its guards."""
        return [(p, self.guards(p)) for p in self.prizes if self.position.holder(p) != self.power]

    def appeal(self, phase: str, clicks: tuple[str, ...], option: str) -> float:
        """Rate an option in the flight, the losses or the builds."""
        if phase == "losses":
            kind, place = option.split()
            taking = (
                region_of(place) in self.prizes and len(self.position.at[region_of(place)]) == 1
            )
            return -self.pull(kind, place) - 5 * taking
        if not clicks and phase == "builds":
            kind, homes = KIND_OF[option], self.map.homes[self.power]
            places = [
                p for h in homes for p in (h, *self.map.places[h]) if p in self.map.moves[kind]
            ]
            share = sum(unit.kind == kind for unit in self.mine) / (1 + len(self.mine))
            return math.sqrt(max(self.pull(kind, place) for place in places)) - share
        if not clicks:
            return 0
        region, kind = region_of(option), KIND_OF.get(clicks[0], clicks[0][0])
        keeps = region in self.map.arsenals and (region in self.prizes or self.danger[region] > 0)
        return self.pull(kind, option) + keeps - (self.position.holder(region) == self.power)


survey = functools.lru_cache(maxsize=16)(Front)


@functools.lru_cache(maxsize=2)
def read(situation: Situation) -> tuple[Position, dict[str, str]]:
    """Give the units, and the owner of each arsenal."""
    terms, _, units, arsenals = situation
    owned = read_arsenals(terms, dict(arsenals))
    return read_units(terms, dict(units)), {region: a.power for region, a in owned.items()}


@functools.lru_cache(maxsize=1024)
def nearness(map: Map, kind: str, place: str) -> dict[str, float]:
    """Rate each arsenal by the moves that a unit needs to reach it."""
    near = {}
    for arsenal in map.arsenals:
        if (moves := map.distances(kind, arsenal).get(place)) is None:
            moves = map.distances("", arsenal).get(region_of(place), 99) + 4  # Overseas.
        near[arsenal] = 0.45**moves
    return near


@functools.lru_cache(maxsize=16)
def plan(front: Front, autumn: bool, luck: str) -> list[tuple[str, ...]]:
    return [order_clicks(order) for order in Plan(front, autumn, Random(luck)).orders]


class Plan:
    """A season's orders, handed out to the most pressing tasks first."""

    def __init__(self, front: Front, autumn: bool, rng: Random) -> None:
        self.front, self.position, self.rng = front, front.position, rng
        self.free = rng.sample(front.mine, len(front.mine))
        self.posted: list[Unit] = []  # They stay where they are, but may still support.
        self.orders: list[Order] = []
        self.aims: dict[str, Unit] = {}  # The leading unit of each move.
        # Giving way now and then ends a stand-off that would go on for years.
        self.shunned = [r for r in front.prizes if front.danger[r] and rng.random() < 0.15]
        self.keep_guard(0.85 if autumn else 0.35)
        for army in self.free.copy():
            if army.kind == "A" and front.marooned(army):
                self.embark(army)
        open_prizes = [r for r in front.prizes if self.position.holder(r) != front.power]
        for prize in sorted(
            open_prizes, key=lambda r: front.guards(r) + front.danger[r] / 4 + rng.random()
        ):
            if prize not in (*self.shunned, *self.aims):
                self.attack(prize)
        for unit in self.free.copy():
            if unit in self.free and not self.reinforce(unit):
                self.advance(unit)
        for unit in self.posted.copy():
            if not self.reinforce(unit) and not self.cover(unit):
                self.give(unit, Order(unit.kind, unit.place))

    def give(self, unit: Unit, order: Order) -> None:
        (self.posted if unit in self.posted else self.free).remove(unit)
        self.orders.append(order)

    def post(self, unit: Unit) -> None:
        self.free.remove(unit)
        self.posted.append(unit)

    def move(self, unit: Unit, region: str, by_sea: bool = False) -> None:
        places = (
            [region] if by_sea else [p for p in self.position.moves(unit) if region_of(p) == region]
        )
        place = max(places, key=lambda place: self.front.pull(unit.kind, place))
        self.free.remove(unit)
        self.orders.append(Order(unit.kind, unit.place, "move", place, by_sea=by_sea))
        self.aims.setdefault(region, unit)

    def keep_guard(self, caution: float) -> None:
        """Stay on the arsenals being taken, and cover one's own that a rival could walk into."""
        front = self.front
        for region in front.map.arsenals:
            here = [unit for unit in self.free if unit.region == region]
            if region in front.prizes:
                if here:
                    self.post(here[0])
            elif front.danger[region] and not front.guards(region) and self.rng.random() < caution:
                near = [
                    u
                    for u in self.free
                    if region in self.position.reach(u) and u.region not in front.prizes
                ]
                if here:
                    self.post(here[0])
                elif near:
                    self.move(near[0], region)

    def backs(self, unit: Unit, leader: Unit, region: str) -> bool:
        return region in self.position.reach(unit) and self.position.borders(unit, leader.region)

    def attack(self, region: str) -> bool:
        """Move on a region, if enough units can join in to outnumber those in it."""
        position, needed = self.position, self.front.guards(region)
        walkers = [unit for unit in self.free if region in position.reach(unit)]
        for leader in walkers or self.free:
            fleets = [] if walkers else self.ferry(leader, region)
            if not walkers and not fleets:
                continue
            others = self.posted + self.free
            for busy in (leader, *fleets):
                others.remove(busy)
            backers = [unit for unit in others if self.backs(unit, leader, region)]
            # In Francqueville's combat, a unit too far from the leader to support it moves too.
            joiners = []
            if not position.terms.classic:
                joiners = [u for u in walkers if u in others and u not in backers + self.posted]
            if len(backers) + len(joiners) >= needed:
                self.sail(leader, region, fleets)
                for unit in (backers + joiners)[:needed]:
                    if unit in backers:
                        self.give(unit, position.helping(unit, "support", leader.region, region))
                    else:
                        self.move(unit, region)
                return True
        return False

    def ferry(self, army: Unit, region: str) -> list[Unit]:
        """Find free fleets that could carry an army to a coast, with none to spare."""
        map = self.front.map
        if region not in self.position.landings(army):
            return []
        fleets = {unit.region: unit for unit in self.free if map.kinds[unit.region] == "sea"}
        if not map.linked(army.region, region, fleets):
            return []
        for sea in list(fleets):
            if map.linked(army.region, region, fleets.keys() - {sea}):
                del fleets[sea]
        return list(fleets.values())

    def embark(self, army: Unit) -> None:
        """Ship an army to the best empty shore, or else walk it to where a fleet lies."""
        front, position = self.front, self.position
        shores = [r for r in position.landings(army) if r not in (*position.at, *self.aims)]
        for shore in sorted(shores, key=lambda r: -front.pull("A", r) * self.rng.uniform(1, 2)):
            if not front.marooned(army._replace(region=shore)) and (
                fleets := self.ferry(army, shore)
            ):
                return self.sail(army, shore, fleets)
        for port in (army.region, *position.reach(army)):
            if front.power in map(position.holder, front.map.seas[port]):
                if port == army.region:
                    return self.post(army)
                if port not in (*position.at, *self.aims):
                    return self.move(army, port)

    def sail(self, unit: Unit, region: str, fleets: list[Unit]) -> None:
        self.move(unit, region, by_sea=bool(fleets))
        for fleet in fleets:
            self.give(fleet, self.position.helping(fleet, "convoy", unit.region, region))

    def reinforce(self, unit: Unit) -> bool:
        """Add a support to a move that is likely to meet resistance."""
        for region, leader in self.aims.items():
            backing = sum(
                order.action == "support" and order.target == region for order in self.orders
            )
            resistance = self.front.danger[region] + self.front.guards(region)
            if (
                region in self.front.map.arsenals
                and backing < resistance
                and self.backs(unit, leader, region)
            ):
                self.give(unit, self.position.helping(unit, "support", leader.region, region))
                return True
        return False

    def cover(self, unit: Unit) -> bool:
        """Support the neighbour that stays put in the most danger."""
        reach, danger = self.position.reach(unit), self.front.danger
        exposed = [region for region in reach if self.stays(region) and danger[region] > 1]
        if exposed:
            region = max(
                exposed, key=lambda region: danger[region] + 2 * (region in self.front.map.arsenals)
            )
            self.give(unit, self.position.helping(unit, "support", region, region))
        return bool(exposed)

    def stays(self, region: str) -> bool:
        """Tell whether one of the power's units is not, so far, ordered out of a region."""
        leaving = sum(o.action == "move" and region_of(o.place) == region for o in self.orders)
        return sum(unit.region == region for unit in self.front.mine) > leaving

    def advance(self, unit: Unit) -> None:
        """Go, by land or by sea, to where the prizes pull hardest."""
        front, position = self.front, self.position
        pulls = {region_of(p): front.pull(unit.kind, p) for p in position.moves(unit)}
        pulls |= {r: front.pull("A", r) / 2 for r in position.landings(unit) if r not in pulls}
        pulls = {region: pull * self.rng.uniform(0.8, 1.25) for region, pull in pulls.items()}
        here = front.pull(unit.kind, unit.place) * 0.8
        for region in sorted(pulls, key=lambda region: -pulls[region]):
            if pulls[region] < here or region in (*self.aims, *self.shunned) or self.stays(region):
                continue
            fleets = [] if region in position.reach(unit) else self.ferry(unit, region)
            if front.guards(region):
                if self.attack(region) and (unit not in self.free or self.reinforce(unit)):
                    return
            elif fleets or region in position.reach(unit):
                return self.sail(unit, region, fleets)
        self.post(unit)
