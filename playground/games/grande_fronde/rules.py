"""Grande Fronde: the four families' rules, the end of the base game, and the campaign."""

from collections.abc import Mapping
from typing import ClassVar

import playground as pg
from playground.games.grande_fronde.bot import family_bot
from playground.games.grande_fronde.common import SEATS
from playground.games.grande_fronde.episode import RienNeVaPlus
from playground.games.grande_fronde.families import Families


class GrandeFronde(pg.Campaign, Families):
    """Four suits, four families: each has its own turn, and its own way to win.

    Trèfle gathers clubs in his camp, Carreau cards in his hand, and Pique his rivals' figures;
    Coeur plants hearts in their camps. A number is worth itself, and A, J, Q and K are worth
    {figure_values}. Turns go in that order: Trèfle, Carreau, Coeur, Pique.
    """

    campaign = False
    episodes = {1: RienNeVaPlus}  # noqa: RUF012
    leads_to: ClassVar = {"pile_empty": 1}
    outlines: ClassVar = {
        2: (
            "Chacun chez soi",
            "Each family now lives on what little it has, and the peasants have banded together "
            "against cheats, looters and preachers.",
        )
    }

    bots: ClassVar = {"family": family_bot}
    presets: ClassVar = {
        "as_written": {},
        "legacy": {"campaign": True},
        "playable": {
            "carreau_exempt": True,
            "forced_draw": True,
            "stall_passes": True,
            "min_offer": 2,
        },
        "advised": {"trefle_goal": 15, "forced_draw": True, "min_offer": 2},
    }

    def clear_up(self) -> None:
        super().clear_up()
        if not self.pile:
            self.pile_empty()

    @pg.rule
    def pile_empty(self) -> None:
        """When the pile is empty, the richest camp wins, or else the campaign goes on to Episode 1.

        Assumed: the turn is finished first, and level camps share the win. A goal reached before
        that ends the campaign.
        """
        if self.campaign:
            self.say("The pile is empty.")
            self.end("pile_empty")
        totals = [self.total(camp) for camp in self.camps]
        worths = [f"{self.names[seat]} {totals[seat]}" for seat in SEATS]
        self.say("The pile is empty, and the camps are counted: {worths}.", worths=worths)
        self.end("pile_empty", [seat for seat in SEATS if totals[seat] == max(totals)])

    def carried(self) -> Mapping[str, pg.Zone | set[str]]:
        zones = {"Pays": self.pays, "Pile": self.pile, "Discard": self.discard}
        return {
            **{f"{self.names[seat]}'s hand": self.hands[seat] for seat in SEATS},
            **{f"{self.names[seat]}'s camp": self.camps[seat] for seat in SEATS},
            **zones,
            "Face down": self.face_down,
        }

    def picture(self) -> pg.Scene:
        from playground.games.grande_fronde.picture import draw

        return draw(self, winners=self.history[-1].winners if self.history else ())
