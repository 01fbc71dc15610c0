"""The autumn, the game as it is played, its maps and its bots."""

import random
import statistics

import networkx as nx
import pytest

import playground as pg
from playground import boards
from playground.games.diplomacy import Diplomacy, resolve_autumn

CLASSIC = Diplomacy.preset("classic")
UNITS = {"ITALY": ["A TRI", "A ROM", "F ION"], "AUSTRIA": ["A VEN", "A VIE", "F GRE"]}
ARSENALS = {"ITALY": ["A VEN", "A ROM", "F NAP"], "AUSTRIA": ["A VIE", "A BUD", "F TRI"]}


def arranged(units, arsenals, rules=Diplomacy, season="autumn"):
    def edit(state):
        state.units, state.arsenals, state.season = units, arsenals, season

    return pg.Match(rules).arrange(edit)


def paste(match, text):
    moves, remarks = match.view(match.player).read_moves(text)
    return match.play_all(moves), remarks


def test_losses_come_before_gains():
    result = resolve_autumn(Diplomacy, UNITS, ARSENALS, {"ITALY": ["A ROM D"]})
    assert result.units == {"AUSTRIA": ["A VEN", "A VIE"], "ITALY": ["A TRI", "F ION"]}
    assert result.gained == {"AUSTRIA": ["A VEN"], "ITALY": ["A TRI"]}
    assert result.builds_due == {"AUSTRIA": ["A"], "ITALY": ["A"]}


def test_or_after():
    result = resolve_autumn(Diplomacy(losses_first=False), UNITS, ARSENALS)
    assert result.units == {power: sorted(units) for power, units in UNITS.items()}
    assert result.gained["AUSTRIA"] == ["A VEN", "F GRE"]
    assert result.builds_due == {"AUSTRIA": ["A"]}


def test_without_types_any_unit_may_go():
    orders = {"AUSTRIA": ["A VIE D"]}
    assert resolve_autumn(Diplomacy, UNITS, ARSENALS, orders).void == {
        "A VIE D": "no army has to go"
    }
    untyped = resolve_autumn(Diplomacy(typed_arsenals=False), UNITS, ARSENALS, orders)
    assert untyped.gained["AUSTRIA"] == ["GRE", "VEN"]


def test_an_arsenal_is_lost_twice():
    result = resolve_autumn(Diplomacy, UNITS, ARSENALS, "A TRI D")
    assert result.turned_neutral == ["TRI"]
    assert "lost twice" in result._repr_html_()


def test_the_first_legal_builds_count():
    orders = "F MOS B; F STP B; A WAR B; A BER B; F STP/NC B; A MOS B; A SEV B"
    owned = {"RUSSIA": ["MOS", "STP", "WAR", "SEV"]}
    result = resolve_autumn(CLASSIC, {"RUSSIA": ["A WAR", "A UKR"]}, owned, {"RUSSIA": orders})
    assert result.units == {"RUSSIA": ["A MOS", "A UKR", "A WAR", "F STP/NC"]}
    assert len(result.void) == 5


def test_a_missing_removal_takes_the_farthest_then_fleets():
    units = {"FRANCE": ["A PAR", "A PIC", "F ENG", "A BOH"]}
    result = resolve_autumn(CLASSIC, units, {"FRANCE": ["PAR", "BRE"]})
    assert result.units == {"FRANCE": ["A PAR", "A PIC"]}


def test_an_autumn_in_play():
    match = arranged(UNITS, ARSENALS).play_all(["done", "done"])
    assert (match.rules.names[match.player], match.labels) == ("Italy", ("A ROM", "A TRI"))
    match, _ = paste(match, "A Rome")
    match, remarks = paste(match, "F Budapest\nA Vienne")
    assert remarks == ['Line 1, "F Budapest" is void, since Budapest has no coast.']
    match = match.play("done")
    assert match.state.units == {
        "AUSTRIA": ["A VEN", "A VIE", "A VIE"],
        "ITALY": ["A TRI", "F ION"],
    }
    assert (match.state.year, match.state.season) == (1902, "spring")


def test_a_mixed_stack_chooses_the_type():
    units, arsenals = {"FRANCE": ["A BEL", "F BEL"]}, {"FRANCE": ["A PAR", "F BRE"]}
    assert "F BEL" in arranged(units, arsenals).play_all(["done", "fleet"]).state.arsenals["FRANCE"]
    assert resolve_autumn(Diplomacy, units, arsenals, types={"BEL": "F"}).gained == {
        "FRANCE": ["F BEL"]
    }


def test_clicks_and_pasted_text_are_the_same_moves():
    clicks = ["A VIE", "move", "GAL", "A BUD", "support", "VIE", "GAL", "F TRI", "hold"]
    match, remarks = paste(
        pg.Match(Diplomacy), "Autriche :\nA. Vie — Gal.\nA Bud S Vie-Gal\nF. Tri XXX"
    )
    assert (list(match.moves), remarks, match.player) == (clicks, [], 1)
    assert match.view(1).units == pg.Match(Diplomacy).state.units
    assert "GAL" not in match.story(1)


def test_pasting_keeps_what_it_can():
    text = "A VIE - PAR\nA BUD - Serbbia\nF TRI - ADR\nFrance:\nA PAR H"
    match, remarks = paste(pg.Match(Diplomacy), text)
    assert match.moves == ("F TRI", "move", "ADR")
    for words in ("cannot go from Vienna to Paris", "nearest reading is A BUD - SER", "left out"):
        assert words in " ".join(remarks)
    match, _ = paste(match.play("A VIE"), "A BUD - SER; A VIE - BOH")
    assert match.moves[3:] == ("A VIE", "move", "BOH", "A BUD", "move", "SER")
    assert "2 orders" in paste(pg.Match(Diplomacy), "A VIE H; A VIE - BOH")[1][0]


def test_a_convoy_and_a_flight_in_play():
    match = arranged(
        {"ENGLAND": ["A LON", "F NTH", "F ENG"], "FRANCE": ["A BEL"]}, {}, CLASSIC, "spring"
    )
    match, _ = paste(match, "A LON - BEL; F NTH C A LON - BEL; F ENG S A LON - BEL")
    match, remarks = paste(match.play("done"), "A BEL R LON")
    assert "cannot go from Belgium to London" in remarks[0]
    match, _ = paste(match, "A BEL - PIC")
    assert match.state.units["FRANCE"] == ["A PIC"]
    assert "by sea, 2 against 1" in match.state.last_season().why("LON")


def test_the_openings():
    house, classic = pg.Match(Diplomacy).state, pg.Match(CLASSIC).state
    assert (len(house.map.names), len(house.map.arsenals)) == (77, 36)
    assert (len(classic.map.names), len(classic.map.arsenals)) == (75, 34)
    assert house.arsenals["GERMANY"] == ["A BER", "A BON", "A MUN", "F KIE"]
    assert "F STP/NC" in house.units["RUSSIA"]
    assert "F STP/SC" in classic.units["RUSSIA"]
    assert "ICE" not in Diplomacy(iceland=False).map.names


def test_neutral_powers_hold():
    assert "Italy" not in Diplomacy(players=6).names
    rules = Diplomacy(players=5, max_years=1)
    assert rules.names == ("England", "France", "Germany", "Russia", "Turkey")
    assert pg.Match(rules).finish().state.units["ITALY"] == ["A ROM", "A VEN", "F NAP"]
    with pytest.raises(pg.ParameterError, match="5 to 7 players"):
        Diplomacy(players=3)


def test_the_endings():
    level = pg.Match(Diplomacy(max_years=1)).play_all(["done"] * 14)
    assert (level.ending, level.winners) == ("year_limit", (3, 5))
    match, _ = paste(
        pg.Match(Diplomacy(win_arsenals=5)).play_all(["done"] * 3), "A BON - HOL; done"
    )
    match = match.play_all(["done"] * 10)
    assert (match.ending, match.winners) == ("victory", (3,))


def test_other_maps():
    rules = Diplomacy().replace(board="three-powers", win_arsenals=7)
    assert rules.players == 3
    assert pg.Match(rules).finish(["general", "random", "random"]).winners == (0,)


def test_a_sketched_board_is_filled_in(tmp_path):
    sketch = boards.square_board(4, 4).copy()
    nx.set_node_attributes(sketch, {"a1": "Red", "d4": "Blue"}, "home")
    nx.set_node_attributes(sketch, {"a4": True, "d1": True}, "centre")
    sketch.nodes["b2"]["kind"] = "sea"
    rules = Diplomacy(board=sketch, max_years=3)
    assert (rules.names, rules.map.kinds["B1"], rules.map.kinds["A1"]) == (
        ("Red", "Blue"),
        "coast",
        "inland",
    )
    match = pg.Match(rules).finish("general")
    assert sorted(rules.map.arsenals) == ["A1", "A4", "D1", "D4"]
    assert " gains " in match.story()
    match.save(tmp_path / "match.json")
    assert pg.load(tmp_path / "match.json")._repr_html_() == match._repr_html_()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda board: board.nodes["PAR"].update(kind="town"), "'PAR' needs a \"kind\""),
        (lambda board: board.nodes["PAR"].update(unit="F PAR"), "one of A PAR"),
        (lambda board: board.nodes["PAR"].update(arsenal=False), "must be an arsenal"),
        (lambda board: board.edges["BRE", "MAO"].update(army=True), "one side is a sea"),
        (lambda board: board.edges["SPA", "MAO"].update(fleet=[["SPA", "MAO"]]), "pairs such as"),
        (lambda board: board.graph.update(straits=[["BLA", "CON"]]), "a strait lists"),
    ],
)
def test_a_faulty_map_is_refused(edit, cause):
    board = pg.load_board("europe").copy()
    edit(board)
    with pytest.raises(pg.PlaygroundError, match=cause):
        Diplomacy(board=board)


@pytest.mark.parametrize("preset", Diplomacy.presets)
def test_the_bot_beats_six_random_powers(preset):
    seatings = [["general" if s == seat else "random" for s in range(7)] for seat in range(7)]
    winners = [pg.Match(Diplomacy.preset(preset)).finish(bots).winners for bots in seatings]
    assert sum(found == (seat,) for seat, found in enumerate(winners)) >= 6


@pytest.mark.slow
def test_the_marshal_ends_with_more_arsenals_than_a_general_in_its_place():
    rules, gained = Diplomacy(max_years=4), []
    for seed in range(42):
        seat = seed % 7
        bots = ["marshal" if other == seat else "general" for other in range(7)]
        ends = [pg.Match(rules, seed).finish(table).state for table in (bots, "general")]
        gained.append(ends[0].score(seat) - ends[1].score(seat))
    assert statistics.mean(gained) > 2 * statistics.stdev(gained) / len(gained) ** 0.5


def test_marshals_vary_their_openings():
    ends = [pg.Match(Diplomacy(max_years=1), seed).finish("marshal").state for seed in range(12)]
    assert len({repr(end.last_units) for end in ends}) >= 10


def test_the_bot_supports_defends_and_convoys():
    lines = pg.Match(Diplomacy(max_years=6)).finish("general").lines()
    assert {"support", "convoy", "gains", "builds"} <= {line.clause for line in lines}
    assert any("holds, 2 against" in line.text for line in lines)


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_the_generic_bots_can_play(bot):
    match = pg.Match(Diplomacy(board="three-powers", max_years=1))
    for _ in range(2):
        match = match.step(bot)
    assert len(match.moves) == 2
    assert match.view(match.player).imagine(random.Random(0)).options == match.options
