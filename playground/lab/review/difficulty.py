"""How hard a solo or co-operative game is, with each number of players."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from playground.engine.errors import ParameterError
from playground.engine.game import Game, parameters
from playground.lab.best import adapted
from playground.lab.costs import game_cost
from playground.lab.data import statistics
from playground.lab.playtest import Playtest, trial
from playground.lab.review.evidence import FEWEST_GAMES, Evidence
from playground.lab.review.findings import Finding, Passed, Unchecked, Verdicts
from playground.lab.review.outcomes import example
from playground.words import counted, joined

HARD, EASY, UNEVEN = 0.1, 0.9, 0.2  # Wins by the bots; by random play; between two tables.
MOST_TABLES = 4


def difficulty(evidence: Evidence) -> Verdicts:
    if not evidence.sides.together:
        return
    rules, tables = evidence.rules, {evidence.rules.players: evidence.samples[-1]}
    tables |= {sample.rules.players: sample for sample in _other_tables(evidence)}
    wins = {count: statistics.team_wins(tables[count], 0) for count in sorted(tables)}
    figures = {counted(count, "player"): found.estimate() for count, found in wins.items()}
    strict = {count: found.estimate(evidence.level) for count, found in wins.items()}
    own, chance = tables[rules.players], statistics.team_wins(evidence.random, 0)
    rates = [f"{e.headline} with {name}" for name, e in figures.items()]
    alone = f"{wins[rules.players].label} {strict[rules.players].headline}"
    told = f"The table wins {joined(rates)}" if len(rates) > 1 else alone
    hardest, easiest = (pick(strict, key=lambda count: strict[count].value) for pick in (min, max))
    if chance.estimate(evidence.level).low > EASY:
        sentence = f"It is too easy: even random play wins {chance.estimate().headline}."
        shown, bots = example(evidence.random, int(chance.values.argmax())), evidence.random.bots
        yield Finding("difficulty", sentence, {"at random": chance.estimate()}, bots, 0.6, shown)
    elif own is evidence.random:
        yield Unchecked("difficulty", f"Only random games could be afforded. {told}.")
    elif strict[easiest].low - strict[hardest].high > UNEVEN:
        sentence = f"It is much harder with {hardest} than with {easiest}. {told}."
        shown = example(tables[hardest], int(wins[hardest].values.argmin()))
        yield Finding("difficulty", sentence, figures, own.bots, 0.5, shown)
    elif strict[easiest].high < HARD:
        sentence = f"It may be too hard, though people may see what bots do not. {told}."
        shown = example(own, int(wins[rules.players].values.argmin()))
        yield Finding("difficulty", sentence, figures, own.bots, 0.45, shown)
    else:
        at_random = f"random play wins {chance.estimate().headline}"
        yield Passed("difficulty", f"{told} ({own.bots}), where {at_random}.")


def _other_tables(evidence: Evidence) -> Iterator[Playtest]:
    if evidence.bot is None or len(evidence.samples) < 2:
        return
    others = list(_other_counts(evidence.rules))
    for rules in others:
        title, effort = counted(rules.players, "player"), 1.5 * evidence.training / len(others)
        table = trial(rules, adapted(rules, evidence.bot, evidence.runner, title, effort))
        games = evidence.affordable(10 / len(others), game_cost(table).work, 400)
        yield from evidence.play([table], max(FEWEST_GAMES, games), title)


def _other_counts(rules: Game) -> Iterator[Game]:
    if param := parameters(type(rules)).get("players"):
        span = range(int(param.low or 1), int(param.high or 0) + 1)
        counts = sorted({*span, *param.choices} - {rules.players})
        for count in [*counts[:-1][: MOST_TABLES - 2], *counts[-1:]]:
            with contextlib.suppress(ParameterError):
                yield rules.replace(players=count)
