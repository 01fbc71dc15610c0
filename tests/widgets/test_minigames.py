"""Mini-games, as the engine checks them and as the workbench shows them."""

import html
import random
import re

import pytest

import playground as pg
from playground.rooms import attempts
from tests.hands import control, panel, press, sent
from tests.toys import game

PEOPLE = ["person", "person"]


class Spell(pg.MiniGame):
    prompt = "Spell the word"

    def options(self, clicks):
        return ["<", "o", "x"] if len(clicks) < 2 else []

    def picture(self, clicks):
        scene = pg.Scene(100, 50)
        scene.text(50, 25, f"SECRET {len(clicks)}")
        return scene


class OpenSpell(Spell):
    covered = False


def in_turn(task):
    return game(lambda self, player: self.ask(player, task), max_turns=4)


def at_once(self, player):
    with self.together():
        answers = [self.ask(seat, Spell()) for seat in (0, 1)]
    self.say("{answers}", answers=[answer["clicks"] for answer in answers])


def start(bench):
    press(bench, "minigame", "action", 0)


def tap(bench, *labels):
    for label in labels:
        keys = re.findall(r'<button data-option="(\d+)">([^<]*)', panel(bench, "minigame").html)
        press(bench, "minigame", "option", next(i for i, k in keys if html.unescape(k) == label))


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("ox", "must look like"),
        ({"clicks": ["o", "x"]}, "seconds"),
        ({"clicks": ["o", "x"], "seconds": -1}, "seconds"),
        ({"clicks": ["o", "y"], "seconds": 1}, "click 2 is 'y'"),
        ({"clicks": ["o"], "seconds": 1}, "stop before"),
        ({"clicks": ["o", "x", "o"], "seconds": 1}, "over before click 3"),
    ],
)
def test_only_a_whole_play_is_accepted(answer, fault):
    with pytest.raises(pg.IllegalMove, match=fault):
        pg.Match(in_turn(Spell())).play(answer)


def test_a_bot_clicks_at_random_unless_told_otherwise():
    answer = Spell().simulate(random.Random(0))
    assert pg.Match(in_turn(Spell())).play(answer).moves == (answer,)


def test_a_missing_method_is_named(open_bench):
    bench = open_bench(in_turn(pg.MiniGame()), seats=PEOPLE)
    start(bench)
    assert "needs a method options" in str(bench.error)


def test_nothing_is_sent_before_the_start_and_the_play_is_timed_from_it(open_bench, monkeypatch):
    class Clock:
        now = 100

        def monotonic(self):
            return self.now

    monkeypatch.setattr(attempts, "time", clock := Clock())
    bench = open_bench(in_turn(Spell()), seats=PEOPLE)
    assert "SECRET" not in str(sent(bench))
    clock.now = 200
    start(bench)
    assert "SECRET 0" in str(sent(bench))
    clock.now = 203.5
    tap(bench, "<", "x")
    assert bench.match.moves == ({"clicks": ["<", "x"], "seconds": 3.5},)
    assert "SECRET" not in str(sent(bench))


def test_a_rival_sees_neither_the_game_nor_how_it_was_played(open_bench):
    told = []
    for clicks in ("ox", "xo"):
        bench = open_bench(game(at_once), seats=PEOPLE)
        start(bench)
        bench.viewer = 1
        assert "SECRET" not in str(sent(bench))
        bench.viewer = 0
        start(bench)
        tap(bench, *clicks)
        bench.viewer = 1
        told.append([panel(bench, name).html for name in ("minigame", "story", "picture")])
    assert told[0] == told[1]
    assert "Start" in told[0][0]


def test_rewinding_drops_a_play_under_way_and_allows_another_try(open_bench):
    bench = open_bench(in_turn(Spell()), seats=PEOPLE)
    for clicks in ("ox", "o"):
        start(bench)
        tap(bench, *clicks)
    control(bench, "Back a move").click()
    assert "SECRET" not in str(sent(bench))
    start(bench)
    tap(bench, "x", "x")
    assert [move["clicks"] for move in bench.match.moves] == [["x", "x"]]


def test_a_click_on_an_older_drawing_is_dropped(open_bench):
    bench = open_bench(in_turn(Spell()), seats=PEOPLE)
    start(bench)
    stamp = panel(bench, "minigame").stamp
    for _ in range(2):
        press(bench, "minigame", "option", 1, stamp)
    assert "SECRET 1" in panel(bench, "minigame").html


def test_a_game_in_the_open_starts_by_itself_for_a_person_only(open_bench):
    bench = open_bench(in_turn(OpenSpell()), seats=["person", "random"])
    tap(bench, "o", "x")
    assert len(bench.match.moves) == 2
    control(bench, "Back a move").click()
    assert "SECRET" not in panel(bench, "minigame").html
