"""Which is the stronger bot to ask: a small search, or the game's own rule of thumb?"""

import playground as pg
from playground import games
from tests.benchmarks.harness import benchmark
from tests.benchmarks.rotation import wins_against


def declare(game):
    rules, own = game(), next(iter(game.bots))
    title = f"{game.__name__}, search(40) against the {own} bot"
    games_per_seat = 60 // rules.players
    benchmark(title, "% wins")(lambda: wins_against(own, rules, pg.SearchBot(40), games_per_seat))


for name in games.__all__:
    if name != "Diplomacy":  # There, search takes seconds for each click.
        declare(getattr(games, name))
