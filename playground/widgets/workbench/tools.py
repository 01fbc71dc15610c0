"""The lab's tabs, each a `Tool`."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import known_bots, own_bots
from playground.bots.sides import glimpse_of
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, parameters
from playground.engine.params import BaseParam
from playground.lab.offers import offered_labels
from playground.lab.restricted import restricted_play
from playground.lab.review.report import summary_with_buttons
from playground.lab.review.review import review
from playground.lab.running.jobs import Background, Job
from playground.lab.sweep import sweep
from playground.lab.tournament import tournament
from playground.lab.tuning.tune import tune
from playground.markup import html, shown
from playground.parts import declared, numbers
from playground.rooms.files import Files, named
from playground.widgets import parts
from playground.widgets.workbench.balancing import LedgerTool, WorthTool
from playground.widgets.workbench.tool import PlayingTool, Tool
from playground.widgets.workbench.training import TrainTool

SWEEP_STEPS, MOST_PARTS = 7, 500
SAVE = -1
NOTHING_TO_VARY = "No parameter has a range or choices. Give one low= and high= in its pg.Param."
NO_OPTUNA = "Tuning needs Optuna. Run %pip install optuna in a cell, then press Run."


def steps(param: BaseParam[Any]) -> list[Any]:
    """Pick values across a parameter's whole range.

    >>> steps(pg.Param(1, low=0, high=3, choices=["unlimited"]))
    [0, 1, 2, 3, 'unlimited']
    """
    if param.low is None or param.high is None:
        return [False, True] if isinstance(param.default, bool) else list(param.choices)
    even = (
        param.low + (param.high - param.low) * n / (SWEEP_STEPS - 1) for n in range(SWEEP_STEPS)
    )
    numbers = (round(value) if param.whole else float(f"{value:.3g}") for value in even)
    return [*dict.fromkeys(numbers), *param.choices]


def _variables(rules: Game) -> dict[str, list[Any]]:
    names = [*parameters(type(rules)), *list(numbers(rules))[:MOST_PARTS]]
    found = {name: steps(declared(rules, name)) for name in names}
    return {name: values for name, values in found.items() if len(values) > 1}


class ReviewTool(Tool):
    title = "Review"
    welcome = (
        "Look for unfair seats, stalls, options that are too strong, and more. "
        "It takes up to three minutes, and shows what it finds as it goes."
    )

    def inputs(self) -> list[w.Widget]:
        self._files = Files()
        efforts = [("usual", 1), ("three times", 3), ("ten times", 10)]
        self.effort = w.Dropdown(options=efforts, description="Effort")
        return [self.effort]

    def work(self, rules: Game) -> Callable[[], object]:
        return partial(review, rules, effort=self.effort.value)

    def progress_html(self, job: Job) -> Markup:
        return super().progress_html(job) + (shown(job.result) if job.result else "")

    def result_html(self) -> Markup:
        return html("workbench.review", SAVE, summary_with_buttons(self.result))

    def clicked(self, number: int) -> None:
        if number == SAVE:
            self.act(self._save)
        else:
            self.act(lambda: self._show_example(number), pause=True, at_table=True)

    def _save(self) -> None:
        name = f"{type(self.result.rules).__name__.lower()}-review"
        self.result.save(path := self._files.claim(named(name, ".html")))
        self.sitting.room.notices.tell(f"Saved as {path}, which opens in any browser.")

    def _show_example(self, number: int) -> None:
        finding, room = self.result.findings[number], self.sitting.room
        name = f"example of {finding.kind.replace('_', ' ')}"
        room.open(finding.game, len(finding.match.moves), name)
        room.notices.tell(f"From the review: {finding.sentence}")


class SweepTool(PlayingTool):
    title, shows_part = "Sweep", True
    welcome = "See what a parameter does across its whole range."

    def inputs(self) -> list[w.Widget]:
        self.first, self.second = w.Dropdown(description="Vary"), w.Dropdown(description="and")
        return [self.first, self.second, *super().inputs()]

    def fill(self, game: type[Game]) -> None:
        super().fill(game)
        names = list(_variables(self.rules))
        parts.refill(self.first, names, next(iter(names), None))
        parts.refill(self.second, [("nothing else", ""), *zip(names, names, strict=True)], "")

    def work(self, rules: Game) -> Callable[[], object]:
        picked = self.first.value, self.second.value
        allowed = {
            name: [value for value in values if _allows(rules, name, value)]
            for name, values in _variables(rules).items()
            if name in picked
        }
        if not allowed:
            raise ParameterError(NOTHING_TO_VARY)
        return partial(sweep, rules, allowed, self.games.value, self.bots.value)

    def result_html(self) -> Markup:
        heading = html("common.paragraph", repr(self.result).partition("\n")[0])
        return heading + Markup(self.result.chart().image("The sweep"))


def _allows(rules: Game, name: str, value: Any) -> bool:
    try:
        rules.replace(**{name: value})
    except ParameterError:
        return False
    return True


class TuneTool(PlayingTool):
    title = "Tune"
    welcome = "Pick the parameters that may change (Ctrl-click for several), and set your goals."

    def inputs(self) -> list[w.Widget]:
        self.names = w.SelectMultiple(rows=3, description="Change")
        self.gap = w.BoundedIntText(2, min=0, max=100, description="Seats within (%)")
        self.wins = w.BoundedIntText(50, min=0, max=100, description="Table wins (%)")
        self.least = w.BoundedIntText(0, max=10**6, description="Turns from")
        self.most = w.BoundedIntText(self.rules.max_turns, max=10**6, description="to")
        return [self.names, self.gap, self.wins, self.least, self.most, *super().inputs()]

    def fill(self, game: type[Game]) -> None:
        super().fill(game)
        names = list(_variables(self.rules))
        parts.refill(self.names, names, tuple(names[:1]))

    def prepare(self) -> None:
        together = glimpse_of(self.rules).sides.together
        parts.hide(self.gap, together)
        parts.hide(self.wins, not together)
        if importlib.util.find_spec("optuna") is None:
            self.panel.show(html("workbench.remark", NO_OPTUNA))

    def work(self, rules: Game) -> Callable[[], object]:
        importlib.invalidate_caches()
        if importlib.util.find_spec("optuna") is None:
            raise ParameterError(NO_OPTUNA)
        if not self.names.value:
            raise ParameterError(
                "Pick a parameter to change." if self.names.options else NOTHING_TO_VARY
            )
        turns = self.least.value, self.most.value
        if turns[0] > turns[1]:
            raise ParameterError(f"Games cannot last from {turns[0]} turns to {turns[1]}.")
        goals = {"seat_gap": (0.0, self.gap.value / 100), "turns": turns}
        if glimpse_of(rules).sides.together:
            wins = max(0, self.wins.value - 5) / 100, min(100, self.wins.value + 5) / 100
            goals = {"table_wins": wins, "turns": turns}
        return partial(tune, rules, self.names.value, goals, 20, self.games.value, self.bots.value)

    def result_html(self) -> Markup:
        return html("common.paragraph", html("workbench.action", 0, "Try these rules")) + shown(
            self.result
        )

    def clicked(self, number: int) -> None:
        sitting = self.sitting
        self.act(lambda: sitting.tweak(sitting.up_to_date(self.result.rules)), pause=True)


class TournamentTool(Tool):
    title = "Tournament"
    welcome = "Does skill pay? Each bot plays each other, from every seat. Search is slow."

    def inputs(self) -> list[w.Widget]:
        self.entrants = w.SelectMultiple(rows=3, description="Between")
        counts = [(f"{n} games", n) for n in (20, 100, 500)]
        self.games = w.Dropdown(options=counts, value=100, tooltip="How many games")
        return [self.entrants, self.games]

    def fill(self, game: type[Game]) -> None:
        quick = "random", *(own_bots(game) or ["greedy"])
        parts.refill(self.entrants, list(known_bots(game)), quick)

    def work(self, rules: Game) -> Callable[[], object]:
        if rules.players < 2:
            raise ParameterError("A tournament needs a game of two seats or more.")
        if len(self.entrants.value) < 2:
            raise ParameterError("Pick two bots or more, with Ctrl-click.")
        entrants = [*map(self.sitting.bot_for, self.entrants.value)]
        return partial(tournament, rules, entrants, self.games.value)


class RestrictionTool(PlayingTool):
    title, quick = "Ban a move", False
    welcome = "What is an action or a card worth? Pick one, and one seat will do without it."

    def inputs(self) -> list[w.Widget]:
        self.label = w.Combobox(description="Without", placeholder="pick a move")
        self._listing, self._listed = Background("labels"), ("", "")
        return [self.label, *super().inputs()]

    def prepare(self) -> None:
        if self._listed != (wanted := (self.sitting.version(self.rules).key, self.bots.value)):
            bots = self.sitting.bot_for(self.bots.value)
            self._listed, work = wanted, partial(offered_labels, self.rules, bots)
            self._listing.start(Job(self.rules, work, self._offer))

    def _offer(self, job: Job) -> None:
        self.label.options = job.result or self.label.options

    def work(self, rules: Game) -> Callable[[], object]:
        label, games = self.label.value.strip(), self.games.value
        bots = self.sitting.bot_for(self.bots.value)
        if not label:
            raise ParameterError("Pick a move to ban.")
        self.prepare()

        def ban() -> object:
            self._listing.wait()
            if (listed := self._listing.job) and listed.result and label not in listed.result:
                raise ParameterError(unknown("move called", label, listed.result))
            return restricted_play(rules, label, None, games, bots)

        return ban

    def stop(self) -> None:
        super().stop()
        if (job := self._listing.job) and not job.finished:
            job.stop()
            self._listed = "", ""

    def wait(self, seconds: float | None) -> None:
        self._listing.wait(seconds)
        super().wait(seconds)


TOOLS = (
    TrainTool,
    ReviewTool,
    LedgerTool,
    WorthTool,
    SweepTool,
    TuneTool,
    TournamentTool,
    RestrictionTool,
)
