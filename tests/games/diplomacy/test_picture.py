"""What the picture shows, and what can be clicked in it."""

import math
import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely

import playground as pg
from playground import boards
from playground.games.diplomacy import Diplomacy, resolve_moves
from playground.games.diplomacy.maps import Map, playable
from playground.games.diplomacy.orders import Arsenal, Draft, Order, Unit
from playground.games.diplomacy.picture import draw, networks
from playground.games.diplomacy.picture.arrows import Arrows, deeds_of
from playground.games.diplomacy.picture.geometry import geometry_of
from playground.games.diplomacy.picture.ground import surprises, washes
from playground.games.diplomacy.picture.pieces import ANCHOR
from playground.games.diplomacy.picture.style import ALARM, MARKED, liveries_of

EUROPE = Map(playable("europe"))
SVG = "{http://www.w3.org/2000/svg}"


def picture(map=EUROPE, **given):
    homes = {unit.region: Arsenal(unit.power, unit.kind) for unit in map.start}
    given = {"title": "Test", "units": map.start, "arsenals": homes} | given
    return draw(map, **given).svg(given.get("options", ()))


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def clickable(svg):
    return {int(index) for index in re.findall(r'data-option="(\d+)"', svg)}


def crosses(result):
    return result.picture().svg().count(f"stroke:{ALARM}")


def without(name, *keys):
    board = pg.load_board(name).copy()
    for cell in board.nodes.values():
        for key in keys:
            cell.pop(key, None)
    return board


@pytest.mark.parametrize("preset", Diplomacy.presets)
def test_every_option_can_be_clicked(preset):
    match, dice, seen = (
        pg.Match(Diplomacy.preset(preset, max_years=3), seed=1),
        random.Random(1),
        {},
    )
    while match.player is not None:
        view = match.view(match.player)
        sort = view.about.phase, len(view.about.clicks), any("/" in o for o in view.options)
        seen.setdefault(sort, view)
        match = match.play(dice.choice([o for o in view.options if o != "done"] or view.options))
    assert {phase for phase, *_ in seen} >= {"orders", "builds"}
    for view in seen.values():
        svg = view.picture().svg(view.options)
        assert clickable(svg) == set(range(len(view.options))), view.options


def test_both_coasts_and_the_whole_region_can_be_on_offer():
    svg = picture(options=["SPA", "SPA/NC", "SPA/SC", "BUL/EC", "hold"])
    assert clickable(svg) == {0, 1, 2, 3, 4}


def test_in_flight_the_dislodged_unit_is_clicked_and_not_its_victor():
    def target(**given):
        svg = picture(units=[Unit.at("FRANCE", "A", "BUR")], options=["A BUR"], **given)
        [(x, y)] = re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)"[^>]*data-option', svg)
        return float(x), float(y)

    victor = target(draft=Draft("FRANCE", "orders"))
    beaten = target(draft=Draft("GERMANY", "flight"), dislodged=[Unit.at("GERMANY", "A", "BUR")])
    assert 22 < math.dist(victor, beaten) < 32


def test_optional_regions_come_and_go():
    assert {"BON", "ICE"} <= set(words(picture()))
    assert not {"BON", "ICE"} & set(words(picture(Map(EUROPE.board, ("bonn", "iceland")))))


def test_owners_are_told_by_letter_and_fleet_arsenals_by_an_anchor():
    def svg(kind):
        return picture(units=[], arsenals={"BEL": Arsenal("TURKEY", kind)}, close_up=True)

    assert [words(svg(kind)).count("T") for kind in ("A", "F", "")] == [1, 1, 1]
    assert [ANCHOR in svg(kind) for kind in ("A", "F", "")] == [False, True, False]
    assert "Belgium, fleet arsenal of Turkey" in svg("F")


def test_plain_land_goes_with_the_arsenals_of_its_country():
    def washed(**owners):
        arsenals = {code: Arsenal(power, "") for code, power in owners.items()}
        return washes(geometry_of(EUROPE), arsenals, liveries_of(EUROPE)).keys() - owners.keys()

    assert washed(EDI="FRANCE", LVP="FRANCE", LON="ENGLAND") == {"CLY"}


def test_stacks_are_counted_by_type():
    stack = [Unit.at("ITALY", "A", "NAP")] * 3 + [Unit.at("ITALY", "F", "NAP")] * 2
    shown = words(picture(units=stack, arsenals={}, close_up=True))
    assert (shown.count("It"), shown.count("3"), shown.count("2")) == (2, 1, 1)


def test_tallies_give_units_out_of_arsenals():
    shown = words(picture(units=[u for u in EUROPE.start if u.region != "BON"]))
    at = shown.index("Germany")
    assert shown[at - 1 : at + 3] == ["4", "Germany", "2/3", "1/1"]


def test_powers_that_share_an_initial_are_told_apart():
    board = EUROPE.board.copy()
    board.graph["powers"] += ("ALBANIA",)
    liveries = liveries_of(Map(boards.as_board(board))).values()
    assert len({each.initial for each in liveries}) == len({each.letters for each in liveries}) == 8


def test_failed_and_void_orders_are_crossed():
    units = {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"]}
    orders = ["A PAR - BUR", "A PAR - MOS", "A PAR - BUR; A MUN - BUR"]
    assert [crosses(resolve_moves(Diplomacy, units, each)) for each in orders] == [0, 1, 2]


def test_a_battle_shows_force_against_defence():
    units = {"RUSSIA": ["A PRU", "A SIL"], "GERMANY": ["A BER"]}
    shown = words(resolve_moves(Diplomacy, units, "A PRU - BER; A SIL - BER").picture().svg())
    assert shown[shown.index(":") :][:3] == [":", "2", "1"]


def test_an_army_sails_by_way_of_the_fleets_that_carry_it():
    fleets = [Order("F", sea, "convoy", "TUN", "LON") for sea in ("WES", "ENG", "NTH", "MAO")]
    draft = Draft("ENGLAND", "orders", (*fleets, Order("A", "LON", "move", "TUN")))
    chart = geometry_of(EUROPE)
    arrows = Arrows(chart, deeds_of([], draft), liveries_of(EUROPE), {})
    [line] = [shapely.LineString(line) for line in arrows.lines.values() if line]
    passed = [o.place for o in fleets if line.distance(shapely.Point(chart.spots[o.place])) < 2]
    assert passed == ["WES", "ENG", "MAO"]


@pytest.mark.parametrize("action", ["move", "support", "convoy", "retreat", "build", "disband"])
def test_orders_that_make_no_sense_are_still_drawn(action):
    places = "KIE", "BON", "SPA/WC", "", "NTH"
    orders = [
        Order(k, a, action, b, c) for k in ("A", "") for a in places for b in places for c in places
    ]
    svg = picture(Map(EUROPE.board, ("bonn",)), draft=Draft("GERMANY", "orders", tuple(orders)))
    assert "KIE" in words(svg)
    assert "nan" not in svg


def test_a_close_up_shows_the_regions_in_play_and_marks_some():
    given = {"units": [Unit.at("ITALY", "A", "ROM")], "close_up": True}
    assert {"ROM", "NAP"} <= set(words(picture(**given)))
    assert not {"LON", "Italy"} & set(words(picture(**given)))
    assert [picture(**given, marked=m).count(MARKED) for m in ([], ["ROM", "NAP"])] == [0, 2]


def test_a_close_up_leaves_out_idle_units_only_if_they_are_far():
    def shown(idle):
        result = resolve_moves(Diplomacy, {"FRANCE": ["A PAR"], "RUSSIA": [idle]}, "A PAR - GAS")
        return words(result.picture().svg())

    assert "BER" in shown("A BER")
    assert "SEV" not in shown("A SEV")


@pytest.mark.parametrize("name", ["europe", "three-powers"])
@pytest.mark.parametrize(
    "missing",
    [("shape",), ("shape", "pos"), ("pos", "label", "mark", "coast_pos", "country")],
    ids=["shapes", "positions", "all but shapes"],
)
def test_a_map_needs_no_artwork(name, missing):
    map = Map(playable(without(name, *missing)), ("bonn",))
    options = [place for places in map.places.values() for place in places]
    svg = picture(map, options=options)
    assert set(words(svg)) >= map.names.keys()
    assert len(clickable(svg)) == len(options)
    assert set(words(networks(map).svg())) >= map.names.keys()
    assert all((a & b).area < 1 for a, b in combinations(geometry_of(map).shapes.values(), 2))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [("label", "north", "label"), ("coast_pos", 3, "coast_pos"), ("shape", [[0, 0]] * 3, "ENN")],
)
def test_bad_artwork_is_named(key, value, cause):
    board = without("three-powers")
    board.nodes["ENN"][key] = value
    with pytest.raises(pg.BoardError, match=f"cannot be drawn.*{cause}"):
        picture(Map(playable(board)))


def test_borders_that_the_shapes_belie_are_drawn():
    assert surprises(geometry_of(EUROPE)) == ([], [])
    board = without("europe")
    board.remove_edge("PAR", "BUR")
    board.add_edge("SPA", "NAF", army=True, fleet=[])
    chart = geometry_of(Map(playable(board)))
    [wall], [ferry] = surprises(chart)
    assert wall.equals(chart.shapes["PAR"] & chart.shapes["BUR"])
    assert set(ferry.coords) == {chart.spots["SPA"], chart.spots["NAF"]}


@pytest.mark.parametrize(("years", "phase"), [(1, "the end"), (2, "builds")])
def test_the_autumns_orders_are_shown_at_whatever_comes_next(years, phase):
    match = pg.Match(Diplomacy(max_years=years), seed=1)
    while match.state.phase != phase:
        match = match.step("general")
    assert ALARM in match.view(0).picture().svg()  # Some order failed.


def test_the_networks_are_shown_together_or_apart():
    map = Map(playable("three-powers"))
    both, armies = words(networks(map).svg()), words(networks(map, "A").svg())
    assert {"33 army borders", "36 fleet borders", "ENN", "ION"} <= set(both)
    assert not {"36 fleet borders", "ION"} & set(armies)
    with pytest.raises(pg.PlaygroundError, match="'ships'"):
        networks(map, "ships")
