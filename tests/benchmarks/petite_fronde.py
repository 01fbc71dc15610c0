import playground as pg
from playground.games import PetiteFronde
from tests.benchmarks.harness import benchmark, games_per_second
from tests.benchmarks.rotation import wins_against


@benchmark("Petite Fronde, random play", "games/s")
def random_play():
    return games_per_second(PetiteFronde(), 2000)


@benchmark("Petite Fronde, the courtier against three random seats", "% wins")
def courtier():
    return wins_against("random", PetiteFronde(), "courtier", 100)


@benchmark("Petite Fronde, search(100) against three random seats", "% wins", at_least=40)
def search(games_per_seat=25):
    return wins_against("random", PetiteFronde(), pg.SearchBot(100), games_per_seat)
