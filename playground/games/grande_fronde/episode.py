"""Episode 1, written as a designer would write another: only what differs from the base game."""

from collections.abc import Iterable
from typing import ClassVar, NoReturn

import playground as pg
from playground.games.grande_fronde.common import (
    CARREAU,
    COEUR,
    FIGURES,
    PIQUE,
    SUITS,
    TREFLE,
)
from playground.games.grande_fronde.families import Families


class RienNeVaPlus(pg.Episode, Families):
    title = "Rien ne va plus"
    premise = "The Pays is failing and can no longer feed four families. Each has its own cure."
    leads_to: ClassVar = {
        ("goal", TREFLE): 2,
        ("goal", CARREAU): 3,
        ("goal", COEUR): 4,
        ("goal", PIQUE): 5,
        "all_passed": 6,
    }

    @pg.rule("collapse")
    def begin(self) -> None:
        """Episode 1 is played like the base game, but the Pays is never discarded or renewed.

        Assumed: there is no pile. Hands, camps, Pays and discard stay as they lie; Trèfle starts.
        """
        self.passes = 0  # In a row.
        self.pique_lost_cards = False  # To the Pays, in this turn.
        self.throw_away(self.pile[:], self.pile)
        if self.carry_over == "pays":
            self.send_home()

    def send_home(self) -> None:
        for zone in (*self.hands, *self.camps):
            self.throw_away(zone[:], zone)
        self.throw_away([card for card in self.pays if card.rank in FIGURES], self.pays)
        for card in sorted(self.figures(self.discard), key=lambda card: card.rank):
            owner = SUITS.index(card.suit)
            if card.rank == 1:
                self.shift(card, self.discard, self.camps[owner])
            else:
                self.take(owner, [card], self.discard)
        self.say("Every figure goes home, and the numbers in hands and camps are discarded.")

    def throw_away(self, cards: list[pg.Card], source: pg.Zone) -> None:
        for card in cards:
            self.shift(card, source, self.discard)
            self.face_down.discard(card.name)

    def act(self, player: int) -> None:
        self.step, self.pique_lost_cards = "pass", False
        prompt = "Play, or pass and discard? Four passes in a row end the episode"
        if self.decide(player, "pass", ["play", "pass"], prompt) == "pass":
            self.pass_turn(player)
        else:
            self.passes = 0
            super().act(player)

    @pg.rule("pass")
    def pass_turn(self, player: int) -> None:
        """A player may pass his turn, and discards a card. Four passes end the episode.

        Assumed: he decides as his turn starts, and the four must come in a row. He may still
        react, replace and offer.
        """
        self.passes += 1
        prompt = "You pass: discard a card of your hand"
        cards = self.pick_cards(player, "discard", self.hands[player], 1, prompt)
        self.throw_away(cards, self.hands[player])
        story = "{player} passes, and discards {cards}." if cards else "{player} passes."
        self.say(story, cards=cards)

    def clear_up(self) -> None:
        if self.passes == self.players:
            self.say("All four families have passed.")
            self.end("all_passed")
        if self.acting == PIQUE and not self.passes and not self.pique_lost_cards:
            self.step = "salvage"
            prompt = "You lost no card to the Pays: take a spade from the discard?"
            if card := self.pick_salvage(PIQUE, self.face_up(self.discard, "S"), prompt):
                self.pique_salvage(card)
            self.step = ""

    def end(self, reason: str, winners: Iterable[int] | int = ()) -> NoReturn:
        super().end("all_passed" if reason == "stalled" and self.stall_passes else reason, winners)

    def pick_salvage(self, player: int, cards: list[pg.Card], prompt: str) -> pg.Card | None:
        card = self.decide(player, "salvage", [*cards, "none"], prompt)
        return card if isinstance(card, pg.Card) else None

    def reactions(self, club: pg.Card, place: pg.Zone) -> list[str]:
        actions = super().reactions(club, place)
        if self.face_up(self.discard, "C"):
            actions.append("salvage")
        return actions

    @pg.rule("trefle_salvage")
    def react_salvage(self, club: pg.Card, place: pg.Zone) -> None:
        """As his reaction, Trèfle may take a club from the discard in hand."""
        prompt = "Take a club from the discard into your hand"
        card = self.decide(TREFLE, "salvage", self.face_up(self.discard, "C"), prompt)
        self.say_why("and salvages {cards} from the discard.", club, place, [card])
        self.take(TREFLE, [card], self.discard)

    def go_to_market(self) -> None:
        super().go_to_market()
        hand, diamonds = self.hands[CARREAU], self.face_up(self.discard, "D")
        affordable = [card for card in diamonds if self.can_make(hand, self.value(card))]
        if card := self.pick_salvage(CARREAU, affordable, "Buy a diamond from the discard?"):
            self.carreau_salvage(card)

    @pg.rule
    def carreau_salvage(self, card: pg.Card) -> None:
        """Carreau may exchange hand cards for a diamond of the discard, which he takes in hand.

        Assumed: once, between the market and the offers. What he pays is discarded, and Coeur
        cannot replace it.
        """
        hand, total = self.hands[CARREAU], self.value(card)
        prompt = "Pay for the diamond with cards of your hand that add up to its worth"
        paid = self.pick_total(CARREAU, "pay", hand, total, prompt)
        self.throw_away(paid, hand)
        self.take(CARREAU, [card], self.discard)
        self.say("{player} pays {paid} to salvage {card} from the discard.", paid=paid, card=card)

    def home_for(self, replaced: pg.Card) -> pg.Zone:
        prompt = "Take a discarded heart? The card you replaced then goes to the Pays"
        if card := self.pick_salvage(COEUR, self.face_up(self.discard, "H"), prompt):
            self.coeur_salvage(card, replaced)
            return self.pays
        return super().home_for(replaced)

    @pg.rule
    def coeur_salvage(self, card: pg.Card, replaced: pg.Card) -> None:
        """Coeur may send a card that he replaces to the Pays, to take a heart from the discard."""
        self.take(COEUR, [card], self.discard)
        story = "Coeur leaves {replaced} to the Pays, and salvages {card} from the discard."
        self.say(story, replaced=replaced, card=card)

    def forfeit(self, action: str) -> None:
        self.pique_lost_cards = True
        super().forfeit(action)

    def shed(self, seat: int) -> None:
        self.pique_lost_cards |= seat == PIQUE
        super().shed(seat)

    @pg.rule
    def pique_salvage(self, card: pg.Card) -> None:
        """If Pique lost no card to the Pays in his turn, he may take a spade from the discard.

        Assumed: after the hand limit, and not if he passed.
        """
        self.take(PIQUE, [card], self.discard)
        self.say("{player} has lost no card to the Pays, so he salvages {card}.", card=card)
