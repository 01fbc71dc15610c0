"""The DATC, real games and Francqueville's example, from the data kept beside the repository."""

import json
from pathlib import Path

import pytest

import playground as pg
from playground.games.diplomacy import Diplomacy, resolve_autumn, resolve_moves, resolve_retreats

DATA = Path(__file__).parents[3].parent / "shared" / "diplomacy"
CLASSIC = Diplomacy.preset("classic")

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/diplomacy is absent")


def load(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


def tidy(lists):
    return {power: sorted(items) for power, items in lists.items() if items}


def judge(case):
    if case["phase"] == "movement":
        return resolve_moves(CLASSIC, units=case["units"], orders=case["orders"])
    if case["phase"] == "retreat":
        return resolve_retreats(resolve_moves(CLASSIC, **case["previous"]), orders=case["orders"])
    return resolve_autumn(CLASSIC, case["units"], case["centers"], case["orders"], captures=False)


@pytest.mark.parametrize("phase", ["movement", "retreat", "adjustment"])
@pytest.mark.parametrize("name", ["datc.json", "real_games.json"])
def test_every_undisputed_case(name, phase):
    cases = [case for case in load(name) if case["phase"] == phase and not case.get("disputed")]
    wrong = {}
    for case in cases:
        result = judge(case)
        expected = tidy(case["expect_units"]), tidy(case["expect_dislodged"]), []
        words = str(result)
        if (result.units, result.dislodged, result.remarks) != expected:
            wrong[case["id"]] = words
    assert len(cases) > 15
    assert wrong == {}


@pytest.mark.parametrize("notation", ["orders_as_written", "orders"])
def test_francquevilles_example(notation):
    example = load("francqueville_example.json")
    choices, expected = example["choices"], example["after_combat"]
    moves = resolve_moves(Diplomacy(), example["units"], example[notation])
    assert moves.remarks == []
    assert {e.subject for e in moves.explanations} >= {
        order for orders in example["orders"].values() for order in orders
    }
    assert list(moves.void) == expected["void"]
    assert moves.broken == expected["broken"]
    assert moves.dislodged == expected["dislodged"]
    assert moves.retreat_options == expected["retreat_options"]
    assert expected["failed_attacks"] == {
        battle.region: {"attack": battle.forces[0][1], "defence": battle.defence}
        for battle in moves.battles
        if battle.winner is None
    }

    units = resolve_retreats(moves, choices["retreats"]).units
    assert units == example["after_phase_4"]["units"]

    autumn = resolve_autumn(Diplomacy(), units, example["arsenals"], choices["removals"])
    assert {key: getattr(autumn, key) for key in example["after_phase_5"]} == example[
        "after_phase_5"
    ]
    built = resolve_autumn(Diplomacy(), autumn.units, autumn.arsenals, choices["builds"])
    assert "F STP/SC" in built.units["RUSSIA"]


def test_francquevilles_example_pasted_into_a_game():
    example = load("francqueville_example.json")

    def edit(state):
        state.units, state.arsenals, state.season = example["units"], example["arsenals"], "autumn"

    choices = example["choices"]
    texts = {
        "orders": example["orders_as_written"],
        "flight": choices["retreats"],
        "losses": choices["removals"],
    }
    match = pg.Match(Diplomacy).arrange(edit)
    while (view := match.view(match.player)).phase != "builds":
        lines = [*texts[view.phase][view.about.power], "done"]
        match = match.play_all(moves := view.read_moves("\n".join(lines))[0])
        assert moves
    assert view.units == example["after_phase_5"]["units"]
    assert view.arsenals == example["after_phase_5"]["arsenals"]
    assert "Denmark is lost twice" in match.story()
    assert "Norway is lost twice" in match.story()
