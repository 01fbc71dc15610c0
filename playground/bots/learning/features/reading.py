"""A view, read into features. It is turned so that the seat that reads is always number 0.

A feature is named after where it was found: `hands[0].suit:H` counts the hearts in the seat's own
hand. Names are text, so they outlast an edit of the rules, and one that was never met is ignored.
"""

from __future__ import annotations

import dataclasses
import functools
import re
from collections import Counter, deque
from collections.abc import Collection, Hashable, Mapping
from typing import Any

from playground.bots.learning.features.layout import (
    given_atlas,
    is_grid,
    labels_of,
    lists_places,
    state_names,
)
from playground.bots.learning.features.piles import face_of, pile_of
from playground.bots.learning.features.places import (
    Atlas,
    atlas_in,
    coordinates,
    rows_in,
)
from playground.bots.learning.features.relations import Relations
from playground.bots.learning.features.tokens import ALWAYS, Features, number, plain, token
from playground.engine.cards import Card, Zone, seen_by
from playground.engine.game import Game, seat_name
from playground.engine.play.copying import is_shared
from playground.engine.play.view import View, game_of, kind_asked, names_set
from playground.engine.values import is_graph
from playground.scores import judge_of, points

DEEPEST = 4  # Containers inside containers.
MOST_ITEMS = 400  # Of one container; and a tenth as many if they are containers themselves.
FEW = 6  # The values of so few entries are followed to wherever else they appear.
LINE = re.compile(r"line \d+ of (?:.*\.)?(.*)")


def features(view: View) -> Features:
    """Describe what a seat knows, as named numbers.

    >>> found = features(pg.Match(Pig).play("roll").view(0))
    >>> found["pot"], found["seat=0"]
    (2.0, 1.0)
    """
    return Reading(view).features


def question_of(view: View) -> str:
    """Name the decision in a way that outlasts an edit: never by the number of its line."""
    kind = kind_asked(view) or ""
    return question_in(kind, view.prompt) if kind.startswith("line ") else kind


@functools.lru_cache(1024)
def question_in(kind: str, prompt: str) -> str:
    line = LINE.fullmatch(kind)
    return " ".join([line[1], *re.findall(r"[^\W\d]+", prompt)[:1]]) if line else kind


class Reading:
    """The `features` of one view, and the `relations` through which its options are understood.

    Training passes the `state` behind the view, to save copying it. The features are the same,
    since a card's face is read only if the seat has seen it.
    """

    def __init__(self, view: View, state: Game | None = None) -> None:
        source = view if state is None else state
        self.seat: int = view.seat or 0
        self.seats: int = source.players
        self._eyes = -1 if view.seat is None else 1 << view.seat
        self.question, self.kind = question_of(view), kind_asked(view) or ""
        # Rules that word a prompt afresh each time put in it what matters most to the choice.
        self.wording = view.prompt if LINE.match(self.kind) else ""
        self.names = {seat_name(source, seat): seat for seat in range(self.seats)}
        self.relations = Relations()
        self.of_seats: list[Features] = [{} for _ in range(self.seats)]  # Amounts that each has.
        self.unseen = 0  # Cards.
        self.features: Features = {ALWAYS: 1.0, f"seat={self.seat}": 1.0}
        self._pointers: list[tuple[str, Hashable]] = []
        self._owner: int | None = None  # The seat whose part of the state is being read.
        game: type = game_of(view)
        for name in state_names(game, names_set(view)):
            self._read(name, getattr(source, name), 0)
        self.position = self.features.copy()  # All but the question, and the relations.
        if not self.unseen:  # A score may read secrets.
            self._read_scores(source)
        self._read_question(view)
        self.relations.atlas = self.relations.atlas or given_atlas(source)
        for path, value in self._pointers[: 4 * FEW]:
            self.relations.describe(path, value, self.features)

    def turned(self, seat: int) -> int:
        return (seat - self.seat) % self.seats

    def _read_question(self, view: View) -> None:
        self.features[f"asked {self.question}"] = self.features[f"asked {self.kind}"] = 1.0
        if view.about is not None:
            self._read("about", view.about, 1)
        if chosen := view.chosen:
            self.features.update(number("chosen#", len(chosen)))
            self._read("chosen", chosen[-1], 2)

    def _read_scores(self, source: Game) -> None:
        if (judge := judge_of(source.__class__, "outlook", "score")) is None:
            return
        try:
            scores = {seat: points(judge(source, seat)) for seat in range(self.seats)}
        except Exception:  # The setup may still be under way.
            return
        for seat, score in scores.items():
            self.features.update(number(f"score()[{self.turned(seat)}]", score))
            self.of_seats[seat]["score()"] = number("", score).get("", 0.0)
        if len(scores) > 1:
            own = scores.pop(self.seat)
            self.features.update(number("score() lead", own - max(scores.values())))

    def _read(self, path: str, value: Any, depth: int) -> None:
        kind = type(value)
        if kind is int or kind is float:
            self._number(path, value, depth)
        elif kind is str:
            self._word(path, value)
        elif kind is bool or value is None:
            self.features[f"{path}={value}"] = 1.0
        elif kind is Zone:
            self._cards(path, value)
        elif kind is list and depth < DEEPEST:
            self._sequence(path, value, depth)
        elif isinstance(value, Card):
            self._card(path, value)
        elif depth >= DEEPEST or isinstance(value, Game):
            return
        elif isinstance(value, Mapping):
            self._mapping(path, value, depth)
        elif isinstance(value, tuple) and hasattr(value, "_fields"):
            self._fields(path, dict(zip(value._fields, value, strict=True)), depth)
        elif isinstance(value, list | tuple | deque):
            self._sequence(path, value, depth)
        elif isinstance(value, set | frozenset):
            self._set(path, value)
        elif (simpler := plain(value)) is not value:
            self._read(path, simpler, depth)
        elif is_graph(value) or is_shared(value):
            self._map(path, value)
        elif dataclasses.is_dataclass(value):
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            self._fields(path, fields, depth)
        else:
            self._fields(path, getattr(value, "__dict__", {}), depth)

    def _number(self, path: str, value: float, depth: int) -> None:
        found = number(path, value)
        self.features.update(found)
        if self._owner is not None:
            self._own(path, found.get(path, 0.0))
        elif type(value) is int and 0 <= value < self.seats > 1:  # It may be a seat.
            self.features[f"{path}@{self.turned(value)}"] = 1.0
        if type(value) is int and path not in ("turns", "next_player"):
            self.relations.note_number(path, value)
            if self._owner is None or self.relations.atlas:
                self._pointers.append((path, value))

    def _own(self, path: str, amount: float) -> None:
        if self._owner is not None:
            self.of_seats[self._owner][path] = amount

    def _word(self, path: str, word: str) -> None:
        if word in self.names:
            self.features[f"{path}@{self.turned(self.names[word])}"] = 1.0
        else:
            self.features[f"{path}={word[:40]}"] = 1.0
            self._pointers.append((path, word))
            self.relations.add(path, {word: 1})

    def _card(self, path: str, card: Card) -> None:
        self.unseen += not seen_by(card) & self._eyes
        for field, value in face_of(card, self._eyes):
            self._read(f"{path}.{field}", value, DEEPEST)

    def _cards(self, path: str, cards: Collection[Card]) -> None:
        pile = pile_of(path, cards, self._eyes)
        self.features.update(pile.features)
        self.unseen += pile.unseen
        self._own(f"{path}#", len(cards))
        if pile.counts:
            self.relations.piles.append((path, pile.counts))

    def _fields(self, path: str, fields: Mapping[str, Any], depth: int) -> None:
        for name, value in fields.items():
            if not name.startswith("_"):
                self._read(f"{path}.{name}", value, depth + 1)

    def _by_seat(self, path: str, values: Mapping[int, Any], depth: int) -> None:
        for place in range(self.seats):
            if (seat := (self.seat + place) % self.seats) in values:
                self._owner = seat
                self._read(f"{path}[{place}]", values[seat], depth + 1)
        self._owner = None
        if len(values) == self.seats and {*map(type, values.values())} <= {int, float}:
            best = max(value for seat, value in values.items() if seat != self.seat)
            self.features.update(number(f"{path} lead", values[self.seat] - best))

    def _sequence(self, path: str, items: Any, depth: int) -> None:
        if not items or (isinstance(items[0], Card) and all(isinstance(x, Card) for x in items)):
            return self._cards(path, items)
        # A pair such as a bid or a square is no list of seats, even in a game for two.
        record = type(items) is tuple and len(items) <= FEW
        seats = len(items) == self.seats > 1 and self._owner is None
        if seats and not (record and token(items) is not None):
            return self._by_seat(path, dict(enumerate(items)), depth)
        if record:
            if isinstance(place := token(items), tuple):
                self._pointers.append((path, place))
                self.relations.add(path, {place: 1})
                if tuple not in map(type, place):
                    self.features[f"{path}={place}"[:60]] = 1.0
            for index, item in enumerate(items):
                self._read(f"{path}.{index}", item, depth + 1)
            return None
        self.features.update(number(f"{path}#", len(items)))
        self._own(f"{path}#", len(items))
        items = list(items)[-MOST_ITEMS:]
        if is_grid(items):
            cells = {(y, x): cell for y, row in enumerate(items) for x, cell in enumerate(row)}
            return self._entries(path, cells, depth)
        if all(type(token(item)) in (str, tuple) for item in items):  # A bag, or a history.
            self.features[f"{path} last={token(items[-1])}"] = 1.0
            return self._bag(path, Counter(map(token, items)))
        return self._entries(path, dict(enumerate(items)), depth)

    def _set(self, path: str, items: Collection[Any]) -> None:
        if items and all(isinstance(item, Card) for item in items):
            return self._cards(
                path, sorted(items, key=lambda card: repr(face_of(card, self._eyes)))
            )
        self.features.update(number(f"{path}#", len(items)))
        self._own(f"{path}#", len(items))
        members = sorted({*map(token, items)} - {None}, key=repr)
        return self._bag(path, dict.fromkeys(members[:MOST_ITEMS], 1))

    def _bag(self, path: str, counts: Mapping[Any, int]) -> None:
        self.features.update({f"{path}:{item}": count for item, count in counts.items()})
        self.relations.add(path, counts)

    def _mapping(self, path: str, entries: Mapping[Any, Any], depth: int) -> None:
        self.features.update(number(f"{path}#", len(entries)))
        self._own(f"{path}#", len(entries))
        if self._owner is None and 0 < len(entries) <= self.seats > 1:
            seats = [self.names.get(key, key) for key in entries]
            if all(type(seat) is int and 0 <= seat < self.seats for seat in seats):
                return self._by_seat(path, dict(zip(seats, entries.values(), strict=True)), depth)
        if depth == 0 and self.relations.atlas is None and lists_places(entries):
            self.relations.atlas = Atlas(entries)
            return None
        keyed = {token(key): value for key, value in entries.items()}
        keyed.pop(None, None)
        # The order of a dict may be a set's, which differs between processes.
        keys = sorted(keyed, key=repr)[:MOST_ITEMS]
        return self._entries(path, {key: keyed[key] for key in keys}, depth)

    def _entries(self, path: str, entries: Mapping[Any, Any], depth: int) -> None:
        """Read a table, such as a supply or a board: each entry, and how many there are alike."""
        amounts: dict[Hashable, float] = {}
        sorts: dict[str, dict[Hashable, float]] = {}  # Where each sort of thing is.
        found = self.features
        for key, value in entries.items():
            if value is None or value is False:
                continue
            if type(value) in (int, float):
                amounts[key] = found[f"{path}[{key}]"] = number("", value).get("", 0.0)
            elif type(value) is str and len(entries) <= FEW:
                self._word(f"{path}[{key}]", value)
                continue
            labels = self._labels(value)
            for label in labels:
                sorts.setdefault(label, {})[key] = 1
            if labels and len(entries) <= MOST_ITEMS // 4:
                found[f"{path}[{key}]{labels[-1]}"] = 1.0
            elif not labels and len(entries) <= MOST_ITEMS // 10:
                self._read(f"{path}[{key}]", value, depth + 1)
                if isinstance(value, Collection):
                    amounts[key] = len(value)
        if amounts:
            found[f"{path} sum"] = sum(amounts.values())
            self.relations.add(path, amounts)
        for label, places in sorts.items():
            found[f"{path}[*]{label}"] = len(places)
            self.relations.add(path + label, places)
            if len(places) > 1 and coordinates(next(iter(places))):
                found.update(rows_in(path + label, tuple(places)))

    def _labels(self, value: Any) -> tuple[str, ...]:
        """Say what sort of thing an entry is. There is no label for a large one."""
        if isinstance(value, Card):
            self.unseen += not seen_by(value) & self._eyes
            return tuple(f".{k}={item}" for k, item in face_of(value, self._eyes)) or (" unseen",)
        if type(value) is str and value in self.names:
            return (f"@{self.turned(self.names[value])}",)
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            fields = zip(value._fields, map(token, value), strict=True)
            return tuple(f".{k}{x}" for k, v in fields for x in labels_of(v, self.seat, self.seats))
        return labels_of(token(value), self.seat, self.seats)

    def _map(self, path: str, value: Any) -> None:
        fixed = is_shared(value)
        self.relations.atlas = self.relations.atlas or (atlas_in(value) if fixed else Atlas(value))
        if not fixed:  # The rules may keep their pieces on the graph itself.
            for field in sorted({name for _, data in value.nodes(data=True) for name in data}):
                entries = {token(node): item for node, item in value.nodes(data=field)}
                self._entries(f"{path}.{field}", entries, DEEPEST)
