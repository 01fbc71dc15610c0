import random

import pytest

import playground as pg
from playground.bots.sides import glimpse_of
from tests.engine.test_match import Guess
from tests.toys import DECK, Hands, Hoard, Pig, TicTacToe, game

each_bot = pytest.mark.parametrize("bot", ["greedy", pg.SearchBot(60)], ids=str)


def test_search_wins_blocks_and_explains():
    match = pg.Match(TicTacToe).play_all([0, 3, 1])
    assert match.step(pg.SearchBot(400)).moves[-1] == "2"
    best, *others = pg.SearchBot(200).explain(match.play(4).view(0))
    assert (best.option, best.win_chance) == (2, 1)
    assert best.simulations + sum(advice.simulations for advice in others) == 200
    assert all(advice.win_chance < 1 for advice in others)


def test_search_with_a_thousand_simulations_loses_no_tic_tac_toe():
    """tests/benchmarks plays a hundred."""
    bots = [pg.SearchBot(1000), "random"]
    assert pg.playtest(TicTacToe, 8, bots).win_rate(1).value == 0
    assert pg.playtest(TicTacToe, 8, bots[::-1]).win_rate(0).value == 0


@each_bot
def test_a_move_made_of_several_decisions(bot):
    def turn(self, player):
        code = [self.choose(player, range(2)) for _ in range(3)]
        self.end("tried", [player] if code == [1, 0, 1] else [1 - player])

    assert pg.playtest(game(turn), 20, bot).win_rate(0).value >= 0.9


@each_bot
def test_dice_are_weighed_and_not_foreseen(bot):
    def turn(self, player):
        guess = self.choose(player, ["one", "more", "six"])
        die = self.roll(6)
        self.end(guess, [0] if {"one": die == 1, "more": die > 1, "six": die == 6}[guess] else [1])

    assert set(pg.playtest(game(turn), 40, bot).table.ending) == {"more"}


@each_bot
def test_a_bot_does_no_better_than_chance_where_only_peeking_would_help(bot):
    def cards(self, player):
        deck = pg.Zone(DECK[:2])
        self.shuffle(deck)
        self.end("guessed", [int(self.choose(1, ["A", "B"]) == deck[0].name)])

    def secret(self, player):
        hidden = self.choose(0, ["A", "B"], secret=True)
        self.end("guessed", [int(self.choose(1, ["A", "B"]) == hidden)])

    for toy, fair in [(game(cards), 1 / 2), (game(secret), 1 / 2), (Hands, 1 / 3)]:
        assert pg.playtest(toy, 120, ["random", bot]).win_rate(1).value == pytest.approx(
            fair, abs=0.15
        )


def test_inside_together_a_rival_is_not_taken_to_see_our_choice():
    """A rival who saw the coin would always match it, and make the sure 25% look better."""

    def turn(self, player):
        with self.together():
            mine = self.choose(0, ["heads", "tails", "safe"])
            theirs = self.choose(1, ["heads", "tails"])
        self.end(mine, [int(self.roll(4) > 1 if mine == "safe" else mine == theirs)])

    ranked = pg.SearchBot(1500).explain(pg.Match(game(turn)).view(0))
    assert ranked[-1].option == "safe"
    assert ranked[0].win_chance == pytest.approx(0.5, abs=0.1)


def test_search_prefers_a_whole_win_to_a_shared_one_and_expects_rivals_to():
    def turn(self, player):
        if self.choose(0, ["share", "trust"]) == "share":
            self.end("share", [0, 1, 2])
        self.end("trusted", self.choose(2, [(0,), (0, 2), (2,)]))

    assert pg.Match(game(turn, players=3)).finish(pg.SearchBot(300)).ending == "share"


@pytest.mark.parametrize("players", [1, 2])
def test_an_endless_game_is_cut_off_and_judged_by_score(players):
    def turn(self, player):
        self.coins[player] += self.choose(player, [0, 50, 1])

    def score(self, seat):
        self.say("The coins are counted.")
        return self.coins[seat]

    toy = game(
        turn,
        lambda self: setattr(self, "coins", [0, 0]),
        score=score,
        players=players,
        max_turns=10**9,
    )
    assert pg.Match(toy).step(pg.SearchBot(100, horizon=3)).moves == ("50",)
    assert pg.SearchBot(100, horizon=3).explain(pg.Match(toy).view(0))[0].win_chance < 1


@each_bot
def test_tasks_and_narrowed_options(bot):
    def turn(self, player):
        bet = self.choose(player, [9, 5, 0])
        self.end(str(bet), [0] if self.ask(1, Guess())["number"] < bet else [1])

    chosen = pg.SearchBot() if bot == "greedy" else bot
    assert pg.Match(game(turn)).finish(bot).ending == "9"
    assert (
        pg.Match(game(turn)).finish(lambda v, options, rng: chosen(v, options[1:], rng)).ending
        == "5"
    )


def test_one_bot_object_fills_several_seats_and_results_repeat():
    bot = pg.SearchBot(15)
    shared = pg.Match(Hoard, seed=3).finish(bot)
    assert (
        shared.moves == pg.Match(Hoard, seed=3).finish([pg.SearchBot(15), pg.SearchBot(15)]).moves
    )
    view = pg.Match(Hoard).view(0)
    assert repr(bot.explain(view, rng=random.Random(1))) == repr(
        bot.explain(view, rng=random.Random(1))
    )


def test_greedy_beats_random_at_pig():
    assert pg.playtest(Pig(target=30), 30, ["random", "greedy"]).win_rate(1).low > 0.5


def test_bad_budgets_and_views():
    with pytest.raises(pg.ParameterError, match="simulations must be"):
        pg.SearchBot(0)
    with pytest.raises(pg.ParameterError, match="has options"):
        pg.SearchBot().explain(pg.Match(Pig).view(1))


def test_among_very_many_options_greedy_tries_a_sample_and_closes_in_on_the_best(monkeypatch):
    monkeypatch.setattr("playground.bots.greedy.WIDEST", 50)
    tried = []

    def turn(self, player):
        self.bid = self.choose(player, range(200))
        tried.append(self.bid)

    toy = game(turn, score=lambda self, seat: 0 if seat else -abs(self.bid - 123))
    match = pg.Match(toy)
    glimpse_of(match.rules)  # The random games that tell the sides are played once.
    tried.clear()
    assert match.step("greedy").moves == ("123",)
    assert len(tried) <= 101
