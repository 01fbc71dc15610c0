import numpy as np
import pytest
from scipy.stats import binom, binomtest

from playground.lab.data import estimates

RUNS = 1000


def coverage(draw, estimate, truth):
    rng = np.random.default_rng(0)
    found = [estimate(draw(rng)) for _ in range(RUNS)]
    return sum(e.low <= truth <= e.high for e in found) / RUNS


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (1, 1), (216, 400)])
def test_a_count_gets_clopper_and_pearsons_interval(wins, games):
    estimate = estimates.share([1] * wins + [0] * (games - wins))
    assert (estimate.low, estimate.high) == pytest.approx(binomtest(wins, games).proportion_ci())


@pytest.mark.parametrize("games", [5, 30, 400])
def test_shares_cover_every_truth(games):
    found = [estimates.share([1] * k + [0] * (games - k)) for k in range(games + 1)]
    for truth in (0.001, 0.01, 0.03, 0.2, 0.5, 0.97):
        chances = binom.pmf(range(games + 1), games, truth)
        covered = sum(p for p, e in zip(chances, found, strict=True) if e.low <= truth <= e.high)
        assert 0.95 <= covered <= (0.98 if games == 400 and 0.1 < truth < 0.9 else 1.001)


LAWS = {
    "normal": (lambda rng, n: rng.normal(-3, 2, n), -3),
    "game lengths": (lambda rng, n: rng.geometric(0.1, n), 10),
    "rare counts": (lambda rng, n: rng.poisson(0.03, n), 0.03),
    "skewed": (lambda rng, n: rng.lognormal(0, 1, n), np.exp(0.5)),
}


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("games", [8, 40, 2000])
def test_means_cover_the_truth(law, games):
    draw, truth = LAWS[law]
    covered = coverage(lambda rng: draw(rng, games), estimates.mean, truth)
    assert 0.93 <= covered <= (0.98 if games == 2000 else 1)


@pytest.mark.parametrize("games", [10, 1000])
def test_split_wins_and_paired_changes_cover_the_truth(games):
    most = 0.98 if games == 1000 else 1
    split = coverage(
        lambda rng: rng.choice([0, 0.5, 1], games, p=[0.2, 0.7, 0.1]), estimates.share, 0.45
    )
    paired = coverage(
        lambda rng: rng.random(games),
        lambda luck: estimates.change(luck < 0.4, luck < 0.5, is_share=True),
        0.1,
    )
    assert 0.93 <= split <= most
    assert 0.93 <= paired <= most


@pytest.mark.parametrize(
    ("estimate", "headline"),
    [
        (estimates.mean([36] * 400), "36"),
        (estimates.mean([35, 36] * 200), "35.5"),
        (estimates.share([0] * 4000), "0%"),
        (estimates.share([1] + [0] * 3999), "0.0%"),
    ],
)
def test_only_an_exact_whole_number_is_written_without_decimals(estimate, headline):
    assert estimate.headline == headline
