"""A comparison that can be read while its games are still being played."""

from playground.lab.compare import Comparison
from playground.lab.playtest import Playtest
from playground.lab.running.batches import Games, Trial, Workload
from playground.lab.running.jobs import CURRENT_JOB, Progress
from playground.lab.running.runner import seeds_for
from playground.lab.running.workers import play_batches


def play_live(
    before: Trial, after: Trial, games: int, known: Playtest | None
) -> Playtest | Comparison:
    """Play changed rules beside their baseline, and report the results so far to the present job.

    `known` is an earlier playtest, which is not played again if it is the baseline's.
    """
    seeds, job = seeds_for(0, games), CURRENT_JOB.get()
    reused = known._games if known and known._trial == before and len(known) >= games else None
    trials = [after] if reused or before == after else [after, before]
    played = [Games() for _ in trials]
    baseline = reused if reused and before != after else played[-1]

    def results() -> Playtest | Comparison:
        done = seeds[: len(played[0])]
        changed = Playtest(after, done, played[0])
        return changed if before == after else Comparison(Playtest(before, done, baseline), changed)

    for batch in play_batches(Workload(trials), seeds):
        for total, more in zip(played, batch, strict=True):
            total.extend(more)
        if job and not job.stopped:
            job.report(Progress("Playing", len(played[0]), games), results())
    if len(played[0]) < games:
        raise KeyboardInterrupt
    return results()
