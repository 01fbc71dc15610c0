"""The tree of a search, and the way a simulation goes down it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from playground.bots.judging import judge_for
from playground.engine.play.chance import Stream, first_state
from playground.engine.play.decisions import Decision
from playground.engine.play.options import PrivateKey, key_of
from playground.engine.play.run import Run
from playground.engine.play.worlds import Worlds
from playground.engine.values import all_atoms

NOISE = 0.2  # With no luck in their picks, two seats that choose in secret would fall into step.


class Arm:
    """An option at a point of the tree, and how it has done for the seat that chose it."""

    __slots__ = ("place", "promise", "reward", "seat", "sequel", "tries", "wins")

    def __init__(self, seat: int, place: int) -> None:
        self.seat, self.place = seat, place  # Its place among the options, when first met.
        self.tries, self.reward, self.wins = 0, 0.0, 0.0
        self.sequel: Any = None  # At a fork, once ripe: a Fork, a finished Run, or a Node.
        self.promise = 100.0  # Its mean reward, plus a bonus that shrinks as it is tried.


_UNTRIED = Arm(0, 0)


class Node(dict[Hashable, "Node"]):
    """What all seats have seen happen, leading to what they may see next."""

    __slots__ = ("arms",)

    def __init__(self) -> None:
        self.arms: dict[
            Hashable, dict[Hashable, Arm]
        ] = {}  # By seat, and by that seat's sealed choices.

    def __missing__(self, key: Hashable) -> Node:
        child = self[key] = Node()
        return child


class Tree:
    """Answers one simulation after another. Past the tree's edge, dice take over."""

    first: Arm  # The option that the simulation begins with.

    def __init__(self, worlds: Worlds, seed: int, horizon: int) -> None:
        state = worlds.state
        self.worlds, self.root, self.last_turn = worlds, Node(), state.turns + horizon
        self.rewards = judge_for(state).rewards
        self.rng, self.die = Stream(seed, 3), Stream(seed, 4)
        self.dice = dict.fromkeys(range(state.players), self.die)
        self.path: list[Arm] = []  # The options that the last simulation took.
        self.start(self.root)

    def arms(self, seat: int, places: Iterable[int]) -> list[Arm]:
        """Make an arm for each option, in the order in which to try them."""
        self.rng.shuffle(arms := [Arm(seat, place) for place in places])
        return arms

    def simulate(self, arm: Arm, seed: int) -> Run:
        """Play one game that begins with this option, in a world drawn from the seed."""
        self.start(self.root)
        self.first, self.path, self.die.state = arm, [], first_state(seed, 4)
        run = self.worlds.world(seed, self._enter, self._answer, last_turn=self.last_turn)
        run.play()
        return run

    def start(self, node: Node) -> None:
        """Get ready to go down from a node."""
        self.node = node
        self.own: list[Hashable] = [*range(len(self.dice))]  # Each seat, with its sealed choices.
        self.sealed: list[Hashable] = []  # Choices that become public when the open block ends.
        self.block = (0, 0)

    def _answer(self, run: Run, decision: Decision) -> int | str:
        """Make a rival's sealed choice, on the way to the decision."""
        if decision.task is not None:
            return decision.at_random(self.rng)
        return self.choose(run, decision.player, decision.options, decision.secret)

    def _enter(self, run: Run, decision: Decision) -> int:
        """Answer the decision that is being searched, and take charge of the rest."""
        run.follow(self.choose)
        key = key_of(decision.options[self.first.place], decision.player)
        self._note(run, decision.player, decision.secret, self.first, key)
        return self.first.place

    def choose(self, run: Run, seat: int, options: Sequence[Any], secret: bool) -> int:
        """Try each option once, then take the most promising."""
        if self.sealed and self.block != (run.state.turns, run.block):
            self.node, self.sealed = self.node[tuple(self.sealed)], []
        keys = options if all_atoms(map(type, options)) else [key_of(o, seat) for o in options]
        known = self.node.arms.setdefault(self.own[seat], {})
        promises = [known.get(key, _UNTRIED).promise + NOISE * self.rng.random() for key in keys]
        index = promises.index(max(promises))
        arm = known.get(keys[index]) or known.setdefault(keys[index], Arm(seat, index))
        self._note(run, seat, secret, arm, keys[index])
        return index

    def _note(self, run: Run, seat: int, secret: bool, arm: Arm, key: Hashable) -> None:
        """Move down the tree by as much of a choice as the other seats can see."""
        self.path.append(arm)
        if not arm.tries and not run.watched:
            return run.leave_to(self.dice)
        private = type(key) is PrivateKey
        if private or secret or run.block:
            self.own[seat] = self.own[seat], key
        if run.block:
            self.block = run.state.turns, run.block
            self.sealed.append(None if private or secret else key)
        elif not secret:
            self.node = self.node[None if private else key]
