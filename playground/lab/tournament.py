"""Bots against each other, with the seats rotated."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from statistics import fmean
from typing import TYPE_CHECKING

from playground.bots.seating import Bot, bot_name
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules
from playground.engine.play.options import labels
from playground.lab.data import statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import Trial
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors
from playground.markup import html

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart


def tournament(
    rules: Game | type[Game],
    bots: Sequence[Bot | str] | Mapping[str, Bot | str],
    games: int = 200,
    seed: int = 0,
    workers: int | None = None,
    executor: Executors = None,
) -> Tournament:
    """Let each bot take one seat, in rotation, against a table full of each other bot."""
    rules = as_rules(rules)
    if not isinstance(bots, Mapping | list | tuple) or len(bots) < 2 or rules.players < 2:
        raise ParameterError(
            'A tournament needs two seats, and two bots or more: ["random", "greedy"].'
        )
    entrants = (
        bots
        if isinstance(bots, Mapping)
        else dict(zip(labels(map(bot_name, bots)), bots, strict=True))
    )
    pairs = list(permutations(entrants, 2))
    runner = Runner(seed, workers, executor)
    trials = [challenge(rules, entrants[one], entrants[rest], runner) for one, rest in pairs]
    results = play(runner, trials, games, "Tournament")
    return Tournament(list(entrants), dict(zip(pairs, results, strict=True)))


def challenge(rules: Game, one: Bot | str, rest: Bot | str, runner: Runner | None = None) -> Trial:
    """Seat one bot, in rotation, among copies of another."""
    return replace(trial(rules, [one] + [rest] * (rules.players - 1), runner=runner), rotate=True)


class Tournament(Tabled):
    """`results[bot, rivals]` is a playtest; `ranking` lists the bots, best first."""

    def __init__(self, names: list[str], results: dict[tuple[str, str], Playtest]) -> None:
        self.results = results
        self.ranking = names
        means = {a: fmean(self.win_rate(a, b).value for b in names if b != a) for a in names}
        self.ranking = sorted(names, key=means.__getitem__, reverse=True)
        self._any = next(iter(results.values()))

    def win_rate(self, bot: str, rivals: str) -> Estimate:
        """Estimate a bot's share of the wins when all other seats are taken by `rivals`."""
        return statistics.first_bots_wins(self._pairing(bot, rivals), split=True).estimate()

    def team_win_rate(self, bot: str, rivals: str) -> Estimate:
        """Estimate how often its side wins then. A team does not split its win."""
        return statistics.first_bots_wins(self._pairing(bot, rivals)).estimate()

    def _pairing(self, bot: str, rivals: str) -> Playtest:
        if (bot, rivals) not in self.results:
            wrong = rivals if bot in self.ranking else bot
            raise ParameterError(unknown("other bot", wrong, self.ranking))
        return self.results[bot, rivals]

    @cached_property
    def table(self) -> pd.DataFrame:
        """The matrix of win rates: a row a bot, a column for each kind of rival."""
        import pandas as pd

        values = [[e and e.value for e in row] for row in self._matrix(self.win_rate)]
        return pd.DataFrame(values, pd.Index(self.ranking, name="bot"), self.ranking, dtype=float)

    def chart(self) -> Chart:
        from playground.drawing.chart import Chart
        from playground.lab.data.charts import heat

        chart = Chart(width=2 + 1.1 * len(self.ranking), height=1.3 + 0.6 * len(self.ranking))
        axes = chart.panel("How often each bot wins", self._beside)
        heat(axes, self.ranking, self.ranking, self._matrix(self.team_win_rate), self._even)
        return chart

    @property
    def _even(self) -> float | None:
        return None if self._any._sides.together else statistics.even_share(self._any)

    def _matrix(self, rate: Callable[[str, str], Estimate]) -> list[list[Estimate | None]]:
        return [[None if a == b else rate(a, b) for b in self.ranking] for a in self.ranking]

    def _heading(self) -> str:
        who = "each bot" if self._any._sides.all_rivals else "each bot's side"
        even = f" An even share is {self._even:.0%}, less any draws." if self._even else ""
        return (
            f"{self._any.rules!r}: how often {who} wins, in {len(self._any):,} games a pairing "
            f"with the seats rotated.{even}"
        )

    @property
    def _beside(self) -> str:
        return "against" if self._even else "with"

    def __repr__(self) -> str:
        pairs = permutations(self.ranking, 2)
        lines = (f"  {a} {self._beside} {b}: {self.team_win_rate(a, b)}" for a, b in pairs)
        return "\n".join([self._heading(), *lines])

    def _repr_html_(self) -> str:
        rows = [
            [html("common.bold", name), *(html("lab.figure", e) for e in row)]
            for name, row in zip(self.ranking, self._matrix(self.team_win_rate), strict=True)
        ]
        heads = ["", *(f"{self._beside} {name}" for name in self.ranking)]
        return str(html("lab.titled", self._heading(), heads, rows))
