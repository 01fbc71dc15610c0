"""What holds under every mix of parameters, on crowded random positions."""

import itertools
import random

import pytest

import playground as pg
from playground.games.diplomacy import Diplomacy, resolve_autumn, resolve_moves, resolve_retreats
from playground.games.diplomacy.orders.lists import read_units

SWITCHES = {
    name: (getattr(Diplomacy(), name), value)
    for name, value in Diplomacy.presets["classic"].items()
}
MIXES = [
    dict(zip(SWITCHES, values, strict=True)) for values in itertools.product(*SWITCHES.values())
]
CORNERS = [
    "NTH ENG SKA HEL NWG LON YOR WAL BEL HOL PIC BRE DEN NWY SWE KIE RUH BUR",
    "BLA AEG ION EAS CON BUL GRE SMY ANK RUM SER SEV ALB",
]


def crowd(rules, rng):
    """Fill a corner of the map with three powers, and give orders that mostly fit one another."""
    map, units = rules.map, {}
    for region in rng.choice(CORNERS).split():
        power = rng.choice(map.powers[:3])
        fits = [
            f"{k} {p}" for k in "AF" for p in (region, *map.places[region]) if p in map.moves[k]
        ]
        count = rng.choice([0, 1, 1, 1, 1, 1, 1 + 2 * rules.terms.stacking])
        units.setdefault(power, []).extend(rng.choices(fits, k=count))
    position, orders, moves = read_units(rules.terms, units), {}, []
    for unit in rng.sample(position.units, len(position.units)):
        helps = [f"S {move} - {to}" for move, to in moves if to in position.reach(unit)]
        helps += [f"S {region}" for region in position.reach(unit)[:1]]
        helps += [f"C {move} - {to}" for move, to in moves if unit.region in map.seas[to]] * 2
        if rng.random() < 0.5:
            to = rng.choice([*position.moves(unit), *position.landings(unit)])
            moves.append((unit, to[:3]))
            helps = [f"- {to}", f"- {to} VIA"]
        orders.setdefault(unit.power, []).append(f"{unit} {rng.choice(helps)}")
    return units, orders


def shuffled(lists, rng):
    return {p: rng.sample(lists[p], len(lists[p])) for p in rng.sample(list(lists), len(lists))}


def count(lists):
    return sum(map(len, lists.values()))


@pytest.mark.parametrize("combat", SWITCHES["combat"])
def test_every_mix_keeps_powers_apart_and_ignores_the_order_of_listing(combat):
    rng, fled = random.Random(0), 0
    for mix in (mix for mix in MIXES if mix["combat"] == combat):
        rules = Diplomacy(**mix)
        units, orders = crowd(rules, rng)
        moves = resolve_moves(rules, units, orders)
        again = resolve_moves(rules, shuffled(units, rng), shuffled(orders, rng))
        assert (again.units, again.dislodged, str(again)) == (
            moves.units,
            moves.dislodged,
            str(moves),
        )
        assert count(moves.units) + count(moves.dislodged) == count(units)

        options = moves.retreat_options
        flights = {
            power: [f"{unit} R {rng.choice(options[unit])}" for unit in beaten if options[unit]]
            for power, beaten in moves.dislodged.items()
        }
        flight = resolve_retreats(moves, flights)
        assert flight.void == {}
        assert flight.units == resolve_retreats(again, shuffled(flights, rng)).units
        fled += count(flight.units) - count(moves.units)

        homes = {power: rules.map.homes[power] for power in rules.powers}
        autumn = resolve_autumn(rules, flight.units, homes)
        assert all(
            len(autumn.units[power]) <= len(autumn.arsenals[power]) for power in autumn.units
        )
        for result in (moves, flight, autumn):
            position = read_units(rules.terms, result.units)
            for here in position.at.values():
                assert len({unit.power for unit in here}) == 1
                assert len(here) == 1 or (mix["stacking"] and combat != "classic")
    assert fled > 100


@pytest.mark.slow
def test_games_end_under_mixed_parameters():
    for seed, mix in enumerate(random.Random(1).sample(MIXES, 24)):
        rules = Diplomacy(**mix, players=5 + seed % 3, max_years=3)
        match = pg.Match(rules, seed).finish(
            (["general", "random", "marshal", "random"] * 2)[: rules.players]
        )
        assert (match.ending, match.turns) == ("year_limit", 6)
        assert "is void" not in "".join(
            line.text for line in match.lines() if line.clause == "flight"
        )
