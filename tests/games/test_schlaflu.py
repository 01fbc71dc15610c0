import itertools

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.games import Schlaflu


def position(text, mover=0, walls=(), **changes):
    """Arrange grid5 from "a1:A b1:BBB", with both players landed."""

    def edit(state):
        for entry in text.split():
            cell, _, pawns = entry.partition(":")
            state.pawns[cell] = tuple("AB".index(pawn) for pawn in pawns or "A")
        state.walls = frozenset(frozenset(wall.split("|")) for wall in walls)
        state.landed, state.next_player = [True, True], mover

    return pg.Match(Schlaflu(board="grid5", **changes)).arrange(edit)


def scores(match):
    return match.state.score(0), match.state.score(1)


def cells(match):
    return [option for option in match.options if option not in ("Schlaflu", "Bombe")]


def chains(match):
    return [figure.cells for figure in match.state.figures() if len(figure.cells) > 1]


def test_three_enemies_bar_a_cell_unless_sadaka_says_otherwise():
    assert cells(position("a1 b1:BBB a2:BB")) == ["a1", "a2"]
    match = position("a1 b1:BBB a2:BB", sadaka_entry=True)
    assert cells(match) == ["a1", "b1", "a2"]
    assert scores(match.play("b1")) == (3, 0)


def test_the_last_to_arrive_takes_a_mixed_cell():
    assert scores(position("c3:AAB").play("c3")) == (3, 0)
    assert scores(position("c3:AAB", mover=1).play("c3")) == (0, 2)
    assert scores(position("c3:AAB", uneven_points=7).play("c3")) == (7, 0)
    assert scores(position("c3:AAB", mover=1, even_points=5).play("c3")) == (0, 5)


def test_spies():
    assert cells(position("a1:BBBB b1")) == ["b1", "c1", "b2"]
    spied = position("a1:BBBB b1", zamzam_spy=True).play("a1")
    assert scores(spied) == (1, 4)
    assert "a1" not in spied.state.targets(0)
    assert "a2" not in spied.state.targets(0)
    assert scores(position("a1:BBBB b1", zamzam_spy=True, spy_points=3).play("a1")) == (3, 4)


def test_the_first_longest_line_is_the_chain_and_the_rest_stay_free():
    match = position("b1 a2 b2 c2")
    assert (chains(match), scores(match)) == ([("b1", "b2", "a2")], (2, 0))
    assert cells(match) == ["c1", "b2", "c2", "d2", "c3"]


def test_either_player_can_break_a_chain():
    row = "a1 b1 c1 d1 e1 b2:BB c2:AA"
    assert scores(position(row)) == (4, 0)
    assert scores(position(row).play("c1")) == (0, 0)
    assert scores(position(row, mover=1).play("b1")) == (2, 0)
    assert "b1" not in position(row, mover=1, enemy_breaks_chain=False).options


def test_loops():
    assert (scores(position("a1 b1 a2 b2")), position("a1 b1 a2 b2").state.targets(0)) == (
        (3, 0),
        [],
    )
    assert scores(position("a1 b1 a2 b2", collet_loop=True)) == (4, 0)
    assert scores(position("a1 b1 a2 b2", walls=["a1|a2"], collet_loop=True)) == (3, 0)
    assert scores(position("a1 b1 c1 a2 b2 c2", collet_loop=True)) == (6, 0)


def test_a_bombe_reaches_behind_walls():
    board = "b1:AAAA b2:BBBB a3 b3 c3 d3 e3"
    match = position(board, walls=["b1|b2"])
    assert scores(match) == (8, 4)
    bombed = match.play_all(["Bombe", "b2"])
    assert (bombed.state.craters, scores(bombed)) == ({"b1", "a2", "b2", "c2", "b3"}, (2, 0))
    assert bombed.state.targets(0) == ["a3", "a4"]
    assert position(board, bomb_target="own").play("Bombe").state.craters == {
        "a1",
        "b1",
        "c1",
        "b2",
    }
    assert "Bombe" not in position(board, bombs=0).options


def test_the_old_bombe_takes_one_neighbour_and_never_runs_out():
    match = position("a1:BBBB e1:BBBB c3:AA c5:BB", **Schlaflu.presets["old_rules"])
    assert match.play_all(["Bombe", "a1"]).options == ("b1", "a2")
    match = match.play_all(["Bombe", "a1", "a2", "c5"])
    assert (match.state.craters, "Bombe" in match.options) == ({"a1", "a2"}, True)


def test_a_schlaflu_cuts_a_chain_and_drops_either_colour():
    board = "a1:B b1:B c1:B d1:B e5:BBB c3:AA"
    wall = ["Schlaflu", "b1", "c1"]
    assert scores(position(board)) == (0, 3)
    assert position(board).play_all(wall).options == ("Pink", "Red", "none")
    assert scores(position(board).play_all([*wall, "Pink", "e5"])) == (3, 0)
    assert scores(position(board).play_all([*wall, "Red", "e5"])) == (0, 4)
    assert scores(position(board, wall_cuts_chain=False).play_all([*wall, "none"])) == (0, 3)


def test_whoever_drops_the_last_pawn_takes_the_cell_whatever_its_colour():
    match = position("c3:ABB a1:AA").play_all(["Schlaflu", "a5", "b5", "Red", "c3"])
    assert scores(match) == (3, 0)


def test_a_wall_stops_spreading_and_cannot_be_built_twice():
    match = position("a1:AA", walls=["a1|b1"], schlaflus=2)
    assert cells(match) == ["a1", "a2"]
    assert match.play_all(["Schlaflu", "b1"]).options == ("c1", "b2")


RUSH = ["a1", "e5", "b1", "e5", "c1", "e5", "a5", "b5", "Pink", "d1", "e5"]


def test_a_blocked_player_may_stop_or_bomb():
    match = pg.Match(Schlaflu(board="grid5")).play_all(RUSH)
    assert (match.player, match.options) == (0, ("Bombe", "stop"))
    stopped, bombed = match.play("stop"), match.play("Bombe")
    assert (stopped.ending, stopped.winners, scores(stopped), stopped.turns) == (
        "blocked",
        (1,),
        (3, 4),
        8,
    )
    assert (bombed.over, scores(bombed)) == (False, (3, 0))
    assert "Red replicates into e5 and completes a Star: +4, 3-4." in match.story()


def test_when_both_must_be_blocked_the_first_passes():
    match = pg.Match(Schlaflu.preset("playable", board="grid5")).play_all([*RUSH, "pass"])
    assert (match.over, match.player) == (False, 1)
    state = match.finish().state
    assert state.is_blocked(0)
    assert state.is_blocked(1)


def test_level_scores_are_a_draw():
    match = position("a1:AAAA e5:BBBB", schlaflus=0, bombs=0)
    assert (match.ending, match.winners) == ("blocked", ())


def test_landing_is_on_the_rim_even_beside_the_rival():
    match = pg.Match(Schlaflu(board="grid5"))
    assert (len(match.options), "b2" in match.options) == (16, False)
    assert match.play_all(["a1", "a1"]).state.pawns == {"a1": (0, 1)}


def test_capacity_and_scoring_parameters():
    assert cells(position("a1 b1:BB a2:B", cell_capacity=3)) == ["a1", "a2"]
    assert scores(position("a1:AAAAA", cell_capacity=6, star_points=9).play("a1")) == (9, 0)
    assert scores(position("a1 b1 e5:AA", chain_min=2, chain_offset=2)) == (4, 0)
    assert scores(position("a1 b1 c1", chain_min=4)) == (0, 0)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sets(st.integers(0, 11), max_size=9), st.booleans())
def test_chains_agree_with_trying_every_path(numbers, loops):
    board = pg.load_board("grid5")
    order = list(board)
    lone = {order[n // 4 * 5 + n % 4] for n in numbers}
    expected, left = set(), set(lone)
    while True:
        graph = board.subgraph(left)
        paths = [
            p for ends in itertools.permutations(left, 2) for p in nx.all_simple_paths(graph, *ends)
        ]
        if not (paths := [path for path in paths if len(path) >= 3]):
            break
        best = min(
            paths,
            key=lambda p: (-len(p), not (loops and p[0] in graph[p[-1]]), [*map(order.index, p)]),
        )
        expected.add(tuple(best))
        left -= set(best)
    assert set(chains(position(" ".join(lone), collet_loop=loops))) == expected


def test_each_seed_draws_its_own_board():
    boards = [pg.Match(Schlaflu(cells=12), seed).state.land.board for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]
    assert len(boards[0]) == 12


def test_any_graph_with_a_rim_is_a_board(tmp_path):
    ring = nx.petersen_graph()
    with pytest.raises(pg.ParameterError, match="no rim"):
        Schlaflu(board=ring)
    ring.nodes[0]["rim"] = True
    match = pg.Match(Schlaflu(board=ring)).finish()
    match.save(tmp_path / "match.json")
    assert pg.load(tmp_path / "match.json").story() == match.story()
    assert "<img" in match._repr_html_()
    for stray, words in [
        ("island", "no path leads from 0 to 'island'"),
        ("stop", "'stop' is taken"),
    ]:
        with pytest.raises(pg.ParameterError, match=words):
            Schlaflu(board=nx.union(ring, nx.empty_graph([stray])))
    with pytest.raises(pg.ParameterError, match="Did you mean 'hex19'"):
        Schlaflu(board="hex18")


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "builder"])
def test_the_bots_beat_random_play_from_either_seat(bot):
    first, second = (pg.playtest(Schlaflu, 40, bots) for bots in ([bot, "random"], ["random", bot]))
    assert first.win_rate(0).value > 2 * first.win_rate(1).value
    assert second.win_rate(1).value > 2 * second.win_rate(0).value


def test_a_blast_is_told_in_one_breath():
    match = position("b1:BBBB b2:BBBB a2:AAAA e5:AA e1:BB").play_all(["Bombe", "b2"])
    assert match.story() == (
        "Pink sets off a Bombe on b2 and destroys 2 of Red's Stars plus their own Star: "
        "-4, Red -8, 0-0."
    )
