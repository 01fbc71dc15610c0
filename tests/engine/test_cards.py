import dataclasses
import itertools

import pytest

import playground as pg
from tests.toys import DECK, Hoard, Pig, game, names


def played(script, hand="XYZ", backs="   "):
    """Run a script on P2's hand; return P1's view."""

    def turn(self, player):
        cards = [pg.Card(name, back.strip()) for name, back in zip(hand, backs, strict=False)]
        self.hand, self.cache = pg.Zone(cards, seen_by=[1]), pg.Zone(seen_by=[1])
        self.table, self.pile = pg.Zone(seen_by=pg.EVERYONE), pg.Zone()
        script(self, {card.name: card for card in cards})
        self.end("done")

    return pg.Match(game(turn)).view(0)


def test_a_view_blanks_unseen_cards():
    match = pg.Match(Hoard, seed=1)
    view, state = match.view(0), match.state
    assert names(view.hands[0]) == names(view.options) == names(state.hands[0])
    assert [(c.name, c.rank, c.back) for c in view.hands[1]] == [(None, None, "")] * 2
    assert names(match.view().deck) == names(state.deck)


def test_a_seat_follows_a_card_that_it_has_seen():
    def script(self, cards):
        self.show(cards["X"], to=[0])
        self.hand.move(cards["Z"], self.table)
        self.table.deal(self.pile)

    view = played(script)
    assert (names(view.hand), names(view.pile)) == (["X", None], ["Z"])


@pytest.mark.parametrize("leaving", "XYZ")
def test_a_seat_that_cannot_tell_which_card_left_forgets_the_candidates(leaving):
    def script(self, cards):
        self.show(cards["X"])
        self.hand.move(cards[leaving], self.cache)

    view = played(script)
    assert (names(view.hand), names(view.cache)) == ([None, None], [None])


def test_backs_tell_candidates_apart():
    def script(self, cards):
        self.show(self.hand)
        self.hand.move(cards["X"], self.cache)

    view = played(script, backs="rbb")
    assert (names(view.hand), names(view.cache)) == (["Y", "Z"], ["X"])


def test_neither_places_nor_twins_give_away_an_unseen_card():
    """For each hand that looks the same to P1, playing the same name must look the same too."""
    seen = {}
    for hand, known, place in itertools.product(
        itertools.product("XYZ", repeat=3), [(0,), (1,), (2,), (0, 1)], range(3)
    ):

        def script(self, cards, known=known, place=place):
            self.show([self.hand[index] for index in known])
            self.hand.move(self.hand[place], self.table)

        looks = tuple(hand[i] if i in known else None for i in range(3)), hand[place]
        after = names(played(script, hand).hand)
        assert seen.setdefault(looks, after) == after


def test_shuffling_and_inserting_lose_track():
    def shuffled(self, cards):
        self.show(self.hand)
        self.shuffle(self.hand)

    def inserted(self, cards):
        self.hand.deal(self.pile, 2)
        self.hand.deal(self.table)
        self.table.move(cards["X"], self.pile, at=1)

    assert names(played(shuffled).hand) == names(played(inserted).pile) == [None] * 3


def test_a_module_level_deck_is_fresh_in_every_game():
    first = pg.Match(Hoard).finish(lambda view, options, rng: options[0])
    assert first.view(0).table[0].name is not None
    assert names(pg.Match(Hoard).view(0).deck) == [None] * 4
    assert names(DECK) == list("ABCDEFGH")


def test_a_module_level_zone_is_refused():
    deck = pg.Zone(DECK)
    with pytest.raises(pg.RulesError, match=r"pg\.Zone\(DECK\)"):
        pg.Match(game(lambda self, player: deck.deal(pg.Zone())))
    with pytest.raises(pg.RulesError, match=r"pg\.Zone\(DECK\)"):
        pg.playtest(game(lambda self, player: deck.deal(pg.Zone())), games=1)
    assert len(deck) == 8


def test_changing_a_card_changes_one_match_only():
    def turn(self, player):
        self.choose(player, self.row).rank += 10

    start = pg.Match(game(turn, lambda self: setattr(self, "row", pg.Zone(DECK, pg.EVERYONE))))
    assert [m.state.row[1].rank for m in (start.play("B"), start)] == [11, 1]
    assert DECK[1].rank == 1


def test_a_copy_of_a_card_plays_the_very_card():
    def turn(self, player):
        self.hand = pg.Zone([pg.Card("Guard"), pg.Card("Baron"), pg.Card("Guard")], seen_by=[0])
        self.choose(player, self.hand)
        self.end("done")

    match = pg.Match(game(turn))
    assert match.play(match.options[2]).moves == ("Guard #2",)
    assert match.play(match.view(0).options[2]).moves == ("Guard #2",)
    assert match.play(match.state.hand[1]).moves == ("Baron",)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda self, cards: self.hand.pop(), "not changed like a list"),
        (lambda self, cards: self.pile.move(cards["X"], self.hand), "X is not in this zone"),
        (
            lambda self, cards: self.hand.deal(self.pile, 4),
            "Cannot deal 4 from a zone that holds 3",
        ),
        (lambda self, cards: self.hand.deal([]), "move to a pg.Zone"),
        (lambda self, cards: pg.Zone(["Ace"]), "holds cards"),
        (lambda self, cards: pg.Zone(seen_by=["P1"]), "seat numbers"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises(pg.RulesError, match=words):
        played(mistake)


@pytest.mark.parametrize("through", [iter, reversed, lambda hand: (c for _, c in enumerate(hand))])
def test_a_loop_may_move_the_cards_that_it_goes_through(through):
    def turn(self, player):
        self.hand, self.pile = pg.Zone(DECK), pg.Zone()
        for card in through(self.hand):
            self.hand.move(card, self.pile)
        self.end(str(len(self.pile)))

    assert pg.Match(game(turn)).ending == pg.playtest(game(turn), 1).table.ending[0] == "8"


@dataclasses.dataclass(eq=False, repr=False)
class Raid:
    cards: tuple

    def __iter__(self):
        return iter(self.cards)

    def __str__(self):
        return "raid"


@pytest.mark.parametrize("kind", [tuple, list, Raid])
@pytest.mark.parametrize("seen_by", [[0], []], ids=["seen", "face down"])
def test_an_option_that_holds_cards_plays_those_very_cards(kind, seen_by):
    def turn(self, player):
        cards = [pg.Card("Chief", might=5), *(pg.Card("Raider", might=n) for n in (1, 4, 4))]
        self.hand = pg.Zone(cards, seen_by)
        pair = self.choose(0, map(kind, itertools.combinations(self.hand, 2)))
        self.end(str([self.hand.index(card) for card in pair]))

    match = pg.Match(game(turn))
    expected = [str(list(pair)) for pair in itertools.combinations(range(4), 2)]
    for options in (match.options, match.view(0).options, match.view().options):
        assert [match.play(option).ending for option in options] == expected
    chief, _, raider, _ = match.state.hand
    assert match.play(kind((chief, raider))).ending == "[0, 2]"
    with pytest.raises(pg.IllegalMove):
        match.play(kind((chief, pg.Card("Raider", might=9))))


def test_a_card_that_is_listed_several_times_in_setup_makes_as_many():
    class Starter(Pig):
        def setup(self):
            super().setup()
            self.deck = pg.Zone([pg.Card("Copper")] * 3)

    assert len({*map(id, pg.Match(Starter).state.deck)}) == 3
