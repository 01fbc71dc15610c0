import json
import sqlite3
from random import Random
from types import SimpleNamespace

import pytest

import playground as pg
from playground import games
from playground.hosting import gathering, server
from playground.rooms import clock
from tests.hands import control
from tests.hosting.devices import MARK, Marked, Phone, until
from tests.toys import Pig


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "PACE", 0)
    made = []

    def open_(*args, **more):
        made.append(pg.host(*args, **{"journal": tmp_path} | more))
        return made[-1]

    yield open_
    for each in made:
        each.close()


def phones(table):
    return [Phone(link) for link in table.links.values()]


class Duel(pg.Game):
    players = 3

    def setup(self):
        self.picks = []

    def turn(self, player):
        with self.together():
            picks = [self.choose(seat, [f"{x}{seat}" for x in "abc"]) for seat in range(3)]
        self.picks = picks
        self.say("They show {picks}.", picks=picks)
        if self.turns == 3:
            self.end("over", winners=[0])


def test_people_and_a_bot_play_to_the_end_and_the_game_counts(host, tmp_path):
    table = host(Pig(target=15), ["person", "random"], seed=1)
    phone, shared = phones(table)
    assert phone.send("flag", "dull") == "Flagged as dull."
    while not phone.page["ending"]:
        phone.send(
            "option", (len(phone.traffic) % 3 == 0 and 1) or 0
        ) if phone.options else phone.read()
    assert phone.send("rate", "<b>fun</b>", rating=4) == "Thank you."
    shared.wait("status", "wins")
    found = pg.people(Pig(target=15), 20, journal=tmp_path, workers=1)
    (game,) = found.games.itertuples()
    assert (game.kind, game.over, game.people, game.ratings) == ("hosted", True, (0,), [4])
    assert (found.match(0).moves, game.moments) == (table.match.moves, [(1, 0, "dull")])
    assert all(table.match.at(move).player == 0 for move in game.thinking)
    assert len(game.thinking) > 2
    assert "&lt;b&gt;fun" in found._repr_html_()


def test_a_card_reaches_its_holder_alone(host):
    table = host(pg.Match(Marked(players=3), seed=1).step().step().step())
    holder, *others = phones(table)
    for phone in (holder, *others)[:3]:
        phone.send("flag", "great")
    assert MARK in "".join(holder.traffic)
    assert not [phone for phone in others if MARK in "".join(phone.traffic)]


@pytest.mark.parametrize("name", games.__all__)
def test_every_bundled_game_can_be_played_by_tapping(host, name):
    rules, dice = getattr(games, name)(), Random(0)
    table = host(rules, ["person", *["random"] * (rules.players - 1)], seed=2)
    phone, shared = phones(table)
    for _ in range(25):
        while not (phone.page["moves"] or "confirm" in phone.page["plan"] or phone.page["ending"]):
            phone.read()
        if phone.page["ending"]:
            break
        verb = "start" if "start" in phone.page["moves"] else "option"
        said = phone.send(
            verb if phone.options else "confirm", dice.randrange(len(phone.options) or 1)
        )
        assert (said, table.error) == ("", "")
    assert table.match.moves
    assert "<svg" in shared.page["picture"]


def test_a_move_counts_once_and_for_its_own_seat(host):
    table = host(Pig, seed=1)
    first, second, shared = phones(table)
    stamp = first.page["stamp"]
    assert "nothing to decide" in second.send("option", 0, stamp=stamp)
    assert "own seat" in second.send("option", 0, stamp=stamp, seat=0)
    assert "only watches" in shared.send("option", 0, stamp=stamp)
    for value in (2, -1, True, "roll", None, [0]):
        assert "not one of your options" in first.send("option", value)
    assert table.match.moves == ()
    first.tap("roll")
    assert first.send("option", 0, stamp=stamp)
    assert table.match.moves == ("roll",)


@pytest.mark.parametrize("greeting", ['{"key": "guess"}', '{"key": null}', "[]", "{", "7"])
def test_a_wrong_link_is_sent_nothing(host, greeting):
    phone = Phone(host(Pig).links[0], greet=False)
    phone.socket.send(greeting)
    assert int.from_bytes(phone.socket.recv_frame().data[:2]) == server.WRONG_LINK


def test_too_much_is_refused_and_the_others_play_on(host):
    table = host(Pig, journal=False)
    first, second, shared = phones(table)
    shared.socket.send("x" * (server.LARGEST + 1))
    for _ in range(3 * server.BURST):
        second.socket.send("{}")
    assert (shared.closing_code(), second.closing_code()) == (1009, server.TOO_FAST)
    first.tap("roll")


def test_a_stalled_device_holds_one_message(host):
    class Wordy(Pig):
        def turn(self, player):
            self.choose(0, ["a", "b"])

        def picture(self):
            (scene := pg.Scene(10, 10)).text(0, 0, f"{self.turns} " + "x" * 300_000)
            return scene

    table = host(Wordy, ["person", "random"], journal=False)
    phone, _stalled = phones(table)
    for _ in range(50):
        phone.tap("a")
    device = next(x for x in table._session.server.devices if x.screen.seat is None)
    assert 0 < len(device.ws_connection.stream._write_buffer) <= max(map(len, phone.traffic))


def test_sealed_choices_are_made_at_once_in_any_order(host):
    table = host(Duel)
    a, b, c, shared = phones(table)
    c.tap("b2")
    b.tap("c1")
    assert c.send("unseal") == ""
    c.tap("c2")
    shared.wait("status", "Waiting for P1.")
    a.wait("status", "Your move")
    assert table.match.moves == ()
    assert not [x for x in (*a.traffic, *shared.traffic) if ">c1" in x or ">c2" in x]
    a.tap("a0")
    assert table.match.moves == ("a0", "c1", "c2")
    table.take_back()
    assert table.match.moves == ()


def test_orders_are_typed_listed_confirmed_and_negotiated(host, tmp_path):
    table = host(games.Diplomacy, [*["random"] * 5, "person", "person"])
    russia, turkey, shared = phones(table)
    turkey.send("type", "A CON - BUL\nA SMY - ARM\nF ANK - BLA")
    assert "confirm" in turkey.page["plan"]
    turkey.send("drop", 1)
    turkey.send("type", "A SMY - SYR")
    turkey.send("confirm")
    turkey.send("say", "<i>Peace?</i>", to=5)
    turkey.send("say", "Hello", to=None)
    assert "at most" in turkey.send("say", "x" * 501)
    russia.wait("messages", "Hello")
    shared.wait("messages", "Hello")
    assert "&lt;i&gt;Peace?" in russia.page["messages"]
    assert "Peace?" not in "".join(shared.traffic)
    russia.tap("done")
    until(lambda: table.match.turns == 2)
    assert sorted(table.match.state.units["TURKEY"]) == ["A BUL", "A SYR", "F BLA"]
    found = pg.people(games.Diplomacy, 1, "random", journal=tmp_path, workers=1)
    assert [len(found.messages(0, seat)) for seat in (None, 0, 5, 6)] == [1, 1, 2, 2]


def test_at_the_deadline_what_was_ordered_stands_and_the_rest_holds(host):
    table = host(games.Diplomacy, [*["random"] * 6, "person"], deadline=1.5)
    turkey, _ = phones(table)
    turkey.send("type", "A SMY - SYR")
    turkey.send("option", 0)
    until(lambda: table.match.turns == 2)
    assert sorted(table.match.state.units["TURKEY"]) == ["A CON", "A SYR", "F ANK"]


def test_a_host_that_is_opened_again_has_the_game_the_drafts_and_the_links(host, tmp_path):
    table = host(Duel)
    links, devices = table.links, phones(table)
    for seat in (0, 1, 2, 2):
        devices[seat].tap(f"b{seat}")
    again = host(Duel)
    assert (again.match.moves, again.match.seed) == (("b0", "b1", "b2"), table.match.seed)
    assert "b2" in Phone(links[2]).page["plan"]
    assert host(Duel, resume=False).match.moves == ()
    kept = (tmp_path / "playground-journal.sqlite").read_bytes()
    shown = repr(links) + repr(again) + json.dumps(again.get_manager_state(), default=str)
    for link in (*links.values(), *again.links.values()):
        assert (secret := link.partition("#")[2]).encode() not in kept
        assert secret not in shown


def test_a_move_that_cannot_be_kept_is_not_shown(host, tmp_path):
    table = host(Pig, seed=1)
    first, *_ = phones(table)
    with sqlite3.connect(tmp_path / "playground-journal.sqlite") as db:
        db.execute("ALTER TABLE plays RENAME TO aside")
        first.send("option", 0)
        assert (table.match.moves, "paused" in first.page["status"]) == ((), True)
        assert "cannot be written" in table.error
        db.execute("ALTER TABLE aside RENAME TO plays")
    db.close()
    table.go_on()
    first.tap("roll")


def test_an_error_in_the_rules_pauses_and_only_the_designer_reads_it(host):
    class Broken(Pig):
        def turn(self, player):
            self.choose(player, ["a", "b"])
            raise KeyError("a secret")

    table = host(Broken)
    first, *_ = phones(table)
    first.send("option", 0)
    assert ("a secret" in table.error, "a secret" in "".join(first.traffic)) == (True, False)


def test_the_designer_pauses_tweaks_takes_back_and_seats_a_bot(host):
    table = host(Pig, seed=1)
    first, second, _ = phones(table)
    first.tap("roll")
    control(table, "Pause").click()
    first.wait("status", "paused")
    assert first.send("option", 0)
    control(table, "Go on").click()
    table.rules = Pig(target=77)
    first.wait("rules", "77")
    with pytest.raises(pg.ParameterError, match="number of players"):
        table.rules = Pig(players=3)
    first.tap("hold")
    control(table, "Take back").click()
    assert table.match.moves == ("roll",)
    table.sit(1, "random")
    first.tap("hold")
    until(lambda: len(table.match.moves) > 2)
    assert "only watches" in second.send("option", 0)


def test_it_says_who_can_reach_it(host):
    assert "Only this computer" in repr(host(Pig))
    assert host(Pig).links[0].startswith("http://127.0.0.1:")
    assert "Anyone on this computer's network" in repr(host(Pig, network="127.0.0.2"))


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"seats": ["person"]}, "2"), ({"seats": "person"}, "list"), ({"deadline": 0}, "seconds")],
)
def test_bad_arguments_are_named(host, wrong, cause):
    with pytest.raises(pg.PlaygroundError, match=cause):
        host(Pig, **wrong)


def test_a_real_clock_is_read_for_the_people_and_stands_still_in_a_pause(host, monkeypatch):
    class Timed(pg.Game):
        def setup(self):
            self.laps = []

        def turn(self, player):
            self.choose(0, ["a", "b"])
            self.laps.append(self.ask(0, pg.Stopwatch(20)))

    now = [1.0]
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    table = host(Timed, ["person", "random"])
    phone, _ = phones(table)
    phone.tap("a")
    for change, seconds in ((table.go_on, 7), (table.pause, 100), (table.go_on, 2)):
        change()
        now[0] += seconds
    phone.send("flag", "dull")
    phone.tap("b")
    assert table.match.state.laps == [0, 9]
    assert pg.Match(Timed).play_all(table.match.moves).state.laps == [0, 9]
    assert pg.Match(Timed).step().step().state.laps == [20]
    table.take_back()
    assert table.match.moves == ("a", 0)
