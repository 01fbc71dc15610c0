"""The Playtest card: bot games in the background, beside those of the baseline rules."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import ipywidgets as w

from playground.engine.errors import PlaygroundError, explain
from playground.engine.game import Game
from playground.engine.match import Match
from playground.engine.players import known_bots, own_bots
from playground.lab.batches import Games, Job, Trial
from playground.lab.compare import Comparison
from playground.lab.playtest import Playtest, trial
from playground.lab.running import seeds_for
from playground.lab.tables import comparison_html, playtest_html
from playground.lab.workers import stream
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.table import Table, replayed
from playground.widgets.tools import Opener

if TYPE_CHECKING:
    Request = tuple[Trial, Trial, range]

REDRAW_SECONDS = 0.2
ODD_GAMES = ("shortest game", "longest game", "biggest comeback", "pair, where they part")
WELCOME = "Change a rule, and bots will play it against the baseline. Or press Run."


class PlaytestCard:
    """At most one thread works, on the latest request; it ends when there is none left."""

    def __init__(self, table: Table, rebase: Callable[[], None], open_game: Opener) -> None:
        self._table, self._open_game, rules = table, open_game, table.rules
        self.results: Playtest | Comparison | None = None
        self.error: Exception | None = None
        self._rules = self._baseline = rules
        self._lock, self._stop = threading.RLock(), threading.Event()
        self._request: Request | None = None
        self._thread: threading.Thread | None = None
        self._known: tuple[Trial, Games] | None = None  # The baseline's games, once complete.

        default = next(iter(own_bots(rules)), "random")
        self.bots = w.Dropdown(options=list(known_bots(rules)), value=default, description="Bots")
        self.games = w.Dropdown(
            options=[100, 400, 1000, 4000, 20000], value=400, description="Games"
        )
        self.run = parts.button("Run", "Let the bots play", self.start, "flask")
        self.halt = parts.button("Stop", "Stop the playtest", self.stop, "stop")
        self.rebase = parts.button(
            "Make baseline", "Compare further tweaks with these rules", rebase
        )
        self.panel = Panel("results", lambda kind, number: self._open(number))
        self.panel.show(f'<p class="pg-empty">{WELCOME}</p>')
        self.halt.disabled = self.rebase.disabled = True
        for dropdown in (self.bots, self.games):
            dropdown.observe(lambda _: self.start(), "value")
        self.start_from = w.Dropdown(
            options=[("the setup", False), ("this position", True)], description="from"
        )
        self.start_from.observe(lambda _: self.start(), "value")
        controls = self.bots, self.games, self.start_from, self.run, self.halt, self.rebase
        self.box = w.VBox([parts.row(*controls), self.panel])

    def follow(self, rules: Game, baseline: Game) -> None:
        """Start again if the rules have changed."""
        self.rebase.disabled = rules == baseline
        if (rules, baseline) != (self._rules, self._baseline):
            self._rules, self._baseline = rules, baseline
            self.start()

    def keep_results_for(self, rules: Game) -> None:
        """Do not start again merely because one of the games just played is being opened."""
        sides = (self.results.a, self.results.b) if isinstance(self.results, Comparison) else ()
        if any(side.rules == rules for side in sides):
            self._rules = rules

    def start(self) -> None:
        try:
            before, after = (
                trial(self._start(r), self.bots.value) for r in (self._baseline, self._rules)
            )
        except PlaygroundError as error:
            self.stop()
            return self.panel.show(parts.error_html(str(error)))
        with self._lock:
            self._stop.set()
            self._request = before, after, seeds_for(0, self.games.value)
            self.results, self.error, self.halt.disabled = None, None, False
            self.panel.show(
                '<p class="pg-empty"><progress></progress>The bots are sitting down…</p>'
            )
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="playtest", daemon=True)
                self._thread.start()

    def _start(self, rules: Game) -> Game | Match:
        match = self._table.match
        if not self.start_from.value:
            return rules
        if self._table.viewer is not None:
            raise PlaygroundError("A playtest from here sees every card: view as designer first.")
        again = match if rules == match.rules else replayed(match, rules)[0]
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
            if not self.halt.disabled:
                self._stop.set()
                self._request, self.halt.disabled = None, True
                self._draw("Stopped early, so there is no verdict.", final=False)

    def wait(self, seconds: float | None = None) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _work(self) -> None:
        while True:
            with self._lock:
                request, self._request, self._stop = self._request, None, threading.Event()
                if request is None or not threading.main_thread().is_alive():
                    self._thread = None
                    return
                stop = self._stop
            try:
                self._play(*request, stop)
            except Exception as error:
                with self._lock:
                    if not stop.is_set():
                        self.error, self.halt.disabled = error, True
                        self.panel.show(parts.error_html(explain(error)))

    def _play(self, before: Trial, after: Trial, seeds: range, stop: threading.Event) -> None:
        known = self._known
        reused = known[1] if known and known[0] == before and len(known[1]) >= len(seeds) else None
        trials = [after] if reused or before == after else [after, before]
        played, drawn = [Games() for _ in trials], 0.0
        baseline = reused if reused and before != after else played[-1]
        for batch in stream(Job(trials), seeds, stop=stop):
            with self._lock:
                if stop.is_set() or not threading.main_thread().is_alive():
                    return
                for total, more in zip(played, batch, strict=True):
                    total.extend(more)
                done = seeds[: len(played[0])]
                a, b = Playtest(before, done, baseline), Playtest(after, done, played[0])
                self.results = b if before == after else Comparison(a, b)
                if done == seeds:
                    self._known, self.halt.disabled = (before, baseline), True
                    self._draw("", final=True)
                elif time.monotonic() > drawn + REDRAW_SECONDS:
                    bar = f'<progress value="{len(done)}" max="{len(seeds)}"></progress>'
                    self._draw(f"{bar}Playing: the figures may still move.", final=False)
                    drawn = time.monotonic()

    def _draw(self, status: str, final: bool) -> None:
        results, html = self.results, ""
        if isinstance(results, Comparison):
            html = comparison_html(results, final)
        elif results is not None:
            html = playtest_html(results)
        offered = [True, True, hasattr(self._rules, "score"), isinstance(results, Comparison)]
        buttons = (
            f'<button data-action="{n}">{ODD_GAMES[n]}</button>' for n in range(4) if offered[n]
        )
        html += f"<p>Put on the table: {' '.join(buttons)}</p>" * final
        self.panel.show(f'<p class="pg-empty">{status}</p>' * bool(status) + html)
