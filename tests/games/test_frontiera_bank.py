from collections import Counter

import pytest

import playground as pg
from playground.games import Frontiera
from playground.games.frontiera.bank import MAX_QUESTIONS, built_in
from playground.games.frontiera.defis import Quiz, Riddle

HEADER = "kind,difficulty,question,answer,wrong 1,wrong 2,wrong 3\n"
ROW = "quiz,easy,Où est Nîmes ?,France,Spain,Italy,007\n"
ENTRY = ("quiz", "easy", "Où est Nîmes ?", "France", "Spain", "Italy", "007")


def rules_with(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
    return Frontiera(questions=tmp_path / "mine.csv")


def test_the_built_in_bank_fills_every_kind_and_level():
    entries = built_in().entries
    assert list(Counter(entry[:2] for entry in entries).values()) == [12] * 6
    assert len({entry[2] for entry in entries}) == 72
    assert {Riddle(2, seed).entry for seed in range(200)} == {e[2:] for e in entries[-12:]}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + ROW, "utf-8-sig"),
        ((HEADER + ROW).replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        ((HEADER + ROW).replace(",", "\t"), "utf-16"),
        (
            f"My questions\n\n{HEADER.upper()}\n{ROW.replace('quiz,easy', ' Quiz , FACILE')}",
            "utf-8",
        ),
        (HEADER.replace("\n", ",notes\n") + ROW.replace("\n", ",too easy?\n"), "utf-8"),
    ],
)
def test_a_bank_is_read_as_people_save_it(tmp_path, text, encoding):
    assert rules_with(tmp_path, text, encoding).questions.entries == (ENTRY,)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("quiz", "puzzle", "row 3, column kind: 'puzzle' is not one of quiz, riddle"),
        ("easy", "brutal", "row 3, column difficulty: 'brutal' is not one of easy, medium, hard"),
        ("Où est Nîmes ?", "?" * 301, "row 3, column question: .* the limit is 300"),
        ("France", "", "row 3, column answer: it is empty"),
        ("Spain", "#REF!", "row 3, column wrong_1: #REF!"),
        ("Italy", "France", "row 3, column wrong_2: 'France' is already"),
        (",007", "", "row 3, column wrong_3: it is empty"),
        ("007", "007,Peru", "row 3, column 8"),
    ],
)
def test_a_fault_is_refused_with_its_row_and_field(tmp_path, old, new, fault):
    with pytest.raises(pg.ParameterError, match=fault):
        rules_with(tmp_path, HEADER + ROW + ROW.replace(old, new))


def test_what_is_no_bank_is_refused(tmp_path):
    with pytest.raises(pg.ParameterError, match="no column is called answer"):
        rules_with(tmp_path, HEADER.replace("answer", "right") + ROW)
    with pytest.raises(pg.ParameterError, match="5,001 questions"):
        rules_with(tmp_path, HEADER + ROW * (MAX_QUESTIONS + 1))
    with pytest.raises(pg.ParameterError, match=r"absent\.csv"):
        Frontiera(questions="absent.csv")
    with pytest.raises(pg.ParameterError, match="give the path"):
        Frontiera(questions=3)


def test_a_small_bank_lends_its_nearest_entries(tmp_path):
    bank = rules_with(tmp_path, HEADER + ROW + "quiz,medium,Why?,a,b,c,d\n").questions
    assert [Quiz(level, 0, bank).entry[0] for level in range(3)] == [ENTRY[2], "Why?", "Why?"]
    assert Riddle(0, 0, bank).entry == ENTRY[2:]


def test_a_saved_match_outlives_the_file(tmp_path):
    match = pg.Match(rules_with(tmp_path, HEADER + ROW))
    while not isinstance(match.task, Quiz):
        match = match.step()
    match = match.play({"clicks": ["France"], "seconds": 3})
    match.save(tmp_path / "match.json")
    (tmp_path / "mine.csv").unlink()
    again = pg.load(tmp_path / "match.json")
    assert "answers “France” to “Où est Nîmes ?”, which is right" in again.story()
    assert again.rules.replace(minutes=5).questions == match.rules.questions
