"""The settings that a search may try, and which to try next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.interpolate import RBFInterpolator

from playground.engine.errors import ParameterError, PlaygroundError
from playground.engine.game import Game, parameters
from playground.engine.values import is_number
from playground.lab.playtest import Playtest
from playground.lab.sweep import listed
from playground.lab.tuning.goals import Goal
from playground.parts import declared

Place = tuple[int, ...]  # For each parameter, the index of a value.
STEPS = 1000  # Across the range of a parameter that need not be whole.
GUESSES = 400


class Attempt(NamedTuple):
    results: Playtest
    goals: list[Goal]

    @property
    def distance(self) -> float:
        return sum(goal.distance for goal in self.goals)


class Space:
    """Proposes the two extremes, and then, by turns, a place that the figures so far point to,
    and one of Optuna's, which looks further afield."""

    def __init__(self, rules: Game, values: Any, seed: int) -> None:
        names = [values] if isinstance(values, str) else values
        given = values if isinstance(values, Mapping) else dict.fromkeys(names)
        if not given:
            known = ", ".join(parameters(type(rules)))
            raise ParameterError(f"Name the parameters to tune, among: {known}.")
        self.axes = {name: _axis(rules, name, choices) for name, choices in given.items()}
        self._last = np.array([len(axis) - 1 for axis in self.axes.values()])
        self._study, self._rng = _study(seed), np.random.default_rng(seed % 2**32)
        self._told: dict[Place, Attempt | None] = {}

    def ask(self) -> dict[str, Any]:
        """Give the next changes to try. `tell` must follow."""
        number = len(self._study.trials)
        wanted = number * self._last if number < 2 else self._promising() if number % 3 else None
        if wanted is not None:
            self._study.enqueue_trial(dict(zip(self.axes, map(int, wanted), strict=True)))
        self._asked = self._study.ask()
        self._place = tuple(self._suggested(name, axis) for name, axis in self.axes.items())
        return {name: self.axes[name][n] for name, n in zip(self.axes, self._place, strict=True)}

    def tell(self, attempt: Attempt | None) -> None:
        """Note how those changes did. With no attempt, the rules refused them."""
        self._told[self._place] = attempt
        self._study.tell(self._asked, np.inf if attempt is None else attempt.distance)

    def _suggested(self, name: str, axis: Sequence[Any]) -> int:
        if isinstance(axis, range) or all(map(is_number, axis)):  # Near places mean near values.
            return int(self._asked.suggest_int(name, 0, len(axis) - 1))
        return int(self._asked.suggest_categorical(name, range(len(axis))))

    def _promising(self) -> Place | None:
        """Interpolate each figure between the places that were tried, and take the best other."""
        known = {place: x for place, x in self._told.items() if x and np.isfinite(x.distance)}
        if len(known) < 2 or len({x.results.rules.players for x in known.values()}) > 1:
            return None
        best = min(known, key=lambda place: known[place].distance)
        guesses = sorted(self._around(best) - self._told.keys())
        if not guesses:
            return None
        scale, distances = np.maximum(self._last, 1), np.zeros(len(guesses))
        for number, goal in enumerate(known[best].goals):
            signals = [x.goals[number].signals(x.results) for x in known.values()]
            model = RBFInterpolator(np.array([*known]) / scale, signals, kernel="linear")
            distances += [goal.foreseen(row).distance for row in model(np.array(guesses) / scale)]
        return guesses[distances.argmin()]

    def _around(self, place: Place) -> set[Place]:
        """Scatter places about one, at every scale from its neighbours to the whole space."""
        reach = np.maximum(self._last, 1) ** self._rng.random((GUESSES, 1))
        found = np.rint(place + reach * self._rng.normal(size=(GUESSES, len(place))))
        return {tuple(map(int, row)) for row in np.clip(found, 0, self._last)}


def _axis(rules: Game, name: str, choices: Any) -> Sequence[Any]:
    """List a parameter's values: those that were given, or else those that it declares."""
    param = declared(rules, name)
    if choices is None and param.low is not None and param.high is not None:
        if param.whole:
            return range(int(param.low), int(param.high) + 1)
        even = (float(f"{x:.4g}") for x in np.linspace(param.low, param.high, STEPS + 1))
        return sorted({min(max(value, param.low), param.high) for value in even})
    own = (False, True) if isinstance(param.default, bool) else param.choices
    values = listed(name, own if choices is None else choices)
    return sorted(values) if all(map(is_number, values)) else values


def _study(seed: int) -> Any:
    try:
        import optuna
    except ImportError:
        raise PlaygroundError("Tuning needs Optuna. Install it with: pip install optuna") from None
    loudness = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        return optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    finally:
        optuna.logging.set_verbosity(loudness)
