import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import playground as pg
from playground.games import Diplomacy
from playground.hosting import server
from tests.benchmarks.harness import benchmark, seconds
from tests.hosting.devices import Phone
from tests.toys import Pig


def tap_times(rules, taps):
    """Time each tap until the last screen that it changes has its news. Seats tap at random."""
    dice, times, rate, server.RATE = Random(0), [], server.RATE, 10**6
    with tempfile.TemporaryDirectory() as folder:
        table = pg.host(rules, seed=0, journal=folder)
        phones = [Phone(link) for link in table.links.values()]
        while len(times) < taps and not table.match.over:
            phone = dice.choice([x for x in phones if x.options or "confirm" in x.page["plan"]])
            request = (
                ("option", dice.randrange(len(phone.options))) if phone.options else ("confirm",)
            )
            start = time.perf_counter()
            phone.send(*request)
            for other in phones:  # The host answers in turn, so each has its news before this echo.
                other.socket.send(json.dumps(None))
            for other in phones:
                while "notice" not in other.read():
                    pass
            times.append(1000 * (time.perf_counter() - start))
        table.close()
    server.RATE = rate
    most = statistics.quantiles(times, n=20)[-1]
    return (
        most,
        f"19 taps in 20; median {statistics.median(times):.0f}, slowest {max(times):.0f} ms",
    )


@benchmark("Hosted Pig for six, tap to every screen, with the journal on", "ms", at_most=100)
def tapping():
    return tap_times(Pig(players=6), 300)


@benchmark("Hosted Diplomacy for seven, the same", "ms", at_most=100)
def tapping_orders():
    return tap_times(Diplomacy(), 400)


class Catalogue(Pig):
    def setup(self):
        super().setup()
        text = "Draw two cards, then discard one unless you hold the crown. "
        self.deck = pg.Zone(
            pg.Card(f"Card {n}", cost=n, text=text * (1 + n % 6)) for n in range(200)
        )


@benchmark("A kit of 200 different cards", "s", at_most=5)
def printing():
    with tempfile.TemporaryDirectory() as folder:
        return seconds(lambda: pg.print_and_play(Catalogue, Path(folder, "kit.pdf")))
