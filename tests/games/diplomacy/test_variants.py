"""Maps of one's own, as the studio edits them."""

import contextlib
from random import Random

import networkx as nx
import pytest

import playground as pg
from playground import boards
from playground.boards.editing import shaping
from playground.boards.editing.draft import Draft
from playground.games import Diplomacy

CLASSIC = Diplomacy.preset("classic").plain_board()
WITH_BONN = Diplomacy.preset("classic", bonn=True).plain_board()
ACROSS_KIEL = [(292, 320), (325, 317), (362, 316)]


def drafted(board="europe"):
    draft = Draft(board)
    draft.mend = Diplomacy().mend_board
    return draft


def played(draft):
    assert Diplomacy().board_faults(draft.graph) == []
    rules = Diplomacy(board=draft.board, max_years=1)
    match = pg.Match(rules).finish("general")
    assert match.view().picture()
    return rules.map


@pytest.mark.parametrize("board", ["europe", "three-powers", CLASSIC])
def test_an_edit_that_changes_nothing_leaves_every_crossing_as_it_was(board):
    draft = drafted(board)
    with draft.change():
        pass
    assert boards.compare_boards(board, draft.board).overlay.sentence == "The two play the same."


def test_the_plain_board_plays_as_the_rules_did():
    plain, rules = Diplomacy.preset("classic", board=CLASSIC).map, Diplomacy.preset("classic").map
    assert (len(CLASSIC), plain.moves, plain.start) == (75, rules.moves, rules.start)


def test_bonn_is_cut_from_kiel():
    draft = drafted(CLASSIC)
    draft.rename(shaping.split(draft, ACROSS_KIEL), "BON")
    draft.set([("BON",)], "name", "Bonn")
    draft.set([("BON",)], "home", "Germany")
    assert draft.doubts == []
    assert (
        boards.compare_boards(WITH_BONN, draft.board).overlay.sentence == "The two play the same."
    )


def test_crossings_follow_from_the_kinds_unless_they_are_set():
    draft = drafted()
    draft.set_border("LON", "BEL")
    draft.set_border("MOS", "BAR")
    draft.set([("PIC", "BEL")], "army", False)
    draft.set([("BUR",)], "kind", "sea")
    moves = played(draft).moves
    assert ("BEL" in moves["A"]["LON"], "BEL" in moves["F"]["LON"]) == (True, True)
    assert ("MOS" in moves["F"]["BAR"], "BEL" in moves["A"]["PIC"]) == (True, False)
    assert (moves["F"]["PAR"], "BUR" in moves["A"]) == (("BUR", "GAS", "PIC"), False)
    draft.set([("BUR",)], "kind", "inland")
    assert draft.graph.nodes["PAR"]["kind"] == "inland"
    assert played(draft).moves["A"]["PAR"] == ("BRE", "BUR", "GAS", "PIC")


def test_coasts_straits_and_homes_follow_a_rename():
    draft = drafted()
    for old, new in [("STP", "Lenin grad"), ("CON", "IST"), ("BON", "KOL"), ("BLA", "Noire")]:
        draft.rename(old, new)
    map = played(draft)
    assert "F LENINGRAD/NC" in map_units(map)
    assert map.moves["F"]["LENINGRAD/SC"] == ("BOT", "FIN", "LVN")
    assert map.straits["NOIRE", "AEG"] == "IST"
    assert "KOL" not in Diplomacy(board=draft.board, bonn=False).map.names


def map_units(map):
    return [str(unit) for unit in map.start]


def test_they_follow_a_deletion_too():
    draft = drafted()
    for cell in ("CON", "BON", "BAR", "ROM", "VEN", "NAP"):
        draft.delete(cell)
    map = played(draft)
    assert (map.straits, map.places["STP"], "F STP" in map_units(map)) == ({}, ("STP",), True)
    assert ("ITALY" in map.powers, map.neutral_first) == (False, ("AUSTRIA",))


def test_powers_are_renamed_and_added_up_to_twelve_colours():
    draft = drafted()
    draft.replace_value("ITALY", "Rome")
    for cell in ("SPA", "POR", "SWE", "GRE", "TUN"):
        draft.set([(cell,)], "home", f"New {cell}")
    map = played(draft)
    assert (map.powers[4], map.neutral_first[0], "A SPA" in map_units(map)) == (
        "ROME",
        "ROME",
        True,
    )
    assert len(set(map.colours.values())) == len(map.powers) == 12


def test_what_is_unplayable_is_blamed_on_its_place():
    draft = drafted()
    draft.set([("NTH",)], "home", "England")
    draft.set([("ENG", "PIC")], "army", True)
    blamed = [set(place) for place, _ in Diplomacy().board_faults(draft.graph)]
    assert blamed == [{"NTH"}, {"ENG", "PIC"}]


def test_a_map_that_is_edited_in_python_plays_too():
    board = pg.load_board("europe").copy()
    board.add_edge("LON", "BRE")
    board.remove_nodes_from(["CON", "ANK", "SMY"])
    board.nodes["SPA"]["home"] = "Spain"
    map = Diplomacy(board=board).map
    assert ("BRE" in map.moves["A"]["LON"], map.powers[-2:]) == (True, ("RUSSIA", "SPAIN"))


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_it_plays(seed):
    rng, draft = Random(seed), drafted()
    for step in range(12):
        cell = rng.choice(list(draft.graph))
        other, (x, y) = rng.choice([*draft.graph[cell], cell]), draft.outline(cell).heart[0]
        edit = rng.choice(
            [
                (draft.delete, cell),
                (draft.rename, cell, f"N{step}"),
                (draft.set_border, cell, rng.choice(list(draft.graph))),
                (draft.set, [(cell,)], "kind", rng.choice(["sea", "coast", "inland"])),
                (shaping.merge, draft, cell, other),
                (shaping.split, draft, [(x - 60, y), (x + 60, y + 9)]),
                (shaping.move, draft, cell, 9, 4),
            ]
        )
        with contextlib.suppress(pg.BoardError):
            edit[0](*edit[1:])
    played(draft)


def test_a_variant_is_compared_with_its_original():
    variant = pg.load_board("three-powers").copy()
    power = variant.graph["powers"][0]
    prizes = [c for c, x in variant.nodes.items() if x.get("arsenal") and not x.get("home")]
    nx.set_node_attributes(variant, {c: {"home": power, "unit": "A"} for c in prizes})
    found = pg.compare_maps(Diplomacy(max_years=2), "three-powers", variant, 20, workers=1)
    side = power.title()
    assert (
        found.reach.loc[side, ("variant", "exposure")]
        > found.reach.loc[side, ("original", "exposure")]
    )
    row = found.table.set_index(["side", "figure"]).loc[side, "arsenals"]
    assert row.change_low > 0
    assert found.verdict.startswith(f"{side}: ")
    assert "Arsenals" in found._repr_html_()


def test_a_land_keeps_its_coasts_when_their_sea_is_split():
    draft = drafted()
    _, y = draft.graph.nodes["BRE"]["pos"]
    shaping.split(draft, [(-50, y + 30), (draft.graph.nodes["GAS"]["pos"][0] - 15, y + 30)])
    assert played(draft).board.nodes["SPA"]["coasts"] == ("NC", "SC")


def test_a_plain_board_with_bonn_has_it_under_any_rules():
    assert "BON" in Diplomacy.preset("classic", board=WITH_BONN).map.names
