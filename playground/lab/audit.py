"""`pg.audit`: whether a finding is a fact about the game, or about its bots and its guesses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.bots.names import seat_bots
from playground.bots.seating import Bot, bot_name
from playground.engine.errors import ParameterError
from playground.engine.game import param_values, parameters
from playground.engine.params import same_value
from playground.lab.claims import FAILS, HOLDS, UNCLEAR, Claim, Results
from playground.lab.compare import Comparison
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.training import shelf
from playground.markup import html

if TYPE_CHECKING:
    import pandas as pd

AS_PLAYED, UNTESTED = "As played", "untested"


def audit(
    results: Playtest | Comparison,
    *claims: str,
    games: int | None = None,
    trained: Bot | str | bool = True,
    exploiter: Bot | str | bool = True,
    bot_games: tuple[int, int] | None = None,
    seed: int = 1,
    workers: int | None = None,
    executor: Executors = None,
) -> Audit:
    """Test claims such as "P1 wins > 50%" with other bots, and under the assumed rules' readings.

    It trains two bots, unless it is given a `trained` one and an `exploiter`, or False for either.
    Each test has as many `games` as the results; `bot_games` gives those two their own.
    """
    if not isinstance(results, Playtest | Comparison) or not claims:
        raise ParameterError('Give a playtest or a comparison, then a claim: "P1 wins > 50%".')
    read, runner = [Claim.read(text, results) for text in claims], Runner(seed, workers, executor)
    sides = [results.a, results.b] if isinstance(results, Comparison) else [results]
    trials, games = [side._trial for side in sides], len(sides[0]) if games is None else games
    if bot_games is not None and not (isinstance(bot_games, tuple | list) and len(bot_games) == 2):
        raise ParameterError("bot_games is a pair: for the trained bots, then for the exploiter.")
    bot_games = bot_games or (games, games)
    for count in (games, *bot_games):
        seeds_for(seed, count)
    tests = [Test(AS_PLAYED, results)]

    def test(name: str, changed: list[Trial], count: int, seats: Sequence[int] = ()) -> None:
        played = play(runner, changed, count, name)
        tests.append(Test(name, Comparison(*played) if played[1:] else played[0], seats))

    for name, changed in _readings(trials):
        test(name, changed, games)
    if trained:
        bots = [shelf.trained(x.rules, runner) if trained is True else trained for x in trials]
        name = "Trained bots" if trained is True else f"{bot_name(trained).capitalize()} bots"
        test(name, [*map(_seated, trials, bots)], bot_games[0])
    remarks = []
    if exploiter and not sides[0]._sides.together:
        kept = next((claim.seat for claim in read if claim.seat is not None), 0)
        own = sides[0]._sides.first
        stay = [seat for seat, side in enumerate(own) if side == own[kept]]
        bots = [_exploiter(x, kept, runner) if exploiter is True else exploiter for x in trials]
        tables = [_seated(x, bot, stay) for x, bot in zip(trials, bots, strict=True)]
        name = f"Rivals trained to beat {bot_name(trials[0].bots[kept])}"
        test(name, tables, bot_games[1], stay)
        if _wins(tests[-1].results, kept) >= _wins(results, kept):
            remarks.append(
                "The rivals did no better than those they replaced, so they prove little."
            )
    return Audit(read, tests, remarks)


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


def _exploiter(trial: Trial, seat: int, runner: Runner) -> Bot:
    from playground.lab.training.train import Training  # It brings in all of the learners.

    training = Training(trial.rules, shelf.EFFORT, runner, trial.bots[seat], backstage=True)
    training.run("Training a rival")
    return training.bot()


def _wins(results: Results, seat: int) -> float:
    return (results.a if isinstance(results, Comparison) else results).team_win_rate(seat).value


class Test(NamedTuple):
    """If it has `seats`, it says nothing of a claim about another, whose bot it has replaced."""

    name: str
    results: Results
    seats: Sequence[int] = ()

    def judge(self, claim: Claim) -> tuple[Estimate | None, str]:
        if self.seats and claim.seat not in (None, *self.seats):
            return None, UNTESTED
        return (found := claim.estimate(self.results)), claim.verdict(found)


class Audit(Tabled):
    """A `verdict` in words, a `table`, and the `results` of each test by its name."""

    def __init__(self, claims: list[Claim], tests: list[Test], remarks: list[str]) -> None:
        self.results = {test.name: test.results for test in tests}
        self._claims, self._remarks = claims, remarks
        self._rows = [(test.name, [*map(test.judge, claims)]) for test in tests]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `claim` in each `test`: it "holds", "fails" or is "unclear"."""
        import pandas as pd

        rows = [
            (claim.text, name, verdict, *((x.value, x.low, x.high, x.games) if x else ()))
            for name, cells in self._rows
            for claim, (x, verdict) in zip(self._claims, cells, strict=True)
        ]
        names = "claim test verdict value low high games"
        return pd.DataFrame(rows, columns=names.split())

    @property
    def verdict(self) -> str:
        said = []
        for number, claim in enumerate(self._claims):
            where = {name: cells[number][1] for name, cells in self._rows}
            where = {name: verdict for name, verdict in where.items() if verdict != UNTESTED}
            held = sum(verdict == HOLDS for verdict in where.values())
            count = f"all {held}" if held == len(where) else f"{held} of {len(where)}"
            said.append(f"“{claim.text}” holds in {count} tests.")
            for verdict, words in ((FAILS, "It fails"), (UNCLEAR, "It is too close to call")):
                if names := [name for name in where if where[name] == verdict]:
                    said.append(f"{words} in: {'; '.join(names)}.")
        return " ".join([*said, *self._remarks])

    def __repr__(self) -> str:
        def worded(found: Any, verdict: str) -> str:
            return f"{found.headline} ({found.interval}) {verdict}" if found else verdict

        rows = (f"  {name}: {'; '.join(worded(*x) for x in cells)}" for name, cells in self._rows)
        return "\n".join(["; ".join(claim.text for claim in self._claims), *rows, self.verdict])

    def _repr_html_(self) -> str:
        claims = [claim.text for claim in self._claims]
        return str(html("lab.audit", claims, self._rows, self.verdict))
