"""Pique, the spades: he sends a figure to war, and collects those of his rivals."""

import playground as pg
from playground.games.grande_fronde.common import FIGURES, PIQUE, SUITS, CommonRules, Question


class Pique(CommonRules):
    def pique_progress(self) -> tuple[int, int]:
        return len(self.captured()), 3

    def captured(self) -> list[int]:
        """List the rivals who have a figure of their suit in Pique's camp."""
        suits = [card.suit for card in self.figures(self.camps[PIQUE])]
        return [seat for seat in range(PIQUE) if SUITS[seat] in suits]

    def pique_turn(self) -> None:
        self.step = "play"
        figures = self.figures(self.hands[PIQUE])
        figure = self.pique_play(figures) if figures else None
        if not figure:
            self.say("{player} has no figure to play.")
        self.step = "command"
        if figure and (higher := self.above(figure)):
            self.command(higher)
        else:
            self.fail("take command")
        self.step = "rally"
        if figure and (troops := self.face_up(self.pays, figure.suit)):
            self.rally(troops)
        else:
            self.fail("rally troops")
        self.step = "assault"
        if rivals := [self.names[seat] for seat in range(PIQUE) if self.camps[seat]]:
            self.assault(rivals)
        else:
            self.fail("attack an empty camp")

    @pg.rule
    def pique_play(self, figures: list[pg.Card]) -> pg.Card:
        """Pique wins with a figure of each rival suit in his camp. He plays a figure there.

        Any other cards of its suit may go with it. He then commands, rallies and assaults.

        Assumed: the Ace is a figure, and no action is optional. A figure that Coeur replaces
        still sets the rank and the suit.
        """
        prompt = "Play a figure (J, Q, K or A) to your camp, to lead your attack"
        figure: pg.Card = self.decide(PIQUE, "lead", figures, prompt)
        cards, prompt = [figure], "Add more cards of that suit, to strengthen your camp?"
        while left := [c for c in self.face_up(self.hands[PIQUE], figure.suit) if c not in cards]:
            card = self.choose(PIQUE, [*left, "done"], prompt, Question("escort", tuple(cards)))
            if not isinstance(card, pg.Card):
                break
            cards.append(card)
        self.play(PIQUE, cards, self.camps[PIQUE], "{player} plays {cards} to his camp.")
        return figure

    def above(self, figure: pg.Card) -> list[pg.Card]:
        ranks = FIGURES[FIGURES.index(figure.rank) + 1 :]
        return [card for card in self.figures(self.camps[PIQUE]) if card.rank in ranks]

    @pg.rule
    def command(self, higher: list[pg.Card]) -> None:
        """Pique takes in hand a figure of his camp above the one played. The Ace is highest."""
        prompt = "Take a higher figure of your camp back into your hand"
        card = self.decide(PIQUE, "command", higher, prompt)
        self.say("{player} takes command, and {card} returns to his hand.", card=card)
        self.take(PIQUE, [card], self.camps[PIQUE])

    @pg.rule
    def rally(self, troops: list[pg.Card]) -> None:
        """Pique takes in hand all the Pays cards of that figure's suit.

        Assumed: this fails if there is none.
        """
        self.say("{player} rallies {cards} from the Pays.", cards=troops)
        self.take(PIQUE, troops, self.pays)

    @pg.rule
    def assault(self, rivals: list[str]) -> None:
        """Pique attacks a camp. The higher total takes a card of the other camp in hand.

        Assumed: that camp must not be empty. The winner picks the card, and a tie moves nothing.
        """
        prompt = "Attack whom? The camp that is worth more takes a card from the other"
        rival = self.names.index(self.decide(PIQUE, "assault", rivals, prompt))
        attack, defence = self.total(self.camps[PIQUE]), self.total(self.camps[rival])
        verdict = "wins" if attack > defence else "loses" if attack < defence else "ties"
        story = "{player} attacks {rival:seat} and {verdict}, {attack} to {defence}."
        self.say(story, rival=rival, verdict=verdict, attack=attack, defence=defence)
        winner, loser = (PIQUE, rival) if attack > defence else (rival, PIQUE)
        if attack != defence and (camp := self.camps[loser]):
            prompt = "Your camp won the fight: take a card of the loser's into your hand"
            card = self.decide(winner, "seize", camp, prompt)
            self.say("{player} seizes {cards}.", player=winner, cards=self.told([card]))
            self.take(winner, [card], camp)
            self.test_goals()

    def fail(self, action: str) -> None:
        if self.hands[PIQUE]:
            self.forfeit(action)
        else:
            self.say("{player} cannot {action}, and has no card to forfeit.", action=action)

    @pg.rule
    def forfeit(self, action: str) -> None:
        """For each action that he cannot do, Pique forfeits a card to the Pays.

        Assumed: it comes from his hand. With no figure to play, he fails the first two.
        """
        prompt = f"You cannot {action}, so give up a card to the Pays"
        card = self.decide(PIQUE, "forfeit", self.hands[PIQUE], prompt)
        story = f"{{player}} cannot {action}, so he forfeits {{cards}} to the Pays."
        self.play(PIQUE, [card], self.pays, story)
