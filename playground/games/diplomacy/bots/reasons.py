"""What an order is good for, in a few words."""

from playground.games.diplomacy.bots.general import Front
from playground.games.diplomacy.maps.pieces import region_of
from playground.games.diplomacy.orders.order import Order


def reason(front: Front, order: Order) -> str:
    names, here = front.map.names, region_of(order.place)
    goal = region_of(order.target) or order.origin or here
    if order.action == "support":
        return f"to back the move on {names[goal]}" if order.target else f"to defend {names[goal]}"
    if order.action == "convoy":
        return f"to carry the army to {names[goal]}"
    if order.action == "disband":
        return "to do without a unit that has little to gain there"
    if goal in front.prizes and goal == here:
        return f"to keep {names[goal]} until it changes hands"
    if front.guards(goal):
        return f"to attack {str(front.position.holder(goal)).title()} in {names[goal]}"
    if goal in front.prizes:
        return f"to take {names[goal]}"
    if goal in front.map.arsenals and front.danger[goal]:
        return f"to guard {names[goal]}"
    place = order.target or order.place
    moves = {prize: front.map.distances(order.kind, prize).get(place) for prize in front.prizes}
    near = sorted((count, prize) for prize, count in moves.items() if count)
    return f"to be near {names[near[0][1]]}" if near else "to wait for a fleet"
