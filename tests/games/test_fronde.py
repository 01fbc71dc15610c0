import itertools
import random
import re

import pytest

import playground as pg
from playground.games import Fronde
from playground.games.fronde import picture
from playground.games.fronde.ways import DIRECTIONS, results, step_graph, step_table

CARDS = {card.name: card for card in pg.standard_deck()}


def zone(names, **more):
    return pg.Zone([CARDS[name] for name in names.split()], **more)


def position(*seats, deck="", mover=0, **changes):
    """Arrange seats such as "Sd4 Ca1: 2S 2C". With no token named, all are on their start."""

    def edit(state):
        for seat, text in enumerate(seats):
            tokens, _, row = text.partition(":")
            if tokens:
                state.tokens[seat] = {token[0]: token[1:] for token in tokens.split()}
            if "C" not in state.tokens[seat]:
                state.tokens[seat]["C"], row = ("a1", "h8")[seat], f"{row} 2C"
            state.rows[seat], state.decks[seat] = zone(row, seen_by=pg.EVERYONE), zone("")
        state.decks[0] = zone(" ".join(reversed(deck.split())))
        state.next_player = mover

    return pg.Match(Fronde(players=len(seats), **changes)).arrange(edit)


def row(match, seat):
    return " ".join(sorted(card.name for card in match.state.rows[seat]))


def outcome(match):
    return match.ending, match.winners, match.turns


@pytest.mark.parametrize(
    ("rows", "starters"),
    [(("AH 2S", "AS 7C"), {1}), (("AS 2D", "AS 2H"), {1}), (("3C 2S", "2S 3C"), {0, 1})],
)
def test_the_lowest_cards_start(rows, starters):
    class Stacked(Fronde):
        def deal(self, player):
            self.rows[player] = zone(rows[player], seen_by=pg.EVERYONE)

    assert {pg.Match(Stacked, seed).player for seed in range(12)} == starters


def test_the_tokens_start_on_their_owners_side():
    def squares(**changes):
        return [" ".join(t.values()) for t in pg.Match(Fronde(**changes)).state.tokens]

    assert squares() == ["c1 d1 e1 f1", "f8 e8 d8 c8"]
    assert squares(players=4) == ["c1 d1 e1 f1", "a6 a5 a4 a3", "f8 e8 d8 c8", "h3 h4 h5 h6"]
    assert squares(players=3) == squares(players=4)[:3]
    assert squares(start_squares=["a1", "b2", "c3", "d1"]) == ["a1 b2 c3 d1", "h8 g7 f6 e8"]
    assert list(pg.Match(Fronde).state.tokens[0]) == ["S", "D", "H", "C"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"start_squares": ["a1", "b1", "c1"]}, "four squares"),
        ({"start_squares": ["a1", "b1", "c1", "i9"]}, "four squares"),
        ({"start_squares": ["a1", "b1", "c1", "h1"], "players": 3}, "would start on a1"),
        ({"directions": {"Pique": []}}, "Pique needs"),
        ({"directions": {"Coeur": ["up"]}}, "Coeur needs"),
        ({"directions": {"Queen": ["N"]}}, "give directions to"),
    ],
)
def test_impossible_squares_and_directions_are_refused(changes, fault):
    with pytest.raises(pg.ParameterError, match=fault):
        Fronde(**changes)


@pytest.mark.parametrize(("top", "size", "clubs"), [(7, 10, 1), (4, 14, 1), (10, 6, 3)])
def test_an_opening_row_has_every_suit_and_enough_clubs(top, size, clubs):
    for seed in range(10):
        state = pg.Match(Fronde(top_value=top, row_size=size, min_clubs=clubs), seed).state
        for cards, deck in zip(state.rows, state.decks, strict=True):
            suits = [card.suit for card in cards]
            assert (len(suits), len(set(suits))) == (size, 4)
            assert suits.count("C") >= clubs
            assert sorted(card.rank for card in cards + deck) == sorted([*range(1, top + 1)] * 4)


@pytest.mark.parametrize(
    ("suit", "squares"),
    [("S", "c3 d5 e3"), ("H", "c5 d3 e5"), ("D", "c3 c5 e3 e5"), ("C", "c4 d3 d5 e4")],
)
def test_each_shape_has_its_directions(suit, squares):
    match = position(f"{suit}d4: A{suit} 3{suit}", "Ch8: 2C").play(f"A{suit}")
    assert list(match.options) == squares.split()
    graph = step_graph(
        DIRECTIONS[{"S": "Pique", "H": "Coeur", "D": "Carreau", "C": "Trèfle"}[suit]], 0
    )
    assert sorted(graph.successors("d4")) == squares.split()


def test_directions_are_seen_from_the_owners_side():
    assert list(position("Ca1: 2C", "Sd4: AS", mover=1).play("AS").options) == ["c5", "d3", "e5"]
    west = position("Ca1: 2C", "Sd4 Cb8: AS 2C", "Ch8: 2C", mover=1).play("AS")
    assert list(west.options) == ["c3", "c5", "e4"]


def test_a_move_takes_exactly_its_steps():
    match = position("Sd4: 2S", "Ch8: 2C 3C").play("2S")
    ends = {end for step in match.options for end in match.play(step).options}
    assert ends == {"b2", "d2", "f2", "c4", "e4", "d6"}
    assert {end for end, _, _ in results(match.state.ways(0, "S"), "d4", 2, ())} == ends


def test_a_hit_costs_a_card_for_each_step_left():
    def strike(hearts, **changes):
        return position("Sd4: 5S", f"Hd7: {hearts}", **changes).play_all(["5S", "d5", "d6", "d7"])

    match = strike("2H 3H 6H 7H")
    assert (match.player, match.state.tokens[0]["S"]) == (1, "d6")
    assert row(match.play_all(["2H", "7H", "3H"]), 1) == "2C 6H"
    gentle = strike("2H 3H 6H 7H", blocked_step_counts=False).play_all(["2H", "7H"])
    assert (row(gentle, 1), gentle.turns) == ("2C 3H 6H", 2)
    assert strike("AH 3H 6H").play_all(["3H", "6H"]).state.tokens[1] == {"C": "h8"}


def test_a_lone_club_can_lose_on_the_first_turn():
    match = position(": 7S 2C", ": 4C 2S").play_all(["7S", *(f"c{n}" for n in range(3, 9))])
    assert outcome(match) == ("trefle_lost", (0,), 1)


def test_your_own_tokens_can_be_hit_or_else_bar_the_way():
    assert position(": 3D 2C", ": 2C").play_all(["3D", "e2", "f1"]).winners == (1,)
    match = position(": 3D 2C", ": 2C", friendly_fire=False).play_all(["3D", "e2"])
    assert list(match.options) == ["d1", "d3", "f3"]


def test_a_live_ace_is_free_and_a_dead_card_is_not_replaced():
    mine = "Sa2 Dd4 Ca1: 2S 3S 4S 2D 3D 4D 2C 3C 4C"
    match = position(mine, "Ch8: 2C 3C", deck="AC 5H 6S 7S").play_all(["2D", "e5", "d4"])
    assert row(match, 0) == "2C 2S 3C 3D 3S 4C 4D 4S 6S AC"
    assert [card.name for card in match.state.decks[0]] == ["7S"]
    dead_ace = position(mine, "Ch8: 2C 3C", deck="AH 6S 7S").play_all(["2D", "e5", "d4"])
    assert len(dead_ace.state.decks[0]) == 1


def test_an_ace_can_be_played_for_ever_unless_the_rules_are_repaired():
    def shuffle_about(**changes):
        match = position("Ca1: AC", "Ch8: AC", **changes)
        for square in itertools.cycle(["a2", "h7", "a1", "h8"]):
            if (match := match.play(square)).over:
                return outcome(match)

    assert shuffle_about(max_turns=50) == ("stalled", (), 50)
    assert shuffle_about(ace_returns="unless_repeated") == ("exhausted", (1,), 5)
    assert shuffle_about(ace_returns="never") == ("exhausted", (1,), 3)


def test_a_bare_token_stands_until_it_is_hit():
    def bare(**changes):
        return position("Ca1 Sd4: 2C 2S", "Ca2: AC", **changes).play_all(["2C", "b1", "a1"])

    assert outcome(bare().play("a1")) == ("trefle_lost", (1,), 2)
    assert outcome(bare(bare_token_dies=True)) == ("trefle_lost", (1,), 1)
    assert bare(blocked_step_counts=False).play("a1").state.tokens[0]["C"] == "a1"


def test_the_first_to_have_no_card_loses():
    match = position("Ca1: 2C", "Ch8: 2C").play_all(["a2", "a3", "h7", "h6"])
    assert outcome(match) == ("exhausted", (1,), 3)


def test_only_moves_that_can_be_finished_are_offered():
    ahead = {"Pique": ["N", "NE"]}
    match = position("Sg6: 2S 3S", "Ca8: 2C", directions=ahead)
    assert [card.name for card in match.options] == ["2S", "2C"]
    match = position("Sf5 Ca1: 3S", "Ca8: 2C", directions={"Pique": ["E", "NW"]})
    assert list(match.play("g5").options) == ["f6", "h5"]
    match = position("Sg7 Ca1: 2S", "Ca8: 2C", directions={"Pique": ["NE", "E", "NW"]})
    assert list(match.options) == ["f8", "h7"]
    assert position("Sg7 Ca1: 3S", "Ca8: 2C", directions=ahead).ending == "exhausted"


def test_a_loser_leaves_the_board_and_is_skipped():
    match = position("Ca1: 2C 3C", "Ca2 Sd4: 2C 2S", "Ch8: 2C 3C").play_all(["2C", "a2"])
    assert (match.over, match.player, match.state.tokens[1]) == (False, 2, {})


def test_imagined_worlds_keep_the_decks_apart():
    match = pg.Match(Fronde(players=4), seed=1)
    world = match.view(match.player).imagine(random.Random(0))
    for true, imagined in zip(match.state.decks, world.state.decks, strict=True):
        assert list(map(str, true)) != list(map(str, imagined))
        assert sorted(map(str, true)) == sorted(map(str, imagined))


def test_the_usual_directions_leave_no_dead_end():
    assert all(all(step_table(d, side).values()) for d in DIRECTIONS.values() for side in range(4))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bots", ["random", "slinger"])
def test_awkward_rules_still_play_to_the_end(players, bots):
    changes = {"friendly_fire": False, "bare_token_dies": True, "directions": {"Pique": ["N"]}}
    rules = Fronde.preset("playable", players=players, **changes)
    assert set(pg.playtest(rules, 8, bots, workers=1).table.ending) <= {"trefle_lost", "exhausted"}


def test_every_clause_fires():
    assert all(pg.playtest(Fronde(mines=1, dodging=True), 80, workers=1).clauses.values())


def test_the_slinger_beats_random_play():
    assert pg.playtest(Fronde, 30, ["random", "slinger"], workers=1).win_rate(1).low > 0.7


@pytest.mark.parametrize("players", [2, 4])
def test_every_token_is_drawn_upright(players, monkeypatch):
    turns = []
    monkeypatch.setattr(
        picture, "draw_suit", lambda scene, x, y, suit, size, fill, turn=0: turns.append(turn)
    )
    pg.Match(Fronde(players=players)).view(0).picture()
    assert set(turns) == {0}


def test_a_mine_goes_off_along_its_rank_as_its_owners_next_turn_starts():
    def edit(state):
        state.next_player, state.laid = 0, ((0, "a8"),)

    after = pg.Match(Fronde(mines=1), seed=1).arrange(edit)
    while after.player == 1:  # P2 picks the cards to lose.
        after = after.step()
    caught = [line.text for line in after.lines() if "is caught" in line.text]
    assert caught == ["P2's Coeur is caught.", "P2's Trèfle is caught."]
    assert after.state.laid == ()


def test_a_mine_may_reach_across_the_board():
    near, far = (pg.Match(Fronde(mine_reach=n)).state.in_blast("c4") for n in (3, 7))
    assert (near, far) == ([(0, "S")], [(0, "S"), (1, "C")])


def test_the_slinger_lays_mines_and_dodges_by_the_rules():
    dodges = mines = 0
    for seed in range(6):
        match = pg.Match(Fronde(mines=2, dodging=True, max_turns=60), seed).finish("slinger")
        lines = [line.text for line in match.lines()]
        for blow, dodge in itertools.pairwise(lines):
            if spent := re.search(r"spends (\w+)[SHDC], and dodges", dodge):
                assert int(spent[1].replace("A", "1")) >= int(re.search(r"(\d+) hit", blow)[1])
                dodges += 1
        assert max(map(match.state.miners.count, (0, 1))) <= 2
        mines += len(match.state.miners)
    assert min(dodges, mines) > 0
