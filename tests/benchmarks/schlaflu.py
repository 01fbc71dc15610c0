import playground as pg
from playground.games import Schlaflu
from tests.benchmarks.harness import benchmark, games_per_second
from tests.benchmarks.rotation import wins_against


@benchmark("Schlaflu, random play on grid5", "games/s", at_least=1000)
def fixed_board():
    return games_per_second(Schlaflu(board="grid5"), 3000)


@benchmark("Schlaflu, random play, a new board each game", "games/s", at_least=300)
def new_boards():
    return games_per_second(Schlaflu(), 1000)


@benchmark("Schlaflu, search(100) against random", "% wins", at_least=70)
def search():
    return wins_against("random", Schlaflu(board="grid5"), pg.SearchBot(100), 15)


@benchmark("Schlaflu, greedy against random", "% wins")
def greedy():
    return wins_against("random", Schlaflu(), "greedy", 50)
