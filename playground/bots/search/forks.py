"""Decisions that a search knows by heart.

While no luck and no secret has a part, the same choices lead to the same state. A search keeps such
states, and a simulation starts from the last one on its way, without replaying the rules up to it.
Where the best play from there is known to its end, it plays nothing at all.
"""

from __future__ import annotations

from bisect import insort_left
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from playground.bots.search.tree import Arm, Node, Tree
from playground.engine.cards import Card, Zone
from playground.engine.errors import drift
from playground.engine.game import Game, blank_state, state_values
from playground.engine.play.decisions import Answer
from playground.engine.play.run import Run
from playground.engine.play.snapshots import Snapshot
from playground.engine.values import ATOMS, all_atoms

PROMISE = attrgetter("promise")


class KeptState(Snapshot):
    """A snapshot with no cards, which is copied so often that a short cut pays."""

    @cached_property
    def flat(self) -> list[str] | None:
        """Name the state's containers, if they are distinct and hold only atoms."""
        found = {k: v for k, v in state_values(self.state).items() if type(v) not in ATOMS}
        for value in found.values():
            items = [*value, *value.values()] if type(value) is dict else value
            if type(value) not in (list, dict, set) or not all_atoms(map(type, items)):
                return None
        return list(found) if len({*map(id, found.values())}) == len(found) else None

    def copy(self) -> tuple[Game, list[Zone], list[Card]]:
        if self.flat is None:
            return super().copy()
        values = vars(state := blank_state(self.state))
        values.update(vars(self.state))
        for name in self.flat:
            values[name] = values[name].copy()
        return state, [], []


class Fork(NamedTuple):
    """A decision: the start of its turn, the options taken since, and its own."""

    start: Snapshot
    taken: tuple[int, ...]
    arms: list[Arm]  # By rising promise, but for the last: it has been tried since.


class Forks:
    """Takes simulations from fork to fork, then leaves them to dice, or to the tree after luck."""

    def __init__(self, tree: Tree, simulations: int) -> None:
        # An option is played out at random so many times before search looks at what follows it.
        # Waiting saves time and memory, but a small search cannot afford it.
        self.ripe = min(3, 1 + simulations // 400)
        self.tree = tree
        self.root = self._first()
        self.left: list[int] = []  # The options to take again, from the start of a fork's turn.

    def simulate(self, arm: Arm, seed: int) -> Run:
        """Play one game that begins with this option."""
        fork: Any = self.root
        path = self.tree.path = [arm]
        while arm.tries >= self.ripe:
            if arm.sequel is None:
                arm.sequel = self._sequel(fork.start, (*fork.taken, arm.place))
            if type(arm.sequel) is Fork:
                arms = (fork := arm.sequel).arms
                insort_left(arms, arms.pop(), key=PROMISE)
                path.append(arm := arms[-1])
            elif type(arm.sequel) is Run:
                if len(path) > 1:
                    path[-2].sequel = _settled(fork, self.tree)
                return arm.sequel
            else:
                self.tree.start(arm.sequel)
                break
        self.left = [*fork.taken, arm.place]
        run = Run(fork.start, seed, last_turn=self.tree.last_turn)
        run.reseed(seed)
        run.follow(self._retrace)
        run.play()
        return run

    def _retrace(self, run: Run, seat: int, options: Sequence[Any], secret: bool) -> int:
        place = _next(self.left, options)
        if not self.left:
            if self.tree.path[-1].sequel is None:
                run.leave_to(self.tree.dice)
            else:
                run.follow(self.tree.choose)
        return place

    def _first(self) -> Fork | None:
        """Return the decision that is being searched, if it is the same in every world."""
        worlds = self.tree.worlds
        answers = [step for step in worlds.before if isinstance(step, Answer)]
        taken = tuple(a.value for a in answers if isinstance(a.value, int) and not a.secret)
        if worlds.has_cards or not worlds.start.ready or len(taken) < len(answers):
            return None
        found = self._sequel(worlds.start, taken)
        return found if isinstance(found, Fork) else None

    def _sequel(self, start: Snapshot, taken: tuple[int, ...]) -> Fork | Run | Node:
        """Find what some choices lead to: a fork, a finished run, or a tree of what may happen."""
        left = [*taken]
        found: Fork | Node | None = None

        def is_sure(run: Run) -> bool:
            return not run.zones and run.chance.state == start.chance

        def guide(run: Run, seat: int, options: Sequence[Any], secret: bool) -> int:
            nonlocal found
            if not is_sure(run) or (not left and (secret or run.block)):
                found = Node()
            elif left:
                return _next(left, options)
            else:
                found = Fork(start, taken, self.tree.arms(seat, range(len(options))))
            run.leave_to(self.tree.dice)  # For rules that catch the stop.
            run.stop()

        while True:  # A turn at a time, since a fork keeps the start of its own.
            run = Run(start, 0, last_turn=start.state.turns + 1)
            run.follow(guide)
            run.play()
            if found is not None:
                return found
            if not is_sure(run):
                return Node()
            if run.ending is not None or run.state.turns >= self.tree.last_turn:
                return run
            start, taken = KeptState(run.state, start.chance), ()


def wins_surely(arm: Arm) -> bool:
    return type(arm.sequel) is Run and arm.sequel.winners == (arm.seat,)


def _settled(fork: Fork, tree: Tree) -> Fork | Run:
    """Replace a fork by the end that its seat would choose, once that is known."""
    last = fork.arms[-1]
    ends: list[Run] = [last.sequel] if wins_surely(last) else [arm.sequel for arm in fork.arms]
    if {*map(type, ends)} != {Run}:
        return fork
    return max(ends, key=lambda end: (tree.rewards(end)[last.seat], end.state.turns))


def _next(left: list[int], options: Sequence[Any]) -> int:
    if left[0] >= len(options):
        raise drift()
    return left.pop(0)
