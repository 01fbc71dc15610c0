"""Files as a released playground wrote them. Every later release must open them, unchanged."""

import shutil
from pathlib import Path

import pytest

import playground as pg
from playground import boards, games

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("path", sorted(RELEASED.glob("match-*.json")), ids=lambda path: path.stem)
def test_a_match_opens_whole(path):
    """Loading itself checks each move, and the outcome."""
    match = pg.load(path)
    assert (match.over, match.notes[1], len(match.branches)) == (True, "A note, é", 1)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("arranged-*")), ids=lambda path: path.stem)
def test_an_arranged_state_finds_its_classes_wherever_they_have_moved(path):
    match = pg.load(path)
    assert (match.over, match.at(0).over, len(match.lines(0)) > 2) == (True, False, True)


def test_each_game_has_one():
    assert all((RELEASED / f"match-1-{name}.json").exists() for name in games.__all__)


def test_a_board_opens_whole():
    assert pg.load_board(RELEASED / "board-1.json") == boards.potato_board(10, seed=1)


def test_a_journal_opens_whole_and_is_carried_on(tmp_path):
    path = shutil.copy(RELEASED / "journal-1.sqlite", tmp_path)
    journal = pg.journal(path=path)
    versions = journal.versions
    assert [*versions["name"]] == ["", "peaceful"]
    assert [*versions.wins_0] == [0.47, 0.16]
    assert (versions.parameters[1]["bombs"], versions.source[0][:14]) == (0, "class Schlaflu")
    assert [*journal.games["name"]] == ["first game", "down the side"]
    assert (journal.match(0).moves, journal.match(0).notes[3]) == (("a1", "e5", "b1"), "A note, é")
    bench = pg.workbench(games.Schlaflu, journal=path)
    bench.carry_on()
    bench.close()
    assert (bench.error, bench.match.moves) == (None, ("a1", "e5", "a2"))
    assert bench.rules == games.Schlaflu(board="grid5", bombs=0)
