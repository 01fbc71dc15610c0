import playground as pg
from playground.games import Fronde
from tests.benchmarks.harness import benchmark, games_per_second
from tests.benchmarks.rotation import wins_against


@benchmark("Fronde, random play", "games/s")
def random_play():
    return games_per_second(Fronde(), 2000)


@benchmark("Fronde, search(100) against random", "% wins", at_least=75)
def search():
    return wins_against("random", Fronde(), pg.SearchBot(100), 20)
