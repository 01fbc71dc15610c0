"""Telling a rule that is dead from one that belongs to a variant which is switched off."""

import contextlib
from collections.abc import Iterator
from typing import Any

from playground.engine.errors import PlaygroundError
from playground.engine.game import Game, param_values, parameters
from playground.engine.params import same_value
from playground.lab.playtest import trial
from playground.lab.review.evidence import Evidence

SECONDS, MOST_GAMES = 3, 100  # For all the variants together, and for each.


def switches_for(evidence: Evidence, clauses: list[str]) -> dict[str, str]:
    """For those of the clauses that one switch or preset brings into play, name it."""
    found: dict[str, str] = {}
    variants = dict(_variants(evidence.rules))
    games = max(2, evidence.affordable(SECONDS / max(1, len(variants)), evidence.cost, MOST_GAMES))
    for name, rules in variants.items():
        if len(found) < len(clauses):
            with contextlib.suppress(PlaygroundError):  # It is not the variant that is reviewed.
                used = trial(rules, "random").play(range(games)).clauses
                found = {clause: name for clause in clauses if used[clause]} | found
    return found


def _variants(rules: Game) -> Iterator[tuple[str, Game]]:
    for name, param in parameters(type(rules)).items():
        value = param_values(rules)[name]
        others: list[Any] = [x for x in param.choices if not same_value(x, value)]
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int | float) and value == 0:
            others.append(param.default or param.high or 1)
        for other in others:
            with contextlib.suppress(PlaygroundError):
                yield f"{name}={other!r:.40}", rules.replace(**{name: other})
    for name in rules.presets:
        with contextlib.suppress(PlaygroundError):
            yield f"the preset {name}", rules.preset(name)
