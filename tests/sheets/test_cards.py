import itertools
import re
import zipfile
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl.chart import BarChart

import playground as pg
from playground.sheets.reading import tidy
from tests.toys import game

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
@pytest.mark.filterwarnings("ignore:.*not Unicode")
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
        ("Scout,1\nKing,8\nSpy,2", "row 1: it looks like a card, and not a header"),
        ("Name,Count\nA,2\nB,x", "row 3, column count: copies must be a whole number"),
        ("Name,Cost\n#REF!,1", "row 2, column name: #REF!"),
        (b"\x89PNG\0\0\1\2" * 9, "it is not text"),
        pytest.param("Name\n" + "a\n" * 100_001, "limit is 100,000 cards", id="long"),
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


@pytest.mark.parametrize(
    ("content", "field", "values", "doubt"),
    [
        ("Name,Count\nA,1\nB,1\nTotal cards,2", "name", "A B", ""),
        ("Name,Count\nA,1\nB,2\nSubtotal,3\nC,1\nSubtotal,1\n,4", "name", "A B B C", ""),
        ("Name,Count,Cost\nProduct,1,3\nSum,2,2", "name", "Product Sum Sum", ""),
        ("Name,Count\nA,1\nB,1\nTotal War,1", "name", "A B Total War", ""),
        ("Name,Count\nA,1\nB,1\nTotal,7", "name", "A B", "does not add up"),
        ("Name,Attack\nWall,N\nRaid,Y", "attack", "False True", ""),
        ("Name,Fly\nA,no\nB,yes\nC,no\nD,yse", "fly", "no yes no yse", "“yse” is no yes or no"),
        ('Name,Hits\nBow,"5,6"\nAxe,"4,5"', "hits", "5,6 4,5", "was read as text"),
        ('Name,Hits\nBow,6\nAxe,"2,4,6"', "hits", "6 2,4,6", ""),
        ('Name,Size\nBow,"1,5"\nAxe,"2,5"', "size", "1.5 2.5", "was read as a number"),
        ("Name;Size\nBow;1,5\nAxe;2,5", "size", "1.5 2.5", ""),
        ("Name,Code (as text)\nA,12", "code", "12", ""),
        ("Scout\nKing\nSpy", "name", "King Spy", "“Scout”\\) was taken for the header"),
        ("Name\nŁucznik".encode("cp1250"), "name", "£ucznik", "“£ucznik” is wrong.*encoding="),
    ],
)
def test_it_is_read_rightly_or_with_one_warning(load, recwarn, content, field, values, doubt):
    assert " ".join(str(face[field]) for face in load(content)) == values
    assert [bool(re.search(doubt, str(x.message))) for x in recwarn] == [True] * bool(doubt)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.create_chartsheet("Chart").add_chart(BarChart())
    for title, rows in sheets.items():
        for row in rows:
            (book[title] if title in book else book.create_sheet(title)).append(row)
    book.save(path)
    return book


def test_the_sheet_of_cards_is_found_or_the_choice_is_told(tmp_path):
    deck, tokens = [["Name", "Cost"], ["Hero", 1]], [["Name", "Qty"], ["Coin", 1]]
    workbook(path := tmp_path / "a.xlsx", Tokens=tokens, Deck=deck)
    assert "“Deck” was read, and not Tokens" in pg.load_cards(path)._repr_html_()
    workbook(path, Heroes=deck, Tokens=tokens)
    with pytest.warns(UserWarning, match="“Tokens” was read, and not Heroes: choose with sheet="):
        pg.load_cards(path)


@pytest.mark.parametrize(
    ("count", "words"), [("=1+1", "its formula has no stored value"), ("#REF!", "#REF! is a")]
)
def test_a_count_that_a_workbook_hides_is_refused(tmp_path, count, words):
    workbook(path := tmp_path / "a.xlsx", Deck=[["Name", "Count"], ["A", 1], ["B", count]])
    with pytest.raises(pg.SheetError, match=f"row 3, column count: {words}"):
        pg.load_cards(path)


def test_a_merged_cell_is_each_rows_unless_it_is_a_count(tmp_path):
    rows = [
        ["Name", "Type", "Count"],
        ["A", "Spell", 2],
        ["B", None, 1],
        ["Total", None, "=SUM(C2:C3)"],
    ]
    book = workbook(path := tmp_path / "a.xlsx", Deck=rows)
    book["Deck"].merge_cells("B2:B3")
    book.save(path)
    assert [card.type for card in pg.load_cards(path)] == ["Spell"] * 3
    book["Deck"].merge_cells("C2:C3")
    book.save(path)
    with pytest.raises(pg.SheetError, match="row 3, column count: the cell is merged"):
        pg.load_cards(path)


@pytest.mark.parametrize(
    ("first", "words"),
    [
        ({"formula": "of:=1/0", "valuetype": "string", "stringvalue": ""}, "row 2.*#DIV/0!"),
        ({"numberrowsspanned": 2, "valuetype": "float", "value": 2}, "row 3.*merged"),
    ],
)
def test_an_ods_file_hides_no_more(tmp_path, first, words):
    def cell(text, **attributes):
        made = TableCell(**(attributes or {"valuetype": "string"}))
        made.addElement(P(text=text))
        return made

    book, sheet = OpenDocumentSpreadsheet(), Table(name="Deck")
    rows = [cell("Name"), cell("Count")], [cell("A"), cell("#DIV/0!", **first)], [cell("B")]
    for cells in rows:
        sheet.addElement(row := TableRow())
        for each in cells:
            row.addElement(each)
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "a.ods")
    with pytest.raises(pg.SheetError, match=words):
        pg.load_cards(tmp_path / "a.ods")


def test_a_deck_shows_what_was_read_and_is_still_a_list(tmp_path):
    (path := tmp_path / "deck.csv").write_text("My <b>deck\n" + CLEAN + "Imp,0\nTotal,3\n", "utf-8")
    deck = pg.load_cards(path)
    for words in ("<b>3 cards", "My &lt;b&gt;deck", "is a total", "count is 0", "Cards by cost"):
        assert words in deck._repr_html_()
    assert (isinstance(deck, list), repr(deck), type(deck + deck)) == (
        True,
        "[Élan, Élan, Orc]",
        list,
    )
    toy = game(
        lambda self, p: self.choose(p, ["a", "b"]),
        lambda self: setattr(self, "d", pg.load_cards(path)),
    )
    pg.Match(toy).play("a").arrange(lambda state: None).play("b").save(tmp_path / "match.json")
    assert len(pg.load(tmp_path / "match.json", toy).state.d) == 3


TRICKY = [
    "=1+1",
    "+2 cards",
    "'=x",
    "007",
    "12",
    "5,6",
    "N",
    "yes",
    "-",
    "#REF!",
    "Total",
    "a;b\nc",
]
TEXTS = st.sampled_from(TRICKY) | st.text(st.characters(categories="LNPS"), min_size=1, max_size=6)
COLUMNS = {
    "cost": st.integers(-9, 10**6) | st.floats(-99, 99).map(lambda x: round(x, 3)),
    "text": TEXTS,
    "is_flying": st.booleans(),
}
CARDS = st.builds(
    lambda name, fields: pg.Card(name, **fields),
    TEXTS.filter(lambda name: name not in ("#REF!", "Total")),
    st.fixed_dictionaries({key: st.none() | values for key, values in COLUMNS.items()}),
)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(CARDS, min_size=1, max_size=4))
def test_a_deck_that_is_written_reads_back(tmp_path_factory, suffix, cards):
    deck, path = [*cards, cards[-1]], tmp_path_factory.getbasetemp() / f"deck{suffix}"
    pg.save_cards(deck, path)
    normal = ({k: tidy(v) if isinstance(v, str) else v for k, v in vars(c).items()} for c in deck)
    assert [*map(vars, pg.load_cards(path))] == [*normal]


def test_written_text_is_no_formula_and_what_would_not_read_back_is_refused(tmp_path):
    pg.save_cards([pg.Card("=A1", text="+2 cards")], tmp_path / "a.xlsx")
    assert {c.data_type for c in openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]} == {
        "s",
        "n",
    }
    pg.save_cards([pg.Card("=A1", text="+2 cards")], path := tmp_path / "a.csv")
    with pytest.raises(pg.SheetError, match=r"The hits of Bow, \(5, 6\), would not be read back"):
        pg.save_cards([pg.Card("Bow", hits=(5, 6))], path)
    assert path.read_text("utf-8").endswith(""""'=A1",1,"'+2 cards"\n""")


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


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("Name,# in deck,Cost\nAxe,3,1\nBow,2,2", "call it Count"),
        ("Name,Anzahl\nAxt,3\nBogen,2\nSumme,5", "call it Count"),
        ("Name,Count,Cost\nWEAPONS,,\nAxe,3,1\nBow,2,2", "Row 2 has no count"),
        ("Name,Count\nAxe,-\nBow,2", "Row 2 has no count"),
        ("Name,Power\nAxe,2/2\nBow,2026-01-02", "holds a date"),
    ],
)
def test_what_may_spoil_a_count_or_a_value_is_warned_of(load, content, doubt):
    with pytest.warns(UserWarning, match=doubt):
        load(content)


def test_a_card_whose_name_is_a_sign_is_no_total(load):
    assert [card["name"] for card in load("Name,Count\nA,1\nB,1\n?,2")] == ["A", "B", "?", "?"]
