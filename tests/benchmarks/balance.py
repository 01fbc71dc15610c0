"""The ledger, worth and the review on games that they were not built on."""

import playground as pg
from tests.benchmarks.harness import benchmark, seconds
from tests.benchmarks.strangers import deck_builder, worker_placement
from tests.lab.bazaar import Bazaar, Fair, truth


@benchmark("Cover of worth's intervals, all at once", "% of runs", at_least=95)
def cover(runs=200):
    def holds(row):
        barred, pushed = truth(row.option)
        return (
            row.barred_low <= barred <= row.barred_high
            and row.pushed_low <= pushed <= row.pushed_high
        )

    tables = (pg.worth(Bazaar, 400, "random", seed, workers=1).table for seed in range(runs))
    held = sum(all(map(holds, table.itertuples())) for table in tables)
    return 100 * held / runs, f"{held} of {runs} seeds, ten figures each"


@benchmark("Checking a deck-builder", "s", at_most=10)
def check():
    return seconds(lambda: pg.check(deck_builder.DeckBuilder))


class RichFair(deck_builder.DeckBuilder):
    """Its Fair gives three coins, and not one."""

    def gain(self, seat, name):
        super().gain(seat, name)
        if name == "Fair" and self.discards[seat]:
            self.discards[seat][-1].coins = 3


class CheapHuts(worker_placement.Village):
    """Its hut scores nine points, and not three."""

    def choose(self, player, options, prompt):
        space = super().choose(player, options, prompt)
        self.points[player] += 6 * (space == "hut")
        return space


def planted(game):
    def measure():
        found = []
        time = seconds(lambda: found.extend(pg.review(game).findings))
        return time, " ".join(finding.sentence for finding in found) or "no finding"

    return measure


for game in (RichFair, CheapHuts):
    title = f"Default review of {game.__name__}, with a planted flaw, training included"
    benchmark(title, "s", at_most=180)(planted(game))


@benchmark("False alarms in reviews of a fair market", "% of runs", at_most=5)
def false_alarms(runs=20):
    """No choice matters in it, so to call it luck is no false alarm."""
    reviews = (pg.review(Fair, seed, effort=0.5) for seed in range(1, runs + 1))
    alarms = sum(any(found.kind != "luck" for found in review.findings) for review in reviews)
    return 100 * alarms / runs, f"{alarms} of {runs} seeds"
