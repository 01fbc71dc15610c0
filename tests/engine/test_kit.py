"""What games kept writing for themselves."""

import pytest

import playground as pg
from tests.toys import game


def test_leaders_break_ties_in_order():
    state = pg.Match(
        game(
            lambda self, seat: self.choose(seat, [1, 2]),
            players=4,
            score=lambda self, seat: {"a": seat > 0},
        )
    ).state
    assert pg.leaders(state) == [1, 2, 3]
    assert pg.leaders(state, [9, 1, 2, 2]) == [2, 3]
    assert pg.leaders(state, [9, 1, 2, 2], lambda seat: -seat) == [2]
    assert pg.leaders(state, among=[0, 3]) == [3]
    with pytest.raises(pg.RulesError, match="list by seat"):
        pg.leaders(state, [1, 2])


@pytest.mark.parametrize(
    "skip",
    [{1, 2}, [False, True, True, False], {1: True, 2: 1, 3: False}, lambda seat: 0 < seat < 3],
)
def test_seats_are_skipped(skip):
    rules = game(lambda self, seat: self.choose(seat, [1, 2]), players=4)()
    assert [pg.next_seat(rules, seat, skip) for seat in range(4)] == [3, 3, 3, 0]
    assert pg.next_seat(rules, 3, skip, step=-1) == 0


def test_the_last_seat_in_follows_itself_and_then_nobody_does():
    rules = game(lambda self, seat: self.choose(seat, [1, 2]), players=3)()
    assert (pg.next_seat(rules, 0, {1, 2}), pg.next_seat(rules, 0, range(3))) == (0, None)
    with pytest.raises(pg.RulesError, match="unclear"):
        pg.next_seat(rules, 0, [0, 1, 1])


def test_a_deck_is_refilled_from_the_discards_and_nobody_keeps_track():
    def setup(self):
        self.deck, self.hand = pg.Zone([pg.Card("Top")]), pg.Zone(seen_by=[0])
        self.discard = pg.Zone(map(pg.Card, "abcd"), pg.EVERYONE)
        self.first = self.deck.deal(self.hand, 3, refill=self.discard)

    def turn(self, player):
        self.choose(player, ["go", "on"])
        self.end(str(len(self.deck.deal(self.hand, 5, refill=self.discard))))

    matches = [pg.Match(game(turn, setup), seed) for seed in range(8)]
    assert {match.state.first[0].name for match in matches} == {"Top"}
    assert len({match.state.first[1].name for match in matches}) > 1
    assert [card.name for card in matches[0].view(1).deck] == [None, None]
    assert matches[0].finish().ending == "2"


def test_a_move_keeps_its_fields_and_hides_an_unseen_card():
    def setup(self):
        self.hand = pg.Zone([pg.Card("Ace"), pg.Card("Ace"), pg.Card("King")], seen_by=[0])

    def turn(self, player):
        moves = [pg.Move("keep {card}", card=card) for card in pg.distinct(self.hand)]
        move = self.choose(0, [*moves, pg.Move("pass")])
        self.say("{player} will {move}.", move=move)
        self.end(move.verb, [0] if move.card in self.hand else [])

    toy = game(turn, setup)
    assert [*map(str, pg.Match(toy).options)] == ["keep Ace", "keep King", "pass"]
    played = pg.Match(toy).play("keep King")
    assert (played.ending, played.winners) == ("keep", (0,))
    assert "P1 will keep King." in played.story(0)
    assert "P1 will keep a card." in played.story(1)


@pytest.mark.parametrize(
    ("count", "moves", "picked"),
    [(2, "ca", "ca"), ((1, 3), ["b", "done"], "b"), ((0, 1), ["done"], ""), (5, "", "abc")],
)
def test_several_things_are_chosen(count, moves, picked):
    def turn(self, player):
        self.end("-" + "".join(pg.choose_several(self, player, ["a", "b", "c"], count, "Keep")))

    assert pg.Match(game(turn)).play_all(list(moves)).ending == f"-{picked}"


def test_passed_hands_are_seen_by_their_new_owner_and_remembered_by_the_old():
    def setup(self):
        self.hands = [pg.Zone([pg.Card(f"{s}a"), pg.Card(f"{s}b")], [s]) for s in range(3)]
        pg.pass_hands(self.hands)

    view = pg.Match(game(lambda self, seat: self.choose(seat, [1, 2]), setup, players=3)).view(0)
    assert [[card.name for card in hand] for hand in view.hands] == [
        ["2a", "2b"],
        ["0a", "0b"],
        [None, None],
    ]


def test_a_bid_is_told_as_its_label_and_a_list_as_a_sentence():
    def turn(self, player):
        self.say("{bid}; {dice}; {pair:seat}.", bid=(3, 2), dice=[3, 2], pair=(0, 1))
        self.end("over")

    assert pg.Match(game(turn)).story().startswith("(3, 2); 3 and 2; P1 and P2.")


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(pg.RulesError, match="Did you mean 'choose'"):
        pg.Match(game(lambda self, player: self.chose(player, [1, 2])))
    with pytest.raises(AttributeError, match="Did you mean 'leaders'"):
        pg.leader  # noqa: B018
