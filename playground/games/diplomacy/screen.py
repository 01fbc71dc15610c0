"""What a player sees and types: the map, and orders as text."""

from __future__ import annotations

from collections.abc import Sequence

import playground as pg
from playground.games.diplomacy.adjudication.autumn import Autumn
from playground.games.diplomacy.adjudication.results import MovesResult, resolve_moves
from playground.games.diplomacy.bots.general import front_of
from playground.games.diplomacy.bots.reasons import reason
from playground.games.diplomacy.entry.menus import (
    KIND_OF,
    BuildsMenu,
    FlightMenu,
    LossesMenu,
    Menu,
    OrdersMenu,
)
from playground.games.diplomacy.entry.pasting import paste
from playground.games.diplomacy.orders.lists import (
    read_arsenals,
    read_units,
)
from playground.games.diplomacy.orders.order import Draft, in_full
from playground.games.diplomacy.state import DiplomacyState


class Screen(DiplomacyState):
    """These are called on a seat's view."""

    def autumn(self) -> Autumn:
        terms = self.terms
        return Autumn(
            terms, read_units(terms, self.units).units, read_arsenals(terms, self.arsenals)
        )

    def last_season(self) -> MovesResult:
        """Give the last orders as a result, which draws itself and explains each."""
        return resolve_moves(self, self.last_units, self.last_orders, self.arsenals)

    def read_moves(self, text: str) -> tuple[list[str], list[str]]:
        """Turn orders in either notation into moves, with a remark on each line that is refused."""
        draft = self.about
        if not isinstance(draft, Draft):
            return [], ["It is not your turn to give orders."]
        if draft.phase == "gains":
            word = text.strip().lower()
            return ([word], []) if word in KIND_OF else ([], ['Answer "army" or "fleet".'])
        return paste(self.menu(draft), draft, text)

    def write_moves(self, moves: list[str]) -> list[str]:
        """List the orders that some moves make, each with what it is good for."""
        draft = self.drafted(moves)
        front = front_of(self, draft.power)
        lines = [f"{in_full(order)} # {reason(front, order)}" for order in draft.orders]
        return [*lines, f"{' '.join(draft.clicks)} …"] if draft.clicks and moves else lines

    def drafted(self, moves: list[str]) -> Draft:
        draft: Draft = self.about
        return (
            draft._replace(clicks=())
            if draft.phase == "gains"
            else self.menu(draft).after(draft, moves)
        )

    def menu(self, draft: Draft) -> Menu:
        if draft.phase == "orders":
            return OrdersMenu(read_units(self.terms, self.units), draft.power)
        if draft.phase == "flight":
            return FlightMenu(self.last_season().phase, draft.power)
        return (LossesMenu if draft.phase == "losses" else BuildsMenu)(self.autumn(), draft.power)

    def networks(self, kinds: str = "AF") -> pg.Scene:
        """Draw the map as a graph: the moves of armies ("A"), of fleets ("F"), or of both."""
        from playground.games.diplomacy.picture import networks

        return networks(self.map, kinds)

    def picture(self) -> pg.Scene:
        return self.drawn(self.about, self.options)

    def draw_moves(self, moves: list[str]) -> pg.Scene:
        """Draw a power's orders before it confirms them."""
        return self.drawn(self.drafted(moves), ())

    def drawn(self, draft: Draft | None, options: Sequence[str]) -> pg.Scene:
        from playground.games.diplomacy.picture import draw

        last = self.last_season()
        busy = draft and draft.phase in ("orders", "builds") and (draft.orders or draft.clicks)
        return draw(
            self.map,
            title=f"{self.season.title()} {self.year}: {self.phase}",
            units=read_units(self.terms, self.units).units,
            arsenals=last.owners,
            dislodged=last.beaten if self.phase == "flight" else (),
            rulings=() if busy else last.phase.rulings,
            battles=() if busy else last.battles,
            draft=draft,
            options=options,
            neutral=[power for power in self.map.powers if power not in self.powers],
        )
