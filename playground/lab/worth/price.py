"""`pg.price`: what one card is worth at each of several prices."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from playground.bots.names import Bots
from playground.engine.errors import ParameterError, listing, nearest, unknown
from playground.engine.game import Game, as_rules, param_values
from playground.engine.values import is_number
from playground.lab.best import adapted, best_bots
from playground.lab.data import statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.offers import offered_options
from playground.lab.options import Option
from playground.lab.playtest import trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.lab.sweep import listed
from playground.lab.training.prices import SECOND
from playground.lab.worth.experiment import Nudge
from playground.lab.worth.trying import Trials
from playground.lab.worth.worth import figure_columns
from playground.markup import html
from playground.parts import numbers, setting

if TYPE_CHECKING:
    import pandas as pd

    from playground.drawing.chart import Chart

BUDGET = 60 * SECOND
ADAPTING = 0.7  # The effort of getting used to each price.
FAIR = 0.2  # Of an even share of the wins: the most that a fairly priced card is worth.
HARDLY_EVER = 0.02
COSTLY = re.compile("cost|price|co[uû]t|prix", re.IGNORECASE)


def price(
    rules: Game | type[Game],
    name: str,
    values: Iterable[float] | None = None,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int = 0,
    option: str | None = None,
    effort: float = 1,
    workers: int | None = None,
    executor: Executors = None,
) -> Pricing:
    """Find what a card is worth at several prices. A trained bot adapts to each.

    `name` is the card's, or that of its price, such as "cards.Forge.cost". Give the `option` too
    if the name does not hold the card's.
    """
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    seeds_for(seed, 1 if games is None else games)  # A mistake should not wait for the training.
    if (dotted := price_name(rules, name)) is None:
        cards = dict.fromkeys(key.split(".")[-2] for key in numbers(rules))
        if hint := nearest(name, cards):
            raise ParameterError(f"There is no card {name!r} with a price.{hint}")
        known = [*(k for k, v in param_values(rules).items() if is_number(v)), *numbers(rules)]
        way = "To have a price, a card must be in a parameter: cards = pg.Param(CARDS)."
        raise ParameterError(f"{unknown('price called', name, known)} {way}")
    variants = _variants(rules, dotted, values)
    card, options = _card([rules, variants[0]], dotted, option)
    bot = best_bots(rules, bots, runner, effort)
    points: list[Point] = []
    with contextlib.suppress(KeyboardInterrupt):
        for variant in variants:
            value, seated = setting(variant, dotted), bot
            if variant != rules and callable(bot):
                title = f"Adapting to a price of {value}"
                seated = adapted(variant, bot, runner, title, ADAPTING * effort)
            trials = Trials(trial(variant, seated, runner=runner), runner)
            points.append(_point(trials, value, options, games, len(variants), effort))
    if not points:
        raise KeyboardInterrupt
    return Pricing(rules, dotted, card, points)


def price_name(rules: Game, name: str) -> str | None:
    """Find the number that a name stands for, or else the price of the card that it names."""
    plain = {key: value for key, value in param_values(rules).items() if is_number(value)}
    if name in (known := [*plain, *numbers(rules)]):
        return name
    if name.partition(".")[0] in param_values(rules):
        return None
    own = [key for key in known if any(_mentions(name, word) for word in _words(key))]
    costly = [key for key in own if COSTLY.search(key)]
    return costly[0] if costly else own[0] if len(own) == 1 else None


def _words(dotted: str) -> list[str]:
    """List the words of a price's name that may be the card's, the longest first."""
    words = dotted.split(".")[1:] or dotted.split("_")
    return sorted((x for x in words if not COSTLY.fullmatch(x)), key=len, reverse=True)


def _mentions(label: str, word: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", label, re.IGNORECASE))


def _variants(rules: Game, name: str, values: Any) -> list[Game]:
    if values is not None:
        if not all(map(is_number, given := listed(name, values))):
            raise ParameterError(f"Prices are numbers, unlike one of {listing(map(repr, given))}.")
        return [rules.replace(**{name: value}) for value in sorted(set(given))]
    now, found = setting(rules, name), []
    step = max(1, round(abs(now) / 5)) if isinstance(now, int) else abs(now) / 5 or 1
    for value in (round(now + step * n, 6) for n in range(-2, 4)):
        with contextlib.suppress(ParameterError):
            found += [rules.replace(**{name: value})] if value >= min(0, now) else []
    return found


def _card(rule_sets: list[Game], name: str, wanted: str | None) -> tuple[str, frozenset[Option]]:
    """Find the options that take a card: those that are called after it, or else mention it."""
    offered = {option for rules in rule_sets for option in offered_options(rules, "random")}
    words = [wanted] if wanted else _words(name)
    for test in (str.__eq__, _mentions):
        for word in words:
            if found := frozenset(option for option in offered if test(option.label, word)):
                return word, found
    labels = sorted({option.label for option in offered})
    fault = unknown("option in these games called", words[0] if words else name, labels)
    raise ParameterError(f"{fault} Name the card's with option=.")


class Point(NamedTuple):
    price: float
    worth: Estimate
    taken: float
    trials: Trials


def _point(
    trials: Trials,
    value: float,
    options: frozenset[Option],
    games: int | None,
    among: int,
    effort: float,
) -> Point:
    nudge, budget = Nudge(options, False), BUDGET * effort / among
    if not (found := trials.final_effects([nudge], games, budget, among - 1)):
        raise KeyboardInterrupt
    (barred,) = found
    worth = replace(barred, value=0.0 - barred.value, low=-barred.high, high=-barred.low)
    # Where it is bought and then played, the decision at which it is turned down most is the sale.
    rates = (trials.taken[x] / trials.offered[x] for x in options if trials.offered[x])
    return Point(value, worth, min(rates, default=0.0), trials)


class Pricing(Tabled):
    """A card's `worth` at each price: the wins that a seat loses by doing without it."""

    def __init__(self, rules: Game, name: str, card: str, points: list[Point]) -> None:
        self.rules, self.name, self.card, self._points = rules, name, card, points
        pilot = points[0].trials.pilot
        self.bots = pilot.bots
        self._fair = FAIR * min(0.5, statistics.even_share(pilot))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a `price`: the card's `worth`, and how often it is `taken` when on offer."""
        import pandas as pd

        return pd.DataFrame(
            {"price": point.price}
            | figure_columns("worth", point.worth)
            | {"taken": point.taken, "games": point.worth.games}
            for point in self._points
        )

    @property
    def fair(self) -> float | None:
        """The first price from which the card no longer decides games, but is still taken."""
        return next((x.price for x in self._mild[:1] if x.taken >= HARDLY_EVER), None)

    @property
    def _weakening(self) -> list[Point]:
        """The points, from where the card is strongest. A reward's run the other way."""
        first, last = self._points[0].worth, self._points[-1].worth
        return self._points[::-1] if last.low > first.high else self._points

    @property
    def _mild(self) -> list[Point]:
        strong = [n for n, point in enumerate(self._weakening) if point.worth.value > self._fair]
        return self._weakening[max(strong, default=-1) + 1 :]

    @property
    def verdict(self) -> str:
        points = self._weakening
        if not self._mild:
            further = "higher" if points is self._points else "lower"
            return (
                f"Even at {points[-1].price:g}, {self.card} is worth {points[-1].worth.headline}. "
                f"Try {further} values, unless the game is meant to turn on it."
            )
        first = self._mild[0]
        sure = "" if first.worth.high <= 1.5 * self._fair else " More games would make that surer."
        found = f"it is worth {first.worth.headline}, and taken {first.taken:.0%} of the time"
        if first is points[0]:
            mild = f"{self.card} is not too strong at any of these values."
            return f"{mild} At {first.price:g} {found}.{sure}"
        cheap = points[points.index(first) - 1]
        strong = f"At {cheap.price:g} it is worth {cheap.worth.headline}."
        if self.fair is None:
            dead = f"At {first.price:g} nobody takes {self.card}."
            return f"{dead} {strong} Try values between, or change what it does."
        what = "price" if points is self._points else "value"
        return f"A fair {what} for {self.card} is about {first.price:g}: {found}. {strong}{sure}"

    def chart(self) -> Chart:
        """Draw the card's worth against its price. The grey strip is a fair card's."""
        from playground.lab.worth.charts import priced

        prices, worths, taken, _ = zip(*self._points, strict=True)
        return priced(self.name, self.card, prices, worths, taken, self._fair)

    def _heading(self) -> str:
        return f"{self.rules!r}, where {self.name} is {setting(self.rules, self.name)}: {self.bots}"

    def __repr__(self) -> str:
        lines = (
            f"  {x.price:g}: worth {x.worth.headline} ({x.worth.interval}), taken {x.taken:.0%}"
            for x in self._points
        )
        return "\n".join([self._heading(), *lines, self.verdict])

    def _repr_html_(self) -> str:
        rows = [
            [f"{x.price:g}", html("lab.figure", x.worth), f"{x.taken:.0%}", f"{x.worth.games:,}"]
            for x in self._points
        ]
        chart = Markup(self.chart().image("The card's worth against its price"))
        return str(html("worth.prices", self.verdict, self._heading(), chart, rows))
