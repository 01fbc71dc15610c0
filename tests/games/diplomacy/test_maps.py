"""The bundled maps: their facts, and that their shapes say what their graphs say."""

import json
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest
import shapely

import playground as pg
from playground.games.diplomacy.maps import Map, playable
from playground.games.diplomacy.orders import region_of
from playground.games.diplomacy.picture.geometry import geometry_of

CLASSIC = Path(__file__).parents[3].parent / "shared" / "diplomacy" / "classic_map.json"
EUROPE, SICILY = playable("europe"), playable("three-powers")
MAPS = {
    "francqueville": Map(EUROPE),
    "no bonn": Map(EUROPE, ("bonn",)),
    "classic": Map(EUROPE, ("bonn", "iceland"), "south"),
    "three powers": Map(SICILY),
}
each_map = pytest.mark.parametrize("map", MAPS.values(), ids=MAPS)
PLAIN = 4  # The shortest border, and the narrowest gap, that the eye cannot miss.


def neighbours(map):
    return {
        frozenset((region_of(place), region))
        for reach in map.reach.values()
        for place, regions in reach.items()
        for region in regions
    }


@pytest.mark.skipif(not CLASSIC.exists(), reason="../shared/diplomacy is absent")
def test_without_bonn_and_iceland_europe_is_the_classic_map():
    facts, map = json.loads(CLASSIC.read_text("utf-8")), MAPS["classic"]
    assert {code: name.title() for code, name in map.names.items()} == facts["names"]
    assert map.kinds == facts["kinds"]
    assert sorted(map.arsenals) == facts["centers"]
    assert {power: sorted(homes) for power, homes in map.homes.items()} == facts["homes"]
    for kind, key in ("A", "army"), ("F", "fleet"):
        assert {place: sorted(near) for place, near in map.moves[kind].items()} == facts[key]
    units = {p: sorted(str(u) for u in map.start if u.power == p) for p in map.powers}
    assert units == facts["start_units"]


def test_francqueville_adds_bonn_and_iceland():
    map = MAPS["francqueville"]
    assert (len(map.names), len(map.arsenals)) == (77, 36)
    assert map.moves["A"]["BON"] == ("BER", "HOL", "KIE", "MUN", "RUH")
    assert map.moves["A"]["KIE"] == ("BER", "BON", "DEN", "HOL")
    assert (map.moves["A"]["ICE"], map.moves["F"]["ICE"]) == ((), ("NAO", "NWG"))
    assert {"A BON", "F STP/NC"} <= {str(unit) for unit in map.start}


def test_the_three_powers_start_alike():
    def facts(cell):
        return cell["kind"], cell["arsenal"], cell.get("unit", " ")[0]

    turns = nx.isomorphism.GraphMatcher(
        SICILY,
        SICILY,
        lambda a, b: facts(a) == facts(b),
        lambda a, b: (a["army"], len(a["fleet"])) == (b["army"], len(b["fleet"])),
    ).isomorphisms_iter()
    assert {SICILY.nodes[turn["MES"]]["home"] for turn in turns} == set(SICILY.graph["powers"])


@each_map
def test_regions_touch_just_when_they_are_neighbours(map):
    shapes, near = geometry_of(map).shapes, neighbours(map)
    assert shapes.keys() == map.names.keys()
    assert all(shape.geom_type == "Polygon" and shape.is_valid for shape in shapes.values())
    for a, b in combinations(shapes, 2):
        if {a, b} in near:
            border = shapes[a] & shapes[b]
            assert border.area == 0, (a, b)
            assert border.length > PLAIN, (a, b)
        else:
            assert not shapely.dwithin(shapes[a], shapes[b], PLAIN), (a, b)


@each_map
def test_fleets_pass_between_coasts_just_where_their_border_meets_the_sea(map):
    shapes = geometry_of(map).shapes
    sea = shapely.union_all([shapes[code] for code in shapes if map.kinds[code] == "sea"])
    for a, near in map.reach["A"].items():
        afloat = {region for place in map.places[a] for region in map.reach["F"].get(place, ())}
        for b in near:
            assert (shapes[a] & shapes[b]).intersects(sea) == (b in afloat), (a, b)


@each_map
def test_pieces_stand_in_their_regions_and_clear_of_each_other(map):
    chart = geometry_of(map)
    places = {place for code in map.names for place in (code, *map.places[code])}
    points = {place: shapely.Point(chart.spots[place]) for place in places}
    for place, point in points.items():
        assert chart.shapes[region_of(place)].contains(point), place
    for a, b in combinations(places, 2):
        assert points[a].distance(points[b]) > 26, (a, b)
    signs = [(code, chart.labels[code]) for code in map.names]
    for code, at in signs + [(code, chart.marks[code]) for code in map.arsenals]:
        assert chart.shapes[code].distance(shapely.Point(at)) < 2, code


def test_each_split_coast_is_nearest_to_its_own_seas():
    map, chart = MAPS["classic"], geometry_of(MAPS["classic"])
    seas = [code for code, kind in map.kinds.items() if kind == "sea"]
    for place in "BUL/EC", "BUL/SC", "SPA/NC", "SPA/SC", "STP/NC", "STP/SC":
        point = shapely.Point(chart.spots[place])
        assert min(seas, key=lambda sea: chart.shapes[sea].distance(point)) in map.moves["F"][place]


@pytest.mark.parametrize("name", ["europe", "three-powers"])
def test_detours_join_neighbours(name):
    map = Map(pg.load_board(name))
    for ends in map.board.graph["detours"]:
        a, b = ends.split()
        assert any(b in moves.get(a, ()) for moves in map.moves.values()), ends
