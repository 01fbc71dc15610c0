"""Each mistake is named with its line, which is marked "here" below, and with its mend."""

import random

import numpy as np
import pytest

import playground as pg
from tests.toys import DECK, Hands, Hoard, Pig, TicTacToe

TALLY = {"turns": 0}


class Base(pg.Game):
    def setup(self):
        self.deck, self.hand = pg.Zone(DECK), pg.Zone(seen_by=[0])
        self.shuffle(self.deck)
        self.log, self.free = [], {"north", "south", "east", "west", "up"}

    def turn(self, player):
        self.slip(player)
        self.choose(player, ["a", "b"])
        if self.turns == 4:
            self.end("done", [0])

    def slip(self, player):
        pass


class Random(Base):
    mend = "self.roll"

    def slip(self, player):
        self.log.append(random.randint(1, 6))  # here


class RandomFloat(Random):
    def slip(self, player):
        self.log.append(random.random())  # here


class NumPyDice(Random):
    def slip(self, player):
        self.log.append(int(np.random.randint(1000)))  # here


class NumPyShuffle(Random):
    def setup(self):
        super().setup()
        self.deck = pg.Zone(DECK[n] for n in np.random.permutation(8))  # here

    slip = Base.slip


class NoSeed(Random):
    def slip(self, player):
        self.log.append(int(np.random.default_rng().integers(6)))  # here


class Swapped(Base):
    mend = "move the cards"

    def slip(self, player):
        self.deck, self.hand = self.hand, self.deck  # here


class Replaced(Swapped):
    def slip(self, player):
        self.deck = self.hand
        self.hand = pg.Zone(seen_by=[0])  # here


class PassedRound(Swapped):
    def setup(self):
        super().setup()
        self.hands = [pg.Zone(seen_by=[seat]) for seat in (0, 1)]

    def slip(self, player):
        self.hands = self.hands[1:] + self.hands[:1]  # here


class SetGiven(Base):
    mend = "sorted"

    def slip(self, player):
        self.choose(player, self.free)  # here


class SetListed(SetGiven):
    def slip(self, player):
        ways = [way for way in self.free if way != "up"]
        self.choose(player, ways)  # here


class SetHidden(SetGiven):
    def ways(self):
        return list(self.free)

    def slip(self, player):
        self.choose(player, self.ways())  # here


class Empty(Base):
    mend = "offer a pass"

    def slip(self, player):
        self.choose(player, self.hand)  # here


class SameLabel(Base):
    mend = "its own text"

    def slip(self, player):
        self.choose(player, [1, "1"])  # here


class NoLabel(Base):
    mend = "__str__"

    def slip(self, player):
        self.choose(player, [object(), object()])  # here


class BareExcept(Base):
    mend = "except Exception"

    def turn(self, player):
        try:
            super().turn(player)
        except:  # here  # noqa: E722
            self.log.append("oops")


class Finally(Base):
    mend = "after the block"

    def slip(self, player):
        try:
            self.choose(player, [1, 2])
        finally:  # here
            self.log.append("done")


class OnTheClass(Base):
    mend = "in setup"
    history = []

    def slip(self, player):
        self.log.append(player)
        self.history.append(player)  # here


class InAGlobal(OnTheClass):
    def slip(self, player):
        TALLY["turns"] += 1  # here


class InsideTogether(Base):
    mend = "after the block"

    def slip(self, player):
        with self.together():
            for seat in (0, 1):
                bid = self.choose(seat, [1, 2])
                self.log.append(bid)  # here


class LostCard(Base):
    mend = "discard pile"

    def slip(self, player):
        self.deck.deal(self.hand)
        if self.turns == 2:
            self.hand = pg.Zone(seen_by=[0])  # here


class TwoZones(Base):
    mend = "zone.move"

    def slip(self, player):
        self.hand = pg.Zone(self.deck[:2], seen_by=[0])  # here


class FString(Base):
    mend = "no f-string"

    def slip(self, player):
        self.deck.deal(self.hand)
        self.say(f"Drawn: {self.hand[-1]}.")  # here


class NamePassed(FString):
    def slip(self, player):
        (card,) = self.deck.deal(self.hand)
        self.say("Drawn: {name}.", name=card.name)  # here


class NameInPicture(Base):
    mend = "Keep the card itself"

    def slip(self, player):
        (card,) = self.deck.deal(self.hand)
        self.caption = f"Last drawn: {card.name}"  # here


class ValueKept(Base):
    mend = "read it after the choice"

    def slip(self, player):
        rank = self.deck[-1].rank  # here
        guess = self.choose(player, range(8))
        self.log.append(guess == rank)


class SumKept(ValueKept):
    def slip(self, player):
        total = sum(card.rank for card in self.deck[:2])  # here
        self.log.append(self.choose(player, range(8)) < total)


class NoSuchWinner(Base):
    mend = "seat from 0 to 1"

    def slip(self, player):
        self.end("won", winners=[player + 2])  # here


class Endless(Base):
    mend = "Call self.end"
    max_turns = 30

    def turn(self, player):  # here
        self.choose(player, [1, 2])


class Loop(Base):
    mend = "a loop that nothing leaves"

    def slip(self, player):
        while len(self.deck):  # here
            self.log.clear()  # here


class Shared(Base):
    mend = "one each"

    def setup(self):
        super().setup()
        self.hands = [pg.Zone()] * 2  # here


class Unworded(Base):
    mend = "Give each {name} a value"

    def slip(self, player):
        self.say("{player} plays {card}.")  # here


class NoSeat(Base):
    mend = "first argument of choose"

    def slip(self, player):
        self.choose([1, 2], "Pick")  # here


class WrongField(Base):
    mend = "A card has: name, back, rank"

    def slip(self, player):
        self.log.append(self.deck[0].Rank)  # here


class Misspelt(Base):
    mend = "Did you mean 'max_draw'"
    max_draw = pg.Param(1)

    @pg.rule  # here
    def slip(self, player):
        """Draw {maxdraw}."""
        self.log.append(self.max_draw)


class Clash(Base):
    mend = "another name"

    def slip(self, player):
        self.roll = self.roll(6)  # here


class MethodClash(Clash):
    def slip(self, player):
        self.show()

    def show(self):  # here
        self.log.append("shown")


class Unread(Base):
    mend = "Use self.bonus"
    bonus = pg.Param(3)  # here


def descendants(game):
    return [found for child in game.__subclasses__() for found in (child, *descendants(child))]


@pytest.mark.parametrize("game", descendants(Base), ids=lambda game: game.__name__)
def test_a_mistake_is_named_with_its_line_and_mend(game):
    with pytest.raises(pg.RulesError) as info:
        pg.check(game)
    first = str(info.value).partition("\n\n")[0]
    assert "# here" in first
    assert game.mend in first


def test_sound_rules_pass():
    class Careful(Hoard):
        def turn(self, player):
            self.deck_top = self.deck[-1] if self.deck else None
            guess = self.choose(player, sorted({card.name for card in DECK}))
            self.say(f"The guess is {guess}.")
            rank = self.hands[player][0].rank
            if self.choose(player, ["keep", "tell"]) == "tell":
                self.say("{player} claims a {rank}.", rank=rank)
            self.die = pg.Zone([pg.Card(n, "die") for n in range(6)])
            super().turn(player)

    for game in (Base, Careful, Pig(target=10), TicTacToe, Hands):
        assert pg.check(game, games=5) is None


def test_rules_may_seed_other_dice_from_ours():
    class Seeded(Base):
        def setup(self):
            super().setup()
            self.rng, self.own = np.random.default_rng(self.roll(1000)), random.Random(self.roll(9))
            np.random.seed(self.roll(1000))
            self.land = np.random.randint(9, size=4).tolist()

        def slip(self, player):
            self.log += [int(self.rng.integers(6)), self.own.random()]

    assert pg.check(Seeded, games=2) is None


def test_zones_may_be_named_twice_replaced_by_new_ones_or_follow_their_owners():
    class Tidy(Base):
        def setup(self):
            super().setup()
            self.order = [{"hand": pg.Zone(seen_by=[seat])} for seat in (0, 1)]
            self.piles = [pg.Zone(), pg.Zone(seen_by=pg.EVERYONE), pg.Zone(seen_by=[1])]
            self.other = pg.Zone()

        def slip(self, player):
            self.order.reverse()
            self.active, self.loot = self.order[0]["hand"], pg.Zone(seen_by=[player])
            self.piles = self.piles[1:]
            self.deck, self.other = self.other, self.deck

    assert pg.check(Tidy, games=2) is None


def test_a_picture_that_needs_a_hidden_face_is_caught():
    class Peeking(Hoard):
        def picture(self):
            scene = pg.Scene(10, 10)
            scene.text(0, 0, self.hands[1][0].rank + 1)
            return scene

    with pytest.raises(pg.RulesError, match=r"(?s)picture failed.*rank \+ 1"):
        pg.check(Peeking)


def test_a_notebook_shows_only_the_designers_lines():
    with pytest.raises(pg.RulesError) as info:
        pg.Match(NoSuchWinner)
    shown = "\n".join(info.value._render_traceback_())
    assert (
        shown.index("pg.Match(NoSuchWinner)")
        < shown.index("self.slip(player)")
        < shown.index("# here")
    )
    assert "run.py" not in shown
