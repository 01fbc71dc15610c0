"""The lab's other tabs: each is a few inputs, and a function of the lab run in the background."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

import playground as pg
from playground.drawing.scene import escape
from playground.engine.errors import ParameterError, explain
from playground.engine.game import Game, parameters
from playground.engine.match import Match
from playground.engine.params import Param
from playground.engine.players import known_bots, own_bots
from playground.lab.running import OVERSEER, Overseer
from playground.widgets import parts
from playground.widgets.panel import Panel

Opener = Callable[[Match, int | None, str], None]  # Puts a game on the table, at a move, by a name.
SWEEP_STEPS = 7


class Tool:
    """A tab. Subclasses give `inputs`, and `job`, which reads them and returns the work to do."""

    title = welcome = ""

    def __init__(self, rules: Callable[[], Game], open_game: Opener) -> None:
        self.rules, self.open_game = rules, open_game
        self.result: Any = None
        self.error: Exception | None = None
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._reported = 0.0
        self.run = parts.button("Run", f"Run: {self.title}", self.start, "flask")
        self.halt = parts.button("Stop", f"Stop: {self.title}", self.stop, "stop")
        self.halt.disabled = True
        self.panel = Panel("results", lambda kind, number: self.clicked(number))
        self.panel.show(f'<p class="pg-empty">{self.welcome}</p>')
        self.box = w.VBox([parts.row(*self.inputs(), self.run, self.halt), self.panel])

    def inputs(self) -> list[Any]:
        return []

    def job(self, rules: Game) -> Callable[[], Any]:
        raise NotImplementedError

    def html(self) -> str:
        return str(self.result._repr_html_())

    def clicked(self, number: int) -> None:
        """Act on a button in the results."""

    def start(self) -> None:
        if self._thread and self._thread.is_alive():
            return
        self.result, self.error, self._stop = None, None, threading.Event()
        self.run.disabled, self.halt.disabled = True, False
        self.panel.show('<p class="pg-empty"><progress></progress>Starting…</p>')
        self._thread = threading.Thread(target=self._work, args=[self.rules()], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _work(self, rules: Game) -> None:
        OVERSEER.set(Overseer(self._stop, self._report))
        try:
            with contextlib.suppress(KeyboardInterrupt):
                self.result = self.job(rules)()
            stopped = '<p class="pg-empty">Stopped early.</p>' * self._stop.is_set()
            self.panel.show(stopped + ("" if self.result is None else self.html()))
        except Exception as error:
            self.error = error
            self.panel.show(parts.error_html(explain(error)))
        finally:
            self.run.disabled, self.halt.disabled = False, True

    def _report(self, title: str, done: int, total: int) -> None:
        if time.monotonic() > self._reported + 0.2:
            self._reported = time.monotonic()
            bar = f'<progress value="{done}" max="{total}"></progress>'
            self.panel.show(f'<p class="pg-empty">{bar}{escape(title)}</p>')

    def _bots_and_games(self, default: str = "random") -> list[Any]:
        rules = self.rules()
        bot = next(iter(own_bots(rules)), default)
        self.bots = w.Dropdown(options=list(known_bots(rules)), value=bot, description="with")
        self.games = w.Dropdown(
            options=[(f"{n} games", n) for n in (50, 200, 1000, 5000)], value=200
        )
        return [self.bots, self.games]

    def _variables(self) -> dict[str, list[Any]]:
        found = {n: steps(param) for n, param in parameters(type(self.rules())).items()}
        return {name: values for name, values in found.items() if len(values) > 1}


def steps(param: Param[Any]) -> list[Any]:
    """Pick values across a parameter's whole range.

    >>> steps(Param(1, low=0, high=3, choices=["unlimited"]))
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

    def job(self, rules: Game) -> Callable[[], Any]:
        return partial(pg.review, rules)

    def html(self) -> str:
        return str(self.result._repr_html_(buttons=True))

    def clicked(self, number: int) -> None:
        finding = self.result.findings[number]
        self.open_game(finding.game, len(finding.match.moves), f"example of {finding.kind}")


class SweepTool(Tool):
    title = "Sweep"
    welcome = "See what a parameter does across its whole range."

    def inputs(self) -> list[Any]:
        names = list(self._variables())
        self.first = w.Dropdown(options=names, description="Vary")
        self.second = w.Dropdown(
            options=[("nothing else", ""), *zip(names, names, strict=True)], description="and"
        )
        return [self.first, self.second, *self._bots_and_games()]

    def job(self, rules: Game) -> Callable[[], Any]:
        values = {
            n: v for n, v in self._variables().items() if n in (self.first.value, self.second.value)
        }
        allowed = {n: [x for x in v if _allows(rules, n, x)] for n, v in values.items()}
        return partial(pg.sweep, rules, allowed, self.games.value, self.bots.value)

    def html(self) -> str:
        heading = escape(repr(self.result).partition("\n")[0])
        return f"<p>{heading}</p>{self.result.chart().image('The sweep')}"


def _allows(rules: Game, name: str, value: Any) -> bool:
    try:
        rules.replace(**{name: value})
    except ParameterError:
        return False
    return True


class TuneTool(Tool):
    title = "Tune"
    welcome = "Pick the parameters that may change (Ctrl-click for several), and set your goals."

    def inputs(self) -> list[Any]:
        names = list(self._variables())
        self.names = w.SelectMultiple(options=names, value=names[:1], rows=3, description="Change")
        self.gap = w.BoundedIntText(2, min=0, max=100, description="Seats within (%)")
        self.least = w.BoundedIntText(0, max=10**6, description="Turns from")
        self.most = w.BoundedIntText(self.rules().max_turns, max=10**6, description="to")
        return [self.names, self.gap, self.least, self.most, *self._bots_and_games()]

    def job(self, rules: Game) -> Callable[[], Any]:
        goals = {
            "seat_gap": (0, self.gap.value / 100),
            "turns": (self.least.value, self.most.value),
        }
        return partial(
            pg.tune, rules, self.names.value, goals, 20, self.games.value, self.bots.value
        )

    def html(self) -> str:
        return f'{super().html()}<button data-action="0">Try these rules</button>'

    def clicked(self, number: int) -> None:
        self.open_game(Match(self.result.rules), None, "tuned rules")


class TournamentTool(Tool):
    title = "Tournament"
    welcome = "Does skill pay? Each bot plays each other, from every seat. Search is slow."

    def inputs(self) -> list[Any]:
        names = list(known_bots(self.rules()))
        quick = ["random", *own_bots(self.rules())] if own_bots(self.rules()) else names[:2]
        self.entrants = w.SelectMultiple(options=names, value=quick, rows=3, description="Between")
        self.games = w.Dropdown(options=[(f"{n} games", n) for n in (20, 100, 500)], value=100)
        return [self.entrants, self.games]

    def job(self, rules: Game) -> Callable[[], Any]:
        return partial(pg.tournament, rules, self.entrants.value, self.games.value)


class RestrictionTool(Tool):
    title = "Ban a move"
    welcome = "What is an action or a card worth? Type its label, and one seat will do without it."

    def inputs(self) -> list[Any]:
        self.label = w.Text(description="Without", placeholder="a move's label")
        return [self.label, *self._bots_and_games("greedy")]

    def job(self, rules: Game) -> Callable[[], Any]:
        label = self.label.value.strip()
        return partial(pg.restricted_play, rules, label, None, self.games.value, self.bots.value)


TOOLS = (ReviewTool, SweepTool, TuneTool, TournamentTool, RestrictionTool)
