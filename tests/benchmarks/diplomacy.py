"""The comparison needs ../shared/diplomacy, and the package `diplomacy` on PYTHONPATH."""

import json
import math
import statistics
from pathlib import Path

import playground as pg
from playground.games.diplomacy import Diplomacy, resolve_moves
from tests.benchmarks.harness import benchmark, seconds
from tests.benchmarks.rotation import wins_against
from tests.hands import press, push, text

REAL_GAMES = Path(__file__).parents[2].parent / "shared" / "diplomacy" / "real_games.json"


@benchmark(
    "Diplomacy, classic movement phases, against the package `diplomacy`", "times", at_least=5
)
def against_the_peer():
    """Both go from units and orders as text to the units afterwards. The peer's game is reused."""
    try:
        from diplomacy import Game
    except ImportError:
        return math.nan, "not run: the package `diplomacy` is absent"
    if not REAL_GAMES.exists():
        return math.nan, "not run: ../shared/diplomacy is absent"
    cases = json.loads(REAL_GAMES.read_text(encoding="utf-8"))
    cases = [case for case in cases if case["phase"] == "movement" and not case.get("disputed")]
    rules, game, judging = Diplomacy.preset("classic"), Game(), []

    def ours():
        for case in cases:
            result = resolve_moves(rules, case["units"], case["orders"])
            assert result.units == case["expect_units"]
            assert result.dislodged == case["expect_dislodged"]

    def theirs():
        for case in cases:
            game.set_current_phase("S1901M")
            game.clear_units()
            for power, units in case["units"].items():
                game.set_units(power, units)
            for power, orders in case["orders"].items():
                game.set_orders(power, orders)
            judging.append(seconds(game.process))
            standing = {
                p: sorted(u for u in us if "*" not in u) for p, us in game.get_units().items()
            }
            assert {p: units for p, units in standing.items() if units} == case["expect_units"]

    ours_ms, theirs_ms = (1000 * seconds(work, 3) / len(cases) for work in (ours, theirs))
    alone = f"{1000 * statistics.mean(judging):.2f} in its process()"
    remark = f"{len(cases)} phases: {ours_ms:.2f} ms against {theirs_ms:.2f}, of which {alone}"
    return theirs_ms / ours_ms, remark


@benchmark("Diplomacy, a ten-year game of seven bots", "ms", at_most=2000)
def bot_game():
    games = [Diplomacy.preset(preset, win_arsenals=36) for preset in Diplomacy.presets]
    matches = [pg.Match(rules, seed) for rules in games for seed in range(3)]
    times = [seconds(lambda match=match: match.finish("general")) for match in matches]
    return 1000 * max(times), f"slowest of {len(times)}"


@benchmark("Diplomacy, one bot alone ahead of six random powers", "%", at_least=80)
def bot_strength():
    wins = [
        pg.playtest(Diplomacy.preset(preset), 10, bots, seed=seat, workers=1).table.winners
        for preset in Diplomacy.presets
        for seat in range(7)
        for bots in [["general" if other == seat else "random" for other in range(7)]]
    ]
    alone = [tuple(winners) == (n % 7,) for n, column in enumerate(wins) for winners in column]
    return 100 * statistics.mean(alone), f"{len(alone)} games, each seat and preset in turn"


@benchmark("Diplomacy, four years, a marshal against six generals", "% wins")
def marshal_strength():
    return wins_against("general", Diplomacy(max_years=4), "marshal", 30)


@benchmark("Diplomacy, click to new picture", "ms", at_most=150)
def clicking():
    """Click through a season in the middle of a game, with its combat."""
    match = pg.Match(Diplomacy, seed=1).finish("general")
    start = next(line.move for line in match.lines() if line.turn == 12)
    bench, times = pg.workbench(match.at(start), seats=["person"] * 7), []
    for move in match.moves[start : start + 150]:
        index = bench.match.labels.index(move)
        times.append(seconds(lambda index=index: press(bench, "moves", "option", index)))
        if "Confirm" in text(bench, "plan"):
            times.append(seconds(lambda: push(bench, "plan", "Confirm")))
            bench.viewer = bench.match.player  # The screen is passed on.
    assert (bench.error, bench.match.moves) == (None, match.moves[: start + 150])
    bench.close()
    usual = 1000 * statistics.median(times)
    return 1000 * max(times), f"slowest of {len(times)}; median {usual:.0f} ms"
