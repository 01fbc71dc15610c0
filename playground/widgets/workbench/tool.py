"""A tab of the lab: a few inputs, and a function of the lab run in the background."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.bots.names import default_bot, known_bots
from playground.engine.errors import PlaygroundError, explain
from playground.engine.game import Game
from playground.lab.running.jobs import Background, Job
from playground.markup import html, shown
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act


class Tool:
    """Subclasses make `inputs`, `fill` them for a game, and turn them into `work`."""

    title = welcome = ""
    shows_part = False  # Whether what a stopped job has found is worth showing: it has no verdict.
    stopped = "Stopped early, so there is no verdict."

    def __init__(self, sitting: Sitting, act: Act) -> None:
        self.sitting, self.act = sitting, act
        self._background = Background(self.title)
        self._game: type[Game] | None = None
        self._version = ""  # That of the rules that the job was run for.
        self.run_button = parts.button("Run", f"Run: {self.title}", self.start, "flask")
        self.stop_button = parts.button("Stop", f"Stop: {self.title}", self.stop, "stop")
        self.stop_button.disabled = True
        self.panel = Panel("results", lambda kind, number: self.clicked(number))
        self.panel.show(html("workbench.remark", self.welcome))
        self._staleness = Panel("stale")
        self.row = parts.row(*self.inputs(), self.run_button, self.stop_button)
        self.box = parts.page(self.row, self._staleness, self.panel)

    @property
    def rules(self) -> Game:
        return self.sitting.room.rules

    @property
    def result(self) -> Any:
        job = self._background.job
        return job.result if job and job.finished and (self.shows_part or not job.stopped) else None

    @property
    def error(self) -> Exception | None:
        job = self._background.job
        return job.error if job and not job.stopped else None

    def inputs(self) -> list[w.Widget]:
        return []

    def fill(self, game: type[Game]) -> None:
        """Offer what a definition of the game has: its parameters, its bots."""

    def prepare(self) -> None:
        """The tab is in sight."""

    def work(self, rules: Game) -> Callable[[], object]:
        """Read the inputs, or refuse them in the tab's own words."""
        raise NotImplementedError

    def result_html(self) -> Markup:
        return shown(self.result)

    def clicked(self, number: int) -> None:
        """Act on a button in the results."""

    def show(self) -> None:
        if type(self.rules) is not self._game:
            self._game = type(self.rules)
            self.fill(self._game)
        job, stale = self._background.job, ""
        if job and self._version != self.sitting.version(self.rules).key:
            same = repr(job.rules) == repr(self.rules)
            stale = html("workbench.stale", "earlier code" if same else f"{job.rules!r:.120}")
        self._staleness.show(stale)

    def start(self) -> None:
        if self.run_button.disabled:
            return
        try:
            job = Job(self.rules, self.work(self.rules), self._news)
        except PlaygroundError as error:
            self._staleness.show("")
            return self.panel.show(html("workbench.error", str(error)))
        self.run_button.disabled, self.stop_button.disabled = True, False
        self._version = self.sitting.version(self.rules).key
        self._staleness.show("")
        self.panel.show(html("workbench.progress", "Starting…"))
        self._background.start(job)

    def stop(self) -> None:
        if (job := self._background.job) and not job.finished:
            job.stop()

    def wait(self, seconds: float | None) -> None:
        self._background.wait(seconds)

    def progress_html(self, job: Job) -> Markup:
        return html("workbench.progress", job.progress and job.progress.title, job.progress)

    def _news(self, job: Job) -> None:
        if not job.finished:
            return self.panel.show(self.progress_html(job))
        try:
            if self.error:
                raise self.error
            stopped = html("workbench.remark", self.stopped)
            found = "" if self.result is None else self.result_html()
            self.panel.show(stopped if job.stopped else "", found)
        except Exception as error:
            self.panel.show(html("workbench.error", explain(error)))
            raise
        finally:
            self.run_button.disabled, self.stop_button.disabled = False, True


class PlayingTool(Tool):
    """A tool with a choice of `bots`, and of a number of `games`."""

    quick = True  # Whether random play will do for a game with no bot of its own.

    def inputs(self) -> list[w.Widget]:
        self.bots = w.Dropdown(description="with")
        counts = [(f"{n} games", n) for n in (50, 200, 1000, 5000)]
        self.games = w.Dropdown(options=counts, value=200, tooltip="How many games")
        return [self.bots, self.games]

    def fill(self, game: type[Game]) -> None:
        parts.refill(self.bots, list(known_bots(game)), default_bot(game, self.quick))
