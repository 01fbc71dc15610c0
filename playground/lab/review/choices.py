"""The checks that need experiments: does thinking pay, and is every option worth having?"""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from playground.bots.habit import Habit
from playground.bots.seating import Bot, bot_name, random_bot
from playground.lab.data import estimates, statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.measures import Array
from playground.lab.options import Option
from playground.lab.playtest import Playtest, trial
from playground.lab.review.evidence import FEWEST_GAMES, Evidence
from playground.lab.review.findings import Example, Finding, Passed, Unchecked, Verdicts
from playground.lab.review.notes import Probe, Probed
from playground.lab.review.outcomes import example, notes_of
from playground.lab.tournament import challenge

SKILL = 0.1  # A thinking bot that surely gains less than this over random play shows luck.
EDGE = {True: 0.06, False: 0.015}  # What always taking an option must gain, and never taking it.
SUSPECTS, POSITIONS, SECOND_LOOKS = 3, 80, 8
SIMULATIONS = 250
GLANCE, LONG_LOOK = 8, 120  # Rollouts of each option in a position.


def _duel(evidence: Evidence, bot: Bot, games: int, title: str) -> tuple[Array, Array, Playtest]:
    """Play a seat at random, then with a bot, on the same seeds; return its shares in each."""
    if evidence.sides.together:  # The whole table changes.
        trials = [replace(trial(evidence.rules, one), rotate=True) for one in (random_bot, bot)]
    else:
        trials = [challenge(evidence.rules, one, random_bot) for one in (random_bot, bot)]
    plain, changed = evidence.play(trials, games, title)
    before, after = (statistics.first_bots_wins(side).values for side in (plain, changed))
    return before, after, changed


def luck(evidence: Evidence) -> Verdicts:
    """Ask the review's bot, which is cheap, and then search, on more and more games."""
    own, search = evidence.bot, evidence.searcher
    most = evidence.affordable(16, evidence.search_cost, 1200)
    stages: list[tuple[Bot, int]] = (
        [(own, max(FEWEST_GAMES, evidence.bot_games // 2))] if own else []
    )
    stages += [
        (search, n) for n in sorted({min(60, most), min(300, most), most}) if n >= FEWEST_GAMES
    ]
    verdict = "The game is too long for search to play it often enough. Raise `effort`."
    gathered = np.empty((2, 0))
    for bot, games in stages:
        known = gathered if bot is search else np.empty((2, 0))
        *shares, sample = _duel(evidence, bot, games - known.shape[1], "Does thinking pay?")
        before, after = known = np.hstack([known, shares])
        gathered = known if bot is search else gathered
        rates = {bot_name(bot): estimates.share(after), "random": estimates.share(before)}
        gain, strict = (estimates.change(before, after, True, v) for v in (0.95, evidence.level))
        evidence.gains["search" if bot is search else "bot"] = gain
        wins, chance = (rate.headline for rate in rates.values())
        name = bot_name(bot)
        figures = f"The {name} bot wins {wins} where random play wins {chance}"
        if evidence.sides.together and max(before.mean(), after.mean()) < 1.5 * SKILL:
            verdict = f"The game is too hard for these bots to tell. {figures}."
            continue
        if bot is search and strict.high < SKILL and before.mean() < 1 - 2 * SKILL:
            shown = example(sample, int(shares[1].argmin()))
            sentence = f"Thinking hardly helps. {figures}."
            yield Finding("luck", sentence, rates | {"gain": gain}, sample.bots, 0.65, shown)
            return
        if strict.low > 0 and gain.value > SKILL:
            yield Passed("luck", f"Thinking pays. {figures} (a gain of {gain.interval} in 100).")
            return
        verdict = f"Too close to call, for a gain of {100 * SKILL:.0f} in 100. {figures}."
    yield Unchecked("luck", verdict)


def dominant_option(evidence: Evidence) -> Verdicts:
    return _options(evidence, "dominant_option", always=True)


def useless_option(evidence: Evidence) -> Verdicts:
    return _options(evidence, "useless_option", always=False)


def _options(evidence: Evidence, kind: str, always: bool) -> Verdicts:
    """Suspect the options that random games favour (or not); try a bot that always (or never)
    takes each; and, if that pays, look for positions in which it is nonetheless wrong."""
    if not any(game.excess for game in notes_of(evidence.random)):
        yield Unchecked(kind, "No decision has a short list of named options.")
        return
    suspects, cleared, found, skipped = _suspects(evidence.random, always), [], False, []
    trial_cost = 2 * evidence.cost + 25 * evidence.moves
    games = evidence.affordable(1.5, trial_cost, 4000)
    probe_cost = (
        12 * evidence.cost
        + 3
        * (GLANCE + LONG_LOOK * SECOND_LOOKS / POSITIONS + SIMULATIONS / 36)
        * evidence.rollout_cost
    )
    positions, probed = evidence.affordable(8, probe_cost, 6 * POSITIONS), False
    for option in suspects:
        name = _name(option, evidence.random)
        if games < FEWEST_GAMES:
            skipped.append(name)
            continue
        habit: dict[str, Any] = {"always" if always else "never": option.label}
        bot = Habit(random_bot, when=option.is_asked, **habit)
        before, after, _ = _duel(evidence, bot, games, f"Trying {name}")
        if estimates.change(before, after, True, evidence.level).low <= EDGE[always]:
            cleared.append(name)
            continue
        if positions < POSITIONS or (probed and positions < 2 * POSITIONS):
            skipped.append(name)
            continue
        probed = True
        if shown := _without_exception(evidence, option, always, positions):
            found = True
            evidence.blamed.add(option.label)
            yield _finding(
                kind, name, always, estimates.share(before), estimates.share(after), shown
            )
        else:
            cleared.append(name)
    if skipped:
        yield Unchecked(
            kind, f"{', '.join(skipped)} may be, but testing that takes a review with more effort."
        )
    elif not found:
        sentence = f"No option was clearly {'right' if always else 'wrong'} in every position."
        if cleared:
            sentence += f" We took a closer look at {', '.join(cleared)}."
        yield Passed(kind, sentence)


def _name(option: Option, sample: Playtest) -> str:
    """Quote an option's label and, if other decisions have that label too, say which is meant."""
    met = {other for game in notes_of(sample) for other, _ in game.excess}
    if any(other.label == option.label and other != option for other in met):
        return f"“{option.label}” (at “{option.kind}”)"
    return f"“{option.label}”"


def _suspects(sample: Playtest, always: bool) -> list[Option]:
    """Rank options by how clearly a seat that happened to take them more did better, or worse."""
    shares = statistics.win_shares(sample)
    shares -= shares.mean(axis=0)
    effects: dict[Option, list[float]] = defaultdict(list)
    for row, game in enumerate(notes_of(sample)):
        for (option, seat), excess in game.excess.items():
            effects[option].append(excess * shares[row, seat])
    sign = 1 if always else -1
    scores = {k: sign * _z(np.array(v)) for k, v in effects.items() if len(v) >= len(sample) / 5}
    return [
        option
        for option in sorted(scores, key=lambda k: -scores[k])[:SUSPECTS]
        if scores[option] > 2.5
    ]


def _without_exception(
    evidence: Evidence, option: Option, always: bool, positions: int
) -> Example | None:
    """Return the clearest position, unless some position calls for the opposite.

    Many positions get a glance, and the few that look like exceptions get a long second look.
    """
    rules, label = evidence.rules, option.label
    title = f"Looking for exceptions to “{label}”"
    probe = Probe(rules, [random_bot] * rules.players, option=option, rollouts=GLANCE)

    def against_habit(probed: Probed) -> float:
        """Weigh the evidence for one better rival, or for being better than them all."""
        own, *rivals = np.array(probed.shares)
        return max(_z(r - own) for r in rivals) if always else min(_z(own - r) for r in rivals)

    (sample,) = evidence.play([probe], positions, title)
    if not (ranked := sorted(filter(None, sample._games.notes), key=against_habit)):
        return None
    if always and not _beats_each_rival(ranked):
        return None
    doubtful = tuple(probed.seed for probed in ranked[-SECOND_LOOKS:])
    second = replace(probe, rollouts=LONG_LOOK, again=doubtful)
    (sample,) = evidence.play([second], len(doubtful), title)
    if max(map(against_habit, sample._games.notes)) > 2.8:
        return None
    # Random rollouts can miss a move that only good play makes right, as in Nim.
    thinking = replace(probe, rollouts=0, simulations=SIMULATIONS)
    (sample,) = evidence.play([thinking], positions // 12, title)
    favourites = {probed.favourite for probed in sample._games.notes if probed} - {None}
    if favourites - {label} if always else label in favourites:
        return None
    return Example(probe, ranked[0].seed, ranked[0].move)


def _beats_each_rival(positions: list[Probed]) -> bool:
    edges: dict[str, list[float]] = defaultdict(list)
    for probed in positions:
        own, *others = np.array(probed.shares).mean(axis=1)
        for rival, share in zip(probed.rivals, others, strict=True):
            edges[rival].append(own - share)
    return all(_z(np.array(found)) > 1.5 for found in edges.values() if len(found) >= POSITIONS)


def _z(values: Array) -> float:
    spread = math.sqrt((values**2).sum())
    return float(values.sum() / spread) if spread else 0


def _finding(
    kind: str, name: str, always: bool, before: Estimate, after: Estimate, shown: Example
) -> Finding:
    habit, flaw = (
        ("always", "is always the one to take") if always else ("never", "is never worth taking")
    )
    sentence = (
        f"{name} {flaw}. A random player who {habit} takes it wins {after.headline} instead of "
        f"{before.headline}, and we found no position where that is a mistake."
    )
    figures = {f"{habit} taking it": after, "at random": before}
    severity = (0.4 if always else 0.25) + 0.4 * (after.value - before.value)
    return Finding(kind, sentence, figures, "random bots", severity, shown)
