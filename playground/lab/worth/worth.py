"""`pg.worth`: what each option does to a seat's wins."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from playground.bots.habit import labels_of
from playground.bots.names import Bots
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules
from playground.lab.best import adapted, best_bots
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.options import Option, names_for
from playground.lab.playtest import trial
from playground.lab.running.preview import Preview
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.training.prices import SECOND
from playground.lab.worth.experiment import Nudge
from playground.lab.worth.trying import Trials, better
from playground.markup import html
from playground.words import counted, joined

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart

BUDGET = 90 * SECOND
MOST_OPTIONS, MOST_ADAPTED = 40, 3
ADAPTING = 0.4  # The effort of learning to do without one option.
SMALL = 0.05  # A change in wins that hardly matters.
ALIKE = "These bots play the same game again and again, so trust none of this: leave out bots=."


def worth(
    rules: Game | type[Game],
    games: int | None = None,
    bots: Bots | None = None,
    seed: int = 0,
    options: str | Iterable[Any] | None = None,
    effort: float = 1,
    workers: int | None = None,
    executor: Executors = None,
) -> Worth:
    """Bar each option for one seat, then push it, and see what that does to the seat's wins.

    `games` is the most for any figure; by default it plays for about a minute. `options` names
    some to try, in place of the commonest. With no `bots`, it trains one if it must.
    `effort` multiplies that minute, and any training.
    """
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    seeds_for(seed, 1 if games is None else games)  # A mistake should not wait for the training.
    table = trial(rules, best_bots(rules, bots, runner, effort), runner=runner)
    trials = Trials(table, runner, budget=BUDGET * effort)
    found, budget = None, BUDGET * effort * (0.8 if trials.can_adapt else 1)
    with contextlib.suppress(KeyboardInterrupt), Preview() as preview:
        for found in weighings(trials, _wanted(trials, options), games, budget):
            preview.show(found)
        if found and trials.can_adapt and not runner.interrupted:
            missed = sorted(found._rows, key=lambda row: row.barred.value)[:MOST_ADAPTED]
            found = after_adapting(found, missed, ADAPTING * effort, games, budget / 4)
    if found is None:
        raise KeyboardInterrupt
    return found


def _wanted(trials: Trials, options: Any) -> list[Option]:
    if not trials.offered:
        raise ParameterError("These games offer no choice between options that have names.")
    if options is None:
        return commonest(trials, MOST_OPTIONS)
    wanted, known = labels_of(options), dict.fromkeys(option.label for option in trials.offered)
    if missing := [label for label in wanted or [""] if label not in known]:
        raise ParameterError(unknown("option in these games called", missing[0], known))
    return [option for option in trials.offered if option.label in wanted]


def commonest(trials: Trials, most: int) -> list[Option]:
    """Prefer the options that are taken most, and then those that are offered most."""
    return sorted(trials.offered, key=lambda x: (-trials.taken[x], -trials.offered[x], x))[:most]


def weighings(
    trials: Trials, options: list[Option], games: int | None, budget: float
) -> Iterator[Worth]:
    """Yield what some options are worth, more exactly after each round of games."""
    nudges = [Nudge(frozenset([option]), pushed) for option in options for pushed in (False, True)]
    for effects in trials.effects(nudges, games, budget, MOST_ADAPTED):
        pairs = zip(options, effects[::2], effects[1::2], strict=True)
        yield Worth(trials, {option: (barred, pushed) for option, barred, pushed in pairs})


def after_adapting(
    found: Worth, rows: list[Row], effort: float, games: int | None, budget: float
) -> Worth:
    """Let a trained bot learn to do without each of some options, if it missed them.

    A barred seat then plays the better of two ways: as it did, or as it has learnt to.
    """
    trials, nudges = found._trials, []
    rules, bot = trials.table.rules, trials.table.bots[0]
    missed = [row for row in rows if row.barred.high < -SMALL]
    for row in missed:
        barred, title = frozenset([row.option]), f"Learning to do without {row.name}"
        nudges.append(
            Nudge(barred, False, adapted(rules, bot, trials.runner, title, effort, barred))
        )
    effects = {row.option: (row.barred, row.pushed) for row in found._rows}
    if not (again := trials.final_effects(nudges, games, budget, 2 * len(effects))):
        return found
    for row, learnt in zip(missed, again, strict=True):
        effects[row.option] = better(row.barred, learnt), row.pushed
    return Worth(trials, effects, [row.name for row in missed])


class Row(NamedTuple):
    option: Option
    name: str
    barred: Estimate
    pushed: Estimate
    taken: float  # Of the times that it is offered.

    @property
    def size(self) -> tuple[float, float]:
        """What it is worth at best, for ranking. Of those worth nothing, the harmful come last."""
        clear = max(-self.barred.high, self.pushed.low) > 0
        best = max(-self.barred.value, self.pushed.value)
        return best if clear else 0.0, self.pushed.value - self.barred.value

    @property
    def reading(self) -> str:
        barred, pushed = self.barred, self.pushed
        if pushed.low > 0:
            return "better than the bots think"
        if barred.high < 0:
            return "needed, but not every time" if pushed.high < 0 else "worth taking"
        if barred.low > 0:
            return "a trap: better left alone"
        if barred.low < -2 * SMALL and barred.value < -SMALL / 2:
            return "may be missed, and costly if forced" if pushed.high < 0 else "too close to call"
        if pushed.high < 0:
            return "not missed, and costly if forced"
        sure = max(-barred.low, barred.high, -pushed.low, pushed.high) < SMALL
        return "makes no difference" if sure else "no clear effect"


class Worth(Tabled):
    """The change in a seat's wins when it is `barred` from each option, and when `pushed` to it."""

    def __init__(
        self,
        trials: Trials,
        effects: dict[Option, tuple[Estimate, Estimate]],
        learnt: Iterable[str] = (),
    ) -> None:
        self.rules, self.bots = trials.table.rules, trials.pilot.bots
        self._trials, self._adapted = trials, list(learnt)
        names = names_for(trials.offered, trials.decisions)
        rows = (
            Row(option, names[option], *pair, trials.taken[option] / trials.offered[option])
            for option, pair in effects.items()
        )
        self._rows = sorted(rows, key=lambda row: row.size, reverse=True)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row an option, the most valuable first. `games` is the fewer of its two figures'."""
        import pandas as pd

        return pd.DataFrame(
            {"option": row.option.label}
            | figure_columns("barred", row.barred)
            | figure_columns("pushed", row.pushed)
            | {"decision": self._trials.decisions[row.option.kind], "reading": row.reading}
            | {"games": min(row.barred.games, row.pushed.games)}
            for row in self._rows
        )

    @property
    def verdict(self) -> str:
        said, top = [ALIKE] if self._trials.are_alike else [], self._rows[0]
        if top.barred.high < 0 and -top.barred.value >= top.pushed.value:
            loss = _moves(top.barred)
            said.append(f"“{top.name}” matters most: without it, {self._who} {loss}.")
        elif top.pushed.low > 0:
            gain = _moves(top.pushed)
            said.append(f"“{top.name}” matters most: always taking it, {self._who} {gain}.")
        else:
            said.append("No option clearly brings wins.")
        if traps := [row.name for row in self._rows if row.barred.low > 0]:
            said.append(f"The bots do better without {joined(traps[-4:])}.")
        return " ".join(said)

    @property
    def _who(self) -> str:
        sides = self._trials.pilot._sides
        if sides.all_rivals or self.rules.players == 1:
            return "a seat"
        return "the table" if sides.together else "a seat's side"

    def chart(self) -> Chart:
        """Draw both figures for each option, ranked. Those that are too close to call are grey."""
        from playground.lab.worth.charts import ranked

        return ranked([(row.name, row.barred, row.pushed) for row in self._rows])

    def _heading(self) -> str:
        counts = sorted(e.games for row in self._rows for e in (row.barred, row.pushed))
        games = " to ".join(f"{count:,}" for count in dict.fromkeys([counts[0], counts[-1]]))
        return f"{self.rules!r}: {games} pairs of games a figure, {self.bots}"

    def _remarks(self) -> list[str]:
        said = [f"Without {joined(self._adapted)}, the seat learnt anew."] if self._adapted else []
        if others := len(self._trials.offered) - len(self._rows):
            said.append(f"{counted(others, 'other option')} went untried: name any with options=.")
        return said

    def __repr__(self) -> str:
        lines = (
            f"  {row.name}: never {row.barred.headline} ({row.barred.interval}), "
            f"always {row.pushed.headline} ({row.pushed.interval}): {row.reading}"
            for row in self._rows
        )
        return "\n".join([self._heading(), *lines, self.verdict, *self._remarks()])

    def _repr_html_(self) -> str:
        return str(worth_html(self))


def worth_html(found: Worth, buttons: Sequence[Markup] = ()) -> Markup:
    """Show the verdict, the chart and the table, with any buttons at the end of its rows."""
    rows = [
        [row.name, html("lab.figure", row.barred), html("lab.figure", row.pushed), row.reading, end]
        for row, end in zip(found._rows, buttons or repeat(Markup()), strict=False)
    ]
    chart = Markup(found.chart().image("What each option is worth"))
    return html("worth.options", found.verdict, found._heading(), chart, rows, found._remarks())


def option_labels(found: Worth) -> list[str]:
    return [row.option.label for row in found._rows]


def figure_columns(name: str, found: Estimate) -> dict[str, float]:
    return {name: found.value, f"{name}_low": found.low, f"{name}_high": found.high}


def _moves(change: Estimate) -> str:
    size = change.number(abs(change.value)).lstrip("+")
    return f"wins {size} {'more' if change.value > 0 else 'fewer'} games in 100"
