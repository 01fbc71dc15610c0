"""A deck-builder, and an opponent who buys money and one card that draws."""

import playground as pg


def card(name, cost, coins=0, points=0, draw=0, actions=0, action=False):
    return pg.Card(
        name, cost=cost, coins=coins, points=points, draw=draw, actions=actions, action=action
    )


CARDS = {
    c.name: c
    for c in [
        card("Copper", 0, coins=1),
        card("Silver", 3, coins=2),
        card("Gold", 6, coins=3),
        card("Farm", 2, points=1),
        card("Manor", 5, points=3),
        card("Castle", 8, points=6),
        card("Debt", 0, points=-1),
        card("Hamlet", 3, draw=1, actions=2, action=True),
        card("Forge", 4, draw=3, action=True),
        card("Library", 5, draw=2, actions=1, action=True),
        card("Fair", 5, coins=1, draw=1, actions=1, action=True),
        card("Usurer", 5, draw=2, action=True),
    ]
}


class DeckBuilder(pg.Game):
    """Play actions, buy a card, draw five. The most points win once the Castles are gone."""

    castles = pg.Param(8, low=2, high=12)
    max_turns = 120

    def setup(self):
        self.supply = dict.fromkeys(CARDS, 10)
        self.supply.update(Copper=40, Silver=40, Gold=30, Farm=8, Manor=8, Castle=self.castles)
        first = [CARDS["Copper"]] * 7 + [CARDS["Farm"]] * 3
        self.decks = [pg.Zone(first) for _ in range(2)]
        self.hands = [pg.Zone(seen_by=[seat]) for seat in range(2)]
        self.discards = [pg.Zone(seen_by=pg.EVERYONE) for _ in range(2)]
        self.table = pg.Zone(seen_by=pg.EVERYONE)
        self.coins = 0
        for seat in range(2):
            self.shuffle(self.decks[seat])
            self.draw(seat, 5)

    def draw(self, seat, count):
        deck, discard = self.decks[seat], self.discards[seat]
        for _ in range(count):
            if not deck:
                discard.deal(deck, len(discard))
                self.shuffle(deck)
            if deck:
                deck.deal(self.hands[seat])

    def gain(self, seat, name):
        if self.supply[name]:
            self.supply[name] -= 1
            pg.Zone([CARDS[name]]).deal(self.discards[seat])

    def turn(self, player):
        hand, actions = self.hands[player], 1
        while actions and (playable := [c for c in hand if c.action]):
            played = self.choose(player, [*playable, "stop"], "Play an action")
            if played == "stop":
                break
            hand.move(played, self.table)
            actions += played.actions - 1
            self.draw(player, played.draw)
            if played.name == "Usurer":
                self.gain(1 - player, "Debt")
        for money in hand:
            if money.coins and not money.action:
                hand.move(money, self.table)
        self.coins = sum(c.coins for c in self.table)
        affordable = [n for n, c in CARDS.items() if c.cost <= self.coins and self.supply[n]]
        bought = self.choose(player, [*affordable, "nothing"], "Buy a card")
        if bought != "nothing":
            self.gain(player, bought)
        self.coins = 0
        for zone in (hand, self.table):
            zone.deal(self.discards[player], len(zone))
        self.draw(player, 5)
        if not self.supply["Castle"] or list(self.supply.values()).count(0) >= 3:
            best = max(self.score(0), self.score(1))
            self.end("sold_out", [seat for seat in range(2) if self.score(seat) == best])

    def score(self, player):
        zones = self.decks[player], self.hands[player], self.discards[player]
        return sum(c.points for zone in zones for c in zone)


def banker(view, options, rng):
    """Buy a Forge in the opening, then money, and points as the Castles run out."""
    if view.prompt == "Play an action":
        return options[0]
    left, own = view.supply["Castle"], [*view.discards[view.seat], *view.table]
    wants_forge = view.turns <= 4 and all(c.name != "Forge" for c in own)
    wishes = {
        "Castle": True,
        "Manor": left <= 4,
        "Farm": left <= 2,
        "Gold": True,
        "Forge": wants_forge,
        "Silver": True,
    }
    return next((name for name, wish in wishes.items() if wish and name in options), "nothing")
