"""Trèfle, the clubs: he hoards his own suit, and reacts whenever a club lands."""

import playground as pg
from playground.games.grande_fronde.common import FIGURES, TREFLE, CommonRules, Question, trips


class Trefle(CommonRules):
    def trefle_progress(self) -> tuple[int, int]:
        return self.total(self.face_up(self.camps[TREFLE], "C")), self.trefle_goal

    @pg.rule
    def trefle_turn(self) -> None:
        """Trèfle wins with clubs worth {trefle_goal} in his camp. He plays a card to the Pays.

        Assumed: with an empty hand, he does nothing.
        """
        self.step = "play"
        if hand := self.hands[TREFLE]:
            prompt = "Play a card to the Pays, in the centre: a club lets you react"
            card = self.decide(TREFLE, "play", hand, prompt)
            self.play(TREFLE, [card], self.pays, "{player} plays {cards} to the Pays.")
        else:
            self.say("{player} has no card to play.")

    def answer_clubs(self) -> None:
        while self.waiting:
            club, place = self.waiting[0]
            if actions := self.reactions(club, place):
                self.react(club, place, actions)
                self.test_goals()
            else:
                self.say_why("but he has no way to.", club, place)
            del self.waiting[0]

    def reactions(self, club: pg.Card, place: pg.Zone) -> list[str]:
        possible = {
            "take": self.camps[TREFLE] and self.cheaper(club, place),
            "swap": club in place and place is not self.camps[TREFLE] and self.can_swap(club),
            "settle": self.hands[TREFLE],
        }
        return [action for action in possible if possible[action]]

    @pg.rule
    def react(self, club: pg.Card, place: pg.Zone, actions: list[str]) -> None:
        """Whenever a club lands in the Pays or a camp, Trèfle takes, swaps or settles, once.

        Assumed: the club must be face up, and a flip is no landing. He must react if he can, in
        anyone's turn. The cards that he moves cause no further reaction.
        """
        prompt = "A club landed: take lower cards, swap for it, or settle a card in camp"
        action = self.choose(TREFLE, actions, prompt, Question("react", card=club, place=place))
        getattr(self, f"react_{action}")(club, place)

    @pg.rule("take")
    def react_take(self, club: pg.Card, place: pg.Zone) -> None:
        """Trèfle takes in hand as many cards as his camp holds, each worth less than the club.

        Assumed: they come from where the club landed, and he may stop after the first.
        """
        count, left, picked = len(self.camps[TREFLE]), self.cheaper(club, place), list[pg.Card]()
        prompt = f"Take cards worth less than {self.value(club)} into your hand ({count} at most)"
        while left and len(picked) < count:
            about = Question("take", tuple(picked), card=club, place=place)
            options: list[pg.Card | str] = [*left]
            if picked:
                options.append("done")
            card = self.choose(TREFLE, options, prompt, about)
            if not isinstance(card, pg.Card):
                break
            picked.append(card)
            left.remove(card)
        self.say_why("and takes {cards} from there.", club, place, self.told(picked))
        self.take(TREFLE, picked, place)

    def cheaper(self, club: pg.Card, place: pg.Zone) -> list[pg.Card]:
        limit = self.value(club)
        return [card for card in place if self.value(card) < limit]

    @pg.rule("swap")
    def react_swap(self, club: pg.Card, place: pg.Zone) -> None:
        """Trèfle exchanges the club for cards of his camp: the same total, or the same figure.

        Assumed: the club must still lie where it landed, outside his camp.
        """
        camp = self.camps[TREFLE]
        if club.rank in FIGURES:
            prompt = "Swap the club for a figure of the same rank from your camp"
            given = self.pick_cards(TREFLE, "swap", self.same_figures(club), 1, prompt)
        else:
            prompt = "Swap the club for cards of your camp that add up to its worth"
            given = self.pick_total(TREFLE, "swap", camp, self.value(club), prompt)
        self.say_why("and swaps it for {cards} from his camp.", club, place, self.told(given))
        self.land(trips(given, camp, place) + trips([club], place, camp), reactions=False)

    def can_swap(self, club: pg.Card) -> bool:
        if club.rank in FIGURES:
            return bool(self.same_figures(club))
        return self.can_make(self.camps[TREFLE], self.value(club))

    def same_figures(self, club: pg.Card) -> list[pg.Card]:
        return [card for card in self.figures(self.camps[TREFLE]) if card.rank == club.rank]

    @pg.rule("settle")
    def react_settle(self, club: pg.Card, place: pg.Zone) -> None:
        """Trèfle puts a card from his hand in his camp.

        Assumed: Coeur may replace it only in Trèfle's own turn.
        """
        hand = self.hands[TREFLE]
        prompt = "Put a card in your camp, where clubs count towards your goal"
        card = self.decide(TREFLE, "settle", hand, prompt)
        self.show(card)
        self.say_why("and settles {cards} in his camp.", club, place, [card])
        move = self.contest(TREFLE, trips([card], hand, self.camps[TREFLE]))
        self.land(move, reactions=self.trefle_chain)

    def say_why(self, deed: str, club: pg.Card, place: pg.Zone, cards: object = None) -> None:
        verb = "may react," if cards is None else "reacts"
        story = "{club} has landed in {place}, so Trèfle {verb} " + deed
        self.say(story, club=club, place=self.where(place), verb=verb, cards=cards)
