"""The Story card: the score chart, and the lines of the game, which lead to their moves."""

from __future__ import annotations

from collections.abc import Callable
from weakref import WeakKeyDictionary

import ipywidgets as w

from playground.drawing.colours import ACCENT, FAINT, RULE, seat_colour
from playground.drawing.scene import Scene
from playground.engine.clauses import clauses
from playground.engine.errors import RulesError, explain
from playground.engine.game import Game
from playground.engine.play.copying import Copier
from playground.engine.play.turns import TurnLog
from playground.markup import html
from playground.match import history_of
from playground.rooms.room import Room
from playground.scores import scores
from playground.timeline import told
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.workbench.alerts import Act

WIDTH, HEIGHT = 228, 92


class StoryCard:
    def __init__(
        self,
        room: Room,
        act: Act,
        go_to_stop: Callable[[int], None],
        read_clause: Callable[[int], None],
    ) -> None:
        self._room = room
        self.lines = Panel(
            "story", lambda kind, n: (go_to_stop if kind == "stop" else read_clause)(n)
        )
        self.chart = Panel("chart")
        self.note = w.Text(
            placeholder="A note on this move", tooltip="Note", continuous_update=False
        )
        self.note.observe(lambda _: self._pin(act), "value")
        title = parts.row(parts.title("Story"))
        self.box = parts.card("story", title, self.chart, self.lines, self.note)
        self._told: object = None
        self._scores: WeakKeyDictionary[TurnLog, list[float]] = WeakKeyDictionary()

    @property
    def _pinned(self) -> str:
        room = self._room
        return " ".join(room.notes.get(room.cursor, "").splitlines()) if room.viewer is None else ""

    def _pin(self, act: Act) -> None:
        if (text := self.note.value) != self._pinned:
            act(lambda: self._room.note(text), pause=True)

    def show(self) -> None:
        room = self._room
        parts.hide(self.note, room.viewer is not None)
        self.note.value = self._pinned
        if room.awaited is not None:
            return self.hide()
        stops = room.stops
        if self._told != (story := (room.branch.tip, room.viewer, stops)):
            lines = told(history_of(room.branch.tip), room.viewer, stops)
            self.lines.show(html("workbench.story", lines, list(clauses(room.rules))))
            self._told = story
        self.lines.cursor = stops.index(room.cursor)
        # A score may read secrets, so only the designer sees it.
        charted = room.viewer is None and hasattr(room.rules, "score")
        self.chart.show(self._chart(room) if charted else "")

    def hide(self) -> None:
        self._told = None
        self.lines.show("")
        self.chart.show("")

    def _chart(self, room: Room) -> str:
        tip, points = room.branch.tip, []
        for log in history_of(tip).logs:
            if log.start.ready:
                if log not in self._scores:
                    self._scores[log] = _scores(Copier()(log.start.state))
                points.append((log.first, self._scores[log]))
        if tip.turns:
            points.append((len(room.branch.moves), _scores(tip.state)))
        return parts.svg(score_chart(tip.rules, points, room.cursor)) if points else ""


def _scores(state: Game) -> list[float]:
    try:
        return scores(state)
    except Exception as error:
        raise RulesError(f"score() must give a number or a dict. {explain(error)}") from error


def score_chart(rules: Game, points: list[tuple[int, list[float]]], cursor: int) -> Scene:
    """Draw each seat's score against the moves, with a mark at the present one."""
    scene = Scene(WIDTH, HEIGHT, title="Scores, move by move")
    values = [score for _, row in points for score in row]
    low, high, last = min(0, *values), max(1, *values), max(1, points[-1][0])

    def place(move: int, score: float) -> tuple[float, float]:
        return 26 + (WIDTH - 32) * move / last, 72 - 64 * (score - low) / (high - low)

    for level in (low, high):
        scene.line([place(0, level), place(last, level)], stroke=RULE)
        scene.text(21, place(0, level)[1], f"{level:.3g}", 10, FAINT, "end", fit=21)
    scene.text(26, 84, "score, move by move", 10, FAINT, "start")
    scene.line([place(cursor, low), place(cursor, high)], stroke=ACCENT, width=1.5)
    shown = [*points[: -1 : 1 + len(points) // WIDTH], points[-1]]
    for seat in range(rules.players):
        line = [place(move, scores[seat]) for move, scores in shown]
        scene.line(line, stroke=seat_colour(rules, seat), width=2)
    return scene
