import random

import pytest

import playground as pg
from playground import games
from tests.toys import Hoard, Pig, TicTacToe


def first(view, options, rng):
    return options[0]


@pytest.mark.parametrize(
    ("habit", "move"),
    [
        ({}, "0"),
        ({"never": 0}, "1"),
        ({"never": ["0", 1]}, "2"),
        ({"never": range(9)}, "0"),
        ({"always": 4}, "4"),
        ({"always": "no such move"}, "0"),
        ({"always": [3, 4], "never": 3}, "4"),
        ({"always": lambda cell: cell > 6}, "7"),
        ({"always": lambda cell, view: cell == len(view.free) - 1}, "8"),
        ({"always": 4, "when": lambda view: view.turns > 1}, "0"),
    ],
)
def test_a_habit_narrows_what_its_bot_is_offered(habit, move):
    assert pg.Match(TicTacToe).step(pg.Habit(first, **habit)).moves == (move,)


def test_a_habit_wins_over_a_bot_that_ignores_its_options():
    stubborn = pg.Habit(lambda view, options, rng: "hold", never="hold")
    assert pg.Match(Pig).step(stubborn).moves == ("roll",)


def test_habits_go_to_workers_and_are_named_with_their_seat():
    bold = pg.Habit("random", always="roll", when=lambda view: view.pot < 20)
    one, two = (
        pg.playtest(Pig(players=3), 60, ["random", bold, "random"], workers=n) for n in (1, 2)
    )
    assert one.table.equals(two.table)
    assert one.win_rate(1).low > 0.5
    assert one.bots == "restricted random as P2, against random bots"


def test_a_habit_sees_only_its_seats_view():
    seen = []
    spy = pg.Habit("greedy", when=lambda view: seen.append(view.hands[1][0].name))
    pg.Match(Hoard).step(spy)
    assert seen == [None]


def test_bad_habits_are_refused():
    with pytest.raises(pg.ParameterError, match="when must be a function"):
        pg.Habit("random", when=True)
    with pytest.raises(pg.BotError, match="greedy"):
        pg.Match(Pig).step(pg.Habit("gredy"))


@pytest.mark.parametrize("name", games.__all__)
def test_each_games_own_bot_copes_with_any_ban(name):
    game, luck = getattr(games, name), random.Random(0)
    rules, count = (game(max_years=2), 2) if name == "Diplomacy" else (game(), 15)
    fickle = pg.Habit(next(iter(game.bots)), never=lambda option: luck.random() < 0.5)
    assert len(pg.playtest(rules, count, fickle, workers=1)) == count
