import itertools
import json
import random
from collections import Counter

import pytest

import playground as pg
from playground.games import Frontiera
from playground.games.frontiera.defis import Pattern, Quiz, Riddle
from playground.games.frontiera.duels import Maze, Morpion, Race, best_squares
from tests.games.cards import pictured

WIN, LOSE = 0.0, 0.999  # A bot's rolls.
CELLS = [f"{column}{row}" for row in range(1, 8) for column in "abcdefg"]
TOUCHING = "d1 d2", " ".join(CELLS[14:24])


def position(*lands, card=(3, Race, 1), **changes):
    """Arrange each seat's cells, with Yellow to play. Every card drawn will be this one."""

    class Stacked(Frontiera):
        def pick(self, options, weights=None):
            return card if isinstance(options[0], tuple) else super().pick(options, weights)

    def edit(state):
        state.territories, state.next_player = [state.land.area(land.split()) for land in lands], 0

    return pg.Match(Stacked(players=len(lands), **changes)).arrange(edit)


def opening(rolls, seed=0, **changes):
    class Loaded(Frontiera):
        def roll(self, sides=6):
            self.rolled = getattr(self, "rolled", 0) + 1
            return rolls[self.rolled - 1] if sides == 6 else super().roll(sides)

    return pg.Match(Loaded(players=len(rolls), **changes), seed)


def picked(match):
    """Pick cells until the turn ends, and count the territories."""
    while match.view().about in ("take", "give"):
        match = match.play(match.options[0])
    return [match.state.score(seat) for seat in range(match.rules.players)]


def played(clicks, seconds=5):
    return {"clicks": list(clicks), "seconds": seconds}


def faultless(game):
    match game:
        case Quiz():
            return [game.entry[1]]
        case Pattern():
            return ["hide", *game.lit]
        case Race():
            return [a + b for a, b, _ in game.sums]
        case Maze():
            return game.plan[1][1:]


def flawed(game):
    right = faultless(game)
    if isinstance(game, Maze):
        return [right[0], "a1", *right]
    return [*right[:-1], next(o for o in game.options(right[:-1]) if o != right[-1])]


def test_the_dice_give_cells_around_each_camp():
    match = opening([4, 2, 6, 3], max_stake=10)
    expected = ["d1 e1 c1 d2", "g4 g5", "c6 d6 e6 c7 d7 e7", "a3 a4 a5"]
    assert [set(match.state.cells(s)) for s in range(4)] == [set(e.split()) for e in expected]
    assert (match.state.neutral().bit_count(), match.player, match.state.bout.rival) == (
        34,
        1,
        None,
    )


def test_seats_sizes_and_fixed_starts():
    def gates(**changes):
        state = pg.Match(Frontiera(start_cells=1, **changes)).state
        return [cell for seat in range(state.players) for cell in state.cells(seat)]

    assert gates(players=2) == ["d1", "d7"]
    assert gates(players=3, size=9) == ["e1", "i5", "e9"]
    assert pg.Match(Frontiera(size=5, start_cells=6)).state.neutral().bit_count() == 1
    assert {opening([2, 5, 2], seed).state.starter for seed in range(12)} == {0, 2}


def test_a_defi_doubles_the_stake_or_loses_it():
    def staked(**changes):
        return position("d1 e1 c1 d2", "d7", card=(3, Quiz, 1), **changes).play(3)

    assert picked(staked().play(WIN))[0] == 10
    assert picked(staked(win_multiplier=1).play(WIN))[0] == 7
    assert picked(staked().play(LOSE))[0] == 1


def test_gains_grow_from_the_territory_while_they_can():
    match = position("a1", "g7", card=(1, Quiz, 1)).play(WIN)
    assert set(match.options) == {"a2", "b1"}
    assert set(match.play("b1").options) == {"a2", "b2", "c1"}
    assert (
        len(position("a1", "g7", card=(1, Quiz, 1), adjacent_gains=False).play(WIN).options) == 47
    )
    walled = position("a1", "a2 b1", card=(1, Quiz, 1)).play_all(["defi", WIN])
    assert len(walled.options) == 46
    assert set(walled.play("g7").options) == {"f7", "g6"}


def test_a_player_can_be_knocked_out_on_the_first_turn():
    match = position("d1", "d7", card=(3, Quiz, 1)).play(LOSE)
    assert (match.ending, match.winners, match.turns, picked(match)) == (
        "knockout",
        (1,),
        1,
        [0, 49],
    )
    spared = position("d1", "d7", card=(3, Quiz, 1), last_cell_safe=True).play(LOSE)
    assert (spared.player, picked(spared)) == (1, [1, 1])


def test_a_full_board_forces_duels():
    match = position(" ".join(CELLS[3:20]), " ".join(CELLS[20:]), card=(3, Quiz, 1))
    match = match.play_all(["defi", 3, WIN, "c1", "b1"])
    assert (picked(match), match.player, match.state.bout.rival) == ([20, 29], 1, 0)


def test_corners_do_not_touch():
    assert position("d1 d2", "e3 f3 f4 g4").options == (1, 2)
    assert position("d1 d2 d3", "e3 f3 f4 g4").options == ("defi", "duel Red")


def test_a_duel_moves_the_losers_stake():
    def duel(roll, **changes):
        return position(*TOUCHING, **changes).play_all(["duel Red", roll, WIN])

    assert picked(duel(WIN)) == [5, 7]
    assert picked(duel(WIN, short_stake="matched")) == [4, 8]
    match = position(*TOUCHING, "g7").play_all(["duel Red", LOSE, WIN])
    assert picked(match) == [0, 12, 1]
    assert "Yellow takes a défi" not in match.finish().story()
    assert set(duel(WIN).options) == {"c3", "e3", "d4"} & set(TOUCHING[1].split())


def test_the_clock_ends_the_game_and_level_leaders_share_it():
    class Standstill(Frontiera):
        def defi_or_duel(self, player):
            bounds = itertools.pairwise([0, 15, 30, 39, 43])
            self.territories = [self.land.area(CELLS[a:b]) for a, b in bounds]

    match = pg.Match(Standstill(minutes=10, seconds_per_turn=45))
    assert (match.ending, match.turns, match.winners) == ("time_up", 14, (0, 1))
    assert pg.Match(Standstill).turns == 36


def test_an_arranged_match_can_be_saved(tmp_path):
    def edit(state):
        state.territories = [state.land.area(land.split()) for land in TOUCHING]

    match = (
        pg.Match(Frontiera(players=2, last_cell_safe=True)).finish().at(20).arrange(edit).finish()
    )
    match.save(tmp_path / "match.json")
    assert pg.load(tmp_path / "match.json").story() == match.story()


def test_a_bots_chances():
    rules = Frontiera(skills=[2, 1, 1, 1])
    assert [rules.defi_chance(1, n) for n in range(3)] == pytest.approx([3 / 4, 3 / 5, 3 / 7])
    assert [rules.duel_chance(0, 1, n) for n in (1, 2)] == pytest.approx([2 / 3, 4 / 5])
    assert Frontiera(difficulty_factor=1).defi_chance(0, 2) == pytest.approx(0.6)
    assert [Frontiera(success_chance=c).defi_chance(0, 2) for c in (0, 1)] == [0, 1]


@pytest.mark.parametrize("game", [Race, Morpion])
def test_two_bots_settle_a_duel_with_one_roll(game):
    match = position(*TOUCHING, card=(1, game, 1), skills=[2, 1]).play("duel Red")
    ends = [match.play_all([roll, roll]).state.score(0) for roll in (0.66, 0.67)]
    assert ends == [3, 1]


@pytest.mark.parametrize("skills", [[1, 1], [1, 1, 1, 11], [1, 1, 1, "2"], 3])
def test_faulty_skills_are_refused(skills):
    with pytest.raises(pg.ParameterError, match="each of the 4 seats"):
        Frontiera(skills=skills)


def test_cards_show_every_number_game_and_level():
    seen = set()

    class Watched(Frontiera):
        def cards(self, player, rival):
            bout, game = super().cards(player, rival)
            seen.add((bout.game, bout.number, bout.level))
            return bout, game

    pg.playtest(Watched(max_stake=2, max_duel_stake=4), 40, workers=1)
    defis = itertools.product(["Quiz", "Pattern", "Riddle"], [1, 2], range(3))
    duels = itertools.product(["Race", "Maze", "Morpion"], [1, 2, 3, 4], range(3))
    assert seen == {*defis, *duels}


@pytest.mark.parametrize("game", [Quiz, Riddle, Pattern])
@pytest.mark.parametrize("level", range(3))
def test_a_person_really_plays_a_defi(game, level):
    match = position("d1 d2", "d7", card=(1, game, level))
    assert picked(match.play(played(faultless(match.task))))[0] == 4
    assert picked(match.play(played(flawed(match.task))))[0] == 1


@pytest.mark.parametrize("game", [Race, Maze])
def test_a_duel_goes_to_the_better_then_the_faster(game):
    match = position(*TOUCHING, card=(1, game, 1)).play("duel Red")
    good, bad = faultless(match.task), flawed(match.task)

    def cells(*answers):
        return picked(match.play_all(answers))[0]

    assert cells(played(good, 60), played(bad, 1)) == 3
    assert cells(played(bad, 9), played(bad, 8)) == 1
    assert cells(played(good), played(good)) == 2
    assert [cells(played(c), roll) for c in (good, bad) for roll in (LOSE, WIN)] == [3, 2, 2, 1]
    assert cells(WIN, played(bad)) == 3


def test_giving_up_the_maze_loses_to_any_way_out():
    match = position(*TOUCHING, card=(1, Maze, 0)).play("duel Red")
    assert picked(match.play_all([played(["give up"], 1), played(flawed(match.task), 90)]))[0] == 1


def test_mini_games_grow_with_their_level():
    assert [len(Pattern(level, 0).lit) for level in range(3)] == [3, 5, 7]
    assert [len(Race(level, 0).sums) for level in range(3)] == [3, 4, 5]
    assert [len(Maze(level, 0).plan[0]) for level in range(3)] == [25, 49, 81]


def test_the_right_answer_has_no_favourite_place():
    for game in (Quiz, Race):
        tasks = [game(1, seed) for seed in range(400)]
        places = Counter(task.options([]).index(faultless(task)[0]) for task in tasks)
        assert min(places[place] for place in range(4)) > 70


def test_two_people_play_noughts_and_crosses():
    match = position(*TOUCHING, card=(1, Morpion, 1)).play("duel Red")
    for squares, cells in [("a1 a2 b1 b2 c1", 3), ("a1 b2 a2 a3 c3 c1", 1)]:
        assert picked(match.play_all(played([s]) for s in squares.split()))[0] == cells
    drawn = match.play_all(
        played([s]) for s in ["b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"]
    )
    assert "The duel is drawn." in drawn.story()
    with pytest.raises(pg.IllegalMove, match="click 1"):
        match.play_all([played(["a1"]), played(["a1"])])


def test_a_sharp_bot_punishes_a_careless_person_at_noughts_and_crosses():
    assert best_squares(("a1",)) == ("b2",)
    match = position(*TOUCHING, card=(1, Morpion, 1)).play("duel Red")
    while match.turns == 1 and match.task:
        match = match.play(WIN if match.player else played(match.task.options([])[:1]))
    assert "Red lines up" in match.story()


def test_a_mini_game_is_in_no_state_and_a_rival_learns_nothing_of_a_play():
    match = position(*TOUCHING, card=(1, Race, 1)).play("duel Red")
    assert match.view(1).about is None
    assert str(match.task.seed) not in repr(match.state)
    good, bad = (match.play(played(way(match.task))) for way in (faultless, flawed))
    assert good.story(1) == bad.story(1) == match.story(1)
    assert (repr(good.view(1)), good.view(1).chosen) == (repr(bad.view(1)), ())


def test_answers_and_times_are_saved_and_replayed(tmp_path):
    match, people = pg.Match(Frontiera(players=2, start_cells=6), seed=1), 0
    while not match.over:
        if match.player == 0 and (task := match.task):
            clicks = faultless(task) or task.options([])[:1]
            match, people = match.play(played(clicks, 4.25)), people + 1
        else:
            match = match.step("settler")
    match.save(tmp_path / "match.json")
    moves = json.loads((tmp_path / "match.json").read_text("utf-8"))["moves"]
    assert [move["seconds"] for move in moves if isinstance(move, dict)] == [4.25] * people != []
    assert pg.load(tmp_path / "match.json").story() == match.story()
    assert pg.Match(match.rules, seed=1).play_all(match.moves).story() == match.story()


def test_a_bot_that_is_staking_cannot_foresee_the_mini_game():
    view = position("d1 d2", "d7", card=(2, Quiz, 1)).view(0)
    assert len({view.imagine(random.Random(n)).play(1).task.entry for n in range(8)}) > 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_clause_fires(players):
    assert all(pg.playtest(Frontiera(players=players), 60, workers=1).clauses.values())


def test_the_settler_beats_random_play():
    bots = ["settler", "random", "random", "random"]
    assert pg.playtest(Frontiera, 200, bots, workers=1).win_rate(0).low > 0.3


def morpion(squares, *lands):
    match = position(*lands, card=(1, Morpion, 1)).play("duel Red")
    return match.play_all(played([square]) for square in squares.split())


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_the_final_grid_of_a_morpion_is_pictured_even_under_the_next_card(seat):
    match = morpion("a1 b2 a2 a3 c3 c1", *TOUCHING)
    assert "The winning line: a3, b2, c1" in pictured(match, seat)
    assert "Last morpion" not in pictured(match, seat)
    match = match.play("duel Yellow")
    assert "Last morpion Red won The winning line: a3, b2, c1" in pictured(match, seat)


def test_a_drawn_morpion_has_no_line_and_a_winning_one_ends_in_the_final_picture():
    drawn = morpion("b2 a1 c1 a3 a2 c2 b1 b3 c3", *TOUCHING).play("duel Yellow")
    assert pictured(drawn, 0).endswith("Last morpion A draw")
    knockout = morpion("a1 a2 b1 b2 c1", "d1 d2", "d3")
    assert knockout.over
    assert "The winning line: a1, b1, c1" in pictured(knockout, 1)


def test_a_real_clock_ends_the_game_by_its_readings_and_leaves_bots_alone():
    match = pg.Match(Frontiera(real_clock=True, start_cells=6), seed=1)
    while not match.over:
        match = match.play(250) if isinstance(match.task, pg.Stopwatch) else match.step()
    assert (match.turns, match.ending) == (3, "time_up")
    assert pg.Match(Frontiera(real_clock=True, last_cell_safe=True)).finish("settler").turns == 36
