"""Orders as a series of small decisions: a unit, a kind of order, a target.

What a menu offers depends only on the position and on the power's own earlier answers.
"""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from playground.games.diplomacy.adjudication.autumn import Autumn
from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.adjudication.flight import Flight
from playground.games.diplomacy.adjudication.results import fight
from playground.games.diplomacy.maps.pieces import KINDS, Unit, region_of
from playground.games.diplomacy.orders.order import Draft, Order
from playground.games.diplomacy.orders.position import Position

Clicks = tuple[str, ...]
Given = Sequence[Order]
KIND_OF = {word: kind for kind, word in KINDS.items()}


class Question(NamedTuple):
    options: list[str]
    prompt: str


class Menu(ABC):
    """One power's decisions in one phase."""

    bare = ""  # The action meant by a typed line that only names a unit.

    def __init__(self, position: Position, power: str) -> None:
        self.position, self.map, self.power = position, position.map, power

    @abstractmethod
    def step(self, given: Given, clicks: Clicks) -> Question | Order | None:
        """Give the next question, or the order that the clicks add up to, or None at the end."""

    @abstractmethod
    def clicks(self, order: Order) -> Clicks:
        """Give the answers that would make an order, whether or not they are on offer."""

    @abstractmethod
    def refusal(self, given: Given, order: Order) -> str:
        """Say why an order is not on offer."""

    def after(self, draft: Draft, moves: Sequence[str]) -> Draft:
        """Give a draft as some more moves leave it. A forced answer is no move."""
        left = list(moves)[::-1]
        while step := self.step(draft.orders, draft.clicks):
            if isinstance(step, Order):
                draft = draft._replace(orders=(*draft.orders, step), clicks=())
            elif left or len(step.options) == 1:
                click = left.pop() if step.options[1:] else step.options[0]
                draft = draft._replace(clicks=(*draft.clicks, click))
            else:
                return draft
        return draft._replace(clicks=())

    @functools.cached_property
    def units(self) -> dict[str, Unit]:
        return {str(unit): unit for unit in self.position.of(self.power)}

    def waiting(self, given: Given) -> list[str]:
        """List the power's units that have no order yet; those of a stack come several times."""
        labels = [str(unit) for unit in self.position.of(self.power)]
        for order in given:
            labels.remove(f"{order.kind} {order.place}")
        return labels

    def label(self, order: Order) -> str:
        unit = self.position.find(self.power, order)
        return str(unit) if isinstance(unit, Unit) else ""


def order_clicks(order: Order) -> Clicks:
    """Give the answers for a hold, move, support or convoy that is written in full."""
    action = "sail" if order.by_sea else order.action
    target = region_of(order.target) or order.origin if order.origin else order.target
    return tuple(filter(None, (f"{order.kind} {order.place}", action, order.origin, target)))


class OrdersMenu(Menu):
    def step(self, given: Given, clicks: Clicks) -> Question | Order | None:
        if not clicks:
            labels = list(dict.fromkeys(self.waiting(given)))
            prompt = "Pick an army (A) or fleet (F) to order; with done, the rest stay put"
            return Question([*labels, "done"], prompt) if labels else None
        if clicks[0] == "done":
            return None
        label, *rest = clicks
        unit, position = self.units[label], self.position
        match rest:
            case []:
                offers = {
                    "hold": True,
                    "move": position.moves(unit),
                    "sail": position.landings(unit),
                    "support": position.supportable(unit),
                    "convoy": position.passengers(unit),
                }
                sail = " To sail, it needs a fleet's convoy." if offers["sail"] else ""
                return Question([a for a in offers if offers[a]], f"What does {unit} do?{sail}")
            case ["move"]:
                return Question(list(position.moves(unit)), f"Where does {unit} move?")
            case ["sail"]:
                return Question(list(position.landings(unit)), f"Where do fleets carry {unit}?")
            case ["support"]:
                prompt = f"{unit} adds its strength to another unit: in which region?"
                return Question(sorted(position.supportable(unit)), prompt)
            case ["convoy"]:
                return Question(position.passengers(unit), f"Which army does {unit} carry by sea?")
            case ["support", origin]:
                targets = position.supportable(unit)[origin]
                stay = f" Pick {origin} again to defend it." if origin in targets else ""
                return Question(targets, f"{unit} supports {origin}: into which region?{stay}")
            case ["convoy", origin]:
                targets = list(position.crossings(unit.region, origin))
                return Question(targets, f"{unit} convoys A {origin}: to which coast?")
            case ["move" | "sail" as way, target]:
                return Order(unit.kind, unit.place, "move", target, by_sea=way == "sail")
            case [action, origin, target]:
                return position.helping(unit, action, origin, target)
        return Order(unit.kind, unit.place)

    def clicks(self, order: Order) -> Clicks:
        if not (unit := self.units.get(self.label(order))):
            return ("",)
        order = order._replace(kind=unit.kind, place=unit.place)
        if order.action == "move":
            place, _ = self.position.destination(unit, order.target, self.position.moves(unit))
            sails = region_of(order.target) in self.position.landings(unit)
            by_sea = sails and (order.by_sea or not place)
            if sails and not place:
                place = region_of(order.target)
            order = order._replace(target=place, by_sea=by_sea)
        return order_clicks(order)

    def refusal(self, given: Given, order: Order) -> str:
        """Judge the order as if the move that it helps were ordered too."""
        if isinstance(unit := self.position.find(self.power, order), str):
            return unit
        if str(unit) not in self.waiting(given):
            return f"{unit} has its order already"
        orders = {self.power: [order]}
        there = self.position.at.get(order.origin)
        if order.target and there and (other := there[0]) != unit:
            by_sea = order.action == "convoy"
            move = Order(other.kind, other.place, "move", order.target, by_sea=by_sea)
            orders.setdefault(other.power, []).append(move)
        reasons = (
            r.void for r in fight(self.position, orders).rulings if r.unit == unit and r.void
        )
        return next(reasons, "no chain of fleets could carry the army there")


class FlightMenu(Menu):
    def __init__(self, combat: Combat, power: str) -> None:
        fleeing = [unit for unit in combat.dislodged if combat.refuges(unit)]
        super().__init__(Position(combat.terms, fleeing), power)
        self.combat = combat

    def step(self, given: Given, clicks: Clicks) -> Question | Order | None:
        if not clicks:
            labels = list(dict.fromkeys(self.waiting(given)))
            return Question(labels, "Pick a beaten unit: it must flee") if labels else None
        unit = self.units[clicks[0]]
        if len(clicks) == 1:
            prompt = f"Where does {unit} flee? If it disbands, it leaves the map."
            return Question([*self.combat.refuges(unit), "disband"], prompt)
        if clicks[1] == "disband":
            return Order(unit.kind, unit.place, "disband")
        return Order(unit.kind, unit.place, "retreat", clicks[1])

    def clicks(self, order: Order) -> Clicks:
        unit = self.units.get(label := self.label(order))
        if unit and order.action in ("move", "retreat"):
            return label, self.position.destination(unit, order.target, self.position.moves(unit))[
                0
            ]
        return label, order.action

    def refusal(self, given: Given, order: Order) -> str:
        flight = Flight(self.combat, {self.power: [order]})
        reasons = [*(s.void for s in flight.strays), *(r.void for r in flight.rulings)]
        return next(filter(None, reasons), "that unit has no choice left")


class AutumnMenu(Menu):
    def __init__(self, autumn: Autumn, power: str) -> None:
        super().__init__(autumn.after, power)
        self.autumn = autumn

    def refusal(self, given: Given, order: Order) -> str:
        if order.action != self.bare:
            return f"this is not the time to {order.action}"
        trial = Autumn(self.autumn.terms, self.position.units, self.autumn.arsenals)
        (trial.build if self.bare == "build" else trial.remove)(self.power, [*given, order])
        return trial.strays[-1].void if trial.strays else "it is not among the choices"


class LossesMenu(AutumnMenu):
    bare = "disband"

    def step(self, given: Given, clicks: Clicks) -> Question | Order | None:
        if clicks:
            unit = self.units[clicks[0]]
            return Order(unit.kind, unit.place, "disband")
        labels = list(dict.fromkeys(map(str, self.autumn.removable(self.power, given))))
        return Question(labels, "You have lost arsenals: remove a unit") if labels else None

    def clicks(self, order: Order) -> Clicks:
        return (self.label(order) if order.action == "disband" else "",)


class BuildsMenu(AutumnMenu):
    bare = "build"

    def step(self, given: Given, clicks: Clicks) -> Question | Order | None:
        if not clicks:
            kinds = [KINDS[kind] for kind in KINDS if self.autumn.sites(self.power, kind, given)]
            prompt = "You have arsenals to spare: build a unit, or pick done to stop"
            return Question([*kinds, "done"], prompt) if kinds else None
        if clicks[0] == "done":
            return None
        if len(clicks) == 1:
            sites = self.autumn.sites(self.power, KIND_OF[clicks[0]], given)
            return Question(sites, f"Where is the {clicks[0]} built?")
        return Order(KIND_OF[clicks[0]], clicks[1], "build")

    def clicks(self, order: Order) -> Clicks:
        region = region_of(order.place)
        kind = order.kind or ("A" if self.map.kinds[region] == "inland" else "")
        split = kind == "F" and len(self.map.places[region]) > 1
        word = KINDS.get(kind, "") if order.action == "build" else ""
        return word, order.place if split else region
