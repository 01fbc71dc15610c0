"""What stands above the tabs until it is dealt with: offers, and warnings."""

from __future__ import annotations

from collections.abc import Callable

from playground.checking.check import glance
from playground.checking.slips import slips
from playground.markup import html
from playground.rooms.sheets import Followed, followed_by
from playground.rooms.sitting import Sitting
from playground.widgets.panel import Panel

Act = Callable[..., None]  # Runs a change to the sitting, then redraws: see `Screen.act`.
CARRY_ON, START_AFRESH, SHEETS = range(3)
STALE_BOT = "The trained bot at the table learnt other rules. The Train tab can adapt it to these."


class Alerts:
    def __init__(self, sitting: Sitting, act: Act) -> None:
        self._sitting, self._act = sitting, act
        self.panel = Panel("alerts", self._clicked)
        self.mistake: Exception | None = None
        self._checked: object = None
        self._slips: list[str] = []
        self._sheets: list[Followed] = []

    def show(self) -> None:
        sitting, room = self._sitting, self._sitting.room
        if self._checked is not sitting.code:
            rules = sitting.up_to_date(room.rules)
            self._checked, self.mistake = sitting.code, glance(rules)
            self._sheets = followed_by(rules) or followed_by(sitting.opening)
            self._slips = [] if self.mistake else [*map(str, slips(rules))]
        mistake = self.mistake if room.viewer is None else None
        trouble = sitting.keeper.trouble if sitting.keeper else ""
        warnings = trouble, STALE_BOT if sitting.has_stale_bot else "", *self._slips
        sheets = [(x.news, SHEETS + n, x.offered) for n, x in enumerate(self._sheets) if x.news]
        self.panel.show(html("workbench.alerts", sitting.left_off, sheets, warnings, mistake))

    def look_at_sheets(self) -> None:
        if [sheet for sheet in self._sheets if sheet.look()]:
            self.show()

    def _clicked(self, kind: str, action: int) -> None:
        if action == CARRY_ON:
            self._act(self._sitting.carry_on, pause=True, at_table=True)
        elif action == START_AFRESH:
            self._act(self._sitting.start_afresh)
        else:
            self._act(lambda: self._sheets[action - SHEETS].take(self._sitting), pause=True)
