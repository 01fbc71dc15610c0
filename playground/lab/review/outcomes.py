"""The checks that read the games' outcomes. Each threshold must be cleared by a whole interval."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import median
from typing import NamedTuple, cast

import numpy as np

from playground.engine.clauses import clauses
from playground.engine.errors import listing
from playground.engine.game import seat_name
from playground.lab.data import estimates, statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.measures import Array
from playground.lab.playtest import Playtest
from playground.lab.review.evidence import Evidence
from playground.lab.review.findings import Example, Finding, Passed, Unchecked, Verdicts
from playground.lab.review.notes import Notes
from playground.lab.review.variants import switches_for
from playground.words import joined

SEAT_MARGIN = 0.025  # Beyond an even share.
FIRST_ROLE_MARGIN = 0.04
LAST_ROLE_MARGIN = 0.35  # Of the way from an even share to always: a late role is partly earned.
STALLS, DRAWS, EARLY, IDLE = 0.01, 0.2, 0.03, 0.5
RUNAWAY = 0.68  # Of the way from an even share to always.
FEWEST = 30  # Games, for a figure to be looked at.


def notes_of(sample: Playtest) -> list[Notes]:
    return sample._games.notes[: len(sample)]


def example(sample: Playtest, row: int, move: int | None = None) -> Example:
    return Example(sample._trial, sample._seeds[row], move)


def seat_advantage(evidence: Evidence) -> Verdicts:
    if evidence.sides.together:
        return
    rules, found = evidence.rules, []
    teams = evidence.sides.teams
    names = [joined([seat_name(rules, seat) for seat in team]) for team in teams]
    spread: list[Estimate] = []
    for sample in evidence.samples:
        shares = statistics.win_shares(sample)
        rows = np.flatnonzero(shares.sum(axis=1))
        if len(rows) < FEWEST:
            continue
        seats, even = shares[rows].T[[team[0] for team in teams]], statistics.even_share(sample)
        strict = [estimates.share(values, evidence.level) for values in seats]
        figures = dict(zip(names, map(estimates.share, seats), strict=True))
        spread += figures.values()
        best, worst = int(seats.sum(axis=1).argmax()), int(seats.sum(axis=1).argmin())
        high = strict[best].low > even + SEAT_MARGIN
        if high or strict[worst].high < even - SEAT_MARGIN:
            seat = best if high else worst
            wins = "win" if len(teams[seat]) > 1 else "wins"
            sentence = (
                f"{names[seat]} {wins} {'' if high else 'only '}{strict[seat].headline} "
                f"of the games that someone wins, where an even share is {even:.0%}."
            )
            size = abs(strict[seat].value - even) / (1 - even if high else 2 * even)
            shown = example(sample, rows[seats[best].argmax()])
            found.append(
                Finding("seat_advantage", sentence, figures, sample.bots, 0.4 + 0.6 * size, shown)
            )
    if found and found[-1].bots != evidence.samples[-1].bots and len(spread) > len(teams):
        others = listing(e.headline for e in spread[-len(teams) :])
        caveat = f" With {evidence.samples[-1].bots} it is not clear: the seats win {others}."
        yield replace(found[-1], sentence=found[-1].sentence + caveat, severity=0.35)
    elif found:
        yield found[-1]  # The better bots say more about people.
    elif spread:
        low, high_end = min(spread, key=float).headline, max(spread, key=float).headline
        who = "seat" if len(teams) == rules.players else "side"
        yield Passed(
            "seat_advantage",
            f"No {who} clearly stands out: each takes {low} to {high_end} of the decided games.",
        )
    else:
        yield Unchecked("seat_advantage", "Too few games were won by anyone.")


class _Role(NamedTuple):
    name: str
    words: str
    holders: list[set[int]]  # In each game.
    since: list[int]  # The move from which they held it.
    late: bool


def role_advantage(evidence: Evidence) -> Verdicts:
    if evidence.sides.together:
        return
    found: dict[str, Finding] = {}
    looked = set()
    for sample in evidence.samples:
        shares, even = statistics.win_shares(sample), statistics.even_share(sample)
        even = max(even, 0.5) if sample._sides.shifting else even  # A lone traitor is due half.
        for role in _roles(sample):
            rows = [n for n, seats in enumerate(role.holders) if seats and shares[n].any()]
            if len(rows) < FEWEST or len({frozenset(role.holders[n]) for n in rows}) < 2:
                continue
            looked.add(role.name)
            usual = shares[rows].mean(axis=0)  # So that a seat's own edge is not laid on the role.
            won = np.array([shares[n, list(role.holders[n])].mean() for n in rows])
            due = np.mean([usual[list(role.holders[n])].mean() for n in rows])
            margin = LAST_ROLE_MARGIN * (1 - even) if role.late else FIRST_ROLE_MARGIN
            if estimates.share(won, evidence.level).low > max(due, even) + margin:
                e, row = estimates.share(won), rows[int(won.argmax())]
                rate = f"{e.headline} of the time, where an even share is {even:.0%}"
                sentence = f"Whoever {role.words} wins {rate}."
                size, shown = (e.value - even) / (1 - even), example(sample, row, role.since[row])
                finding = Finding(
                    "role_advantage",
                    sentence,
                    {role.name: e},
                    sample.bots,
                    0.35 + 0.6 * size,
                    shown,
                )
                found.setdefault(role.words, finding)
    yield from found.values()
    if looked and not found:
        yield Passed("role_advantage", f"Holding {listing(sorted(looked))} gives no clear edge.")
    elif not found:
        yield Unchecked(
            "role_advantage", "No role, such as self.dealer = 2, varies from game to game."
        )


def _roles(sample: Playtest) -> Iterator[_Role]:
    games = notes_of(sample)
    starts, seats = [game.moves[0] for game in games], sample.rules.players
    yield _Role(
        "the first turn", "has the first turn", [set(g.order[:1]) for g in games], starts, False
    )
    parts = sorted({part for game in games for part in game.parts}, key=str)
    for name, entry in parts:
        if sum(name == other for other, _ in parts) <= seats:  # With more, it is a hand of cards.
            holders = [game.parts.get((name, entry), set()) for game in games]
            yield _Role(f"{entry} in {name}", f"has {entry} in {name}", holders, starts, False)
    names = {name for game in games for name in game.holders} - {"turns", "next_player"}
    for name in sorted(names.difference(*(game.not_roles for game in games))):
        tracks = [game.holders.get(name, [None]) for game in games]
        first, last = ([_seats(track[n]) for track in tracks] for n in (0, -1))
        if all(
            len(_seats(*t)) <= 1 and _seats(*t[: 1 + max(1, len(t) // 4)]) == _seats(*t)
            for t in tracks
        ):
            if min(map(len, tracks)) > 2 or first == last:  # Given out early, and for good.
                yield _Role(name, f"is {name}", last, starts, False)
            continue
        yield _Role(name, f"starts as {name}", first, starts, False)
        if not _is_bookkeeping(name, sample):
            changes = [
                max((n for n, h in enumerate(t) if h != t[-1]), default=-1) + 1 for t in tracks
            ]
            since = [game.moves[turn] for game, turn in zip(games, changes, strict=True)]
            yield _Role(name, f"ends as {name}", last, since, True)


def _seats(*holders: int | None) -> set[int]:
    return {seat for seat in holders if seat is not None}


def _is_bookkeeping(name: str, sample: Playtest) -> bool:
    """Tell whether an attribute merely counts, or records whose turn it is, or who is ahead."""
    if re.search("(^|_)(winners?|won|victor|champion)($|_)", name):
        return True
    games = [game for game in notes_of(sample) if name in game.holders]
    tracks = [game.holders[name] for game in games]
    if len({track[0] for track in tracks}) == 1 and not any(None in track for track in tracks):
        steps = {b - a for track in tracks for a, b in pairwise(cast(list[int], track))}
        if steps <= {0, 1} or steps <= {0, -1}:  # It counts something.
            return True
    shadows: list[Callable[[Notes], list[int | None]]] = [
        lambda game: [None, *game.order],
        lambda game: [*game.order],
        lambda game: game.leaders,
    ]
    for shadow in shadows:
        pairs = (p for g in games for p in zip(g.holders[name], shadow(g), strict=False))
        same = [held == seat for held, seat in pairs if held is not None and seat is not None]
        if same and sum(same) > 0.97 * len(same):
            return True
    set_at_the_end = all(set(game.holders[name][:-1]) <= {None} for game in games)
    outcomes = zip(notes_of(sample), sample._games.winners, strict=False)
    return set_at_the_end and all(
        g.holders.get(name, [None])[-1] in (None, *w) for g, w in outcomes
    )


def _frequency(
    evidence: Evidence,
    kind: str,
    values_of: Callable[[Playtest], Array],
    limit: float,
    what: str,
    weight: float,
    more: Sequence[Playtest] = (),
) -> Verdicts:
    """Check that something happens no more than `limit` of the time. `what` has a place for it."""
    rates: list[tuple[Estimate, Playtest, Array]] = []
    for sample in (*evidence.samples, *more):
        values = values_of(sample)
        rates.append((estimates.share(values), sample, values))
    over = [rate for rate in rates if estimates.share(rate[2], evidence.level).low > limit]
    e, sample, values = max(over or rates, key=lambda rate: rate[0].value)
    sentence = what.format(e.headline)
    if over:
        figures = {f"with {sample.bots}": estimate for estimate, sample, _ in rates}
        shown = example(sample, int(values.argmax()))
        yield Finding(
            kind, sentence, figures, sample.bots, weight + (1 - weight) * e.value * weight, shown
        )
    elif e.value > limit:
        yield Unchecked(kind, f"Too close to call. {sentence[:-1]} ({e.interval}, {sample.bots}).")
    else:
        yield Passed(kind, f"{sentence[:-1]} ({e.interval}, {sample.bots}).")


def stall(evidence: Evidence) -> Verdicts:
    def stalled(sample: Playtest) -> Array:
        return statistics.ends(sample, "stalled").values

    what = f"{{}} of games are still going after {evidence.rules.max_turns:,} turns."
    return _frequency(evidence, "stall", stalled, STALLS, what, 0.7)


def draws(evidence: Evidence) -> Verdicts:
    def level(sample: Playtest) -> Array:
        shared = [len(w) == sample.rules.players > 1 for w in sample._games.winners[: len(sample)]]
        return np.asarray(statistics.draws(sample).values + shared)

    if evidence.sides.together:
        return iter([])
    judge = partial(_frequency, evidence, "draws", level, DRAWS, "{} of games end in a draw.", 0.4)
    (verdict,) = judge()
    if isinstance(verdict, Unchecked) and evidence.bot:  # Draws come with skill: ask search too.
        return judge(evidence.searched())
    return iter([verdict])


def early_end(evidence: Evidence) -> Verdicts:
    seats = evidence.rules.players

    def early(sample: Playtest) -> Array:
        turns, endings = sample._games.turns, sample._games.endings
        usual = median([t for t, e in zip(turns, endings, strict=True) if e != "stalled"] or [0])
        games = zip(turns, notes_of(sample), strict=False)
        return np.array(
            [
                (t <= usual / 4 and usual >= 8) or (t < seats and len(g.deciders) < seats)
                for t, g in games
            ],
            float,
        )

    what = "{} of games end in a quarter of the usual length, or before everyone has played."
    return _frequency(evidence, "early_end", early, EARLY, what, 0.45)


def no_choice(evidence: Evidence) -> Verdicts:
    def idle(sample: Playtest) -> Array:
        return np.array([game.idle_turns / max(1, len(game.order)) for game in notes_of(sample)])

    return _frequency(evidence, "no_choice", idle, IDLE, "{} of turns give nobody a choice.", 0.45)


def runaway_leader(evidence: Evidence) -> Verdicts:
    seats, rates = evidence.rules.players, []
    if evidence.sides.together:
        return
    if not hasattr(evidence.rules, "score"):
        yield Unchecked("runaway_leader", "It takes a method score(self, player).")
        return
    for sample in evidence.samples:
        shares, cases = statistics.win_shares(sample), []
        for row, game in enumerate(notes_of(sample)):
            turn = max(1, len(game.order) // (3 * seats)) * seats  # All have had as many turns.
            early = 2 * turn <= len(game.order) and turn < len(game.leaders) and shares[row].any()
            if early and (leader := game.leaders[turn]) is not None:
                cases.append((shares[row, leader], row, game.moves[turn]))
        if len(cases) >= FEWEST:
            won = [share for share, _, _ in cases]
            e, (_, row, move) = estimates.share(won), max(cases, key=lambda case: case[0])
            sentence = (
                f"Whoever leads a third of the way through goes on to win {e.headline} of the time"
            )
            rates.append(f"{sentence} ({e.interval}, {sample.bots}).")
            even = statistics.even_share(sample)
            if estimates.share(won, evidence.level).low > even + RUNAWAY * (1 - even):
                shown = example(sample, row, move)
                yield Finding(
                    "runaway_leader",
                    f"{sentence}.",
                    {"early leader": e},
                    sample.bots,
                    0.6 * e.value,
                    shown,
                )
                return
    yield (
        Passed("runaway_leader", rates[-1])
        if rates
        else Unchecked("runaway_leader", "Too few games have an early leader.")
    )


def dead_rule(evidence: Evidence) -> Verdicts:
    names, games = list(clauses(evidence.rules)), sum(map(len, evidence.samples))
    unused = [n for n in names if not any(sample.clauses[n] for sample in evidence.samples)]
    switches = switches_for(evidence, unused) if unused else {}
    unused = [name for name in unused if name not in switches]
    if not names:
        yield Unchecked("dead_rule", "No method is marked with @pg.rule.")
    elif not unused:
        off = listing(f"{name} (on with {switch})" for name, switch in switches.items())
        but = f", but for those that are switched off: {off}" if switches else ""
        yield Passed("dead_rule", f"Each of the {len(names)} rules was called in some game{but}.")
    elif games < 300:
        yield Unchecked(
            "dead_rule", f"{listing(unused)} did not come up, but in only {games} games."
        )
    else:
        never, bots = (
            estimates.share(np.zeros(games)),
            " and ".join(s.bots for s in evidence.samples),
        )
        longest = example(evidence.random, int(np.argmax(evidence.random._games.turns)))
        for name in unused:
            sentence = f"The rule “{name}” never came into play in {games:,} games."
            yield Finding("dead_rule", sentence, {name: never}, bots, 0.2, longest)
