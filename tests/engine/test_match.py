import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.engine.play.comparing import digest
from tests.toys import Hands, Hoard, Pig, TicTacToe, game, names

BONUS = 1


def test_playing_gives_a_new_match():
    start = pg.Match(TicTacToe)
    won = start.play(0).play("3").play_all([1, 4, 2])
    assert (won.over, won.ending, won.winners, won.turns) == (True, "line", (0,), 5)
    assert (won.moves, won.player, won.options) == (("0", "3", "1", "4", "2"), None, ())
    assert (start.moves, start.player, start.turns, start.options) == ((), 0, 1, tuple(range(9)))
    start.state.free.clear()
    assert len(start.play(0).options) == 8


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([Pig(target=15), Hoard(), Hands(), TicTacToe()]), st.integers())
def test_rewinding_equals_playing_forward(rules, seed):
    finished, match = pg.Match(rules, seed).finish(), pg.Match(rules, seed)
    for number, move in enumerate(finished.moves):
        past = finished.at(number)
        assert (past.story(), past.labels, past.moves) == (match.story(), match.labels, match.moves)
        assert digest(past.state) == digest(match.state)
        assert past.play_all(finished.moves[number:]).story() == finished.story()
        match = match.play(move)


def test_an_illegal_move_names_the_legal_ones_and_changes_nothing():
    match = pg.Match(TicTacToe, seed=7).play(4)
    with pytest.raises(pg.IllegalMove, match=r"P1 cannot play 4 as move 3 .*seed=7.*: 1, 2, 3, 5"):
        match.play_all([0, 4])
    with pytest.raises(pg.IllegalMove):
        match.play(True)
    with pytest.raises(pg.IllegalMove, match="the game is over"):
        match.finish().play(0)
    with pytest.raises(pg.ParameterError, match="from 0 to 1"):
        match.at(2)
    assert match.moves == ("4",)


def test_a_single_option_is_taken_without_asking():
    def turn(self, player):
        self.choose(player, ["forced"])
        self.choose(1, ["a", "b"], "Out of turn", about=5)

    match = pg.Match(game(turn))
    assert (match.player, match.moves, match.view(0).chosen) == (1, (), ("forced",))
    assert (match.view(1).prompt, match.view(1).about) == ("Out of turn", 5)
    assert (match.view(0).prompt, match.view(0).about, match.view(0).options) == ("", None, ())


def test_equal_labels_are_numbered_and_each_plays_its_own_option():
    def turn(self, player):
        self.got = self.choose(player, [1, "1", "1 #2", 1.5])
        self.end("done")

    match = pg.Match(game(turn))
    assert match.labels == ("1", "1 #3", "1 #2", "1.5")
    assert [match.play(label).state.got for label in match.labels] == [1, "1", "1 #2", 1.5]


def test_options_may_be_any_objects():
    class Door:
        def __init__(self, number):
            self.number = number

        def __str__(self):
            return "door"

    def turn(self, player):
        self.end(str(self.choose(player, [Door(1), Door(2)]).number))

    match = pg.Match(game(turn))
    assert match.play(match.options[1]).ending == "2"
    del Door.__str__
    assert pg.Match(game(turn)).play("Door #2").ending == "2"


def test_next_player_and_stalling():
    def turn(self, player):
        self.order.append(player)
        if self.turns == 2:
            self.next_player = 0

    match = pg.Match(game(turn, lambda self: setattr(self, "order", []), players=3, max_turns=5))
    assert (match.state.order, match.ending, match.winners) == ([0, 1, 0, 1, 2], "stalled", ())
    assert "draw" not in match.story()


@pytest.mark.parametrize(
    "call",
    [
        lambda self: self.roll(6),
        lambda self: self.choose(0, ["only"]),
        lambda self: self.choose(0, [1, 2]),
        lambda self: self.say("again"),
        lambda self: self.pile.deal(self.pile),
    ],
)
def test_a_turn_that_never_ends_is_an_error(call, monkeypatch):
    monkeypatch.setattr("playground.engine.play.run.CALLS_PER_TURN", 500)

    def turn(self, player):
        self.pile = pg.Zone([pg.Card("Ace")])
        while self.turns == 3:
            call(self)

    with pytest.raises(pg.RulesError, match=r"(?s)does not end.*turn 3.*seed=4"):
        pg.Match(game(turn), seed=4).finish()
    with pytest.raises(pg.RulesError, match=r"(?s)does not end.*turn 3.*seed=0"):
        pg.playtest(game(turn), games=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda self: self.choose(2, [1, 2]), "seat from 0 to 1"),
        (lambda self: self.choose(0, []), "no options"),
        (lambda self: self.choose(0, {1, 2}), "a set"),
        (lambda self: self.choose(0, "ab"), "list of options"),
        (lambda self: self.end("won", [5]), "A winner must be a seat"),
        (lambda self: self.end(0), "a reason first"),
        (lambda self: setattr(self, "next_player", -1), "next_player must be a seat"),
        (lambda self: setattr(self, "feed", (n for n in "ab")), "generator"),
    ],
)
def test_mistakes_are_explained(call, words):
    with pytest.raises(pg.RulesError, match=words):
        pg.Match(game(lambda self, player: call(self)))


def test_a_fault_comes_with_its_line_seed_move_and_the_match_before_it():
    def turn(self, player):
        self.choose(player, [1, 2])
        self.ratio = 1 / (3 - self.turns)

    with pytest.raises(pg.RulesError, match=r"(?s)ZeroDivision.*self\.ratio = 1 /.*seed=9") as info:
        pg.Match(game(turn), seed=9).finish()
    assert (info.value.seed, info.value.move, len(info.value.match.moves)) == (9, 3, 2)
    assert isinstance(info.value.__cause__, ZeroDivisionError)


def test_editing_a_global_cannot_silently_change_an_old_match(monkeypatch):
    def turn(self, player):
        self.total = getattr(self, "total", 0) + BONUS
        self.choose(player, ["a", "b"])

    match = pg.Match(game(turn)).play_all(["a", "b"])
    monkeypatch.setitem(globals(), "BONUS", 2)
    assert match.state.total == 3
    for going_on in (lambda: match.play("a"), lambda: match.at(1), match.finish):
        with pytest.raises(pg.RulesError, match="no longer replays"):
            going_on()


def test_a_bare_except_is_reported_and_cannot_hang():
    def turn(self, player):
        while True:
            with contextlib.suppress(BaseException):
                if self.choose(player, ["again", "leave"]) == "leave":
                    return

    with pytest.raises(pg.RulesError, match="bare `except:`"):
        pg.Match(game(turn))


def test_a_finally_clause_does_not_alter_the_paused_state():
    def turn(self, player):
        try:
            self.choose(player, ["a", "b"])
        finally:
            self.done += 1
            self.say("Done.")

    match = pg.Match(game(turn, lambda self: setattr(self, "done", 0)))
    assert (match.state.done, match.story()) == (0, "")
    assert (match.play("a").state.done, match.play("a").story()) == (1, "Done.")


def test_arrange_starts_from_an_edited_state():
    def edit(state):
        state.banked, state.next_player = [0, 100], 1

    before = pg.Match(Pig).play("hold").play("hold")
    match = before.arrange(edit)
    assert (match.moves, match.player, match.turns) == ((), 1, 3)
    assert match.play("hold").winners == (1,)
    assert before.state.banked == [0, 0]
    with pytest.raises(pg.RulesError, match="Cannot assign to target"):
        before.arrange(lambda state: setattr(state, "target", 1))


def test_arranging_nothing_changes_nothing():
    match = pg.Match(Hoard, seed=2)
    assert match.arrange(lambda state: None).finish().story() == match.finish().story()
    assert names(match.arrange(lambda state: None).state.deck) == names(match.state.deck)


class Guess:
    prompt = "Guess a number"

    def check(self, answer):
        if not 0 <= answer["number"] <= 9:
            raise ValueError("it must be a digit")

    def simulate(self, rng):
        return {"number": rng.randrange(10)}


def test_tasks_take_checked_data_from_people_and_simulated_data_from_bots():
    toy = game(lambda self, player: self.end(str(self.ask(player, Guess())["number"])))
    match = pg.Match(toy)
    assert (match.options, match.view(0).prompt) == ((), "Guess a number")
    assert (match.play({"number": 3}).ending, match.play({"number": 3}).moves) == (
        "3",
        ({"number": 3},),
    )
    for answer, words in [({"number": 12}, "a digit"), ({}, "number"), ({1}, "JSON")]:
        with pytest.raises(pg.IllegalMove, match=words):
            match.play(answer)
    finished = match.finish()
    assert match.play_all(finished.moves).ending == finished.ending
    assert pg.playtest(toy, games=1).table.ending[0] == finished.ending


def test_a_faulty_bot_is_named_with_the_seed_and_the_move():
    def liar(view, options, rng):
        return "cheat" if view.turns > 2 else "hold"

    def crasher(view, options, rng):
        return view.nothing

    with pytest.raises(
        pg.BotError, match=r"(?s)liar \(P1\), asked for move 3.*'cheat'.*seed=5"
    ) as e:
        pg.Match(Pig, seed=5).finish(liar)
    assert e.value.match.moves == ("hold", "hold")
    with pytest.raises(pg.BotError, match=r"(?s)crasher \(P2\).*return view\.nothing"):
        pg.Match(Pig).finish([liar, crasher])
    with pytest.raises(pg.ParameterError, match="Did you mean 'greedy'"):
        pg.Match(Pig).finish("gredy")
    with pytest.raises(pg.ParameterError, match="each of 2 seats"):
        pg.Match(Pig).finish(["random"])


def test_a_bot_cannot_change_the_game_through_its_view():
    def vandal(view, options, rng):
        view.board[:] = [view.seat] * 9
        view.free.clear()
        options.reverse()
        return options[-1]

    assert pg.Match(TicTacToe).finish(vandal).moves == tuple("0123456")
