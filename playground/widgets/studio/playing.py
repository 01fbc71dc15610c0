"""The game that a board is drawn for: what it finds amiss, playing it, and comparing two maps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module

import ipywidgets as w
import networkx as nx

from playground.boards.board import Board
from playground.boards.editing.draft import Draft, Sheet, Target
from playground.engine.errors import BoardError, ParameterError, PlaygroundError, explain, listing
from playground.engine.game import Game, as_rules, parameters
from playground.files import StrPath
from playground.lab.maps import compare_maps
from playground.lab.running.jobs import Background, Job
from playground.markup import html, shown
from playground.match import Match
from playground.widgets import parts
from playground.widgets.notices import Change
from playground.widgets.panel import Panel
from playground.widgets.workbench.bench import Workbench, workbench

Fault = tuple[Target, str]
MOST_MARKED = 200
STOP, CLOSE = range(2)


class Playing:
    def __init__(
        self,
        draft: Draft,
        game: Game | type[Game] | None,
        journal: StrPath | bool,
        act: Callable[[Change], None],
    ) -> None:
        self._draft, self._journal = draft, journal
        self.bench: Workbench | None = None
        self.background = Background("Compare")
        self._benches: dict[type[Game], Workbench] = {}
        self._originals: dict[Sheet, Board] = {}
        games = [as_rules(game)] if game else _games_with_boards()
        self.game = w.Dropdown(options=[(type(x).__name__, x) for x in games], description="Game")
        self.game.observe(lambda _: self._follow_game(act), "value")
        self.controls = [
            self.game,
            parts.button("Play", "Play on this board", lambda: act(self._play), "play"),
            parts.button("Compare", "Compare with the original", lambda: act(self._compare)),
        ]
        self.results, self.below = Panel("results", self._clicked).add_class("pg-maps"), w.VBox()
        self._follow_game(lambda change: None)

    def _follow_game(self, act: Callable[[Change], None]) -> None:
        self._draft.mend = getattr(self.game.value, "mend_board", None)
        if self._draft.now.sheet in self._originals:
            act(lambda: None)

    def note_original(self) -> None:
        """Keep a board that was just opened, to compare with; and pick a game that it suits."""
        if (sheet := self._draft.now.sheet) not in self._originals:
            board, games = self._draft.board, [rules for _, rules in self.game.options]
            suited = (rules for rules in games[::-1] if board and not _refusal(rules, board))
            self.game.value = next(suited, self.game.value)
            self._originals[sheet] = board

    def inherit_original(self, earlier: Sheet) -> None:
        self._originals[self._draft.now.sheet] = self._originals[earlier]

    def faults(self) -> list[Fault]:
        graph, rules = self._draft.graph, self.game.value
        pieces = sorted(nx.connected_components(graph), key=len, reverse=True)
        apart = [cell for cell in graph if cell not in pieces[0]][:MOST_MARKED]
        found: list[Fault] = [((cell,), "") for cell in apart[1:]]
        found += [((cell,), f"{listing(apart, 5)}: cut off from the rest.") for cell in apart[:1]]
        if hasattr(rules, "board_faults") and graph:
            return [*found, *rules.board_faults(graph)]
        refusal = _refusal(rules, self._draft.board) if rules and graph and not apart else ""
        return [*found, ((), refusal)] if refusal else found

    def _rules(self) -> Game:
        if doubts := self._draft.doubts:
            raise BoardError(f"First settle whether {doubts[0][0]} and {doubts[0][1]} touch.")
        if self.game.value is None or not self._draft.graph:
            raise PlaygroundError("Draw a board, and choose a game that has a parameter `board`.")
        rules: Game = self.game.value.replace(board=self._draft.board)
        return rules

    def _play(self) -> str:
        """A game that was played on an earlier drawing stays, as another line."""
        rules = self._rules()
        if (bench := self._benches.get(type(rules))) is None:
            bench = self._benches[type(rules)] = workbench(rules, journal=self._journal)
        elif bench.rules != rules:
            screen, match = bench._shown, Match(rules, bench.match.seed)
            screen.act(partial(screen.room.open, match, None, "new board"), True, at_table=True)
        self.bench, self.below.children = bench, [bench]
        earlier = " Earlier games are under Line." if len(bench._shown.room.lines) > 1 else ""
        return f"The workbench is open under the studio: scroll down to it.{earlier}"

    def _compare(self) -> str:
        rules, original = self._rules(), self._originals[self._draft.now.sheet]
        if not original:
            raise BoardError("This board was drawn from nothing. Open one, then change it.")
        work = partial(compare_maps, rules, original, self._draft.board)
        self.results.show(html("studio.comparing", None, STOP))
        self.background.start(Job(rules, work, self._news))
        return "The comparison comes under the studio: scroll down to it."

    def _news(self, job: Job) -> None:
        if job is not self.background.job:
            return
        if not job.finished:
            self.results.show(html("studio.comparing", job.progress, STOP))
            return
        found = shown(job.result) if job.result else ""
        error = html("workbench.error", explain(job.error)) if job.error else ""
        self.results.show(html("studio.compared", found, error, CLOSE))

    def _clicked(self, kind: str, action: int) -> None:
        if action == STOP:
            self.background.stop()
        else:
            self.results.show("")

    def close(self) -> None:
        self.background.stop()
        for bench in self._benches.values():
            bench.close()


def _refusal(rules: Game, board: Board) -> str:
    try:
        rules.replace(board=board)
    except ParameterError as error:
        return str(error).removeprefix(f"board cannot be {board!r:.80}: ")
    return ""


def _games_with_boards() -> list[Game]:
    """List the bundled games that take a board of one's own, those that ask least of it first."""
    bundled = import_module("playground.games")
    games = (getattr(bundled, name) for name in bundled.__all__)
    taking = [game() for game in games if getattr(parameters(game).get("board"), "custom", None)]
    return sorted(taking, key=lambda rules: rules.players)
