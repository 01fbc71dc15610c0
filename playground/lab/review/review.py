"""`pg.review`: every check in turn."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain

from playground.bots.names import find_bot
from playground.bots.seating import Bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.engine.values import is_number
from playground.lab.review import choices, outcomes
from playground.lab.review.balance import Balance
from playground.lab.review.difficulty import difficulty
from playground.lab.review.evidence import Evidence
from playground.lab.review.findings import Finding, Passed, Unchecked, Verdicts
from playground.lab.review.report import Review
from playground.lab.running.preview import Preview
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors

Check = Callable[[Evidence], Verdicts]
BY_CHANCE: dict[str, Check] = {  # They need no bot that thinks.
    "dominant_option": choices.dominant_option,
    "useless_option": choices.useless_option,
}
OF_OUTCOMES: dict[str, Check] = {  # They play no games of their own.
    "seat_advantage": outcomes.seat_advantage,
    "role_advantage": outcomes.role_advantage,
    "stall": outcomes.stall,
    "draws": outcomes.draws,
    "early_end": outcomes.early_end,
    "runaway_leader": outcomes.runaway_leader,
    "no_choice": outcomes.no_choice,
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

    It trains a bot, unless the game has a good one of its own or `bots` names one, and takes up
    to three minutes. `effort=4` plays four times as much, and sees finer.
    """
    if not is_number(effort) or not 0.01 <= effort <= 1000:
        raise ParameterError(f"effort must be a number from 0.01 to 1,000, not {effort!r}.")
    if isinstance(bots, list | tuple):
        raise ParameterError("A review takes one bot, which plays every seat.")
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    if bots is not None:
        find_bot(type(rules), bots)  # A mistake here should not wait for the random games.
    evidence = Evidence(rules, runner, effort)
    verdicts: dict[str, list[Finding | Passed | Unchecked]] = {}

    def look(checks: dict[str, Check]) -> None:
        for kind, check in checks.items():
            try:
                verdicts[kind] = list(check(evidence))
            except KeyboardInterrupt:
                runner.interrupted = True
                verdicts[kind] = [Unchecked(kind, "The review was interrupted first.")]
            found = [x for x in chain(*verdicts.values()) if isinstance(x, Finding)]
            if any(isinstance(x, Finding) for x in verdicts[kind]):
                preview.show(Review(rules, evidence.samples, found, finished=False))

    with Preview() as preview:
        look(OF_OUTCOMES | BY_CHANCE)
        try:
            evidence.think(bots)
        except KeyboardInterrupt:
            runner.interrupted = True
        look(OF_OUTCOMES | {"dead_rule": outcomes.dead_rule, "difficulty": difficulty})
        look({"luck": choices.luck} | Balance(evidence).checks)
    return Review(rules, evidence.samples, list(chain(*verdicts.values())))
