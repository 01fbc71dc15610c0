"""The four families at one table: whose turn it is, who has won, and the hand limit."""

import playground as pg
from playground.games.grande_fronde.carreau import Carreau
from playground.games.grande_fronde.coeur import Coeur
from playground.games.grande_fronde.common import CARREAU, COEUR, PIQUE, SEATS, TREFLE, trips
from playground.games.grande_fronde.pique import Pique
from playground.games.grande_fronde.trefle import Trefle

TRIUMPHS = (
    "Trèfle has clubs worth {count} in his camp.",
    "Carreau holds {count} cards.",
    "Coeur has a heart in every rival camp.",
    "Pique has a figure of every rival suit in his camp.",
)


class Families(Pique, Coeur, Carreau, Trefle):
    def turn(self, player: int) -> None:
        self.acting, self.step = player, "reveal"
        if self.pile and not self.face_up(self.pays):
            self.reveal()
        self.act(player)
        self.step = "shed"
        for seat in (CARREAU, COEUR, PIQUE, TREFLE):
            exempt = seat == CARREAU and self.carreau_exempt
            if len(self.hands[seat]) > self.hand_limit and not exempt:
                self.shed(seat)
        self.step = ""
        self.clear_up()

    def act(self, player: int) -> None:
        (self.trefle_turn, self.carreau_turn, self.coeur_turn, self.pique_turn)[player]()

    def clear_up(self) -> None:
        if len(self.face_up(self.pays)) >= self.purge_at:
            self.purge()

    @pg.rule
    def reveal(self) -> None:
        """If the Pays has no face-up card as a turn starts, {pays_size} are revealed from the pile.

        Assumed: they are one move, and Trèfle reacts to its clubs.
        """
        cards = self.pile[::-1][: self.pays_size]
        self.show(cards)
        self.say("The Pays has no face-up card, so {cards} come from the pile.", cards=cards)
        self.land(trips(cards, self.pile, self.pays))
        self.answer_clubs()

    @pg.rule("hand_limit")
    def shed(self, seat: int) -> None:
        """A player with more than {hand_limit} cards in hand sheds the excess into the Pays.

        Assumed: at the end of every turn, Carreau first and Trèfle last. Trèfle does not react to
        his own.
        """
        hand = self.hands[seat]
        excess = len(hand) - self.hand_limit
        prompt = f"Too many cards in hand: give up {excess} to the Pays"
        cards = self.pick_cards(seat, "shed", hand, excess, prompt)
        self.show(cards)
        self.say("{player} is over the hand limit, and sheds {cards}.", player=seat, cards=cards)
        self.land(trips(cards, hand, self.pays), reactions=seat != TREFLE)
        self.answer_clubs()

    @pg.rule
    def purge(self) -> None:
        """If a turn ends with {purge_at} or more face-up cards in the Pays, they are discarded.

        Assumed: the face-down ones stay.
        """
        cards = self.face_up(self.pays)
        for card in cards:
            self.pays.move(card, self.discard)
        self.purged = len(cards)
        self.say("The Pays is crowded: its {count} face-up cards are discarded.", count=len(cards))

    def progress(self) -> list[tuple[int, int]]:
        """Give what each family has, and what it needs to win."""
        return [
            self.trefle_progress(),
            self.carreau_progress(),
            self.coeur_progress(),
            self.pique_progress(),
        ]

    def test_goals(self) -> None:
        progress = self.progress()
        for seat in SEATS[self.acting :] + SEATS[: self.acting]:
            if progress[seat][0] >= progress[seat][1]:
                self.goals(seat, progress[seat][0])

    @pg.rule
    def goals(self, winner: int, count: int) -> None:
        """The first family to reach its own goal wins at once.

        Assumed: this may happen in anyone's turn. Of several, the player whose turn it is wins,
        or else the next after him.
        """
        self.waiting, self.offers, self.step = [], {}, ""
        self.say(TRIUMPHS[winner], count=count)
        self.end("goal", winner)

    def score(self, player: int) -> float:
        """Give the share of a family's goal that it has reached, in percent."""
        has, needs = self.progress()[player]
        return 100 * min(has, needs) / needs
