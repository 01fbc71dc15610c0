"""How well `pg.train` learns: each game's trained bot against a scripted one.

    python -m tests.benchmarks.learning [game ...] [--seeds 0 1 2] [--games 200] [--effort 1]

It takes too long to be among the other benchmarks, so it is run by itself.
"""

import argparse
import time
from typing import NamedTuple

import playground as pg
from playground import games
from playground.lab.data.estimates import share
from playground.lab.data.statistics import first_bots_wins
from playground.lab.playtest import play
from playground.lab.running.runner import Runner
from playground.lab.tournament import challenge
from tests.benchmarks.strangers import (
    auction,
    cooperative,
    deck_builder,
    dice_bidding,
    kuhn,
    pig,
    tile_laying,
    tricks,
    worker_placement,
)

SEED = 1000  # Of the games that measure: no training uses it.


class Target(NamedTuple):
    game: type
    rival: object
    least: float | None
    times: int = 1  # The games that measure, where the goal is close to the best possible.


def bundled(game, fair_share=0.75):
    return Target(game, next(iter(game.bots)), fair_share and fair_share / game().players)


TARGETS = [
    bundled(games.Gobelinours),
    bundled(games.PetiteFronde),
    bundled(games.Frontiera),
    bundled(games.Schlaflu),
    bundled(games.Fronde),
    Target(deck_builder.DeckBuilder, deck_builder.banker, 1 / 2),
    Target(worker_placement.Village, worker_placement.steward, 1 / 3),
    Target(dice_bidding.DiceBidding, dice_bidding.reckoner, 0.4),
    Target(tile_laying.Mosaic, tile_laying.tiler, 0.4),
    Target(cooperative.Wildfire, cooperative.ranger, None),
    Target(pig.Pig, pig.hold_at_20, 0.47, times=5),
    Target(kuhn.KuhnPoker, "the exact best reply", None),
    Target(auction.Auction, auction.dealer, None),
    Target(tricks.Tricks, tricks.partner, None),
    bundled(games.GrandeFronde, None),
    bundled(games.Diplomacy, None),
]


def wins_against(game, bot, rival, count, workers):
    """Give a bot's share of wins, from each seat in turn. In partnerships it plays a whole pair."""
    if game is tricks.Tricks:
        won = []
        for side, bots in enumerate([[bot, rival] * 2, [rival, bot] * 2]):
            played = pg.playtest(game, count // 2, bots, SEED + side, workers=workers)
            won += [side in winners for winners in played.table.winners]
        return share(won)
    (results,) = play(Runner(SEED, workers, None), [challenge(game(), bot, rival)], count)
    return first_bots_wins(results).estimate()


def measure(target, bot, count, workers):
    """Give the figure, the goal, and whether that is met."""
    game, rival, least, times = target
    count *= times
    if game is kuhn.KuhnPoker:
        loss = kuhn.loss_to_best_reply(bot)
        return f"loses {loss:.3f} chip a hand", "under 0.1", loss < 0.1
    if game is cooperative.Wildfire:
        teams = (pg.playtest(game, count, each, SEED, workers=workers) for each in (bot, rival))
        wins, scripted = (share(team.table.winners.map(bool)) for team in teams)
        least, goal = scripted.value / 2, f"half of {scripted.headline}"
    else:
        count += -count % game().players
        wins, goal = (
            wins_against(game, bot, rival, count, workers),
            f"{least:.1%}" if least else "none",
        )
    figure = f"{wins.value:.1%} ({wins.interval}, {wins.games} games)"
    return figure, goal, wins.value >= (least or 0)


def row(target, seed, asked):
    wall, cpu = time.perf_counter(), time.process_time()
    bot = pg.train(target.game, asked.effort, seed, workers=asked.workers)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    if asked.keep:
        bot.save(f"{asked.keep}/{target.game.__name__}-{seed}.json")
    figure, goal, met = measure(target, bot, asked.games, asked.workers)
    rival = getattr(target.rival, "__name__", target.rival)
    took = f"{cpu:.0f} s of CPU" if asked.workers == 1 else f"{wall:.0f} s"
    goal += "" if met else " **missed**"
    return (
        f"| {target.game.__name__} | {rival} | {seed} | {figure} | {goal} | {bot.method} | {took} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="the games to train for; by default, all")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--workers", type=int, help="with 1, the times are of the CPU")
    parser.add_argument("--keep", help="a folder in which to save the bots")
    asked = parser.parse_args()
    by_name = {target.game.__name__.lower(): target for target in TARGETS}
    if unknown := [name for name in asked.names if name.lower() not in by_name]:
        parser.error(f"there is no game {unknown[0]}. Choose among: {', '.join(by_name)}")
    print("| Game | Against | Seed | Result | Goal | Learnt by | Training |\n" + "|---" * 7 + "|")
    for seed in asked.seeds:
        for name in asked.names or by_name:
            print(row(by_name[name.lower()], seed, asked), flush=True)


if __name__ == "__main__":
    main()
