"""Carreau, the diamonds: he draws and trades, and must deal with whoever makes him an offer."""

import playground as pg
from playground.games.grande_fronde.common import (
    CARREAU,
    COEUR,
    PIQUE,
    TREFLE,
    CommonRules,
    Drawn,
    Question,
    totals,
    trips,
)


class Carreau(CommonRules):
    def carreau_progress(self) -> tuple[int, int]:
        return len(self.hands[CARREAU]), self.carreau_goal

    def carreau_turn(self) -> None:
        self.step = "draw"
        if self.pile and (count := self.carreau_draws()):
            self.carreau_draw(count)
        elif self.pile:
            self.say("{player} draws nothing, since his camp is empty.")
        self.go_to_market()
        self.step = "offers"
        for rival in (COEUR, PIQUE, TREFLE):
            self.hear_offer(rival)
        if self.offers:
            self.answer_offers()
        self.offers = {}

    def carreau_draws(self) -> int:
        return max(len(self.camps[CARREAU]), int(self.forced_draw))

    @pg.rule
    def carreau_draw(self, count: int) -> None:
        """Carreau wins with {carreau_goal} cards in hand. He draws as many as his camp holds."""
        self.say("{player} draws {cards}.", cards=Drawn(self.draw(CARREAU, count)))
        self.test_goals()

    def go_to_market(self) -> None:
        self.step = "market"
        both = totals(map(self.value, self.hands[CARREAU])) & totals(map(self.value, self.pays))
        options = [total for total in range(1, both.bit_length()) if both >> total & 1]
        prompt = "Trade cards of your hand for Pays cards of equal worth: what total?"
        if (total := self.decide(CARREAU, "market", [*options, "none"], prompt)) != "none":
            self.market(total)

    @pg.rule
    def market(self, total: int) -> None:
        """Carreau may exchange hand cards for Pays cards of the same total, which join his camp.

        A face-down card is worth 1, and stays face down.

        Assumed: he does so once a turn, and his own cards go to the Pays.
        """
        prompt = "Pick the Pays cards to buy for your camp, adding up to your total"
        bought = self.pick_total(CARREAU, "buy", self.pays, total, prompt)
        self.exchange(bought, self.pays, "{player} pays {paid} for {cards} from the Pays.")

    def exchange(self, cards: list[pg.Card], place: pg.Zone, story: str) -> None:
        hand, total = self.hands[CARREAU], self.total(cards)
        prompt = "Pay with cards of your hand, worth as much as those you buy"
        paid = self.pick_total(CARREAU, "pay", hand, total, prompt)
        self.show(paid)
        self.say(story, paid=paid, cards=self.told(cards))
        move = trips(paid, hand, place) + trips(cards, place, self.camps[CARREAU])
        self.land(self.contest(CARREAU, move))
        self.answer_clubs()

    def hear_offer(self, rival: int) -> None:
        left, picked = list(self.camps[rival]), list[pg.Card]()
        if self.total(left) < self.min_offer:
            return
        while left:
            options: list[pg.Card | str] = [*left]
            if not picked:
                options.append("none")
            elif self.total(picked) >= self.min_offer:
                options.append("done")
            prompt = "Offer Carreau cards of your camp, for the same total from his hand?"
            card = self.choose(rival, options, prompt, Question("offer", tuple(picked)))
            if not isinstance(card, pg.Card):
                break
            picked.append(card)
            left.remove(card)
        if picked:
            self.offer(rival, picked)

    @pg.rule("offers")
    def offer(self, rival: int, cards: list[pg.Card]) -> None:
        """Any rival may offer Carreau such an exchange, with cards of that rival's camp.

        Assumed: after the market, Coeur, Pique and Trèfle each make one open offer, or none. It is
        worth {min_offer} or more, and lapses if one of its cards moves.
        """
        self.offers[rival] = cards
        story = "{player} offers Carreau {cards}, for {total}."
        self.say(story, player=rival, cards=self.told(cards), total=self.total(cards))

    def answer_offers(self) -> None:
        stop: list[str] = []
        while rivals := [self.names[seat] for seat in self.offers if self.can_pay(seat)]:
            if stop:
                prompt = "Buy the cards that another rival offers, or stop?"
            else:
                prompt = "You must buy the cards that a rival offers: whose?"
            if (name := self.decide(CARREAU, "honour", rivals + stop, prompt)) == "stop":
                break
            self.honour(self.names.index(name))
            stop = ["stop"]
        if not stop:
            self.say("{player} cannot pay any offer exactly.")
            for rival in list(self.offers):
                if self.unpaid_penalty and self.camps[CARREAU]:
                    self.unpaid(rival)

    def can_pay(self, rival: int) -> bool:
        return self.can_make(self.hands[CARREAU], self.total(self.offers[rival]))

    @pg.rule
    def honour(self, rival: int) -> None:
        """Carreau must honour at least one offer.

        Assumed: he pays exactly, into that rival's camp, and the offered cards join his own.
        """
        story = f"{{player}} honours {self.names[rival]}'s offer, and pays {{paid}} for {{cards}}."
        self.exchange(self.offers.pop(rival), self.camps[rival], story)

    @pg.rule
    def unpaid(self, rival: int) -> None:
        """If Carreau cannot pay, the rival takes a card of Carreau's camp in hand.

        Assumed: only if he can pay no offer at all. Each rival then keeps what he offered.
        """
        camp = self.camps[CARREAU]
        prompt = "Carreau cannot pay for your offer: take a card of his camp"
        card = self.decide(rival, "seize", camp, prompt)
        story = "His offer being unpaid, {player} takes {cards} from Carreau's camp."
        self.say(story, player=rival, cards=self.told([card]))
        self.take(rival, [card], camp)
        self.test_goals()
