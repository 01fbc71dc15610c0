"""A seat's view and its imagined worlds must hold nothing that the seat has not seen."""

import random
from collections import Counter

import pytest

import playground as pg
from playground.engine.play.comparing import digest
from tests.toys import DECK, Hands, Hoard, Pig, game, names


def worlds(match, seat=0, count=60):
    return [match.view(seat).imagine(random.Random(n)) for n in range(count)]


def assert_alike(matches, seat=0):
    """Matches that differ only in secrets must give the same view, story and imagined worlds."""

    def sight(match):
        view = match.view(seat)
        dreams = [w.finish() for w in worlds(match, seat, 8)]
        futures = [(w.seed, w.moves, w.story(), digest(w.state)) for w in dreams]
        return repr(view), repr(view.options), match.story(seat), futures

    assert len(matches) > 1
    assert all(sight(match) == sight(matches[0]) for match in matches[1:])


def test_worlds_vary_keep_what_was_seen_and_hold_each_card_once():
    match = pg.Match(Hoard, seed=3)
    states = [world.state for world in worlds(match)]
    for state in states:
        assert names(state.hands[0]) == names(match.state.hands[0])
        cards = [*state.deck, *state.hands[0], *state.hands[1]]
        assert sorted((card.name, card.rank) for card in cards) == [(c.name, c.rank) for c in DECK]
    assert len({state.hands[1][0].name for state in states}) == 6


def test_a_world_has_no_past_and_not_the_true_seed(tmp_path):
    match = pg.Match(Hoard, seed=3).finish().at(5)
    world = match.view(match.player).imagine(random.Random(0))
    assert (world.moves, world.story(), world.labels) == ((), "", match.labels)
    assert world.seed != match.seed
    assert digest(world.finish().at(0).state) == digest(world.state)
    with pytest.raises(pg.RecordError, match="imagined"):
        world.save(tmp_path / "world.json")


def test_the_true_deal_does_not_show_through():
    matches = [pg.Match(Hoard, seed) for seed in range(300)]
    assert_alike([m for m in matches if m.labels == matches[0].labels])


def test_future_dice_do_not_show_through():
    assert_alike([pg.Match(Pig(target=10), seed) for seed in range(3)])
    assert len({w.play("roll").story() for w in worlds(pg.Match(Pig))}) == 6


class Box:
    def __init__(self, zone):
        self.inside = {"zone": zone}

    def __repr__(self):
        return repr(self.inside)


def secret_places(self):
    """Each way of keeping a secret card that an engine might overlook."""
    deck = pg.Zone(DECK)  # Not kept on self.
    self.shuffle(deck)
    self.box = Box(pg.Zone(seen_by=[1]))
    deck.deal(self.box.inside["zone"])
    self.role = self.pick([pg.Card("spy", "role"), pg.Card("agent", "role")])
    self.omen = self.pick(OMENS)
    coins = [pg.Card("heads", "coin"), pg.Card("tails", "coin")]
    self.coins = coins if self.pick([0, 1]) else coins[::-1]


OMENS = [pg.Card("good", "omen"), pg.Card("bad", "omen")]


def wait(self, player):
    self.choose(player, ["a", "b"])
    self.end("done")


def test_secrets_are_redrawn_wherever_they_are_kept():
    toy = game(wait, secret_places)
    assert_alike([pg.Match(toy, seed) for seed in range(6)])
    states = [world.state for world in worlds(pg.Match(toy))]
    assert len({state.box.inside["zone"][0].name for state in states}) == 8
    assert len({(s.role.name, s.omen.name, s.coins[0].name) for s in states}) == 8


def test_the_cards_of_a_finished_round_are_not_dealt_again():
    def turn(self, player):
        deck, self.hand = pg.Zone(DECK), pg.Zone()
        self.shuffle(deck)
        deck.deal(self.hand, 5)
        self.choose(player, ["a", "b"])

    def setup(self):
        self.hand = pg.Zone()

    for world in worlds(pg.Match(game(turn, setup)).play_all(["a", "a", "a", "a"]), count=20):
        assert len(set(names(world.state.hand))) == 5


def test_a_shuffle_breaks_the_link_to_a_card_kept_on_self():
    def setup(self):
        self.deck = pg.Zone(DECK)
        self.bomb = self.deck[0]
        self.show(self.bomb)
        self.shuffle(self.deck)

    def turn(self, player):
        self.end("bang" if self.choose(player, self.deck) is self.bomb else "safe")

    matches = [pg.Match(game(turn, setup), seed) for seed in range(4)]
    assert_alike(matches)
    view = matches[0].view(0)
    assert view.bomb not in view.deck
    assert view.options[3] is view.deck[3]
    assert len({place(w) for w in worlds(matches[0])}) == 8
    assert matches[0].play("A").ending == "bang"


def place(world):
    state = world.state
    return state.deck.index(state.bomb)


def test_local_variables_follow_their_cards():
    def turn(self, player):
        hand, face_down = pg.Zone(DECK, seen_by=[1]), pg.Zone()
        card = self.choose(1, hand)
        hand.move(card, face_down)
        guess = self.choose(0, names(DECK))
        face_down.move(card, hand)
        self.end(card.name, [0] if guess == card.name else [1])

    start = pg.Match(game(turn))
    assert_alike([start.play("A"), start.play("F")])
    assert len({world.play("A").ending for world in worlds(start.play("A"))}) == 8


def test_sealed_choices_are_drawn_anew():
    start = pg.Match(Hands)
    assert_alike([start.play("rock"), start.play("paper")], seat=1)
    shown = Counter(w.play("rock").state.shown[0] for w in worlds(start.play("rock"), seat=1))
    assert len(shown) == 3


def test_a_seat_keeps_its_own_sealed_choices():
    def turn(self, player):
        with self.together():
            picks = [self.choose(seat, range(5)) for seat in (0, 1, 0, 1)]
        self.picks = picks
        self.end("done")

    dreams = worlds(pg.Match(game(turn)).play_all([3, 4]))
    dreams += [worlds(dream, count=1)[0] for dream in dreams]
    picks = [dream.play_all([0, 0]).state.picks for dream in dreams]
    assert {(p[0], p[2], p[3]) for p in picks} == {(3, 0, 0)}
    assert len({p[1] for p in picks}) == 5


def test_a_secret_choice_is_drawn_anew_among_those_that_fit():
    def turn(self, player):
        number = self.choose(1, range(6), secret=True)
        self.odd = number % 2
        self.choose(0, ["a", "b"])
        self.end(str(number))

    start = pg.Match(game(turn))
    assert_alike([start.play(1), start.play(5)])
    assert {world.play("a").ending for world in worlds(start.play(1))} == {"1", "3", "5"}


def test_a_bot_imagines_the_same_in_a_playtest_as_in_a_match():
    def late_dreamer(view, options, rng):
        if view.turns < 3:
            return options[0]
        world = view.imagine(rng).finish("greedy")
        return options[world.at(0).labels.index(world.moves[0])]

    results = pg.playtest(Hoard, 6, late_dreamer, measures={"table": lambda s: names(s.table)})
    assert list(results.table.table) == [names(results.match(row).state.table) for row in range(6)]


@pytest.mark.parametrize(
    "hidden",
    [
        lambda self: pg.Card(self.choose(1, range(5), secret=True)),
        lambda self: pg.Card("bid", coins=self.pick(range(5))),
        lambda self: pg.Card(self.roll(5)),
        lambda self: pg.Card("ship", at=self.choose(1, [(n, 0) for n in range(5)], secret=True)),
        lambda self: self.choose(1, [pg.Card(n) for n in range(5)], secret=True),
    ],
)
def test_a_card_made_to_hold_a_secret_stays_one_in_later_turns(hidden):
    toy = game(wait, lambda self: setattr(self, "cup", pg.Zone([hidden(self)], seen_by=[1])))
    match = pg.Match(toy)
    match = match.step() if match.turns == 0 else match
    assert len({str(vars(world.state.cup[0])) for world in worlds(match)}) == 5
