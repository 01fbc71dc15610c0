import random
import statistics

import playground as pg
from tests.benchmarks.harness import bare_games_per_second, benchmark, raw_games_per_second, seconds
from tests.toys import Endless, TicTacToe

NO_PEER = "OpenSpiel is not installed"


def open_spiel(name):
    try:
        import open_spiel.python.games.tic_tac_toe  # noqa: F401
        import pyspiel
    except ImportError:
        return None
    return pyspiel.load_game(name)


def in_turns(a, b, rounds=21):
    """Measure two things by turns, as the core's speed drifts. Give the medians of a/b, a and b."""
    pairs = [(a(), b()) for _ in range(rounds)]
    return map(statistics.median, zip(*((x / y, x, y) for x, y in pairs), strict=True))


def peer_games_per_second(game, games):
    def play():
        rng = random.Random(0)
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))

    return games / seconds(play)


@benchmark("Random tic-tac-toe, against OpenSpiel's Python game", "times", at_least=8)
def random_play():
    if not (python := open_spiel("python_tic_tac_toe")):
        return float("nan"), NO_PEER
    ratio, ours, theirs = in_turns(
        lambda: raw_games_per_second(TicTacToe(), 10_000),
        lambda: peer_games_per_second(python, 1000),
    )
    native, bare = peer_games_per_second(open_spiel("tic_tac_toe"), 50_000), bare_games_per_second()
    rates = f"ours {ours:,.0f}, its Python {theirs:,.0f}, its C++ {native:,.0f}, bare {bare:,.0f}"
    return ratio, f"games/s: {rates}"


@benchmark("Search on tic-tac-toe, against OpenSpiel's Python MCTS", "times", at_least=10)
def search(solve=False):
    if not (game := open_spiel("python_tic_tac_toe")):
        return float("nan"), NO_PEER
    from open_spiel.python.algorithms import mcts

    peer = mcts.MCTSBot(game, 2, 1000, mcts.RandomRolloutEvaluator(1), solve=solve)
    state, match, found = game.new_initial_state(), pg.Match(TicTacToe), []
    for cell in (4, 0, 2, 6, 3, 5):  # The first six decisions of a well-played game.
        ratio, theirs, ours = in_turns(
            lambda: 1000 * seconds(lambda: peer.step(state)),
            lambda at=match: 1000 * seconds(lambda: at.step(pg.SearchBot(1000)), 5),
            rounds=11,
        )
        found.append((ratio, f"{ours:.0f} against {theirs:.0f}"))
        state.apply_action(cell)
        match = match.play(cell)
    ratios, times = zip(*found, strict=True)
    return min(ratios), f"the worst of six moves; best {max(ratios):.0f}; ms: {', '.join(times)}"


@benchmark("The same search, if OpenSpiel's may stop once it has solved the position", "times")
def search_against_a_solver():
    return search(solve=True)


@benchmark("Tic-tac-toe games in 100 that search(1000) loses to random", "games", at_most=0)
def search_strength():
    bots = [pg.SearchBot(1000), "random"]
    first, second = pg.playtest(TicTacToe, 50, bots), pg.playtest(TicTacToe, 50, bots[::-1])
    return 50 * (first.win_rate(1).value + second.win_rate(0).value), "50 games from each seat"


@benchmark("Going to any move of a 2,000-move match", "ms", at_most=100)
def rewinding():
    match = pg.Match(Endless).play_all([1, 2] * 1000)
    bench = pg.workbench(match, seats=["person", "person"], journal=False)
    slowest = max(
        seconds(lambda n=n: bench._screen.table.go_to_stop(n)) for n in range(0, 2001, 100)
    )
    alone = max(seconds(lambda n=n: match.at(n)) for n in range(0, 2001, 100))
    bench.close()
    return (
        1000 * slowest,
        f"in the workbench, slowest of 21; `match.at` alone {1000 * alone:.1f} ms",
    )
