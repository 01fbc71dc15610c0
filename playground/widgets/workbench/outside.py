"""Two tabs that lead to a real table: printing a kit, and people's games."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from playground.engine.errors import ParameterError
from playground.engine.game import Game, seat_name
from playground.files import StrPath
from playground.players.beside import people
from playground.players.logbook import log_game
from playground.rooms.files import named
from playground.widgets import parts
from playground.widgets.workbench.tool import Tool

RATINGS = [("no rating", 0), *((f"{n} of 5", n) for n in range(1, 6))]


class PrintTool(Tool):
    title = "Print"
    welcome = (
        "Write the cards, the board, tokens and the rulebook of these rules, ready to cut out."
    )

    def inputs(self) -> list[w.Widget]:
        from playground.printing.kit import SIZES

        self.file = w.Text(f"{type(self.rules).__name__.lower()}-kit", description="File")
        self.paper = w.Dropdown(options=["A4", "Letter"], tooltip="Paper")
        self.size = w.Dropdown(options=[(f"{x} cards", x) for x in SIZES], tooltip="Card size")
        kinds = ["the whole kit", "cards changed since that kit", "sheets for a virtual tabletop"]
        self.kind = w.Dropdown(options=kinds, tooltip="What to print")
        return [self.kind, self.file, self.paper, self.size]

    def work(self, rules: Game) -> Callable[[], object]:
        from playground.printing.kit import print_and_play

        path, since = named(self.file.value, ".png" if self.kind.index == 2 else ".pdf"), None
        if self.kind.index == 1:
            since, path = path, path.with_stem(f"{path.stem}-changes")
        return partial(print_and_play, rules, path, self.paper.value, self.size.value, since)


class PeopleTool(Tool):
    title = "People"
    welcome = "Run sets people's games beside the bots': hosted, at this screen, or on paper."

    def inputs(self) -> list[w.Widget]:
        self.winners = w.SelectMultiple(rows=2, description="Won by", tooltip="None for a draw")
        self.minutes = w.Text(placeholder="minutes", tooltip="Minutes").add_class("pg-short")
        self.turns = w.Text(placeholder="turns", tooltip="Turns").add_class("pg-short")
        self.rating = w.Dropdown(options=RATINGS, tooltip="Rating")
        self.remark = w.Text(placeholder="A remark", tooltip="Remark")
        log = parts.button(
            "Log a paper game", "Keep it in the journal", lambda: self.act(self._log)
        )
        return [self.winners, self.minutes, self.turns, self.rating, self.remark, log]

    @property
    def _journal(self) -> StrPath | bool:
        return self.sitting.keeper.store.path if self.sitting.keeper else False

    def show(self) -> None:
        super().show()
        seats = [(seat_name(self.rules, seat), seat) for seat in range(self.rules.players)]
        parts.refill(self.winners, seats, ())

    def _log(self) -> None:
        try:
            minutes, turns = (int(x.value) if x.value else None for x in (self.minutes, self.turns))
        except ValueError:
            raise ParameterError("Give the minutes and the turns as whole numbers.") from None
        said = self.rating.value or None, self.remark.value
        kept = log_game(self.rules, self.winners.value, minutes, turns, *said, self._journal)
        self.minutes.value = self.turns.value = self.remark.value = ""
        self.sitting.room.notices.tell(kept)
        self.start()

    def work(self, rules: Game) -> Callable[[], object]:
        return partial(people, rules, journal=self._journal)
