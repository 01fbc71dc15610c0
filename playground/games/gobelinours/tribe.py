"""The groundwork of Gobelinours: its parameters, its setup, and what all the actions share."""

from functools import cached_property

import playground as pg
from playground.games.gobelinours.sets import JOKER, SUIT_ORDER, height

DECK = pg.standard_deck(jokers=2)
STRENGTH = {c.name: 5 * height(c) + SUIT_ORDER[c.suit] for c in DECK if c.name != JOKER}
CLOCKWISE = {n: [(*range(seat + 1, n), *range(seat)) for seat in range(n)] for n in range(3, 7)}
Duel = tuple[int, str, int, str]  # The winner and their card, then the loser and theirs, if any.


class Tribe(pg.Game):
    """A tribe round its table. `Gobelinours` adds the turns and the ending."""

    players = pg.Param(4, low=3, high=6, doc="Seats")
    hand_size = pg.Param(4, low=1, high=7, doc="Cards dealt to each")
    actions_per_turn = pg.Param(2, low=1, high=4, doc="Actions in a turn")
    joker_depth = pg.Param(5, low=1, high=20, doc="The Joker is among this many last cards")
    steal_draw = pg.Param(2, low=1, high=3, doc="Cards that a thief draws, to keep one")
    extorts_per_turn = pg.Param(1, low=0, high=4, doc="Times the Chef may extort in a turn")
    moons = pg.Param(1, choices=[1, 2], doc="Variant: piles to play through")
    moon_discard = pg.Param(2, low=0, high=4, doc="Cards that each gives up between two moons")
    chef_joker_counts = pg.Param(True, doc="The Chef's Joker joins their cache", assumed=True)
    joker_in_duel = pg.Param(
        "lowest", choices=["lowest", "highest"], doc="The Joker's rank in a duel", assumed=True
    )
    spare_loot = pg.Param(
        "discarded",
        choices=["discarded", "returned"],
        doc="What a thief does not keep",
        assumed=True,
    )
    thief_recovers = pg.Param(
        "either", choices=["either", "victims"], doc="The played card that a thief may take"
    )
    forced_draw = pg.Param(False, doc="Repair: every turn takes a card from the pile (assumed)")
    max_turns = pg.Param(300, low=50, high=2000, doc="Turns before a game is stalled (assumed)")

    names = ("P1", "P2", "P3", "P4", "P5", "P6")

    dropped: tuple[tuple[str, ...], ...] = ()  # Each seat's discards between the moons, by name.

    @cached_property
    def duels(self) -> dict[int | None, Duel]:
        """Each seat's last duel, and under None the table's. A saved position may lack it."""
        return {}

    def setup(self) -> None:
        seats = range(self.players)
        self.pile, self.discard = pg.Zone(DECK[:52]), pg.Zone(seen_by=pg.EVERYONE)
        self.aside = pg.Zone(DECK[52:], seen_by=pg.EVERYONE)
        self.crown = pg.Zone(seen_by=pg.EVERYONE)  # The Chef's Joker.
        self.hands = [pg.Zone(seen_by=[seat]) for seat in seats]
        self.caches = [pg.Zone(seen_by=[seat]) for seat in seats]
        self.played = [pg.Zone(seen_by=pg.EVERYONE) for _ in seats]
        self.loot = pg.Zone()  # Cards drawn from a rival, while their taker makes up their mind.
        self.moon = 1
        # This turn's actions, the last being under way: it is "" until it has been chosen.
        self.steps = ["launch"]
        self.duellists: list[int] = []
        self.deal()
        self.launch()

    @pg.rule
    def deal(self) -> None:
        """Put both Jokers aside, and deal {hand_size} cards each. The rest is the pile."""
        self.shuffle(self.pile)
        for hand in self.hands:
            self.pile.deal(hand, self.hand_size)

    @pg.rule
    def launch(self) -> None:
        """Turn up a card for each player, one being a Joker, which makes its holder Chef.

        The highest card starts, and all but the Joker are discarded. Slip the other Joker among
        the last {joker_depth} cards of the pile.

        Assumed: the Chef never starts, and the second Joker goes in after this draw.
        """
        lots = pg.Zone()
        self.aside.deal(lots)
        self.pile.deal(lots, self.players - 1)
        self.shuffle(lots)
        cards = [lots.deal(place)[0] for place in self.played]
        self.chef = [card.name for card in cards].index(JOKER)
        self.played[self.chef].deal(self.crown)
        first = max(
            self.holders(self.played, self.chef), key=lambda seat: self.strength(cards[seat])
        )
        self.acting = self.next_player = first
        story = "The tribe draws {cards}: {chef:seat} is Chef, and {player} starts."
        self.say(story, cards=cards, chef=self.chef, player=first)
        if self.moons == 1:
            self.bury_joker()
        self.discard_order()

    def bury_joker(self) -> None:
        depth = self.pick(range(min(self.joker_depth, len(self.pile) + 1)))
        self.aside.move(self.aside[0], self.pile, at=depth)

    def duel(self, player: int, rival: int, attack: str, defence: str) -> bool:
        """Prompt both to lay a card, and tell whether the player's wins."""
        hand, rivals_hand = self.hands[player], self.hands[rival]
        self.duellists.extend((player, rival) if rivals_hand else (player,))
        with self.together():
            card = self.choose(player, hand, attack)
            other = self.choose(rival, rivals_hand, defence) if rivals_hand else None
        self.duellists.clear()
        hand.move(card, self.played[player])
        if other is None:
            self.say("{player}'s {card} meets no resistance.", card=card)
            self.remember(player, card.name, rival, "")
            return True
        rivals_hand.move(other, self.played[rival])
        verb = "beats" if (won := self.card_order(card, other)) else "loses to"
        story = "{player}'s {card} {verb} {rival:seat}'s {other}."
        self.say(story, card=card, verb=verb, rival=rival, other=other)
        if won:
            self.remember(player, card.name, rival, other.name)
        else:
            self.remember(rival, other.name, player, card.name)
        return won

    def remember(self, winner: int, high: str, loser: int, low: str) -> None:
        duels = self.duels
        duels[winner] = duels[loser] = duels[None] = winner, high, loser, low

    @pg.rule
    def card_order(self, card: pg.Card, other: pg.Card) -> bool:
        """In a duel, both pick a card in secret. The higher wins, from Ace and King down to 2.

        Between equal ranks, spades beat hearts, then diamonds, then clubs.

        Assumed: the Joker is the {joker_in_duel} card.
        """
        return self.strength(card) > self.strength(other)

    def strength(self, card: pg.Card) -> int:
        return STRENGTH.get(card.name) or (100 if self.joker_in_duel == "highest" else 0)

    @pg.rule("sight")
    def take_blind(self, source: pg.Zone, to: pg.Zone) -> pg.Card:
        """The pile and the caches lie face down, and the discard face up.

        Assumed: you may look at your own cache. A card taken at random is seen only by the two
        players concerned.
        """
        card = self.pick(source)
        source.move(card, to)
        return card

    @pg.rule
    def discard_order(self) -> None:
        """When several cards are discarded at once, the Chef puts them in order.

        Assumed: after a challenge, that is whoever is now Chef.
        """
        places, cards = {}, []
        for place in filter(None, self.played):
            for card in place:
                places[card] = place
        while len(places) > 1:
            prompt = "As Chef, discard these one by one: rivals may take the one on top"
            cards.append(card := self.choose(self.chef, [*places], prompt))
            places.pop(card).move(card, self.discard)
        for place in places.values():
            cards += place.deal(self.discard)
        self.say("The Chef discards {cards}.", cards=cards)

    @property
    def action(self) -> str:
        """Name what is under way."""
        return self.steps[-1] if self.steps else ""

    def treasure(self, player: int) -> list[pg.Card]:
        """List the cards that would count for a player at the showdown."""
        crowned = player == self.chef and self.chef_joker_counts
        return [*self.caches[player], *(self.crown if crowned else ())]

    def holders(self, zones: list[pg.Zone], player: int) -> list[int]:
        """List, clockwise, the rivals who have a card in their hand, or in their cache."""
        seats = []
        for seat in CLOCKWISE[len(zones)][player]:
            if zones[seat]:
                seats.append(seat)
        return seats

    def choose_rival(self, player: int, zones: list[pg.Zone], prompt: str) -> int:
        names = [self.names[seat] for seat in self.holders(zones, player)]
        return self.names.index(self.choose(player, names, prompt))
