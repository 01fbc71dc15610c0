"""Coeur, the hearts: he slips hearts into his rivals' plays, and turns cards over."""

from collections import Counter

import playground as pg
from playground.games.grande_fronde.common import (
    CARREAU,
    COEUR,
    PIQUE,
    SEATS,
    SUITS,
    TREFLE,
    CommonRules,
    Drawn,
    Question,
    Trip,
    trips,
)

CARDS_FOR = {1: 1, 11: 2, 12: 3, 13: 4}  # By the rank of the figure given up.


class Coeur(CommonRules):
    def coeur_progress(self) -> tuple[int, int]:
        return len(self.courted()), 3

    def courted(self) -> list[int]:
        """List the rivals who have a heart in their camp."""
        return [seat for seat in (TREFLE, CARREAU, PIQUE) if self.face_up(self.camps[seat], "H")]

    def coeur_turn(self) -> None:
        self.step = "flip"
        if cards := self.pick_flips():
            self.coeur_flip(cards)
        else:
            self.say("{player} has nothing to turn over.")
        self.step = "figure"
        prompt = "Give up a figure of your camp? A, J, Q or K brings 1, 2, 3 or 4 cards"
        figure = self.decide(COEUR, "figure", [*self.figures(self.camps[COEUR]), "none"], prompt)
        if figure != "none":
            self.coeur_figure(figure)

    def pick_flips(self) -> list[pg.Card]:
        count, picked = len(self.camps[COEUR]), list[pg.Card]()
        owned = Counter(card.suit for card in self.figures(self.hands[COEUR] + self.camps[COEUR]))
        while len(picked) < count:
            options = [card for card in self.pays if card not in picked]
            for seat, camp in enumerate(self.camps):
                left = [card for card in camp if card not in picked]
                if len(camp) - len(left) < owned[SUITS[seat]]:
                    options += left
            if not options:
                break
            prompt = f"Flip card {len(picked) + 1} of {count}: face down, it is a 1 of no suit"
            picked.append(self.choose(COEUR, options, prompt, Question("flip", tuple(picked))))
        return picked

    @pg.rule
    def coeur_flip(self, cards: list[pg.Card]) -> None:
        """Coeur wins with a heart in each rival camp. He turns over a card for each in his camp.

        They come from the Pays or the camps, but from a camp no more than he owns figures of its
        suit, Aces included.

        Assumed: he owns those in his hand or face up in his camp, and flips as many as he can. A
        face-down card is always worth 1 and has no suit or rank, but anyone may look at it.
        """
        up = [card for card in cards if card.name in self.face_down]
        down = [card for card in cards if card not in up]
        self.face_down ^= {card.name for card in cards}
        deeds = []
        if down:
            deeds.append("{down} face down")
        if up:
            deeds.append("{up} face up")
        self.say(f"{{player}} turns {', and '.join(deeds)}.", down=down, up=up)
        self.test_goals()

    @pg.rule
    def coeur_figure(self, figure: pg.Card) -> None:
        """Coeur may put an A, J, Q or K of his camp in the Pays, for 1, 2, 3 or 4 cards in hand.

        They are face-down cards from anywhere, or the top of the pile.

        Assumed: he uses one source, not an empty one if he can help it. Trèfle reacts afterwards.
        """
        count, places = CARDS_FOR[figure.rank], [self.pays, *(self.camps[seat] for seat in SEATS)]
        self.say("{player} gives up {figure} to the Pays.", figure=figure)
        self.land(trips([figure], self.camps[COEUR], self.pays))
        hidden = {card: place for place in places for card in place if card.name in self.face_down}
        sources = []
        if hidden:
            sources.append("face_down")
        if self.pile:
            sources.append("pile")
        prompt = "Take your cards from the pile, or from those lying face down?"
        source = sources and self.decide(COEUR, "source", sources, prompt)
        if source == "pile":
            self.say("{player} draws {cards} for it.", cards=Drawn(self.draw(COEUR, count)))
        elif source:
            prompt = "Take a face-down card into your hand"
            cards = self.pick_cards(COEUR, "gather", hidden, count, prompt)
            self.say("{player} takes {cards} for it.", cards=self.told(cards))
            for card in cards:
                self.take(COEUR, [card], hidden[card])
        self.answer_clubs()

    def interfere(self, player: int, trip: Trip, move: list[Trip]) -> list[Trip]:
        """Ask Coeur, unknown to his rivals, whether he replaces one card of a move."""
        value = self.value(trip.card)
        hearts = [heart for heart in self.spare_hearts() if self.value(heart) == value]
        hearts = [heart for heart in hearts if all(other.card is not heart for other in move)]
        if not hearts:
            return [trip]
        play = f"{self.names[player]} plays {trip.card} to {self.where(trip.target)}"
        prompt = f"{play}: swap a heart for it?"
        about = Question("replace", card=trip.card, place=trip.target)
        heart = self.choose(COEUR, [*hearts, "none"], prompt, about, secret=True)
        if not isinstance(heart, pg.Card):
            return [trip]
        source = self.hands[COEUR] if heart in self.hands[COEUR] else self.camps[COEUR]
        return self.substitute(trip, Trip(heart, source, trip.target))

    def spare_hearts(self) -> list[pg.Card]:
        hand, camp = self.hands[COEUR], self.camps[COEUR]
        return self.face_up(hand if self.replace_from == "hand" else hand + camp, "H")

    @pg.rule("replace")
    def substitute(self, played: Trip, heart: Trip) -> list[Trip]:
        """In a rival's turn, Coeur may replace a card that this rival plays by an equal heart.

        The heart goes where the card was going, and the card goes to Coeur's camp.

        Assumed: to play is to send from hand to the Pays or a camp, payments and forfeits
        included, but not shedding. Rivals are not told when he could have, and did not.
        """
        self.show(heart.card)
        self.say(
            "{heart} is worth {value} like {card}, so Coeur steps in: it goes to {place} instead.",
            heart=heart.card,
            value=self.value(heart.card),
            card=played.card,
            place=self.where(heart.target),
        )
        return [heart, played._replace(target=self.home_for(played.card))]

    def home_for(self, replaced: pg.Card) -> pg.Zone:
        self.say("Coeur keeps {card} for his camp.", card=replaced)
        return self.camps[COEUR]
