"""The Playtest tab, and its verdict under the rules: bot games beside those of the baseline."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from playground.bots.names import default_bot, known_bots
from playground.bots.seating import Bot
from playground.engine.errors import PlayError, PlaygroundError, explain
from playground.engine.game import Game
from playground.lab.compare import Comparison, Parting, comparison_html
from playground.lab.live import play_live
from playground.lab.playtest import Playtest, trial
from playground.lab.running.jobs import Background, Job
from playground.lab.running.runner import Runner
from playground.markup import html, shown
from playground.match import Match, history_of, replay
from playground.pages.display import match_html
from playground.rooms.branches import grafted, same_start
from playground.rooms.sitting import Sitting
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act

PAIR, BASELINES, CHANGED, FIGURES = range(3, 7)  # Buttons, after those of three odd games.
ODD_GAMES = ("shortest game", "longest game", "biggest comeback", "pair, where they part")
WELCOME = "Change a rule, and bots will play it against the baseline."
PLAYING = "Playing: the figures may still move."
STOPPED = "Stopped early, so there is no verdict."
NO_BASELINE = "The earlier code fails, so there is nothing to compare this with."


class PlaytestCard:
    """Each tweak starts a job in place of the last."""

    def __init__(
        self, sitting: Sitting, act: Act, select: Callable[[str], None], on_kept: Callable[[], None]
    ) -> None:
        self._sitting, self._room, self._act, self._on_kept = sitting, sitting.room, act, on_kept
        self._asked = self._question()
        self._background = Background("playtest")
        self._lock = threading.RLock()  # So that an old job does not draw over a new one.
        self._known: tuple[str, Playtest] | None = None  # A baseline's version, and all its games.
        self._pair: Parting | None = None
        self._starts: list[Game | Match] = []  # What the baseline and the change were played from.
        self._showing = False
        self._position = ""  # In words, if the games start from one.

        self.bots = w.Dropdown(description="Bots")
        self.games = w.Dropdown(
            options=[100, 400, 1000, 4000, 20000], value=400, description="Games"
        )
        self.start_from = w.Dropdown(
            options=[("the setup", False), ("this position", True)], description="from"
        )
        for dropdown in (self.bots, self.games, self.start_from):
            dropdown.observe(lambda _: None if self._showing else self.start(), "value")
        self.run_button = parts.button("Run", "Let the bots play", self.start, "flask")
        self.stop_button = parts.button("Stop", "Stop the playtest", self.stop, "stop")
        self.stop_button.disabled = True
        self.rebase = parts.button(
            "Make baseline",
            "Compare further tweaks with these rules",
            lambda: act(lambda: sitting.rebase(self._room.rules), pause=True),
        )
        self.panel = Panel("results", lambda kind, number: self._clicked(number))
        self.verdict = Panel("verdict", lambda kind, number: select("Playtest"))
        self._say(html("workbench.remark", WELCOME))
        inputs = self.bots, self.games, self.start_from
        buttons = self.run_button, self.stop_button, self.rebase
        self._staleness = Panel("stale")
        self.box = parts.page(parts.row(*inputs, *buttons), self._staleness, self.panel)

    @property
    def results(self) -> Playtest | Comparison | None:
        return self._background.job.result if self._background.job else None

    @property
    def error(self) -> Exception | None:
        job = self._background.job
        return job.error if job and not job.stopped else None

    def _question(self) -> tuple[str, str]:
        sitting = self._sitting
        return sitting.version(sitting.baseline).key, sitting.version(self._room.rules).key

    def show(self) -> None:
        """Start again if the rules or the baseline have changed."""
        game, question, self._showing = self._sitting.code.game, self._question(), True
        parts.refill(self.bots, list(known_bots(game)), default_bot(game, quick=True))
        self._showing, self.rebase.disabled = False, question[0] == question[1]
        if question != self._asked:
            self._asked = question
            self.start()
        start = self._starts[-1] if self._position else None
        has_moved = isinstance(start, Match) and not _is_same(start, self._room.match)
        self._staleness.show(html("workbench.stale", self._position, "one") if has_moved else "")

    def start(self) -> None:
        (baseline, changed), rules = self._question(), self._room.rules
        try:
            starts = [self._start(self._sitting.baseline if baseline != changed else rules)]
            starts.append(self._start(rules) if baseline != changed else starts[0])
        except PlaygroundError as error:
            self.stop()
            return self._say(html("workbench.error", str(error)))
        known = self._known[1] if self._known and self._known[0] == baseline else None
        sides = [(start, self._bot(start, alone=baseline == changed)) for start in starts]
        work = partial(_play, sides, self.games.value, known)
        with self._lock:
            self.stop_button.disabled, self._starts = False, starts
            room = self._room
            where = f"the position in turn {room.match.turns} of “{room.branch.name}”"
            self._position = where if self.start_from.value else ""
            self._staleness.show("")
            self._say(html("workbench.progress", "The bots are sitting down…"))
            self._background.start(Job(rules, work, partial(self._news, baseline, changed)))

    def _bot(self, start: Game | Match, alone: bool) -> Bot:
        """Give the chosen bot. If the earlier code lacks it, it is lent.

        The Train tab's bot plays only `alone`: the two sides of a comparison are trained alike.
        """
        if alone and callable(bot := self._sitting.bot_for(self.bots.value)):
            return bot
        own = known_bots(type(_rules_of(start)))
        return (known_bots(self._sitting.code.game) | own)[self.bots.value]

    def _start(self, rules: Game) -> Game | Match:
        match = self._room.match
        if not self.start_from.value:
            return rules
        if self._room.viewer is not None:
            raise PlaygroundError("A playtest from here sees every card: view as designer first.")
        again = match if rules == match.rules else replay(match, rules).match
        if len(again.moves) < len(match.moves):
            raise PlaygroundError("The baseline rules cannot reach this position.")
        if again.over:
            raise PlaygroundError("This game is over. Go back a few moves, then press Run.")
        return again

    def stop(self) -> None:
        with self._lock:
            if not self.stop_button.disabled:
                self._background.stop()
                self.stop_button.disabled = True
                self._say(html("workbench.remark", STOPPED), self._figures(final=False))

    def wait(self, seconds: float | None) -> None:
        self._background.wait(seconds)

    def _news(self, baseline: str, changed: str, job: Job) -> None:
        with self._lock:
            if job.stopped:
                return
            self.stop_button.disabled, results = job.finished, job.result
            if job.error:
                self.panel.show(html("workbench.error", explain(job.error)))
                self.verdict.show(html("workbench.verdict", "The playtest failed.", "See why"))
            elif not job.finished:
                title = PLAYING if results is not None or not job.progress else job.progress.title
                bar = html("workbench.progress", title, job.progress)
                self._say(bar, self._figures(final=False))
            else:
                compared = isinstance(results, Comparison)
                self._known = (baseline, results.a) if compared else (changed, results)
                alone = NO_BASELINE if baseline != changed else "This is the baseline."
                self._keep(results)
                self._show_figures()
                verdict = results.verdict if compared else alone
                verdict = f"From {self._position}: {verdict}" if self._position else verdict
                self.verdict.show(html("workbench.verdict", verdict, "See the figures"))

    def _keep(self, results: Playtest | Comparison) -> None:
        if self._sitting.keeper and not isinstance(self._starts[0], Match):
            self._sitting.keeper.keep_figures(results)
            self._on_kept()

    def _say(self, news: str, figures: str = "") -> None:
        self.panel.show(news, figures)
        self.verdict.show(news)

    def _figures(self, final: bool) -> str:
        if isinstance(results := self.results, Comparison):
            return comparison_html(results, final)
        return "" if results is None else shown(results)

    def _show_figures(self, remark: str = "") -> None:
        compared = isinstance(self.results, Comparison)
        can = True, True, hasattr(self._room.rules, "score"), compared
        names = [name if offered else "" for name, offered in zip(ODD_GAMES, can, strict=True)]
        remark = remark or (self._position and f"These games start from {self._position}.")
        self.panel.show(html("workbench.odd_games", names, remark), self._figures(final=True))

    def _clicked(self, button: int) -> None:
        if button == FIGURES:
            self._show_figures()
        elif button == PAIR:
            self._act(self._show_pair)
        else:
            self._act(lambda: self._open(button), pause=True, at_table=True)

    def _show_pair(self) -> None:
        results, viewer = self.results, self._room.viewer
        self._pair = pair = results.parting() if isinstance(results, Comparison) else None
        if pair is None:
            return self._show_figures("The pairs of games that were looked at never part.")
        sides = [
            match_html(history_of(match), match.view(viewer), latest=4, earlier=False)
            for match in (pair.a, pair.b)
        ]
        buttons = BASELINES, CHANGED, FIGURES
        self.panel.show(
            html("workbench.pair", pair.move if viewer is None else None, sides, buttons)
        )

    def _open(self, button: int) -> None:
        """Put one of the playtest's games on the table. That is no reason to play them again."""
        results, pair, move = self.results, self._pair, None
        if results is None:
            return
        games = results.b if isinstance(results, Comparison) else results
        if pair and isinstance(results, Comparison) and button in (BASELINES, CHANGED):
            side, name = (results.a, "baseline") if button == BASELINES else (games, "changed")
            match, move, name = side.match(pair.row), pair.move, f"{name}, where they part"
        else:
            match, name = (
                (games.shortest, games.longest, games.comeback)[button](),
                ODD_GAMES[button],
            )
        if isinstance(start := self._starts[button != BASELINES], Match):
            match, move = grafted(start, match), move and len(start.moves) + move
        self._room.open(match, move, name)
        self._room.notices.tell(f"From the playtest: {name}.")
        self._asked = self._question()


def _is_same(a: Match, b: Match) -> bool:
    return same_start(a, b) and a.moves == b.moves


def _rules_of(start: Game | Match) -> Game:
    return start.rules if isinstance(start, Match) else start


def _play(
    sides: list[tuple[Game | Match, Bot]], games: int, known: Playtest | None
) -> Playtest | Comparison:
    """An edit is often made because the code failed. Then the new code is played alone."""
    prepare = partial(trial, runner=Runner(0, None, None), retrained=sides[0] != sides[1])
    after = prepare(*sides[1])
    try:
        return play_live(prepare(*sides[0]), after, games, known)
    except PlayError:
        if type(_rules_of(sides[0][0])) is type(after.rules):
            raise
    return play_live(after, after, games, None)
