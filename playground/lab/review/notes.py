"""What the review notes of each game. This runs in the workers."""

from __future__ import annotations

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from playground.bots.judging import judge_for
from playground.bots.search.bot import SearchBot
from playground.engine.cards import Card
from playground.engine.game import param_values
from playground.engine.play.chance import Stream
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.view import worlds_of
from playground.engine.play.worlds import Worlds
from playground.lab.options import Option, named, offered_in
from playground.lab.running.batches import Games, NoteTaker, Trial
from playground.scores import scores

MOST_OPTIONS = 40  # In wider decisions, no single option is followed.
SCORED_TURNS = 400


@dataclass
class Notes(NoteTaker):
    moves: list[int] = field(default_factory=list)  # Made before each turn, and at the end.
    offered: int = 0  # Options, over all decisions.
    deciders: set[int] = field(default_factory=set)  # The seats that had a real choice.
    leaders: list[int | None] = field(default_factory=list)  # Before each turn, if alone.
    holders: dict[str, list[int | None]] = field(default_factory=dict)  # Likewise, by attribute.
    not_roles: set[str] = field(default_factory=set)
    parts: dict[tuple[str, Any], set[int]] = field(default_factory=dict)  # Seats, by their entry.
    order: list[int] = field(default_factory=list)  # Whose turn each was.
    # By option and seat: the times that an option was taken, less what chance would have it.
    excess: dict[tuple[Option, int], float] = field(default_factory=dict)

    def turn_begins(self, run: Run) -> None:
        self.order.append(run.state.next_player)
        self._look(run)

    def _look(self, run: Run) -> None:
        state: Any = run.state
        self.moves.append(run.moves)
        seats = state.players
        if hasattr(state, "score") and len(self.moves) <= SCORED_TURNS:
            found = run.consult(scores)
            teams = {x[0]: fmean(found[s] for s in x) for x in judge_for(state).sides.teams}
            leaders = [seat for seat, score in teams.items() if score == max(teams.values())]
            self.leaders.append(leaders[0] if len(leaders) == 1 else None)
        for name in vars(state).keys() - param_values(state).keys() - self.not_roles:
            value = vars(state)[name]
            if value is None or (type(value) is int and 0 <= value < seats):
                held = self.holders.setdefault(name, [])
                held += [None] * (len(self.moves) - 1 - len(held)) + [value]
                continue
            self.not_roles.add(name)
            by_seat = type(value) is list and len(value) == seats and len(self.moves) == 1
            entries = [_part(entry) for entry in value] if by_seat else [None]
            for seat, entry in enumerate(entries) if None not in entries else ():
                self.parts.setdefault((name, entry), set()).add(seat)

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if decision.forced:
            return
        self.deciders.add(decision.player)
        self.offered += len(decision.options)
        if isinstance(answer, int) and len(decision.options) <= MOST_OPTIONS:
            fair, excess = 1 / len(decision.options), self.excess
            for index, option in enumerate(named(decision.kind, decision.options, decision.player)):
                if option:
                    key = option, decision.player
                    excess[key] = excess.get(key, 0) + (index == answer) - fair

    def notes(self, run: Run) -> Notes:
        self._look(run)
        return self

    @property
    def idle_turns(self) -> int:
        return sum(a == b for a, b in zip(self.moves, self.moves[1:], strict=False))


def _part(entry: Any) -> Any:
    """Read a seat's entry in a list as a role: a word, a yes or no, or a single card."""
    entry = entry[0] if isinstance(entry, list) and len(entry) == 1 else entry
    return entry.name if isinstance(entry, Card) else entry if type(entry) in (str, bool) else None


class Offers(NoteTaker):
    def __init__(self, option: Option) -> None:
        self.option = option
        self.moves: list[int] = []

    def asked(self, run: Run, decision: Decision) -> None:
        offered = {*named(decision.kind, decision.options, decision.player)}
        if self.option in offered and len(offered) > 1:
            self.moves.append(run.moves)

    def notes(self, run: Run) -> list[int]:
        return self.moves


class Probed(NamedTuple):
    seed: int
    move: int
    rivals: list[str]
    shares: list[list[float]]  # For the option and then each rival, the seat's share in each world.
    favourite: str | None  # The option that search clearly prefers, if it was asked.


@dataclass(frozen=True)
class Probe(Trial):
    """For each seed, finds a position that offers `option`, and plays on from it and its rivals."""

    option: Option = field(kw_only=True)
    rollouts: int = 0
    rivals: int = 3
    simulations: int = 0
    again: tuple[int, ...] = ()  # Seeds whose positions are wanted again, in other worlds.

    def play(self, seeds: range) -> Games:
        games, watched = (
            Games(),
            Trial(self.rules, self.bots, note_taker=lambda: Offers(self.option)),
        )
        for fresh in seeds:
            seed = self.again[fresh % len(self.again)] if self.again else fresh
            game = watched.play(range(seed, seed + 1))
            game.notes = [self._probe(seed, game.notes[0], Stream(fresh, 98))]
            games.extend(game)
        return games

    def _probe(self, seed: int, moves: list[int], luck: Stream) -> Probed | None:
        if not moves:
            return None
        rng = Stream(seed, 99)
        match = self.match(seed).at(move := rng.choice(moves))
        view = match.view(match.player)
        labels = [option.label if option else "" for option in offered_in(view, view.options)]
        others = [index for index, label in enumerate(labels) if label != self.option.label]
        rng.shuffle(others)
        worlds = worlds_of(view)
        seeds = [luck.getrandbits(60) for _ in range(self.rollouts)]
        options = [labels.index(self.option.label), *others[: self.rivals]]
        shares = [[_rollout(worlds, seed, world, i) for world in seeds] for i in options]
        favourite = None
        if self.simulations:
            best, *_ = SearchBot(self.simulations).explain(view, rng=luck)
            favourite = str(best.option) if best.simulations > 0.75 * self.simulations else None
        return Probed(seed, move, [labels[i] for i in options[1:]], shares, favourite)


def _rollout(worlds: Worlds, position: int, seed: int, index: int) -> float:
    """Play on at random from an option. Rivals' sealed choices belong to the position."""
    sealed, block, waiting = Stream(position, 97), worlds.decision.block, [index]

    def rivals(run: Run, decision: Decision) -> int | str:
        return decision.at_random(sealed)

    def answer(run: Run, decision: Decision) -> int | str:
        if waiting:
            return waiting.pop()
        if block and (run.state.turns, decision.block) == (worlds.state.turns, block):
            return rivals(run, decision)
        dice = {seat: Stream(seed, 4 + seat) for seat in range(run.state.players)}
        run.leave_to(dice)
        return decision.at_random(dice[decision.player])

    run = worlds.world(seed, answer, rivals)
    run.play()
    return judge_for(run.state).shares(run)[worlds.seat]
