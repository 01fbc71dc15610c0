"""The few ways of playing that games fall into: clusters of seats that took the same options."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

from playground.lab.data import estimates
from playground.lab.data.estimates import Estimate
from playground.lab.data.measures import Array
from playground.lab.ledger.tally import Tallied
from playground.lab.options import Option

MOST_OPTIONS, MOST_WAYS, FEWEST_SEATS, COMPARED = 40, 4, 40, 600
DISTINCT = 0.35  # The least silhouette at which clusters are more than slices of one cloud.
SMALLEST = 0.05  # Of all seats, in one way.
MARKED = 1.5  # Times as often as the others, for an option to mark a way.


class Way(NamedTuple):
    more: list[Option]
    less: list[Option]
    share: float  # Of all seats.
    wins: Estimate


def ways_in(tallies: Sequence[Tallied], wins: Array) -> list[Way]:
    """Find the ways, commonest first. `wins` has a row a game and a column a seat."""
    taken: Counter[Option] = Counter()
    for tally in tallies:
        taken.update({option: sum(line.taken) for option, line in tally.options.items()})
    options = [option for option, _ in (+taken).most_common(MOST_OPTIONS)]
    if len(options) < 2 or wins.size < FEWEST_SEATS:
        return []
    counts = np.array([_counts(t, options, seat) for t in tallies for seat in range(wins.shape[1])])
    played = counts.any(axis=1)
    counts, results = counts[played], wins.ravel()[played]
    shares = counts / counts.sum(axis=1, keepdims=True)  # A long game is no way of playing.
    found, clusters = [], _clusters(np.sqrt(shares))
    for members in (clusters == cluster for cluster in np.unique(clusters) if clusters.any()):
        own, others = shares[members].mean(axis=0), shares[~members].mean(axis=0)
        order = np.argsort(np.sqrt(others) - np.sqrt(own), kind="stable")
        more = [options[n] for n in order[:3] if own[n] > MARKED * others[n] + 0.01]
        less = [options[n] for n in order[::-1][:2] if others[n] > MARKED * own[n] + 0.01]
        found.append(Way(more, less, members.mean(), estimates.share(results[members])))
    return sorted(found, key=lambda way: -way.share)


def _counts(tally: Tallied, options: list[Option], seat: int) -> list[int]:
    return [tally.options[x].takers[seat] if x in tally.options else 0 for x in options]


def _clusters(points: Array) -> Array:
    """Give each point its cluster, by k-means with the best silhouette; or 0 to all."""
    best, found = DISTINCT, np.zeros(len(points), int)
    for count in range(2, min(MOST_WAYS, len(np.unique(points, axis=0))) + 1):
        for start in range(3):
            with warnings.catch_warnings(action="ignore"):  # An empty cluster is a small one.
                _, labels = kmeans2(points, count, 20, minit="++", seed=start)
            if np.bincount(labels, minlength=count).min() < SMALLEST * len(points):
                continue
            if (score := _silhouette(points[:COMPARED], labels[:COMPARED])) > best + 1e-9:
                best, found = score, labels
    return found


def _silhouette(points: Array, labels: Array) -> float:
    distances, kinds = cdist(points, points), np.unique(labels)
    means = np.column_stack([distances[:, labels == kind].mean(axis=1) for kind in kinds])
    is_own = labels[:, None] == kinds
    own, nearest = means[is_own], np.where(is_own, np.inf, means).min(axis=1)
    return float(np.mean((nearest - own) / np.maximum(np.maximum(nearest, own), 1e-12)))
