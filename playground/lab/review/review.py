"""`pg.review`: every check in turn."""

from __future__ import annotations

from playground.bots.seating import Bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.engine.values import is_number
from playground.lab.review import choices, outcomes
from playground.lab.review.evidence import Evidence
from playground.lab.review.findings import Finding, Passed, Unchecked
from playground.lab.review.report import Review
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors

CHECKS = {
    "seat_advantage": outcomes.seat_advantage,
    "role_advantage": outcomes.role_advantage,
    "stall": outcomes.stall,
    "draws": outcomes.draws,
    "early_end": outcomes.early_end,
    "runaway_leader": outcomes.runaway_leader,
    "dead_rule": outcomes.dead_rule,
    "no_choice": outcomes.no_choice,
    "luck": choices.luck,
    "dominant_option": choices.dominant_option,
    "useless_option": choices.useless_option,
}


def review(
    rules: Game | type[Game],
    seed: int = 0,
    effort: float = 1,
    workers: int | None = None,
    executor: Executors = None,
    bots: Bot | str | None = None,
) -> Review:
    """Look for the usual flaws of a design, and rank those that are found.

    It takes under a minute for most games. `effort=4` plays four times as much, and sees finer.
    `bots` names the one that plays the thoughtful games, in place of the game's own.
    """
    if not is_number(effort) or not 0.01 <= effort <= 1000:
        raise ParameterError(f"effort must be a number from 0.01 to 1,000, not {effort!r}.")
    if isinstance(bots, list | tuple):
        raise ParameterError("A review takes one bot, which plays every seat.")
    evidence = Evidence(as_rules(rules), Runner(seed, workers, executor), effort, bots)
    verdicts: list[Finding | Passed | Unchecked] = []
    for kind, check in CHECKS.items():
        try:
            verdicts += check(evidence)
        except KeyboardInterrupt:
            evidence.runner.interrupted = True
            verdicts.append(Unchecked(kind, "The review was interrupted first."))
    return Review(evidence.rules, evidence.samples, verdicts)
