"""The lab's other tabs: each is a few inputs, and a function of the lab run in the background."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import default_bot, known_bots, own_bots
from playground.engine.errors import ParameterError, explain
from playground.engine.game import Game, parameters
from playground.engine.params import BaseParam
from playground.lab.restricted import restricted_play
from playground.lab.review.report import summary_with_buttons
from playground.lab.review.review import review
from playground.lab.running.jobs import Background, Job
from playground.lab.sweep import sweep
from playground.lab.tournament import tournament
from playground.lab.tune import tune
from playground.markup import html, shown
from playground.match import Match
from playground.widgets import parts
from playground.widgets.panel import Panel

Opener = Callable[[Match, int | None, str], None]  # Puts a game on the table, at a move, by a name.
SWEEP_STEPS = 7


class Tool:
    """A tab. Subclasses give `inputs`, and `work`, which reads them and asks the lab."""

    title = welcome = ""

    def __init__(self, rules: Callable[[], Game], open_game: Opener) -> None:
        self.rules, self.open_game = rules, open_game
        self.background = Background(self.title)
        self.run_button = parts.button("Run", f"Run: {self.title}", self.start, "flask")
        self.stop_button = parts.button("Stop", f"Stop: {self.title}", self.stop, "stop")
        self.stop_button.disabled = True
        self.panel = Panel("results", lambda kind, number: self.clicked(number))
        self.panel.show(html("workbench.remark", self.welcome))
        self.box = w.VBox(
            [parts.row(*self.inputs(), self.run_button, self.stop_button), self.panel]
        )

    @property
    def result(self) -> Any:
        return self.background.job and self.background.job.result

    @property
    def error(self) -> Exception | None:
        return self.background.job.error if self.background.job else None

    def inputs(self) -> list[w.Widget]:
        return []

    def work(self, rules: Game) -> object:
        raise NotImplementedError

    def result_html(self) -> Markup:
        return shown(self.result)

    def clicked(self, number: int) -> None:
        """Act on a button in the results."""

    def start(self) -> None:
        if self.run_button.disabled:
            return
        self.run_button.disabled, self.stop_button.disabled, rules = True, False, self.rules()
        self.panel.show(html("workbench.progress", "Starting…"))
        self.background.start(Job(rules, partial(self.work, rules), self._show))

    def stop(self) -> None:
        self.background.stop()

    def _show(self, job: Job) -> None:
        if not job.finished and job.progress:
            return self.panel.show(html("workbench.progress", job.progress.title, job.progress))
        try:
            if job.error:
                raise job.error
            stopped = html("workbench.remark", "Stopped early.") if job.stopped else ""
            self.panel.show(stopped, "" if job.result is None else self.result_html())
        except Exception as error:
            self.panel.show(html("workbench.error", explain(error)))
            raise
        finally:
            self.run_button.disabled, self.stop_button.disabled = False, True

    def _bots_and_games(self, quick: bool = True) -> list[w.Widget]:
        rules = self.rules()
        bot = default_bot(type(rules), quick)
        self.bots = w.Dropdown(options=list(known_bots(type(rules))), value=bot, description="with")
        self.games = w.Dropdown(
            options=[(f"{n} games", n) for n in (50, 200, 1000, 5000)], value=200
        )
        return [self.bots, self.games]

    def _variables(self) -> dict[str, list[Any]]:
        found = {n: steps(param) for n, param in parameters(type(self.rules())).items()}
        return {name: values for name, values in found.items() if len(values) > 1}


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


class ReviewTool(Tool):
    title = "Review"
    welcome = "Look for unfair seats, stalls, pointless options and more. It takes up to a minute."

    def work(self, rules: Game) -> object:
        return review(rules)

    def result_html(self) -> Markup:
        return summary_with_buttons(self.result)

    def clicked(self, number: int) -> None:
        finding = self.result.findings[number]
        self.open_game(finding.game, len(finding.match.moves), f"example of {finding.kind}")


class SweepTool(Tool):
    title = "Sweep"
    welcome = "See what a parameter does across its whole range."

    def inputs(self) -> list[w.Widget]:
        names = list(self._variables())
        self.first = w.Dropdown(options=names, description="Vary")
        self.second = w.Dropdown(
            options=[("nothing else", ""), *zip(names, names, strict=True)], description="and"
        )
        return [self.first, self.second, *self._bots_and_games()]

    def work(self, rules: Game) -> object:
        values = {
            n: v for n, v in self._variables().items() if n in (self.first.value, self.second.value)
        }
        allowed = {n: [x for x in v if _allows(rules, n, x)] for n, v in values.items()}
        return sweep(rules, allowed, self.games.value, self.bots.value)

    def result_html(self) -> Markup:
        heading = html("common.paragraph", repr(self.result).partition("\n")[0])
        return heading + Markup(self.result.chart().image("The sweep"))


def _allows(rules: Game, name: str, value: Any) -> bool:
    try:
        rules.replace(**{name: value})
    except ParameterError:
        return False
    return True


class TuneTool(Tool):
    title = "Tune"
    welcome = "Pick the parameters that may change (Ctrl-click for several), and set your goals."

    def inputs(self) -> list[w.Widget]:
        names = list(self._variables())
        self.names = w.SelectMultiple(options=names, value=names[:1], rows=3, description="Change")
        self.gap = w.BoundedIntText(2, min=0, max=100, description="Seats within (%)")
        self.least = w.BoundedIntText(0, max=10**6, description="Turns from")
        self.most = w.BoundedIntText(self.rules().max_turns, max=10**6, description="to")
        return [self.names, self.gap, self.least, self.most, *self._bots_and_games()]

    def work(self, rules: Game) -> object:
        goals = {
            "seat_gap": (0, self.gap.value / 100),
            "turns": (self.least.value, self.most.value),
        }
        return tune(rules, self.names.value, goals, 20, self.games.value, self.bots.value)

    def result_html(self) -> Markup:
        return shown(self.result) + html("workbench.action", 0, "Try these rules")

    def clicked(self, number: int) -> None:
        self.open_game(Match(self.result.rules), None, "tuned rules")


class TournamentTool(Tool):
    title = "Tournament"
    welcome = "Does skill pay? Each bot plays each other, from every seat. Search is slow."

    def inputs(self) -> list[w.Widget]:
        names = list(known_bots(type(self.rules())))
        quick = (
            ["random", *own_bots(type(self.rules()))] if own_bots(type(self.rules())) else names[:2]
        )
        self.entrants = w.SelectMultiple(options=names, value=quick, rows=3, description="Between")
        self.games = w.Dropdown(options=[(f"{n} games", n) for n in (20, 100, 500)], value=100)
        return [self.entrants, self.games]

    def work(self, rules: Game) -> object:
        return tournament(rules, self.entrants.value, self.games.value)


class RestrictionTool(Tool):
    title = "Ban a move"
    welcome = "What is an action or a card worth? Type its label, and one seat will do without it."

    def inputs(self) -> list[w.Widget]:
        self.label = w.Text(description="Without", placeholder="a move's label")
        return [self.label, *self._bots_and_games(quick=False)]

    def work(self, rules: Game) -> object:
        label = self.label.value.strip()
        return restricted_play(rules, label, None, self.games.value, self.bots.value)


TOOLS = (ReviewTool, SweepTool, TuneTool, TournamentTool, RestrictionTool)
