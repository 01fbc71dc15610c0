"""The checks that ask a good bot what each option is worth, and whether it can be believed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any

from playground.bots.seating import Bot, bot_name
from playground.engine.errors import listing
from playground.engine.play.view import View
from playground.lab.data import statistics
from playground.lab.options import Option, offered_in
from playground.lab.playtest import trial
from playground.lab.review.choices import SKILL
from playground.lab.review.evidence import FEWEST_GAMES, Evidence
from playground.lab.review.findings import Example, Finding, Passed, Unchecked, Verdicts
from playground.lab.review.notes import Offers
from playground.lab.running.runner import MAX_GAMES
from playground.lab.training.prices import SECOND
from playground.lab.worth.experiment import Nudge
from playground.lab.worth.trying import Trials
from playground.lab.worth.worth import Row, Worth, after_adapting, commonest, weighings
from playground.words import joined

WEIGHING, CLOSER_LOOK = 24, 5  # Seconds of one core.
MOST_OPTIONS, MOST_ADAPTED, ADAPTING, NEAR = 24, 2, 0.3, 0.06
# In even shares of the wins: what a strong option is worth, what it surely is, and a mere lapse.
STRONG, SURELY, LAPSE = 0.4, 0.2, 0.04
# Times the worth of the next option of its decision.
STANDS_OUT, PRIZE_STANDS_OUT, IN_POINTS = 1.5, 2.5, 2
LEVEL = 0.9  # Of another figure, to count as no less.
HARDLY_EVER, OFTEN, MOSTLY = 0.02, 30, 0.7
PASSING = re.compile(r"\W*(pass|passer?|stop|skip|done|end|no|none|nothing|wait)\b", re.IGNORECASE)
UNWEIGHED = "It takes named options, and a bot that is quick enough. Raise `effort`."


@dataclass(frozen=True)
class Recipe:
    """Takes the first of some options that is on offer, whatever the position."""

    bot: Bot
    options: tuple[Option, ...]

    def __call__(self, view: View, options: list[Any], rng: Random) -> Any:
        choice, names = self.bot(view, list(options), rng), offered_in(view, options)
        return next((options[names.index(x)] for x in self.options if x in names), choice)


class Balance:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.even = min(0.5, statistics.even_share(evidence.samples[-1]))
        self.checks: dict[str, Callable[[Evidence], Verdicts]] = {
            "strong_option": lambda _: self.strong_option(),
            "dominant_strategy": lambda _: self.dominant_strategy(),
            "weak_option": lambda _: self.weak_option(),
            "weak_bots": lambda _: self.weak_bots(),
            "alike_games": lambda _: self.alike_games(),
        }

    @cached_property
    def worth(self) -> Worth | None:
        evidence = self.evidence
        if evidence.bot is None or len(evidence.samples) < 2:
            return None
        table, budget = trial(evidence.rules, evidence.bot), self._budget(WEIGHING)
        trials = Trials(table, evidence.runner, MAX_GAMES, budget, NEAR)
        affordable = int(budget / (2 * FEWEST_GAMES * trials.cost))
        if not (options := commonest(trials, min(MOST_OPTIONS, affordable))):
            return None
        found = [None, *weighings(trials, options, None, budget)][-1]
        if found and trials.can_adapt and (suspects := self._strong(found)):
            effort, budget = ADAPTING * evidence.training, self._budget(CLOSER_LOOK)
            return after_adapting(found, suspects[:MOST_ADAPTED], effort, None, budget)
        return found

    def strong_option(self) -> Verdicts:
        if not (worth := self.worth):
            yield Unchecked("strong_option", UNWEIGHED)
            return
        strong = {row.option.label: row for row in reversed(self._strong(worth))}
        if strong and strong.keys() <= self.evidence.blamed:
            yield Unchecked("strong_option", "Another finding has named the strongest already.")
        for row in reversed(strong.values()):
            if row.option.label in self.evidence.blamed:
                continue
            self.evidence.blamed.add(row.option.label)
            sentence = (
                f"“{row.name}” looks too strong. It is worth {100 * _size(row):.0f} wins in 100"
            )
            sentence += self._excess(worth, row)
            figures = {"never taking it": row.barred, "always taking it": row.pushed}
            shown, weight = self._example(worth, row.option), 0.45 + _size(row) / self.even / 4
            yield Finding("strong_option", sentence, figures, worth.bots, min(1, weight), shown)
        top = max(worth._rows, key=_size)
        doubt = max(x.high - x.low for x in (top.barred, top.pushed)) / 2
        is_unsure = _size(top) > STRONG * self.even and not self._is_surely_worth_much(top)
        if not strong and (is_unsure or doubt > STRONG * self.even * 1.5):
            sentence = (
                f"Too few games to tell whether “{top.name}” is. Raise `effort`, or try Worth."
            )
            yield Unchecked("strong_option", sentence)
        elif not strong:
            yield Passed("strong_option", f"None stands far above the rest. {worth.verdict}")

    def _strong(self, worth: Worth) -> list[Row]:
        return [row for row in worth._rows if self._excess(worth, row)]

    def _excess(self, worth: Worth, row: Row) -> str:
        """Say how an option stands above the others of its decision, if it does.

        A seat can lose no more than all its games, so a staple may seem worth as much as it. Then
        it must leave no use for what is dearer, or be missed far more in points.
        """
        rivals, is_prize = self._yardsticks(worth, row), self._is_prize(worth, row)
        if not self._is_surely_worth_much(row) or len(rivals) < 2:
            return ""
        next_best = _size(rivals[0])
        if _size(row) > next_best * (PRIZE_STANDS_OUT if is_prize else STANDS_OUT):
            return f", where “{rivals[0].name}”, the next best, is worth {100 * next_best:.0f}."
        if is_prize or _size(row) < LEVEL * next_best:
            return ""
        if dearer := [f"“{other.name}”" for other in self._outclassed(worth, row)]:
            return f", and leaves no use for {joined(dearer)}, though it is easier to get."
        own, other = _points(worth, row), max(_points(worth, rival) for rival in rivals)
        if row.taken > MOSTLY and own > IN_POINTS * other > 0:
            return f", and {own:.3g} points a game, where no other is worth over {other:.3g}."
        return ""

    def _is_surely_worth_much(self, row: Row) -> bool:
        surely = max(-row.barred.high, row.pushed.low) > SURELY * self.even
        return surely and _size(row) > STRONG * self.even

    def _yardsticks(self, worth: Worth, row: Row) -> list[Row]:
        """A game's top prize is meant to be strong, so nothing is compared with it."""
        return [x for x in self._rivals(worth, row) if not self._is_prize(worth, x)]

    def _outclassed(self, worth: Worth, row: Row) -> list[Row]:
        """List the options that are harder to get than one, if the bots want none of them."""
        offered = worth._trials.offered
        most = LEVEL * offered[row.option]
        dearer = [x for x in self._yardsticks(worth, row) if OFTEN <= offered[x.option] < most]
        return dearer if all(x.taken < HARDLY_EVER for x in dearer) else []

    def _rivals(self, worth: Worth, row: Row) -> list[Row]:
        rows = (x for x in worth._rows if x.option.kind == row.option.kind and x is not row)
        return sorted(rows, key=_size, reverse=True)

    def _is_prize(self, worth: Worth, row: Row) -> bool:
        """Tell whether an option is the hardest to get, among those that the bots want."""
        offered = worth._trials.offered
        counts = [offered[x.option] for x in self._rivals(worth, row) if x.taken > HARDLY_EVER]
        own = offered[row.option]
        return bool(counts) and own < min(counts) and own < self._asked(worth, row.option) / 2

    def _asked(self, worth: Worth, option: Option) -> int:
        return sum(count for x, count in worth._trials.taken.items() if x.kind == option.kind)

    def dominant_strategy(self) -> Verdicts:
        """See whether the bot's favourites, taken blindly, do as well as it, and all else worse."""
        if not (worth := self.worth):
            yield Unchecked("dominant_strategy", UNWEIGHED)
            return
        trials, first = worth._trials, max(worth._rows, key=lambda x: self._asked(worth, x.option))
        rows = sorted([first, *self._rivals(worth, first)], key=lambda row: -row.taken)
        steps = [row for row in rows[: min(3, (len(rows) - 1) // 2)] if row.taken > MOSTLY]
        others, recipe = rows[len(steps) :], tuple(row.option for row in steps)
        covers = sum(map(trials.taken.__getitem__, recipe)) > MOSTLY * self._asked(
            worth, first.option
        )
        is_news = not {option.label for option in recipe} <= self.evidence.blamed
        if covers and is_news and all(row.pushed.high < 0 for row in others):
            nudge = Nudge(frozenset(), False, Recipe(trials.table.bots[0], recipe))
            for blindly in trials.final_effects([nudge], None, self._budget(CLOSER_LOOK)):
                if blindly.low > -SURELY * self.even:
                    best = max(others, key=lambda row: row.pushed.value)
                    order = ", or else ".join(f"“{row.name}”" for row in steps)
                    sentence = (
                        f"One strategy beats all the others that were tried: take {order}, "
                        "whatever the position. Going for anything else loses."
                    )
                    figures = {"following it": blindly, f"going for {best.name}": best.pushed}
                    shown = self._example(worth, recipe[0])
                    self.evidence.blamed.update(row.option.label for row in rows)
                    yield Finding("dominant_strategy", sentence, figures, worth.bots, 0.6, shown)
                    return
        yield Passed(
            "dominant_strategy", "No fixed order of favourites beat all other ways to play."
        )

    def weak_option(self) -> Verdicts:
        """Suspect what a trained bot hardly ever takes, and have a seat take it just once."""
        if not (worth := self.worth):
            yield Unchecked("weak_option", UNWEIGHED)
            return
        trials = worth._trials
        shunned = [
            row
            for row in worth._rows
            if row.taken < HARDLY_EVER
            and trials.offered[row.option] >= OFTEN
            and row.option.label not in self.evidence.blamed
            and not PASSING.match(row.option.label)
        ]
        names = listing(f"“{row.name}”" for row in shunned)
        if shunned and not trials.can_adapt:
            advice = 'Only a bot that learns can tell if it should: try bots="trained".'
            yield Unchecked("weak_option", f"This bot hardly ever takes {names}. {advice}")
            return
        suspects = [row for row in shunned if row.pushed.high < 0]
        nudges = [Nudge(frozenset([row.option]), True, times=1) for row in suspects]
        effects = trials.final_effects(nudges, None, self._budget(CLOSER_LOOK))
        pairs = zip(suspects, effects, strict=False)
        if weak := {row: once for row, once in pairs if once.high < -LAPSE * self.even}:
            names, are = joined([f"“{row.name}”" for row in weak]), "are" if len(weak) > 1 else "is"
            sentence = (
                f"{names} {are} never worth taking, as far as the bots can see. They have "
                "learnt to do without, and even a single try loses games."
            )
            figures = {f"taking {row.name} once": once for row, once in weak.items()}
            shown = self._example(worth, next(iter(weak)).option)
            yield Finding("weak_option", sentence, figures, worth.bots, 0.3, shown)
        else:
            but = f"The bots hardly ever take {names}, but one try does no clear harm."
            yield Passed(
                "weak_option", but if shunned else "The bots have a use for the common options."
            )

    def weak_bots(self) -> Verdicts:
        evidence = self.evidence
        if evidence.bot is None or "bot" not in evidence.gains:
            return
        who = f"The {bot_name(evidence.bot)} bot"
        own, search = evidence.gains["bot"], evidence.gains.get("search")
        rows = self.worth._rows if self.worth and not evidence.runner.interrupted else []
        traps = [row for row in rows if row.barred.low > SURELY * self.even]
        if traps:
            fault = f"would do far better without “{traps[-1].name}” ({traps[-1].barred.headline})"
        elif search and search.low > max(own.high, SKILL / 2):
            fault = "plays worse than a small search"
        elif own.low <= 0:
            fault = "does not clearly beat random play"
        else:
            yield Passed("weak_bots", f"{who} beats random play, and no single habit undoes it.")
            return
        advice = 'Raise `effort`, or try bots="trained".'
        yield Unchecked(
            "weak_bots", f"{who} {fault}, so it may be too weak to show a flaw. {advice}"
        )

    def alike_games(self) -> Verdicts:
        if self.evidence.repeats_itself:
            yield Unchecked(
                "alike_games",
                "This bot plays much the same game every time, which supports no finding. Only the "
                "random games were counted. Leave out `bots`, or let it vary its play.",
            )

    def _budget(self, seconds: float) -> float:
        return seconds * SECOND * self.evidence.effort

    def _example(self, worth: Worth, option: Option) -> Example:
        """Open a game of the pilot at the first move that offers an option."""
        pilot = worth._trials.pilot
        row = next(n for n, game in enumerate(pilot._games.notes) if option in game.options)
        pilot._trial.run(seed := pilot._seeds[row], [offers := Offers(option)])
        return Example(pilot._trial, seed, offers.moves[0])


def _size(row: Row) -> float:
    return max(-row.barred.value, row.pushed.value, 0.0)


def _points(worth: Worth, row: Row) -> float:
    return -fmean(worth._trials.margins[Nudge(frozenset([row.option]), False)])
