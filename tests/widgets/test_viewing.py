"""While viewing as a seat, the browser is told nothing that the seat does not know."""

from types import SimpleNamespace

import playground as pg
from playground.rooms import clock
from tests.hands import click, control, press, sent, text
from tests.toys import Hands, Hoard, TicTacToe, game

PEOPLE = ["person", "person"]


def told(bench, seat):
    bench.viewer = seat
    states = [{k: v for k, v in state.items() if k != "stamp"} for state in sent(bench)]
    return states, bench._repr_mimebundle_()["text/html"]


def test_other_deals_send_the_same(open_bench):
    matches = [pg.Match(Hoard, seed) for seed in range(200)]
    alike = [match for match in matches if match.labels == matches[0].labels][:3]
    benches = [open_bench(match, seats=PEOPLE) for match in alike]
    assert told(benches[0], 0) == told(benches[1], 0) == told(benches[2], 0)
    assert told(benches[0], None) != told(benches[1], None)


def test_sealed_choices_send_the_same(open_bench):
    first, second = (
        open_bench(pg.Match(Hands).play(sign), seats=PEOPLE) for sign in ("rock", "paper")
    )
    assert told(first, 1) == told(second, 1)


def test_a_rival_who_was_asked_in_secret_leaves_no_trace(open_bench):
    def turn(self, player):
        self.choose(0, ["a", "b"])
        self.say("Played.")
        if self.roll(2) == 1:
            self.choose(1, ["decline", "also decline"], secret=True)
        self.say("It lands.")

    asked, spared = sorted(
        (pg.Match(game(turn), s).play("a") for s in range(9)), key=lambda m: -m.player
    )[::8]
    assert (asked.player, spared.player) == (1, 0)
    assert told(open_bench(asked.play("decline")), 0) == told(open_bench(spared), 0)


def test_people_who_share_a_screen_get_a_cover(open_bench):
    bench = open_bench(Hoard, seats=PEOPLE)
    control(bench, "View as").value = 0
    mine = bench.match.labels[0]
    click(bench, mine)
    click(bench, "bury")
    assert text(bench, "picture") == "Pass the screen to P2.I am P2P1: look again"
    assert text(bench, "story") == text(bench, "moves") == ""
    press(bench, "picture", "action", 1)
    assert (bench.viewer, text(bench, "story")) == (1, "1P1 lets go of a card.")
    assert text(bench, "moves") == "".join(bench.match.labels)


def test_a_shared_game_is_covered_before_and_after_it_is_carried_on(open_bench, tmp_path):
    first = open_bench(Hoard, seats=PEOPLE, journal=tmp_path)
    assert "Pass the screen" not in text(first, "picture")
    click(first, first.match.labels[0])
    again = open_bench(Hoard, seats=PEOPLE, journal=tmp_path)
    assert "Pass the screen to P1" in text(again, "picture")
    again.carry_on()
    assert (len(again.match.moves), "Pass the screen to P1" in text(again, "picture")) == (1, True)


def test_a_hint_ranks_the_options_and_is_only_for_the_seat_to_play(open_bench):
    bench = open_bench(pg.Match(TicTacToe).play_all([0, 3, 1, 4]), seats=["person", "person"])
    control(bench, "Hint").click()
    assert text(bench, "advice").startswith("2wins 100% of")
    bench.viewer = 1
    assert (text(bench, "advice"), control(bench, "Hint").disabled) == ("", True)


def test_an_error_is_kept_from_a_seat_but_not_from_the_designer(open_bench):
    def turn(self, player):
        self.choose(0, ["a", "b"])
        raise ValueError("the rival holds the Ace")

    bench = open_bench(game(turn))
    bench.viewer = 0
    click(bench, "a")
    assert "Ace" not in str(sent(bench))
    bench.viewer = None
    assert "the rival holds the Ace" in text(bench, "notice")


def test_typed_moves(open_bench):
    class Typed(TicTacToe):
        def read_moves(self, typed):
            words = typed.split()
            return [w for w in words if w.isdigit()], [
                f"What is {w}?" for w in words if not w.isdigit()
            ]

    bench = open_bench(Typed, seats=PEOPLE)
    control(bench, "Type here").value = "4 <x> 0"
    control(bench, "Send").click()
    assert (bench.match.moves, text(bench, "notice")) == (("4", "0"), "What is <x>?")


def test_people_can_pause_a_real_clock(open_bench, monkeypatch):
    class Timed(pg.Game):
        def setup(self):
            self.laps = []

        def turn(self, player):
            self.choose(player, ["tick", "tock"])
            self.laps.append(self.ask(player, pg.Stopwatch(20)))

    now = [1.0]
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    bench = open_bench(Timed, seats=PEOPLE)
    pause = control(bench, "Pause the clock")
    assert "pg-hidden" in pause._dom_classes
    click(bench, "tick")
    assert "pg-hidden" not in pause._dom_classes
    for is_paused, seconds in (False, 5), (True, 100), (False, 2):
        pause.value = is_paused
        now[0] += seconds
    click(bench, "tock")
    assert bench.match.state.laps == [0, 7]
