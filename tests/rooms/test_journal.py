"""What the journal keeps, and what happens when it cannot."""

import contextlib
import resource
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

import playground as pg
from playground.games import Schlaflu
from playground.rooms.journal.reading import read_lines
from playground.rooms.room import Room
from playground.rooms.sitting import Sitting
from playground.rooms.source import Source
from tests.toys import Pig, TicTacToe

PEOPLE = ["person", "person"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def sit(path, rules=Pig, place=""):
    sitting = Sitting(Room(pg.Match(rules), PEOPLE), path, place)
    sitting.keep()
    return sitting


@contextlib.contextmanager
def working(sitting):
    with sitting.working():
        yield sitting.room
    sitting.keep()


def play(sitting, *moves):
    with working(sitting) as room:
        room.submit(room.match.player, *moves)
    return sitting


def carried_on(path, rules=Pig, place=""):
    with working(sitting := sit(path, rules, place)):
        sitting.carry_on()
    return sitting


def test_a_sitting_comes_back_whole(path):
    sitting = play(sit(path), "roll", "hold", "hold")
    with working(sitting) as room:
        sitting.tweak(Pig(target=50))
        sitting.rebase(Pig(target=60))
        room.note("Timid \N{PIG} \0")
        room.go(1)
        room.submit(room.match.player, "roll")
        room.rename("bold")
        room.sit(1, "search")
        room.go(1)
    again = carried_on(path)
    for room in (sitting.room, again.room):
        assert [(line.name, line.tip.moves, dict(line.tip.notes)) for line in room.lines] == [
            ("first game", ("roll", "hold", "hold"), {3: "Timid \N{PIG} \0"}),
            ("bold", ("roll", "roll"), {}),
        ]
        assert (room.branch.name, room.cursor, room.rules) == ("bold", 1, Pig(target=50))
        assert room.seats == ["person", "search"]
    assert (again.baseline, len(pg.journal(Pig, path).games)) == (Pig(target=60), 2)


def test_opening_a_game_does_not_replace_the_sitting_to_carry_on(path):
    assert sit(path).left_off is None
    play(sit(path), "hold")
    with working(sit(path)) as room:
        room.view_as(0)
    assert sit(path).room.match.moves == ()
    assert carried_on(path).room.match.moves == ("hold",)
    assert sit(path, TicTacToe).left_off is None


def test_each_cell_carries_on_its_own_sitting_and_a_new_cell_the_latest(path):
    play(sit(path, place="a"), "hold")
    play(sit(path, place="b"), "roll")
    assert carried_on(path, place="c").room.match.moves == ("roll",)
    assert carried_on(path, place="a").room.match.moves == ("hold",)


def test_the_tables(path):
    sitting = play(sit(path), "roll", "hold")
    with working(sitting):
        sitting.tweak(Pig(target=20))
    sitting.name_version("short'; DROP TABLE versions")
    sitting.keeper.keep_figures(found := pg.compare(Pig, Pig(target=20), games=50, workers=1))
    play(sit(path, TicTacToe), 4)
    versions = pg.journal(Pig, path).versions
    assert list(versions.changes) == ["", "target: 100 → 20"]
    assert list(versions.name) == ["", "short'; DROP TABLE versions"]
    assert versions.parameters[1]["target"] == 20
    assert "def turn(self, player):" in versions.source[0]
    assert list(versions.turns) == [side.mean("turns").value for side in (found.a, found.b)]
    assert versions.verdict[1] == found.verdict
    journal = pg.journal(path=path)
    games = journal.games.sort_values("moves")
    assert list(games.game) == ["TicTacToe", "Pig"]
    rows = games.iloc[1], [*games.itertuples()][1], 0, -2
    assert {pg.journal(Pig, path).match(row).story() for row in rows[:3]} == {
        sitting.room.match.story()
    }
    assert journal.match(-2).moves == ("roll", "hold")
    assert [len(journal.match(label).moves) for label in games.index] == [*games.moves]
    with pytest.raises(pg.ParameterError, match="no such row"):
        journal.match(2)


def test_reading_makes_no_file_and_the_journal_can_be_moved_or_off(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(pg.RecordError, match="turned off"):
        pg.journal()
    pg.workbench(Pig).close()
    monkeypatch.delenv("PLAYGROUND_JOURNAL")
    pg.workbench(Pig, journal=False).close()
    assert (len(pg.journal().versions), len(pg.journal().games)) == (0, 0)
    assert list(tmp_path.iterdir()) == []
    pg.workbench(Pig).close()
    (tmp_path / "playground-journal.sqlite").rename(moved := tmp_path / "a #1?%20.db")
    monkeypatch.setenv("PLAYGROUND_JOURNAL", str(moved))
    assert list(pg.journal().versions.game) == ["Pig"]


def test_a_line_that_edited_code_cuts_short_stays_whole_in_the_journal(path):
    def turn(self, player):
        self.choose(player, ["roll", "stop"])

    play(sit(path), "roll", "hold", "hold")
    edited = type("Pig", (Pig,), {"turn": turn})
    sitting = carried_on(path, edited)
    assert sitting.room.match.moves == ("roll",)
    assert "The journal keeps the whole game" in sitting.room.notice
    play(sitting, "stop")
    assert pg.journal(Pig, path).match(0).moves == ("roll", "hold", "hold")
    with pytest.raises(pg.RecordError, match="at move 2 of 3"):
        pg.journal(edited, path).match(0)


def test_a_board_of_ones_own_comes_back(path):
    rules = Schlaflu(board=pg.boards.square_board(3, 3))
    with working(sitting := sit(path, Schlaflu)):
        sitting.tweak(rules)
    play(sitting, "a1")
    assert carried_on(path, Schlaflu).room.rules == rules


def test_two_kernels_that_carry_on_one_game_both_keep_their_own(path):
    play(sit(path), "hold")
    first, second = carried_on(path), carried_on(path)
    play(first, "hold")
    play(second, "roll")
    play(first, "hold")
    kept = [line.record["moves"] for line in read_lines(first.keeper.store, "Pig")]
    assert kept == [["hold"] * 3, ["hold", "roll"]]


WRITER = """
import sys
from pathlib import Path
from tests.rooms.test_journal import Pig, play, sit

sitting = sit(Path(sys.argv[1]), Pig(target=int(sys.argv[2])))
for made in range(1, 900):
    if not play(sitting, "hold").keeper.trouble:
        print(made, flush=True)
"""


def test_kernels_that_write_at_once_and_are_killed_lose_nothing_that_was_kept(path):
    root, targets = Path(__file__).parents[2], (30, 40)
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, str(n)], stdout=-1, cwd=root)
        for n in targets
    ]
    kept = []
    for writer in writers:
        lines = [writer.stdout.readline() for _ in range(25)]
        writer.kill()
        kept.append(int((lines + writer.stdout.readlines())[-1]))
        writer.communicate()
    journal = pg.journal(Pig, path)
    found = {(match := journal.match(n)).rules.target: len(match.moves) for n in range(2)}
    assert all(found[target] - made in (0, 1) for target, made in zip(targets, kept, strict=True))


HALF_WRITE = """
import os, sys
from pathlib import Path
from playground.rooms.journal.store import Store

with Store(Path(sys.argv[1])).writing() as db:
    db.execute("PRAGMA cache_size = 1")  # So that the file itself is half written.
    db.execute("UPDATE lines SET record = zeroblob(1000000)")
    os._exit(1)
"""


def test_a_kill_in_mid_write_is_undone(path):
    play(sit(path), "hold")
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", HALF_WRITE, path])
    assert path.read_bytes() != before
    assert carried_on(path).room.match.moves == ("hold",)


def test_a_full_disk_is_reported_and_caught_up_on(path):
    sitting = play(sit(path), "hold")
    limits, handler = (
        resource.getrlimit(resource.RLIMIT_FSIZE),
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, limits[1]))
    try:
        with working(sitting) as room:
            room.note("A long thought. " * 9000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert "New work is not being kept" in sitting.keeper.trouble
    assert pg.journal(Pig, path).match(0).moves == ("hold",)
    sitting.keep()
    assert (sitting.keeper.trouble, list(pg.journal(Pig, path).match(0).notes)) == ("", [1])


def test_a_read_only_journal_can_be_carried_on_and_says_that_it_keeps_no_more(path, monkeypatch):
    play(sit(path), "hold")
    before, connect = path.read_bytes(), sqlite3.connect

    def read_only(address, *args, **kwargs):  # Permissions would not stop a test run as root.
        return connect(address.partition("?")[0] + "?mode=ro", *args, **kwargs)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    sitting = play(carried_on(path), "roll")
    assert sitting.room.match.moves == ("hold", "roll")
    assert "readonly" in sitting.keeper.trouble
    assert path.read_bytes() == before


def test_a_journal_that_is_deleted_is_written_again(path):
    sitting = play(sit(path), "hold")
    path.unlink()
    play(sitting, "hold")
    assert carried_on(path).room.match.moves == ("hold", "hold")


def execute(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary," * 99), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "malformed"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "some other program's"),
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer than this playground"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(path, spoil, cause):
    play(sit(path), "hold")
    spoil(path)
    before = path.read_bytes()
    assert cause in play(sit(path), "roll").keeper.trouble
    with pytest.raises(pg.RecordError, match=cause):
        _ = pg.journal(Pig, path).games
    assert path.read_bytes() == before


SUITS = {"hearts", "spades", "clubs", "diamonds"}
COSTS = {"orc": 3}
UNUSED = 5


def price(name):
    return COSTS[name] + len(SUITS)


class Shop(Pig):
    def turn(self, player):
        self.choose(player, range(price("orc")))


def test_a_source_has_what_the_game_uses_and_is_the_same_in_any_process():
    text = Source(Shop).text
    parts = "class Shop(Pig):", "class Pig(", "def price(name):", "COSTS = {'orc': 3}", "SUITS = "
    assert all(part in text for part in parts)
    assert "UNUSED" not in text
    code = "from tests.rooms.test_journal import *; print(end=Source(Shop).text)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root) == text
