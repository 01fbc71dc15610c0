"""A game in progress, with no screen."""

import subprocess
import sys

import pytest

import playground as pg
from playground.games import Schlaflu
from playground.rooms.room import Room
from tests.toys import Hoard, Pig, TicTacToe, game, names

PEOPLE = ["person", "person"]


def test_a_room_needs_no_widgets():
    code = "import sys, playground.rooms.room; print('ipywidgets' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_only_the_seat_that_is_asked_has_a_question_and_may_answer():
    room = Room(pg.Match(Hoard), PEOPLE)
    question = room.pending(0)
    assert (room.pending(1), names(question.hands[1])) == (None, [None, None])
    with pytest.raises(pg.IllegalMove, match="P2 has nothing to decide"):
        room.submit(1, question.options[0])
    with pytest.raises(pg.IllegalMove, match="cannot play 'burn'"):
        room.submit(0, question.options[0], "burn")
    assert room.match.moves == ()
    room.submit(0, question.options[1], "bury")
    assert room.match.moves == (question.options[1].name, "bury")
    assert (room.pending(0), room.pending(1).seat) == (None, 1)


def test_a_bot_is_due_on_its_turn_and_a_seat_can_change_hands():
    room = Room(pg.Match(TicTacToe))
    room.submit(0, 4)
    assert (room.seats, room.bot_is_due) == (["person", "greedy"], True)
    room.bot_move()
    assert (len(room.match.moves), room.bot_is_due) == (2, False)
    room.sit(0, "random")
    assert room.bot_is_due
    with pytest.raises(pg.ParameterError, match="Did you mean 'greedy'"):
        room.sit(0, "gredy")


def test_playing_from_the_past_keeps_the_old_line_and_its_notes():
    room = Room(pg.Match(TicTacToe).play_all([0, 1, 2]), PEOPLE)
    room.note("Weak")
    room.go(1)
    room.submit(1, 8)
    assert [line.tip.moves for line in room.lines] == [("0", "1", "2"), ("0", "8")]
    assert dict(room.notes) == {}
    room.switch(room.lines[0])
    assert dict(room.notes) == {3: "Weak"}


def test_a_tweak_stops_where_the_game_parts_and_going_back_restores_it():
    match = pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"] * 4)
    room = Room(match, PEOPLE)
    room.tweak(match.rules.replace(cell_capacity=3))
    assert (room.match.moves, "move 7 (Pink: a1)" in room.notice) == (match.moves[:6], True)
    room.tweak(match.rules)
    assert (room.match.moves, len(room.lines)) == (match.moves, 1)


def test_a_tweak_on_which_the_rules_fail_keeps_the_moves_before_it():
    class Fragile(Pig):
        fragile = pg.Param(False)

        def turn(self, player):
            super().turn(player)
            self.ratio = 1 / (3 - self.turns * self.fragile)

    room = Room(pg.Match(Fragile).play_all(["hold"] * 5), PEOPLE)
    with pytest.raises(pg.RulesError, match="ZeroDivision") as info:
        room.tweak(Fragile(fragile=True))
    assert room.match.moves == info.value.match.moves == ("hold", "hold")
    assert len(room.lines[0].tip.moves) == 5


def test_a_seat_that_steps_through_the_past_never_lands_on_a_rivals_secret():
    def turn(self, player):
        if player == 1:
            self.choose(1, ["prowl", "wait"], secret=True)
        self.choose(player, ["a", "b"])

    room = Room(pg.Match(game(turn)).play_all(["a", "wait", "a", "a", "wait", "a"]), PEOPLE)
    room.view_as(0)
    places = []
    for _ in range(4):
        room.skip(-1, by_turn=True)
        places.append(room.cursor)
    assert places == [5, 3, 2, 0]


def test_a_bot_owes_its_reply_however_the_table_came_to_its_turn():
    room = Room(pg.Match(Pig).play("hold"))
    room.tweak(Pig(target=50))
    assert room.owes_reply
    while room.owes_reply:
        room.bot_move()
    played = room.match.moves
    room.go(1)
    assert not room.owes_reply  # The designer is only looking back.
    room.go(0)
    room.submit(0, "hold")
    while room.owes_reply:
        room.bot_move()
    assert (room.match.moves, len(room.lines)) == (played, 1)
    room.skip(1, by_turn=True)
    assert (room.match.player, room.owes_reply) == (1, True)


def test_a_bots_reply_on_a_line_that_was_cut_short_does_not_stop_it_from_coming_back():
    match = pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"] * 4)
    room = Room(match, ["random", "person"])
    room.tweak(match.rules.replace(cell_capacity=3))
    room.bot_move()
    room.tweak(match.rules.replace(cell_capacity=5))
    assert room.match.moves == match.moves


@pytest.mark.parametrize(("move", "capacity"), [(2, 6), (2, 4), (2, 5), (6, 5)])
def test_a_note_on_a_replayed_line_survives_the_next_tweak(move, capacity):
    match = pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"] * 4)
    room = Room(match, PEOPLE)
    room.tweak(match.rules.replace(cell_capacity=3))
    room.go(move)
    room.note("Cramped")
    room.tweak(match.rules.replace(cell_capacity=capacity))
    assert dict(room.notes) == {move: "Cramped"}


def test_an_arranged_position_that_a_tweak_cannot_keep_stays_as_a_line():
    arranged = pg.Match(Pig).arrange(lambda state: state.banked.__setitem__(0, 60))
    room = Room(arranged)
    room.tweak(Pig(players=3))
    assert "arranged position does not fit" in room.notice
    room.tweak(Pig())
    assert room.match.state.banked == [60, 0]


def test_lines_are_renamed_deleted_and_brought_back():
    room = Room(pg.Match(TicTacToe).play_all([0, 1]), PEOPLE)
    with pytest.raises(pg.ParameterError, match="only line"):
        room.delete()
    with pytest.raises(pg.ParameterError, match="name"):
        room.rename("  ")
    room.rename(" corner ")
    room.new_game()
    room.submit(0, 4)
    deleted = room.delete()
    assert ([line.name for line in room.lines], room.match.moves) == (["corner"], ("0", "1"))
    room.open_all([deleted])
    assert (len(room.lines), room.match.moves) == (2, ("4",))


def test_nothing_moves_under_the_cover():
    room = Room(pg.Match(Hoard), PEOPLE)
    room.submit(0, room.match.labels[0], "bury")
    assert (room.viewer, room.awaited) == (0, 1)
    room.go(0)
    room.skip(-1)
    room.skip(1, by_turn=True)
    assert (room.cursor, len(room.branch.moves), room.awaited) == (2, 2, 1)


def test_the_screen_changes_hands_with_no_cover_where_nothing_is_secret():
    room = Room(pg.Match(TicTacToe), PEOPLE)
    room.view_as(0)
    room.submit(0, 4)
    assert (room.viewer, room.awaited) == (1, None)


def test_an_open_mini_game_needs_no_cover_though_the_seats_hold_cards():
    class Open(pg.MiniGame):
        covered = False

        def options(self, clicks):
            return [] if clicks else ["x"]

    class Bout(Hoard):
        def turn(self, player):
            self.ask(player, Open())

    room = Room(pg.Match(Bout), PEOPLE)
    assert room.viewer == 0
    room.submit(0, {"clicks": ["x"], "seconds": 1})
    assert (room.viewer, room.awaited) == (1, None)


def test_seating_a_second_person_hides_the_hands():
    room = Room(pg.Match(Hoard))
    assert room.viewer is None
    room.sit(1, "person")
    assert room.viewer == 0
