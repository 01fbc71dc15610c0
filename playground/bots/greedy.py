"""The greedy bot: it looks as far as the end of the turn, and takes the best lead it finds."""

from random import Random
from typing import Any, NamedTuple

from playground.bots.judging import Judge, judge_for
from playground.bots.seating import indices
from playground.engine.play.chance import Stream
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.view import View, worlds_of
from playground.engine.play.worlds import Worlds

PLANS = 16  # Ways to finish the turn that are tried after each option.
RETRIES = 96  # Worlds, over all options, in which plans are tried again where luck has a part.
WIDEST = 2000  # Each try runs the rules that list the options, so all would cost their square.
WIN = 1e6

Plan = tuple[int | str, ...]


class Attempt(NamedTuple):
    value: float
    plan: Plan  # The seat's answers, to the end of the turn.
    certain: bool


def greedy_bot(view: View, options: list[Any], rng: Random) -> Any:
    """Play for a win, or else for its side's best lead at the end of this turn."""
    worlds, seed = worlds_of(view), rng.getrandbits(62)
    offered = dict(zip(indices(options, view.options), options, strict=True))
    places = list(offered)
    if len(places) > WIDEST:  # Try a sample, and then the options on either side of its best.
        best = _best(worlds, seed, rng.sample(places, WIDEST))[0]
        middle, reach = places.index(best), min(WIDEST // 2, 10 * len(places) // WIDEST)
        places = places[max(0, middle - reach) : middle + reach]
    return offered[rng.choice(_best(worlds, seed, places))]


def _best(worlds: Worlds, seed: int, places: list[int]) -> list[int]:
    repeats = max(2, min(24, RETRIES // len(places)))
    found = [_explore(worlds, seed, place) for place in places]
    if all(attempt.certain for attempts in found for attempt in attempts):
        values = [max(attempt.value for attempt in attempts) for attempts in found]
    else:
        values = [_expected(worlds, seed, attempts, repeats) for attempts in found]
    best = max(values)
    return [place for place, value in zip(places, values, strict=True) if value >= best - 1e-9]


def _explore(worlds: Worlds, seed: int, option: int) -> list[Attempt]:
    rng = Stream(seed, 3)
    attempts = [_try(worlds, seed, (option,), rng)]
    if len(attempts[0].plan) > 1 or not attempts[0].certain:
        tries = PLANS if len(attempts[0].plan) > 1 else 1
        attempts += [_try(worlds, seed + n % 2, (option,), rng) for n in range(1, tries + 1)]
    return attempts


def _expected(worlds: Worlds, seed: int, attempts: list[Attempt], repeats: int) -> float:
    """Judge the best plan, which may have been lucky, and the shortest, in fresh worlds."""
    best = max(attempts, key=lambda attempt: attempt.value)
    shortest = min(attempts, key=lambda attempt: (len(attempt.plan), -attempt.value))
    return (
        max(
            sum(
                _try(worlds, seed + n, plan, Stream(seed + n, 3)).value
                for n in range(2, 2 + repeats)
            )
            for plan in {best.plan, shortest.plan}
        )
        / repeats
    )


def _try(worlds: Worlds, seed: int, plan: Plan, rng: Stream) -> Attempt:
    """Follow a plan while it is legal, then chance, until the next turn's first decision."""
    seat, turn, judge = worlds.seat, worlds.state.turns, judge_for(worlds.state)
    made: list[int | str] = []
    value, alone = None, not worlds.decision.block

    def answer(run: Run, decision: Decision) -> int | str:
        nonlocal value, alone
        if run.state.turns > turn:
            value = judge.leads(run)[seat]
            run.stop()
        if decision.player != seat or decision.task is not None:
            alone = False
            return decision.at_random(rng)
        step = plan[len(made)] if len(made) < len(plan) else None
        fits = isinstance(step, int) and step < len(decision.options)
        made.append(step if step is not None and fits else decision.at_random(rng))
        return made[-1]

    run = worlds.world(seed, answer)
    run.play()
    if value is None:
        value = _outcome(judge, run, seat)
    certain = alone and not worlds.has_cards and run.chance.state == Stream(seed).state
    return Attempt(value, tuple(made), certain)


def _outcome(judge: Judge, run: Run, seat: int) -> float:
    """Value the end of a game, on the scale of leads."""
    if not run.winners and run.ending == "stalled":
        return judge.leads(run)[seat]
    if not run.winners and judge.sides.together:  # A loss, if a smaller one with a better score.
        return judge.leads(run)[seat] - WIN
    return WIN * (judge.shares(run)[seat] - judge.draw) - 0.001  # If all is level, play on.
