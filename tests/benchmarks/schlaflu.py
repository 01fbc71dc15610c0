from playground.games import Schlaflu
from tests.benchmarks.harness import benchmark, games_per_second


@benchmark("Schlaflu, random play on grid5", "games/s", at_least=1000)
def fixed_board():
    return games_per_second(Schlaflu(board="grid5"), 3000)


@benchmark("Schlaflu, random play, a new board each game", "games/s", at_least=300)
def new_boards():
    return games_per_second(Schlaflu(), 1000)
