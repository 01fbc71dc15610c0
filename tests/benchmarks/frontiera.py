import playground as pg
from playground.games import Frontiera
from tests.benchmarks.harness import benchmark, games_per_second


@benchmark("Frontiera, random play", "games/s", at_least=900)
def random_play():
    return games_per_second(Frontiera(), 3000)


@benchmark("Frontiera, clauses unused in 2,000 random games of each preset", "", at_most=0)
def unused_clauses():
    unused, remarks = 0, []
    for preset in Frontiera.presets:
        clauses = pg.playtest(Frontiera.preset(preset), 2000, workers=1).clauses
        unused += list(clauses.values()).count(0)
        rarest = min(clauses, key=clauses.get)
        remarks.append(f"{preset}: the rarest is {rarest}, in {clauses[rarest]} games")
    return unused, "; ".join(remarks)
