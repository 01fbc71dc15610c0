import playground as pg
from playground.games import GrandeFronde
from tests.benchmarks.harness import benchmark, games_per_second


@benchmark("Grande Fronde, random play", "games/s", at_least=150)
def as_written():
    return games_per_second(GrandeFronde(), 1000)


@benchmark("Grande Fronde, random campaigns", "campaigns/s")
def legacy():
    return games_per_second(GrandeFronde.preset("legacy"), 500)


@benchmark("Grande Fronde, 2,000 random games a preset", "clauses never used", at_most=0)
def unused_clauses():
    presets = GrandeFronde.presets
    used = {
        name: pg.playtest(GrandeFronde.preset(name), 2000, workers=1).clauses for name in presets
    }
    unused = [f"{name}: {clause}" for name in used for clause, n in used[name].items() if not n]
    return len(unused), ", ".join(unused)
