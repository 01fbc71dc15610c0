import itertools
import zipfile
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest

import playground as pg

CLEAN = 'Name,Count,Cost,Weight,Text\nÉlan,2,3,1.5,"Draw, then discard"\nOrc,1,1200,0.25,\n'
ELAN = {"name": "Élan", "back": "", "cost": 3, "weight": 1.5, "text": "Draw, then discard"}
FACES = [ELAN, ELAN, {"name": "Orc", "back": "", "cost": 1200, "weight": 0.25, "text": None}]
FRENCH = "Name;Count;Cost;Weight;Text\nÉlan;2;3;1,5;Draw, then discard\nOrc;1;1.200;0,25;\n"


@pytest.fixture
def load(tmp_path):
    def loaded(content, **options):
        (tmp_path / "cards.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return [vars(card) for card in pg.load_cards(tmp_path / "cards.csv", **options)]

    return loaded


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        FRENCH,
        "sep=;\n" + FRENCH.replace("1.200", "1\xa0200"),
        "My deck,,,,\nVersion 2,draft\n\n" + CLEAN + ",,,,\n  \nTotal,3,,,\n",
        CLEAN.replace("Name,Count,Cost", " NAME , qty,cost ").replace("É", "E\u0301"),
        CLEAN.replace("1200", '"$1,200.00"').replace("Orc,1", "Orc,").replace("\n", ",\n"),
    ],
)
def test_files_as_people_save_them_give_the_same_cards(load, content):
    assert load(content) == FACES
    assert type(load(content)[2]["cost"]) is int


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(tmp_path, suffix):
    table = pd.DataFrame(FACES[1:]).drop(columns="back").assign(Quantity=[2, 1])
    with pd.ExcelWriter(tmp_path / f"cards.{suffix}") as book:
        pd.DataFrame({"Notes": ["Read me", "first"]}).to_excel(
            book, sheet_name="Notes", index=False
        )
        table.to_excel(book, sheet_name="Deck", index=False, startrow=2, startcol=1)
    assert [vars(card) for card in pg.load_cards(tmp_path / f"cards.{suffix}")] == FACES
    with pytest.raises(pg.SheetError, match="Choose among: Notes, Deck"):
        pg.load_cards(tmp_path / f"cards.{suffix}", sheet="Other")


def test_columns_get_types_and_names_that_follow_a_dot(load):
    first, second = load(
        "Card,Back,Rank,Code,Class,Is flying,Luck\n7,red,K,007,Elf,yes,50%\nB,,2,12,,No,-"
    )
    assert first == {
        "name": "7",
        "back": "red",
        "rank": "K",
        "code": "007",
        "class_": "Elf",
        "is_flying": True,
        "luck": 0.5,
    }
    assert (second["rank"], second["code"], second["is_flying"], second["luck"]) == (
        2,
        "12",
        False,
        None,
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('Name,Cost\nA,"1,200"', "row 2, column cost: 1,200 could be 1200 or 1.2"),
        ("Name,Cost\nA,1\n\nB,about 2\nC,3", "row 4, column cost: 'about 2' is no number"),
        ("Name,Cost\nA,#REF!", "row 2, column cost: #REF! is a spreadsheet error"),
        ("Name,Count\nA,1.5", "row 2, column count: copies must be a whole number"),
        ("Name,Count\nA,9999999", "limit is 100,000 cards"),
        ("Name,Cost\n,3", "row 2, column name: the card has no name"),
        ("Name,Cost,cost\nA,1,2", "two columns are called cost"),
        ("Name,Text\nA,one\nB,two, three", "row 3, column 3: 'three' is under no heading"),
        ('Name,Text\nA,"open\nB,b', "row 2 cannot be read"),
        ("Name,Cost\n", "no rows under the header"),
        ("", "is empty"),
        ("Name\nДщит".encode("cp1251"), "line 2 is neither UTF-8 nor Western European"),
        (b"PK\x03\x04 not a zip", "damaged"),
        pytest.param("a,b\n" * 1_100_000, "limit of 2,000,000 cells", id="huge"),
    ],
)
def test_what_is_ambiguous_or_wrong_names_its_place(load, content, words):
    with pytest.raises(pg.SheetError, match=words):
        load(content)


def test_the_ways_out_that_the_messages_offer(load):
    assert load('Name,Cost\nA,"1,200"', decimal=".")[0]["cost"] == 1200
    assert load("Name,Cost\nA,1\nB,about 2\nC,3", text=["Cost"])[0]["cost"] == "1"
    assert load("Name\nДщит".encode("cp1251"), encoding="cp1251")[0]["name"] == "Дщит"


def test_a_workbook_with_an_error_or_of_a_huge_extent_is_refused(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "cards.xlsx"
    for row in (["Name", "Cost"], ["A", "#DIV/0!"], ["B", 2]):
        book.active.append(row)
    book.save(path)
    with pytest.raises(pg.SheetError, match="row 2, column cost: #DIV/0!"):
        pg.load_cards(path)
    book.active["XFD1000000"] = 1
    book.save(path)
    with pytest.raises(pg.SheetError, match="spreads over more"):
        pg.load_cards(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", b" " * 100_000_001)
    with pytest.raises(pg.SheetError, match="unpacks to more"):
        pg.load_cards(path)


def test_a_plain_table_keeps_text_and_row_numbers(tmp_path):
    (tmp_path / "t.csv").write_text("Quiz\n\nQuestion;Right answer\n1+1?;2\n")
    (row,) = pg.read_table(tmp_path / "t.csv", ["Question"])
    assert (row, row.number) == ({"question": "1+1?", "right_answer": "2"}, 4)
    with pytest.raises(pg.SheetError, match="no column is called level"):
        pg.read_table(tmp_path / "t.csv", ["Question", "Level"])


def test_draw_odds_agree_with_counting_every_hand():
    deck = [pg.Card("Spell")] * 3 + [pg.Card("Land")] * 6
    hands = [
        [card.name for card in hand].count("Spell") for hand in itertools.combinations(deck, 4)
    ]
    for low, high in [(1, None), (0, 0), (2, 2), (4, None)]:
        good = sum(low <= n <= (4 if high is None else high) for n in hands)
        assert pg.draw_odds(deck, 4, "Spell", low, high) == Fraction(good, len(hands))
    with pytest.raises(pg.ParameterError, match="Did you mean 'Spell'"):
        pg.draw_odds(deck, 4, "Spel")


def test_the_odds_of_none_and_of_two_kinds_at_once():
    deck = [pg.Card(name, red=name < "c") for name in "aabbbccdd"]
    hands = list(itertools.combinations(deck, 4))

    def share(test):
        return Fraction(sum(test("".join(map(str, hand))) for hand in hands), len(hands))

    assert pg.draw_odds(deck, 4, "a", at_most=0) == share(lambda hand: "a" not in hand)
    both = share(lambda hand: "a" in hand and 1 <= hand.count("b") <= 2)
    assert pg.draw_odds(deck, 4, {"a": 1, "b": (1, 2)}) == both
    overlapping = share(lambda hand: "a" in hand and hand.count("a") + hand.count("b") >= 3)
    assert pg.draw_odds(deck, 4, {"a": 1, lambda card: card.red: 3}) == overlapping
