"""An option wherever it comes up. Workers import this module, so it stays light."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from playground.engine.cards import Card, seen_by
from playground.engine.play.options import key_of, labels
from playground.engine.play.view import View, kind_asked
from playground.engine.values import is_plain


class Option(NamedTuple):
    """To play a card and to guess it are two options, with one label."""

    kind: str
    label: str

    def is_asked(self, view: View) -> bool:
        return kind_asked(view) == self.kind


def named(kind: str, options: Sequence[Any], seat: int) -> list[Option | None]:
    """Name each option of a decision as its seat knows it. A card picked blind has no name."""
    return [None if (label := _label(x, seat)) is None else Option(kind, label) for x in options]


def offered_in(view: View, options: Sequence[Any]) -> list[Option | None]:
    return named(kind_asked(view) or "", options, view.seat or 0)


def _label(option: Any, seat: int) -> str | None:
    if is_plain(option):
        return str(option)
    if isinstance(option, Card) and not seen_by(option) >> seat & 1:
        return None
    return labels([key_of(option, seat)])[0]


def without(view: View, options: list[Any], barred: frozenset[Option]) -> list[Any]:
    """Leave out some options, unless there would be none."""
    pairs = zip(options, offered_in(view, options), strict=True)
    return [option for option, name in pairs if name not in barred] or options


def titles(prompts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give each kind of decision a title of its own: its commonest prompt, if it has one."""
    found: dict[str, str] = {}
    for (kind, prompt), _ in Counter(prompts).most_common():
        found.setdefault(kind, prompt or kind)
    return dict(zip(found, labels(found.values()), strict=True))


def names_for(options: Iterable[Option], decisions: dict[str, str]) -> dict[Option, str]:
    """Call each option by its label and, if other decisions have that label too, say which."""
    listed = list(options)
    uses = Counter(option.label for option in listed)
    return {
        option: option.label + (f" ({decisions[option.kind]})" if uses[option.label] > 1 else "")
        for option in listed
    }
