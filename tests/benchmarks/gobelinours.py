import playground as pg
from playground.games import Gobelinours
from tests.benchmarks.harness import benchmark, games_per_second
from tests.benchmarks.rotation import wins_against


@benchmark("Gobelinours, random play", "games/s", at_least=600)
def random_play():
    return games_per_second(Gobelinours(), 2000)


@benchmark("Gobelinours, the hoarder against three random seats", "% wins")
def hoarder():
    return wins_against("random", Gobelinours(), "hoarder", 100)


@benchmark("Gobelinours, search(100) against three random seats", "% wins", at_least=60)
def search(games_per_seat=10):
    return wins_against("random", Gobelinours(), pg.SearchBot(100), games_per_seat)
