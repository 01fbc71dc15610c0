"""What the board is shown by: an attribute's colours, or an analysis."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w
from markupsafe import Markup

from playground.boards.analysis import analyse
from playground.boards.editing.attributes import border_attributes, cell_attributes, written
from playground.boards.editing.draft import Draft
from playground.boards.facts import border_types, is_centre
from playground.boards.readings import READINGS
from playground.markup import html
from playground.widgets import parts
from playground.widgets.notices import Change
from playground.widgets.panel import Panel
from playground.widgets.studio.colouring import colouring
from playground.widgets.studio.picture import Marks

PLAIN, ALL = "the board", "all"
CELLS, BORDERS = "cells by ", "borders by "
MOST_IN_LEGEND = 14


class Study:
    def __init__(self, draft: Draft, act: Callable[[Change], None]) -> None:
        self._slots: dict[tuple[bool, str], dict[object, int]] = {}
        self._draft, self._showing = draft, False
        self._show = w.Dropdown(options=[PLAIN], description="Show")
        self._by = w.Dropdown(options=[ALL], description="Borders")
        self._graph = w.Checkbox(description="as a graph", indent=False)
        self.row = parts.row(self._show, self._graph, self._by)
        self.panel = Panel(
            "study", None, lambda old, new: act(lambda: draft.replace_value(old, new))
        )
        for widget in self.row.children:
            widget.observe(lambda _: None if self._showing else act(lambda: None), "value")

    def marks(self, painted: str | None) -> Marks:
        """Show the legend or the reading, and give the colours that go with it."""
        graph, self._showing = self._draft.graph, True
        by_cells = [CELLS + key for key in cell_attributes(graph)]
        by_borders = [BORDERS + key for key in border_attributes(graph)]
        parts.refill(self._show, [PLAIN, *by_cells, *by_borders, *READINGS], PLAIN)
        parts.refill(self._by, [ALL, *border_types(graph)], ALL)
        self._showing, shown = False, CELLS + painted if painted else self._show.value
        parts.hide(self._by, shown not in READINGS or len(self._by.options) == 1)
        if shown in READINGS and graph:
            return self._analysed(shown)
        marks, key = Marks(graph=self._graph.value), shown.partition(" by ")[2] or "home"
        slots = self._slots.setdefault((shown in by_borders, key), {})
        if shown in by_borders:
            marks.borders, legend = colouring(graph.edges, key, False, slots)
        else:
            fills, legend = colouring(graph.nodes, key, True, slots)
            marks.fills = fills if shown in by_cells else None
        rows = [(written(entry.value), *entry) for entry in legend[:MOST_IN_LEGEND]]
        self.panel.show(html("studio.legend", key, rows, len(legend) - len(rows)), about=graph)
        return marks

    def _analysed(self, name: str) -> Marks:
        board, reach = self._draft.board, Markup()
        found = analyse(board, by=None if self._by.value == ALL else self._by.value)
        overlay = found.overlay(name)
        if name == "territory" and any(map(is_centre, board.nodes.values())):
            table = found.reach.rename(columns=lambda name: name.replace("within_", "≤"))
            reach = Markup(table.to_html(border=0))
        self.panel.show(html("common.paragraph", overlay.sentence), reach)
        return Marks(overlay.fills, overlay.texts, overlay.borders, graph=self._graph.value)
