"""The search bot: information-set Monte Carlo tree search, over imagined worlds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from playground.bots.judging import leads, shares
from playground.engine.cards import ATOMS, Card
from playground.engine.chance import Stream
from playground.engine.copying import Veil
from playground.engine.decisions import Decision, indices, labels
from playground.engine.errors import ParameterError
from playground.engine.imagine import Imagination
from playground.engine.rollout import Rollout
from playground.engine.run import Run

CURIOSITY = 0.7  # The weight of exploring, against rewards from 0 to 1.


class Advice(NamedTuple):
    """An option, its share of wins in the simulations that began with it, and their number."""

    option: Any
    label: str
    win_chance: float
    simulations: int

    def __repr__(self) -> str:
        return f"{self.label}: {self.win_chance:.0%} ({self.simulations} simulations)"


@dataclass(frozen=True)
class SearchBot:
    """Plays out many games from worlds that its seat finds possible, and takes what wins most.

    The budget is a count, so results repeat. A simulation that outlasts `horizon` turns is judged
    by the game's `outlook` or `score`, if it has one.
    """

    simulations: int = 100
    horizon: int = 150

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or value < 1:
                raise ParameterError(f"{name} must be a whole number from 1, not {value!r}.")

    def __call__(self, view: Any, options: list[Any], rng: Random) -> Any:
        return self.explain(view, options, rng)[0].option

    def explain(
        self, view: Any, options: list[Any] | None = None, rng: Random | None = None
    ) -> list[Advice]:
        """Rank the options of a seat's view, best first.

        >>> import playground as pg
        >>> from playground.games import Schlaflu
        >>> match = pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"])
        >>> sorted(advice.label for advice in SearchBot(20).explain(match.view(0)))
        ['Schlaflu', 'a1', 'a2', 'b1']
        """
        if view.seat is None or not view.options:
            raise ParameterError("Search needs the view of a seat that has options to choose from.")
        options = list(view.options if options is None else options)
        search = _Search(Imagination(view._sight, view.seat), (rng or Stream()).getrandbits(60))
        places, names = indices(options, view.options), labels(view.options)
        arms = search.run(places, self.simulations, self.horizon)
        ranked = sorted(arms, key=lambda i: (arms[i].tries, arms[i].reward), reverse=True)
        return [
            Advice(
                options[places.index(i)],
                names[i],
                arms[i].wins / (arms[i].tries or 1),
                arms[i].tries,
            )
            for i in ranked
        ]

    def __repr__(self) -> str:
        return f"search({self.simulations})"


class _Arm:
    """An option at a point of the tree, and how it has done for the seat that chose it."""

    __slots__ = ("offers", "reward", "tries", "wins")

    def __init__(self) -> None:
        self.tries = self.offers = 0
        self.reward = self.wins = 0.0


class _Node:
    """What all seats have seen happen. Each keeps its arms apart, by its own sealed choices."""

    __slots__ = ("arms", "children")

    def __init__(self) -> None:
        self.arms: dict[Any, dict[Any, _Arm]] = {}
        self.children: dict[Any, _Node] = {}

    def child(self, key: Any) -> _Node:
        return self.children.get(key) or self.children.setdefault(key, _Node())


class _Search:
    def __init__(self, worlds: Imagination, seed: int) -> None:
        self.worlds, self.seed, self.rng, self.root = worlds, seed, Stream(seed, 3), _Node()
        self.seats = range(worlds.sight.state.players)

    def run(self, places: list[int], simulations: int, horizon: int) -> dict[int, _Arm]:
        order = places.copy()
        self.rng.shuffle(order)
        arms = {place: _Arm() for place in order}
        for _ in range(simulations):
            place = order[self._pick(list(arms.values()))]
            # The nth try of each option meets the same world, so luck hardly tells them apart.
            self._simulate(place, arms[place], self.seed + arms[place].tries, horizon)
        return arms

    def _simulate(self, place: int, arm: _Arm, seed: int, horizon: int) -> None:
        self.node = self.root
        self.first: tuple[int, _Arm] | None = place, arm
        self.path: list[tuple[int, _Arm]] = []
        self.own: list[tuple[Any, ...]] = [() for _ in self.seats]
        self.sealed: list[Any] = []  # Choices that become public when the open block ends.
        self.block = (0, 0)
        run = self.worlds.world(seed, self._descend, self._answer)
        run.last_turn = self.worlds.sight.state.turns + horizon
        run.play()
        rewards = _rewards(run)
        for seat, tried in self.path:
            tried.tries += 1
            tried.reward += rewards[seat]
        arm.wins += rewards[self.worlds.seat] if run.winners or run.ending is None else 0

    def _descend(self, run: Run, decision: Decision) -> int | str:
        """Follow the tree; past its edge, hand every seat over to the dice."""
        if self.first:
            (place, arm), self.first = self.first, None
            self._note(run, decision, arm, _key(decision, place))
            answer: int | str = place
        else:
            answer = self._answer(run, decision)
        if not self.path[-1][1].tries:
            Rollout.take_over(run, dict.fromkeys(self.seats, Stream(run.seed, 4)))
        return answer

    def _answer(self, run: Run, decision: Decision) -> int | str:
        if decision.task is not None:
            return decision.at_random(self.rng)
        if self.sealed and self.block != (run.state.turns, decision.block):
            self.node, self.sealed = self.node.child(tuple(self.sealed)), []
        options, seat = decision.options, decision.player
        plain = ATOMS.issuperset(map(type, options))
        keys = options if plain else [_key(decision, index) for index in range(len(options))]
        known = self.node.arms.setdefault((seat, self.own[seat]), {})
        arms = [known.get(key) or known.setdefault(key, _Arm()) for key in keys]
        index = self._pick(arms)
        self._note(run, decision, arms[index], keys[index])
        return index

    def _note(self, run: Run, decision: Decision, arm: _Arm, key: Any) -> None:
        """Move down the tree by as much of a choice as the other seats can see."""
        seat, private = decision.player, type(key) is _Private
        self.path.append((seat, arm))
        if private or decision.secret or decision.block:
            self.own[seat] += (key,)
        if decision.block:
            self.block = run.state.turns, decision.block
            self.sealed.append(None if private or decision.secret else key)
        elif not decision.secret:
            self.node = self.node.child(None if private else key)

    def _pick(self, arms: list[_Arm]) -> int:
        """Try each option once, then weigh how it has done against how little it is known."""
        untried = []
        best, highest = 0, -1.0
        for index, arm in enumerate(arms):
            arm.offers += 1
            if not arm.tries:
                untried.append(index)
            elif not untried:
                bonus = CURIOSITY * math.sqrt(math.log(arm.offers) / arm.tries)
                if (value := arm.reward / arm.tries + bonus) > highest:
                    best, highest = index, value
        return untried[self.rng.below(len(untried))] if untried else best


class _Private(str):
    """The key of an option that holds a card which some seats have not seen."""


def _key(decision: Decision, index: int) -> Any:
    """Name an option as the seat that is choosing knows it, the same in every world."""
    option = decision.options[index]
    if type(option) in ATOMS:
        return option
    if isinstance(option, Card):
        cards, text = [option], str(option) if option._seen >> decision.player & 1 else option.back
    else:
        veil = Veil(decision.player)
        text, cards = str(veil(option)), veil.held
    return _Private(text) if any(card._seen != -1 for card in cards) else text


def _rewards(run: Run) -> list[float]:
    if run.ending is not None and (run.winners or run.ending != "stalled"):
        return shares(run)
    # Unfinished: the leaders are likely winners, but a stall gives nobody the game.
    ahead = leads(run)
    best, weight = max(ahead), 0.5 if run.ending else 1.0
    share = 0.7 / ahead.count(best)
    return [weight * (share * (lead == best) + 0.3 / len(ahead)) for lead in ahead]
