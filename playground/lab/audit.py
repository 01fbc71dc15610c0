"""`pg.audit`: whether a finding is a fact about the game, or about its bots and its guesses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from playground.bots.names import seat_bots
from playground.bots.seating import Bot, bot_name
from playground.engine.errors import ParameterError
from playground.engine.game import param_values, parameters
from playground.engine.params import same_value
from playground.engine.values import several
from playground.lab.claims import FAILS, HOLDS, UNCLEAR, Claim, Results, playtests
from playground.lab.compare import Comparison
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.data.statistics import even_share, first_bots_wins, win_shares
from playground.lab.playtest import Playtest, play
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.tournament import challenge
from playground.lab.training import shelf
from playground.markup import html

if TYPE_CHECKING:
    import pandas as pd

AS_PLAYED, UNTESTED = "As played", "untested"
DUELS = 100  # Games, at most, that tell which of two bots is better.


def audit(
    results: Playtest | Comparison,
    *claims: str | Sequence[str],
    games: int | None = None,
    trained: Bot | str | bool = True,
    exploiter: Bot | str | bool = True,
    bot_games: int | tuple[int, int] | None = None,
    seed: int = 1,
    workers: int | None = None,
    executor: Executors = None,
) -> Audit:
    """Test claims such as "P1 wins > 50%" with other bots, and under the assumed rules' readings.

    It trains two bots, unless it is given a `trained` one and an `exploiter`, or False for either.
    Each test has as many `games` as the results; `bot_games` gives those two another number,
    or one each.
    """
    if not isinstance(results, Playtest | Comparison) or not any(claims):
        raise ParameterError('Give a playtest or a comparison, then a claim: "P1 wins > 50%".')
    texts = [x for some in claims for x in (some if isinstance(some, list | tuple) else [some])]
    auditor = Auditor(results, texts, Runner(seed, workers, executor))
    games = len(auditor.first) if games is None else games
    counts = [*several(games if bot_games is None else bot_games)]
    if len(counts) not in (1, 2):
        raise ParameterError("bot_games is a number; or two, for trained bots and for the rivals.")
    for count in (games, *counts):
        seeds_for(seed, count)
    for name, trials in _readings(auditor.trials):
        auditor.test(name, trials, games)
    if trained:
        auditor.try_other_bots(trained, counts[0])
    if exploiter and not auditor.first._sides.together:
        auditor.try_rivals(exploiter, counts[-1])
    return Audit(auditor.claims, auditor.tests, auditor.remarks)


class Auditor:
    """Plays the tests. In a comparison, each is played under both rule sets."""

    def __init__(self, results: Results, claims: Sequence[object], runner: Runner) -> None:
        self.claims, self.runner = [Claim.read(text, results) for text in claims], runner
        self.first, self.trials = playtests(results)[0], [x._trial for x in playtests(results)]
        self.seat = next((claim.seat for claim in self.claims if claim.seat is not None), 0)
        self.tests, self.remarks = [Test(AS_PLAYED, results)], list[str]()

    def test(self, name: str, trials: list[Trial], games: int, seats: Sequence[int] = ()) -> Test:
        played = play(self.runner, trials, games, name)
        self.tests.append(Test(name, Comparison(*played) if played[1:] else played[0], seats))
        return self.tests[-1]

    def try_other_bots(self, bot: Bot | str | Literal[True], games: int) -> None:
        bots = [shelf.trained(x.rules, self.runner) if bot is True else bot for x in self.trials]
        name = f"{bot_name(bots[0]).capitalize()} bots"
        test = self.test(name, [*map(_seated, self.trials, bots)], games)
        if any(test.judge(claim)[1] == FAILS for claim in self.claims):
            self._weigh(bots[0], min(games, DUELS))

    def _weigh(self, bot: Bot | str, games: int) -> None:
        """A claim that fails among weaker players may yet be true, so find out if they are."""
        rules, own = self.first.rules, self.trials[0].bots[self.seat]
        if self.first._sides.together:
            return
        (duel,) = play(self.runner, [challenge(rules, bot, own)], games, "Which bot is better?")
        wins = first_bots_wins(duel).estimate()
        even = even_share(duel) * win_shares(duel).any(axis=1).mean()
        verdict = "weaker than" if wins.high < even else "stronger than"
        verdict = "not clearly weaker than" if wins.low <= even <= wins.high else verdict
        self.remarks.append(
            f"The {bot_name(bot)} bot is {verdict} {bot_name(own)}: it wins "
            f"{wins.headline} ({wins.interval}) against it, where an equal would win {even:.0%}."
        )

    def try_rivals(self, bot: Bot | str | Literal[True], games: int) -> None:
        sides = self.first._sides.first
        stay = [seat for seat, side in enumerate(sides) if side == sides[self.seat]]
        tables = [_seated(x, self._rival(x) if bot is True else bot, stay) for x in self.trials]
        name = f"Rivals trained to beat {bot_name(self.trials[0].bots[self.seat])}"
        test = self.test(name, tables, games, stay)
        if _lead(playtests(test.results)[0], stay) >= _lead(self.first, stay):
            self.tests[-1] = test._replace(is_weak=True)
            self.remarks.append(
                "The rivals did no better than those they replaced, so they lend no support."
            )

    def _rival(self, trial: Trial) -> Bot:
        from playground.lab.training.train import Training  # It brings in all of the learners.

        against = trial.bots[self.seat]
        training = Training(trial.rules, shelf.EFFORT, self.runner, against, backstage=True)
        training.run("Training a rival")
        return training.bot()


def _readings(trials: list[Trial]) -> Iterator[tuple[str, list[Trial]]]:
    """Try each other reading alone. A parameter that a comparison is about is left as it is."""
    values = [param_values(trial.rules) for trial in trials]
    for name, param in parameters(type(trials[0].rules)).items():
        is_shared = all(name in x and same_value(x[name], values[0][name]) for x in values)
        for reading in getattr(param, "readings", ()) if is_shared and not trials[0].route else ():
            if not same_value(reading, values[0][name]):
                changed = [replace(x, rules=x.rules.replace(**{name: reading})) for x in trials]
                yield (
                    f"{name}={reading!r:.40}",
                    [_seated(x, x.bots[0], range(len(x.bots))) for x in changed],
                )


def _seated(trial: Trial, bot: Bot | str, but: Sequence[int] = ()) -> Trial:
    seats = range(trial.rules.players)
    bots = [trial.bots[seat] if seat in but else bot for seat in seats]
    return replace(trial, bots=seat_bots(trial.rules, bots), casts=())


def _lead(results: Playtest, side: Sequence[int]) -> float:
    """Give how much more often a side wins than the other seats do."""
    wins: list[float] = win_shares(results).mean(axis=0).tolist()
    return wins[side[0]] - fmean(x for seat, x in enumerate(wins) if seat not in side)


class Test(NamedTuple):
    """If it has `seats`, it says nothing of a claim about another, whose bot it has replaced."""

    name: str
    results: Results
    seats: Sequence[int] = ()
    is_weak: bool = False  # Whether it is too easy to pass.

    def judge(self, claim: Claim) -> tuple[Estimate | None, str]:
        if self.seats and claim.seat not in (None, *self.seats):
            return None, UNTESTED
        verdict = claim.verdict(found := claim.estimate(self.results))
        return found, UNTESTED if self.is_weak and verdict != FAILS else verdict


class Audit(Tabled):
    """A `verdict` in words, a `table`, and the `results` of each test by its name."""

    def __init__(self, claims: list[Claim], tests: list[Test], remarks: list[str]) -> None:
        self.results = {test.name: test.results for test in tests}
        self._claims, self._remarks = claims, remarks
        self._rows = [(test.name, [*map(test.judge, claims)]) for test in tests]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `claim` and `test`: it "holds", "fails", is "unclear" or "untested"."""
        import pandas as pd

        rows = [
            (claim.text, name, verdict, *((x.value, x.low, x.high, x.games) if x else [None] * 4))
            for name, cells in self._rows
            for claim, (x, verdict) in zip(self._claims, cells, strict=True)
        ]
        names = "claim test verdict value low high games"
        return pd.DataFrame(rows, columns=names.split())

    @property
    def verdict(self) -> str:
        return " ".join([*map(self._summary, range(len(self._claims))), *self._remarks])

    def _summary(self, number: int) -> str:
        where: dict[str, list[str]] = defaultdict(list)
        for name, cells in self._rows:
            where[cells[number][1]].append(name)
        held, failed, unclear = where[HOLDS], where[FAILS], where[UNCLEAR]
        claim, tests = f"“{self._claims[number].text}”", len(held + failed + unclear)
        if not held and not failed:
            return f"{claim} is too close to call. More games may settle it."
        count = f"{len(held)} of {tests} tests" if failed or unclear else "every test"
        said = [f"{claim} holds in {count}."]
        said += [f"It fails in: {'; '.join(failed)}."] if failed else []
        said += [f"It is too close to call in: {'; '.join(unclear)}."] if unclear else []
        return " ".join(said)

    def __repr__(self) -> str:
        lines = []
        for number, claim in enumerate(self._claims):
            lines.append(claim.text)
            for name, cells in self._rows:
                found, verdict = cells[number]
                figure = f"{found.headline} ({found.interval}) " if found else ""
                said = "not counted" if found and verdict == UNTESTED else verdict
                lines.append(f"  {name}: {figure}{said}")
        return "\n".join([*lines, self.verdict])

    def _repr_html_(self) -> str:
        claims = [claim.text for claim in self._claims]
        said = [*map(self._summary, range(len(claims)))]
        return str(html("lab.audit", claims, self._rows, said, self._remarks))
