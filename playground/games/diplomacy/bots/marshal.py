"""A stronger player: it tries several of a general's plans against what its rivals might order."""

from __future__ import annotations

import functools
from random import Random

from playground.games.diplomacy.adjudication.results import fight
from playground.games.diplomacy.bots.general import Front, Plan, Situation, carry_out, survey
from playground.games.diplomacy.entry.menus import order_clicks
from playground.games.diplomacy.orders.order import Order
from playground.games.diplomacy.orders.position import Position
from playground.games.diplomacy.state import DiplomacyState

PLANS, GUESSES = 12, 4  # Each plan meets two of the guesses at rivals' orders.
NOISE = 0.3  # Plans that are about as good take turns, or every game would open alike.


def marshal_bot(view: DiplomacyState, options: list[str], rng: Random) -> str:
    """Give the orders that do best in a few imagined seasons."""
    return carry_out(best_plan, view, options, rng)


@functools.lru_cache(maxsize=16)
def best_plan(front: Front, autumn: bool, luck: str) -> list[tuple[str, ...]]:
    rng = Random(luck)
    feared = rng.sample(guesses(front.situation, autumn), 2)

    def promise(orders: tuple[Order, ...]) -> float:
        seasons = (fight(front.position, {**rivals, front.power: orders}) for rivals in feared)
        return sum(worth(front, season.after, autumn) for season in seasons) + NOISE * rng.random()

    plans = dict.fromkeys(tuple(sorted(Plan(front, autumn, rng).orders)) for _ in range(PLANS))
    return [order_clicks(order) for order in max(plans, key=promise)]


@functools.lru_cache(maxsize=2)
def guesses(situation: Situation, autumn: bool) -> list[dict[str, list[Order]]]:
    """Imagine a few sets of orders, as generals might give them."""
    rng, fronts = Random(0), [survey(situation, power) for power in situation.powers]
    return [{f.power: Plan(f, autumn, rng).orders for f in fronts} for _ in range(GUESSES)]


def worth(front: Front, after: Position, autumn: bool) -> float:
    """Rate a season's outcome: arsenals held, units standing, and how near they are to prizes."""
    held = sum((after.holder(r) or front.owners.get(r)) == front.power for r in front.map.arsenals)
    units = sum(0.5 + 0.1 * front.pull(unit.kind, unit.place) for unit in after.of(front.power))
    return units + (held if autumn else held / 2)
