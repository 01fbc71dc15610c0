"""The cards and the graphs that some rules use, wherever their author keeps them."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Mapping
from typing import Any

from playground.engine.cards import Card
from playground.engine.errors import PlayError
from playground.engine.game import Game, param_values
from playground.engine.places import names_in
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening

DEEPEST = 3


def constants(game: type[Game]) -> dict[str, Any]:
    """Give a game's class attributes, and the globals that its methods name."""
    owners = [owner for owner in reversed(game.__mro__) if owner not in (Game, object)]
    found = {name: value for owner in owners for name, value in vars(owner).items()}
    for method in [inspect.unwrap(x) for x in found.values() if inspect.isfunction(x)]:
        scope = method.__globals__
        found |= {name: scope[name] for name in names_in(method.__code__) if name in scope}
    return {name: value for name, value in found.items() if not name.startswith("__")}


def cards_among(value: Any, depth: int = 0) -> list[Card]:
    """List the cards in some lists and dicts."""
    if isinstance(value, Card):
        return [value]
    if not isinstance(value, list | tuple | Mapping) or depth > DEEPEST:
        return []
    items = value.values() if isinstance(value, Mapping) else value
    return [card for item in items for card in cards_among(item, depth + 1)]


def cards_by_name(rules: Game, game: type[Game]) -> dict[str, Card]:
    """Give the cards that are defined outside the match. A parameter's come first."""
    found = cards_among([*constants(game).values(), *param_values(rules).values()])
    return {str(card.name): card for card in found}


def decks(rules: Game) -> dict[str, list[Card]]:
    """Name the sets of cards that no parameter holds: the constants, and what the setup makes."""
    known = {str(card.name) for card in cards_among([*param_values(rules).values()])}
    found: dict[str, list[Card]] = {}
    run = Run(opening(rules, 0), 0, last_turn=0)
    with contextlib.suppress(PlayError):
        run.play()
    made = {"other cards" if known else "cards": [card for zone in run.zones for card in zone]}
    named = sorted(constants(type(rules)).items(), key=lambda x: -len(cards_among(x[1])))
    for name, value in [*named, *made.items()]:
        if new := [card for card in cards_among(value) if str(card.name) not in known]:
            found[name] = new
            known |= {str(card.name) for card in new}
    return found
