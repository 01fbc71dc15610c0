"""Allies that keep a pact: they plan as one power, so they support and never rob one another."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from random import Random

from playground.games.diplomacy.bots.general import Front, Frozen, Plan, carry_out, survey
from playground.games.diplomacy.entry.menus import order_clicks
from playground.games.diplomacy.maps.pieces import region_of
from playground.games.diplomacy.orders.order import Order
from playground.games.diplomacy.state import DiplomacyState


@dataclass(frozen=True)
class Pact:
    """A bot for a whole table: these `powers` are allies, and the others are plain generals."""

    powers: tuple[str, ...]

    @property
    def __name__(self) -> str:
        return f"{'-'.join(map(str.title, self.powers))} pact and general"

    def __call__(self, view: DiplomacyState, options: list[str], rng: Random) -> str:
        return carry_out(self.plan, view, options, rng)

    @functools.lru_cache(maxsize=16)  # noqa: B019 - a pact is a few words, and hashable.
    def plan(self, front: Front, autumn: bool, luck: str) -> list[tuple[str, ...]]:
        allies = tuple(power.upper() for power in self.powers)
        if front.power not in allies:
            return [*map(order_clicks, Plan(front, autumn, Random(luck)).orders)]
        own = {unit.place for unit in front.mine}
        orders = _joint_orders(front, allies, autumn)
        return [order_clicks(order) for order in orders if order.place in own]


def _joint_orders(front: Front, allies: tuple[str, ...], autumn: bool) -> list[Order]:
    """Each ally works out the same plan from the board alone, as if they had agreed on it."""

    def merged(lists: Frozen) -> Frozen:
        joint = tuple(x for power, held in lists if power in allies for x in held)
        return (allies[0], joint), *(pair for pair in lists if pair[0] not in allies)

    apart = front.situation
    as_one = apart._replace(units=merged(apart.units), arsenals=merged(apart.arsenals))
    orders, aimed_by = [], dict[str, str | None]()
    for order in Plan(survey(as_one, allies[0]), autumn, Random(str(apart.units))).orders:
        power = front.position.holder(region_of(order.place))
        if order.action == "move":
            goal = region_of(order.target)
            claims = {front.owners.get(goal), aimed_by.setdefault(goal, power)}
            if claims & {*allies} - {power}:
                order = Order(order.kind, order.place)
        orders.append(order)
    return orders
