"""Small games of hidden cards, each with a judge of what a player would call impossible.

A judge is given an imagined state, the true match and the seat. It reasons as a player would, from
the seat's story and view, and shares nothing with the engine's bookkeeping.
"""

import random
import re
from collections import Counter

import playground as pg
from tests.toys import names


def hands_of(game):
    return [pg.Zone(seen_by=[seat]) for seat in range(game.players)]


def heard(match, seat, pattern):
    """Yield the parts of each line that fits a pattern, with P1 and the like as seats."""
    for line in match.story(seat).splitlines():
        if found := re.fullmatch(pattern, line):
            yield [int(x[1]) - 1 if re.fullmatch(r"P\d", x or "") else x for x in found.groups()]


class Builder(pg.Game):
    """Each seat builds its own deck. All but the coins that it plays are discarded face down."""

    players = 3
    COSTS = {"Copper": 0, "Estate": 2, "Silver": 3, "Witch": 4, "Gold": 5}
    COINS = {"Copper": 1, "Silver": 2, "Gold": 3}
    START = ["Copper"] * 5 + ["Estate"] * 2

    def card(self, name):
        return pg.Card(name, coins=self.COINS.get(name, 0))

    def setup(self):
        self.next_player = self.roll(self.players) - 1
        self.hands, self.table = hands_of(self), pg.Zone(seen_by=pg.EVERYONE)
        self.decks = [pg.Zone(map(self.card, self.START)) for _ in self.hands]
        self.discards = [pg.Zone() for _ in self.hands]
        for seat, deck in enumerate(self.decks):
            self.shuffle(deck)
            self.draw(seat)

    def draw(self, seat):
        deck, discard = self.decks[seat], self.discards[seat]
        for _ in range(4):
            if not deck:
                discard.deal(deck, len(discard))
                self.shuffle(deck)
            deck.deal(self.hands[seat])

    def gain(self, seat, name):
        pg.Zone([self.card(name)], seen_by=pg.EVERYONE).deal(self.discards[seat])
        self.say("{player} gains {name}.", player=seat, name=name)

    def turn(self, player):
        hand, discard = self.hands[player], self.discards[player]
        for card in hand:
            if card.coins or card.name == "Witch":
                hand.move(card, self.table)
        self.say("{player} plays {cards}.", cards=self.table)
        if "Witch" in names(self.table):
            self.gain((player + 1) % self.players, "Curse")
        coins = sum(card.coins for card in self.table)
        self.gain(player, self.choose(player, [n for n in self.COSTS if self.COSTS[n] <= coins]))
        self.table.deal(discard, len(self.table))
        hand.deal(discard, len(hand))
        self.draw(player)
        if self.turns == 24:
            self.end("over", [max(range(self.players), key=self.score)])

    def owned(self, seat):
        return Counter(names([*self.decks[seat], *self.hands[seat], *self.discards[seat]]))

    def score(self, player):
        return self.owned(player)["Estate"] - self.owned(player)["Curse"]


def wrong_decks(world, match, seat):
    owned = [Counter(Builder.START) for _ in world.hands]
    for owner, name in heard(match, seat, r"(P\d) gains (\w+)\."):
        owned[owner][name] += 1
    owned[match.player] -= Counter(names(world.table))
    return owned != [world.owned(owner) for owner in range(world.players)]


class Tricks(pg.Game):
    """Follow suit if you can. A turn is a card."""

    players = 4
    top = pg.Param(7, low=2, high=13)

    def setup(self):
        self.deck = pg.Zone(card for card in pg.standard_deck() if card.rank <= self.top)
        self.hands, self.trick = hands_of(self), pg.Zone(seen_by=pg.EVERYONE)
        self.won = [pg.Zone() for _ in self.hands]
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand, self.top)

    def legal(self, hand):
        return [c for c in hand if self.trick and c.suit == self.trick[0].suit] or list(hand)

    def turn(self, player):
        hand, trick = self.hands[player], self.trick
        hand.move(card := self.choose(player, self.legal(hand)), trick)
        self.say("{player} plays {card} to {lead}.", player=player, card=card, lead=trick[0])
        if len(trick) == 4:
            best = max(trick, key=lambda card: (card.suit == trick[0].suit, card.rank))
            self.next_player = (player + 1 + trick.index(best)) % 4
            trick.deal(self.won[self.next_player], 4)
            if not hand:
                self.end("over", [max(range(4), key=lambda seat: len(self.won[seat]))])


class WholeTricks(Tricks):
    """A turn is a trick, and the options are sorted."""

    def legal(self, hand):
        return sorted(super().legal(hand), key=lambda card: card.name)

    def turn(self, player):
        for step in range(4):
            super().turn((player + step) % 4)


def revoked(world, match, seat):
    return any(
        card[-1] != lead[-1] and lead[-1] in [c.suit for c in world.hands[player]]
        for player, card, lead in heard(match, seat, r"(P\d) plays (\w+) to (\w+)\.")
    )


class Guess(pg.Game):
    """Name your rival's number."""

    def setup(self):
        self.deck, self.hands = pg.Zone(pg.Card(n) for n in range(1, 10)), hands_of(self)
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand)

    def turn(self, player):
        guess = self.choose(player, range(1, 10))
        if self.hands[1 - player][0].name == guess:
            self.end("found", [player])
        self.say("{rival:seat} has no {guess}.", rival=1 - player, guess=guess)


def denied(world, match, seat):
    told = heard(match, seat, r"(P\d) has no (\d)\.")
    return any(world.hands[holder][0].name == int(number) for holder, number in told)


class Letters(pg.Game):
    """Hold one card; draw another and play either. The last seat in, or the highest card, wins."""

    players = 4
    COUNTS = {"Guard": 5, "Priest": 2, "Baron": 2, "Maid": 2, "Prince": 2}
    COUNTS |= {"King": 1, "Countess": 1, "Princess": 1}

    def setup(self):
        ranked = enumerate(self.COUNTS.items(), 1)
        self.deck = pg.Zone(pg.Card(x, rank=r) for r, (x, n) in ranked for _ in range(n))
        self.hands, self.played = hands_of(self), pg.Zone(seen_by=pg.EVERYONE)
        self.safe = [False] * 4
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand)

    def turn(self, player):
        if not (hand := self.hands[player]):
            return
        self.deck.deal(hand)
        forced = {"King", "Prince"} & {*names(hand)} and [c for c in hand if c.name == "Countess"]
        hand.move(card := self.choose(player, forced or hand), self.played)
        self.say("{player} plays {card}.", card=card)
        self.safe[player] = card.name == "Maid"
        rivals = [s for s in range(4) if s != player and self.hands[s] and not self.safe[s]]
        if card.name == "Princess":
            self.drop(player)
        elif rivals and card.name not in ("Maid", "Countess"):
            self.act(player, card.name, self.choose(player, rivals, "On whom?"))
        left = [seat for seat in range(4) if self.hands[seat]]
        if len(left) == 1 or len(self.deck) < 2:
            self.end("over", [max(left, key=lambda seat: self.hands[seat][0].rank)])

    def act(self, player, name, rival):
        mine, theirs = self.hands[player], self.hands[rival]
        if name == "Guard":
            guess = self.choose(player, list(self.COUNTS)[1:], "Name a card")
            if theirs[0].name == guess:
                return self.drop(rival)
            self.say("{rival:seat} has no {guess}.", rival=rival, guess=guess)
        elif name == "Priest":
            self.show(theirs, to=player)
        elif name == "Baron" and mine[0].rank != theirs[0].rank:
            winner, loser = (player, rival) if mine[0].rank > theirs[0].rank else (rival, player)
            self.say("{player} beats {rank}.", player=winner, rank=self.drop(loser).rank)
        elif name == "Prince" and self.drop(rival).name != "Princess":
            self.deck.deal(theirs)
        elif name == "King":
            card = theirs[0]
            mine.move(mine[0], theirs)
            theirs.move(card, mine)
            self.say("{rival:seat} swaps.", rival=rival)

    def drop(self, seat):
        (card,) = self.hands[seat].deal(self.played)
        self.say("{player} drops {card}.", player=seat, card=card)
        return card


def contradicted(world, match, seat):
    """What was said of a card holds until its holder plays, drops or swaps."""
    barred = [set() for _ in world.hands]
    for holder, verb, word in heard(match, seat, r"(P\d) (has no|beats|\w+) ?(\w*)\."):
        if verb in ("has no", "beats"):
            barred[holder] |= {word} if verb == "has no" else {*[*Letters.COUNTS][: int(word)]}
        else:
            barred[holder] = set()
    return any(hand and hand[0].name in no for hand, no in zip(world.hands, barred, strict=True))


class Draft(pg.Game):
    """All keep a card at once, face down, and pass the rest."""

    players = 3

    def setup(self):
        self.deck = pg.Zone(pg.Card(n) for n in range(24))
        self.hands, self.kept = hands_of(self), hands_of(self)
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand, 6)

    def turn(self, player):
        with self.together():
            picks = [self.choose(seat, hand) for seat, hand in enumerate(self.hands)]
        passed = [pg.Zone() for _ in self.hands]
        for seat, hand in enumerate(self.hands):
            self.say("{player} drafts from {hand}.", player=seat, hand=hand)
            hand.move(picks[seat], self.kept[seat])
            hand.deal(passed[seat], len(hand))
        for seat, hand in enumerate(self.hands):
            passed[seat - 1].deal(hand, len(passed[seat - 1]))
        if not self.hands[0]:
            self.end("over", [max(range(3), key=lambda seat: sum(names(self.kept[seat])))])


def strayed_from_its_pack(world, match, seat):
    """The nth card kept by a seat came from the pack that it held in the nth turn."""
    told = heard(match, seat, rf"P{seat + 1} drafts from (.*)\.")
    for turn, (cards,) in enumerate(told):
        later = range(turn, match.turns - 1)
        pack = [world.kept[(seat + n - turn) % 3][n] for n in later]
        pack += world.hands[(seat + len(later)) % 3]
        if set(names(pack)) != set(map(int, re.findall(r"\d+", cards))):
            return True
    return False


class Fish(pg.Game):
    """Ask a rival for a rank that you hold, or go fish."""

    players = 3

    def setup(self):
        self.deck = pg.Zone(card for card in pg.standard_deck() if card.rank <= 8)
        self.hands, self.table = hands_of(self), pg.Zone(seen_by=pg.EVERYONE)
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand, 4)

    def turn(self, player):
        hand = self.hands[player]
        if not hand or not self.deck or self.turns > 24:
            self.end("over", [max(range(3), key=lambda seat: len(self.hands[seat]))])
        rival = self.choose(player, [seat for seat in range(3) if seat != player])
        rank = self.choose(player, sorted({card.rank for card in hand}))
        for card in (caught := [card for card in self.hands[rival] if card.rank == rank]):
            self.hands[rival].move(card, self.table)
        self.table.deal(hand, len(caught))
        self.say("{rival:seat} gives {n} of rank {rank}.", rival=rival, n=len(caught), rank=rank)
        self.say("{player} takes {cards}.", cards=caught or self.deck.deal(hand))


def held_back(world, match, seat):
    """A seat that was asked for a rank has none, until it takes more cards."""
    lacks = [set() for _ in world.hands]
    for holder, rank in heard(match, seat, r"(P\d) (?:gives \d of rank (\d)|takes .*)\."):
        lacks[holder] = lacks[holder] | {int(rank)} if rank else set()
    return any(c.rank in no for hand, no in zip(world.hands, lacks, strict=True) for c in hand)


class Hints(pg.Game):
    """Each sees only the other's hand, and points out its cards of one colour."""

    COLOURS = ("red", "green", "blue", "white")

    def setup(self):
        cards = [pg.Card(f"{c} {n}", colour=c, rank=n) for c in self.COLOURS for n in (1, 1, 2, 3)]
        self.deck, self.hands = pg.Zone(cards), hands_of(self)[::-1]
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand, 4)

    def turn(self, player):
        colour = self.choose(player, self.COLOURS)
        marks = "".join("x" if c.colour == colour else "o" for c in self.hands[1 - player])
        self.say("{to:seat} has {colour} at {marks}.", to=1 - player, colour=colour, marks=marks)
        if self.turns == 6:
            self.end("over")


def against_a_hint(world, match, seat):
    return any(
        [card.colour == colour for card in world.hands[holder]] != [x == "x" for x in marks]
        for holder, colour, marks in heard(match, seat, r"(P\d) has (\w+) at (\w+)\.")
    )


class Spies(pg.Game):
    """Roles are dealt by luck. Question a seat in secret, peek at a stall, or pick a pocket."""

    players = 4

    def setup(self):
        self.shuffle(roles := ["spy", "spy", "agent", "agent"])
        self.roles = [pg.Zone([pg.Card(x, "role")], seen_by=[s]) for s, x in enumerate(roles)]
        self.market, self.hands = pg.Zone(pg.Card(n) for n in range(12)), hands_of(self)
        self.shuffle(self.market)
        for hand in self.hands:
            self.market.deal(hand, 2)

    def turn(self, player):
        act, rival = self.choose(player, ["accuse", "question", "peek", "rob"]), (player + 1) % 4
        if act == "accuse":
            self.say("{rival:seat} is {role}.", rival=rival, role=self.roles[rival][0].name[0])
        elif act == "question":
            suspect = self.choose(player, range(4), secret=True)
            self.say("Someone is {role}.", role=self.roles[suspect][0].name[0])
        elif act == "peek":
            self.show(card := self.choose(player, self.market), to=player)
            self.say("{player} peeks at {card}.", card=card)
        elif self.hands[rival]:
            self.hands[rival].move(card := self.pick(self.hands[rival]), self.hands[player])
            self.say("{player} robs {card}.", card=card)
        if self.turns == 12:
            self.end("over")


def against_the_evidence(world, match, seat):
    """A role stays as it was told, a stall keeps its card, and loot never goes to market."""
    stalls = set(map(str, world.market))
    return (
        any(world.roles[s][0].name[0] != x for s, x in heard(match, seat, r"(P\d) is (\w)\."))
        or any(x not in stalls for (x,) in heard(match, seat, r"P\d peeks at (\d+)\."))
        or any(x in stalls for (x,) in heard(match, seat, r"P\d robs (\d+)\."))
    )


def back_in_the_pile(world, match, seat):
    """In Gobelinours, no card that the story has named goes into the pile."""
    return not set(names(world.pile)).isdisjoint(re.findall(r"\b\w+[SHDC]\b", match.story(seat)))


JUDGES = {
    Builder: wrong_decks,
    Tricks: revoked,
    WholeTricks: revoked,
    Guess: denied,
    Letters: contradicted,
    Draft: strayed_from_its_pack,
    Fish: held_back,
    Hints: against_a_hint,
    Spies: against_the_evidence,
    pg.games.Gobelinours: back_in_the_pile,
}


def impossible_worlds(game, seeds, worlds=2, moves=60):
    """Play at random, and judge some worlds at each decision. Count the impossible, and all."""
    verdicts = []
    for seed in seeds:
        match, rng = pg.Match(game, seed), random.Random(seed)
        while not match.over and len(match.moves) < moves:
            view = match.view(match.player)
            states = (view.imagine(rng).state for _ in range(worlds))
            verdicts += [JUDGES[game](state, match, match.player) for state in states]
            match = match.step()
    return sum(verdicts), len(verdicts)
