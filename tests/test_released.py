"""Files as a released playground wrote them. Every later release must open them, unchanged."""

import shutil
from pathlib import Path

import pytest

import playground as pg
from playground import boards, games
from playground.rooms.journal.plays import read_plays
from playground.rooms.journal.store import Store
from tests.hosting.devices import Phone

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


def test_a_second_journal_has_its_drawing_its_paper_game_and_its_hosted_one(tmp_path):
    path = shutil.copy(RELEASED / "journal-2.sqlite", tmp_path)
    assert [*pg.journal(path=path).drawings.cells] == [24]
    (paper,) = read_plays(Store(Path(path)), "Schlaflu")
    assert (paper.outcome.winners, paper.play.ratings) == ([1], [(None, 4, "Tendu, é")])
    table = pg.host(games.Diplomacy, ["person"] * 7, seed=1, journal=path)
    turkey = Phone(table.links[6]).page
    table.close()
    assert ("A CON - BUL" in turkey["plan"], "Paix ? é" in turkey["messages"]) == (True, True)


def test_a_kit_tells_which_cards_are_in_the_box(tmp_path):
    kit = pg.print_and_play(games.PetiteFronde, tmp_path / "new.pdf", since=RELEASED / "kit-1.pdf")
    assert kit.cards.empty
