import numpy as np

import playground as pg
from playground.games import Fronde
from playground.lab import estimates
from tests.benchmarks.harness import benchmark, games_per_second


@benchmark("Fronde, random play", "games/s")
def random_play():
    return games_per_second(Fronde(), 2000)


@benchmark("Fronde, search(100) against random, seats rotated", "% won", at_least=75)
def search_against_random(games=40):
    wins = []
    for seat in (0, 1):
        bots = [pg.SearchBot(100) if other == seat else "random" for other in (0, 1)]
        table = pg.playtest(Fronde, games // 2, bots, seed=seat, workers=1).table
        wins += [seat in winners for winners in table.winners]
    rate = estimates.share(np.array(wins, float))
    return 100 * rate.value, f"95% interval {rate.interval}, {games} games"
