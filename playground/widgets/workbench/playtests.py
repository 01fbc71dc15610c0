"""The Playtest card: bot games in the background, beside those of the baseline rules."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from playground.bots.names import default_bot, known_bots
from playground.engine.errors import PlaygroundError, explain
from playground.engine.game import Game
from playground.lab.compare import Comparison, comparison_html
from playground.lab.live import play_live
from playground.lab.playtest import Playtest, trial
from playground.lab.running.jobs import Background, Job
from playground.markup import html, shown
from playground.match import Match, replay
from playground.rooms.room import Room
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.tools import Opener

ODD_GAMES = ("shortest game", "longest game", "biggest comeback", "pair, where they part")
WELCOME = "Change a rule, and bots will play it against the baseline. Or press Run."


class PlaytestCard:
    """Each tweak starts a job in place of the last."""

    def __init__(self, room: Room, rebase: Callable[[], None], open_game: Opener) -> None:
        self._room, self._open_game, rules = room, open_game, room.rules
        self._rules = self._baseline = rules
        self.background = Background("playtest")
        self._lock = threading.RLock()  # So that an old job does not draw over a new one.
        self._known: Playtest | None = None  # The baseline's games, once complete.

        default = default_bot(type(rules), quick=True)
        self.bots = w.Dropdown(
            options=list(known_bots(type(rules))), value=default, description="Bots"
        )
        self.games = w.Dropdown(
            options=[100, 400, 1000, 4000, 20000], value=400, description="Games"
        )
        self.run_button = parts.button("Run", "Let the bots play", self.start, "flask")
        self.stop_button = parts.button("Stop", "Stop the playtest", self.stop, "stop")
        self.rebase = parts.button(
            "Make baseline", "Compare further tweaks with these rules", rebase
        )
        self.panel = Panel("results", lambda kind, number: self._open(number))
        self.panel.show(html("workbench.remark", WELCOME))
        self.stop_button.disabled = self.rebase.disabled = True
        for dropdown in (self.bots, self.games):
            dropdown.observe(lambda _: self.start(), "value")
        self.start_from = w.Dropdown(
            options=[("the setup", False), ("this position", True)], description="from"
        )
        self.start_from.observe(lambda _: self.start(), "value")
        controls = (
            self.bots,
            self.games,
            self.start_from,
            self.run_button,
            self.stop_button,
            self.rebase,
        )
        self.box = w.VBox([parts.row(*controls), self.panel])

    @property
    def results(self) -> Playtest | Comparison | None:
        return self.background.job.result if self.background.job else None

    @property
    def error(self) -> Exception | None:
        job = self.background.job
        return job.error if job and not job.stopped else None

    def follow(self, rules: Game, baseline: Game) -> None:
        """Start again if the rules have changed."""
        self.rebase.disabled = rules == baseline
        if (rules, baseline) != (self._rules, self._baseline):
            self._rules, self._baseline = rules, baseline
            self.start()

    def keep_results_for(self, rules: Game) -> None:
        """Do not start again merely because one of the games just played is being opened."""
        results = self.results
        sides = (results.a, results.b) if isinstance(results, Comparison) else ()
        if any(side.rules == rules for side in sides):
            self._rules = rules

    def start(self) -> None:
        try:
            before, after = (
                trial(self._start(r), self.bots.value) for r in (self._baseline, self._rules)
            )
        except PlaygroundError as error:
            self.stop()
            return self.panel.show(html("workbench.error", str(error)))
        work = partial(play_live, before, after, self.games.value, self._known)
        with self._lock:
            self.stop_button.disabled = False
            self.panel.show(html("workbench.progress", "The bots are sitting down…"))
            self.background.start(Job(self._rules, work, self._show))

    def _start(self, rules: Game) -> Game | Match:
        match = self._room.match
        if not self.start_from.value:
            return rules
        if self._room.viewer is not None:
            raise PlaygroundError("A playtest from here sees every card: view as designer first.")
        again = match if rules == match.rules else replay(match, rules).match
        if len(again.moves) < len(match.moves):
            raise PlaygroundError("The baseline rules cannot reach this position.")
        return again

    def _open(self, number: int) -> None:
        """Put one of the playtest's odd games on the table."""
        results, name = self.results, ODD_GAMES[number]
        if isinstance(results, Comparison) and number == 3 and (pair := results.parting()):
            self._open_game(results.a.match(pair.row), pair.move, "baseline, where they part")
            self._open_game(results.b.match(pair.row), pair.move, "changed, where they part")
        elif results is not None and number < 3:
            games = results.b if isinstance(results, Comparison) else results
            self._open_game((games.shortest, games.longest, games.comeback)[number](), None, name)

    def stop(self) -> None:
        with self._lock:
            if not self.stop_button.disabled:
                self.background.stop()
                self.stop_button.disabled = True
                remark = html("workbench.remark", "Stopped early, so there is no verdict.")
                self.panel.show(remark, self._figures(final=False))

    def _show(self, job: Job) -> None:
        with self._lock:
            if job.stopped:
                return
            self.stop_button.disabled = job.finished
            if job.error:
                self.panel.show(html("workbench.error", explain(job.error)))
            elif job.finished:
                compared = isinstance(job.result, Comparison)
                self._known = job.result.a if compared else job.result
                can = True, True, hasattr(job.rules, "score"), compared
                names = [
                    name if offered else "" for name, offered in zip(ODD_GAMES, can, strict=True)
                ]
                self.panel.show(self._figures(final=True), html("workbench.odd_games", names))
            else:
                bar = html(
                    "workbench.progress", "Playing: the figures may still move.", job.progress
                )
                self.panel.show(bar, self._figures(final=False))

    def _figures(self, final: bool) -> str:
        if isinstance(results := self.results, Comparison):
            return comparison_html(results, final)
        return "" if results is None else shown(results)
