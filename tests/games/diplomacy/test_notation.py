import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.games.diplomacy import Diplomacy, resolve_moves
from playground.games.diplomacy.orders.notation import notation_of

NOTATION = notation_of(Diplomacy().map)


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("F. Mer Nrd C A. Lon — Hol.", "F NTH C A LON - HOL"),
        ("F. Dan XXX", "F DEN H"),
        ("F. Mer Nge — Nge.", "F NWG - NWY"),
        ("A. Ber S Bon.", "A BER S BON"),
        ("A. Tri — C — C — Apu.", "A TRI - APU VIA"),
        ("flotte Suède – mer Baltique", "F SWE - BAL"),
        ("a par-bur", "A PAR - BUR"),
        ("Army Paris -> Burgundy", "A PAR - BUR"),
        ("F Mid-Atlantic Ocean - Spain (north coast)", "F MAO - SPA/NC"),
        ("F St. Petersburg/sc moves to Gulf of Bothnia", "F STP/SC - BOT"),
        ("F Saint-Pétersbourg côte sud - Fin", "F STP/SC - FIN"),
        ("A Marseilles supports French A Paris - Burg", "A MAR S A PAR - BUR"),
        ("F Eng Channel S F North Sea holds", "F ENG S F NTH"),
        ("A Lon - Bel via convoy", "A LON - BEL VIA"),
        ("A Lon - Nth - Bel", "A LON - BEL VIA"),
        ("Build F Stp(sc)", "F STP/SC B"),
        ("A Bur retreats to Gascony", "A BUR R GAS"),
    ],
)
def test_what_is_forgiven(text, standard):
    order, count, fault = NOTATION.order(text)
    assert (str(order), count, fault) == (standard, 1, "")


@pytest.mark.parametrize(
    ("text", "fault", "nearest"),
    [
        ("A PAR - Burgandy", 'no region "BURGANDY"', "A PAR - BUR"),
        ("A WAR - Liv", "could be Livonia or Liverpool", "A WAR - LVN"),
        ("A MAR suports A PAR", "not an order", "A MAR S A PAR"),
        ("A PAR BUR", "not an order", "A PAR - BUR"),
        ("A PAR", "does not say", "A PAR H"),
        ("F NTH C A LON", "where the army goes", "None"),
        ("qqqq", "no region", "None"),
    ],
)
def test_what_is_reported(text, fault, nearest):
    order, _, found = NOTATION.order(text)
    assert fault in found
    assert str(order) == nearest


def test_a_bad_line_is_reported_and_the_rest_are_kept():
    text = "Allemagne :\n\n2A. Mun — Bou.\n\nFRANCE\nA Paris - Picardie\nF Brest - Chanel"
    result = resolve_moves(Diplomacy, {"GERMANY": ["2A MUN"], "FRANCE": ["A PAR", "F BRE"]}, text)
    assert result.units == {"FRANCE": ["A PIC", "F BRE"], "GERMANY": ["A BUR", "A BUR"]}
    assert result.remarks == [
        'Line 7, "F Brest - Chanel": there is no region "CHANEL". '
        "The nearest reading is F BRE - ENG."
    ]


WORDS = [
    "A",
    "F",
    "2",
    "VIE",
    "BUD",
    "TRI",
    "ADR",
    "SPA",
    "/NC",
    "Mer",
    "no",
    *"-SCHRBD:;\n",
    "VIA",
    "é",
]
OPENING = pg.Match(Diplomacy)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join))
def test_any_text_gives_only_legal_moves(text):
    moves, _ = OPENING.view(0).read_moves(text)
    assert OPENING.play_all(moves).moves == tuple(moves)
    result = resolve_moves(Diplomacy, OPENING.state.units, text)
    assert len(result.explanations) >= 23


PRINTED = {
    "The army at Paris move to Burgundy. (fail)": "A PAR - BUR",
    "The army at Marseilles support move to Burgundy from Paris.": "A MAR S PAR - BUR",
    "The fleet at Norway support move to Barents Sea from St. Petersburg.": "F NWY S STP - BAR",
    "The army at Munich support hold to Ruhr.": "A MUN S RUH",
    "The fleet at North Sea convoy to Belgium from London.": "F NTH C LON - BEL",
    "The army at London move to Belgium via convoy.": "A LON - BEL VIA",
    "The army at Rome move to Naples via land.": "A ROM - NAP",
    "The fleet at Spain (North Coast) hold. (dislodged)": "F SPA/NC H",
    "The army at Burgundy retreat to Ruhr.": "A BUR R RUH",
    "Build fleet at St. Petersburg (North Coast).": "F STP/NC B",
    "Destroy the unit at Ruhr.": "RUH D",
    "France: Army Paris -> Burgundy.  (*bounce, dislodged*)": "A PAR - BUR",
    "England: Fleet North Sea CONVOY French Army Belgium -> London.": "F NTH C A BEL - LON",
    "Germany: Builds an army in Munich.": "A MUN B",
    "Russia: Builds a fleet in Sevastopol.": "F SEV B",
    "England: Removes the fleet in the North Sea.": "F NTH D",
    "A Marseilles SUPPORT A Paris to Burgundy -> resolved": "A MAR S A PAR - BUR",
    "A Munich SUPPORT A Ruhr to hold -> Cut": "A MUN S A RUH",
    "A PAR - BUR FAILS (Bounced by Munich, 1 against 1)": "A PAR - BUR",
    "Par → Bur SUCCEEDS": "PAR - BUR",
    "3) A Par - Bur": "A PAR - BUR",
    "12. F Bre - Mao": "F BRE - MAO",
    "Spring 1901 Movement\n2 - A Par H": "A PAR H",
}


@pytest.mark.parametrize(("text", "order"), PRINTED.items())
def test_orders_as_sites_and_judges_print_them(text, order):
    (line,) = notation_of(Diplomacy().map).lines(text)
    assert (str(line.order), line.fault) == (order, "")


def test_a_number_is_a_stack_unless_the_lines_count_up():
    notation = notation_of(Diplomacy().map)
    assert len([*notation.lines("1 A Par H\n2 A Mar H\n3 F Bre H")]) == 3
    assert len([*notation.lines("2 A Par H\n2F. Bre H")]) == 4


@pytest.mark.parametrize("name", ["Atlantique", "Atlantic"])
def test_a_name_that_is_part_of_two_asks_which(name):
    (line,) = notation_of(Diplomacy().map).lines(f"F Bre - {name}")
    assert "could be Mid-Atlantic Ocean or North Atlantic Ocean" in line.fault
