"""The panel in which a cell's or a border's attributes are edited."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from playground.boards.editing.attributes import (
    border_attributes,
    cell_attributes,
    read,
    written,
)
from playground.boards.editing.draft import Draft, Target
from playground.markup import html
from playground.widgets.notices import Change
from playground.widgets.panel import Panel

MOST_CHOICES = 16
OTHER = "\N{HORIZONTAL ELLIPSIS}"  # In a list, it stands for a value that is yet to be typed.


class Field(NamedTuple):
    """Its `address` says what it edits, in case something else is picked before it is sent."""

    label: str
    address: str
    text: str
    tick: bool | None = None
    choices: tuple[str, ...] = ()


class Inspector:
    def __init__(self, draft: Draft, act: Callable[[Change], None]) -> None:
        self._draft, self._act = draft, act
        self.picked: Target = ()
        self._new: dict[int, list[str]] = {1: [], 2: []}  # Attributes that have no value yet.
        self._typing = ""
        self._links: list[Target] = []
        self.panel = Panel("inspector", self._clicked, self._edited)

    def show(self) -> None:
        graph, target = self._draft.graph, self.picked
        if not target or (fields := self._draft.fields(target)) is None:
            self.picked = ()
            return self.panel.show("")
        known = self._known(target)
        rows = [] if target[1:] else [Field("called", _address("rename", target), target[0])]
        rows += [self._field(key, fields.get(key), values) for key, values in known.items()]
        ends: list[Target] = [(cell,) for cell in target]
        self._links = ends if target[1:] else [(*target, other) for other in graph[target[0]]]
        names, add = [link[-1] for link in self._links], _address("add", target)
        self.panel.show(html("studio.inspector", target, rows, add, names, OTHER), about=graph)

    def _known(self, target: Target) -> dict[str, list[Any]]:
        known = (border_attributes if target[1:] else cell_attributes)(self._draft.graph)
        return known | {key: [] for key in self._new[len(target)] if key not in known}

    def _field(self, key: str, value: Any, values: list[Any]) -> Field:
        field = Field(key, _address("set", self.picked, key), written(value))
        is_plain_pair = value in ((), (self.picked,), (self.picked[::-1],))
        if is_plain_pair or (values and all(isinstance(x, bool) for x in values)):
            return field._replace(tick=bool(value))
        words = sorted({x for x in values if isinstance(x, str)})
        is_list = all(isinstance(x, str) for x in values) and len(words) < len(values)
        if is_list and len(words) <= MOST_CHOICES and key != self._typing:
            return field._replace(choices=tuple(words))
        return field

    def _clicked(self, kind: str, number: int) -> None:
        self._act(lambda: setattr(self, "picked", self._links[number]))

    def _edited(self, address: str, text: str) -> None:
        verb, cells, key = json.loads(address)
        self._act(lambda: self._edit(verb, tuple(cells), key, text))

    def _edit(self, verb: str, target: Target, key: str, text: str) -> None:
        self._typing = key if text == OTHER else ""
        if self._typing or self._draft.fields(target) is None:
            return
        if verb == "rename":
            self._draft.rename(target[0], text)
            self.picked = (text.strip(),) if self.picked == target else self.picked
        elif verb == "add":
            self._new[len(target)] += filter(None, [text.strip()])
        else:
            self._draft.set([target], key, read(text, self._known(target).get(key, [])))


def _address(verb: str, target: Target, key: str = "") -> str:
    return json.dumps([verb, target, key])
