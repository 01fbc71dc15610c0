"""The rules of Gobelinours: the turn, its seven actions, and the ending."""

from typing import ClassVar

import playground as pg
from playground.games.gobelinours.bot import hoarder_bot
from playground.games.gobelinours.sets import JOKER, Set, best_set
from playground.games.gobelinours.tribe import Tribe


class Gobelinours(Tribe):
    """Find, swap and steal treasures, and hide the best set in your cache.

    Woolly goblins squabble over a pack of cards, under a Chef whom anyone may overthrow. When the
    pile runs out, only what lies in the caches counts.
    """

    bots: ClassVar = {"hoarder": hoarder_bot}
    presets: ClassVar = {
        "as_written": {},
        "two_moons": {"moons": 2},
        "playable": {"forced_draw": True, "thief_recovers": "victims"},
        "advised": {"chef_joker_counts": False},
    }

    @pg.rule
    def turn(self, player: int) -> None:
        """Take {actions_per_turn} actions. Play then goes on clockwise.

        Assumed: you may repeat an action, and you pass only if none is possible.
        """
        self.acting, steps, pile_before = player, self.steps, len(self.pile)
        steps.clear()
        for _ in range(self.actions_per_turn):
            if not (actions := self.actions(player)):
                self.say("{player} can do nothing, and passes.")
                break
            steps.append("")
            prompt = "Choose an action. The best set of one rank in a cache wins"
            steps[-1] = action = self.choose(player, actions, prompt)
            getattr(self, action)(player)
        if self.forced_draw and len(self.pile) == pile_before > 0:
            self.must_draw(player)
        if not self.pile:
            self.two_moons() if self.moon < self.moons else self.showdown()

    def actions(self, player: int) -> list[str]:
        """List what a player may do. Each action is the name of a clause below."""
        hand, cache, is_chef = self.hands[player], self.caches[player], player == self.chef
        actions = ["adventure"] if self.pile else []
        if hand:
            actions += ("stash", "barter") if is_chef else ("stash", "barter", "challenge")
            if self.hands[player - 1] or self.holders(self.hands, player):
                actions.append("steal")
        elif cache:
            actions.append("barter")
        if not is_chef:
            if self.discard and not cache:
                actions.append("rummage")
        elif self.steps.count("extort") < self.extorts_per_turn and self.holders(
            self.caches, player
        ):
            actions.append("extort")
        return actions

    @pg.rule
    def adventure(self, player: int) -> None:
        """Partir à l'aventure: draw a card."""
        (card,) = self.pile.deal(self.hands[player])
        self.say("{player} goes adventuring and finds {card}.", card=card)

    @pg.rule
    def stash(self, player: int) -> None:
        """Planquer: put a card of your hand face down in your cache."""
        prompt = "Hide a card in your cache: only cards there count at the end"
        card = self.choose(player, self.hands[player], prompt)
        self.hands[player].move(card, self.caches[player])
        self.say("{player} stashes {card}.", card=card)

    @pg.rule
    def barter(self, player: int) -> None:
        """Troquer: show a card of your hand or cache. Each rival may offer one from their hand.

        Swap with the offer that you like, or take your card into your hand.

        Assumed: offers are made once, clockwise. Swapped and refused cards all go to hands.
        """
        hands, cache, played = self.hands, self.caches[player], self.played
        prompt = "Show a card to barter: each rival may offer you one for it"
        card = self.choose(player, hands[player] + cache, prompt)
        (cache if card in cache else hands[player]).move(card, played[player])
        self.say("{player} puts {card} up for barter.", card=card)
        offers: dict[pg.Card, int] = {}
        for rival in self.holders(hands, player):
            prompt = "Offer one of your cards in exchange for the one up for barter?"
            offer = self.choose(rival, [*hands[rival], "no offer"], prompt)
            if isinstance(offer, pg.Card):
                hands[rival].move(offer, played[rival])
                offers[offer] = rival
                self.say("{player} offers {card}.", player=rival, card=offer)
        prompt = "Swap your card for one of the offers, or take it back"
        taken = self.choose(player, [*offers, "take back"], prompt)
        if not isinstance(taken, pg.Card):
            played[player].deal(hands[player])
            self.say("{player} takes {card} back.", card=card)
        else:
            rival = offers.pop(taken)
            played[player].deal(hands[rival])
            played[rival].deal(hands[player])
            story = "{player} swaps {card} for {rival:seat}'s {taken}."
            self.say(story, card=card, rival=rival, taken=taken)
        for rival in offers.values():
            played[rival].deal(hands[rival])

    @pg.rule
    def challenge(self, player: int) -> None:
        """Péter la gueule au Chef: fight a duel with the Chef, who draws a card if they have none.

        Win, and you are Chef. Lose, and the Chef takes a random card of your hand. Both played
        cards are discarded.

        Assumed: you need a card in hand. A Chef with no card to play or draw loses.
        """
        chef = self.chef
        self.say("{player} challenges the Chef, {chef:seat}.", chef=chef)
        if not self.hands[chef] and self.pile:
            (card,) = self.pile.deal(self.hands[chef])
            self.say("{player}, empty-handed, draws {card}.", player=chef, card=card)
        attack = "Duel the Chef for the crown: pick a card in secret; the higher wins"
        defence = "Defend your crown: pick a card in secret; the higher wins"
        if self.duel(player, chef, attack, defence):
            self.chef = player
            self.say("{player} is the new Chef.")
        else:
            self.fine(player)
        self.discard_order()

    @pg.rule
    def steal(self, player: int) -> None:
        """Chaparder: fight a duel with a rival. If you lose, the Chef takes a random card of yours.

        If you win, draw {steal_draw} cards of their hand and keep one, then take a played card
        ({thief_recovers}). What remains is discarded.

        Assumed: you both need a card in hand. The drawn cards that you leave are {spare_loot}. A
        Chef who is caught pays nothing.
        """
        victim = self.choose_rival(player, self.hands, "Steal from whom? You must win a duel first")
        self.say("{player} sneaks up on {victim:seat}.", victim=victim)
        attack = "Duel to steal: pick a card in secret; the higher wins"
        defence = "Fend off the thief: pick a card in secret; the higher wins"
        if self.duel(player, victim, attack, defence):
            self.rob(player, victim)
            owners = (player, victim) if self.thief_recovers == "either" else (victim,)
            cards = [self.played[seat][0] for seat in owners]
            card = self.choose(player, cards, "Take one of the duel's two cards into your hand")
            self.played[owners[cards.index(card)]].move(card, self.hands[player])
            self.say("{player} picks up {card}.", card=card)
            while self.loot:
                self.loot.deal(self.played[victim])
        elif player != self.chef:
            self.fine(player)
        self.discard_order()

    def rob(self, player: int, victim: int) -> None:
        if hand := self.hands[victim]:
            self.loot = loot = pg.Zone(seen_by=[player, victim])
            while hand and len(loot) < self.steal_draw:
                self.take_blind(hand, loot)
            card = self.choose(player, loot, "You won: keep one of the cards drawn from your rival")
            loot.move(card, self.hands[player])
            self.say("{player} steals {card} from {victim:seat}.", card=card, victim=victim)
            while loot and self.spare_loot == "returned":
                self.say("{player} hands {card} back.", card=loot.deal(hand))

    def fine(self, player: int) -> None:
        if self.hands[player]:
            card = self.take_blind(self.hands[player], self.hands[self.chef])
            self.say("The Chef confiscates {card} from {player}.", card=card)

    @pg.rule
    def rummage(self, player: int) -> None:
        """Farfouiller: if your cache is empty and you are not Chef, take the top discard."""
        (card,) = self.discard.deal(self.hands[player])
        self.say("{player} rummages in the rubbish for {card}.", card=card)

    @pg.rule
    def extort(self, player: int) -> None:
        """Chouraver: as Chef, take a random card of a rival's cache. Per turn: {extorts_per_turn}.

        If it displeases you, draw another, which you must keep, and put the first back.

        Assumed: a new Chef may do so at once.
        """
        victim = self.choose_rival(player, self.caches, "Take a random card from whose cache?")
        cache, self.loot = self.caches[victim], pg.Zone(seen_by=[player, victim])
        card = self.take_blind(cache, self.loot)
        self.say("{player} extorts {card} from {victim:seat}'s cache.", card=card, victim=victim)
        prompt = "Keep this card, or trade it for a random other from that cache?"
        if cache and self.choose(player, ["keep", "redraw"], prompt) == "redraw":
            second = self.take_blind(cache, self.hands[player])
            self.loot.deal(cache)
            self.say("{player} draws {card} instead, and puts the first back.", card=second)
        else:
            self.loot.deal(self.hands[player])

    @pg.rule("forced_draw")
    def must_draw(self, player: int) -> None:
        """As a repair: if nobody drew from the pile during your turn, you draw as it ends."""
        (card,) = self.pile.deal(self.hands[player])
        self.say("{player} must draw, and finds {card}.", card=card)

    @pg.rule
    def two_moons(self) -> None:
        """In the variant, the first pile has no Joker. When it is out, each drops {moon_discard}.

        Those cards come from the hand. The discard is shuffled into a second pile, with the Joker
        near its bottom, and play goes on.

        Assumed: all choose in secret, at the same time. A short hand is dropped whole.
        """
        self.steps.append("two_moons")
        self.say("The pile is empty, and the first moon sets.")
        with self.together():
            dropped = [self.choose_drops(seat) for seat in range(self.players)]
        for seat, cards in enumerate(dropped):
            for card in cards:
                self.hands[seat].move(card, self.discard)
            self.say("{player} discards {cards}.", player=seat, cards=cards)
        self.dropped = tuple(tuple(card.name for card in cards) for cards in dropped)
        self.discard.deal(self.pile, len(self.discard))
        self.shuffle(self.pile)
        self.bury_joker()
        self.moon += 1
        self.say("The second moon rises on a pile of {count}.", count=len(self.pile))

    def choose_drops(self, seat: int) -> list[pg.Card]:
        hand, cards = self.hands[seat], list[pg.Card]()
        if len(hand) < self.moon_discard:
            return list(hand)
        for _ in range(self.moon_discard):
            left = [card for card in hand if card not in cards]
            prompt = "The pile is empty: give up a card, to be shuffled into a new one"
            cards.append(self.choose(seat, left, prompt, tuple(cards)))
        return cards

    @pg.rule
    def showdown(self) -> None:
        """When a turn ends with the pile empty, all show their caches. The best set wins.

        Assumed: players who are exactly level share the win.
        """
        self.steps.append("showdown")
        self.say("The pile is empty: the caches are opened.")
        sets = [self.combination(seat) for seat in range(self.players)]
        self.end("pile_empty", [seat for seat, found in enumerate(sets) if found == max(sets)])

    @pg.rule
    def combination(self, player: int) -> Set:
        """Four of a rank beat three, then a pair, then one card. Then the higher rank wins.

        Then a pure set beats one with a Joker, and last the best suit decides.

        Assumed: only your best set counts, and four cards are the most.
        """
        self.show(self.caches[player])
        cards = self.treasure(player)
        found = self.jokers(cards) if JOKER in [c.name for c in cards] else best_set(cards)
        story = "{player} shows {cards}: {found}." if cards else "{player} has nothing to show."
        self.say(story, player=player, cards=cards, found=found)
        return found

    @pg.rule
    def jokers(self, cards: list[pg.Card]) -> Set:
        """A Joker stands for any card of a set.

        Assumed: the Chef's Joker counts as part of their cache. Jokers alone are Aces of no suit.
        """
        return best_set(cards)

    def score(self, player: int) -> float:
        """The size of the best set, with its rank as a fraction."""
        return best_set(self.treasure(player)).points

    def outlook(self, player: int) -> float:
        """Judge a position for the bots: the cache, and what the hand could still add to it."""
        cards = self.treasure(player) + self.hands[player]
        return self.score(player) + best_set(cards).points + len(cards) / 10

    def picture(self) -> pg.Scene:
        from playground.games.gobelinours.picture import draw

        return draw(self)
