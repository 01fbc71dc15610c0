"""The rules of Petite Fronde."""

from typing import ClassVar

import playground as pg
from playground.games.petite_fronde.bot import courtier_bot
from playground.games.petite_fronde.ladder import Combination, best_combination
from playground.games.petite_fronde.state import CARDS, PetiteFrondeState


class PetiteFronde(PetiteFrondeState):
    """A trick game where suits are unequal, and ranks hardly count.

    Each round, all lay the same number of cards face down. The best combination captures one card
    and scores the others. Whoever has scored the most cards at the end wins.
    """

    bots: ClassVar = {"courtier": courtier_bot}
    presets: ClassVar = {"as_written": {}, "playable": {"next_dealer": "clockwise"}}

    def setup(self) -> None:
        seats = range(self.players)
        self.pile, self.aside = pg.Zone(CARDS.values()), pg.Zone(seen_by=pg.EVERYONE)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in seats]
        self.plays = [pg.Zone(seen_by=[seat]) for seat in seats]
        self.revealed = [pg.Zone(seen_by=pg.EVERYONE) for _ in seats]
        self.won = [pg.Zone() for _ in seats]
        self.dealer, self.is_last_round = 0, False
        self.count = 0
        self.shown = {}
        self.round_winner = None
        self.deal()

    def turn(self, player: int) -> None:
        """Play a round."""
        self.lead()
        if self.is_last_round:
            self.leftovers()
            self.last_reveal()
        if (winner := self.reveal()) is None:
            self.set_aside()
        else:
            self.capture(winner)
            self.collect(winner)
        if self.next_dealer != "same":
            self.pass_the_deal(winner)
        self.count, self.next_player = 0, self.dealer
        self.refill()

    @pg.rule
    def deal(self) -> None:
        """Deal {hand_size} cards each from a pack of 52, one at a time. The rest is the pile.

        Assumed: P1 is the dealer, and stays so. All is done clockwise, beginning with the dealer.
        """
        self.shuffle(self.pile)
        self.fill_hands()
        self.say("{player} deals {count} cards each.", player=self.dealer, count=self.hand_size)

    @pg.rule
    def lead(self) -> None:
        """The dealer lays 1 to {max_play} cards face down, and everyone else lays as many.

        Assumed: the number is announced first, and nobody may pass.
        """
        seats = [seat for seat in self.in_order() if self.hands[seat]]
        counts = range(1, min(self.max_play, len(self.hands[seats[0]])) + 1)
        prompt = "You lead: how many cards must everyone lay this round?"
        self.count = count = self.choose(seats[0], counts, prompt)
        self.say("{player} leads with {cards}.", player=seats[0], cards=pg.counted(count, "card"))
        for seat in seats:
            hand, play = self.hands[seat], self.plays[seat]
            if len(hand) < count:
                hand.deal(play, len(hand))
            while hand and len(play) < count:
                prompt = f"Lay card {len(play) + 1} of {count} face down: the best combination wins"
                hand.move(self.choose(seat, hand, prompt), play)

    def reveal(self) -> int | None:
        """Turn the plays over, and tell whose is best."""
        for play, place in zip(self.plays, self.revealed, strict=True):
            for card in list(play):
                play.move(card, place)
        made = {seat: self.combination(seat) for seat in self.in_order() if self.revealed[seat]}
        self.shown = {s: ([card.name for card in self.revealed[s]], made[s].name) for s in made}
        self.round_winner = self.ranking(made) if max(made.values()).level else None
        return self.round_winner

    @pg.rule
    def combination(self, player: int) -> Combination:
        """A play is a combination if all its cards belong to the same one.

        Any other play is allowed, to be rid of cards, but cannot win.
        """
        cards = self.revealed[player]
        if len(cards) < self.count:
            self.say("{player} has only {cards}: no combination.", player=player, cards=cards)
            return Combination()
        made = best_combination(self, cards)
        if made.level and any(card.name in self.wilds for card in cards):
            return self.wild(player, made)
        self.say("{player} shows {cards}: {name}.", player=player, cards=cards, name=made.name)
        return made

    @pg.rule
    def ranking(self, made: dict[int, Combination]) -> int:
        """The highest combination on the ladder wins. Spades are strongest, and clubs weakest.

        A Suite is hearts that follow one another, and a Trésor is two diamonds.

        Assumed: the ladder is Chef, Armée (spades), Reine, Suite, Denier, Trésor, Peuple (clubs),
        unless `combinations` says otherwise. Ranks run from Ace up to King, and do not wrap.
        """
        top = max(made.values())
        level = {seat: found for seat, found in made.items() if found.level == top.level}
        if len(level) > 1:
            return self.ties(level)
        (winner,) = level
        self.say("{player}'s {name} wins the round.", player=winner, name=top.name)
        return winner

    @pg.rule("wilds")
    def wild(self, player: int, made: Combination) -> Combination:
        """The wild cards, {wilds}, belong to every suit.

        Assumed: they keep their rank, and never stand for a leader. A play counts as the best
        combination that it can be.
        """
        cards = self.revealed[player]
        if len(cards) == 1:
            for (card,) in filter(None, self.revealed):
                if card.name in self.leaders and card.suit == cards[0].suit:
                    return self.overrule(player, card)
        story = "{player} shows {cards}: {name}, with a wild."
        self.say(story, player=player, cards=cards, name=made.name)
        return made

    @pg.rule("leaders")
    def overrule(self, player: int, leader: pg.Card) -> Combination:
        """The leaders, {leaders}, beat any card of their suit.

        Assumed: a leader is played alone, and heads its suit on the ladder. A lone wild is no
        combination if the leader of its printed suit is played too.
        """
        story = "{player} shows {cards}, which bows to {leader}: no combination."
        self.say(story, player=player, cards=self.revealed[player], leader=leader)
        return Combination()

    @pg.rule
    def ties(self, level: dict[int, Combination]) -> int:
        """Ranks count only between like combinations.

        Assumed: the highest card that is not wild wins. Of plays that are all wild, the first does.
        """
        winner = max(level, key=level.__getitem__)
        why = "has the highest card" if level[winner].top_rank else "came first"
        story = "{player}'s {name} {why}, and wins the round."
        self.say(story, player=winner, name=level[winner].name, why=why)
        return winner

    @pg.rule
    def capture(self, player: int) -> None:
        """The winner takes a rival's card in hand: a revealed one, or one at random from a hand.

        Assumed: this is compulsory.
        """
        rivals = [seat for seat in self.in_order() if seat != player]
        owners = {card: seat for seat in rivals for card in self.revealed[seat]}
        hands = [self.names[seat] for seat in rivals if self.hands[seat]]
        prompt = "You won: take a revealed card, or a random one from a rival's hand"
        prize = self.choose(player, [*owners, *hands], prompt)
        if not isinstance(prize, pg.Card):
            self.take_blind(player, self.names.index(prize))
        else:
            self.revealed[owners[prize]].move(prize, self.hands[player])
            self.say("{player} captures {card}.", player=player, card=prize)

    @pg.rule("sight")
    def take_blind(self, player: int, rival: int) -> None:
        """Hands are secret, and so are plays until they are revealed.

        Assumed: a card taken at random is seen only by the two players concerned.
        """
        card = self.pick(self.hands[rival])
        self.hands[rival].move(card, self.hands[player])
        story = "{player} captures {card} from {rival:seat}'s hand."
        self.say(story, player=player, card=card, rival=rival)

    @pg.rule("score")
    def collect(self, player: int) -> None:
        """The winner scores a point for each card still revealed, and each card set aside."""
        won = self.won[player]
        gain = sum(len(zone.deal(won, len(zone))) for zone in (*self.revealed, self.aside))
        story = "{player} scores {gain}, and has {total}."
        self.say(story, player=player, gain=gain, total=len(won))

    @pg.rule
    def set_aside(self) -> None:
        """If nobody has a combination, the cards are set aside for the next winner.

        Assumed: nobody captures.
        """
        for place in self.revealed:
            place.deal(self.aside, len(place))
        self.say("Nobody wins the round: {count} cards now lie aside.", count=len(self.aside))

    @pg.rule("next_dealer")
    def pass_the_deal(self, winner: int | None) -> None:
        """As a repair, the deal moves after each round: clockwise, or to its winner if any."""
        heir = self.in_order()[1] if self.next_dealer == "clockwise" else winner
        if heir is not None and heir != self.dealer:
            self.dealer = heir
            self.say("The deal passes to {player}.", player=heir)

    @pg.rule
    def refill(self) -> None:
        """All draw back up to {hand_size} cards, and a new round begins.

        Assumed: they draw one card at a time, in order.
        """
        self.fill_hands()
        if any(len(hand) < self.hand_size for hand in self.hands):
            self.last_round()

    def fill_hands(self) -> None:
        for hand in [self.hands[seat] for seat in self.in_order()] * self.hand_size:
            if self.pile and len(hand) < self.hand_size:
                self.pile.deal(hand)

    @pg.rule
    def last_round(self) -> None:
        """If the pile cannot fill every hand, share out what is left and play one last round.

        Assumed: a dealer with no card leaves the lead to the next who has one. A player who is
        short lays all that they have, as no combination.
        """
        self.is_last_round = True
        self.say("The pile cannot fill every hand: this is the last round.")

    @pg.rule
    def leftovers(self) -> None:
        """Before the last reveal, the player with the fewest points scores every card in hand.

        Assumed: players who are level share them, one by one, in order.
        """
        fewest = min(map(len, self.won))
        poorest = [seat for seat in self.in_order() if len(self.won[seat]) == fewest]
        hands = [hand for hand in self.hands for _ in hand]
        for index, hand in enumerate(hands):
            hand.deal(self.won[poorest[index % len(poorest)]])
        for seat in poorest[: len(hands)]:
            gain = pg.counted(len(self.won[seat]) - fewest, "leftover card")
            self.say("{player}, who trails, scores {gain}.", player=seat, gain=gain)

    @pg.rule
    def last_reveal(self) -> None:
        """The last plays are revealed, and the game ends. The most points win.

        Assumed: the best play scores, but captures nothing. If there is none, nobody scores those
        cards, nor any set aside. Players who are level share the win.
        """
        if (winner := self.reveal()) is None:
            self.say("Nobody wins the last round.")
        else:
            self.collect(winner)
        scores = [self.score(seat) for seat in range(self.players)]
        self.say("The final scores are {scores}.", scores=scores)
        self.end("last_round", [seat for seat, score in enumerate(scores) if score == max(scores)])

    def in_order(self) -> list[int]:
        return [*range(self.dealer, self.players), *range(self.dealer)]

    def picture(self) -> pg.Scene:
        from playground.games.petite_fronde.picture import draw

        return draw(self)
