"""The Story card: the score chart, and the lines of the game, which lead to their moves."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from weakref import WeakKeyDictionary

from playground.drawing.colours import ACCENT, FAINT, RULE, seat_colour
from playground.drawing.scene import Scene, escape
from playground.engine.clauses import clauses
from playground.engine.copying import Copier
from playground.engine.errors import RulesError, explain
from playground.engine.game import Game
from playground.engine.history import Chapter
from playground.engine.match import chapters
from playground.widgets import parts
from playground.widgets.panel import Panel
from playground.widgets.table import Table

WIDTH, HEIGHT = 228, 92


class StoryCard:
    def __init__(
        self, go_to_stop: Callable[[int], None], read_clause: Callable[[int], None]
    ) -> None:
        self.lines = Panel(
            "story", lambda kind, n: (go_to_stop if kind == "stop" else read_clause)(n)
        )
        self.chart = Panel("chart")
        self.box = parts.card("story", parts.row(parts.title("Story")), self.chart, self.lines)
        self._told: object = None
        self._scores: WeakKeyDictionary[Chapter, list[float]] = WeakKeyDictionary()

    def show(self, table: Table) -> None:
        if table.awaited is not None:
            return self.hide()
        stops = table.stops
        if self._told != (told := (table.branch, table.viewer, stops)):
            self.lines.show(_lines_html(table, stops))
            self._told = told
        self.lines.cursor = stops.index(table.cursor)
        # A score may read secrets, so only the designer sees it.
        charted = table.viewer is None and hasattr(table.rules, "score")
        self.chart.show(self._chart(table) if charted else "")

    def hide(self) -> None:
        self._told = None
        self.lines.show("")
        self.chart.show("")

    def _chart(self, table: Table) -> str:
        tip, points = table.branch.tip, []
        for chapter in chapters(tip):
            if chapter.start.state is not tip.rules:
                if chapter not in self._scores:
                    self._scores[chapter] = _scores(Copier()(chapter.start.state))
                points.append((chapter.first, self._scores[chapter]))
        if tip.turns:
            points.append((len(table.branch.moves), _scores(tip.state)))
        return score_chart(tip.rules, points, table.cursor).svg() if points else ""


def _lines_html(table: Table, stops: list[int]) -> str:
    tip, rows, turn = table.branch.tip, [], 0
    links = {
        name: f'<a data-action="{place}" title="The rule behind this: {escape(name)}"></a>'
        for place, name in enumerate(clauses(tip.rules))
    }
    for line in tip.lines(table.viewer):
        number, turn = line.turn if line.turn != turn else "", line.turn
        stop = bisect_left(stops, line.move)
        link = links.get(line.clause or "", "")
        rows.append(f'<p data-stop="{stop}"><small>{number}</small>{escape(line.text)}{link}</p>')
    return "".join(rows) or '<p class="pg-empty"><small></small>Nothing has happened yet.</p>'


def _scores(state: Game) -> list[float]:
    try:
        return [float(state.score(seat)) for seat in range(state.players)]  # type: ignore[attr-defined]
    except Exception as error:
        raise RulesError(f"score() must give a number for each seat. {explain(error)}") from error


def score_chart(rules: Game, points: list[tuple[int, list[float]]], cursor: int) -> Scene:
    """Draw each seat's score against the moves, with a mark at the present one."""
    scene = Scene(WIDTH, HEIGHT, title="Scores, move by move")
    values = [score for _, scores in points for score in scores]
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
