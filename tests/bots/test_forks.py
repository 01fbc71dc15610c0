"""Search takes short cuts while nothing is hidden. They must end where luck or a secret begins."""

import random

import pytest

import playground as pg
from tests.toys import DECK, TicTacToe, game


def advice(toy, simulations=600, seed=0):
    ranked = pg.SearchBot(simulations).explain(pg.Match(toy).view(0), rng=random.Random(seed))
    return {found.label: found.win_chance for found in ranked}


def gamble(last_turn):
    """Seat 0 takes a sure third of the win, or plays on. Two plain turns come before the last."""

    def turn(self, player):
        if self.turns == 1 and self.choose(0, ["share", "play"]) == "share":
            self.end("shared", [0, 1, 2])
        if self.turns == 3:
            self.choose(1, ["left", "right"])
        if self.turns == 4:
            self.end("played", [0 if last_turn(self) else 1])

    return game(turn, players=3)


def guess_a_die(self):
    return self.choose(0, [1, 2]) == self.roll(2)


def guess_a_card(self):
    deck = pg.Zone(DECK[:2])
    self.shuffle(deck)
    return self.choose(0, ["A", "B"]) == deck[0].name


def hide_a_coin(self):
    return self.choose(0, [1, 2], secret=True) != self.choose(1, [1, 2])


def show_coins_together(self):
    with self.together():
        return self.choose(0, [1, 2]) != self.choose(1, [1, 2])


def hide_a_card(self):
    hand, table = pg.Zone(DECK[:2], seen_by=[0]), pg.Zone()
    hand.move(self.choose(0, hand), table)
    return self.choose(1, ["A", "B"]) != table[0].name


@pytest.mark.parametrize(
    "last_turn", [guess_a_die, guess_a_card, hide_a_coin, show_coins_together, hide_a_card]
)
def test_an_even_chance_after_plain_turns_is_seen_as_even(last_turn):
    chances = [advice(gamble(last_turn), seed=seed)["play"] for seed in range(8)]
    assert chances == pytest.approx([0.5] * 8, abs=0.1)


def test_a_sure_win_made_of_several_decisions_after_plain_turns():
    toy = gamble(lambda self: [self.choose(0, range(2)) for _ in range(3)] == [1, 0, 1])
    assert advice(toy)["play"] > 0.8


def test_a_decision_in_the_middle_of_a_turn():
    def turn(self, player):
        first, second = self.choose(0, range(3)), self.choose(0, range(3))
        self.end("tried", [int(first != second)])

    for first in range(3):
        assert pg.Match(game(turn)).play(first).step("search").winners == (0,)


def test_known_positions_are_not_played_again():
    played = []

    class Counted(TicTacToe):
        def turn(self, player):
            played.append(player)
            super().turn(player)

    pg.Match(Counted).play_all([4, 0, 2, 6, 3]).step(pg.SearchBot(5000))
    assert 0 < len(played) < 500


@pytest.mark.parametrize(
    "make",
    [
        lambda: ([], []),
        lambda: (shared := [], shared),
        lambda: ([[]], []),
        lambda: ({"inner": []}, set()),
    ],
    ids=["flat", "one list, two names", "nested", "in a dict"],
)
def test_a_kept_state_is_copied_whole_and_keeps_its_aliases(make):
    def setup(self):
        self.a, self.b = make()
        self.same = self.a is self.b

    def turn(self, player):
        inner = self.a["inner"] if isinstance(self.a, dict) else self.a
        inner = inner[0] if inner and isinstance(inner[0], list) else inner
        inner.append(self.choose(player, [1, 2]))
        sound = len(inner) == self.turns and (self.a is self.b) == self.same
        if self.turns == 6 or not sound:
            self.end("done", [0 if sound else 1])

    assert advice(game(turn, setup), 200) == {"1": 1, "2": 1}


def test_a_lost_game_is_not_given_away():
    """Every move loses against best play, but only one makes the rival work for it."""
    view = pg.Match(TicTacToe).play_all([0, 3, 1]).view(1)
    picks = [pg.SearchBot(400).explain(view, rng=random.Random(n))[0].option for n in range(30)]
    assert picks == [2] * 30


def test_rules_that_catch_the_stop_are_told_so():
    def turn(self, player):
        while self.turns > 1:
            try:
                self.choose(player, [1, 2])
                break
            except BaseException:
                continue
        self.choose(player, [1, 2])

    with pytest.raises(pg.RulesError, match="caught the signal"):
        advice(game(turn))


def test_rules_that_do_not_repeat_are_told_so():
    calls = []

    def turn(self, player):
        calls.append(player)
        self.choose(player, range(9 if len(calls) < 20 else 2))

    with pytest.raises(pg.RulesError, match="no longer replays"):
        advice(game(turn, max_turns=2))


def test_luck_earlier_in_the_turn_of_an_imagined_match():
    def turn(self, player):
        die = self.roll(self.choose(player, [4, 6]))
        steps = self.choose(player, range(die + 1))
        self.end("walked", [self.choose(player, [0, 1]) * (steps > 0)])

    view = pg.Match(game(turn)).view(0)
    for seed in range(30):
        assert view.imagine(random.Random(seed)).finish(pg.SearchBot(20)).winners == (0,)
    assert pg.playtest(pg.Match(game(turn)), 30, pg.SearchBot(20)).win_rate(0).value == 1


def test_of_several_sure_wins_the_soonest_is_taken():
    def turn(self, player):
        if self.choose(0, ["wait", "win", "idle"]) == "win" or self.turns == 4:
            self.end("won", [0])

    view = pg.Match(game(turn)).view(0)
    assert {pg.SearchBot(200).explain(view, rng=random.Random(n))[0].label for n in range(20)} == {
        "win"
    }


def test_a_small_game_is_solved():
    """Whoever takes the last stone wins, so the right move leaves a multiple of four."""

    def turn(self, player):
        self.stones -= self.choose(player, [1, 2, 3])
        if self.stones <= 0:
            self.end("last", [player])

    for stones in (5, 6, 7, 9, 10):
        nim = game(turn, lambda self, stones=stones: setattr(self, "stones", stones))
        for seed in range(5):
            assert pg.Match(nim, seed).step(pg.SearchBot(1500)).moves == (str(stones % 4),)
