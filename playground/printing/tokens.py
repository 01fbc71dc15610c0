"""The tokens and the tracks that a game's state shows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from playground.engine.game import Game, seat_name
from playground.lab.ledger.books import by_seat
from playground.match import Match
from playground.words import spoken

Token = tuple[int | None, str]  # Whose it is, if anyone's, and what is written on it.
State = Mapping[str, Any]
MOST_OF_A_KIND, LONGEST_TRACK = 60, 40
BOOKKEEPING = re.compile(
    r"(^|_)(last|next|turns?|acting|current|active|trail|steps?|history|winner|starter|first)(_|$)|^_"
)


class Tokens:
    """`counts` has the most of each token that a game needed, and `tracks` each number's range.

    `tallies` are the seats' numbers that are better written down; some of them are `spent` too.
    """

    def __init__(self, rules: Game, games: Sequence[Sequence[State]], board: Any) -> None:
        self._rules, self._cells = rules, {*(board or ())}
        self._seats = {seat_name(rules, seat).lower(): seat for seat in range(rules.players)}
        self.counts, self.tracks, self.tallies = Counter[Token](), dict[str, range](), list[str]()
        states = [
            [{k: v for k, v in x.items() if not BOOKKEEPING.search(k)} for x in g] for g in games
        ]
        placed, self.spent = set(), list[str]()
        self._owned = self._by_owner([state for game in states for state in game])
        for state in (state for game in states for state in game):
            for name, value in state.items():
                if found := Counter(self._pieces(spoken(name), value, None)):
                    self.counts |= found
                    placed.add(name)
        self._add_numbers([[self._numbers(x, placed) for x in game] for game in states])
        if hasattr(rules, "tokens_to_print"):
            self.counts = Counter(Match(rules).state.tokens_to_print())

    def _by_owner(self, states: list[State]) -> set[str]:
        """Name the dicts that give cells their owners: so called, or sparse and with a 0."""
        met, sparse = defaultdict[str, set[Any]](set), set()
        for name, value in (item for state in states for item in state.items()):
            if isinstance(value, Mapping) and all(map(self._is_cell, value)):
                met[name] |= {x for x in value.values() if type(x) is int}
                sparse |= {name} if len(value) < len(self._cells) else set()
        seats = {*range(self._rules.players)}
        return {
            spoken(name)
            for name, values in met.items()
            if re.search("owner|holder|control", name)
            or (name in sparse and {0} <= values <= seats)
        }

    def _pieces(self, label: str, value: Any, seat: int | None) -> Iterator[Token]:
        """Find what stands on the board: each mention of a cell is a piece."""
        if self._is_cell(value):
            yield seat, label
        elif isinstance(value, str) and self._is_cell(value.rpartition(" ")[2].partition("/")[0]):
            yield seat, f"{label} {value.rpartition(' ')[0]}"
        elif isinstance(value, Mapping):
            for key, part in value.items():
                if self._is_cell(key):
                    yield from self._on_a_cell(label, part, seat)
                elif str(key).lower() in self._seats:
                    yield from self._pieces(label, part, self._seats[str(key).lower()])
                else:
                    yield from self._pieces(f"{label} {key}", part, seat)
        elif type(value) is list and len(value) == self._rules.players and seat is None:
            for each, part in enumerate(value):
                yield from self._pieces(label, part, each)
        elif type(value) in (list, tuple, set, frozenset):
            for part in value:
                is_border = (
                    type(part) in (tuple, frozenset)
                    and len(part) == 2
                    and all(map(self._is_cell, part))
                )
                yield from [(seat, label)] if is_border else self._pieces(label, part, seat)

    def _is_cell(self, value: Any) -> bool:
        is_name = type(value) is str or (
            type(value) is tuple and all(type(x) is int for x in value)
        )
        return is_name and value in self._cells

    def _on_a_cell(self, label: str, part: Any, seat: int | None) -> Iterator[Token]:
        """Several small numbers are seats' pieces, and one is so many tokens, or else an owner."""
        seats = range(self._rules.players)
        if type(part) in (tuple, list) and all(type(x) is int and x in seats for x in part):
            yield from ((owner, label) for owner in part)
        elif type(part) is int and label in self._owned and part in seats:
            yield part, label
        elif type(part) is int:
            yield from [(seat, label)] * min(max(part, 0), MOST_OF_A_KIND)
        elif part:
            yield seat, f"{label} {part}" if isinstance(part, str) else label

    def _numbers(self, state: State, placed: set[str]) -> dict[tuple[str, int | None], float]:
        found: dict[tuple[str, int | None], float] = {}
        for name, value in state.items():
            if name not in placed and _is_amounts(value):
                found |= by_seat(value, self._rules, name)
        return found

    def _add_numbers(self, games: list[list[dict[tuple[str, int | None], float]]]) -> None:
        values, totals = defaultdict(set), Counter[str]()
        spent = set()
        for game in games:
            for numbers in game:
                for (name, seat), value in numbers.items():
                    values[name, seat is None].add(int(value))
                held = Counter[str]()
                for (name, _), value in numbers.items():
                    held[name] += int(value)
                totals |= held
            spent |= {k[0] for a, b in pairwise(game) for k in a if b.get(k, a[k]) < a[k]}
        for (name, is_shared), met in values.items():
            label, span = spoken(name.rpartition(".")[2]), range(min(met), max(met) + 1)
            if len(met) < 2 or max(met) > 10_000:
                continue
            if is_shared and name in spent and span == range(self._rules.players):
                self.counts[None, label] = 1  # It names a seat, as a dealer's marker does.
            elif is_shared and len(span) <= LONGEST_TRACK:
                self.tracks[label] = span
            elif (
                not is_shared and name in spent and totals[name] <= MOST_OF_A_KIND and span[0] >= 0
            ):
                self.counts[None, label] = totals[name]
            elif not is_shared:
                self.tallies.append(label)
                self.spent += [label] if name in spent else []


def _is_amounts(value: Any) -> bool:
    if type(value) in (list, dict):
        return all(map(_is_amounts, value.values() if type(value) is dict else value))
    return type(value) is int
