"""Each rule of combat and flight, on a small position. A unit is placed by giving it an order."""

import pytest

import playground as pg
from playground.games.diplomacy import Diplomacy, resolve_moves, resolve_retreats, side_by_side

HOUSE, CLASSIC = Diplomacy(), Diplomacy.preset("classic")
POWERS = {power[0]: power for power in HOUSE.powers}


def position(text):
    """Read "F A PAR - BUR; G A MUN H", where the first letter is the power's."""
    orders = {}
    for line in text.split(";"):
        orders.setdefault(POWERS[line.strip()[0]], []).append(line.strip()[2:])
    return {p: [" ".join(order.split()[:2]) for order in orders[p]] for p in orders}, orders


def judge(rules, text):
    return resolve_moves(rules, *position(text))


def outcome(result):
    """Write the moves that succeed, then each dislodged unit with an exclamation mark."""
    moves = [r for r in result.phase.rulings if r.action == "move" and r.success]
    words = sorted(f"{move.unit.region}-{move.to}" for move in moves)
    return " ".join(words + sorted(f"{unit.region}!" for unit in result.beaten))


BERLIN = "R A PRU - BER; R A SIL - BER; G A BER H"
MUNICH = "F A BUR - MUN; G A MUN - BUR; I A TYR - MUN"
FAR_SUPPORT = "F A PAR - BUR; F A MAR S A PAR - BUR; G A MUN - BUR"
CONVOY = "E A LON - BEL; E F NTH C A LON - BEL; G F HEL - NTH"
PARADOX = "F A BRE - LON; F F ENG C A BRE - LON; E F WAL - ENG; E F LON S F WAL - ENG"
SHIELD = (
    "G A BER S A BON; G A BON S A BER; G A RUH S A BON; F A MUN - BON; R A PRU - BER; R F BAL - BER"
)
STRAITS = "R F BLA - AEG"
BLOCKED = "F A PAR - BUR; F A BRE - PAR; G A MUN - BUR"

HOUSE_CASES = {
    "movers add up": (BERLIN, {}, "PRU-BER SIL-BER BER!"),
    "without stacking the first enters": (BERLIN, {"stacking": False}, "PRU-BER BER!"),
    "a support defends": ("G A PRU - WAR; G A PRU - WAR; R A WAR H; R A MOS S A WAR", {}, ""),
    "a unit that joins does not": (
        "G A PRU - WAR; G A PRU - WAR; R A WAR H; R A MOS - WAR",
        {},
        "PRU-WAR PRU-WAR WAR!",
    ),
    "powers do not add up": (
        "G A BER - SIL; G A MUN S A BER - SIL; G A MUN S A BER - SIL; F A BUR - MUN;"
        "I A TYR - MUN; R A SIL H",
        {},
        "BER-SIL SIL!",
    ),
    "holders are engaged first": (
        "G A BER - SIL; G A MUN S A BER - SIL; G A MUN H; F A BUR - MUN; R A SIL H",
        {},
        "BER-SIL SIL!",
    ),
    "a force stopped at the border is out": (MUNICH, {}, "TYR-MUN MUN!"),
    "the greater force crosses the border": (
        "F A BUR - MUN; F A RUH - MUN; G A MUN - BUR",
        {},
        "BUR-MUN RUH-MUN MUN!",
    ),
    "own units swap": ("F A PAR - BUR; F A BUR - PAR", {}, "BUR-PAR PAR-BUR"),
    "support needs a border": (FAR_SUPPORT, {}, ""),
    "unless that is off": (FAR_SUPPORT, {"support_border": False}, "PAR-BUR"),
    "support from the same stack": (
        "F A PAR - BUR; F A PAR S A PAR - BUR; G A BUR H",
        {},
        "PAR-BUR BUR!",
    ),
    "no support against one's garrison": (
        "G A BUR H; G A PIC S A PAR - BUR; F A PAR - BUR",
        {},
        "",
    ),
    "an attack from the target breaks": (
        "G A BER - SIL; G A MUN S A BER - SIL; R A SIL - MUN; R A WAR - SIL",
        {},
        "",
    ),
    "supports shield a supporter": (SHIELD, {}, ""),
    "unless any attack breaks": (SHIELD, {"support_break": "any"}, "BAL-BER PRU-BER BER!"),
    "an equal force breaks a convoy": (CONVOY, {}, ""),
    "unless it must dislodge": (CONVOY, {"convoy_break": "dislodged"}, "LON-BEL"),
    "a fleet carries one army": (
        "E A LON - BEL; E A LON - BEL; E F NTH C A LON - BEL",
        {},
        "LON-BEL",
    ),
    "two carry two": (
        "E A LON - BEL; E A LON - BEL; E F NTH C A LON - BEL; E F NTH C A LON - BEL",
        {},
        "LON-BEL LON-BEL",
    ),
    "an army left ashore has left": ("E A BEL - LON; F A PIC - BEL", {}, "PIC-BEL BEL!"),
    "a circle of doubt breaks": (PARADOX + "; F F MAO S F ENG", {}, ""),
    "failures do not spread": (BLOCKED, {}, "BRE-PAR"),
    "a failed mover flees its own side": (BLOCKED, {"stacking": False}, "BRE-PAR PAR!"),
    "no joining without stacking": ("F A PAR - BUR; F A BUR H", {"stacking": False}, ""),
    "the straits": (STRAITS, {}, "BLA-AEG"),
    "shut by a foreigner": (STRAITS + "; T A CON H", {}, ""),
    "or by the parameter": (STRAITS, {"straits": False}, ""),
    "Bonn cuts Kiel from Munich": ("G A KIE - MUN; G A BON - RUH", {}, "BON-RUH"),
    "but not if it is off": ("G A KIE - MUN", {"bonn": False}, "KIE-MUN"),
    "Iceland": ("E F NWG - ICE", {}, "NWG-ICE"),
}

CLASSIC_CASES = {
    "movers do not add up": (BERLIN, {}, ""),
    "a bounced unit still defends": (MUNICH, {}, ""),
    "support from afar": (FAR_SUPPORT, {}, "PAR-BUR"),
    "unless a border is asked": (FAR_SUPPORT, {"support_border": True}, ""),
    "failures spread": (BLOCKED, {}, ""),
    "a ring turns": ("F A PAR - BUR; F A BUR - PIC; G A PIC - PAR", {}, "BUR-PIC PAR-BUR PIC-PAR"),
    "a ring jams": ("F A PAR - BUR; F A BUR - PIC; G A PIC - PAR; G A GAS - PAR", {}, ""),
    "any attack cuts": (
        SHIELD.replace("BON", "KIE").replace("F BAL - BER", "F BAL S A PRU - BER"),
        {},
        "PRU-BER BER!",
    ),
    "but not from the target": (
        "G A BER - SIL; G A MUN S A BER - SIL; R A SIL - MUN",
        {},
        "BER-SIL SIL!",
    ),
    "unless it dislodges": (
        "G A BER - SIL; G A MUN S A BER - SIL; R A SIL - MUN; R A BOH S A SIL - MUN; R A WAR - SIL",
        {},
        "SIL-MUN MUN!",
    ),
    "no dislodging one's own": ("F A PAR - BUR; F A MAR S A PAR - BUR; F A BUR H", {}, ""),
    "nor helping to": ("F A PAR - BUR; G A MUN S A PAR - BUR; G A BUR H", {}, ""),
    "a besieged unit stays": (
        "F A PAR - BUR; F A MAR S A PAR - BUR; G A MUN - BUR; G A RUH S A MUN - BUR; I A BUR H",
        {},
        "",
    ),
    "a convoy survives an attack": (CONVOY, {}, "LON-BEL"),
    "but not dislodgement": (CONVOY + "; G F DEN S F HEL - NTH", {}, "HEL-NTH NTH!"),
    "unless it has a second route": (
        CONVOY + "; G F DEN S F HEL - NTH; E F ENG C A LON - BEL",
        {},
        "HEL-NTH LON-BEL NTH!",
    ),
    "in a paradox the convoy fails": (PARADOX, {}, "WAL-ENG ENG!"),
    "a convoy that only waits on it sails": (
        PARADOX + "; G A HOL - YOR; G F NTH C A HOL - YOR; R F EDI - NTH; R F NWY S F EDI - NTH;"
        "F F BEL S F NTH",
        {},
        "HOL-YOR WAL-ENG ENG!",
    ),
    "an own fleet shows intent": (
        "E A NWY - SWE; E F SKA C A NWY - SWE; R A SWE - NWY",
        {},
        "NWY-SWE SWE-NWY",
    ),
    "a foreign one does not": ("E A NWY - SWE; G F SKA C A NWY - SWE; R A SWE - NWY", {}, ""),
    "with no route VIA walks": ("E A NWY - SWE VIA", {}, "NWY-SWE"),
    "an impossible move holds": (
        "E A BEL - LON; E A HOL S A BEL; F A PIC - BEL; F A BUR S A PIC - BEL",
        {},
        "",
    ),
    "a coast must be named": ("F F POR - SPA", {}, ""),
    "unless only one is in reach": ("F F GAS - SPA", {}, "GAS-SPA"),
    "a support's coast must match": (
        "F F MAO - SPA/SC; F F POR S F MAO - SPA/NC; I A SPA H",
        {},
        "",
    ),
    "the straits may be opened": (STRAITS, {"straits": True}, "BLA-AEG"),
}


@pytest.mark.parametrize(
    ("rules", "text", "changes", "expected"),
    [pytest.param(HOUSE, *case, id=name) for name, case in HOUSE_CASES.items()]
    + [pytest.param(CLASSIC, *case, id=f"classic: {name}") for name, case in CLASSIC_CASES.items()],
)
def test_combat(rules, text, changes, expected):
    result = judge(rules.replace(**changes), text)
    assert (outcome(result), result.remarks) == (expected, []), str(result)


def test_where_a_unit_may_flee():
    assert judge(HOUSE, BERLIN).retreat_options == {"A BER": ["BON", "KIE", "MUN"]}
    assert judge(HOUSE, MUNICH).retreat_options == {"A MUN": ["BER", "BOH", "BON", "RUH", "SIL"]}
    crowded = BERLIN + "; G A KIE H; F A BON H; F A BUR - MUN; I A TYR - MUN"
    assert judge(HOUSE, crowded).retreat_options == {"A BER": ["KIE"]}
    trapped = judge(
        HOUSE.replace(stacking=False), crowded.replace("R A SIL - BER", "R A SIL S A PRU - BER")
    )
    assert (trapped.dislodged, trapped.retreat_options) == ({"GERMANY": ["A BER"]}, {"A BER": []})
    assert "nowhere to flee" in str(resolve_retreats(trapped))


@pytest.mark.parametrize(("power", "safe"), [("G", ["A MUN", "A MUN"]), ("A", [])])
def test_only_units_of_one_power_flee_together(power, safe):
    moves = judge(HOUSE, f"{BERLIN}; {power} A TYR H; I A VEN - TYR; I A PIE - TYR")
    units = resolve_retreats(moves, "A BER R MUN; A TYR - MUN").units
    assert [unit for each in units.values() for unit in each if "MUN" in unit] == safe


def test_an_illegal_flight_loses_the_unit():
    result = resolve_retreats(judge(HOUSE, BERLIN), {"GERMANY": ["A BER R PRU"]})
    assert "GERMANY" not in result.units
    assert result.void == {"A BER R PRU": "the attack came from Prussia"}


def test_too_many_orders_are_all_void():
    result = resolve_moves(
        HOUSE, {"FRANCE": ["2A PAR"]}, {"FRANCE": ["2A PAR - BUR", "A PAR - PIC"]}
    )
    assert result.units == {"FRANCE": ["A PAR", "A PAR"]}
    assert result.void["A PAR - PIC"] == "3 orders are given to 2 units"


def test_only_classic_forgives_a_wrong_kind():
    units, orders = {"FRANCE": ["A BRE"]}, {"FRANCE": ["F BRE - PAR"]}
    assert resolve_moves(CLASSIC, units, orders).units == {"FRANCE": ["A PAR"]}
    assert resolve_moves(HOUSE, units, orders).void == {
        "F BRE - PAR": "France has no fleet in Brest"
    }


def test_orders_are_explained_with_their_strengths():
    result = judge(HOUSE, SHIELD)
    assert "holds, 2 against 2: Bonn's support stands because the force of 1" in result.why(
        "Berlin"
    )
    assert "it has no border with Paris" in judge(HOUSE, FAR_SUPPORT).why("A MAR")
    assert "paradox" in judge(CLASSIC, PARADOX).why("BRE")
    assert "2 against 2" in result._repr_html_()


def test_two_rule_sets_side_by_side():
    both = side_by_side(HOUSE, CLASSIC, *position(BERLIN + "; F A PAR - BUR"))
    assert both.labels == ["francqueville", "classic"]
    assert [first.subject for first, _ in both.differences] == [
        "A BER H",
        "A PRU - BER",
        "A SIL - BER",
    ]
    assert (both._repr_html_().count(">differs<"), both._repr_html_().count("<img")) == (3, 2)


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ({"GAUL": ["A PAR"]}, "no power 'GAUL'"),
        ({"FRANCE": ["A NTH"]}, "must be F NTH"),
        ({"FRANCE": ["F SPA"]}, "F SPA/NC or F SPA/SC"),
        ({"FRANCE": ["A Parris"]}, "Did you mean PAR"),
        ({"FRANCE": ["A BON"]}, "bonn=True"),
        ({"FRANCE": ["A PAR", "A PAR"]}, "no stack"),
        ({"FRANCE": ["A PAR"], "ITALY": ["A PAR"]}, "cannot both"),
        ({"FRANCE": [3]}, "must be text"),
        (["A PAR"], "must map each power"),
    ],
)
def test_a_faulty_position_is_refused(units, cause):
    with pytest.raises(pg.PlaygroundError, match=cause):
        resolve_moves(CLASSIC, units, {})
